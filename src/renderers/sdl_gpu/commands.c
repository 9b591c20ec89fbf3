/* Recording submissions, and waiting for them. */
#include "renderers/sdl_gpu/sg.h"

#include <string.h>

SDL_GPUCopyPass *xn_sg_copy_pass(xn_sg *sg) {
    if (!sg->copy_pass) sg->copy_pass = sg->sdl->BeginGPUCopyPass(sg->commands);
    return sg->copy_pass;
}

void xn_sg_end_copies(xn_sg *sg) {
    if (sg->copy_pass) sg->sdl->EndGPUCopyPass(sg->copy_pass);
    sg->copy_pass = NULL;
}

static SDL_GPULoadOp load_op(bool clears) { return clears ? SDL_GPU_LOADOP_CLEAR : SDL_GPU_LOADOP_LOAD; }

static void begin_pass(xn_sg *sg, const xn_pass *pass) {
    SDL_GPUColorTargetInfo colors[XN_MAX_TARGETS];
    for (int i = 0; i < pass->color_count; i++) {
        const xn_attachment *target = &pass->colors[i];
        xn_vec4 color = target->clear_color;
        colors[i] = (SDL_GPUColorTargetInfo){.texture = ((const xn_sg_texture *)target->texture)->handle,
                                             .layer_or_depth_plane = (Uint32)target->face,
                                             .clear_color = {color.x, color.y, color.z, color.w},
                                             .load_op = load_op(target->clear),
                                             .store_op = SDL_GPU_STOREOP_STORE};
    }
    const xn_sg_texture *planes = pass->depth_stencil;
    const SDL_GPUDepthStencilTargetInfo depth = {.texture = planes ? planes->handle : NULL,
                                                 .clear_depth = pass->clear_depth,
                                                 .load_op = load_op(pass->clear & XN_CLEAR_DEPTH),
                                                 .store_op = SDL_GPU_STOREOP_STORE,
                                                 .clear_stencil = pass->clear_stencil,
                                                 .stencil_load_op = load_op(pass->clear & XN_CLEAR_STENCIL),
                                                 .stencil_store_op = SDL_GPU_STOREOP_STORE};
    xn_sg_end_copies(sg);
    sg->pass =
        sg->sdl->BeginGPURenderPass(sg->commands, colors, (Uint32)pass->color_count, planes ? &depth : NULL);
    sg->bound.pipeline = NULL;
}

static void set_viewport(xn_sg *sg, const xn_viewport *area) {
    sg->sdl->SetGPUViewport(sg->pass,
                            &(SDL_GPUViewport){(float)area->x, (float)area->y, (float)area->width,
                                               (float)area->height, area->min_depth, area->max_depth});
}

static void record_in_pass(xn_sg *sg, const xn_command *command) {
    switch (command->kind) {
    case XN_COMMAND_SET_PIPELINE: xn_sg_set_pipeline(sg, command->pipeline); break;
    case XN_COMMAND_SET_VIEWPORT: set_viewport(sg, &command->viewport); break;
    case XN_COMMAND_SET_SCISSOR: {
        const SDL_Rect scissor = xn_sdl_rect(command->scissor);
        sg->sdl->SetGPUScissor(sg->pass, &scissor);
        break;
    }
    case XN_COMMAND_SET_CONSTANTS:
        sg->sdl->SetGPUBlendConstants(sg->pass, xn_sdl_color(command->constants.blend_factor));
        sg->sdl->SetGPUStencilReference(sg->pass, command->constants.stencil_reference);
        break;
    case XN_COMMAND_SET_TEXTURE:
        xn_sg_set_texture(sg, command->texture.slot, command->texture.texture, command->texture.sampler);
        break;
    case XN_COMMAND_SET_BUFFER:
        xn_sg_set_buffer(sg, command->buffer.kind, command->buffer.slot, &command->buffer.range);
        break;
    case XN_COMMAND_DRAW: xn_sg_draw(sg, &command->draw); break;
    default: break; /* queries are not claimed */
    }
}

