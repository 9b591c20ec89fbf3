/* Buffers, samplers and queries. */
#include "renderers/gl/gl.h"

#include <string.h>

/* In WebGL, the first binding settles whether a buffer holds indices. */
static GLuint bind_new_buffer(xn_gl *gl, bool holds_indices) {
    GLuint name;
    gl->api.GenBuffers(1, &name);
    if (XN_GL_IS_WEB && holds_indices) gl->api.BindBuffer(GL_ELEMENT_ARRAY_BUFFER, name);
    gl->api.BindBuffer(GL_COPY_WRITE_BUFFER, name);
    return name;
}

/* Gives the bound stream buffer its storage, and returns the memory that the front end writes. */
static void *allocate_stream(xn_gl *gl, xn_gl_buffer *buffer, size_t size) {
    const GLbitfield access = GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
    if (gl->api.BufferStorage) {
        gl->api.BufferStorage(GL_COPY_WRITE_BUFFER, (GLsizeiptr)size, NULL, access);
        return gl->api.MapBufferRange(GL_COPY_WRITE_BUFFER, 0, (GLsizeiptr)size, access);
    }
    gl->api.BufferData(GL_COPY_WRITE_BUFFER, (GLsizeiptr)size, NULL, GL_STREAM_DRAW);
    return buffer->shadow = xn_try_allocate(&gl->context, size);
}

xn_result xn_gl_create_buffer(void *renderer, xn_buffer_kind kind, size_t size, void **buffer,
                              void **memory) {
    xn_gl *gl = renderer;
    XN_TRY(xn_gl_enter(gl));
    xn_gl_buffer *made = xn_allocate_zeroed(&gl->context, sizeof *made);
    if (!made) return XN_OUT_OF_MEMORY;
    *made = (xn_gl_buffer){.size = size, .kind = kind};
    made->name = bind_new_buffer(gl, kind == XN_BUFFER_INDEX);
    if (kind == XN_BUFFER_STREAM)
        *memory = allocate_stream(gl, made, size);
    else
        gl->api.BufferData(GL_COPY_WRITE_BUFFER, (GLsizeiptr)size, NULL,
                           kind == XN_BUFFER_READBACK ? GL_STREAM_READ : GL_STATIC_DRAW);

    xn_result result = xn_gl_check_new(gl, size, "making a buffer");
    if (result == XN_OK && kind == XN_BUFFER_STREAM && !*memory)
        result = XN_FAIL(&gl->context, XN_OUT_OF_MEMORY, "no memory for a stream buffer of %zu bytes", size);
    if (result == XN_OK)
        *buffer = made;
    else
        xn_gl_destroy_buffer(gl, made);
    return result;
}

void xn_gl_destroy_buffer(void *renderer, void *buffer) {
    xn_gl *gl = renderer;
    xn_gl_buffer *dying = buffer;
    if (xn_gl_enter(gl) == XN_OK) gl->api.DeleteBuffers(2, (GLuint[]){dying->name, dying->index_name});
    xn_release(&gl->context, dying->shadow);
    xn_release(&gl->context, dying);
}

void xn_gl_send_shadow(xn_gl *gl, GLuint name, size_t offset, const xn_buffer_range *source) {
    const uint8_t *shadow = ((const xn_gl_buffer *)source->buffer)->shadow;
    if (!source->size) return; /* to WebGL, a length of 0 means all the rest of the memory */
    gl->api.BindBuffer(GL_COPY_WRITE_BUFFER, name);
    gl->api.BufferSubData(GL_COPY_WRITE_BUFFER, (GLintptr)offset, (GLsizeiptr)source->size,
                          shadow + source->offset);
}

void xn_gl_send_stream_indices(xn_gl *gl, const xn_buffer_range *range) {
    xn_gl_buffer *buffer = range->buffer;
    if (buffer->kind != XN_BUFFER_STREAM) return;
    if (!buffer->index_name) {
        buffer->index_name = bind_new_buffer(gl, true);
        gl->api.BufferData(GL_COPY_WRITE_BUFFER, (GLsizeiptr)buffer->size, NULL, GL_STREAM_DRAW);
    }
    xn_gl_send_shadow(gl, buffer->index_name, range->offset, range);
}

void xn_gl_read_bytes(xn_gl *gl, GLenum target, size_t offset, size_t size, void *data) {
    if (!size) return;
    if (XN_GL_IS_WEB) {
        gl->api.GetBufferSubData(target, (GLintptr)offset, (GLsizeiptr)size, data);
        return;
    }
    const void *bytes = gl->api.MapBufferRange(target, (GLintptr)offset, (GLsizeiptr)size, GL_MAP_READ_BIT);
    if (!bytes) return;
    memcpy(data, bytes, size);
    gl->api.UnmapBuffer(target);
}

xn_result xn_gl_read_buffer(void *renderer, void *buffer, size_t offset, size_t size, void *data) {
    xn_gl *gl = renderer;
    XN_TRY(xn_gl_enter(gl));
    gl->api.BindBuffer(GL_COPY_READ_BUFFER, ((const xn_gl_buffer *)buffer)->name);
    xn_gl_read_bytes(gl, GL_COPY_READ_BUFFER, offset, size, data);
    XN_TRY(XN_GL_IS_WEB ? xn_webgl_check_alive(gl) : xn_gl_check_reset(gl));
    return xn_gl_check(gl, "reading a buffer");
}

