/* Running a submission. */
#include "renderers/driver_limits.h"
#include "renderers/gl/gl.h"
#include "renderers/submission.h"

#include <string.h>
#include <xenna/target.h>

static void copy_written(xn_gl *gl, const xn_submission *submission) {
    for (size_t i = 0; i < submission->written_count; i++) {
        const xn_buffer_range *range = &submission->written[i];
        const xn_gl_buffer *buffer = range->buffer;
        if (buffer->shadow) xn_gl_send_shadow(gl, buffer->name, range->offset, range);
    }
    for (size_t i = 0; XN_GL_IS_WEB && i < submission->command_count; i++) {
        const xn_command *command = &submission->commands[i];
        if (command->kind == XN_COMMAND_SET_BUFFER && command->buffer.kind == XN_BIND_INDICES)
            xn_gl_send_stream_indices(gl, &command->buffer.range);
    }
}

void xn_gl_copy_buffer(xn_gl *gl, const xn_gl_buffer *buffer, size_t offset, const xn_buffer_range *source) {
    if (XN_GL_IS_WEB && buffer->kind == XN_BUFFER_INDEX) {
        xn_gl_send_shadow(gl, buffer->name, offset, source);
        return;
    }
    if (buffer->kind == XN_BUFFER_STORAGE) xn_gl_finish_reading_storage(gl);
    gl->api.BindBuffer(GL_COPY_READ_BUFFER, xn_gl_buffer_name(source));
    gl->api.BindBuffer(GL_COPY_WRITE_BUFFER, buffer->name);
    gl->api.CopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, (GLintptr)source->offset,
                              (GLintptr)offset, (GLsizeiptr)source->size);
}

static void clear(xn_gl *gl, const xn_pass *pass) {
    const xn_gl_api *api = &gl->api;
    bool depth = pass->clear & XN_CLEAR_DEPTH, stencil = pass->clear & XN_CLEAR_STENCIL;
    xn_gl_state writable = gl->state; /* GL clears through the write masks */
    for (int i = 0; i < pass->color_count; i++)
        if (pass->colors[i].clear) writable.write_channels = XN_GL_ALL_CHANNELS;
    writable.dropped_samples = 0;
    if (depth) writable.depth_write = true;
    if (stencil) writable.stencil_write_mask = 0xff;
    xn_gl_set_state(gl, &writable);

    for (int i = 0; i < pass->color_count; i++) {
        xn_vec4 color = pass->colors[i].clear_color;
        if (pass->colors[i].clear)
            api->ClearBufferfv(GL_COLOR, i, (GLfloat[]){color.x, color.y, color.z, color.w});
    }
    if (depth && stencil)
        api->ClearBufferfi(GL_DEPTH_STENCIL, 0, pass->clear_depth, pass->clear_stencil);
    else if (depth)
        api->ClearBufferfv(GL_DEPTH, 0, &pass->clear_depth);
    else if (stencil)
        api->ClearBufferiv(GL_STENCIL, 0, &(GLint){pass->clear_stencil});
}

static xn_result begin_pass(xn_gl *gl, const xn_pass *pass) {
    XN_TRY(xn_gl_bind_attachments(gl, pass));
    gl->bound = (xn_gl_bindings){.pass = pass};
    clear(gl, pass);
    return XN_OK;
}

static void set_viewport(xn_gl *gl, const xn_viewport *viewport) {
    gl->api.Viewport(viewport->x, viewport->y, viewport->width, viewport->height);
    if (gl->es)
        gl->api.DepthRangef(viewport->min_depth, viewport->max_depth);
    else
        gl->api.DepthRange(viewport->min_depth, viewport->max_depth);
}

/* The test stays off where it would cut nothing, and between passes, since it also cuts clears and copies. */
static void set_scissor(xn_gl *gl, const xn_rect *rect) {
    bool cuts = rect && (rect->width < gl->bound.pass->width || rect->height < gl->bound.pass->height);
    if (cuts) gl->api.Scissor(rect->x, rect->y, rect->width, rect->height);
    if (cuts != gl->scissor_test) (cuts ? gl->api.Enable : gl->api.Disable)(GL_SCISSOR_TEST);
    gl->scissor_test = cuts;
}

