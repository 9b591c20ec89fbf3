/* Draws and dispatches. SDL numbers each stage's resources from 0 without gaps, so they are handed over only
 * when the shader is known. */
#include "renderers/sdl_gpu/sg.h"

#include <string.h>

static SDL_GPUBuffer *copy_for(const xn_buffer_range *range, xn_binding_kind role) {
    return ((const xn_sg_buffer *)range->buffer)->copies[role];
}

void xn_sg_set_pipeline(xn_sg *sg, const xn_sg_pipeline *pipeline) {
    xn_sg_bindings *bound = &sg->bound;
    sg->sdl->BindGPUGraphicsPipeline(sg->pass, pipeline->handle);
    if (!bound->pipeline || bound->pipeline->shader != pipeline->shader)
        bound->changed[XN_BIND_UNIFORMS] = bound->changed[XN_BIND_STORAGE] = bound->changed_textures = ~0u;
    bound->changed[XN_BIND_VERTICES] = ~0u;
    bound->pipeline = pipeline;
}

void xn_sg_set_texture(xn_sg *sg, int slot, const xn_sg_texture *texture, SDL_GPUSampler *sampler) {
    sg->bound.textures[slot] = (SDL_GPUTextureSamplerBinding){texture->handle, sampler};
    sg->bound.changed_textures |= 1u << slot;
}

void xn_sg_set_buffer(xn_sg *sg, xn_binding_kind kind, int slot, const xn_buffer_range *range) {
    xn_sg_bindings *bound = &sg->bound;
    bound->changed[kind] |= 1u << slot;
    switch (kind) {
    case XN_BIND_VERTICES:
        bound->vertices[slot] = (SDL_GPUBufferBinding){copy_for(range, kind), (Uint32)range->offset};
        break;
    case XN_BIND_INDICES: bound->indices = *range, bound->index_type = -1; break;
    case XN_BIND_UNIFORMS: bound->uniforms[slot] = *range; break;
    case XN_BIND_STORAGE: bound->storage[slot] = copy_for(range, kind); break;
    case XN_BIND_ARGUMENTS: bound->arguments = *range; break;
    }
}

static const uint8_t *bytes_of(const xn_buffer_range *range) {
    return ((const xn_sg_buffer *)range->buffer)->memory + range->offset;
}

typedef __typeof__(SDL_PushGPUVertexUniformData) push_function;

static void push_block(xn_sg *sg, const xn_sg_stage *stage, Uint32 block, const xn_buffer_range *ranges,
                       push_function *push) {
    uint32_t slots = stage->uniform_blocks[block], first = (uint32_t)__builtin_ctz(slots), size = 0;
    const uint32_t *sizes = stage->desc.uniform_sizes;
    if (slots == 1u << first) {
        push(sg->commands, block, bytes_of(&ranges[first]), (Uint32)XN_MIN(ranges[first].size, sizes[first]));
        return;
    }
    uint8_t joined[XN_SG_UNIFORM_SIZE];
    XN_SG_EACH_SLOT (slot, slots) {
        memcpy(joined + size, bytes_of(&ranges[slot]), XN_MIN(ranges[slot].size, sizes[slot]));
        size += sizes[slot];
    }
    push(sg->commands, block, joined, size);
}

static void push_uniforms(xn_sg *sg, const xn_sg_stage *stage, const xn_buffer_range *ranges,
                          uint32_t changed, push_function *push) {
    for (Uint32 block = 0; block < XN_SG_UNIFORM_BLOCKS; block++)
        if (stage->uniform_blocks[block] & changed) push_block(sg, stage, block, ranges, push);
}

static void bind_stage(xn_sg *sg, xn_sg_stage_kind kind) {
    const xn_sdl *sdl = sg->sdl;
    const xn_sg_bindings *bound = &sg->bound;
    const xn_sg_stage *stage = &bound->pipeline->shader->stages[kind];
    bool is_vertex = kind == XN_SG_VERTEX;
    push_uniforms(sg, stage, bound->uniforms, bound->changed[XN_BIND_UNIFORMS],
                  is_vertex ? sdl->PushGPUVertexUniformData : sdl->PushGPUFragmentUniformData);
    if (stage->desc.texture_slots & bound->changed_textures) {
        SDL_GPUTextureSamplerBinding textures[XN_MAX_TEXTURE_SLOTS];
        Uint32 count = 0;
        XN_SG_EACH_SLOT (slot, stage->desc.texture_slots) textures[count++] = bound->textures[slot];
        (is_vertex ? sdl->BindGPUVertexSamplers : sdl->BindGPUFragmentSamplers)(sg->pass, 0, textures, count);
    }
    if (stage->desc.storage_slots & bound->changed[XN_BIND_STORAGE]) {
        SDL_GPUBuffer *buffers[XN_MAX_STORAGE_SLOTS];
        Uint32 count = 0;
        XN_SG_EACH_SLOT (slot, stage->desc.storage_slots) buffers[count++] = bound->storage[slot];
        (is_vertex ? sdl->BindGPUVertexStorageBuffers : sdl->BindGPUFragmentStorageBuffers)(sg->pass, 0,
                                                                                            buffers, count);
    }
}

