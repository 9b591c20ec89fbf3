/* Handing a pass's storage buffers to draws, and running compute passes. */
#include "device/draw/dispatch.h"
#include "effects/effect.h"

#include <string.h>
#include <xenna/compute.h>

static uint64_t handle_of(const xn_effect_object *effect, const xn_binding_record *binding) {
    uint64_t id;
    memcpy(&id, effect->values + binding->values.first, sizeof id);
    return id;
}

static const char *name_of(const xn_effect_file *file, const xn_binding_record *binding) {
    for (uint32_t i = 0; i < file->counts[XN_TABLE_PARAMETERS]; i++)
        if (file->parameters[i].offset == binding->values.first) return file->data + file->parameters[i].name;
    return "";
}

xn_result xn_check_storage_binding(xn_device *device, const xn_effect_object *effect,
                                   const xn_binding_record *binding) {
    uint64_t id = handle_of(effect, binding);
    if (xn_handle_is_live(device, id)) return XN_OK;
    const char *name = name_of(&effect->code->file, binding);
    xn_context *context = xn_device_context(device);
    if (id)
        return XN_FAIL(context, XN_DISPOSED, "what %s has for '%s' was destroyed", effect->code->name, name);
    return XN_FAIL(context, XN_INVALID_OPERATION, "parameter '%s' of %s is not set", name,
                   effect->code->name);
}

void xn_apply_storage_binding(xn_device *device, const xn_effect_object *effect,
                              const xn_binding_record *binding) {
    xn_device_set_storage(device, (int)binding->slot, (xn_storage_buffer){handle_of(effect, binding)});
}

static xn_result describe_binding(xn_device *device, const xn_effect_object *effect,
                                  const xn_binding_record *binding, xn_dispatch_desc *desc) {
    uint32_t slot = binding->slot;
    if (binding->feed == XN_FEED_UNIFORMS) {
        desc->uniforms[slot].data = effect->values + binding->values.first;
        desc->uniforms[slot].size = binding->values.count;
        return XN_OK;
    }
    uint64_t id = handle_of(effect, binding);
    if (binding->feed == XN_FEED_TEXTURE)
        return xn_check_effect_texture(device, effect->code, (int)slot,
                                       desc->textures[slot] = (xn_texture){id});
    if (binding->feed == XN_FEED_STORAGE)
        desc->storage[slot].id = id;
    else
        desc->images[slot].id = id;
    return xn_check_storage_binding(device, effect, binding);
}

xn_result xn_dispatch(xn_device *device, xn_effect effect, int pass, int x, int y, int z) {
    xn_effect_object *object;
    XN_TRY(xn_effect_enter(device, effect, __func__, &object));
    xn_context *context = xn_device_context(device);
    if (object->stock) return XN_FAIL(context, XN_INVALID_OPERATION, "a stock effect has no compute pass");
    if (object->origin && !pass) xn_effect_poll(device, object);
    XN_TRY(xn_check_pass(context, object, pass));
    const xn_effect_file *file = &object->code->file;
    uint32_t index = file->techniques[object->technique].passes.first + (uint32_t)pass;
    xn_dispatch_desc desc = {.groups = {x, y, z}};
    XN_TRY(xn_effect_code_program(device, object->code, index, &desc.program));
    if (!xn_program_is_compute(desc.program))
        return XN_FAIL(context, XN_INVALID_OPERATION, "pass %d of %s is not a compute pass", pass,
                       object->code->name);
    xn_span bindings = file->passes[index].bindings;
    for (uint32_t i = 0; i < bindings.count; i++)
        XN_TRY(describe_binding(device, object, &file->bindings[bindings.first + i], &desc));
    return xn_device_dispatch(device, &desc);
}
