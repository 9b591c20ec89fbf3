#include "device/device.h"

#include <stdio.h>
#include <string.h>

static void destroy_pipeline(void *user, void *pipeline) {
    xn_device *device = user;
    device->functions->destroy_pipeline(device->renderer, pipeline);
}

static void drop_program(xn_device *device, void *object) {
    xn_program *program = object;
    xn_map_free(&device->context, &program->pipelines, destroy_pipeline, device);
    if (program->shader) device->functions->destroy_shader(device->renderer, program->shader);
    program->shader = NULL;
}

static xn_result create_kept_shader(xn_device *device, xn_program *program) {
    void *shader = NULL;
    XN_TRY(device->functions->create_shader(device->renderer, program->kept, &shader));
    program->shader = shader;
    return XN_OK;
}

static xn_result restore_program(xn_device *device, void *object) {
    xn_program *program = object;
    return program->kept && !program->is_outline ? create_kept_shader(device, program) : XN_OK;
}

static const xn_recovery_hooks recovery_hooks = {drop_program, restore_program};

/* One block holds the description, and then each stage's constants and its code, aligned and zero-terminated.
 */
static xn_result keep_description(xn_device *device, xn_shader_desc desc, xn_program *program) {
    xn_stage_desc *stages[] = {&desc.vertex, &desc.fragment, &desc.compute};
    size_t size = sizeof desc;
    for (size_t i = 0; i < XN_COUNT_OF(stages); i++)
        size += stages[i]->constant_count * sizeof(xn_constant_run) +
                xn_align(stages[i]->size + 1, sizeof(uint32_t));
    if (!(program->kept = xn_allocate_zeroed(&device->context, size))) return XN_OUT_OF_MEMORY;
    char *next = (char *)(program->kept + 1);
    for (size_t i = 0; i < XN_COUNT_OF(stages); i++) {
        size_t constants_size = stages[i]->constant_count * sizeof(xn_constant_run);
        if (constants_size) stages[i]->constants = memcpy(next, stages[i]->constants, constants_size);
        next += constants_size;
        if (stages[i]->code) stages[i]->code = memcpy(next, stages[i]->code, stages[i]->size);
        next += xn_align(stages[i]->size + 1, sizeof(uint32_t));
    }
    *program->kept = desc;
    return XN_OK;
}

static void free_program(xn_device *device, xn_resource *resource) {
    xn_program *program = (xn_program *)resource;
    drop_program(device, program);
    xn_program_release(device, program->outline);
    xn_release(&device->context, program->kept);
    if (device->derived.shape.program == program) device->derived.shape.program = NULL;
    xn_release(&device->context, program);
}

static xn_result describe_stage(xn_device *device, const char *name, const xn_stage *stage,
                                xn_limit storage_limit, xn_stage_desc *desc) {
    const char *renderer = device->renderer_desc->name;
    const int64_t *limits = device->caps.limits;
    *desc = stage->desc;
    if (!desc->code && stage->refusal)
        return XN_FAIL(&device->context, XN_NOT_SUPPORTED,
                       "effect '%s' cannot run on renderer '%s', because %s", name, renderer, stage->refusal);
    if (!desc->code)
        return XN_FAIL(&device->context, XN_NOT_SUPPORTED,
                       "effect '%s' has no code for renderer '%s': compile it again, with the dialect %s",
                       name, renderer, xn_dialect_name(device->caps.dialect));
    if (desc->texture_slots >> limits[XN_LIMIT_SAMPLED_TEXTURES] ||
        desc->storage_slots >> limits[storage_limit] || desc->image_slots >> limits[XN_LIMIT_STORAGE_IMAGES])
        return XN_FAIL(
            &device->context, XN_NOT_SUPPORTED,
            "effect '%s' reads more textures, storage blocks or images than renderer '%s' can bind", name,
            renderer);
    return XN_OK;
}

