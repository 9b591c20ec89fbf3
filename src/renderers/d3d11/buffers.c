/* Buffers, and the copies through which shaders read a stream buffer. */
#include "renderers/d3d11/d11.h"

#include <string.h>

static const char MAKING_VIEW[] = "making a buffer's view";

/* Uniforms are bound in whole steps of their alignment, and a buffer of arguments has a least size. */
static UINT padded(size_t size) { return (UINT)xn_align(size, XN_D11_UNIFORM_ALIGNMENT); }

xn_result xn_d11_make_buffer(xn_d11 *d11, D3D11_BUFFER_DESC desc, ID3D11Buffer **handle) {
    return xn_d11_check(d11, ID3D11Device_CreateBuffer(d11->device, &desc, NULL, handle), "making a buffer");
}

static xn_result make_dynamic(xn_d11 *d11, size_t size, UINT bind, UINT options, ID3D11Buffer **handle) {
    return xn_d11_make_buffer(
        d11, (D3D11_BUFFER_DESC){padded(size), D3D11_USAGE_DYNAMIC, bind, D3D11_CPU_ACCESS_WRITE, options, 0},
        handle);
}

static xn_result make_raw_view(xn_d11 *d11, xn_d11_buffer *buffer) {
    const D3D11_SHADER_RESOURCE_VIEW_DESC desc = {
        DXGI_FORMAT_R32_TYPELESS, D3D11_SRV_DIMENSION_BUFFEREX,
        .BufferEx = {0, (UINT)(buffer->size / sizeof(uint32_t)), D3D11_BUFFEREX_SRV_FLAG_RAW}};
    ID3D11Resource *resource = (ID3D11Resource *)buffer->handles[XN_D11_GEOMETRY];
    return xn_d11_check(
        d11, ID3D11Device_CreateShaderResourceView(d11->device, resource, &desc, &buffer->view), MAKING_VIEW);
}

static xn_result fill_storage(xn_d11 *d11, xn_d11_buffer *buffer) {
    ID3D11Buffer **handle = &buffer->handles[XN_D11_GEOMETRY];
    XN_TRY(xn_d11_make_buffer(
        d11,
        (D3D11_BUFFER_DESC){.ByteWidth = padded(buffer->size),
                            .BindFlags = D3D11_BIND_VERTEX_BUFFER | D3D11_BIND_INDEX_BUFFER |
                                         D3D11_BIND_SHADER_RESOURCE | D3D11_BIND_UNORDERED_ACCESS,
                            .MiscFlags = D3D11_RESOURCE_MISC_BUFFER_ALLOW_RAW_VIEWS |
                                         D3D11_RESOURCE_MISC_DRAWINDIRECT_ARGS},
        handle));
    XN_TRY(make_raw_view(d11, buffer));
    const D3D11_UNORDERED_ACCESS_VIEW_DESC words = {DXGI_FORMAT_R32_UINT, D3D11_UAV_DIMENSION_BUFFER,
                                                    .Buffer.NumElements =
                                                        (UINT)(buffer->size / sizeof(uint32_t))};
    return xn_d11_check(d11,
                        ID3D11Device_CreateUnorderedAccessView(d11->device, (ID3D11Resource *)*handle, &words,
                                                               &buffer->writable),
                        MAKING_VIEW);
}

static xn_result fill_buffer(xn_d11 *d11, xn_d11_buffer *buffer) {
    if (buffer->size > INT32_MAX)
        return XN_FAIL(&d11->context, XN_OUT_OF_MEMORY,
                       "a buffer of %zu bytes is over Direct3D 11's limit of 2 GiB", buffer->size);
    switch (buffer->kind) {
    case XN_BUFFER_STREAM:
        return (buffer->memory = xn_allocate(&d11->context, buffer->size)) ? XN_OK : XN_OUT_OF_MEMORY;
    case XN_BUFFER_READBACK: return XN_OK; /* what it needs depends on what is copied to it */
    case XN_BUFFER_STORAGE: return fill_storage(d11, buffer);
    default:
        return xn_d11_make_buffer(d11,
                                  (D3D11_BUFFER_DESC){.ByteWidth = padded(buffer->size),
                                                      .BindFlags = buffer->kind == XN_BUFFER_INDEX
                                                                       ? D3D11_BIND_INDEX_BUFFER
                                                                       : D3D11_BIND_VERTEX_BUFFER},
                                  &buffer->handles[XN_D11_GEOMETRY]);
    }
}

