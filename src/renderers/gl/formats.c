/* The formats in GL's terms, and what this context can do with each. */
#include "base/texels.h"
#include "renderers/gl/gl.h"

const xn_gl_format xn_gl_formats[XN_FORMAT_COUNT] = {
    [XN_FORMAT_COLOR] = {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE},
    [XN_FORMAT_BGR565] = {GL_RGB565, GL_RGB, GL_UNSIGNED_SHORT_5_6_5},
    [XN_FORMAT_BGRA5551] = {GL_RGB5_A1, GL_BGRA, GL_UNSIGNED_SHORT_1_5_5_5_REV},
    [XN_FORMAT_BGRA4444] = {GL_RGBA4, GL_BGRA, GL_UNSIGNED_SHORT_4_4_4_4_REV},
    [XN_FORMAT_DXT1] = {GL_COMPRESSED_RGBA_S3TC_DXT1_EXT, 0, 0},
    [XN_FORMAT_DXT3] = {GL_COMPRESSED_RGBA_S3TC_DXT3_EXT, 0, 0},
    [XN_FORMAT_DXT5] = {GL_COMPRESSED_RGBA_S3TC_DXT5_EXT, 0, 0},
    [XN_FORMAT_NORMALIZED_BYTE2] = {GL_RG8_SNORM, GL_RG, GL_BYTE},
    [XN_FORMAT_NORMALIZED_BYTE4] = {GL_RGBA8_SNORM, GL_RGBA, GL_BYTE},
    [XN_FORMAT_RGBA1010102] = {GL_RGB10_A2, GL_RGBA, GL_UNSIGNED_INT_2_10_10_10_REV},
    [XN_FORMAT_RG32] = {GL_RG16, GL_RG, GL_UNSIGNED_SHORT},
    [XN_FORMAT_RGBA64] = {GL_RGBA16, GL_RGBA, GL_UNSIGNED_SHORT},
    [XN_FORMAT_ALPHA8] = {GL_R8, GL_RED, GL_UNSIGNED_BYTE},
    [XN_FORMAT_SINGLE] = {GL_R32F, GL_RED, GL_FLOAT},
    [XN_FORMAT_VECTOR2] = {GL_RG32F, GL_RG, GL_FLOAT},
    [XN_FORMAT_VECTOR4] = {GL_RGBA32F, GL_RGBA, GL_FLOAT},
    [XN_FORMAT_HALF_SINGLE] = {GL_R16F, GL_RED, GL_HALF_FLOAT},
    [XN_FORMAT_HALF_VECTOR2] = {GL_RG16F, GL_RG, GL_HALF_FLOAT},
    [XN_FORMAT_HALF_VECTOR4] = {GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT},
    [XN_FORMAT_HDR_BLENDABLE] = {GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT},
    [XN_FORMAT_COLOR_BGRA] = {GL_RGBA8, GL_BGRA, GL_UNSIGNED_BYTE},
    [XN_FORMAT_COLOR_SRGB] = {GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE},
    [XN_FORMAT_DXT5_SRGB] = {0x8C4F /* GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT5_EXT */, 0, 0},
    [XN_FORMAT_BC7] = {GL_COMPRESSED_RGBA_BPTC_UNORM, 0, 0},
    [XN_FORMAT_BC7_SRGB] = {GL_COMPRESSED_SRGB_ALPHA_BPTC_UNORM, 0, 0},
    [XN_FORMAT_BYTE] = {GL_R8, GL_RED, GL_UNSIGNED_BYTE},
    [XN_FORMAT_USHORT] = {GL_R16, GL_RED, GL_UNSIGNED_SHORT},
};

enum {
    SAMPLED = XN_USE_TEXTURE | XN_USE_CUBE | XN_USE_VOLUME | XN_USE_LINEAR_FILTER,
    DRAWN = XN_USE_TARGET | XN_USE_BLEND | XN_USE_MIP_GENERATION | XN_USE_MULTISAMPLE,
    MOST_SAMPLES = 8 /* beyond it, drivers differ by format */
};

static unsigned if_extension(xn_gl *gl, const char *name, unsigned uses) {
    return xn_gl_has_extension(gl, name) ? uses : 0;
}

