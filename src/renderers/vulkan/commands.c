/* Recording a submission. */
#include "renderers/driver_limits.h"
#include "renderers/submission.h"
#include "renderers/vulkan/vk.h"

static VkRenderingAttachmentInfo attach(xn_vk *vk, xn_vk_texture *texture, int face, bool clears,
                                        VkClearValue value) {
    xn_vk_prepare_texture(vk, texture);
    return (VkRenderingAttachmentInfo){VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                       .imageView = texture->attachments[face],
                                       .imageLayout = VK_IMAGE_LAYOUT_GENERAL,
                                       .loadOp =
                                           clears ? VK_ATTACHMENT_LOAD_OP_CLEAR : VK_ATTACHMENT_LOAD_OP_LOAD,
                                       .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
                                       .clearValue = value};
}

/* Vulkan resets queries only outside a pass. */
static void reset_queries(xn_vk *vk, const xn_command *command) {
    for (; vk->query_count && command->kind != XN_COMMAND_END_PASS; command++)
        if (command->kind == XN_COMMAND_BEGIN_QUERY)
            vk->api.vkCmdResetQueryPool(vk->commands, ((const xn_vk_query *)command->query)->pool, 0, 1);
}

static void begin_pass(xn_vk *vk, const xn_pass *pass) {
    VkRenderingAttachmentInfo colors[XN_MAX_TARGETS], depth, stencil;
    VkRenderingInfo info = {VK_STRUCTURE_TYPE_RENDERING_INFO,
                            .renderArea.extent = {(uint32_t)pass->width, (uint32_t)pass->height},
                            .layerCount = 1, .colorAttachmentCount = (uint32_t)pass->color_count,
                            .pColorAttachments = colors};
    xn_vk_barrier(vk);
    for (int i = 0; i < pass->color_count; i++) {
        const xn_attachment *target = &pass->colors[i];
        xn_vec4 color = target->clear_color;
        colors[i] = attach(vk, target->texture, target->face, target->clear,
                           (VkClearValue){.color.float32 = {color.x, color.y, color.z, color.w}});
    }
    xn_vk_texture *planes = pass->depth_stencil;
    if (planes) {
        const VkClearValue value = {.depthStencil = {pass->clear_depth, pass->clear_stencil}};
        depth = attach(vk, planes, 0, pass->clear & XN_CLEAR_DEPTH, value);
        stencil = attach(vk, planes, 0, pass->clear & XN_CLEAR_STENCIL, value);
        info.pDepthAttachment = &depth;
        if (planes->aspects & VK_IMAGE_ASPECT_STENCIL_BIT) info.pStencilAttachment = &stencil;
    }
    vk->api.vkCmdBeginRendering(vk->commands, &info);
    vk->bound = (xn_vk_bindings){0};
}

static void set_pipeline(xn_vk *vk, const xn_vk_pipeline *pipeline) {
    vk->api.vkCmdBindPipeline(vk->commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline->handle);
    if (vk->bound.layout != pipeline->layout) vk->bound.stale_sets = ~0u;
    vk->bound.layout = pipeline->layout;
}

/* A negative height turns clip space's y upward. */
static void set_viewport(xn_vk *vk, const xn_viewport *area) {
    const VkViewport viewport = {(float)area->x,     (float)(area->y + area->height),
                                 (float)area->width, -(float)area->height,
                                 area->min_depth,    area->max_depth};
    vk->api.vkCmdSetViewport(vk->commands, 0, 1, &viewport);
}

static void set_scissor(xn_vk *vk, xn_rect rect) {
    vk->api.vkCmdSetScissor(vk->commands, 0, 1,
                            &(VkRect2D){{rect.x, rect.y}, {(uint32_t)rect.width, (uint32_t)rect.height}});
}

static void set_constants(xn_vk *vk, xn_color blend, uint8_t stencil_reference) {
    xn_vec4 factor = xn_blend_constant(blend);
    vk->api.vkCmdSetBlendConstants(vk->commands, (const float[]){factor.x, factor.y, factor.z, factor.w});
    vk->api.vkCmdSetStencilReference(vk->commands, VK_STENCIL_FACE_FRONT_AND_BACK, stencil_reference);
}

