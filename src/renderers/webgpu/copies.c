/* The commands between passes that move bytes. */
#include "base/texels.h"
#include "renderers/webgpu/wg.h"

enum { ROW_ALIGNMENT = 256 }; /* of a copy between a texture and a buffer */

typedef struct copy {
    WGPUTexelCopyTextureInfo place;
    WGPUExtent3D size;
    WGPUTexelCopyBufferLayout rows; /* tightly packed */
} copy;

/* WebGPU counts a level that is smaller than a block as a whole block. */
static copy describe_copy(const xn_wg_texture *texture, const xn_texture_region *region) {
    uint32_t side = (uint32_t)xn_format_block_side(texture->desc.format);
    uint32_t columns = ((uint32_t)region->rect.width + side - 1) / side,
             rows = ((uint32_t)region->rect.height + side - 1) / side;
    return (copy){{texture->handle,
                   (uint32_t)region->level,
                   {(uint32_t)region->rect.x, (uint32_t)region->rect.y, (uint32_t)(region->z + region->face)},
                   WGPUTextureAspect_All},
                  {columns * side, rows * side, (uint32_t)region->depth},
                  {0, columns * xn_format_layouts[texture->desc.format].bytes, rows}};
}

/* Only the queue takes packed rows. Its writes overtake what is encoded, which is sent first if that shows.
 */
xn_result xn_wg_upload_texture(xn_wg *wg, xn_wg_texture *texture, const xn_texture_region *region,
                               const xn_buffer_range *source) {
    xn_result result = texture->used_in == wg->batch || wg->batch_is_timed ? xn_wg_flush(wg) : XN_OK;
    const copy upload = describe_copy(texture, region);
    wg->api.QueueWriteTexture(wg->queue, &upload.place,
                              ((const xn_wg_buffer *)source->buffer)->memory + source->offset, source->size,
                              &upload.rows, &upload.size);
    return result == XN_OK ? xn_wg_check(wg, "uploading a texture") : result;
}

xn_result xn_wg_download_texture(xn_wg *wg, xn_wg_texture *texture, const xn_texture_region *region,
                                 xn_wg_buffer *destination) {
    copy download = describe_copy(texture, region);
    size_t pitch = xn_align(download.rows.bytesPerRow, ROW_ALIGNMENT);
    XN_TRY(xn_wg_grow_readback(wg, destination, pitch * download.rows.rowsPerImage * (size_t)region->depth));
    destination->row_size = download.rows.bytesPerRow;
    destination->pitch = pitch;
    download.rows.bytesPerRow = (uint32_t)pitch;
    texture->used_in = wg->batch;
    wg->api.CommandEncoderCopyTextureToBuffer(xn_wg_encoder(wg), &download.place,
                                              &(WGPUTexelCopyBufferInfo){download.rows, destination->handle},
                                              &download.size);
    return XN_OK;
}

void xn_wg_upload_buffer(xn_wg *wg, xn_wg_buffer *buffer, size_t offset, const xn_buffer_range *source) {
    buffer->row_size = 0;
    wg->api.CommandEncoderCopyBufferToBuffer(xn_wg_encoder(wg), xn_wg_use_buffer(wg, source), source->offset,
                                             buffer->handle, offset, source->size);
}

/* WebGPU resolves only at the end of a pass. */
static void resolve(xn_wg *wg, const xn_wg_texture *source, WGPUTextureView target) {
    const WGPURenderPassColorAttachment samples = {.view = source->attachments[0],
                                                   .depthSlice = WGPU_DEPTH_SLICE_UNDEFINED,
                                                   .resolveTarget = target,
                                                   .loadOp = WGPULoadOp_Load,
                                                   .storeOp = WGPUStoreOp_Store};
    WGPURenderPassEncoder pass = wg->api.CommandEncoderBeginRenderPass(
        xn_wg_encoder(wg),
        &(WGPURenderPassDescriptor){.colorAttachmentCount = 1, .colorAttachments = &samples});
    wg->api.RenderPassEncoderEnd(pass);
    wg->api.RenderPassEncoderRelease(pass);
}

/* Older lavapipes resolve into the first face whichever is named, so the others are copied into place. */
xn_result xn_wg_resolve(xn_wg *wg, const xn_wg_texture *source, xn_wg_texture *destination, int face) {
    destination->used_in = wg->batch;
    if (!face) {
        resolve(wg, source, destination->attachments[0]);
        return XN_OK;
    }
    xn_renderer_texture_desc flat = source->desc;
    flat.samples = 1;
    if (!destination->spare_face) XN_TRY(xn_wg_create_texture(wg, &flat, &destination->spare_face));
    const xn_wg_texture *spare = destination->spare_face;
    const xn_texture_region from = xn_whole_level(&flat, 0, 0), to = xn_whole_level(&flat, 0, face);
    const copy whole = describe_copy(spare, &from), placed = describe_copy(destination, &to);
    resolve(wg, source, spare->attachments[0]);
    wg->api.CommandEncoderCopyTextureToTexture(wg->encoder, &whole.place, &placed.place, &whole.size);
    return XN_OK;
}
