/* Encoding a submission. */
#include "renderers/submission.h"
#include "renderers/webgpu/wg.h"

static WGPULoadOp load_or_clear(bool clears) { return clears ? WGPULoadOp_Clear : WGPULoadOp_Load; }

static WGPUTextureView attach(const xn_wg *wg, xn_wg_texture *texture, int face) {
    texture->used_in = wg->batch;
    return texture->attachments[face];
}

static WGPURenderPassDepthStencilAttachment attach_planes(const xn_wg *wg, const xn_pass *pass) {
    xn_wg_texture *texture = pass->depth_stencil;
    WGPURenderPassDepthStencilAttachment planes = {.view = attach(wg, texture, 0),
                                                   .depthLoadOp = load_or_clear(pass->clear & XN_CLEAR_DEPTH),
                                                   .depthStoreOp = WGPUStoreOp_Store,
                                                   .depthClearValue = pass->clear_depth,
                                                   .stencilClearValue = pass->clear_stencil};
    if (texture->desc.depth_format != XN_DEPTH_FORMAT_24_STENCIL_8) return planes;
    planes.stencilLoadOp = load_or_clear(pass->clear & XN_CLEAR_STENCIL);
    planes.stencilStoreOp = WGPUStoreOp_Store;
    return planes;
}

void xn_wg_begin_pass(xn_wg *wg, const xn_pass *pass) {
    WGPURenderPassColorAttachment colors[XN_MAX_TARGETS];
    WGPURenderPassDepthStencilAttachment planes;
    for (int i = 0; i < pass->color_count; i++) {
        const xn_attachment *target = &pass->colors[i];
        xn_vec4 color = target->clear_color;
        colors[i] = (WGPURenderPassColorAttachment){.view = attach(wg, target->texture, target->face),
                                                    .depthSlice = WGPU_DEPTH_SLICE_UNDEFINED,
                                                    .loadOp = load_or_clear(target->clear),
                                                    .storeOp = WGPUStoreOp_Store,
                                                    .clearValue = {color.x, color.y, color.z, color.w}};
    }
    if (pass->depth_stencil) planes = attach_planes(wg, pass);
    const WGPURenderPassDescriptor info = {.colorAttachmentCount = (size_t)pass->color_count,
                                           .colorAttachments = colors,
                                           .depthStencilAttachment = pass->depth_stencil ? &planes : NULL,
                                           .occlusionQuerySet = wg->queries.occlusion};
    wg->bound = (xn_wg_bindings){.draws = wg->api.CommandEncoderBeginRenderPass(xn_wg_encoder(wg), &info)};
}

void xn_wg_end_pass(xn_wg *wg) {
    wg->api.RenderPassEncoderEnd(wg->bound.draws);
    wg->api.RenderPassEncoderRelease(wg->bound.draws);
    xn_wg_collect_queries(wg);
}

static void set_pipeline(xn_wg_bindings *bound, xn_wg_pipeline *pipeline) {
    if (bound->pipeline && bound->pipeline->stream_slots != pipeline->stream_slots)
        bound->stale_streams = ~0u;
    bound->pipeline = pipeline;
    bound->is_settled = false;
}

static void set_texture(xn_wg *wg, int slot, xn_wg_texture *texture, WGPUSampler sampler) {
    xn_wg_bindings *bound = &wg->bound;
    texture->used_in = wg->batch;
    bound->textures[slot] = texture;
    bound->samplers[slot] = sampler;
    bound->stale_groups |= 1u << XN_WG_TEXTURES;
    if (texture->is_unfiltered == (bound->unfiltered_slots >> slot & 1)) return;
    bound->unfiltered_slots ^= 1u << slot;
    bound->is_settled = false;
}

static void set_buffer(xn_wg *wg, xn_binding_kind kind, int slot, const xn_buffer_range *range) {
    xn_wg_bindings *bound = &wg->bound;
    xn_wg_use_buffer(wg, range);
    switch (kind) {
    case XN_BIND_ARGUMENTS: bound->arguments = *range; break;
    case XN_BIND_VERTICES:
        bound->streams[slot] = *range;
        bound->stale_streams |= 1u << slot;
        break;
    case XN_BIND_INDICES:
        bound->indices = *range;
        bound->index_format = WGPUIndexFormat_Undefined;
        break;
    case XN_BIND_UNIFORMS:
        if (bound->uniforms[slot].buffer != range->buffer || bound->uniforms[slot].size != range->size)
            bound->stale_groups |= 1u << XN_WG_UNIFORMS;
        bound->uniforms[slot] = *range;
        bound->uniforms_moved = true;
        break;
    case XN_BIND_STORAGE:
        bound->storage[slot] = *range;
        bound->stale_groups |= 1u << XN_WG_STORAGE;
        break;
    }
}