/* Leaves `*cursor` at the pass's end. If a buffer cannot be made ready, the pass only clears. */
static xn_result record_pass(xn_sg *sg, const xn_command **cursor) {
    const xn_command *first = *cursor, *end = first;
    xn_result result = XN_OK;
    for (; end->kind != XN_COMMAND_END_PASS; end++)
        if (end->kind == XN_COMMAND_SET_BUFFER && end->buffer.kind != XN_BIND_UNIFORMS && result == XN_OK)
            result = xn_sg_refresh(sg, end->buffer.range.buffer, end->buffer.kind);
    begin_pass(sg, first->pass);
    while (result == XN_OK && ++first != end) record_in_pass(sg, first);
    sg->sdl->EndGPURenderPass(sg->pass);
    *cursor = end;
    return result;
}

static xn_result record(xn_sg *sg, const xn_command **cursor) {
    const xn_command *command = *cursor;
    switch (command->kind) {
    case XN_COMMAND_UPLOAD_TEXTURE:
        return xn_sg_transfer(sg, command->upload_texture.texture, &command->upload_texture.region,
                              &command->upload_texture.source);
    case XN_COMMAND_DOWNLOAD_TEXTURE:
        return xn_sg_transfer(sg, command->download_texture.texture, &command->download_texture.region,
                              &command->download_texture.destination);
    case XN_COMMAND_UPLOAD_BUFFER:
        return xn_sg_upload_buffer(sg, command->upload_buffer.buffer, command->upload_buffer.offset,
                                   &command->upload_buffer.source);
    case XN_COMMAND_GENERATE_MIPS: xn_sg_generate_mips(sg, command->mip_texture); break;
    case XN_COMMAND_RESOLVE:
        return xn_sg_resolve(sg, command->resolve.source, command->resolve.destination,
                             command->resolve.face);
    case XN_COMMAND_DISPATCH: xn_sg_dispatch(sg, command->dispatch); break;
    case XN_COMMAND_BEGIN_PASS: return record_pass(sg, cursor);
    default: break; /* timers are not claimed */
    }
    return XN_OK;
}

/* What fails is left out. The rest still runs, so that no resource is left without its contents. */
xn_result xn_sg_submit(void *renderer, const xn_submission *submission) {
    xn_sg *sg = renderer;
    sg->submitted = submission->serial;
    for (size_t i = 0; i < submission->written_count; i++)
        xn_sg_note_write(submission->written[i].buffer, submission->written[i].offset,
                         submission->written[i].size);
    if (sg->in_flight_count == XN_SG_SUBMISSIONS)
        XN_TRY(xn_sg_wait(sg, sg->in_flight->serial, &(uint64_t){0}));
    if (!(sg->commands = sg->sdl->AcquireGPUCommandBuffer(sg->device)))
        return xn_sg_fail(sg, "starting a frame");

    xn_result result = XN_OK;
    for (size_t i = 0; i < submission->command_count; i++) {
        const xn_command *cursor = &submission->commands[i];
        xn_result recorded = record(sg, &cursor);
        if (result == XN_OK) result = recorded;
        i = (size_t)(cursor - submission->commands);
    }
    xn_sg_end_copies(sg);
    SDL_GPUFence *fence = sg->sdl->SubmitGPUCommandBufferAndAcquireFence(sg->commands);
    if (!fence) return xn_sg_fail(sg, "submitting a frame");
    sg->in_flight[sg->in_flight_count++] = (xn_sg_submission){submission->serial, fence};
    return result;
}

xn_result xn_sg_wait(void *renderer, uint64_t serial, uint64_t *completed) {
    xn_sg *sg = renderer;
    xn_sg_submission *items = sg->in_flight;
    xn_result result = XN_OK;
    size_t done = 0;
    for (; done < sg->in_flight_count; done++) {
        if (items[done].serial > serial) {
            if (!sg->sdl->QueryGPUFence(sg->device, items[done].fence)) break;
        } else if (result == XN_OK && !sg->sdl->WaitForGPUFences(sg->device, true, &items[done].fence, 1)) {
            result = xn_sg_fail(sg, "waiting for a frame");
        }
        sg->sdl->ReleaseGPUFence(sg->device, items[done].fence);
    }
    if (done) memmove(items, items + done, (sg->in_flight_count -= done) * sizeof *items);
    *completed = sg->in_flight_count ? items->serial - 1 : sg->submitted;
    return result;
}
