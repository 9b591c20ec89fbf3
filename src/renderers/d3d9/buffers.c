/* Buffers, and their mirrors on the GPU. */
#include "renderers/d3d9/d9.h"

#include <string.h>

xn_result xn_d9_create_buffer(void *renderer, xn_buffer_kind kind, size_t size, void **buffer,
                              void **memory) {
    xn_d9 *d9 = renderer;
    size_t header = xn_align(sizeof(xn_d9_buffer), XN_CACHE_LINE);
    xn_d9_buffer *made = xn_allocate(&d9->context, header + size);
    if (!made) return XN_OUT_OF_MEMORY;
    *made = (xn_d9_buffer){.kind = kind, .size = size, .bytes = (char *)made + header};
    if (kind == XN_BUFFER_STREAM) *memory = made->bytes;
    *buffer = made;
    return XN_OK;
}

void xn_d9_destroy_buffer(void *renderer, void *buffer) {
    xn_d9_buffer *dying = buffer;
    for (int role = 0; dying && role < XN_D9_ROLE_COUNT; role++) xn_com_release(dying->mirrors[role].buffer);
    xn_release(&((xn_d9 *)renderer)->context, dying);
}

xn_result xn_d9_read_buffer(void *renderer, void *buffer, size_t offset, size_t size, void *data) {
    (void)renderer;
    memcpy(data, ((xn_d9_buffer *)buffer)->bytes + offset, size);
    return XN_OK;
}

void xn_d9_note_written(xn_buffer_range range) {
    for (int role = 0; role < XN_D9_ROLE_COUNT; role++) {
        struct xn_d9_mirror *mirror = &((xn_d9_buffer *)range.buffer)->mirrors[role];
        mirror->stale_start = mirror->stale_end ? XN_MIN(mirror->stale_start, range.offset) : range.offset;
        mirror->stale_end = XN_MAX(mirror->stale_end, range.offset + range.size);
    }
}

static HRESULT make_mirror(xn_d9 *d9, const xn_d9_buffer *buffer, xn_d9_role role, void **made) {
    DWORD usage = D3DUSAGE_WRITEONLY | (buffer->kind == XN_BUFFER_STREAM ? D3DUSAGE_DYNAMIC : 0);
    if (buffer->size > UINT32_MAX) return E_OUTOFMEMORY;
    if (role == XN_D9_VERTICES)
        return XN_D9_CALL(d9->device, CreateVertexBuffer, (UINT)buffer->size, usage, 0, D3DPOOL_DEFAULT,
                          (IDirect3DVertexBuffer9 **)made, NULL);
    return XN_D9_CALL(d9->device, CreateIndexBuffer, (UINT)buffer->size, usage,
                      role == XN_D9_INDICES_16 ? D3DFMT_INDEX16 : D3DFMT_INDEX32, D3DPOOL_DEFAULT,
                      (IDirect3DIndexBuffer9 **)made, NULL);
}

/* The front end never changes stream memory that a submission still reads, so that lock need not wait. */
static HRESULT refresh(xn_d9_buffer *buffer, xn_d9_role role) {
    struct xn_d9_mirror *mirror = &buffer->mirrors[role];
    IDirect3DVertexBuffer9 *vertices = mirror->buffer;
    IDirect3DIndexBuffer9 *indices = mirror->buffer;
    UINT start = (UINT)mirror->stale_start, size = (UINT)mirror->stale_end - start;
    DWORD flags = buffer->kind == XN_BUFFER_STREAM ? D3DLOCK_NOOVERWRITE : 0;
    void *locked;
    if (!mirror->buffer) return E_POINTER;
    HRESULT status = role == XN_D9_VERTICES ? XN_D9_CALL(vertices, Lock, start, size, &locked, flags)
                                            : XN_D9_CALL(indices, Lock, start, size, &locked, flags);
    if (FAILED(status)) return status;
    memcpy(locked, buffer->bytes + start, size);
    mirror->stale_end = 0;
    return role == XN_D9_VERTICES ? XN_D9_CALL(vertices, Unlock) : XN_D9_CALL(indices, Unlock);
}

xn_result xn_d9_mirror(xn_d9 *d9, xn_d9_buffer *buffer, xn_d9_role role, void **mirror) {
    struct xn_d9_mirror *held = &buffer->mirrors[role];
    if (!held->buffer)
        XN_TRY(xn_d9_check(d9, make_mirror(d9, buffer, role, &held->buffer), "making a buffer"));
    *mirror = held->buffer;
    return held->stale_end ? xn_d9_check(d9, refresh(buffer, role), "writing a buffer") : XN_OK;
}

static xn_result make_counter(xn_d9 *d9, bool as_indices, size_t count, xn_d9_buffer **counter) {
    xn_d9_buffer *made;
    XN_TRY(xn_d9_create_buffer(d9, XN_BUFFER_VERTEX, count * sizeof(float), (void **)&made, NULL));
    for (size_t i = 0; i < count; i++)
        if (as_indices)
            ((uint32_t *)made->bytes)[i] = (uint32_t)i;
        else
            ((float *)made->bytes)[i] = (float)i;
    xn_d9_note_written((xn_buffer_range){made, 0, made->size});
    xn_d9_destroy_buffer(d9, *counter);
    *counter = made;
    return XN_OK;
}

xn_result xn_d9_counter(xn_d9 *d9, bool as_indices, size_t count, xn_buffer_range *range) {
    enum { FEWEST = 1024, MOST = 1 << 24 }; /* past which a float misses numbers */
    if (count > MOST)
        return XN_FAIL(&d9->context, XN_NOT_SUPPORTED,
                       "Direct3D 9 cannot number %zu vertices or instances; the limit is %d", count, MOST);
    xn_d9_buffer **counter = &d9->counters[as_indices];
    if (!*counter || (*counter)->size < count * sizeof(float))
        XN_TRY(make_counter(d9, as_indices, XN_CLAMP(2 * count, FEWEST, MOST), counter));
    *range = (xn_buffer_range){*counter, 0, (*counter)->size};
    return XN_OK;
}
