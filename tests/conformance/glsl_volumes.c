/* The sampler3D functions of GLSL ES 3.00, held to a plain sampler over a volume of noise. */
#include "addressing.h"
#include "glsl_checks.h"

enum { WIDTH = 8, HEIGHT = 4, DEPTH = 16, LEVELS = 5 };

/* GPUs may round weights and sums to 8 bits. */
static const double TOLERANCE = 3.0 / 255;

typedef struct volume {
    xn_sampler_state state;
    picture levels[LEVELS]; /* slice below slice */
} volume;

static int side_of(int level, int axis) {
    int side = (int[]){WIDTH, HEIGHT, DEPTH}[axis] >> level;
    return side ? side : 1;
}

static double green_at(const volume *v, int level, int x, int y, int z) {
    x = addressed(x, side_of(level, 0), v->state.address_u);
    y = addressed(y, side_of(level, 1), v->state.address_v);
    z = addressed(z, side_of(level, 2), v->state.address_w);
    return pixel_at(v->levels[level], x, z * side_of(level, 1) + y)->g / 255.0;
}

static double sample(const volume *v, const double *at, int level, bool moved) {
    static const int offset[3] = {-3, 2, 1};
    bool linear = v->state.filter == XN_FILTER_LINEAR;
    double sum = 0;
    for (int tap = 0; tap < 8; tap++) {
        double weight = 1;
        int texel[3];
        for (int axis = 0; axis < 3; axis++) {
            double position = at[axis] * side_of(level, axis) + offset[axis] * moved - 0.5 * linear;
            double beyond = linear ? position - floor(position) : 0;
            texel[axis] = (int)floor(position) + (tap >> axis & 1);
            weight *= tap >> axis & 1 ? beyond : 1 - beyond;
        }
        sum += weight * green_at(v, level, texel[0], texel[1], texel[2]);
    }
    return sum;
}

/* A pixel spans two slices of at(), which is level 1, and much less across. DEEP spans four. */
/* clang-format off */
static const char volume_source[] = GLSL(
    uniform highp sampler3D solid;
    vec3 at() { return vec3(p.y / 16.0 - 0.21, p.y / 8.0 + 0.01, p.x / 8.0 - 0.49); }
    const ivec3 BY = ivec3(-3, 2, 1);
    const vec3 DEEP = vec3(0, 0, 0.25), ACROSS = vec3(0.125, 0, 0););
/* clang-format on */

static void every_function(glsl_checks *c, glsl_inputs in) {
    static const struct {
        const char *expression;
        int level;
        bool moved;
    } forms[] = {{"texture(solid, at()).g", 1, false},
                 {"texture(solid, at(), 1.0).g", 2, false},
                 {"textureProj(solid, vec4(at(), 1) * 3.0).g", 1, false},
                 {"textureProj(solid, vec4(at(), 1) * 3.0, -1.0).g", 0, false},
                 {"textureLod(solid, at(), 3.0).g", 3, false},
                 {"textureOffset(solid, at(), BY).g", 1, true},
                 {"textureOffset(solid, at(), BY, -1.0).g", 0, true},
                 {"textureProjOffset(solid, vec4(at(), 1) * 3.0, BY).g", 1, true},
                 {"textureLodOffset(solid, at(), 0.0, BY).g", 0, true},
                 {"textureProjLod(solid, vec4(at(), 1) * 3.0, 2.0).g", 2, false},
                 {"textureProjLodOffset(solid, vec4(at(), 1) * 3.0, 1.0, BY).g", 1, true},
                 {"textureGrad(solid, at(), ACROSS, DEEP).g", 2, false},
                 {"textureGradOffset(solid, at(), DEEP, ACROSS, BY).g", 2, true},
                 {"textureProjGrad(solid, vec4(at(), 1) * 3.0, DEEP / 4.0, ACROSS).g", 0, false},
                 {"textureProjGradOffset(solid, vec4(at(), 1) * 3.0, DEEP / 2.0, ACROSS, BY).g", 1, true}};
    const volume *v = user_of(c);
    for (int i = 0; i < COUNT_OF(forms); i++) {
        double at[3] = {next_row(c) / 16 - 0.21, next_row(c) / 8 + 0.01, (in.column + 0.5) / 8 - 0.49};
        expect_within(c, forms[i].expression, sample(v, at, forms[i].level, forms[i].moved), TOLERANCE);
    }
    expect_near(c, "texelFetch(solid, ivec3(5, 3, column), 0).g", green_at(v, 0, 5, 3, in.column));
    expect_near(c, "texelFetch(solid, ivec3(1, 0, column % 4), column % 3).g",
                green_at(v, in.column % 3, 1, 0, in.column % 4));
    expect_near(c, "texelFetchOffset(solid, ivec3(4, -1, column % 7), 1, BY).g",
                green_at(v, 1, 1, 1, in.column % 7 + 1));
    expect_near(c, "vec3(textureSize(solid, 1))", weighed(4, 2, 8, 0));
    expect_near(c, "vec3(textureSize(solid, 3))", weighed(1, 1, 2, 0));
}

GLSL_TEST(volume_texture_functions) {
    require_capability(XN_CAP_CUSTOM_EFFECTS);
    require_capability(XN_CAP_TEXTURE_3D);
    volume v = {.state = XN_SAMPLER_LINEAR_WRAP};
    xn_texture texture =
        xn_texture_create(device, &(xn_texture_desc){WIDTH, HEIGHT, .kind = XN_TEXTURE_VOLUME,
                                                     .mipmaps = true, .depth = DEPTH});
    for (int i = 0; i < LEVELS; i++) {
        picture level = v.levels[i] =
            noise_picture(side_of(i, 0), side_of(i, 1) * side_of(i, 2), (uint32_t)i + 1);
        xn_texture_set_data(device, texture, &(xn_region){.level = i}, level.pixels,
                            sizeof(xn_color) * (size_t)(level.width * level.height));
    }
    xn_set_texture(device, 1, texture);
    for (int i = 0; i < 4; i++) {
        in_case("sampler %d", i);
        v.state.filter = i < 3 ? XN_FILTER_LINEAR : XN_FILTER_POINT;
        v.state.address_u = (xn_address_mode)(1 + i % 3);
        v.state.address_v = (xn_address_mode)(1 + (i + 1) % 3);
        v.state.address_w = (xn_address_mode)(1 + (i + 2) % 3);
        xn_set_sampler_state(device, 1, &v.state);
        check_glsl(every_function, (glsl_options){.user = &v, .declarations = volume_source});
    }
}