static void set_texture(xn_vk *vk, int slot, const xn_vk_texture *texture, const xn_vk_sampler *sampler) {
    vk->bound.textures[slot] =
        (VkDescriptorImageInfo){sampler->handle, texture->view, VK_IMAGE_LAYOUT_GENERAL};
    vk->bound.stale_sets |= 1u << XN_VK_TEXTURE_SET;
}

static void set_buffer(xn_vk *vk, xn_binding_kind kind, int slot, const xn_buffer_range *range) {
    xn_vk_bindings *bound = &vk->bound;
    VkBuffer buffer = xn_vk_buffer_handle(range);
    switch (kind) {
    case XN_BIND_ARGUMENTS: bound->arguments = *range; break;
    case XN_BIND_VERTICES:
        vk->api.vkCmdBindVertexBuffers(vk->commands, (uint32_t)slot, 1, &buffer,
                                       &(VkDeviceSize){range->offset});
        break;
    case XN_BIND_INDICES:
        bound->indices = *range;
        bound->index_type = VK_INDEX_TYPE_MAX_ENUM;
        break;
    case XN_BIND_UNIFORMS:
        if (bound->uniforms[slot].buffer != buffer || bound->uniforms[slot].range != range->size)
            bound->stale_sets |= 1u << XN_VK_UNIFORM_SET;
        bound->uniforms[slot] = (VkDescriptorBufferInfo){buffer, 0, range->size};
        bound->uniform_offsets[slot] = (uint32_t)range->offset;
        bound->uniforms_moved = true;
        break;
    case XN_BIND_STORAGE:
        bound->storage[slot] = (VkDescriptorBufferInfo){buffer, range->offset, range->size};
        bound->stale_sets |= 1u << XN_VK_STORAGE_SET;
        break;
    }
}

static void bind_indices(xn_vk *vk, xn_index_type index_type) {
    xn_vk_bindings *bound = &vk->bound;
    VkIndexType type = index_type == XN_INDEX_32 ? VK_INDEX_TYPE_UINT32 : VK_INDEX_TYPE_UINT16;
    if (bound->index_type != type)
        vk->api.vkCmdBindIndexBuffer(vk->commands, xn_vk_buffer_handle(&bound->indices),
                                     bound->indices.offset, type);
    bound->index_type = type;
}

static xn_result draw(xn_vk *vk, const xn_draw_command *draw) {
    const xn_buffer_range *arguments = &vk->bound.arguments;
    XN_TRY(xn_check_indices(&vk->context, draw, vk->adapter.properties.limits.maxDrawIndexedIndexValue));
    XN_TRY(xn_vk_bind_sets(vk));
    if (draw->indexed) bind_indices(vk, draw->index_type);
    if (draw->indirect)
        (draw->indexed ? vk->api.vkCmdDrawIndexedIndirect : vk->api.vkCmdDrawIndirect)(
            vk->commands, xn_vk_buffer_handle(arguments), arguments->offset, 1, 0);
    else if (draw->indexed)
        vk->api.vkCmdDrawIndexed(vk->commands, draw->count, draw->instances, draw->first, 0, 0);
    else
        vk->api.vkCmdDraw(vk->commands, draw->count, draw->instances, draw->first, 0);
    return XN_OK;
}

static xn_result dispatch(xn_vk *vk, const xn_dispatch_command *dispatch) {
    const xn_vk_shader *shader = dispatch->shader;
    const uint32_t *used = shader->layout->key.slots;
    xn_vk_barrier(vk);
    vk->bound = (xn_vk_bindings){.layout = shader->layout, .stale_sets = ~0u};
    for (int slot = 0; slot < XN_MAX_TEXTURE_SLOTS; slot++) {
        if (used[XN_VK_UNIFORM_SET] >> slot & 1)
            set_buffer(vk, XN_BIND_UNIFORMS, slot, &dispatch->uniforms[slot]);
        if (used[XN_VK_STORAGE_SET] >> slot & 1)
            set_buffer(vk, XN_BIND_STORAGE, slot, &dispatch->storage[slot]);
        if (used[XN_VK_TEXTURE_SET] >> slot & 1)
            set_texture(vk, slot, dispatch->textures[slot], dispatch->samplers[slot]);
    }
    for (int slot = 0; slot < XN_MAX_IMAGE_SLOTS; slot++) {
        if (!(used[XN_VK_IMAGE_SET] >> slot & 1)) continue;
        xn_vk_texture *image = dispatch->images[slot];
        xn_vk_prepare_texture(vk, image);
        vk->bound.images[slot] =
            (VkDescriptorImageInfo){VK_NULL_HANDLE, image->attachments[0], VK_IMAGE_LAYOUT_GENERAL};
    }
    vk->api.vkCmdBindPipeline(vk->commands, VK_PIPELINE_BIND_POINT_COMPUTE, shader->compute_pipeline);
    XN_TRY(xn_vk_bind_sets(vk));
    vk->api.vkCmdDispatch(vk->commands, dispatch->groups[0], dispatch->groups[1], dispatch->groups[2]);
    return XN_OK;
}

