/* Blend states. SDL has no blend constant, saturation or write mask, and some of its drivers have one
 * function for colour and alpha. Those states are composed in scratch targets. */
#include "renderers/descs.h"
#include "renderers/sdl_renderer/sr.h"

#include <math.h>

enum { SOURCE, SOURCE_TERM, TARGET_TERM, SATURATION }; /* the scratch targets */
enum { COLOR_CHANNELS = XN_CHANNEL_ALL & ~XN_CHANNEL_ALPHA };

static const xn_blend_equation KEEP = {XN_FACTOR_ZERO, XN_FACTOR_ONE, XN_FUNCTION_ADD};

/* 0 where SDL has none. */
static const SDL_BlendFactor factors[XN_FACTOR_SOURCE_ALPHA_SATURATION + 1] = {
    [XN_FACTOR_ONE] = SDL_BLENDFACTOR_ONE,
    [XN_FACTOR_ZERO] = SDL_BLENDFACTOR_ZERO,
    [XN_FACTOR_SOURCE_COLOR] = SDL_BLENDFACTOR_SRC_COLOR,
    [XN_FACTOR_INVERSE_SOURCE_COLOR] = SDL_BLENDFACTOR_ONE_MINUS_SRC_COLOR,
    [XN_FACTOR_SOURCE_ALPHA] = SDL_BLENDFACTOR_SRC_ALPHA,
    [XN_FACTOR_INVERSE_SOURCE_ALPHA] = SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA,
    [XN_FACTOR_DESTINATION_COLOR] = SDL_BLENDFACTOR_DST_COLOR,
    [XN_FACTOR_INVERSE_DESTINATION_COLOR] = SDL_BLENDFACTOR_ONE_MINUS_DST_COLOR,
    [XN_FACTOR_DESTINATION_ALPHA] = SDL_BLENDFACTOR_DST_ALPHA,
    [XN_FACTOR_INVERSE_DESTINATION_ALPHA] = SDL_BLENDFACTOR_ONE_MINUS_DST_ALPHA};

static SDL_BlendMode make_mode(const xn_sr *sr, xn_blend_equation color, xn_blend_equation alpha) {
    static const SDL_BlendOperation operations[] = {[XN_FUNCTION_ADD] = SDL_BLENDOPERATION_ADD,
                                                    [XN_FUNCTION_SUBTRACT] = SDL_BLENDOPERATION_SUBTRACT,
                                                    [XN_FUNCTION_REVERSE_SUBTRACT] =
                                                        SDL_BLENDOPERATION_REV_SUBTRACT,
                                                    [XN_FUNCTION_MIN] = SDL_BLENDOPERATION_MINIMUM,
                                                    [XN_FUNCTION_MAX] = SDL_BLENDOPERATION_MAXIMUM};
    if (!factors[color.source] || !factors[color.destination] || !factors[alpha.source] ||
        !factors[alpha.destination])
        return SDL_BLENDMODE_INVALID;
    return sr->sdl->ComposeCustomBlendMode(
        factors[color.source], factors[color.destination], operations[color.function],
        factors[xn_factor_for_alpha(alpha.source)], factors[xn_factor_for_alpha(alpha.destination)],
        operations[alpha.function]);
}

static bool has_mode(const xn_sr *sr, SDL_BlendMode mode) {
    return mode != SDL_BLENDMODE_INVALID && sr->sdl->SetTextureBlendMode(sr->scratch[SOURCE], mode);
}

static SDL_BlendMode combine_by(const xn_sr *sr, xn_blend_function function) {
    const xn_blend_equation equation = {XN_FACTOR_ONE, XN_FACTOR_ONE, function};
    return make_mode(sr, equation, equation);
}

