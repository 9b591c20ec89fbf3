/* The sampler2D functions of GLSL ES 3.00, held to a plain sampler over textures of noise. */
#include "addressing.h"
#include "glsl_checks.h"

enum { WIDTH = 16, HEIGHT = 8, LEVELS = 5 };

/* GPUs may round weights and sums to 8 bits. */
static const double TOLERANCE = 2.5 / 255;

typedef struct sampling {
    xn_sampler_state state;
    bool linear_min, linear_mag, linear_mip;
    picture levels[LEVELS];
} sampling;

static double green_at(const sampling *s, picture level, int x, int y) {
    return pixel_at(level, addressed(x, level.width, s->state.address_u),
                    addressed(y, level.height, s->state.address_v))
               ->g /
           255.0;
}

static double sample_level(const sampling *s, int number, bool linear, double u, double v,
                           const int *offset) {
    picture level = s->levels[number];
    double x = u * level.width + offset[0] - 0.5 * linear, y = v * level.height + offset[1] - 0.5 * linear;
    int left = (int)floor(x), top = (int)floor(y);
    double right = linear ? x - left : 0, below = linear ? y - top : 0;
    return (1 - below) *
               ((1 - right) * green_at(s, level, left, top) + right * green_at(s, level, left + 1, top)) +
           below * ((1 - right) * green_at(s, level, left, top + 1) +
                    right * green_at(s, level, left + 1, top + 1));
}

static double sample_moved(const sampling *s, double u, double v, double detail, const int *offset) {
    detail = fmax(detail, s->state.max_mip_level);
    bool linear = detail > 0 ? s->linear_min : s->linear_mag;
    detail = fmin(s->linear_mip ? detail : round(detail), LEVELS - 1);
    double upper = sample_level(s, (int)detail, linear, u, v, offset);
    return upper +
           (detail - floor(detail)) * (sample_level(s, (int)ceil(detail), linear, u, v, offset) - upper);
}

static double sample(const sampling *s, double u, double v, double detail) {
    return sample_moved(s, u, v, detail, (int[]){0, 0});
}

static xn_texture noise_with_levels(sampling *s) {
    xn_texture texture = xn_texture_create(test_device(), &(xn_texture_desc){WIDTH, HEIGHT, .mipmaps = true});
    for (int i = 0; i < LEVELS; i++) {
        picture level = s->levels[i] =
            noise_picture(WIDTH >> i, HEIGHT >> i ? HEIGHT >> i : 1, (uint32_t)i + 1);
        xn_texture_set_data(test_device(), texture, &(xn_region){.level = i}, level.pixels,
                            sizeof(xn_color) * (size_t)(level.width * level.height));
    }
    return texture;
}

/* clang-format off */
static const char places_source[] = GLSL(
    vec2 at() { return p / vec2(8, 4) + 0.01; }
    const ivec2 BY = ivec2(-3, 2);
    const vec2 RIGHT = vec2(0.25, 0), DOWN = vec2(0, 0.125););
/* clang-format on */

static void check_sampling(glsl_cases *cases, sampling s) {
    require_capability(XN_CAP_CUSTOM_EFFECTS);
    check_glsl(cases, (glsl_options){.image = noise_with_levels(&s),
                                     .sampler = &s.state,
                                     .user = &s,
                                     .declarations = places_source});
}

/* A pixel spans two texels of at(), which is level 1; RIGHT spans four. */
static void every_function(glsl_checks *c, glsl_inputs in) {
    static const struct {
        const char *expression;
        double detail;
        bool moved;
    } forms[] = {{"texture(image, at()).g", 1, false},
                 {"texture(image, at(), 1.0).g", 2, false},
                 {"texture(image, abs(at())).g", 1, false},
                 {"textureProj(image, vec3(at(), 1) * 3.0).g", 1, false},
                 {"textureProj(image, vec4(at(), 9, 1) * 3.0, -1.0).g", 0, false},
                 {"textureLod(image, at(), 2.0).g", 2, false},
                 {"textureOffset(image, at(), BY).g", 1, true},
                 {"textureOffset(image, at(), BY, -1.0).g", 0, true},
                 {"textureProjOffset(image, vec3(at(), 1) * 3.0, BY).g", 1, true},
                 {"textureLodOffset(image, at(), 0.0, BY).g", 0, true},
                 {"textureProjLod(image, vec3(at(), 1) * 3.0, 2.0).g", 2, false},
                 {"textureProjLodOffset(image, vec4(at(), 9, 1) * 3.0, 1.0, BY).g", 1, true},
                 {"textureGrad(image, at(), RIGHT, DOWN).g", 2, false},
                 {"textureGradOffset(image, at(), DOWN, RIGHT, BY).g", 2, true},
                 {"textureProjGrad(image, vec3(at(), 1) * 3.0, RIGHT / 4.0, DOWN).g", 0, false},
                 {"textureProjGradOffset(image, vec3(at(), 1) * 3.0, RIGHT / 2.0, DOWN, BY).g", 1, true}};
    const sampling *s = user_of(c);
    for (int i = 0; i < COUNT_OF(forms); i++)
        expect_within(c, forms[i].expression,
                      sample_moved(s, (in.column + 0.5) / 8 + 0.01, next_row(c) / 4 + 0.01, forms[i].detail,
                                   (int[]){-3 * forms[i].moved, 2 * forms[i].moved}),
                      TOLERANCE);
    xn_color texel = *pixel_at(s->levels[0], in.column, 3);
    double all = weighed(texel.r, texel.g, texel.b, texel.a) / 255;
    expect_near(c, "textureLod(image, vec2(p.x, 3.5) / vec2(16, 8), 0.0)", all);
    expect_near(c, "texelFetch(image, ivec2(column, 3), 0)", all);
    expect_near(c, "texelFetch(image, ivec2(column % 4, 1), column % 3).g",
                green_at(s, s->levels[in.column % 3], in.column % 4, 1));
    expect_near(c, "texelFetchOffset(image, ivec2(3 + column / 2, 1), 1, BY).g",
                green_at(s, s->levels[1], in.column / 2, 3));
    expect_near(c, "vec4(textureSize(image, 1), textureSize(image, 4))", weighed(8, 4, 1, 1));
}

