/* Running a submission. */
#include "renderers/d3d11/d11.h"
#include "renderers/submission.h"

#include <string.h>

static void begin_pass(xn_d11 *d11, const xn_pass *pass) {
    ID3D11RenderTargetView *targets[XN_MAX_TARGETS] = {0};
    for (int i = 0; i < pass->color_count; i++) {
        const xn_attachment *attachment = &pass->colors[i];
        xn_vec4 color = attachment->clear_color;
        const float channels[] = {color.x, color.y, color.z, color.w};
        targets[i] = ((const xn_d11_texture *)attachment->texture)->targets[attachment->face];
        if (attachment->clear)
            ID3D11DeviceContext1_ClearRenderTargetView(d11->commands, targets[i], channels);
    }
    const xn_d11_texture *planes = pass->depth_stencil;
    UINT cleared = (pass->clear & XN_CLEAR_DEPTH ? D3D11_CLEAR_DEPTH : 0u) |
                   (pass->clear & XN_CLEAR_STENCIL ? D3D11_CLEAR_STENCIL : 0u);
    if (planes && cleared)
        ID3D11DeviceContext1_ClearDepthStencilView(d11->commands, planes->depth, cleared, pass->clear_depth,
                                                   pass->clear_stencil);
    ID3D11DeviceContext1_OMSetRenderTargets(d11->commands, (UINT)pass->color_count, targets,
                                            planes ? planes->depth : NULL);
}

static void end_pass(xn_d11 *d11) {
    ID3D11DeviceContext1_OMSetRenderTargets(d11->commands, 0, NULL, NULL);
    if (d11->bound.pipeline) xn_d11_unbind(d11);
}

void xn_d11_set_viewport(xn_d11 *d11, xn_viewport area) {
    const D3D11_VIEWPORT viewport = {(float)area.x,      (float)area.y,  (float)area.width,
                                     (float)area.height, area.min_depth, area.max_depth};
    ID3D11DeviceContext1_RSSetViewports(d11->commands, 1, &viewport);
}

static void set_scissor(xn_d11 *d11, xn_rect rect) {
    const D3D11_RECT edges = {rect.x, rect.y, rect.x + rect.width, rect.y + rect.height};
    ID3D11DeviceContext1_RSSetScissorRects(d11->commands, 1, &edges);
}

static void set_constants(xn_d11_bindings *bound, xn_color blend, uint8_t stencil_reference) {
    xn_vec4 factor = xn_blend_constant(blend);
    memcpy(bound->blend_factor, &factor, sizeof bound->blend_factor);
    bound->stencil_reference = stencil_reference;
    bound->is_pipeline_stale = true;
}

static void set_texture(xn_d11_bindings *bound, int slot, const xn_d11_texture *texture,
                        xn_d11_sampler *sampler) {
    bound->textures[slot] = texture;
    bound->samplers[slot] = sampler;
    bound->given[XN_D11_VERTEX].textures &= ~(1u << slot);
    bound->given[XN_D11_PIXEL].textures &= ~(1u << slot);
}

static void set_buffer(xn_d11_bindings *bound, xn_binding_kind kind, int slot, const xn_buffer_range *range) {
    uint32_t others = ~(1u << slot);
    switch (kind) {
    case XN_BIND_ARGUMENTS: bound->arguments = *range; break;
    case XN_BIND_VERTICES:
        bound->streams[slot] = *range;
        bound->given_streams &= others;
        break;
    case XN_BIND_INDICES:
        bound->indices = *range;
        bound->given_index_format = DXGI_FORMAT_UNKNOWN;
        break;
    case XN_BIND_UNIFORMS:
        bound->uniforms[slot] = *range;
        bound->given[XN_D11_VERTEX].uniforms &= others;
        bound->given[XN_D11_PIXEL].uniforms &= others;
        break;
    case XN_BIND_STORAGE:
        bound->storage[slot] = *range;
        bound->given[XN_D11_VERTEX].storage &= others;
        bound->given[XN_D11_PIXEL].storage &= others;
        break;
    }
}

