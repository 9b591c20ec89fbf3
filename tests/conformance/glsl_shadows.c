/* The sampler2DShadow functions of GLSL ES 3.00, held to a plain percentage-closer filter. */
#include "addressing.h"
#include "glsl_checks.h"

/* The map spans several of any renderer's tiles, and its right end is only cleared. */
enum { WIDTH = 272, HEIGHT = 72, DRAWN_WIDTH = 200 };

/* clang-format off */
static const char pattern_source[] = "#version 450\n" GLSL(
    layout(location = 0) out vec4 color;
    void main() {
        ivec2 at = ivec2(gl_FragCoord.xy);
        gl_FragDepth = (float((at.x * 7 + at.y * 13 + at.x * at.y / 3) % 16) + 0.5) / 16.0;
        color = vec4(1);
    });

static const char shadow_source[] = GLSL(
    uniform highp sampler2DShadow map;
    vec3 at() { return vec3((p * vec2(18.5, 7.0) - 3.0) / vec2(272, 72), float(column) / 16.0); }
    const ivec2 BY = ivec2(-3, 2);
    const vec2 RIGHT = vec2(0.25, 0), DOWN = vec2(0, 0.125););
/* clang-format on */

static double depth_at(const xn_sampler_state *state, int x, int y) {
    x = addressed(x, WIDTH, state->address_u), y = addressed(y, HEIGHT, state->address_v);
    int step = (x * 7 + y * 13 + x * y / 3) % 16;
    return x < DRAWN_WIDTH ? (step + 0.5) / 16 : 1;
}

/* The position is in texels. */
static double lit_share(const xn_sampler_state *state, double x, double y, double reference) {
    bool linear = state->filter == XN_FILTER_LINEAR;
    x -= 0.5 * linear, y -= 0.5 * linear;
    double right = linear ? x - floor(x) : 0, below = linear ? y - floor(y) : 0, sum = 0;
    for (int tap = 0; tap < 4; tap++) {
        double depth = depth_at(state, (int)floor(x) + tap % 2, (int)floor(y) + tap / 2);
        bool passes = state->compare == XN_COMPARE_GREATER ? reference > depth : reference <= depth;
        sum += passes * (tap % 2 ? right : 1 - right) * (tap / 2 ? below : 1 - below);
    }
    return sum;
}

static void every_function(glsl_checks *c, glsl_inputs in) {
    static const struct {
        const char *expression;
        bool moved;
    } forms[] = {{"texture(map, at())", false},
                 {"texture(map, at(), 1.0)", false},
                 {"textureProj(map, vec4(at(), 1) * 3.0)", false},
                 {"textureProj(map, vec4(at(), 1) * 3.0, 1.0)", false},
                 {"textureLod(map, at(), 0.0)", false},
                 {"textureOffset(map, at(), BY)", true},
                 {"textureProjOffset(map, vec4(at(), 1) * 3.0, BY)", true},
                 {"textureLodOffset(map, at(), 0.0, BY)", true},
                 {"textureProjLod(map, vec4(at(), 1) * 3.0, 0.0)", false},
                 {"textureProjLodOffset(map, vec4(at(), 1) * 3.0, 0.0, BY)", true},
                 {"textureGrad(map, at(), RIGHT, DOWN)", false},
                 {"textureGradOffset(map, at(), RIGHT, DOWN, BY)", true},
                 {"textureProjGrad(map, vec4(at(), 1) * 3.0, RIGHT, DOWN)", false},
                 {"textureProjGradOffset(map, vec4(at(), 1) * 3.0, RIGHT, DOWN, BY)", true}};
    for (int i = 0; i < COUNT_OF(forms); i++)
        expect_within(c, forms[i].expression,
                      lit_share(user_of(c), (in.column + 0.5) * 18.5 - 3 - 3 * forms[i].moved,
                                next_row(c) * 7 - 3 + 2 * forms[i].moved, in.column / 16.0),
                      0.01);
    expect_within(c, "texture(map, vec3(vec2(p.x + 119.75, 63.75) / vec2(272, 72), 0.5))",
                  lit_share(user_of(c), in.column + 120.25, 63.75, 0.5), 0.01);
    expect_near(c, "vec2(textureSize(map, 0))", weighed(WIDTH, HEIGHT, 0, 0));
}

static void plain_reads(glsl_checks *c, glsl_inputs in) {
    const xn_sampler_state *state = user_of(c);
    expect_near(c, "texelFetch(map, ivec2(column * 18, column + 55), 0)",
                weighed(depth_at(state, in.column * 18, in.column + 55), 1, 1, 1));
    expect_near(c, "texture(map, (vec2(column * 17, column * 4) + 0.5) / vec2(272, 72))",
                weighed(depth_at(state, in.column * 17, in.column * 4), 1, 1, 1));
}

static void bind_pattern(xn_sprite_batch *batch, xn_depth_format format) {
    xn_device *device = test_device();
    require_capability(XN_CAP_CUSTOM_EFFECTS);
    require_in_shaders("shadow samplers");
    require_capability(XN_CAP_DEPTH_STENCIL_BUFFER);
    xn_effect pattern = make_effect(device, &(xn_effect_desc){.source = pattern_source});
    xn_texture target = xn_target_create(
        device, &(xn_target_desc){WIDTH, HEIGHT, .depth_format = format, .sampled_depth = true});
    xn_set_target(device, target);
    xn_sprite_batch_begin(batch, &(xn_batch_desc){.depth_stencil = &XN_DEPTH_DEFAULT, .effect = pattern});
    xn_draw_rect(batch, solid_texture(1, 1, WHITE), RECT(0, 0, DRAWN_WIDTH, HEIGHT), WHITE, NULL);
    xn_sprite_batch_end(batch);
    xn_set_target(device, XN_BACK_BUFFER);
    xn_set_texture(device, 1, xn_target_get_depth(device, target));
}

GLSL_TEST(shadow_texture_functions) {
    xn_sampler_state states[] = {XN_SAMPLER_LINEAR_CLAMP, XN_SAMPLER_POINT_CLAMP, XN_SAMPLER_LINEAR_WRAP};
    states[2].compare = XN_COMPARE_GREATER;
    for (int i = 0; i < COUNT_OF(states); i++) {
        in_case("sampler %d", i);
        bind_pattern(batch, (xn_depth_format)(XN_DEPTH_FORMAT_16 + i));
        xn_set_sampler_state(device, 1, &states[i]);
        check_glsl(every_function, (glsl_options){.user = &states[i], .declarations = shadow_source});
    }
}

GLSL_TEST(a_plain_sampler_reads_each_depth) {
    bind_pattern(batch, XN_DEPTH_FORMAT_24_STENCIL_8);
    xn_set_sampler_state(device, 1, &XN_SAMPLER_POINT_CLAMP);
    check_glsl(plain_reads,
               (glsl_options){.user = &XN_SAMPLER_POINT_CLAMP, .declarations = "uniform sampler2D map;"});
}
