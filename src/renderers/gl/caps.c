/* Learning what a context can do. */
#include "renderers/claims.h"
#include "renderers/gl/gl.h"

#include <stdio.h>
#include <string.h>

bool xn_gl_has_extension(xn_gl *gl, const char *name) {
    if (XN_GL_IS_WEB) return xn_webgl_enable_extension(name);
    GLuint count = (GLuint)xn_gl_integer(gl, GL_NUM_EXTENSIONS);
    for (GLuint i = 0; i < count; i++)
        if (!strcmp((const char *)gl->api.GetStringi(GL_EXTENSIONS, i), name)) return true;
    return false;
}

static const char *name_reset_status(xn_gl *gl) {
    if (XN_GL_IS_WEB || gl->version >= (gl->es ? 32 : 45)) return "glGetGraphicsResetStatus";
    if (!xn_gl_has_extension(gl, gl->es ? "GL_EXT_robustness" : "GL_ARB_robustness")) return NULL;
    return gl->es ? "glGetGraphicsResetStatusEXT" : "glGetGraphicsResetStatusARB";
}

void xn_gl_load_extensions(xn_gl *gl) {
    const char *reset_status = name_reset_status(gl);
    if (reset_status) XN_GL_LOAD_AS(gl, GetGraphicsResetStatus, reset_status);
    if (gl->version >= 31) XN_GL_LOAD_AS(gl, SampleMaski, "glSampleMaski");
    if (gl->version >= 32)
        XN_GL_LOAD_AS(gl, ColorMaski, "glColorMaski");
    else if (xn_gl_has_extension(gl, "GL_OES_draw_buffers_indexed"))
        XN_GL_LOAD_AS(gl, ColorMaski, "glColorMaskiOES");
    if (xn_gl_has_extension(gl, gl->es ? "GL_EXT_buffer_storage" : "GL_ARB_buffer_storage"))
        XN_GL_LOAD_AS(gl, BufferStorage, gl->es ? "glBufferStorageEXT" : "glBufferStorage");
    if (xn_gl_has_extension(gl, "GL_EXT_texture_filter_anisotropic"))
        gl->max_anisotropy = xn_gl_integer(gl, GL_MAX_TEXTURE_MAX_ANISOTROPY);
    if (!gl->es && (gl->version >= 45 || xn_gl_has_extension(gl, "GL_ARB_clip_control")))
        XN_GL_LOAD_AS(gl, ClipControl, "glClipControl");
    /* A larger limit may not fit the query's type, and is past any buffer. */
    GLint max_index = gl->es ? xn_gl_integer(gl, GL_MAX_ELEMENT_INDEX) : 0;
    gl->max_index = max_index > 0 ? (uint32_t)max_index : UINT32_MAX;
}

static void report_limits(xn_gl *gl, int64_t *limits) {
    GLint side = xn_gl_integer(gl, GL_MAX_TEXTURE_SIZE),
          cube = xn_gl_integer(gl, GL_MAX_CUBE_MAP_TEXTURE_SIZE);
    GLint target = xn_gl_integer(gl, GL_MAX_RENDERBUFFER_SIZE);
    limits[XN_LIMIT_TEXTURE_SIDE] = XN_MIN(side, XN_MIN(cube, target));
    xn_claim_all_slots(limits); /* GL's own minimums */
    limits[XN_LIMIT_UNIFORM_BUFFER_SIZE] = xn_gl_integer(gl, GL_MAX_UNIFORM_BLOCK_SIZE);
    limits[XN_LIMIT_UNIFORM_BUFFER_ALIGNMENT] = xn_gl_integer(gl, GL_UNIFORM_BUFFER_OFFSET_ALIGNMENT);
    if (gl->version >= (gl->es ? 31 : 43)) {
        GLint blocks = xn_gl_integer(gl, GL_MAX_VERTEX_SHADER_STORAGE_BLOCKS);
        limits[XN_LIMIT_VERTEX_STORAGE_BINDINGS] = XN_MIN(blocks, XN_MAX_STORAGE_SLOTS);
    }
}

void xn_gl_report_caps(xn_gl *gl, xn_renderer_caps *caps) {
    enum { UNMASKED_RENDERER = 0x9246 };
    GLenum adapter =
        xn_gl_has_extension(gl, "GL_WEBGL_debug_renderer_info") ? UNMASKED_RENDERER : GL_RENDERER;
    snprintf(caps->adapter, sizeof caps->adapter, "%s, %s", (const char *)gl->api.GetString(adapter),
             (const char *)gl->api.GetString(GL_VERSION));
    caps->dialect = gl->es ? XN_DIALECT_GLSL_ES : XN_DIALECT_GLSL;
    caps->can_lose_context = true;
    if (XN_GL_IS_WEB)
        caps->caveats = "A vertex stride is at most 255 bytes.";
    else if (!gl->api.GetGraphicsResetStatus ||
             xn_gl_integer(gl, GL_RESET_NOTIFICATION_STRATEGY) != GL_LOSE_CONTEXT_ON_RESET)
        caps->caveats = "This context does not report GPU resets, so the device cannot recover from one.";
    xn_claim_usual_3d(caps);
    caps->capabilities[XN_CAP_ANISOTROPIC_FILTERING] = gl->max_anisotropy > 1;
    caps->capabilities[XN_CAP_OCCLUSION_QUERY] = !gl->es; /* ES tells only whether any sample passed */
    if (gl->es)
        caps->features[XN_CAP_MULTISAMPLE_ANTIALIASING] = (xn_feature_info){
            XN_RESTRICTED, gl->api.SampleMaski
                               ? "it cannot be switched off for a draw"
                               : "it cannot be switched off for a draw, and takes no sample mask"};
    report_limits(gl, caps->limits);
    xn_gl_report_formats(gl, caps);
    xn_gl_report_timers(gl, caps);
    xn_gl_report_compute(gl, caps);
    /* A blit to the window converts these as they are, with no swizzle or sRGB curve in the way. */
    static const xn_format presentable[] = {XN_FORMAT_BGR565, XN_FORMAT_RGBA1010102, XN_FORMAT_HALF_VECTOR4};
    for (size_t i = 0; i < XN_COUNT_OF(presentable); i++)
        if (caps->formats[presentable[i]] & XN_USE_TARGET) caps->present_formats |= 1u << presentable[i];
}
