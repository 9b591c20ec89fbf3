/* Buffers. WebGPU copies and maps whole 32-bit words, so sizes are rounded up to those. */
#include "renderers/padded_rows.h"
#include "renderers/webgpu/wg.h"

static xn_result make_handle(xn_wg *wg, xn_wg_buffer *buffer, xn_buffer_kind kind, size_t size) {
    const WGPUBufferUsage any =
        WGPUBufferUsage_CopySrc | WGPUBufferUsage_Vertex | WGPUBufferUsage_Index | WGPUBufferUsage_Storage;
    const WGPUBufferUsage usages[] = {[XN_BUFFER_STREAM] = any | WGPUBufferUsage_Uniform,
                                      [XN_BUFFER_VERTEX] = WGPUBufferUsage_Vertex,
                                      [XN_BUFFER_INDEX] = WGPUBufferUsage_Index,
                                      [XN_BUFFER_READBACK] = WGPUBufferUsage_MapRead,
                                      [XN_BUFFER_STORAGE] = any | WGPUBufferUsage_Indirect};
    XN_WG_RELEASE(wg, Buffer, buffer->handle);
    buffer->size = xn_align(size, sizeof(uint32_t));
    buffer->handle = wg->api.DeviceCreateBuffer(
        wg->device,
        &(WGPUBufferDescriptor){.usage = usages[kind] | WGPUBufferUsage_CopyDst, .size = buffer->size});
    xn_result result = xn_wg_check(wg, "making a buffer");
    if (result != XN_OK) buffer->size = 0;
    return result;
}

xn_result xn_wg_create_buffer(void *renderer, xn_buffer_kind kind, size_t size, void **buffer,
                              void **memory) {
    xn_wg *wg = renderer;
    xn_wg_buffer *made = xn_allocate_zeroed(&wg->context, sizeof *made);
    if (!made) return XN_OUT_OF_MEMORY;
    xn_result result = make_handle(wg, made, kind, size);
    if (result == XN_OK && kind == XN_BUFFER_STREAM &&
        !(*memory = made->memory = xn_allocate(&wg->context, made->size)))
        result = XN_OUT_OF_MEMORY;
    if (result == XN_OK)
        *buffer = made;
    else
        xn_wg_destroy_buffer(wg, made);
    return result;
}

void xn_wg_destroy_buffer(void *renderer, void *buffer) {
    xn_wg *wg = renderer;
    xn_wg_buffer *dying = buffer;
    if (dying->cached_in == wg->generation) xn_wg_drop_groups(wg);
    wg->api.BufferRelease(dying->handle);
    xn_release(&wg->context, dying->memory);
    xn_release(&wg->context, dying);
}

/* It is sent once the GPU needs it, which it never does for what feeds only uploads of textures. */
void xn_wg_note_written(const xn_buffer_range *range) {
    xn_wg_buffer *buffer = range->buffer;
    if (range->offset != buffer->unsent_end) buffer->unsent = range->offset;
    buffer->unsent_end = range->offset + range->size;
}

/* The queue's writes come before all that is encoded, which has not read this part yet. */
void xn_wg_send_stream(xn_wg *wg, xn_wg_buffer *buffer) {
    size_t start = buffer->unsent & ~(sizeof(uint32_t) - 1),
           end = xn_align(buffer->unsent_end, sizeof(uint32_t));
    wg->api.QueueWriteBuffer(wg->queue, buffer->handle, start, buffer->memory + start, end - start);
    buffer->unsent = buffer->unsent_end;
}

xn_result xn_wg_grow_readback(xn_wg *wg, xn_wg_buffer *buffer, size_t size) {
    return size <= buffer->size ? XN_OK : make_handle(wg, buffer, XN_BUFFER_READBACK, size);
}

static void on_mapped(WGPUMapAsyncStatus status, WGPUStringView message, void *outcome, void *unused) {
    (void)message, (void)unused;
    *(WGPUMapAsyncStatus *)outcome = status;
}

static xn_result map(xn_wg *wg, const xn_wg_buffer *buffer) {
    WGPUMapAsyncStatus status = 0;
    XN_TRY(xn_wg_check(wg, "reading back"));
    wg->api.BufferMapAsync(buffer->handle, WGPUMapMode_Read, 0, buffer->size,
                           (WGPUBufferMapCallbackInfo){.mode = WGPUCallbackMode_AllowSpontaneous,
                                                       .callback = on_mapped,
                                                       .userdata1 = &status});
    for (bool waits = false; !status; waits = true) wg->api.DevicePoll(wg->device, waits, NULL);
    XN_TRY(xn_wg_check(wg, "reading back"));
    if (status == WGPUMapAsyncStatus_Success) return XN_OK;
    return XN_FAIL(&wg->context, XN_OUT_OF_MEMORY, "WebGPU cannot map %zu bytes to read them back",
                   buffer->size);
}

xn_result xn_wg_read_buffer(void *renderer, void *buffer, size_t offset, size_t size, void *data) {
    xn_wg *wg = renderer;
    const xn_wg_buffer *source = buffer;
    XN_TRY(map(wg, source));
    uint8_t *mapped = (uint8_t *)wg->api.BufferGetConstMappedRange(source->handle, 0, source->size);
    size_t row_size = source->row_size ? source->row_size : source->size;
    xn_read_padded_rows((xn_padded_rows){mapped, row_size, source->pitch, .count = SIZE_MAX}, offset, size,
                        data);
    wg->api.BufferUnmap(source->handle);
    return XN_OK;
}
