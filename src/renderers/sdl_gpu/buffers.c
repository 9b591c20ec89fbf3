/* Buffers, and keeping their copies up to date. */
#include "renderers/sdl_gpu/sg.h"

#include <string.h>

/* The role of the copy that uploads and dispatches write. */
static xn_binding_kind home_role(const xn_sg_buffer *buffer) {
    return buffer->kind == XN_BUFFER_VERTEX  ? XN_BIND_VERTICES
           : buffer->kind == XN_BUFFER_INDEX ? XN_BIND_INDICES
                                             : XN_BIND_STORAGE;
}

static xn_result make_copy(xn_sg *sg, xn_sg_buffer *buffer, xn_binding_kind role) {
    static const SDL_GPUBufferUsageFlags usages[] = {[XN_BIND_VERTICES] = SDL_GPU_BUFFERUSAGE_VERTEX,
                                                     [XN_BIND_INDICES] = SDL_GPU_BUFFERUSAGE_INDEX,
                                                     [XN_BIND_STORAGE] =
                                                         SDL_GPU_BUFFERUSAGE_GRAPHICS_STORAGE_READ,
                                                     [XN_BIND_ARGUMENTS] = SDL_GPU_BUFFERUSAGE_INDIRECT};
    SDL_GPUBufferCreateInfo info = {usages[role], .size = (Uint32)buffer->size};
    if (buffer->kind == XN_BUFFER_STORAGE && role == XN_BIND_STORAGE)
        info.usage |= SDL_GPU_BUFFERUSAGE_COMPUTE_STORAGE_READ | SDL_GPU_BUFFERUSAGE_COMPUTE_STORAGE_WRITE;
    buffer->copies[role] = sg->sdl->CreateGPUBuffer(sg->device, &info);
    return buffer->copies[role] ? XN_OK : xn_sg_fail(sg, "making a buffer");
}

static xn_result make_parts(xn_sg *sg, xn_sg_buffer *buffer) {
    bool is_stream = buffer->kind == XN_BUFFER_STREAM;
    if (!is_stream && buffer->kind != XN_BUFFER_READBACK) return make_copy(sg, buffer, home_role(buffer));
    if (is_stream && !(buffer->memory = xn_allocate(&sg->context, buffer->size))) return XN_OUT_OF_MEMORY;
    const SDL_GPUTransferBufferCreateInfo info = {is_stream ? SDL_GPU_TRANSFERBUFFERUSAGE_UPLOAD
                                                            : SDL_GPU_TRANSFERBUFFERUSAGE_DOWNLOAD,
                                                  .size = (Uint32)buffer->size};
    buffer->transfer = sg->sdl->CreateGPUTransferBuffer(sg->device, &info);
    return buffer->transfer ? XN_OK : xn_sg_fail(sg, "making a transfer buffer");
}

xn_result xn_sg_create_buffer(void *renderer, xn_buffer_kind kind, size_t size, void **buffer,
                              void **memory) {
    xn_sg *sg = renderer;
    if (size > UINT32_MAX - 3)
        return XN_FAIL(&sg->context, XN_NOT_SUPPORTED, "a buffer of %zu bytes is past SDL_GPU's 4 GiB", size);
    xn_sg_buffer *made = xn_allocate_zeroed(&sg->context, sizeof *made);
    if (!made) return XN_OUT_OF_MEMORY;
    made->kind = kind, made->size = xn_align(size, 4);
    xn_result result = make_parts(sg, made);
    if (result != XN_OK) {
        xn_sg_destroy_buffer(sg, made);
        return result;
    }
    if (made->memory) *memory = made->memory;
    *buffer = made;
    return XN_OK;
}

void xn_sg_destroy_buffer(void *renderer, void *buffer) {
    xn_sg *sg = renderer;
    xn_sg_buffer *gone = buffer;
    for (int role = 0; role < XN_SG_ROLES; role++) sg->sdl->ReleaseGPUBuffer(sg->device, gone->copies[role]);
    sg->sdl->ReleaseGPUTransferBuffer(sg->device, gone->transfer);
    xn_release(&sg->context, gone->memory);
    xn_release(&sg->context, gone);
}