static GLuint make_sampler(xn_gl *gl, const xn_sampler_desc *desc, bool filters_mips) {
    static const GLint wraps[] = {[XN_ADDRESS_WRAP] = GL_REPEAT,
                                  [XN_ADDRESS_CLAMP] = GL_CLAMP_TO_EDGE,
                                  [XN_ADDRESS_MIRROR] = GL_MIRRORED_REPEAT};
    static const GLint minifiers[2][2] = {{GL_NEAREST_MIPMAP_NEAREST, GL_NEAREST_MIPMAP_LINEAR},
                                          {GL_LINEAR_MIPMAP_NEAREST, GL_LINEAR_MIPMAP_LINEAR}};
    const xn_gl_api *api = &gl->api;
    GLuint name;
    GLint plain_minifier = desc->linear_min ? GL_LINEAR : GL_NEAREST;
    api->GenSamplers(1, &name);
    api->SamplerParameteri(name, GL_TEXTURE_WRAP_S, wraps[desc->address[0]]);
    api->SamplerParameteri(name, GL_TEXTURE_WRAP_T, wraps[desc->address[1]]);
    api->SamplerParameteri(name, GL_TEXTURE_WRAP_R, wraps[desc->address[2]]);
    api->SamplerParameteri(name, GL_TEXTURE_MIN_FILTER,
                           filters_mips ? minifiers[desc->linear_min][desc->linear_mip] : plain_minifier);
    api->SamplerParameteri(name, GL_TEXTURE_MAG_FILTER, desc->linear_mag ? GL_LINEAR : GL_NEAREST);
    if (desc->min_level > 0) api->SamplerParameteri(name, GL_TEXTURE_MIN_LOD, desc->min_level);
    if (desc->compare) {
        api->SamplerParameteri(name, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
        api->SamplerParameteri(name, GL_TEXTURE_COMPARE_FUNC, (GLint)xn_gl_comparisons[desc->compare]);
    }
    int anisotropy = XN_MIN(desc->anisotropy, gl->max_anisotropy);
    if (anisotropy > 1) api->SamplerParameteri(name, GL_TEXTURE_MAX_ANISOTROPY, anisotropy);
    return name;
}

xn_result xn_gl_create_sampler(void *renderer, const xn_sampler_desc *desc, void **sampler) {
    xn_gl *gl = renderer;
    XN_TRY(xn_gl_enter(gl));
    xn_gl_sampler *made = xn_allocate_zeroed(&gl->context, sizeof *made);
    if (!made) return XN_OUT_OF_MEMORY;
    made->name = make_sampler(gl, desc, true);
    /* Some drivers filter anisotropically only with a mip filter. */
    made->for_one_level = make_sampler(gl, desc, desc->anisotropy > 1);

    xn_result result = xn_gl_check(gl, "making a sampler");
    if (result == XN_OK)
        *sampler = made;
    else
        xn_gl_destroy_sampler(gl, made);
    return result;
}

void xn_gl_destroy_sampler(void *renderer, void *sampler) {
    xn_gl *gl = renderer;
    const xn_gl_sampler *dying = sampler;
    if (xn_gl_enter(gl) == XN_OK) gl->api.DeleteSamplers(2, (GLuint[]){dying->name, dying->for_one_level});
    xn_release(&gl->context, sampler);
}

xn_result xn_gl_create_query(void *renderer, void **query) {
    xn_gl *gl = renderer;
    XN_TRY(xn_gl_enter(gl));
    xn_gl_query *made = xn_allocate_zeroed(&gl->context, sizeof *made);
    if (!made) return XN_OUT_OF_MEMORY;
    gl->api.GenQueries(1, &made->name);
    *query = made;
    return XN_OK;
}

void xn_gl_destroy_query(void *renderer, void *query) {
    xn_gl *gl = renderer;
    if (xn_gl_enter(gl) == XN_OK) gl->api.DeleteQueries(1, &((xn_gl_query *)query)->name);
    for (size_t i = 0; i < gl->fences.count; i++)
        if (gl->fences.items[i].timestamp == query) gl->fences.items[i].timestamp = NULL;
    xn_release(&gl->context, query);
}

/* ES tells of a change of speed, a sleep or another program's turn, but only to the first who asks. */
static uint64_t count_clock_changes(xn_gl *gl) {
    enum { GPU_DISJOINT = 0x8FBB };
    return gl->clock_changes += gl->es && xn_gl_integer(gl, GPU_DISJOINT);
}

void xn_gl_watch_clock(xn_gl *gl, xn_gl_query *query) {
    query->is_timestamp = true;
    query->is_trusted = false;
    query->clock_changes = count_clock_changes(gl);
}

xn_result xn_gl_check_clock(xn_gl *gl, xn_gl_query *query) {
    query->is_trusted = query->is_trusted || count_clock_changes(gl) == query->clock_changes;
    if (query->is_trusted) return XN_OK;
    return XN_FAIL(&gl->context, XN_INVALID_OPERATION,
                   "the GPU's clock changed since the timer began: measure again");
}
