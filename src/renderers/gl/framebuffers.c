/* Framebuffers for passes, and for copies between images. */
#include "renderers/gl/gl.h"

#include <string.h>

static void attach_at(xn_gl *gl, GLenum binding, GLenum point, const xn_gl_texture *texture, int level,
                      int layer) {
    if (!texture || texture->target == GL_RENDERBUFFER)
        gl->api.FramebufferRenderbuffer(binding, point, GL_RENDERBUFFER, texture ? texture->name : 0);
    else if (texture->target == GL_TEXTURE_3D)
        gl->api.FramebufferTextureLayer(binding, point, texture->name, level, layer);
    else
        gl->api.FramebufferTexture2D(binding, point, xn_gl_face_target(texture, layer), texture->name, level);
}

void xn_gl_attach(xn_gl *gl, GLenum binding, const xn_gl_texture *texture, int level, int layer) {
    gl->api.BindFramebuffer(binding,
                            binding == GL_READ_FRAMEBUFFER ? gl->read_framebuffer : gl->draw_framebuffer);
    attach_at(gl, binding, GL_COLOR_ATTACHMENT0, texture, level, layer);
}

void xn_gl_detach(xn_gl *gl, GLenum binding) {
    if (XN_GL_IS_WEB) { /* Emscripten never reuses a name, so its tables would grow with every frame */
        xn_gl_attach(gl, binding, NULL, 0, 0);
        return;
    }
    /* NVIDIA's driver can go on finding an emptied framebuffer incomplete after it is filled again. */
    GLuint *framebuffer = binding == GL_READ_FRAMEBUFFER ? &gl->read_framebuffer : &gl->draw_framebuffer;
    gl->api.DeleteFramebuffers(1, framebuffer);
    gl->api.GenFramebuffers(1, framebuffer);
}

void xn_gl_resolve(xn_gl *gl, const xn_gl_texture *source, const xn_gl_texture *destination, int face) {
    int width = source->desc.width, height = source->desc.height;
    xn_gl_attach(gl, GL_READ_FRAMEBUFFER, source, 0, 0);
    xn_gl_attach(gl, GL_DRAW_FRAMEBUFFER, destination, 0, face);
    gl->api.BlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    xn_gl_detach(gl, GL_READ_FRAMEBUFFER);
    xn_gl_detach(gl, GL_DRAW_FRAMEBUFFER);
}

void xn_gl_set_draw_buffers(xn_gl *gl, unsigned attachments) {
    GLenum buffers[XN_MAX_TARGETS];
    if (gl->list_draw_buffers == attachments) return;
    for (GLenum i = 0; i < XN_MAX_TARGETS; i++)
        buffers[i] = attachments >> i & 1 ? GL_COLOR_ATTACHMENT0 + i : GL_NONE;
    gl->api.DrawBuffers(XN_MAX_TARGETS, buffers);
    gl->list_draw_buffers = attachments;
}

static xn_result attach_all(xn_gl *gl, const xn_pass *pass) {
    const xn_gl_texture *depth = pass->depth_stencil;
    bool has_stencil = depth && depth->desc.depth_format == XN_DEPTH_FORMAT_24_STENCIL_8;
    for (int i = 0; i < XN_MAX_TARGETS; i++)
        attach_at(gl, GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0 + (GLenum)i,
                  i < pass->color_count ? pass->colors[i].texture : NULL, 0, pass->colors[i].face);
    attach_at(gl, GL_DRAW_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, depth, 0, 0);
    attach_at(gl, GL_DRAW_FRAMEBUFFER, GL_STENCIL_ATTACHMENT, has_stencil ? depth : NULL, 0, 0);
    GLenum status = gl->api.CheckFramebufferStatus(GL_DRAW_FRAMEBUFFER);
    if (status == GL_FRAMEBUFFER_COMPLETE) return XN_OK;
    return XN_FAIL(&gl->context, XN_NOT_SUPPORTED, "GL cannot draw into this %dx%d target (status 0x%04x)",
                   pass->width, pass->height, status);
}

static uint64_t image_key(const xn_gl_texture *texture, int face) {
    return texture ? texture->serial * 6 + (uint64_t)face : 0;
}

xn_result xn_gl_bind_attachments(xn_gl *gl, const xn_pass *pass) {
    xn_gl_texture *first = pass->colors[0].texture;
    xn_gl_framebuffer *framebuffer = pass->color_count > 1 ? &gl->list_framebuffer : &first->framebuffer;
    if (!framebuffer->name) gl->api.GenFramebuffers(1, &framebuffer->name);
    gl->api.BindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer->name);
    if (pass->color_count > 1) xn_gl_set_draw_buffers(gl, (1u << pass->color_count) - 1);

    uint64_t images[XN_MAX_TARGETS + 1] = {[XN_MAX_TARGETS] = image_key(pass->depth_stencil, 0)};
    for (int i = 0; i < pass->color_count; i++)
        images[i] = image_key(pass->colors[i].texture, pass->colors[i].face);
    if (!memcmp(framebuffer->images, images, sizeof images)) return XN_OK;
    framebuffer->images[0] = 0;
    XN_TRY(attach_all(gl, pass));
    memcpy(framebuffer->images, images, sizeof images);
    return XN_OK;
}

void xn_gl_forget_attachment(xn_gl *gl, xn_gl_texture *texture) {
    if (!texture->desc.is_target) return;
    gl->api.DeleteFramebuffers(1, &texture->framebuffer.name);
    gl->api.DeleteFramebuffers(1, &gl->list_framebuffer.name);
    gl->list_framebuffer = (xn_gl_framebuffer){0};
    gl->list_draw_buffers = 0;
}
