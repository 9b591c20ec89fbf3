/* The contract's rules for a command list. Each check gives the rule that is broken, or NULL. */
#include "base/indices.h"
#include "renderers/descs.h"
#include "renderers/headless/headless.h"

typedef xn_headless_resource resource;

typedef struct pass_state {
    const xn_pass *pass;
    const xn_pipeline_desc *pipeline;
    xn_rect viewport, scissor;
    bool has_constants;
    uint32_t uniform_slots, texture_slots, storage_slots;
    bool has_arguments;
    size_t stream_sizes[XN_MAX_VERTEX_STREAMS + 1], index_size;
} pass_state;

static bool is(const void *object, xn_headless_type type) {
    return object && ((const resource *)object)->type == type;
}

static bool encloses(xn_rect outer, xn_rect inner) {
    return inner.width > 0 && inner.height > 0 && inner.x >= outer.x && inner.y >= outer.y &&
           inner.x + inner.width <= outer.x + outer.width && inner.y + inner.height <= outer.y + outer.height;
}

static bool lies_in_buffer(xn_buffer_range range) {
    return is(range.buffer, XN_HEADLESS_BUFFER) &&
           range.offset + range.size <= ((const resource *)range.buffer)->buffer.size;
}

static bool lies_in_stream(xn_buffer_range range) {
    return lies_in_buffer(range) && ((const resource *)range.buffer)->buffer.kind == XN_BUFFER_STREAM;
}

static bool has_image(const resource *texture, int level, int face) {
    return is(texture, XN_HEADLESS_TEXTURE) && !texture->texture.depth_format &&
           level < texture->texture.levels && face < xn_faces_of(&texture->texture);
}

static const char *check_texture_upload(const resource *texture, const xn_texture_region *region,
                                        xn_buffer_range source) {
    if (!lies_in_stream(source) || source.offset % 16) return "an upload needs an aligned range of a stream";
    if (!has_image(texture, region->level, region->face) || texture->texture.samples > 1)
        return "the level or face does not exist, or takes no upload";
    xn_texture_region all = xn_whole_level(&texture->texture, region->level, region->face);
    if (!encloses(all.rect, region->rect) || region->z < 0 || region->depth < 1 ||
        region->z + region->depth > all.depth)
        return "the region is outside its level";
    size_t slice = xn_format_size(texture->texture.format, region->rect.width, region->rect.height);
    return source.size == slice * (size_t)region->depth ? NULL : "the source is not the region's size";
}

static const char *check_resolve(const resource *source, const resource *destination, int face) {
    if (!has_image(source, 0, 0) || !has_image(destination, 0, face)) return "an image does not exist";
    const xn_renderer_texture_desc *from = &source->texture, *to = &destination->texture;
    bool fits = from->samples > 1 && to->samples == 1 && to->is_target && from->format == to->format &&
                from->width == to->width && from->height == to->height;
    return fits ? NULL : "a resolve needs a multisampled attachment and a target like it";
}

static int samples_of(const xn_pass *pass) {
    return ((const resource *)pass->colors[0].texture)->texture.samples;
}

static bool fits_pass(const resource *texture, const xn_pass *pass) {
    return is(texture, XN_HEADLESS_TEXTURE) && texture->texture.is_target &&
           texture->texture.width == pass->width && texture->texture.height == pass->height &&
           texture->texture.samples == samples_of(pass);
}

static const char *check_pass(const xn_pass *pass) {
    if (pass->color_count < 1 || pass->color_count > XN_MAX_TARGETS)
        return "the pass has too few or too many attachments";
    for (int i = 0; i < pass->color_count; i++)
        if (!has_image(pass->colors[i].texture, 0, pass->colors[i].face) ||
            !fits_pass(pass->colors[i].texture, pass))
            return "a colour attachment does not fit the pass";
    const resource *depth = pass->depth_stencil;
    if (!depth) return pass->clear ? "the pass clears a plane that it lacks" : NULL;
    return fits_pass(depth, pass) && depth->texture.depth_format
               ? NULL
               : "the depth attachment does not fit the pass";
}

static bool lies_in_storage(xn_buffer_range range) {
    return lies_in_buffer(range) && ((const resource *)range.buffer)->buffer.kind == XN_BUFFER_STORAGE;
}