static void set_texture(xn_gl *gl, int slot, const xn_gl_texture *texture, const xn_gl_sampler *sampler) {
    if (gl->bound.textures[slot] != texture) {
        gl->api.ActiveTexture(GL_TEXTURE0 + (GLenum)slot);
        gl->api.BindTexture(texture->target, texture->name);
    }
    GLuint name = texture->desc.levels > 1 ? sampler->name : sampler->for_one_level;
    if (gl->bound.samplers[slot] != name) gl->api.BindSampler((GLuint)slot, name);
    gl->bound.textures[slot] = texture;
    gl->bound.samplers[slot] = name;
}

void xn_gl_bind_block(xn_gl *gl, GLenum target, int slot, xn_buffer_range *bound,
                      const xn_buffer_range *range) {
    if (!memcmp(&bound[slot], range, sizeof *range)) return;
    bound[slot] = *range;
    gl->api.BindBufferRange(target, (GLuint)slot, xn_gl_buffer_name(range), (GLintptr)range->offset,
                            (GLsizeiptr)range->size);
}

static void set_buffer(xn_gl *gl, xn_binding_kind kind, int slot, const xn_buffer_range *range) {
    xn_gl_bindings *bound = &gl->bound;
    switch (kind) {
    case XN_BIND_VERTICES:
        bound->streams[slot] = *range;
        bound->streams_changed = true;
        break;
    case XN_BIND_INDICES:
        if (bound->indices.buffer != range->buffer)
            gl->api.BindBuffer(GL_ELEMENT_ARRAY_BUFFER, xn_gl_index_buffer_name(range));
        bound->indices = *range;
        break;
    case XN_BIND_UNIFORMS:
        if (gl->uniform_copies.name) {
            bound->wanted_uniforms[slot] = *range;
            bound->unsettled_uniforms |= 1u << slot;
        } else {
            xn_gl_bind_block(gl, GL_UNIFORM_BUFFER, slot, bound->uniforms, range);
        }
        break;
    case XN_BIND_ARGUMENTS: bound->arguments = *range; break;
    case XN_BIND_STORAGE: xn_gl_bind_block(gl, GL_SHADER_STORAGE_BUFFER, slot, bound->storage, range); break;
    }
}

static void prepare_draw(xn_gl *gl) {
    xn_gl_bindings *bound = &gl->bound;
    if (bound->state_changed) {
        xn_gl_state state = bound->pipeline->state;
        state.blend_color = bound->blend_factor;
        state.stencil[0].reference = state.stencil[1].reference = bound->stencil_reference;
        xn_gl_set_state(gl, &state);
        if (bound->pass->color_count > 1) xn_gl_set_draw_buffers(gl, bound->pipeline->draw_buffers);
    }
    if (gl->uniform_copies.name) xn_gl_settle_uniforms(gl);
    if (bound->streams_changed) xn_gl_set_vertex_inputs(gl, 0);
    bound->state_changed = bound->streams_changed = false;
}

static xn_result draw(xn_gl *gl, const xn_draw_command *draw) {
    XN_TRY(xn_check_indices(&gl->context, draw, gl->max_index));
    prepare_draw(gl);
    if (gl->bound.pipeline->wireframe) return xn_gl_draw_wireframe(gl, draw);
    if (draw->indirect) {
        xn_gl_draw_indirect(gl, draw);
        return XN_OK;
    }
    GLenum mode = gl->bound.pipeline->mode;
    GLsizei count = (GLsizei)draw->count, instances = (GLsizei)draw->instances;
    if (!draw->indexed) {
        gl->api.DrawArraysInstanced(mode, (GLint)draw->first, count, instances);
        return XN_OK;
    }
    GLenum type = xn_gl_index_type(draw);
    const void *indices =
        xn_gl_offset(gl->bound.indices.offset + draw->first * xn_index_size(draw->index_type));
    if (instances > 1 || !draw->vertex_count)
        gl->api.DrawElementsInstanced(mode, count, type, indices, instances);
    else
        gl->api.DrawRangeElements(mode, draw->first_vertex, draw->first_vertex + draw->vertex_count - 1,
                                  count, type, indices);
    return XN_OK;
}