xn_result xn_sr_create_pipeline(void *renderer, const xn_pipeline_desc *desc, void **pipeline) {
    xn_sr *sr = renderer;
    unsigned channels = desc->write_channels[0], colors = channels & COLOR_CHANNELS;
    xn_sr_pipeline made = {desc->cull_mode, colors ? desc->color_blend : KEEP,
                           channels & XN_CHANNEL_ALPHA ? desc->alpha_blend : KEEP, channels,
                           SDL_BLENDMODE_INVALID};
    XN_TRY(xn_sr_enter(sr));
    if (xn_sr_scratch(sr, SOURCE, 1, 1)) {
        SDL_BlendMode mode = make_mode(sr, made.color, made.alpha);
        if ((!colors || colors == COLOR_CHANNELS) && has_mode(sr, mode)) made.mode = mode;
        if (!has_mode(sr, combine_by(sr, made.color.function)) ||
            !has_mode(sr, combine_by(sr, made.alpha.function)))
            sr->result = XN_FAIL(&sr->context, XN_NOT_SUPPORTED,
                                 "SDL's '%s' driver lacks the blend functions Min and Max",
                                 sr->sdl->GetRendererName(sr->renderer));
    }
    XN_TRY(xn_sr_leave(sr));
    return (*pipeline = xn_duplicate(&sr->context, &made, sizeof made)) ? XN_OK : XN_OUT_OF_MEMORY;
}

/* ---- Composing. A scratch target holds each pixel at its place in the pass's target. ---- */

static SDL_BlendMode multiply_by(const xn_sr *sr, xn_blend_factor factor) {
    const xn_blend_equation equation = {XN_FACTOR_ZERO, factor, XN_FUNCTION_ADD};
    return make_mode(sr, equation, equation);
}

/* Draws `from`, or plain colour for NULL, into `to` all over the box. */
static void paint(xn_sr *sr, const SDL_Rect *box, SDL_Texture *to, SDL_Texture *from, SDL_BlendMode mode,
                  SDL_FColor color) {
    xn_sr_aim(sr, to, box);
    xn_sr_add_rect(sr, &(xn_sr_brush){from, mode, .in_place = true}, (xn_vec2){(float)box->x, (float)box->y},
                   (xn_vec2){(float)(box->x + box->w), (float)(box->y + box->h)}, (xn_vec2){0}, color);
}

/* Its alpha is the lesser of the source's and 1 minus the target's. */
static SDL_Texture *make_saturation(xn_sr *sr, const SDL_Rect *box) {
    SDL_Texture *made = sr->scratch[SATURATION];
    paint(sr, box, made, NULL, SDL_BLENDMODE_NONE, XN_SR_WHITE);
    paint(sr, box, made, sr->pass.target, multiply_by(sr, XN_FACTOR_INVERSE_SOURCE_ALPHA), XN_SR_WHITE);
    paint(sr, box, made, sr->scratch[SOURCE], combine_by(sr, XN_FUNCTION_MIN), XN_SR_WHITE);
    return made;
}

/* term = value * factor. Whatever the factor is made from is drawn as the source of a multiplication. */
static void make_term(xn_sr *sr, const SDL_Rect *box, SDL_Texture *term, SDL_Texture *value,
                      xn_blend_factor factor, bool is_alpha) {
    SDL_Texture *from = sr->scratch[SOURCE];
    SDL_FColor color = XN_SR_WHITE;
    if (factor == XN_FACTOR_SOURCE_ALPHA_SATURATION) {
        if (!is_alpha) from = make_saturation(sr, box);
        factor = is_alpha ? XN_FACTOR_ONE : XN_FACTOR_SOURCE_ALPHA;
    } else if (factor >= XN_FACTOR_BLEND_FACTOR) {
        from = NULL, color = sr->pass.blend_factor;
        factor -= XN_FACTOR_BLEND_FACTOR - XN_FACTOR_SOURCE_COLOR;
    } else if (factor >= XN_FACTOR_DESTINATION_COLOR) {
        from = sr->pass.target;
        factor -= XN_FACTOR_DESTINATION_COLOR - XN_FACTOR_SOURCE_COLOR;
    }
    paint(sr, box, term, value, SDL_BLENDMODE_NONE, XN_SR_WHITE);
    if (factor != XN_FACTOR_ONE) paint(sr, box, term, from, multiply_by(sr, factor), color);
}