static void bind_geometry(xn_sg *sg, const xn_draw_command *draw) {
    xn_sg_bindings *bound = &sg->bound;
    if (bound->pipeline->streams & bound->changed[XN_BIND_VERTICES]) {
        SDL_GPUBufferBinding buffers[XN_SG_VERTEX_BUFFERS];
        Uint32 count = 0;
        XN_SG_EACH_SLOT (stream, bound->pipeline->streams) buffers[count++] = bound->vertices[stream];
        sg->sdl->BindGPUVertexBuffers(sg->pass, 0, buffers, count);
    }
    if (!draw->indexed || bound->index_type == (int)draw->index_type) return;
    bound->index_type = (int)draw->index_type;
    sg->sdl->BindGPUIndexBuffer(
        sg->pass,
        &(SDL_GPUBufferBinding){copy_for(&bound->indices, XN_BIND_INDICES), (Uint32)bound->indices.offset},
        draw->index_type == XN_INDEX_32 ? SDL_GPU_INDEXELEMENTSIZE_32BIT : SDL_GPU_INDEXELEMENTSIZE_16BIT);
}

void xn_sg_draw(xn_sg *sg, const xn_draw_command *draw) {
    const xn_sdl *sdl = sg->sdl;
    xn_sg_bindings *bound = &sg->bound;
    bind_stage(sg, XN_SG_VERTEX);
    bind_stage(sg, XN_SG_FRAGMENT);
    bind_geometry(sg, draw);
    memset(bound->changed, 0, sizeof bound->changed);
    bound->changed_textures = 0;
    if (draw->indirect)
        (draw->indexed ? sdl->DrawGPUIndexedPrimitivesIndirect : sdl->DrawGPUPrimitivesIndirect)(
            sg->pass, copy_for(&bound->arguments, XN_BIND_ARGUMENTS), (Uint32)bound->arguments.offset, 1);
    else if (draw->indexed)
        sdl->DrawGPUIndexedPrimitives(sg->pass, draw->count, draw->instances, draw->first, 0, 0);
    else
        sdl->DrawGPUPrimitives(sg->pass, draw->count, draw->instances, draw->first, 0);
}

static SDL_GPUComputePass *begin_compute(xn_sg *sg, const xn_dispatch_command *dispatch,
                                         const xn_stage_desc *uses) {
    SDL_GPUStorageTextureReadWriteBinding images[XN_MAX_IMAGE_SLOTS] = {0};
    SDL_GPUStorageBufferReadWriteBinding buffers[XN_MAX_COMPUTE_STORAGE_SLOTS] = {0};
    Uint32 image_count = 0, buffer_count = 0;
    XN_SG_EACH_SLOT (slot, uses->image_slots)
        images[image_count++].texture = ((const xn_sg_texture *)dispatch->images[slot])->handle;
    XN_SG_EACH_SLOT (slot, uses->storage_slots) {
        const xn_buffer_range *range = &dispatch->storage[slot];
        buffers[buffer_count++].buffer = copy_for(range, XN_BIND_STORAGE);
        if (uses->written_storage_slots >> slot & 1)
            xn_sg_note_write(range->buffer, range->offset, range->size);
    }
    xn_sg_end_copies(sg);
    return sg->sdl->BeginGPUComputePass(sg->commands, images, image_count, buffers, buffer_count);
}

/* Each has its own pass, since SDL orders nothing within one. */
void xn_sg_dispatch(xn_sg *sg, const xn_dispatch_command *dispatch) {
    const xn_sdl *sdl = sg->sdl;
    const xn_sg_shader *shader = dispatch->shader;
    const xn_sg_stage *stage = &shader->stages[XN_SG_COMPUTE];
    SDL_GPUComputePass *pass = begin_compute(sg, dispatch, &stage->desc);
    sdl->BindGPUComputePipeline(pass, shader->compute);
    SDL_GPUTextureSamplerBinding textures[XN_MAX_TEXTURE_SLOTS];
    Uint32 count = 0;
    XN_SG_EACH_SLOT (slot, stage->desc.texture_slots)
        textures[count++] = (SDL_GPUTextureSamplerBinding){
            ((const xn_sg_texture *)dispatch->textures[slot])->handle, dispatch->samplers[slot]};
    if (count) sdl->BindGPUComputeSamplers(pass, 0, textures, count);
    push_uniforms(sg, stage, dispatch->uniforms, ~0u, sdl->PushGPUComputeUniformData);
    sdl->DispatchGPUCompute(pass, dispatch->groups[0], dispatch->groups[1], dispatch->groups[2]);
    sdl->EndGPUComputePass(pass);
}
