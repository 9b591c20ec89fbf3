/* Running a list of commands. */
#include "renderers/d3d9/d9.h"
#include "renderers/submission.h"

#include <string.h>

static xn_result begin_pass(xn_d9 *d9, const xn_pass *pass) {
    /* One at a time, since a clear gives all that are bound the same colour. */
    for (int i = 0; i < pass->color_count; i++)
        if (pass->colors[i].clear) XN_TRY(xn_d9_fill(d9, &pass->colors[i]));
    xn_d9_set_only_target(d9, xn_d9_surface_of(pass->colors[0].texture, 0, pass->colors[0].face));
    for (int i = 1; i < pass->color_count; i++)
        XN_D9_CALL(d9->device, SetRenderTarget, (DWORD)i,
                   xn_d9_surface_of(pass->colors[i].texture, 0, pass->colors[i].face));
    if (pass->depth_stencil)
        XN_D9_CALL(d9->device, SetDepthStencilSurface, xn_d9_surface_of(pass->depth_stencil, 0, 0));

    DWORD planes = (pass->clear & XN_CLEAR_DEPTH ? D3DCLEAR_ZBUFFER : 0) |
                   (pass->clear & XN_CLEAR_STENCIL ? D3DCLEAR_STENCIL : 0);
    if (planes)
        XN_TRY(xn_d9_check(
            d9, XN_D9_CALL(d9->device, Clear, 0, NULL, planes, 0, pass->clear_depth, pass->clear_stencil),
            "clearing"));
    xn_d9_set_state(d9, D3DRS_SCISSORTESTENABLE, TRUE);
    return XN_OK;
}

static void set_viewport(xn_d9 *d9, xn_viewport area) {
    const D3DVIEWPORT9 viewport = {(DWORD)area.x,      (DWORD)area.y,  (DWORD)area.width,
                                   (DWORD)area.height, area.min_depth, area.max_depth};
    XN_D9_CALL(d9->device, SetViewport, &viewport);
}

static void set_buffer(xn_d9_bindings *bound, xn_binding_kind kind, int slot, xn_buffer_range range) {
    if (kind == XN_BIND_VERTICES) bound->streams[slot] = range;
    if (kind == XN_BIND_INDICES) bound->indices = range;
    if (kind != XN_BIND_UNIFORMS) return;
    bound->uniforms[slot] = range;
    bound->new_uniforms |= 1u << slot;
}

static void set(xn_d9 *d9, const xn_command *command) {
    switch (command->kind) {
    case XN_COMMAND_SET_PIPELINE: xn_d9_set_pipeline(d9, command->pipeline); break;
    case XN_COMMAND_SET_VIEWPORT: set_viewport(d9, command->viewport); break;
    case XN_COMMAND_SET_SCISSOR: {
        RECT scissor = xn_d9_rect(command->scissor);
        XN_D9_CALL(d9->device, SetScissorRect, &scissor);
        break;
    }
    case XN_COMMAND_SET_CONSTANTS:
        xn_d9_set_state(d9, D3DRS_BLENDFACTOR, xn_d9_color(command->constants.blend_factor));
        xn_d9_set_state(d9, D3DRS_STENCILREF, command->constants.stencil_reference);
        break;
    case XN_COMMAND_SET_TEXTURE:
        d9->bound.textures[command->texture.slot] =
            (xn_d9_sampling){command->texture.texture, command->texture.sampler};
        d9->bound.new_textures |= 1u << command->texture.slot;
        break;
    case XN_COMMAND_SET_BUFFER:
        set_buffer(&d9->bound, command->buffer.kind, command->buffer.slot, command->buffer.range);
        break;
    default: break;
    }
}

static void upload_buffer(void *buffer, size_t offset, xn_buffer_range source) {
    xn_buffer_range written = {buffer, offset, source.size};
    memcpy(xn_d9_bytes(written), xn_d9_bytes(source), source.size);
    xn_d9_note_written(written);
}

static xn_result issue(xn_d9 *d9, IDirect3DQuery9 *query, DWORD moment) {
    return xn_d9_check(d9, XN_D9_CALL(query, Issue, moment), "running a query");
}

static xn_result run(void *renderer, const xn_command *command) {
    xn_d9 *d9 = renderer;
    switch (command->kind) {
    case XN_COMMAND_UPLOAD_TEXTURE:
        return xn_d9_upload(d9, command->upload_texture.texture, &command->upload_texture.region,
                            xn_d9_bytes(command->upload_texture.source));
    case XN_COMMAND_DOWNLOAD_TEXTURE:
        return xn_d9_download(d9, command->download_texture.texture, &command->download_texture.region,
                              xn_d9_bytes(command->download_texture.destination));
    case XN_COMMAND_UPLOAD_BUFFER:
        upload_buffer(command->upload_buffer.buffer, command->upload_buffer.offset,
                      command->upload_buffer.source);
        return XN_OK;
    case XN_COMMAND_GENERATE_MIPS: return xn_d9_generate_mips(d9, command->mip_texture);
    case XN_COMMAND_RESOLVE:
        return xn_d9_copy_surface(d9, xn_d9_surface_of(command->resolve.source, 0, 0),
                                  xn_d9_surface_of(command->resolve.destination, 0, command->resolve.face),
                                  NULL);
    case XN_COMMAND_BEGIN_PASS: return begin_pass(d9, command->pass);
    case XN_COMMAND_DRAW: return xn_d9_draw(d9, &command->draw);
    case XN_COMMAND_BEGIN_QUERY: return issue(d9, command->query, D3DISSUE_BEGIN);
    case XN_COMMAND_END_QUERY:
    case XN_COMMAND_TIMESTAMP: return issue(d9, command->query, D3DISSUE_END);
    case XN_COMMAND_END_PASS: xn_d9_unbind(d9); return XN_OK;
    default: set(d9, command); return XN_OK;
    }
}

xn_result xn_d9_submit(void *renderer, const xn_submission *submission) {
    xn_d9 *d9 = renderer;
    for (size_t i = 0; i < submission->written_count; i++) xn_d9_note_written(submission->written[i]);
    XN_D9_CALL(d9->device, BeginScene);
    xn_result result = xn_run_commands(d9, submission, run);
    XN_D9_CALL(d9->device, EndScene);
    if (result != XN_DEVICE_LOST) XN_TRY(xn_d9_end_submission(d9, submission->serial));
    return result;
}