xn_result xn_d11_create_buffer(void *renderer, xn_buffer_kind kind, size_t size, void **buffer,
                               void **memory) {
    xn_d11 *d11 = renderer;
    xn_d11_buffer *made =
        xn_duplicate(&d11->context, &(xn_d11_buffer){.kind = kind, .size = size}, sizeof *made);
    if (!made) return XN_OUT_OF_MEMORY;
    xn_result result = fill_buffer(d11, made);
    if (result != XN_OK) {
        xn_d11_destroy_buffer(d11, made);
        return result;
    }
    if (made->memory) *memory = made->memory;
    *buffer = made;
    return XN_OK;
}

void xn_d11_destroy_buffer(void *renderer, void *buffer) {
    xn_d11 *d11 = renderer;
    xn_d11_buffer *dying = buffer;
    xn_com_release(dying->staging);
    xn_com_release(dying->writable);
    xn_com_release(dying->view);
    for (xn_d11_use use = 0; use < XN_D11_USES; use++) xn_com_release(dying->handles[use]);
    xn_release(&d11->context, dying->memory);
    xn_release(&d11->context, dying);
}

void xn_d11_note_written(const xn_buffer_range *range) {
    xn_d11_buffer *buffer = range->buffer;
    buffer->written = range->offset + range->size;
    for (xn_d11_use use = 0; use < XN_D11_USES; use++)
        buffer->copied[use] = XN_MIN(buffer->copied[use], range->offset);
}

static xn_result make_stream_copy(xn_d11 *d11, xn_d11_buffer *buffer, xn_d11_use use) {
    ID3D11Buffer **handle = &buffer->handles[use];
    if (use == XN_D11_UNIFORMS)
        return *handle ? XN_OK : make_dynamic(d11, buffer->size, D3D11_BIND_CONSTANT_BUFFER, 0, handle);
    if (!*handle)
        XN_TRY(make_dynamic(d11, buffer->size,
                            D3D11_BIND_VERTEX_BUFFER | D3D11_BIND_INDEX_BUFFER | D3D11_BIND_SHADER_RESOURCE,
                            D3D11_RESOURCE_MISC_BUFFER_ALLOW_RAW_VIEWS, handle));
    return buffer->view ? XN_OK : make_raw_view(d11, buffer);
}

xn_result xn_d11_copy_stream(xn_d11 *d11, xn_d11_buffer *buffer, xn_d11_use use) {
    const D3D11_FEATURE_DATA_D3D11_OPTIONS *options = &d11->adapter.options;
    bool can_append = use == XN_D11_UNIFORMS ? options->MapNoOverwriteOnDynamicConstantBuffer
                                             : options->MapNoOverwriteOnDynamicBufferSRV;
    XN_TRY(make_stream_copy(d11, buffer, use));
    size_t from = can_append ? buffer->copied[use] : 0;
    D3D11_MAP how = from ? D3D11_MAP_WRITE_NO_OVERWRITE : D3D11_MAP_WRITE_DISCARD;
    ID3D11Resource *copy = (ID3D11Resource *)buffer->handles[use];
    D3D11_MAPPED_SUBRESOURCE mapped;
    XN_TRY(xn_d11_check(d11, ID3D11DeviceContext1_Map(d11->commands, copy, 0, how, 0, &mapped),
                        "writing a buffer"));
    memcpy((uint8_t *)mapped.pData + from, buffer->memory + from, buffer->written - from);
    ID3D11DeviceContext1_Unmap(d11->commands, copy, 0);
    buffer->copied[use] = buffer->written;
    return XN_OK;
}
