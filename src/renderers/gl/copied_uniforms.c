/* Uniforms on llvmpipe. Binding any block there makes it copy all the pixel stage's state into its scene,
 * some 30 KB a draw. So a block that only the vertex stage reads stays bound, and its contents are copied. */
#include "renderers/gl/gl.h"

enum { SLOT_SIZE = 4096 };

void xn_gl_set_up_copied_uniforms(xn_gl *gl) {
    gl->api.GenBuffers(1, &gl->uniform_copies.name);
    gl->api.BindBuffer(GL_UNIFORM_BUFFER, gl->uniform_copies.name);
    gl->api.BufferData(GL_UNIFORM_BUFFER, (GLsizeiptr)XN_MAX_UNIFORM_SLOTS * SLOT_SIZE, NULL, GL_STREAM_DRAW);
}

void xn_gl_settle_uniforms(xn_gl *gl) {
    xn_gl_bindings *bound = &gl->bound;
    const xn_gl_shader *shader = bound->pipeline->desc.shader;
    uint32_t due = bound->unsettled_uniforms | (bound->copied_uniforms & shader->pixel_uniform_slots);
    bound->unsettled_uniforms = 0;
    bound->copied_uniforms &= ~due;
    for (; due; due &= due - 1) {
        int slot = __builtin_ctz(due);
        xn_buffer_range range = bound->wanted_uniforms[slot];
        if (!(shader->pixel_uniform_slots >> slot & 1) && range.size <= SLOT_SIZE) {
            xn_gl_copy_buffer(gl, &gl->uniform_copies, (size_t)slot * SLOT_SIZE, &range);
            range.buffer = &gl->uniform_copies;
            range.offset = (size_t)slot * SLOT_SIZE;
            bound->copied_uniforms |= 1u << slot;
        }
        xn_gl_bind_block(gl, GL_UNIFORM_BUFFER, slot, bound->uniforms, &range);
    }
}