static void write_timestamp(xn_vk *vk, const xn_vk_query *query) {
    vk->api.vkCmdResetQueryPool(vk->commands, query->pool, 0, 1);
    vk->api.vkCmdWriteTimestamp(vk->commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, query->pool, 0);
}

static xn_result record(void *renderer, const xn_command *command) {
    xn_vk *vk = renderer;
    switch (command->kind) {
    case XN_COMMAND_UPLOAD_TEXTURE:
        xn_vk_upload_texture(vk, command->upload_texture.texture, &command->upload_texture.region,
                             &command->upload_texture.source);
        break;
    case XN_COMMAND_UPLOAD_BUFFER:
        xn_vk_upload_buffer(vk, command->upload_buffer.buffer, command->upload_buffer.offset,
                            &command->upload_buffer.source);
        break;
    case XN_COMMAND_DOWNLOAD_TEXTURE:
        xn_vk_download_texture(vk, command->download_texture.texture, &command->download_texture.region,
                               &command->download_texture.destination);
        break;
    case XN_COMMAND_DISPATCH: return dispatch(vk, command->dispatch);
    case XN_COMMAND_TIMESTAMP: write_timestamp(vk, command->query); break;
    case XN_COMMAND_RESOLVE:
        xn_vk_resolve(vk, command->resolve.source, command->resolve.destination, command->resolve.face);
        break;
    case XN_COMMAND_GENERATE_MIPS: xn_vk_generate_mips(vk, command->mip_texture); break;
    case XN_COMMAND_BEGIN_PASS:
        reset_queries(vk, command);
        begin_pass(vk, command->pass);
        break;
    case XN_COMMAND_SET_PIPELINE: set_pipeline(vk, command->pipeline); break;
    case XN_COMMAND_SET_VIEWPORT: set_viewport(vk, &command->viewport); break;
    case XN_COMMAND_SET_SCISSOR: set_scissor(vk, command->scissor); break;
    case XN_COMMAND_SET_CONSTANTS:
        set_constants(vk, command->constants.blend_factor, command->constants.stencil_reference);
        break;
    case XN_COMMAND_SET_TEXTURE:
        set_texture(vk, command->texture.slot, command->texture.texture, command->texture.sampler);
        break;
    case XN_COMMAND_SET_BUFFER:
        set_buffer(vk, command->buffer.kind, command->buffer.slot, &command->buffer.range);
        break;
    case XN_COMMAND_DRAW: return draw(vk, &command->draw);
    case XN_COMMAND_BEGIN_QUERY:
        vk->api.vkCmdBeginQuery(vk->commands, ((const xn_vk_query *)command->query)->pool, 0,
                                VK_QUERY_CONTROL_PRECISE_BIT);
        break;
    case XN_COMMAND_END_QUERY:
        vk->api.vkCmdEndQuery(vk->commands, ((const xn_vk_query *)command->query)->pool, 0);
        break;
    case XN_COMMAND_END_PASS: vk->api.vkCmdEndRendering(vk->commands); break;
    }
    return XN_OK;
}

xn_result xn_vk_submit(void *renderer, const xn_submission *submission) {
    xn_vk *vk = renderer;
    xn_result result = xn_vk_begin_frame(vk);
    vk->submitted = submission->serial;
    XN_TRY(result);
    result = xn_run_commands(vk, submission, record);
    XN_TRY(xn_vk_send_frame(vk, VK_NULL_HANDLE));
    return result;
}