/* Draws `from` into the pass's target, on just the pixels that the shape covers. */
static void stamp(xn_sr *sr, const xn_sr_shape *shape, const xn_sr_layer *layer, SDL_Texture *from,
                  SDL_BlendMode mode, SDL_FColor color) {
    xn_sr_layer outline = *layer;
    outline.brush.texture = from, outline.brush.mode = mode;
    outline.brush.in_place = true;
    xn_sr_aim(sr, sr->pass.target, &sr->pass.scissor);
    xn_sr_add_shape(sr, shape, &outline, color);
}

static void blend_channels(xn_sr *sr, const SDL_Rect *box, const xn_sr_shape *shape, const xn_sr_layer *layer,
                           xn_blend_equation equation, unsigned channels) {
    SDL_Texture *added = sr->scratch[SOURCE_TERM], *result = sr->scratch[TARGET_TERM];
    if (!channels) return;
    make_term(sr, box, added, sr->scratch[SOURCE], equation.source, channels == XN_CHANNEL_ALPHA);
    make_term(sr, box, result, sr->pass.target, equation.destination, channels == XN_CHANNEL_ALPHA);
    paint(sr, box, result, added, combine_by(sr, equation.function), XN_SR_WHITE);
    const SDL_FColor mask = {(float)(channels & 1), (float)(channels >> 1 & 1), (float)(channels >> 2 & 1),
                             (float)(channels >> 3)};
    stamp(sr, shape, layer, NULL, multiply_by(sr, XN_FACTOR_INVERSE_SOURCE_COLOR), mask);
    stamp(sr, shape, layer, result, combine_by(sr, XN_FUNCTION_ADD), mask);
}

void xn_sr_add_layer(xn_sr *sr, const xn_sr_shape *shape, const xn_sr_layer layers[2], int index, float share,
                     SDL_FColor tint) {
    xn_sr_layer layer = layers[index];
    layer.brush.mode = index ? combine_by(sr, XN_FUNCTION_ADD) : SDL_BLENDMODE_NONE;
    float weight = index ? share : 1 - share;
    xn_sr_add_shape(sr, shape, &layer,
                    (SDL_FColor){tint.r * weight, tint.g * weight, tint.b * weight, tint.a * weight});
}

static SDL_Rect find_box(const xn_sr_shape *shape, const SDL_Rect *clip) {
    int left = (int)fmaxf(shape->least.x, (float)clip->x), top = (int)fmaxf(shape->least.y, (float)clip->y);
    return (SDL_Rect){left, top, (int)fminf(shape->most.x + 1, (float)(clip->x + clip->w)) - left,
                      (int)fminf(shape->most.y + 1, (float)(clip->y + clip->h)) - top};
}

void xn_sr_compose(xn_sr *sr, const xn_sr_shape *shape, const xn_sr_layer layers[2], float share,
                   SDL_FColor tint) {
    const xn_sr_pipeline *pipeline = sr->pass.pipeline;
    bool has_own_mode = pipeline->mode != SDL_BLENDMODE_INVALID;
    for (int i = 0; i < (has_own_mode ? 1 : XN_SR_SCRATCH_COUNT); i++)
        if (!xn_sr_scratch(sr, i, sr->pass.target->w, sr->pass.target->h)) return;

    const SDL_Rect box = find_box(shape, &sr->pass.scissor);
    xn_sr_aim(sr, sr->scratch[SOURCE], &box);
    for (int i = 0; i <= (share > 0); i++) xn_sr_add_layer(sr, shape, layers, i, share, tint);

    if (has_own_mode) {
        stamp(sr, shape, layers, sr->scratch[SOURCE], pipeline->mode, XN_SR_WHITE);
    } else {
        /* Colour goes first, since it may depend on the target's alpha. */
        blend_channels(sr, &box, shape, layers, pipeline->color, pipeline->channels & COLOR_CHANNELS);
        blend_channels(sr, &box, shape, layers, pipeline->alpha, pipeline->channels & XN_CHANNEL_ALPHA);
    }
    xn_sr_aim(sr, sr->pass.target, &sr->pass.scissor);
}