/* `last` is the fragment stage, or without a vertex stage the compute one. */
static xn_result create_shader(xn_device *device, const char *name, const xn_stage *vertex,
                               const xn_stage *last, xn_program *program) {
    if (device->caps.dialect == XN_DIALECT_NONE) return XN_OK;
    xn_shader_desc desc = {.name = name};
    if (program->is_compute) {
        XN_TRY(describe_stage(device, name, last, XN_LIMIT_COMPUTE_STORAGE_BINDINGS, &desc.compute));
    } else {
        XN_TRY(describe_stage(device, name, vertex, XN_LIMIT_VERTEX_STORAGE_BINDINGS, &desc.vertex));
        XN_TRY(describe_stage(device, name, last, XN_LIMIT_VERTEX_STORAGE_BINDINGS, &desc.fragment));
    }
    /* Most programs never draw a line, so an outline form waits until one does. */
    if (program->is_outline) return keep_description(device, desc, program);
    if (device->recovery.keeps_copies) XN_TRY(keep_description(device, desc, program));
    void *shader = NULL;
    XN_TRY(device->functions->create_shader(device->renderer, &desc, &shader));
    program->shader = shader;
    return XN_OK;
}

static const xn_stage no_stage = {0};

static xn_result create_program(xn_device *device, const char *name, const xn_stage *vertex,
                                const xn_stage *fragment, bool is_outline, xn_program **created) {
    xn_program *program = xn_allocate_zeroed(&device->context, sizeof *program);
    if (!program) return XN_OUT_OF_MEMORY;
    program->resource = (xn_resource){.free = free_program, .references = 1, .size = 1 << 16};
    snprintf(program->name, sizeof program->name, "%s", name);
    program->texture_slots = vertex->desc.texture_slots | fragment->desc.texture_slots;
    program->cube_slots = vertex->desc.cube_slots | fragment->desc.cube_slots;
    program->volume_slots = vertex->desc.volume_slots | fragment->desc.volume_slots;
    program->shadow_slots = vertex->desc.shadow_slots | fragment->desc.shadow_slots;
    program->storage_slots = vertex->desc.storage_slots | fragment->desc.storage_slots;
    program->image_slots = fragment->desc.image_slots;
    memcpy(program->image_formats, fragment->desc.image_formats, sizeof program->image_formats);
    program->has_flat_inputs = fragment->desc.has_flat_inputs;
    program->is_outline = is_outline;
    program->is_compute = vertex == &no_stage;
    program->output_slots = fragment->desc.output_slots;
    for (int slot = 0; slot < XN_MAX_TEXTURE_SLOTS; slot++)
        program->slot_sources[slot] = vertex->slot_sources[slot] | fragment->slot_sources[slot];
    if (device->caps.dialect != XN_DIALECT_NONE) {
        program->uniform_slots = vertex->desc.uniform_slots | fragment->desc.uniform_slots;
        program->sizes_slot = vertex->sizes_slot | fragment->sizes_slot;
        program->input_count = vertex->input_count;
        memcpy(program->inputs, vertex->inputs, sizeof program->inputs);
    }
    xn_result result = create_shader(device, program->name, vertex, fragment, program);
    if (result != XN_OK) {
        free_program(device, &program->resource);
        return result;
    }
    xn_recovery_track(device, &program->resource.recoverable, &recovery_hooks, program);
    *created = program;
    return XN_OK;
}

xn_result xn_program_create(xn_device *device, const char *name, const xn_stage *vertex,
                            const xn_stage *outline, const xn_stage *fragment, xn_program **created) {
    xn_program *program;
    XN_TRY(create_program(device, name, vertex, fragment, false, &program));
    if (outline->desc.code && !(program->storage_slots >> XN_OUTLINE_SLOT)) {
        xn_result result = create_program(device, name, outline, fragment, true, &program->outline);
        if (result != XN_OK) {
            xn_program_release(device, program);
            return result;
        }
        program->outline->storage_slots = program->storage_slots;
    }
    *created = program;
    return XN_OK;
}

