/* Uploads, downloads and resolves. */
#include "base/texels.h"
#include "renderers/d3d11/d11.h"
#include "renderers/padded_rows.h"

#include <string.h>

/* Where a region's last blocks stick out of its level, Windows takes only a box that includes them, and Wine
 * only one that does not. Both can copy a whole level, so such a region is reached in a staged copy of it. */
static bool is_ragged(const xn_d11_texture *texture, const xn_texture_region *region) {
    int side = xn_format_block_side(texture->desc.format);
    return region->rect.width % side || region->rect.height % side;
}

static D3D11_BOX box_of(const xn_texture_region *region) {
    xn_rect rect = region->rect;
    return (D3D11_BOX){(UINT)rect.x,
                       (UINT)rect.y,
                       (UINT)region->z,
                       (UINT)(rect.x + rect.width),
                       (UINT)(rect.y + rect.height),
                       (UINT)(region->z + region->depth)};
}

static xn_d11_rows rows_of(const xn_d11_texture *texture, const xn_texture_region *region) {
    xn_format format = texture->desc.format;
    int side = xn_format_block_side(format);
    xn_rect rect = region->rect;
    xn_d11_rows rows = {.size = xn_format_size(format, rect.width, 1),
                        .count = (size_t)((rect.height + side - 1) / side),
                        .slices = (size_t)region->depth};
    if (!is_ragged(texture, region)) return rows;
    rows.level = (UINT)region->level;
    rows.byte = xn_format_size(format, rect.x, 1);
    rows.row = (size_t)(rect.y / side);
    rows.slice = (size_t)region->z;
    return rows;
}

static xn_padded_rows mapped_rows(const D3D11_MAPPED_SUBRESOURCE *mapped, const xn_d11_rows *rows) {
    size_t first = rows->slice * mapped->DepthPitch + rows->row * mapped->RowPitch + rows->byte;
    return (xn_padded_rows){(uint8_t *)mapped->pData + first, rows->size, mapped->RowPitch, rows->count,
                            mapped->DepthPitch};
}

static size_t packed_size(const xn_d11_rows *rows) { return rows->size * rows->count * rows->slices; }

static const uint8_t *streamed(const xn_buffer_range *range) {
    return ((const xn_d11_buffer *)range->buffer)->memory + range->offset;
}

/* A buffer and a texture cannot be copied to each other, so the staging resource takes its source's shape. */
static xn_result stage(xn_d11 *d11, xn_d11_buffer *buffer, const xn_renderer_texture_desc *shape) {
    const xn_renderer_texture_desc *old = &buffer->staged_shape;
    if (buffer->staging && old->kind == shape->kind && old->format == shape->format &&
        old->width == shape->width && old->height == shape->height && old->depth == shape->depth &&
        old->levels == shape->levels)
        return XN_OK;
    xn_com_release(buffer->staging);
    buffer->staging = NULL;
    buffer->staged_shape = *shape;
    if (shape->width) return xn_d11_make_resource(d11, shape, 0, &buffer->staging);
    return xn_d11_make_buffer(d11,
                              (D3D11_BUFFER_DESC){.ByteWidth = (UINT)buffer->size,
                                                  .Usage = D3D11_USAGE_STAGING,
                                                  .CPUAccessFlags = D3D11_CPU_ACCESS_READ},
                              (ID3D11Buffer **)&buffer->staging);
}

static D3D11_BOX span(size_t offset, size_t size) {
    return (D3D11_BOX){(UINT)offset, 0, 0, (UINT)(offset + size), 1, 1};
}

static xn_result download_buffer(xn_d11 *d11, xn_d11_buffer *buffer, size_t offset,
                                 const xn_buffer_range *source) {
    const xn_d11_buffer *storage = source->buffer;
    D3D11_BOX box = span(source->offset, source->size);
    XN_TRY(stage(d11, buffer, &(xn_renderer_texture_desc){0}));
    buffer->rows = (xn_d11_rows){.size = buffer->size, .count = 1, .slices = 1};
    ID3D11DeviceContext1_CopySubresourceRegion(d11->commands, buffer->staging, 0, (UINT)offset, 0, 0,
                                               (ID3D11Resource *)storage->handles[XN_D11_GEOMETRY], 0, &box);
    return XN_OK;
}

xn_result xn_d11_upload_buffer(xn_d11 *d11, xn_d11_buffer *buffer, size_t offset,
                               const xn_buffer_range *source) {
    if (buffer->kind == XN_BUFFER_READBACK) return download_buffer(d11, buffer, offset, source);
    D3D11_BOX box = span(offset, source->size);
    ID3D11DeviceContext1_UpdateSubresource(d11->commands, (ID3D11Resource *)buffer->handles[XN_D11_GEOMETRY],
                                           0, &box, streamed(source), 0, 0);
    return XN_OK;
}

