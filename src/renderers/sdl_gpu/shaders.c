/* Shaders, and how their uniform blocks share SDL's four. */
#include "renderers/sdl_gpu/sg.h"
#include "renderers/spirv_capabilities.h"

#include <string.h>

static Uint32 count(uint32_t slots) { return (Uint32)__builtin_popcount(slots); }

static Uint32 block_count(const xn_stage_desc *desc) {
    return XN_MIN(count(desc->uniform_slots), (Uint32)XN_SG_UNIFORM_BLOCKS);
}

/* The last three slots have a block each, and all before them are joined in the first. */
static xn_result lay_out(xn_sg *sg, const char *name, const xn_stage_desc *desc, xn_sg_stage *stage) {
    uint32_t sizes[XN_SG_UNIFORM_BLOCKS] = {0};
    int place = (int)block_count(desc) - (int)count(desc->uniform_slots);
    *stage = (xn_sg_stage){.desc = *desc};
    stage->desc.code = NULL;
    XN_SG_EACH_SLOT (slot, desc->uniform_slots) {
        int block = XN_MAX(place, 0);
        place++;
        stage->uniform_blocks[block] |= 1u << slot;
        if ((sizes[block] += desc->uniform_sizes[slot]) > XN_SG_UNIFORM_SIZE)
            return XN_FAIL(
                &sg->context, XN_NOT_SUPPORTED,
                "'%s' needs %u bytes of uniforms in one block, but SDL_GPU gives a stage %d blocks of %d",
                name, sizes[block], XN_SG_UNIFORM_BLOCKS, XN_SG_UNIFORM_SIZE);
    }
    return XN_OK;
}

static const char *entry_point(const xn_sg *sg) {
    return sg->shader_format == SDL_GPU_SHADERFORMAT_MSL ? "main0" : "main";
}

/* Metal would compile a terminator as part of the text. */
static size_t code_size(const xn_sg *sg, const xn_stage_desc *desc) {
    return sg->shader_format == SDL_GPU_SHADERFORMAT_MSL ? strlen(desc->code) : desc->size;
}

static SDL_GPUShader *make_stage(const xn_sg *sg, const xn_stage_desc *desc, SDL_GPUShaderStage stage) {
    const SDL_GPUShaderCreateInfo info = {.code = desc->code,
                                          .code_size = code_size(sg, desc),
                                          .entrypoint = entry_point(sg),
                                          .format = sg->shader_format,
                                          .stage = stage,
                                          .num_samplers = count(desc->texture_slots),
                                          .num_storage_buffers = count(desc->storage_slots),
                                          .num_uniform_buffers = block_count(desc)};
    return sg->sdl->CreateGPUShader(sg->device, &info);
}

static SDL_GPUComputePipeline *make_compute(const xn_sg *sg, const xn_stage_desc *desc) {
    const SDL_GPUComputePipelineCreateInfo info = {.code = desc->code,
                                                   .code_size = code_size(sg, desc),
                                                   .entrypoint = entry_point(sg),
                                                   .format = sg->shader_format,
                                                   .num_samplers = count(desc->texture_slots),
                                                   .num_readwrite_storage_textures = count(desc->image_slots),
                                                   .num_readwrite_storage_buffers =
                                                       count(desc->storage_slots),
                                                   .num_uniform_buffers = block_count(desc),
                                                   .threadcount_x = desc->group_size[0],
                                                   .threadcount_y = desc->group_size[1],
                                                   .threadcount_z = desc->group_size[2]};
    return sg->sdl->CreateGPUComputePipeline(sg->device, &info);
}

static xn_result make_shader(xn_sg *sg, const xn_shader_desc *desc, xn_sg_shader *shader) {
    const xn_stage_desc *stages[] = {&desc->vertex, &desc->fragment, &desc->compute};
    if (sg->shader_format == SDL_GPU_SHADERFORMAT_SPIRV)
        XN_TRY(xn_check_spirv(&sg->context, desc, XN_SPIRV_SAMPLE_SHADING));
    for (int i = 0; i < XN_SG_STAGES; i++) XN_TRY(lay_out(sg, desc->name, stages[i], &shader->stages[i]));
    if (desc->compute.code)
        shader->compute = make_compute(sg, &desc->compute);
    else if ((shader->vertex = make_stage(sg, &desc->vertex, SDL_GPU_SHADERSTAGE_VERTEX)))
        shader->fragment = make_stage(sg, &desc->fragment, SDL_GPU_SHADERSTAGE_FRAGMENT);
    if (shader->compute || shader->fragment) return XN_OK;
    return XN_FAIL(&sg->context, XN_NOT_SUPPORTED, "SDL_GPU does not take '%s': %s", desc->name,
                   sg->sdl->GetError());
}

xn_result xn_sg_create_shader(void *renderer, const xn_shader_desc *desc, void **shader) {
    xn_sg *sg = renderer;
    xn_sg_shader *made = xn_allocate_zeroed(&sg->context, sizeof *made);
    if (!made) return XN_OUT_OF_MEMORY;
    xn_result result = make_shader(sg, desc, made);
    if (result == XN_OK)
        *shader = made;
    else
        xn_sg_destroy_shader(sg, made);
    return result;
}

void xn_sg_destroy_shader(void *renderer, void *shader) {
    xn_sg *sg = renderer;
    xn_sg_shader *gone = shader;
    sg->sdl->ReleaseGPUShader(sg->device, gone->vertex);
    sg->sdl->ReleaseGPUShader(sg->device, gone->fragment);
    sg->sdl->ReleaseGPUComputePipeline(sg->device, gone->compute);
    xn_release(&sg->context, gone);
}