static void set_state(xn_wg *wg, const xn_command *command) {
    const xn_wg_api *api = &wg->api;
    WGPURenderPassEncoder pass = wg->bound.draws;
    const xn_viewport *area = &command->viewport;
    const xn_rect *clip = &command->scissor;
    const xn_color *factor = &command->constants.blend_factor;
    switch (command->kind) {
    case XN_COMMAND_SET_PIPELINE: set_pipeline(&wg->bound, command->pipeline); break;
    case XN_COMMAND_SET_VIEWPORT:
        api->RenderPassEncoderSetViewport(pass, (float)area->x, (float)area->y, (float)area->width,
                                          (float)area->height, area->min_depth, area->max_depth);
        break;
    case XN_COMMAND_SET_SCISSOR:
        api->RenderPassEncoderSetScissorRect(pass, (uint32_t)clip->x, (uint32_t)clip->y,
                                             (uint32_t)clip->width, (uint32_t)clip->height);
        break;
    case XN_COMMAND_SET_CONSTANTS:
        api->RenderPassEncoderSetBlendConstant(
            pass, &(WGPUColor){factor->r / 255.0, factor->g / 255.0, factor->b / 255.0, factor->a / 255.0});
        api->RenderPassEncoderSetStencilReference(pass, command->constants.stencil_reference);
        break;
    case XN_COMMAND_SET_TEXTURE:
        set_texture(wg, command->texture.slot, command->texture.texture, command->texture.sampler);
        break;
    case XN_COMMAND_SET_BUFFER:
        set_buffer(wg, command->buffer.kind, command->buffer.slot, &command->buffer.range);
        break;
    default: break;
    }
}

static void bind_geometry(xn_wg *wg, const xn_draw_command *draw) {
    xn_wg_bindings *bound = &wg->bound;
    uint32_t used = bound->pipeline->stream_slots;
    for (uint32_t slots = used & bound->stale_streams; slots; slots &= slots - 1) {
        int slot = __builtin_ctz(slots);
        const xn_buffer_range *range = &bound->streams[slot];
        wg->api.RenderPassEncoderSetVertexBuffer(bound->draws, xn_slot_rank(used, slot),
                                                 xn_wg_use_buffer(wg, range), range->offset, WGPU_WHOLE_SIZE);
    }
    bound->stale_streams &= ~used;
    WGPUIndexFormat format =
        draw->index_type == XN_INDEX_32 ? WGPUIndexFormat_Uint32 : WGPUIndexFormat_Uint16;
    if (!draw->indexed || bound->index_format == format) return;
    wg->api.RenderPassEncoderSetIndexBuffer(bound->draws, xn_wg_use_buffer(wg, &bound->indices), format,
                                            bound->indices.offset, WGPU_WHOLE_SIZE);
    bound->index_format = format;
}

static xn_result draw(xn_wg *wg, const xn_draw_command *draw) {
    const xn_wg_bindings *bound = &wg->bound;
    XN_TRY(xn_wg_bind(wg));
    bind_geometry(wg, draw);
    if (draw->indirect)
        (draw->indexed ? wg->api.RenderPassEncoderDrawIndexedIndirect
                       : wg->api.RenderPassEncoderDrawIndirect)(
            bound->draws, xn_wg_use_buffer(wg, &bound->arguments), bound->arguments.offset);
    else if (draw->indexed)
        wg->api.RenderPassEncoderDrawIndexed(bound->draws, draw->count, draw->instances, draw->first, 0, 0);
    else
        wg->api.RenderPassEncoderDraw(bound->draws, draw->count, draw->instances, draw->first, 0);
    return XN_OK;
}

