#include "effects/sprite_effect.h"

#include "effects/code.h"

static const xn_built_in_effect sprite_effect = XN_BUILT_IN_EFFECT("the sprite effect", xn_embedded_sprite);

static uint32_t pass_for(const xn_device *device, bool clamp_to_source) {
    return (xn_device_sprite_fetch(device) == XN_SPRITE_FETCH_BY_INDEX ? 2u : 0u) + clamp_to_source;
}

xn_result xn_sprite_effect_program(xn_device *device, bool clamp_to_source, bool one_level,
                                   xn_program **program) {
    xn_effect_code *code;
    XN_TRY(xn_built_in_code(device, &sprite_effect, &code));
    XN_TRY(xn_effect_code_program(device, code, pass_for(device, clamp_to_source) + (one_level ? 4 : 0),
                                  program));
    xn_program_set_takes_sprites(*program);
    return XN_OK;
}

xn_result xn_sprite_vertex_stage(xn_device *device, xn_stage *stage, xn_stage *outline) {
    xn_effect_code *code;
    XN_TRY(xn_built_in_code(device, &sprite_effect, &code));
    xn_effect_file_stage(&code->file, pass_for(device, false), XN_STAGE_VERTEX, xn_device_dialect(device),
                         stage);
    xn_effect_file_outline(&code->file, pass_for(device, false), xn_device_dialect(device), outline);
    return XN_OK;
}