static unsigned compressed_uses(xn_gl *gl, xn_format format) {
    unsigned uses = SAMPLED & ~XN_USE_VOLUME;
    if (format == XN_FORMAT_BC7 || format == XN_FORMAT_BC7_SRGB)
        return if_extension(
            gl, XN_GL_IS_WEB ? "GL_EXT_texture_compression_bptc" : "GL_ARB_texture_compression_bptc", uses);
    if (XN_GL_IS_WEB)
        return if_extension(gl,
                            format == XN_FORMAT_DXT5_SRGB ? "GL_WEBGL_compressed_texture_s3tc_srgb"
                                                          : "GL_WEBGL_compressed_texture_s3tc",
                            uses);
    if (gl->es) return 0;
    if (format == XN_FORMAT_DXT5_SRGB) uses = if_extension(gl, "GL_EXT_texture_sRGB", uses);
    return if_extension(gl, "GL_EXT_texture_compression_s3tc", uses);
}

static unsigned es_uses(xn_gl *gl, const xn_gl_format *format) {
    if (format->layout == GL_BGRA) return 0;
    switch (format->type) {
    case GL_UNSIGNED_SHORT: return if_extension(gl, "GL_EXT_texture_norm16", SAMPLED | DRAWN);
    case GL_HALF_FLOAT:
        return SAMPLED | if_extension(gl, "GL_EXT_color_buffer_float", DRAWN) |
               if_extension(gl, "GL_EXT_color_buffer_half_float", DRAWN);
    case GL_FLOAT:
        return (SAMPLED & ~XN_USE_LINEAR_FILTER) |
               if_extension(gl, "GL_OES_texture_float_linear", XN_USE_LINEAR_FILTER) |
               if_extension(gl, "GL_EXT_color_buffer_float",
                            (DRAWN & ~XN_USE_BLEND) | if_extension(gl, "GL_EXT_float_blend", XN_USE_BLEND));
    default: return SAMPLED | DRAWN;
    }
}

static unsigned uses_of(xn_gl *gl, xn_format format) {
    if (xn_format_block_side(format) > 1) return compressed_uses(gl, format);
    if (xn_gl_formats[format].type == GL_BYTE) return SAMPLED;
    /* It is held in red. Drawing ignores the swizzle that mends that, and WebGL has no swizzles. */
    if (format == XN_FORMAT_ALPHA8) return XN_GL_IS_WEB ? 0 : SAMPLED | XN_USE_MIP_GENERATION;
    if (gl->es) return es_uses(gl, &xn_gl_formats[format]);
    return format == XN_FORMAT_BGR565 ? if_extension(gl, "GL_ARB_ES2_compatibility", SAMPLED | DRAWN)
                                      : SAMPLED | DRAWN;
}

/* GL quietly rounds a count up, so each is tried. */
static unsigned find_sample_counts(xn_gl *gl) {
    const xn_gl_api *api = &gl->api;
    GLuint trial;
    GLint most = xn_gl_integer(gl, GL_MAX_SAMPLES), given = 0;
    unsigned counts = 0;
    api->GenRenderbuffers(1, &trial);
    api->BindRenderbuffer(GL_RENDERBUFFER, trial);
    for (int samples = 2; samples <= XN_MIN(most, MOST_SAMPLES); samples *= 2) {
        api->RenderbufferStorageMultisample(GL_RENDERBUFFER, samples, GL_RGBA8, 1, 1);
        api->GetRenderbufferParameteriv(GL_RENDERBUFFER, GL_RENDERBUFFER_SAMPLES, &given);
        if (given == samples) counts |= (unsigned)samples;
    }
    api->DeleteRenderbuffers(1, &trial);
    return counts;
}

/* Desktop GL promises every count for every format. */
static bool takes_every_count(xn_gl *gl, xn_format format, unsigned counts) {
    GLint most = 0;
    if (!gl->es) return true;
    gl->api.GetInternalformativ(GL_RENDERBUFFER, xn_gl_formats[format].internal, GL_SAMPLES, 1, &most);
    return counts < 2 * (unsigned)most;
}

void xn_gl_report_formats(xn_gl *gl, xn_renderer_caps *caps) {
    caps->sample_counts = find_sample_counts(gl);
    caps->depth_sampling = true;
    caps->needs_whole_blocks = XN_GL_IS_WEB;
    gl->api.GetIntegerv(GL_MAX_3D_TEXTURE_SIZE, &caps->volume_side);
    for (xn_format format = 0; format < XN_FORMAT_COUNT; format++) {
        unsigned uses = uses_of(gl, format);
        if ((uses & XN_USE_MULTISAMPLE) && !takes_every_count(gl, format, caps->sample_counts))
            uses &= ~(unsigned)XN_USE_MULTISAMPLE;
        caps->formats[format] = (uint16_t)uses;
        if (gl->es && !xn_gl_reads_from_framebuffer(format)) caps->downloads_as_vector4 |= 1u << format;
    }
}