static const char *check_dispatch(const xn_dispatch_command *dispatch) {
    const resource *shader = dispatch->shader;
    if (!is(shader, XN_HEADLESS_SHADER) || !shader->shader.is_compute) return "that is not a compute shader";
    if (!dispatch->groups[0] || !dispatch->groups[1] || !dispatch->groups[2]) return "the dispatch is empty";
    for (int slot = 0; slot < XN_MAX_TEXTURE_SLOTS; slot++) {
        if ((shader->shader.uniform_slots >> slot & 1 && !lies_in_stream(dispatch->uniforms[slot])) ||
            (shader->shader.storage_slots >> slot & 1 && !lies_in_storage(dispatch->storage[slot])) ||
            (shader->shader.texture_slots >> slot & 1 &&
             !(is(dispatch->textures[slot], XN_HEADLESS_TEXTURE) &&
               is(dispatch->samplers[slot], XN_HEADLESS_SAMPLER))))
            return "a slot that the shader reads is not set";
        const resource *image = shader->shader.image_slots >> slot & 1 ? dispatch->images[slot] : NULL;
        if (shader->shader.image_slots >> slot & 1 && !(has_image(image, 0, 0) && image->texture.is_storage))
            return "an image is not a storage texture";
    }
    return NULL;
}

static const char *check_between_passes(pass_state *state, const xn_command *command) {
    switch (command->kind) {
    case XN_COMMAND_UPLOAD_TEXTURE:
        return check_texture_upload(command->upload_texture.texture, &command->upload_texture.region,
                                    command->upload_texture.source);
    case XN_COMMAND_UPLOAD_BUFFER: {
        xn_buffer_range source = command->upload_buffer.source,
                        written = {command->upload_buffer.buffer, command->upload_buffer.offset, source.size};
        return lies_in_stream(source) && lies_in_buffer(written) ? NULL : "an upload is outside its buffers";
    }
    case XN_COMMAND_GENERATE_MIPS:
        return has_image(command->mip_texture, 1, 0) ? NULL : "that is not a texture with mips";
    case XN_COMMAND_DOWNLOAD_TEXTURE: return "readback was not claimed";
    case XN_COMMAND_DISPATCH: return check_dispatch(command->dispatch);
    case XN_COMMAND_TIMESTAMP: return "timers were not claimed";
    case XN_COMMAND_RESOLVE:
        return check_resolve(command->resolve.source, command->resolve.destination, command->resolve.face);
    case XN_COMMAND_BEGIN_PASS:
        *state = (pass_state){.pass = command->pass};
        return check_pass(command->pass);
    default: return "it needs an open pass";
    }
}

static const char *check_draw(const pass_state *state, const xn_draw_command *draw) {
    const xn_pipeline_desc *pipeline = state->pipeline;
    if (!pipeline || !state->has_constants || !encloses(state->viewport, state->scissor))
        return "the pipeline, constants, viewport or scissor are not set";
    const resource *shader = pipeline->shader;
    if ((shader->shader.uniform_slots & ~state->uniform_slots) ||
        (shader->shader.texture_slots & ~state->texture_slots) ||
        (shader->shader.storage_slots & ~state->storage_slots))
        return "a slot that the shader reads is not set";
    if (draw->indirect) return state->has_arguments ? NULL : "the arguments are not set";
    if (!draw->count || !draw->instances) return "the draw is empty";
    if (draw->indexed &&
        ((uint64_t)draw->first + draw->count) * xn_index_size(draw->index_type) > state->index_size)
        return "the indices are outside their range";
    for (int i = 0; i < pipeline->attribute_count; i++) {
        int slot = pipeline->attributes[i].stream;
        xn_stream_layout layout = pipeline->streams[slot];
        uint64_t items = layout.instance_step ? (draw->instances - 1) / layout.instance_step + 1
                                              : (uint64_t)draw->first_vertex + draw->vertex_count;
        if (!state->stream_sizes[slot] || items * layout.stride > state->stream_sizes[slot])
            return "the vertices are outside their range";
    }
    return NULL;
}

