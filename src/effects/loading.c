/* Making custom effects, and making them again when their files change. */
#include "base/time.h"
#include "effects/effect.h"
#include "shader/compile.h"

#include <string.h>

enum { POLL_MILLISECONDS = 250 };

/* Each technique's programs are made now, so that an effect that cannot run is refused here. Further
 * variants from arrays of shaders wait until they are selected. */
static xn_result make_programs(xn_device *device, xn_effect_code *code) {
    for (uint32_t i = 0; i < code->file.counts[XN_TABLE_TECHNIQUES]; i++) {
        xn_span passes = code->file.techniques[i].passes;
        for (uint32_t pass = passes.first; pass < passes.first + passes.count; pass++) {
            const xn_pass_record *record = &code->file.passes[pass];
            xn_program *program;
            XN_TRY(xn_effect_code_program(device, code, record->choices[0] ? record->first_variant : pass,
                                          &program));
        }
    }
    return XN_OK;
}

/* NULL on failure. */
static xn_effect_object *instantiate(xn_device *device, const char *name, const void *bytes, size_t size) {
    xn_effect_code *code;
    if (xn_effect_code_create(device, name, bytes, size, &code) != XN_OK) return NULL;
    xn_device_begin_nested(device);
    xn_result result =
        xn_device_supports(device, XN_CAP_CUSTOM_EFFECTS)
            ? XN_OK
            : XN_FAIL(xn_device_context(device), XN_NOT_SUPPORTED,
                      "%s cannot run: the renderer lacks CustomEffects and CompiledEffects", name);
    xn_device_end_nested(device);
    if (result == XN_OK) result = make_programs(device, code);
    if (result == XN_OK) return xn_effect_object_create(device, code);
    xn_effect_code_release(device, code);
    return NULL;
}

/* Takes the file over. */
static xn_effect_object *instantiate_compiled(xn_device *device, const char *name, xn_compiled_effect file) {
    xn_effect_object *effect = instantiate(device, name, file.data, file.size);
    xn_release(xn_device_context(device), file.data);
    return effect;
}

static xn_effect_object *build(xn_device *device, const xn_effect_desc *desc, xn_file_watch *watch) {
    xn_compiled_effect file;
    xn_effect_desc for_device = *desc;
    for_device.dialects = 1u << xn_device_dialect(device);
    if (xn_compile(xn_device_context(device), &for_device, watch, &file) != XN_OK) return NULL;
    return instantiate_compiled(device, desc->path ? desc->path : "the effect", file);
}

static xn_effect_object *build_from_memory(xn_device *device, const void *data, size_t size) {
    static const char name[] = "the effect";
    xn_context *context = xn_device_context(device);
    if (size >= 4 && !memcmp(data, "MGFX", 4)) {
        xn_report(context, XN_NOT_SUPPORTED, "%s is in MonoGame's MGFX format: load its .fx source instead",
                  name);
        return NULL;
    }
    if (!xn_is_d3d9_effect(data, size)) return instantiate(device, name, data, size);
    xn_compiled_effect file;
    return xn_compile_d3d9(context, name, data, size, 1u << xn_device_dialect(device), &file) == XN_OK
               ? instantiate_compiled(device, name, file)
               : NULL;
}

static xn_effect create(xn_device *device, const xn_effect_desc *desc) {
    xn_context *context = xn_device_context(device);
    xn_file_watch watch = {0};
    xn_effect_object *effect = build(device, desc, &watch);
    bool failed = effect && watch.count && !(effect->origin = xn_effect_origin_create(context, desc, &watch));
    xn_file_watch_free(context, &watch);
    return xn_effect_publish(device, effect, failed ? XN_OUT_OF_MEMORY : XN_OK);
}

static xn_result require(xn_device *device, const char *call, const void *argument, const char *name) {
    XN_TRY(xn_device_enter(device, call));
    return argument ? XN_OK : XN_FAIL(xn_device_context(device), XN_INVALID_ARGUMENT, "%s is NULL", name);
}

xn_effect xn_effect_create(xn_device *device, const xn_effect_desc *desc) {
    return require(device, __func__, desc, "desc") == XN_OK ? create(device, desc) : (xn_effect){0};
}

xn_effect xn_effect_load(xn_device *device, const char *path) {
    if (require(device, __func__, path, "path") != XN_OK) return (xn_effect){0};
    return create(device, &(xn_effect_desc){.path = path});
}

xn_effect xn_effect_load_memory(xn_device *device, const void *data, size_t size) {
    if (require(device, __func__, data, "data") != XN_OK) return (xn_effect){0};
    return xn_effect_publish(device, build_from_memory(device, data, size), XN_OK);
}

/* The effect keeps its handle and its views, and the successor leaves with the old code. */
static void take_over(xn_effect_object *effect, xn_effect_object *successor) {
    const xn_effect_file *old = &effect->code->file, *file = &successor->code->file;
    xn_carry_values_over(effect, successor);
    xn_find_technique(file, old->data + old->techniques[effect->technique].name, &successor->technique);
    for (size_t i = 0; i < effect->views.count; i++) xn_find_parameter(file, &effect->views.items[i]);
    xn_effect_object previous = *effect;
    effect->code = successor->code;
    effect->technique = successor->technique;
    effect->values = successor->values;
    effect->was_set = successor->was_set;
    *successor = (xn_effect_object){.code = previous.code, .values = previous.values};
}

static xn_result reload(xn_device *device, xn_effect_object *effect, bool *reloaded) {
    xn_effect_origin *origin = effect->origin;
    if (!origin || !xn_file_watch_changed(&origin->watch)) return XN_OK;
    xn_context *context = xn_device_context(device);
    xn_file_watch watch = {0};
    xn_effect_object *successor = build(device, &origin->desc, &watch);
    if (!successor) {
        /* A failure is reported once, and any file that might mend it is still watched. */
        xn_result result = context->last_error;
        for (size_t i = 0; i < origin->watch.count; i++)
            xn_file_watch_add(context, &watch, origin->watch.items[i].path);
        xn_file_watch_free(context, &origin->watch);
        origin->watch = watch;
        return result;
    }
    xn_file_watch_free(context, &origin->watch);
    origin->watch = watch;
    take_over(effect, successor);
    xn_effect_type.destroy(device, successor);
    XN_INFO(context, "reloaded %s", effect->code->name);
    if (reloaded) *reloaded = true;
    return XN_OK;
}

xn_result xn_effect_reload(xn_device *device, xn_effect effect, bool *reloaded) {
    if (reloaded) *reloaded = false;
    xn_effect_object *object;
    XN_TRY(xn_effect_enter(device, effect, __func__, &object));
    return reload(device, object, reloaded);
}

void xn_effect_poll(xn_device *device, xn_effect_object *effect) {
    if (effect->origin->desc.no_reload) return;
    int64_t now = xn_coarse_now() / (XN_SECOND / 1000);
    if (now < effect->origin->next_poll) return;
    effect->origin->next_poll = now + POLL_MILLISECONDS;
    reload(device, effect, NULL);
}
