/* Applies the states of a pass over the device's, as Direct3D 9 would. */
#include "shader/pass_states.h"
#include "effects/effect.h"

#include <string.h>

enum { NO_FILTER, POINT, LINEAR, ANISOTROPIC };

/* Stands in for "no mip filter": it keeps every sample on the first level. */
static const float FIRST_LEVEL_BIAS = -15.5f;

static const uint16_t filter_digits[] = {[XN_FILTER_LINEAR] = 0x222,
                                         [XN_FILTER_POINT] = 0x111,
                                         [XN_FILTER_ANISOTROPIC] = 0x332,
                                         [XN_FILTER_LINEAR_MIP_POINT] = 0x221,
                                         [XN_FILTER_POINT_MIP_LINEAR] = 0x112,
                                         [XN_FILTER_MIN_LINEAR_MAG_POINT_MIP_LINEAR] = 0x212,
                                         [XN_FILTER_MIN_LINEAR_MAG_POINT_MIP_POINT] = 0x211,
                                         [XN_FILTER_MIN_POINT_MAG_LINEAR_MIP_LINEAR] = 0x122,
                                         [XN_FILTER_MIN_POINT_MAG_LINEAR_MIP_POINT] = 0x121};

typedef struct pass_states {
    xn_states all;
    xn_blend_equation color, alpha; /* the parts that the pass sets */
    bool blend_off, separate_alpha;
    uint32_t filters[XN_MAX_TEXTURE_SLOTS]; /* as digits; 0 for a slot that the pass leaves alone */
    bool ignores_mips[XN_MAX_TEXTURE_SLOTS];
} pass_states;