xn_result xn_sg_read_buffer(void *renderer, void *buffer, size_t offset, size_t size, void *data) {
    xn_sg *sg = renderer;
    SDL_GPUTransferBuffer *transfer = ((xn_sg_buffer *)buffer)->transfer;
    const uint8_t *mapped = sg->sdl->MapGPUTransferBuffer(sg->device, transfer, false);
    if (!mapped) return xn_sg_fail(sg, "reading a buffer");
    memcpy(data, mapped + offset, size);
    sg->sdl->UnmapGPUTransferBuffer(sg->device, transfer);
    return XN_OK;
}

/* Metal copies whole words only. */
static void widen(xn_sg_span *span, size_t from, size_t to, bool starts_anew) {
    from &= ~(size_t)3, to = xn_align(to, 4);
    *span = span->to && !starts_anew ? (xn_sg_span){XN_MIN(span->from, from), XN_MAX(span->to, to)}
                                     : (xn_sg_span){from, to};
}

void xn_sg_note_write(xn_sg_buffer *buffer, size_t offset, size_t size) {
    bool is_stream = buffer->kind == XN_BUFFER_STREAM, starts_anew = is_stream && !offset;
    if (is_stream) widen(&buffer->unstaged, offset, offset + size, starts_anew);
    for (xn_binding_kind role = 0; role <= XN_BIND_ARGUMENTS; role++)
        if (is_stream || role != home_role(buffer))
            widen(&buffer->stale[role], offset, offset + size, starts_anew);
}

xn_result xn_sg_stage_stream(xn_sg *sg, xn_sg_buffer *buffer) {
    xn_sg_span span = buffer->unstaged;
    if (!span.to) return XN_OK;
    uint8_t *mapped = sg->sdl->MapGPUTransferBuffer(sg->device, buffer->transfer, false);
    if (!mapped) return xn_sg_fail(sg, "writing a buffer");
    memcpy(mapped + span.from, buffer->memory + span.from, span.to - span.from);
    sg->sdl->UnmapGPUTransferBuffer(sg->device, buffer->transfer);
    buffer->unstaged = (xn_sg_span){0};
    return XN_OK;
}

static xn_result copy_into(xn_sg *sg, SDL_GPUBuffer *destination, size_t offset,
                           const xn_buffer_range *source) {
    xn_sg_buffer *from = source->buffer;
    const SDL_GPUBufferRegion to = {destination, (Uint32)offset, (Uint32)source->size};
    if (from->kind == XN_BUFFER_STREAM) {
        XN_TRY(xn_sg_stage_stream(sg, from));
        sg->sdl->UploadToGPUBuffer(xn_sg_copy_pass(sg),
                                   &(SDL_GPUTransferBufferLocation){from->transfer, (Uint32)source->offset},
                                   &to, false);
    } else {
        sg->sdl->CopyGPUBufferToBuffer(
            xn_sg_copy_pass(sg),
            &(SDL_GPUBufferLocation){from->copies[home_role(from)], (Uint32)source->offset},
            &(SDL_GPUBufferLocation){to.buffer, to.offset}, to.size, false);
    }
    return XN_OK;
}

xn_result xn_sg_refresh(xn_sg *sg, xn_sg_buffer *buffer, xn_binding_kind role) {
    if (!buffer->copies[role]) XN_TRY(make_copy(sg, buffer, role));
    xn_sg_span span = buffer->stale[role];
    if (!span.to) return XN_OK;
    XN_TRY(copy_into(sg, buffer->copies[role], span.from,
                     &(xn_buffer_range){buffer, span.from, span.to - span.from}));
    buffer->stale[role] = (xn_sg_span){0};
    return XN_OK;
}

xn_result xn_sg_upload_buffer(xn_sg *sg, xn_sg_buffer *buffer, size_t offset, const xn_buffer_range *source) {
    if (buffer->kind != XN_BUFFER_READBACK) {
        xn_sg_note_write(buffer, offset, source->size);
        return copy_into(sg, buffer->copies[home_role(buffer)], offset, source);
    }
    const xn_sg_buffer *from = source->buffer;
    const SDL_GPUBufferRegion region = {from->copies[home_role(from)], (Uint32)source->offset,
                                        (Uint32)source->size};
    sg->sdl->DownloadFromGPUBuffer(xn_sg_copy_pass(sg), &region,
                                   &(SDL_GPUTransferBufferLocation){buffer->transfer, (Uint32)offset});
    return XN_OK;
}
