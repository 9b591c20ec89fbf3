/* Dispatches and indirect draws, where the driver has them. */
#include "renderers/claims.h"
#include "renderers/gl/gl.h"

#define LOAD(member) XN_GL_LOAD_AS(gl, member, "gl" #member)

static void report_limits(xn_gl *gl, int64_t *limits) {
    static const struct {
        xn_limit limit;
        GLenum name;
    } plain[] = {{XN_LIMIT_STORAGE_IMAGES, GL_MAX_COMPUTE_IMAGE_UNIFORMS},
                 {XN_LIMIT_STORAGE_BUFFER_SIZE, GL_MAX_SHADER_STORAGE_BLOCK_SIZE},
                 {XN_LIMIT_STORAGE_BUFFER_ALIGNMENT, GL_SHADER_STORAGE_BUFFER_OFFSET_ALIGNMENT},
                 {XN_LIMIT_COMPUTE_STORAGE_BINDINGS, GL_MAX_COMPUTE_SHADER_STORAGE_BLOCKS},
                 {XN_LIMIT_WORK_GROUP_INVOCATIONS, GL_MAX_COMPUTE_WORK_GROUP_INVOCATIONS}};
    for (size_t i = 0; i < XN_COUNT_OF(plain); i++)
        gl->api.GetInteger64v(plain[i].name, &limits[plain[i].limit]);
    for (GLuint axis = 0; axis < 3; axis++) {
        gl->api.GetInteger64i_v(GL_MAX_COMPUTE_WORK_GROUP_COUNT, axis,
                                &limits[XN_LIMIT_WORK_GROUP_COUNT_X + axis]);
        gl->api.GetInteger64i_v(GL_MAX_COMPUTE_WORK_GROUP_SIZE, axis,
                                &limits[XN_LIMIT_WORK_GROUP_SIZE_X + axis]);
    }
}

static bool is_robust(xn_gl *gl) {
    if (!xn_gl_has_extension(gl, gl->es ? "GL_KHR_robust_buffer_access_behavior"
                                        : "GL_ARB_robust_buffer_access_behavior"))
        return false;
    if (gl->es && gl->version < 32) return xn_gl_integer(gl, GL_CONTEXT_ROBUST_ACCESS);
    return xn_gl_integer(gl, GL_CONTEXT_FLAGS) & GL_CONTEXT_FLAG_ROBUST_ACCESS_BIT;
}

void xn_gl_report_compute(xn_gl *gl, xn_renderer_caps *caps) {
    if (gl->version < (gl->es ? 31 : 43) || !is_robust(gl) || !LOAD(BindVertexBuffer) ||
        !LOAD(BindImageTexture) || !LOAD(DispatchCompute) || !LOAD(DrawArraysIndirect) ||
        !LOAD(DrawElementsIndirect) || !LOAD(GetInteger64v) || !LOAD(GetInteger64i_v) ||
        !LOAD(MemoryBarrier) || !LOAD(TexStorage2D)) {
        caps->features[XN_CAP_COMPUTE_SHADERS].note =
            "it needs OpenGL 4.3 or ES 3.1, with robust buffer access";
        return;
    }
    caps->capabilities[XN_CAP_COMPUTE_SHADERS] = true;
    caps->capabilities[XN_CAP_INDIRECT_DRAW] = !gl->es || xn_gl_has_extension(gl, "GL_EXT_base_instance");
    if (gl->es) {
        caps->features[XN_CAP_INDIRECT_DRAW] =
            (xn_feature_info){XN_RESTRICTED, "it needs GL_EXT_base_instance, and draws no wireframes"};
        caps->features[XN_FEATURE_COMPUTE_IMAGE_BINDING] = (xn_feature_info){
            XN_RESTRICTED, "a shader both reads and writes an image only in the format Single"};
    }
    xn_claim_storage_images(caps);
    report_limits(gl, caps->limits);
}

static void bind_blocks(xn_gl *gl, GLenum target, const xn_buffer_range *ranges, GLuint count) {
    for (GLuint slot = 0; slot < count; slot++)
        if (ranges[slot].buffer)
            gl->api.BindBufferRange(target, slot, xn_gl_buffer_name(&ranges[slot]),
                                    (GLintptr)ranges[slot].offset, (GLsizeiptr)ranges[slot].size);
}

/* GL orders a write after earlier reads by itself, but llvmpipe forgets those of a pixel shader. */
void xn_gl_finish_reading_storage(xn_gl *gl) { gl->api.MemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT); }

void xn_gl_dispatch(xn_gl *gl, const xn_dispatch_command *dispatch) {
    const xn_gl_api *api = &gl->api;
    xn_gl_finish_reading_storage(gl);
    api->UseProgram(gl->state.program = ((const xn_gl_shader *)dispatch->shader)->program);
    bind_blocks(gl, GL_UNIFORM_BUFFER, dispatch->uniforms, XN_MAX_UNIFORM_SLOTS);
    bind_blocks(gl, GL_SHADER_STORAGE_BUFFER, dispatch->storage, XN_MAX_COMPUTE_STORAGE_SLOTS);
    for (GLuint slot = 0; slot < XN_MAX_TEXTURE_SLOTS; slot++) {
        const xn_gl_texture *texture = dispatch->textures[slot];
        if (!texture) continue;
        api->ActiveTexture(GL_TEXTURE0 + slot);
        api->BindTexture(texture->target, texture->name);
        api->BindSampler(slot, ((const xn_gl_sampler *)dispatch->samplers[slot])->name);
    }
    for (GLuint slot = 0; slot < XN_MAX_IMAGE_SLOTS; slot++) {
        const xn_gl_texture *image = dispatch->images[slot];
        if (image)
            api->BindImageTexture(slot, image->name, 0, GL_FALSE, 0, GL_READ_WRITE,
                                  xn_gl_formats[image->desc.format].internal);
    }
    api->DispatchCompute(dispatch->groups[0], dispatch->groups[1], dispatch->groups[2]);
    api->MemoryBarrier(GL_ALL_BARRIER_BITS);
}

void xn_gl_draw_indirect(xn_gl *gl, const xn_draw_command *draw) {
    const xn_gl_bindings *bound = &gl->bound;
    const void *arguments = xn_gl_offset(bound->arguments.offset);
    gl->api.BindBuffer(GL_DRAW_INDIRECT_BUFFER, xn_gl_buffer_name(&bound->arguments));
    if (draw->indexed)
        gl->api.DrawElementsIndirect(bound->pipeline->mode, xn_gl_index_type(draw), arguments);
    else
        gl->api.DrawArraysIndirect(bound->pipeline->mode, arguments);
}