xn_result xn_d11_download_texture(xn_d11 *d11, const xn_d11_texture *texture, const xn_texture_region *region,
                                  xn_d11_buffer *destination) {
    bool takes_level = is_ragged(texture, region);
    xn_texture_region top = takes_level ? xn_whole_level(&texture->desc, 0, 0) : *region;
    xn_d11_rows rows = destination->rows = rows_of(texture, region);
    XN_TRY(stage(d11, destination,
                 &(xn_renderer_texture_desc){
                     .kind = texture->desc.kind == XN_TEXTURE_VOLUME ? XN_TEXTURE_VOLUME : XN_TEXTURE_2D,
                     .width = top.rect.width,
                     .height = top.rect.height,
                     .depth = top.depth,
                     .levels = (int)rows.level + 1,
                     .samples = 1,
                     .format = texture->desc.format}));
    D3D11_BOX box = box_of(region);
    ID3D11DeviceContext1_CopySubresourceRegion(
        d11->commands, destination->staging, rows.level, 0, 0, 0, texture->resource,
        xn_d11_subresource(texture, region->level, region->face), takes_level ? NULL : &box);
    return XN_OK;
}

/* This waits for the GPU. */
static xn_result patch_level(xn_d11 *d11, const xn_d11_texture *texture, const xn_texture_region *region,
                             const uint8_t *blocks, xn_d11_buffer *copy) {
    XN_TRY(xn_d11_download_texture(d11, texture, region, copy));
    const xn_d11_rows *rows = &copy->rows;
    D3D11_MAPPED_SUBRESOURCE mapped;
    XN_TRY(xn_d11_check(
        d11,
        ID3D11DeviceContext1_Map(d11->commands, copy->staging, rows->level, D3D11_MAP_READ_WRITE, 0, &mapped),
        "writing a texture"));
    xn_write_padded_rows(mapped_rows(&mapped, rows), packed_size(rows), blocks);
    ID3D11DeviceContext1_Unmap(d11->commands, copy->staging, rows->level);
    ID3D11DeviceContext1_CopySubresourceRegion(d11->commands, texture->resource,
                                               xn_d11_subresource(texture, region->level, region->face), 0, 0,
                                               0, copy->staging, rows->level, NULL);
    return XN_OK;
}

xn_result xn_d11_upload_texture(xn_d11 *d11, const xn_d11_texture *texture, const xn_texture_region *region,
                                const xn_buffer_range *source) {
    const xn_texture_region whole = xn_whole_level(&texture->desc, region->level, region->face);
    bool is_whole = !memcmp(region, &whole, sizeof whole);
    if (!is_whole && is_ragged(texture, region)) {
        xn_d11_buffer copy = {0};
        xn_result result = patch_level(d11, texture, region, streamed(source), &copy);
        xn_com_release(copy.staging);
        return result;
    }
    D3D11_BOX box = box_of(region);
    xn_d11_rows rows = rows_of(texture, region);
    ID3D11DeviceContext1_UpdateSubresource(
        d11->commands, texture->resource, xn_d11_subresource(texture, region->level, region->face),
        is_whole ? NULL : &box, streamed(source), (UINT)rows.size, (UINT)(rows.size * rows.count));
    return XN_OK;
}

xn_result xn_d11_read_buffer(void *renderer, void *buffer, size_t offset, size_t size, void *data) {
    xn_d11 *d11 = renderer;
    const xn_d11_buffer *read = buffer;
    D3D11_MAPPED_SUBRESOURCE mapped;
    /* It has no staging resource if there was no memory for one. */
    HRESULT status = read->staging ? ID3D11DeviceContext1_Map(d11->commands, read->staging, read->rows.level,
                                                              D3D11_MAP_READ, 0, &mapped)
                                   : E_OUTOFMEMORY;
    XN_TRY(xn_d11_check(d11, status, "reading back"));
    size_t end = XN_MIN(offset + size, packed_size(&read->rows));
    if (offset < end) xn_read_padded_rows(mapped_rows(&mapped, &read->rows), offset, end - offset, data);
    ID3D11DeviceContext1_Unmap(d11->commands, read->staging, read->rows.level);
    return XN_OK;
}

void xn_d11_resolve(xn_d11 *d11, const xn_d11_texture *source, const xn_d11_texture *destination, int face) {
    ID3D11DeviceContext1_ResolveSubresource(d11->commands, destination->resource,
                                            xn_d11_subresource(destination, 0, face), source->resource, 0,
                                            xn_d11_format(source->desc.format));
}