GLSL_TEST(texture_functions) {
    check_sampling(every_function, (sampling){XN_SAMPLER_LINEAR_WRAP, true, true, true, {{0}}});
}

static void filters(glsl_checks *c, glsl_inputs in) {
    const sampling *s = user_of(c);
    int base = is_restricted(XN_CAP_THREE_D, "counts from max_mip_level") ? s->state.max_mip_level : 0;
    expect_within(c, "textureLod(image, vec2(x, y) / 2.0, -1.0).g", sample(s, in.x / 2, in.y / 2, -1),
                  TOLERANCE);
    expect_within(c, "textureLod(image, vec2(y, t), 1.25).g", sample(s, in.y, in.t, base + 1.25), TOLERANCE);
    expect_within(c, "textureLod(image, vec2(t, x / 3.0), 0.75).g", sample(s, in.t, in.x / 3, base + 0.75),
                  TOLERANCE);
    expect_within(c, "textureLod(image, vec2(t, y), 9.0).g", sample(s, in.t, in.y, 9), TOLERANCE);
    /* Magnified across each edge, where neighbouring pixels share their texels. */
    for (int edge = 0; edge < 4; edge++) {
        double u = (in.column + 0.5) / 64 + 0.88, v = next_row(c) / 32 + 0.82;
        expect_within(c, "texture(image, p / vec2(64, 32) + vec2(0.88, 0.82)).g", sample(s, u, v, -2),
                      TOLERANCE);
    }
    for (int edge = 0; edge < 4; edge++) {
        double u = (in.column + 0.5) / 64 - 0.13, v = next_row(c) / 32 - 0.3;
        expect_within(c, "texture(image, p / vec2(64, 32) - vec2(0.13, 0.3)).g", sample(s, u, v, -2),
                      TOLERANCE);
    }
}

GLSL_TEST(each_filter_and_address_mode_samples_as_specified) {
    static const struct {
        xn_filter filter;
        bool linear_min, linear_mag, linear_mip;
        int first_level;
    } kinds[] = {{XN_FILTER_LINEAR, true, true, true, 0},
                 {XN_FILTER_POINT, false, false, false, 0},
                 {XN_FILTER_LINEAR_MIP_POINT, true, true, false, 0},
                 {XN_FILTER_POINT_MIP_LINEAR, false, false, true, 0},
                 {XN_FILTER_MIN_LINEAR_MAG_POINT_MIP_LINEAR, true, false, true, 0},
                 {XN_FILTER_MIN_POINT_MAG_LINEAR_MIP_POINT, false, true, false, 0},
                 {XN_FILTER_LINEAR, true, true, true, 1}};
    for (int i = 0; i < COUNT_OF(kinds); i++) {
        in_case("kind %d", i);
        xn_sampler_state state = XN_SAMPLER_LINEAR_WRAP;
        state.filter = kinds[i].filter, state.max_mip_level = kinds[i].first_level;
        state.address_u = (xn_address_mode)(1 + i % 3),
        state.address_v = (xn_address_mode)(1 + (i + i / 2) % 3);
        check_sampling(
            filters, (sampling){state, kinds[i].linear_min, kinds[i].linear_mag, kinds[i].linear_mip, {{0}}});
    }
}

/* The stripes run along the long side of the footprint, so they survive only anisotropic filtering.
 * Its kernel is not specified, so they need only be nearer to sharp than to grey. */
static void stripes(glsl_checks *c, glsl_inputs in) {
    bool sharp = *(const bool *)user_of(c);
    expect_within(c, "texture(image, p * vec2(1, 8) / 32.0).r", sharp ? in.column % 8 >= 4 : 0.5, 0.25);
    expect_within(c, "texture(image, (p * vec2(1, 8) + 1.0) / 32.0).g", 0.5, 0.2);
}

GLSL_TEST(anisotropy_averages_only_along_the_footprint) {
    require_capability(XN_CAP_CUSTOM_EFFECTS);
    require_capability(XN_CAP_ANISOTROPIC_FILTERING);
    picture grid = solid_picture(32, 32, BLACK);
    for (int i = 0; i < 32 * 32; i++)
        grid.pixels[i].r = i / 4 % 2 ? 255 : 0, grid.pixels[i].g = i / 64 % 2 ? 255 : 0;
    xn_texture image = texture_with_mips(grid);
    xn_sampler_state state = XN_SAMPLER_ANISOTROPIC_WRAP;
    state.max_anisotropy = 8;
    check_glsl(stripes, (glsl_options){.image = image, .sampler = &state, .user = &(bool){true}});
    check_glsl(stripes,
               (glsl_options){.image = image, .sampler = &XN_SAMPLER_LINEAR_WRAP, .user = &(bool){false}});
}