static xn_result dispatch(xn_wg *wg, const xn_dispatch_command *dispatch) {
    const xn_wg_shader *shader = dispatch->shader;
    const xn_wg_layout_key *used = shader->keys;
    WGPUComputePassEncoder pass = wg->api.CommandEncoderBeginComputePass(xn_wg_encoder(wg), NULL);
    wg->bound = (xn_wg_bindings){.computes = pass, .pipeline = shader->compute_pipeline};
    for (int slot = 0; slot < XN_MAX_TEXTURE_SLOTS; slot++) {
        if (used[XN_WG_UNIFORMS].slots >> slot & 1)
            set_buffer(wg, XN_BIND_UNIFORMS, slot, &dispatch->uniforms[slot]);
        if (used[XN_WG_STORAGE].slots >> slot & 1)
            set_buffer(wg, XN_BIND_STORAGE, slot, &dispatch->storage[slot]);
        if (used[XN_WG_TEXTURES].slots >> slot & 1)
            set_texture(wg, slot, dispatch->textures[slot], dispatch->samplers[slot]);
    }
    for (int slot = 0; slot < XN_MAX_IMAGE_SLOTS; slot++)
        if (used[XN_WG_IMAGES].slots >> slot & 1)
            (wg->bound.images[slot] = dispatch->images[slot])->used_in = wg->batch;
    xn_result result = xn_wg_bind(wg);
    if (result == XN_OK)
        wg->api.ComputePassEncoderDispatchWorkgroups(pass, dispatch->groups[0], dispatch->groups[1],
                                                     dispatch->groups[2]);
    wg->api.ComputePassEncoderEnd(pass);
    wg->api.ComputePassEncoderRelease(pass);
    return result;
}

/* For a pass with more queries than a set holds: it goes on in another, with all that it had set. */
static void split_pass(xn_wg *wg, const xn_command *end) {
    const xn_command *command = end;
    while (command->kind != XN_COMMAND_BEGIN_PASS) command--;
    xn_pass rest = *command->pass;
    rest.clear = 0;
    for (int i = 0; i < rest.color_count; i++) rest.colors[i].clear = false;
    xn_wg_end_pass(wg);
    xn_wg_begin_pass(wg, &rest);
    for (; command < end; command++) set_state(wg, command);
}

static xn_result encode(void *renderer, const xn_command *command) {
    xn_wg *wg = renderer;
    switch (command->kind) {
    case XN_COMMAND_UPLOAD_TEXTURE:
        return xn_wg_upload_texture(wg, command->upload_texture.texture, &command->upload_texture.region,
                                    &command->upload_texture.source);
    case XN_COMMAND_UPLOAD_BUFFER:
        xn_wg_upload_buffer(wg, command->upload_buffer.buffer, command->upload_buffer.offset,
                            &command->upload_buffer.source);
        break;
    case XN_COMMAND_DOWNLOAD_TEXTURE:
        return xn_wg_download_texture(wg, command->download_texture.texture,
                                      &command->download_texture.region,
                                      command->download_texture.destination.buffer);
    case XN_COMMAND_GENERATE_MIPS: return xn_wg_generate_mips(wg, command->mip_texture);
    case XN_COMMAND_RESOLVE:
        return xn_wg_resolve(wg, command->resolve.source, command->resolve.destination,
                             command->resolve.face);
    case XN_COMMAND_DISPATCH: return dispatch(wg, command->dispatch);
    case XN_COMMAND_TIMESTAMP: xn_wg_write_timestamp(wg, command->query); break;
    case XN_COMMAND_BEGIN_PASS: xn_wg_begin_pass(wg, command->pass); break;
    case XN_COMMAND_DRAW: return draw(wg, &command->draw);
    case XN_COMMAND_BEGIN_QUERY:
        if (!xn_wg_pass_takes_query(wg)) split_pass(wg, command);
        xn_wg_begin_query(wg, command->query);
        break;
    case XN_COMMAND_END_QUERY: wg->api.RenderPassEncoderEndOcclusionQuery(wg->bound.draws); break;
    case XN_COMMAND_END_PASS: xn_wg_end_pass(wg); break;
    default: set_state(wg, command);
    }
    return XN_OK;
}

xn_result xn_wg_submit(void *renderer, const xn_submission *submission) {
    xn_wg *wg = renderer;
    for (size_t i = 0; i < submission->written_count; i++) xn_wg_note_written(&submission->written[i]);
    xn_result result = xn_run_commands(wg, submission, encode);
    xn_result sent = xn_wg_flush(wg);
    xn_wg_end_submission(wg);
    return sent == XN_OK ? result : sent;
}
