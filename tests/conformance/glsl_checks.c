#include "conformance/glsl_checks.h"

#include <stdio.h>
#include <string.h>

typedef struct expectation {
    const char *expression;
    double value, tolerance; /* a negative tolerance marks an integer */
} expectation;

struct glsl_checks {
    expectation rows[GLSL_ROWS];
    int count;
    const void *user;
};

/* clang-format off */
static const char prelude[] = "#version 300 es\n" GLSL(
    precision highp float;
    precision highp int;
    precision highp sampler2D;
    precision highp samplerCube;
    out vec4 color;
    uniform sampler2D image;
    uniform vec3 floats[16];
    uniform ivec4 ints[16];
    float x, y, t;
    int column, i, j;
    uint m, n;
    vec2 p;
    const vec4 WEIGHTS = vec4(1, 2, 3, 5);
    uint bits(uint v) { return v; }
    uint bits(int v) { return uint(v); }
    uint bits(bool v) { return uint(v); }
    uint bits(float v) { return floatBitsToUint(v); }
    uint bits(vec4 v) { return bits(dot(v, WEIGHTS)); }
    uint bits(vec3 v) { return bits(vec4(v, 0)); }
    uint bits(vec2 v) { return bits(vec3(v, 0)); }
    uint bits(mat4 v) { return bits(WEIGHTS * v); }
    uint bits(mat3 v) { return bits(WEIGHTS.xyz * v); }
    uint bits(mat2 v) { return bits(WEIGHTS.xy * v); });

static const char opening[] = GLSL(
    p = gl_FragCoord.xy;
    column = int(p.x);
    x = floats[column].x;
    y = floats[column].y;
    t = floats[column].z;
    i = ints[column].x;
    j = ints[column].y;
    m = uint(ints[column].z);
    n = uint(ints[column].w);
    uint result = 0u, value;);
/* clang-format on */

void expect_within(glsl_checks *checks, const char *expression, double expected, double tolerance) {
    assert_in_range(checks->count, 0, GLSL_ROWS - 1);
    checks->rows[checks->count++] = (expectation){expression, expected, tolerance};
}

void expect_near(glsl_checks *checks, const char *expression, double expected) {
    expect_within(checks, expression, expected, 1e-3 * fmax(1, fabs(expected)));
}

void expect_exactly(glsl_checks *checks, const char *expression, int64_t expected) {
    expect_within(checks, expression, (uint32_t)expected, -1);
}

double next_row(const glsl_checks *checks) { return checks->count + 0.5; }
const void *user_of(const glsl_checks *checks) { return checks->user; }

static glsl_inputs inputs_of(int column) {
    uint32_t noise = (uint32_t)(column + 1) * 0x9e3779b1u;
    return (glsl_inputs){.x = (column * 7 % 16 * 31 - 243) / 64.0 + 1 / 256.0,
                         .y = (column * 11 % 16 * 29 - 211) / 64.0 + 1 / 512.0,
                         .t = (column * 5 % 16 + 0.375) / 16,
                         .column = column,
                         .i = column * 13 % 16 * 131 - 990,
                         .j = column * 9 % 30 + 1,
                         .m = noise,
                         .n = noise * noise >> column};
}

/* Every expression is evaluated in every pixel, so that derivatives are defined. */
static xn_effect effect_for(const glsl_checks *checks, const char *declarations) {
    enum { SIZE = 1 << 16 };
    char *source = scratch(SIZE);
    int length = snprintf(source, SIZE, "%s\n%s\nvoid main() {\n%s\n", prelude,
                          declarations ? declarations : "", opening);
    for (int row = 0; row < checks->count; row++)
        length += snprintf(source + length, (size_t)(SIZE - length),
                           "value = bits(%s); if (int(p.y) == %d) result = value;\n",
                           checks->rows[row].expression, row);
    snprintf(source + length, (size_t)(SIZE - length),
             "color = vec4(uvec4(result) >> uvec4(0, 8, 16, 24) & 255u) / 255.0; }");
    return make_effect(test_device(), &(xn_effect_desc){.source = source});
}

static picture draw(xn_effect effect, const glsl_options *options) {
    xn_device *device = test_device();
    float floats[GLSL_COLUMNS][3];
    int32_t ints[GLSL_COLUMNS][4];
    for (int column = 0; column < GLSL_COLUMNS; column++) {
        glsl_inputs in = inputs_of(column);
        memcpy(floats[column], (float[]){(float)in.x, (float)in.y, (float)in.t}, sizeof floats[0]);
        memcpy(ints[column], (int32_t[]){in.i, in.j, (int32_t)in.m, (int32_t)in.n}, sizeof ints[0]);
    }
    xn_effect_set_floats(device, effect, "floats", floats[0], 3 * GLSL_COLUMNS);
    xn_effect_set_ints(device, effect, "ints", ints[0], 4 * GLSL_COLUMNS);
    if (options->prepare) options->prepare(effect);
    xn_sprite_batch *batch = xn_sprite_batch_create(device);
    xn_sprite_batch_begin(
        batch, &(xn_batch_desc){.blend = &XN_BLEND_OPAQUE, .sampler = options->sampler, .effect = effect});
    xn_draw_rect(batch, options->image.id ? options->image : solid_texture(1, 1, WHITE),
                 RECT(0, 0, GLSL_COLUMNS, GLSL_ROWS), WHITE, NULL);
    xn_sprite_batch_end(batch);
    xn_sprite_batch_destroy(batch);
    return screen();
}

static void compare(const expectation *expected, const xn_color *pixel, int column) {
    uint32_t bits;
    float number;
    memcpy(&bits, pixel, sizeof bits), memcpy(&number, pixel, sizeof number);
    double actual = expected->tolerance < 0 ? (double)bits : number;
    if (!(fabs(actual - expected->value) <= fmax(expected->tolerance, 0)))
        fail_at(HERE, "%s is %.10g in column %d, not %.10g", expected->expression, actual, column,
                expected->value);
}

void check_glsl(glsl_cases *cases, glsl_options options) {
    require_capability(XN_CAP_CUSTOM_EFFECTS);
    require_readback();
    glsl_checks *columns = scratch(GLSL_COLUMNS * sizeof *columns);
    for (int column = 0; column < GLSL_COLUMNS; column++) {
        columns[column].user = options.user;
        cases(&columns[column], inputs_of(column));
    }
    picture drawn = draw(effect_for(columns, options.declarations), &options);
    for (int row = 0; row < columns->count; row++)
        for (int column = 0; column < GLSL_COLUMNS; column++)
            compare(&columns[column].rows[row], pixel_at(drawn, column, row), column);
}
