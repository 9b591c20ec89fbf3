#include "glsl_checks.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "support/pack.h"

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
static const char prelude[] = GLSL(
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
    RESULT bits(uint v) { return RESULT(v); }
    RESULT bits(int v) { return RESULT(v); }
    RESULT bits(bool v) { return RESULT(v); }
    RESULT bits(float v) { return FROM_FLOAT(v); }
    RESULT bits(vec4 v) { return bits(dot(v, WEIGHTS)); }
    RESULT bits(vec3 v) { return bits(vec4(v, 0)); }
    RESULT bits(vec2 v) { return bits(vec3(v, 0)); }
    RESULT bits(mat4 v) { return bits(WEIGHTS * v); }
    RESULT bits(mat3 v) { return bits(WEIGHTS.xyz * v); }
    RESULT bits(mat2 v) { return bits(WEIGHTS.xy * v); });

static const char as_bits[] = GLSL(color = vec4(uvec4(result) >> uvec4(0, 8, 16, 24) & 255u) / 255.0;);

/* Where integers are floats: a 24-bit fraction, offset by a half, and in alpha its exponent. */
static const char as_number[] = GLSL(
    float exponent = ceil(log2(abs(result) + 1.0)) + 1.0;
    float digits = floor(result * exp2(23.0 - exponent)) + 8388608.0;
    color = vec4(mod(floor(digits / vec3(1, 256, 65536)), 256.0), exponent) / 255.0;);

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
    RESULT result = RESULT(0), value;);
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

static bool needs_integers(const char *expression) {
    static const char *const marks[] = {"Bits", "pack", ">>"};
    for (int i = 0; i < COUNT_OF(marks); i++)
        if (strstr(expression, marks[i])) return true;
    for (const char *at = expression; *at; at++) {
        bool stands_alone =
            (at == expression || !isalnum((unsigned char)at[-1])) && !isalnum((unsigned char)at[1]);
        if ((*at == 'm' || *at == 'n') && stands_alone) return true;
    }
    return false;
}

/* Every expression is evaluated in every pixel, so that derivatives are defined. */
static xn_effect effect_for(const glsl_checks *checks, const char *declarations, bool has_integers) {
    enum { SIZE = 1 << 16 };
    char *source = scratch(SIZE);
    int length =
        snprintf(source, SIZE,
                 "#version 300 es\n#define RESULT %s\n#define FROM_FLOAT %s\n%s\n%s\nvoid main() {\n%s\n",
                 has_integers ? "uint" : "float", has_integers ? "floatBitsToUint" : "float", prelude,
                 declarations ? declarations : "", opening);
    for (int row = 0; row < checks->count; row++)
        if (has_integers || !needs_integers(checks->rows[row].expression))
            length += snprintf(source + length, (size_t)(SIZE - length),
                               "value = bits(%s); if (int(p.y) == %d) result = value;\n",
                               checks->rows[row].expression, row);
    snprintf(source + length, (size_t)(SIZE - length), "%s }", has_integers ? as_bits : as_number);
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

static double decode(const xn_color *pixel, bool is_integer, bool has_integers) {
    uint32_t bits;
    float number;
    memcpy(&bits, pixel, sizeof bits), memcpy(&number, pixel, sizeof number);
    if (has_integers) return is_integer ? (double)bits : number;
    double value = ldexp((double)(bits & 0xffffff) - (1 << 23), pixel->a - 23);
    return is_integer ? (uint32_t)llround(value) : value;
}

/* Returns how many rows it could check. */
static int check_rows(const glsl_checks *columns, const glsl_options *options, bool has_integers) {
    picture drawn = draw(effect_for(columns, options->declarations, has_integers), options);
    int checked = 0;
    for (int row = 0; row < columns->count; row++) {
        if (!has_integers && needs_integers(columns->rows[row].expression)) continue;
        checked++;
        for (int column = 0; column < GLSL_COLUMNS; column++) {
            const expectation *expected = &columns[column].rows[row];
            double actual = decode(pixel_at(drawn, column, row), expected->tolerance < 0, has_integers);
            if (!(fabs(actual - expected->value) <= fmax(expected->tolerance, 0)))
                fail_at(HERE, "%s is %.10g in column %d, not %.10g", expected->expression, actual, column,
                        expected->value);
        }
    }
    return checked;
}

void check_glsl(glsl_cases *cases, glsl_options options) {
    require_capability(XN_CAP_CUSTOM_EFFECTS);
    require_readback();
    glsl_checks *columns = scratch(GLSL_COLUMNS * sizeof *columns);
    for (int column = 0; column < GLSL_COLUMNS; column++) {
        columns[column].user = options.user;
        cases(&columns[column], inputs_of(column));
    }
    bool has_integers = strcmp(xn_device_get_profile(test_device())->dialect, "Direct3D 9 bytecode") != 0;
    if (pack_is_written()) check_rows(columns, &options, false); /* for a cross build's sake */
    if (!check_rows(columns, &options, has_integers)) skip_because("has no integers in its shaders");
}