static void draw_indirect(xn_d11 *d11, bool indexed) {
    ID3D11Buffer *arguments = ((const xn_d11_buffer *)d11->bound.arguments.buffer)->handles[XN_D11_GEOMETRY];
    UINT offset = (UINT)d11->bound.arguments.offset;
    if (indexed)
        ID3D11DeviceContext1_DrawIndexedInstancedIndirect(d11->commands, arguments, offset);
    else
        ID3D11DeviceContext1_DrawInstancedIndirect(d11->commands, arguments, offset);
}

static xn_result draw(xn_d11 *d11, const xn_draw_command *draw) {
    XN_TRY(xn_d11_bind_for_draw(d11, draw));
    if (draw->indirect)
        draw_indirect(d11, draw->indexed);
    else if (draw->indexed)
        ID3D11DeviceContext1_DrawIndexedInstanced(d11->commands, draw->count, draw->instances, draw->first, 0,
                                                  0);
    else
        ID3D11DeviceContext1_DrawInstanced(d11->commands, draw->count, draw->instances, draw->first, 0);
    return XN_OK;
}

static xn_result run(void *renderer, const xn_command *command) {
    xn_d11 *d11 = renderer;
    xn_d11_bindings *bound = &d11->bound;
    switch (command->kind) {
    case XN_COMMAND_UPLOAD_TEXTURE:
        return xn_d11_upload_texture(d11, command->upload_texture.texture, &command->upload_texture.region,
                                     &command->upload_texture.source);
    case XN_COMMAND_UPLOAD_BUFFER:
        return xn_d11_upload_buffer(d11, command->upload_buffer.buffer, command->upload_buffer.offset,
                                    &command->upload_buffer.source);
    case XN_COMMAND_DOWNLOAD_TEXTURE:
        return xn_d11_download_texture(d11, command->download_texture.texture,
                                       &command->download_texture.region,
                                       command->download_texture.destination.buffer);
    case XN_COMMAND_GENERATE_MIPS: return xn_d11_generate_mips(d11, command->mip_texture);
    case XN_COMMAND_RESOLVE:
        xn_d11_resolve(d11, command->resolve.source, command->resolve.destination, command->resolve.face);
        break;
    case XN_COMMAND_DISPATCH: return xn_d11_dispatch(d11, command->dispatch);
    case XN_COMMAND_TIMESTAMP: xn_d11_write_timestamp(d11, command->query); break;
    case XN_COMMAND_BEGIN_PASS: begin_pass(d11, command->pass); break;
    case XN_COMMAND_SET_PIPELINE:
        bound->pipeline = command->pipeline;
        bound->is_pipeline_stale = true;
        break;
    case XN_COMMAND_SET_VIEWPORT: xn_d11_set_viewport(d11, command->viewport); break;
    case XN_COMMAND_SET_SCISSOR: set_scissor(d11, command->scissor); break;
    case XN_COMMAND_SET_CONSTANTS:
        set_constants(bound, command->constants.blend_factor, command->constants.stencil_reference);
        break;
    case XN_COMMAND_SET_TEXTURE:
        set_texture(bound, command->texture.slot, command->texture.texture, command->texture.sampler);
        break;
    case XN_COMMAND_SET_BUFFER:
        set_buffer(bound, command->buffer.kind, command->buffer.slot, &command->buffer.range);
        break;
    case XN_COMMAND_DRAW: return draw(d11, &command->draw);
    case XN_COMMAND_BEGIN_QUERY: xn_d11_begin_query(d11, command->query); break;
    case XN_COMMAND_END_QUERY: xn_d11_end_query(d11, command->query); break;
    case XN_COMMAND_END_PASS: end_pass(d11); break;
    }
    return XN_OK;
}

xn_result xn_d11_submit(void *renderer, const xn_submission *submission) {
    xn_d11 *d11 = renderer;
    for (size_t i = 0; i < submission->written_count; i++) xn_d11_note_written(&submission->written[i]);
    xn_result result = xn_run_commands(d11, submission, run);
    XN_TRY(xn_d11_end_submission(d11, submission->serial));
    return result;
}
