#include "effects/code.h"

#include "effects/sprite_effect.h"

#include <string.h>

static xn_result index_code(xn_context *context, xn_effect_code *code, const char *name) {
    xn_effect_file *file = &code->file;
    uint32_t records = file->counts[XN_TABLE_PARAMETERS];
    if (!(code->name = xn_duplicate(context, name, strlen(name) + 1)) ||
        !(code->programs =
              (xn_program **)xn_allocate_zeroed(context, file->counts[XN_TABLE_PASSES] * sizeof(void *))) ||
        !(code->parameters = xn_arena_take(context, &file->arena, records * sizeof(uint32_t))))
        return XN_OUT_OF_MEMORY;
    for (uint32_t i = 0; i < records; i++)
        if (!i ||
            strcmp(file->data + file->parameters[i].name, file->data + file->parameters[i - 1].name) != 0)
            code->parameters[code->parameter_count++] = i;
    return XN_OK;
}

xn_result xn_effect_code_create(xn_device *device, const char *name, const void *bytes, size_t size,
                                xn_effect_code **created) {
    xn_context *context = xn_device_context(device);
    xn_effect_code *code = xn_allocate_zeroed(context, sizeof *code);
    if (!code) return XN_OUT_OF_MEMORY;
    code->references = 1;
    xn_result result = xn_effect_file_read(context, name, bytes, size, &code->file);
    if (result == XN_OK) result = index_code(context, code, name);
    if (result == XN_OK)
        *created = code;
    else
        xn_effect_code_release(device, code);
    return result;
}

void xn_effect_code_release(xn_device *device, void *object) {
    xn_effect_code *code = object;
    if (!code || --code->references) return;
    const xn_context *context = xn_device_context(device);
    for (uint32_t i = 0; code->programs && i < code->file.counts[XN_TABLE_PASSES]; i++)
        xn_program_release(device, code->programs[i]);
    xn_effect_file_free(context, &code->file);
    xn_release(context, (void *)code->programs);
    xn_release(context, code->name);
    xn_release(context, code);
}

xn_result xn_built_in_code(xn_device *device, const xn_built_in_effect *effect, xn_effect_code **code) {
    *code = xn_device_get_shared(device, &effect->type);
    if (*code) return XN_OK;
    xn_dialect dialect = xn_device_dialect(device);
    if (!effect->file->dialects[dialect].bytes)
        return XN_FAIL(xn_device_context(device), XN_NOT_SUPPORTED,
                       "this build lacks %s in the dialect %s: add that to XENNA_DIALECTS", effect->type.name,
                       xn_dialect_name(dialect));
    XN_TRY(xn_effect_code_create(device, effect->type.name, effect->file->dialects[dialect].bytes,
                                 effect->file->dialects[dialect].size, code));
    return xn_device_set_shared(device, &effect->type, *code);
}

static xn_result make_program(xn_device *device, xn_effect_code *code, uint32_t pass) {
    xn_stage vertex, outline, pixel, compute;
    xn_dialect dialect = xn_device_dialect(device);
    if (xn_effect_file_stage(&code->file, pass, XN_STAGE_COMPUTE, dialect, &compute))
        return xn_compute_program_create(device, code->name, &compute, &code->programs[pass]);
    if (!xn_effect_file_stage(&code->file, pass, XN_STAGE_PIXEL, dialect, &pixel))
        return XN_FAIL(xn_device_context(device), XN_BAD_DATA, "%s: pass %u has no pixel stage", code->name,
                       pass);
    bool takes_sprites = !xn_effect_file_stage(&code->file, pass, XN_STAGE_VERTEX, dialect, &vertex);
    if (takes_sprites)
        XN_TRY(xn_sprite_vertex_stage(device, &vertex, &outline));
    else
        xn_effect_file_outline(&code->file, pass, dialect, &outline);
    XN_TRY(xn_program_create(device, code->name, &vertex, &outline, &pixel, &code->programs[pass]));
    if (takes_sprites) xn_program_set_takes_sprites(code->programs[pass]);
    return XN_OK;
}

xn_result xn_effect_code_program(xn_device *device, xn_effect_code *code, uint32_t pass,
                                 xn_program **program) {
    if (XN_UNLIKELY(!code->programs[pass])) XN_TRY(make_program(device, code, pass));
    *program = code->programs[pass];
    return XN_OK;
}