static float as_float(uint32_t bits) {
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static void set_digit(uint32_t *digits, int shift, uint32_t filter) {
    *digits = (*digits & ~(15u << shift)) | XN_MIN(XN_MAX(filter, POINT), ANISOTROPIC) << shift;
}

static xn_filter filter_of(uint32_t digits) {
    if (digits >> 8 == ANISOTROPIC) return XN_FILTER_ANISOTROPIC;
    for (int shift = 0; shift <= 8; shift += 4)
        set_digit(&digits, shift, XN_MIN(digits >> shift & 15, LINEAR));
    xn_filter filter = XN_FILTER_LINEAR;
    while (filter_digits[filter] != digits) filter++;
    return filter;
}

static void set_sampler(pass_states *to, const xn_state_record *record, uint32_t value) {
    xn_sampler_state *sampler = &to->all.samplers[record->slot];
    uint32_t *digits = &to->filters[record->slot];
    bool *ignores_mips = &to->ignores_mips[record->slot];
    if (!*digits) {
        *digits = filter_digits[sampler->filter];
        *ignores_mips = sampler->mip_bias == FIRST_LEVEL_BIAS;
        if (*ignores_mips) sampler->mip_bias = 0;
    }
    if (record->state == XN_STATE_MIP_FILTER || record->state == XN_STATE_FILTER) *ignores_mips = !value;
    switch (record->state) {
    case XN_STATE_ADDRESS_U: sampler->address_u = value; break;
    case XN_STATE_ADDRESS_V: sampler->address_v = value; break;
    case XN_STATE_ADDRESS_W: sampler->address_w = value; break;
    case XN_STATE_MIN_FILTER: set_digit(digits, 8, value); break;
    case XN_STATE_MAG_FILTER: set_digit(digits, 4, value); break;
    case XN_STATE_MIP_FILTER: set_digit(digits, 0, value); break;
    case XN_STATE_FILTER: *digits = value & 0xfff; break;
    case XN_STATE_MIP_BIAS: sampler->mip_bias = as_float(value); break;
    case XN_STATE_MAX_MIP_LEVEL: sampler->max_mip_level = (int)XN_MIN(value, 15); break;
    case XN_STATE_MAX_ANISOTROPY: sampler->max_anisotropy = (int)XN_MIN(XN_MAX(value, 1), 16); break;
    case XN_STATE_COMPARISON: sampler->compare = value; break;
    default: break;
    }
}

static void set_depth_stencil(xn_depth_stencil_state *to, uint32_t state, uint32_t value) {
    switch (state) {
    case XN_STATE_Z_ENABLE: to->depth_enable = value; break;
    case XN_STATE_Z_WRITE: to->depth_write = value; break;
    case XN_STATE_Z_FUNCTION: to->depth_function = value; break;
    case XN_STATE_STENCIL_ENABLE: to->stencil_enable = value; break;
    case XN_STATE_STENCIL_FAIL: to->stencil.fail = value; break;
    case XN_STATE_STENCIL_Z_FAIL: to->stencil.depth_fail = value; break;
    case XN_STATE_STENCIL_PASS: to->stencil.pass = value; break;
    case XN_STATE_STENCIL_FUNCTION: to->stencil.function = value; break;
    case XN_STATE_STENCIL_REFERENCE: to->reference_stencil = (uint8_t)value; break;
    case XN_STATE_STENCIL_MASK: to->stencil_mask = (uint8_t)value; break;
    case XN_STATE_STENCIL_WRITE_MASK: to->stencil_write_mask = (uint8_t)value; break;
    case XN_STATE_TWO_SIDED_STENCIL: to->two_sided_stencil = value; break;
    case XN_STATE_CCW_STENCIL_FAIL: to->counter_clockwise_stencil.fail = value; break;
    case XN_STATE_CCW_STENCIL_Z_FAIL: to->counter_clockwise_stencil.depth_fail = value; break;
    case XN_STATE_CCW_STENCIL_PASS: to->counter_clockwise_stencil.pass = value; break;
    case XN_STATE_CCW_STENCIL_FUNCTION: to->counter_clockwise_stencil.function = value; break;
    default: break;
    }
}

static void set_render_state(pass_states *to, uint32_t state, uint32_t value) {
    xn_blend_state *blend = &to->all.blend;
    xn_rasterizer_state *rasterizer = &to->all.rasterizer;
    switch (state) {
    case XN_STATE_FILL_MODE: rasterizer->fill_mode = value; break;
    case XN_STATE_CULL_MODE: rasterizer->cull_mode = value; break;
    case XN_STATE_SCISSOR_TEST: rasterizer->scissor_test = value; break;
    case XN_STATE_MULTISAMPLE: rasterizer->multisample_antialias = value; break;
    case XN_STATE_DEPTH_BIAS: rasterizer->depth_bias = as_float(value); break;
    case XN_STATE_SLOPE_BIAS: rasterizer->slope_scale_depth_bias = as_float(value); break;
    case XN_STATE_BLEND_ENABLE: to->blend_off = !value; break;
    case XN_STATE_SEPARATE_ALPHA: to->separate_alpha = value; break;
    case XN_STATE_SOURCE_BLEND: to->color.source = value; break;
    case XN_STATE_DESTINATION_BLEND: to->color.destination = value; break;
    case XN_STATE_BLEND_FUNCTION: to->color.function = value; break;
    case XN_STATE_SOURCE_BLEND_ALPHA: to->alpha.source = value; break;
    case XN_STATE_DESTINATION_BLEND_ALPHA: to->alpha.destination = value; break;
    case XN_STATE_BLEND_FUNCTION_ALPHA: to->alpha.function = value; break;
    case XN_STATE_MULTISAMPLE_MASK: blend->multisample_mask = value; break;
    case XN_STATE_BLEND_FACTOR:
        blend->blend_factor =
            (xn_color){(uint8_t)(value >> 16), (uint8_t)(value >> 8), (uint8_t)value, (uint8_t)(value >> 24)};
        break;
    case XN_STATE_COLOR_WRITE: blend->write_channels[0] = value & XN_CHANNEL_ALL; break;
    case XN_STATE_COLOR_WRITE_1:
    case XN_STATE_COLOR_WRITE_2:
    case XN_STATE_COLOR_WRITE_3:
        blend->write_channels[state - XN_STATE_COLOR_WRITE_1 + 1] = value & XN_CHANNEL_ALL;
        break;
    default: set_depth_stencil(&to->all.depth_stencil, state, value);
    }
}

static void overlay(xn_blend_equation *equation, xn_blend_equation parts) {
    if (parts.source) equation->source = parts.source;
    if (parts.destination) equation->destination = parts.destination;
    if (parts.function) equation->function = parts.function;
}

/* An enum's value becomes our own. */
static xn_result find_value(xn_context *context, const xn_effect_object *effect,
                            const xn_state_record *record, uint32_t *value) {
    const xn_state_info *info = xn_find_state(record->state);
    *value = record->value;
    if (record->expression.count) {
        double number = xn_evaluate(effect, record->expression);
        *value = number >= INT32_MIN && number <= UINT32_MAX ? (uint32_t)(int64_t)number : 0;
        if (info->kind == XN_STATE_IS_FLOAT) memcpy(value, &(float){(float)number}, sizeof *value);
    }
    if (info->kind != XN_STATE_IS_ENUM) return XN_OK;
    const xn_state_value *known = xn_find_state_value(info, *value);
    if (!known || !known->ours)
        return XN_FAIL(context, XN_INVALID_OPERATION, "%s sets %s to %u, which is not supported",
                       effect->code->name, info->name, *value);
    *value = (uint32_t)known->ours;
    return XN_OK;
}

xn_result xn_apply_pass_states(xn_device *device, const xn_effect_object *effect, xn_span states) {
    pass_states to = {0};
    XN_TRY(xn_get_states(device, &to.all));
    xn_blend_state *blend = &to.all.blend;
    to.separate_alpha = memcmp(&blend->color, &blend->alpha, sizeof blend->color) != 0;
    for (uint32_t i = 0; i < states.count; i++) {
        const xn_state_record *record = &effect->code->file.states[states.first + i];
        uint32_t value;
        XN_TRY(find_value(xn_device_context(device), effect, record, &value));
        if (record->state > XN_STATE_TEXTURE)
            set_sampler(&to, record, value);
        else
            set_render_state(&to, record->state, value);
    }
    if (to.blend_off) to.color = XN_BLEND_OPAQUE.color;
    overlay(&blend->color, to.color);
    overlay(&blend->alpha, to.separate_alpha && !to.blend_off ? to.alpha : blend->color);
    for (int slot = 0; slot < XN_MAX_TEXTURE_SLOTS; slot++) {
        if (to.filters[slot]) to.all.samplers[slot].filter = filter_of(to.filters[slot]);
        if (to.ignores_mips[slot]) to.all.samplers[slot].mip_bias = FIRST_LEVEL_BIAS;
    }
    return xn_set_states(device, &to.all);
}
