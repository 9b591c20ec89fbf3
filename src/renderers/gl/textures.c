/* Textures and attachments, and uploads into them. */
#include "base/texels.h"
#include "renderers/gl/gl.h"

static const xn_gl_format depth_formats[] = {
    [XN_DEPTH_FORMAT_16] = {GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT},
    [XN_DEPTH_FORMAT_24] = {GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT},
    [XN_DEPTH_FORMAT_24_STENCIL_8] = {GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8}};

static const xn_gl_format *format_of(const xn_renderer_texture_desc *desc) {
    return desc->depth_format ? &depth_formats[desc->depth_format] : &xn_gl_formats[desc->format];
}

static void allocate_renderbuffer(xn_gl *gl, xn_gl_texture *texture) {
    const xn_renderer_texture_desc *desc = &texture->desc;
    texture->target = GL_RENDERBUFFER;
    gl->api.GenRenderbuffers(1, &texture->name);
    gl->api.BindRenderbuffer(GL_RENDERBUFFER, texture->name);
    gl->api.RenderbufferStorageMultisample(GL_RENDERBUFFER, desc->samples > 1 ? desc->samples : 0,
                                           format_of(desc)->internal, desc->width, desc->height);
}

static void allocate_image(xn_gl *gl, const xn_gl_texture *texture, xn_texture_region all) {
    const xn_gl_format *format = format_of(&texture->desc);
    GLenum target = xn_gl_face_target(texture, all.face);
    int width = all.rect.width, height = all.rect.height;
    if (target == GL_TEXTURE_3D)
        gl->api.TexImage3D(target, all.level, (GLint)format->internal, width, height, all.depth, 0,
                           format->layout, format->type, NULL);
    else if (format->layout)
        gl->api.TexImage2D(target, all.level, (GLint)format->internal, width, height, 0, format->layout,
                           format->type, NULL);
    else
        gl->api.CompressedTexImage2D(target, all.level, format->internal, width, height, 0,
                                     (GLsizei)xn_format_size(texture->desc.format, width, height), NULL);
}

static void allocate_immutable(xn_gl *gl, const xn_gl_texture *texture) {
    const xn_renderer_texture_desc *desc = &texture->desc;
    GLenum format = format_of(desc)->internal;
    if (texture->target == GL_TEXTURE_3D)
        gl->api.TexStorage3D(texture->target, desc->levels, format, desc->width, desc->height, desc->depth);
    else
        gl->api.TexStorage2D(texture->target, desc->levels, format, desc->width, desc->height);
}

/* GL reads a missing green or blue as 0. */
static void fill_missing_channels(xn_gl *gl, const xn_gl_texture *texture) {
    unsigned channels =
        texture->desc.depth_format ? XN_CHANNEL_RED : xn_format_channels(texture->desc.format);
    GLint missing = channels == XN_CHANNEL_ALPHA ? GL_ZERO : GL_ONE;
    for (GLenum c = 0; c < 3; c++)
        if (!(channels >> c & 1)) gl->api.TexParameteri(texture->target, GL_TEXTURE_SWIZZLE_R + c, missing);
    if (channels == XN_CHANNEL_ALPHA) gl->api.TexParameteri(texture->target, GL_TEXTURE_SWIZZLE_A, GL_RED);
}

static void allocate_texture(xn_gl *gl, xn_gl_texture *texture) {
    static const GLenum targets[] = {[XN_TEXTURE_2D] = GL_TEXTURE_2D,
                                     [XN_TEXTURE_CUBE] = GL_TEXTURE_CUBE_MAP,
                                     [XN_TEXTURE_VOLUME] = GL_TEXTURE_3D};
    texture->target = targets[texture->desc.kind];
    gl->api.GenTextures(1, &texture->name);
    gl->api.BindTexture(texture->target, texture->name);
    gl->api.TexParameteri(texture->target, GL_TEXTURE_MAX_LEVEL, texture->desc.levels - 1);
    /* Samplers replace these, but not for an image, whose stores ES drops if its format cannot filter. And a
     * mip filter here could make drawing one level from another a feedback loop. */
    gl->api.TexParameteri(texture->target, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    gl->api.TexParameteri(texture->target, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    if (!XN_GL_IS_WEB) fill_missing_channels(gl, texture);
    /* ES binds only an immutable texture as an image. WebGL has no other empty compressed one, and draws
     * into no other's level that is out of a sampler's reach. */
    if (texture->desc.is_storage || XN_GL_IS_WEB) {
        allocate_immutable(gl, texture);
        return;
    }
    for (int level = 0; level < texture->desc.levels; level++)
        for (int face = 0; face < xn_faces_of(&texture->desc); face++)
            allocate_image(gl, texture, xn_whole_level(&texture->desc, level, face));
}

xn_result xn_gl_create_texture(void *renderer, const xn_renderer_texture_desc *desc, void **texture) {
    xn_gl *gl = renderer;
    XN_TRY(xn_gl_enter(gl));
    xn_gl_texture *made = xn_allocate(&gl->context, sizeof *made);
    if (!made) return XN_OUT_OF_MEMORY;
    *made = (xn_gl_texture){.desc = *desc, .serial = ++gl->texture_serial};
    if (desc->is_sampled)
        allocate_texture(gl, made);
    else
        allocate_renderbuffer(gl, made);

    uint64_t texels = (uint64_t)desc->width * (uint64_t)desc->height * (uint64_t)desc->depth;
    xn_result result = xn_gl_check_new(gl, texels, "making a texture");
    if (result == XN_OK)
        *texture = made;
    else
        xn_gl_destroy_texture(gl, made);
    return result;
}

void xn_gl_destroy_texture(void *renderer, void *texture) {
    xn_gl *gl = renderer;
    xn_gl_texture *dying = texture;
    if (xn_gl_enter(gl) == XN_OK) {
        xn_gl_forget_attachment(gl, dying);
        (dying->desc.is_sampled ? gl->api.DeleteTextures : gl->api.DeleteRenderbuffers)(1, &dying->name);
    }
    xn_release(&gl->context, dying);
}

void xn_gl_upload_texture(xn_gl *gl, const xn_gl_texture *texture, const xn_texture_region *region,
                          const xn_buffer_range *source) {
    const xn_gl_api *api = &gl->api;
    const xn_gl_format *format = format_of(&texture->desc);
    GLenum target = xn_gl_face_target(texture, region->face);
    xn_rect rect = region->rect;
    /* Browsers convert some formats on the way, which is slow or wrong from a buffer. */
    const uint8_t *shadow = XN_GL_IS_WEB ? ((const xn_gl_buffer *)source->buffer)->shadow : NULL;
    const void *offset = shadow ? shadow + source->offset : xn_gl_offset(source->offset);
    api->BindTexture(texture->target, texture->name);
    api->BindBuffer(GL_PIXEL_UNPACK_BUFFER, shadow ? 0 : xn_gl_buffer_name(source));
    if (target == GL_TEXTURE_3D)
        api->TexSubImage3D(target, region->level, rect.x, rect.y, region->z, rect.width, rect.height,
                           region->depth, format->layout, format->type, offset);
    else if (format->layout)
        api->TexSubImage2D(target, region->level, rect.x, rect.y, rect.width, rect.height, format->layout,
                           format->type, offset);
    else
        api->CompressedTexSubImage2D(target, region->level, rect.x, rect.y, rect.width, rect.height,
                                     format->internal, (GLsizei)source->size, offset);
    api->BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
}