xn_result xn_program_get_outline(xn_device *device, const xn_program *program, xn_program **outline) {
    if ((*outline = program->outline))
        return (*outline)->shader ? XN_OK : create_kept_shader(device, *outline);
    return XN_FAIL(&device->context, XN_NOT_SUPPORTED, "effect '%s' cannot draw lines on renderer '%s': %s",
                   program->name, device->renderer_desc->name,
                   program->storage_slots >> XN_OUTLINE_SLOT
                       ? "they take a storage block, and the pass uses all 4"
                       : "its file has no code for them, so compile it again");
}

static xn_result check_group_size(xn_device *device, const char *name, const uint32_t *size) {
    const int64_t *limits = device->caps.limits, *sides = limits + XN_LIMIT_WORK_GROUP_SIZE_X;
    bool fits = true;
    for (int axis = 0; axis < 3; axis++) fits &= size[axis] && size[axis] <= sides[axis];
    if (fits && (int64_t)size[0] * size[1] * size[2] <= limits[XN_LIMIT_WORK_GROUP_INVOCATIONS]) return XN_OK;
    return XN_FAIL(&device->context, XN_NOT_SUPPORTED,
                   "effect '%s' has work groups of %ux%ux%u, over the limit of %dx%dx%d and %d in all", name,
                   size[0], size[1], size[2], (int)sides[0], (int)sides[1], (int)sides[2],
                   (int)limits[XN_LIMIT_WORK_GROUP_INVOCATIONS]);
}

xn_result xn_compute_program_create(xn_device *device, const char *name, const xn_stage *compute,
                                    xn_program **created) {
    XN_TRY(xn_require_capability(device, XN_CAP_COMPUTE_SHADERS));
    XN_TRY(check_group_size(device, name, compute->desc.group_size));
    return create_program(device, name, &no_stage, compute, false, created);
}

xn_dialect xn_device_dialect(const xn_device *device) { return device->caps.dialect; }

bool xn_program_is_compute(const xn_program *program) { return program->is_compute; }

void xn_program_set_takes_sprites(xn_program *program) {
    program->takes_sprites = true;
    program->storage_slots &= ~1u;
    if (program->outline) program->outline->storage_slots = program->storage_slots;
}

void xn_program_release(xn_device *device, xn_program *program) {
    if (program) xn_resource_release(device, &program->resource);
}

void xn_device_set_program(xn_device *device, xn_program *program, uint32_t ignored_inputs) {
    device->ignored_inputs = ignored_inputs;
    if (program == device->program) return;
    if (program) program->resource.references++;
    xn_program_release(device, device->program);
    device->program = program;
}

xn_result xn_check_uniform_size(xn_device *device, size_t size) {
    long long limit = device->caps.limits[XN_LIMIT_UNIFORM_BUFFER_SIZE];
    if (size <= (size_t)limit) return XN_OK;
    return XN_FAIL(&device->context, XN_NOT_SUPPORTED,
                   "a uniform block of %zu bytes is over the limit of %lld", size, limit);
}

xn_result xn_device_set_uniforms(xn_device *device, int slot, const void *data, size_t size) {
    const xn_uniform_slot *uniforms = &device->uniforms[slot];
    if (uniforms->count == size && (!size || !memcmp(uniforms->items, data, size))) return XN_OK;
    return xn_device_replace_uniforms(device, slot, data, size);
}

xn_result xn_device_replace_uniforms(xn_device *device, int slot, const void *data, size_t size) {
    xn_uniform_slot *uniforms = &device->uniforms[slot];
    XN_TRY(xn_check_uniform_size(device, size));
    if (size > uniforms->count) XN_TRY(XN_RESERVE(&device->context, uniforms, size - uniforms->count));
    memcpy(uniforms->items, data, size);
    uniforms->count = size;
    device->uniform_changes++;
    device->bound.uniform_slots &= ~(1u << slot);
    return XN_OK;
}