static const char *check_buffer_binding(pass_state *state, xn_binding_kind kind, int slot,
                                        xn_buffer_range range) {
    if (!lies_in_buffer(range)) return "the range is outside its buffer";
    switch (kind) {
    case XN_BIND_VERTICES:
        state->stream_sizes[slot] = range.size;
        return range.offset % 4 ? "the vertices are not aligned" : NULL;
    case XN_BIND_INDICES: state->index_size = range.size; return NULL;
    case XN_BIND_UNIFORMS:
        state->uniform_slots |= 1u << slot;
        return range.offset % XN_HEADLESS_UNIFORM_ALIGNMENT ? "the uniforms are not aligned" : NULL;
    case XN_BIND_STORAGE:
        state->storage_slots |= 1u << slot;
        return range.offset ? "storage is not bound whole" : NULL;
    default:
        state->has_arguments = true;
        return lies_in_storage(range) && range.offset % 4 == 0 ? NULL
                                                               : "the arguments are not aligned in storage";
    }
}

static const char *check_texture_binding(pass_state *state, int slot, const resource *texture,
                                         const resource *sampler) {
    state->texture_slots |= 1u << slot;
    for (int i = 0; i < state->pass->color_count; i++)
        if (texture == state->pass->colors[i].texture) return "the pass samples its own target";
    if (texture == state->pass->depth_stencil) return "the pass samples its own depth";
    if (!is(texture, XN_HEADLESS_TEXTURE) || !texture->texture.is_sampled ||
        !is(sampler, XN_HEADLESS_SAMPLER))
        return "that is not a sampled texture and a sampler";
    return sampler->sampler.compare && !texture->texture.depth_format ? "only depth can be compared" : NULL;
}

static const char *check_pipeline(pass_state *state, const resource *pipeline) {
    if (!is(pipeline, XN_HEADLESS_PIPELINE)) return "that is not a pipeline";
    const resource *depth = state->pass->depth_stencil;
    state->pipeline = &pipeline->pipeline;
    bool fits = state->pipeline->color_count == state->pass->color_count &&
                state->pipeline->samples == samples_of(state->pass) &&
                state->pipeline->depth_format == (depth ? depth->texture.depth_format : XN_DEPTH_FORMAT_NONE);
    for (int i = 0; fits && i < state->pass->color_count; i++)
        fits = state->pipeline->color_formats[i] ==
               ((const resource *)state->pass->colors[i].texture)->texture.format;
    return fits ? NULL : "the pipeline was made for other attachments";
}

static const char *check_within_pass(pass_state *state, const xn_command *command) {
    switch (command->kind) {
    case XN_COMMAND_SET_PIPELINE: return check_pipeline(state, command->pipeline);
    case XN_COMMAND_SET_VIEWPORT:
        state->viewport = (xn_rect){command->viewport.x, command->viewport.y, command->viewport.width,
                                    command->viewport.height};
        return encloses((xn_rect){0, 0, state->pass->width, state->pass->height}, state->viewport)
                   ? NULL
                   : "the viewport is outside the pass";
    case XN_COMMAND_SET_SCISSOR: state->scissor = command->scissor; return NULL;
    case XN_COMMAND_SET_CONSTANTS: state->has_constants = true; return NULL;
    case XN_COMMAND_SET_TEXTURE:
        return check_texture_binding(state, command->texture.slot, command->texture.texture,
                                     command->texture.sampler);
    case XN_COMMAND_SET_BUFFER:
        return check_buffer_binding(state, command->buffer.kind, command->buffer.slot, command->buffer.range);
    case XN_COMMAND_DRAW: return check_draw(state, &command->draw);
    case XN_COMMAND_END_PASS: state->pass = NULL; return NULL;
    default: return "it does not belong in a pass";
    }
}

xn_result xn_headless_check_commands(xn_context *context, const xn_submission *submission) {
    pass_state state = {0};
    for (size_t i = 0; i < submission->command_count; i++) {
        const xn_command *command = &submission->commands[i];
        const char *fault =
            state.pass ? check_within_pass(&state, command) : check_between_passes(&state, command);
        if (fault)
            return XN_FAIL(context, XN_INVALID_OPERATION,
                           "command %zu, of kind %d, breaks the renderer contract: %s", i, (int)command->kind,
                           fault);
    }
    return state.pass ? XN_FAIL(context, XN_INVALID_OPERATION, "the submission ends inside a pass") : XN_OK;
}