static xn_result run(void *renderer, const xn_command *command) {
    xn_gl *gl = renderer;
    switch (command->kind) {
    case XN_COMMAND_UPLOAD_TEXTURE:
        xn_gl_upload_texture(gl, command->upload_texture.texture, &command->upload_texture.region,
                             &command->upload_texture.source);
        break;
    case XN_COMMAND_UPLOAD_BUFFER:
        xn_gl_copy_buffer(gl, command->upload_buffer.buffer, command->upload_buffer.offset,
                          &command->upload_buffer.source);
        break;
    case XN_COMMAND_DOWNLOAD_TEXTURE:
        return xn_gl_download_texture(gl, command->download_texture.texture,
                                      &command->download_texture.region,
                                      &command->download_texture.destination);
    case XN_COMMAND_DISPATCH: xn_gl_dispatch(gl, command->dispatch); break;
    case XN_COMMAND_TIMESTAMP: return xn_gl_write_timestamp(gl, command->query);
    case XN_COMMAND_RESOLVE:
        xn_gl_resolve(gl, command->resolve.source, command->resolve.destination, command->resolve.face);
        break;
    case XN_COMMAND_GENERATE_MIPS: return xn_gl_generate_mips(gl, command->mip_texture);
    case XN_COMMAND_BEGIN_PASS: return begin_pass(gl, command->pass);
    case XN_COMMAND_SET_PIPELINE:
        gl->bound.pipeline = command->pipeline;
        gl->bound.state_changed = gl->bound.streams_changed = true;
        break;
    case XN_COMMAND_SET_VIEWPORT: set_viewport(gl, &command->viewport); break;
    case XN_COMMAND_SET_SCISSOR: set_scissor(gl, &command->scissor); break;
    case XN_COMMAND_SET_CONSTANTS:
        gl->bound.blend_factor = command->constants.blend_factor;
        gl->bound.stencil_reference = command->constants.stencil_reference;
        gl->bound.state_changed = true;
        break;
    case XN_COMMAND_SET_TEXTURE:
        set_texture(gl, command->texture.slot, command->texture.texture, command->texture.sampler);
        break;
    case XN_COMMAND_SET_BUFFER:
        set_buffer(gl, command->buffer.kind, command->buffer.slot, &command->buffer.range);
        break;
    case XN_COMMAND_DRAW: return draw(gl, &command->draw);
    case XN_COMMAND_BEGIN_QUERY:
        gl->api.BeginQuery(GL_SAMPLES_PASSED, ((const xn_gl_query *)command->query)->name);
        break;
    case XN_COMMAND_END_QUERY: gl->api.EndQuery(GL_SAMPLES_PASSED); break;
    case XN_COMMAND_END_PASS: set_scissor(gl, NULL); break;
    }
    return XN_OK;
}

xn_result xn_gl_submit(void *renderer, const xn_submission *submission) {
    xn_gl *gl = renderer;
    XN_TRY(xn_gl_enter(gl));
    copy_written(gl, submission);
    /* ES always encodes sRGB. A window must not, so it is on only here. */
    if (!gl->es) gl->api.Enable(GL_FRAMEBUFFER_SRGB);
    xn_result result = xn_run_commands(gl, submission, run);
    if (!gl->es) gl->api.Disable(GL_FRAMEBUFFER_SRGB);
    xn_result checked = xn_gl_end_submission(gl, submission);
    return result == XN_OK || checked == XN_DEVICE_LOST ? checked : result;
}
