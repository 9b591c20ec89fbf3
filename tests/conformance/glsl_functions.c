/* Every built-in function of GLSL ES 3.00 but those for textures. */
#include "glsl_checks.h"

#include <stdlib.h>
#include <string.h>

static double clamped(double x, double low, double high) { return fmin(fmax(x, low), high); }

static void transcendental(glsl_checks *c, glsl_inputs in) {
    double x = in.x, y = in.y, t = in.t;
    expect_near(c, "radians(x * 50.0)", x * 50 * M_PI / 180);
    expect_near(c, "degrees(x)", x * 180 / M_PI);
    expect_near(c, "sin(vec2(x, y))", weighed(sin(x), sin(y), 0, 0));
    expect_near(c, "cos(x)", cos(x));
    expect_near(c, "tan(t)", tan(t));
    expect_near(c, "asin(x / 4.0)", asin(x / 4));
    expect_near(c, "acos(x / 4.0)", acos(x / 4));
    expect_near(c, "atan(x)", atan(x));
    expect_near(c, "atan(y, x)", atan2(y, x));
    expect_near(c, "sinh(x)", sinh(x));
    expect_near(c, "cosh(x)", cosh(x));
    expect_near(c, "tanh(x)", tanh(x));
    expect_near(c, "asinh(x)", asinh(x));
    expect_near(c, "acosh(x + 5.0)", acosh(x + 5));
    expect_near(c, "atanh(x / 4.0)", atanh(x / 4));
    expect_near(c, "pow(t, x)", pow(t, x));
    expect_near(c, "pow(t + 0.5, float(j))", pow(t + 0.5, in.j));
    expect_near(c, "pow(t + 0.5, 11.0)", pow(t + 0.5, 11));
    expect_near(c, "pow(t, 2.2)", pow(t, 2.2));
    expect_near(c, "exp(x)", exp(x));
    expect_near(c, "log(t)", log(t));
    expect_near(c, "exp2(x)", exp2(x));
    expect_near(c, "log2(t)", log2(t));
    expect_near(c, "sqrt(t)", sqrt(t));
    expect_near(c, "inversesqrt(t)", 1 / sqrt(t));
}

GLSL_TEST(angle_and_exponential_functions) { check_glsl(transcendental, (glsl_options){0}); }

static uint32_t bits_of(double x) {
    uint32_t bits;
    memcpy(&bits, &(float){(float)x}, sizeof bits);
    return bits;
}

static void common(glsl_checks *c, glsl_inputs in) {
    double x = in.x, y = in.y, t = in.t, ramp = clamped((x + 2) / 5, 0, 1);
    expect_near(c, "abs(x)", fabs(x));
    expect_exactly(c, "abs(i)", abs(in.i));
    expect_near(c, "sign(vec2(x, column))", weighed(x > 0 ? 1 : -1, in.column > 0, 0, 0));
    expect_exactly(c, "sign(i / 400)", (in.i >= 400) - (in.i <= -400));
    expect_near(c, "floor(x)", floor(x));
    expect_near(c, "trunc(x)", trunc(x));
    expect_near(c, "round(x)", round(x));
    expect_near(c, "roundEven(float(column) - 7.5)", nearbyint(in.column - 7.5));
    expect_near(c, "ceil(x)", ceil(x));
    expect_near(c, "fract(x)", x - floor(x));
    expect_near(c, "mod(x, y)", x - y * floor(x / y));
    expect_near(c, "mod(vec2(x, y), 1.5)", weighed(x - 1.5 * floor(x / 1.5), y - 1.5 * floor(y / 1.5), 0, 0));
    expect_near(c, "split(x)", weighed(x - trunc(x), trunc(x), 0, 0));
    expect_near(c, "vec2(min(x, y), max(x, y))", weighed(fmin(x, y), fmax(x, y), 0, 0));
    expect_exactly(c, "min(i, j)", in.i < in.j ? in.i : in.j);
    expect_exactly(c, "max(i, j)", in.i > in.j ? in.i : in.j);
    expect_exactly(c, "min(m, n)", in.m < in.n ? in.m : in.n);
    expect_exactly(c, "max(m, n)", in.m > in.n ? in.m : in.n);
    expect_near(c, "clamp(x, -1.0, t)", clamped(x, -1, t));
    expect_exactly(c, "clamp(i, -300, j)", (int)clamped(in.i, -300, in.j));
    expect_exactly(c, "clamp(m, 0x40000000u, 0xc0000000u)", (int64_t)clamped(in.m, 0x40000000, 0xc0000000));
    expect_near(c, "mix(x, y, t)", x + (y - x) * t);
    expect_near(c, "mix(vec2(x), vec2(y), bvec2(i > 0, i < 0))", in.i > 0 ? y + 2 * x : x + 2 * y);
    expect_near(c, "step(vec2(x, x), vec2(y, x))", weighed(y >= x, 1, 0, 0));
    expect_near(c, "smoothstep(-2.0, 3.0, x)", ramp * ramp * (3 - 2 * ramp));
    expect_exactly(c, "isnan(intBitsToFloat(0x7f7fffff + column))", in.column > 1);
    expect_exactly(c, "isinf(intBitsToFloat(0x7f7fffff + column))", in.column == 1);
    expect_exactly(c, "floatBitsToInt(x)", bits_of(x));
    expect_exactly(c, "floatBitsToUint(y)", bits_of(y));
    expect_near(c, "intBitsToFloat((120 + column) << 23)", exp2(in.column - 7));
    expect_near(c, "uintBitsToFloat(uint(380 + column) << 23)", -exp2(in.column - 3));
}

/* clang-format off */
static const char split_source[] = GLSL(
    vec2 split(float v) {
        float whole, part = modf(v, whole);
        return vec2(part, whole);
    });
/* clang-format on */

GLSL_TEST(common_functions) { check_glsl(common, (glsl_options){.declarations = split_source}); }

static uint32_t halves(double low, double high) {
    return (uint32_t)(lround(low) & 0xffff) | (uint32_t)(lround(high) & 0xffff) << 16;
}

static double from_half(uint32_t half) {
    return (half >> 15 ? -1 : 1) * ldexp(1024 + (half & 1023), (int)(half >> 10 & 31) - 25);
}

/* For a value that a half holds exactly. */
static uint32_t to_half(double value) {
    return (bits_of(fabs(value)) >> 13) - (112 << 10) + (value < 0 ? 0x8000 : 0);
}

static void packing(glsl_checks *c, glsl_inputs in) {
    uint32_t normal = (in.m & 0x8fff8fff) | 0x40004000;
    expect_exactly(c, "packUnorm2x16(vec2(t, x))", halves(in.t * 65535, clamped(in.x, 0, 1) * 65535));
    expect_exactly(c, "packSnorm2x16(vec2(x, -t))", halves(clamped(in.x, -1, 1) * 32767, -in.t * 32767));
    expect_exactly(c, "packHalf2x16(vec2(x, t))", to_half(in.x) | to_half(in.t) << 16);
    expect_near(c, "unpackUnorm2x16(m)", weighed(in.m & 0xffff, in.m >> 16, 0, 0) / 65535);
    expect_near(c, "unpackSnorm2x16(m)", weighed((int16_t)in.m, (int16_t)(in.m >> 16), 0, 0) / 32767);
    expect_near(c, "unpackHalf2x16(m & 0x8fff8fffu | 0x40004000u)",
                weighed(from_half(normal & 0xffff), from_half(normal >> 16), 0, 0));
}

GLSL_TEST(packing_functions) { check_glsl(packing, (glsl_options){0}); }

static void geometric(glsl_checks *c, glsl_inputs in) {
    double x = in.x, y = in.y, t = in.t, size = sqrt(x * x + y * y + t * t);
    expect_near(c, "length(vec3(x, y, t))", size);
    expect_near(c, "length(x)", fabs(x));
    expect_near(c, "distance(vec2(x, y), vec2(t, 1))", hypot(x - t, y - 1));
    expect_near(c, "dot(vec4(x, y, t, 2), vec4(y, t, x, x))", x * y + y * t + t * x + 2 * x);
    expect_near(c, "cross(vec3(x, y, t), vec3(1, t, 2))", weighed(2 * y - t * t, t - 2 * x, x * t - y, 0));
    expect_near(c, "normalize(vec3(x, y, t))", weighed(x, y, t, 0) / size);
    expect_near(c, "normalize(vec2(x, y))", weighed(x, y, 0, 0) / hypot(x, y));
    expect_near(c, "faceforward(vec2(t, 1), vec2(x, y), vec2(1, 2))", x + 2 * y < 0 ? t + 2 : -t - 2);
    expect_near(c, "reflect(vec2(x, y), vec2(0.6, 0.8))",
                weighed(-0.96 * y + 0.28 * x, -0.96 * x - 0.28 * y, 0, 0));
    double sine = 1.5 * t; /* Snell's law */
    expect_near(c, "refract(vec2(t, -sqrt(1.0 - t * t)), vec2(0, 1), 1.5)",
                sine > 1 ? 0 : weighed(sine, -sqrt(1 - sine * sine), 0, 0));

    expect_near(c, "vec2(lessThan(vec2(x, y), vec2(y, y)))", x < y);
    expect_near(c, "vec2(lessThanEqual(ivec2(i, j), ivec2(j, j)))", (in.i <= in.j) + 2);
    expect_near(c, "vec2(greaterThan(uvec2(m, n), uvec2(n, n)))", in.m > in.n);
    expect_near(c, "vec2(greaterThanEqual(vec2(x, y), vec2(y, y)))", (x >= y) + 2);
    expect_near(c, "vec2(equal(ivec2(column, j), ivec2(3, j)))", (in.column == 3) + 2);
    expect_near(c, "vec2(notEqual(bvec2(x > 0.0, true), bvec2(y > 0.0, true)))", (x > 0) != (y > 0));
    expect_exactly(c, "any(bvec3(x > 2.0, y > 2.0, i > 700))", x > 2 || y > 2 || in.i > 700);
    expect_exactly(c, "all(bvec3(x < 2.0, y < 2.0, i < 700))", x < 2 && y < 2 && in.i < 700);
    expect_near(c, "vec2(not(bvec2(x > 0.0, y > 0.0)))", weighed(x < 0, y < 0, 0, 0));
}

GLSL_TEST(geometric_and_relational_functions) { check_glsl(geometric, (glsl_options){0}); }

static void matrices(glsl_checks *c, glsl_inputs in) {
    double x = in.x, y = in.y, t = in.t;
    expect_near(c, "matrixCompMult(mat2(x, y, t, 2), mat2(1, t, 3, x))",
                weighed(x + 2 * y * t, 3 * t + 4 * x, 0, 0));
    expect_near(c, "outerProduct(vec3(x, y, 1), vec2(t, 2))[0]", weighed(x, y, 1, 0) * t);
    expect_near(c, "transpose(mat2x3(x, y, t, 1, 2, 3))[1]", weighed(y, 2, 0, 0));
    expect_near(c, "determinant(mat2(x, y, t, 2))", 2 * x - y * t);
    expect_near(c, "determinant(mat3(x, y, t, 1, 2, 3, 5, 4, 7))", 2 * x + 8 * y - 6 * t);
    expect_near(c, "determinant(mat4(x, y, t, 1, 0, 1, 2, 3, 1, 0, 1, 0, 2, 1, 0, 1))",
                -2 * x + 8 * y + 2 * t - 4);
    expect_near(c, "inverse(mat2(9, y, x, 8))", weighed(8 - 2 * y, 18 - x, 0, 0) / (72 - x * y));
    expect_near(c, "inverse(mat3(steady())) * (mat3(steady()) * vec3(x, y, t))", weighed(x, y, t, 0));
    expect_near(c, "inverse(steady()) * (steady() * vec4(x, y, t, 1))", weighed(x, y, t, 1));
}

/* clang-format off */
static const char steady_source[] = GLSL(
    mat4 steady() { return mat4(9, x, y, t, 1, 8, t, x, y, 2, 9, 1, t, x, 3, 9); });
/* clang-format on */

GLSL_TEST(matrix_functions) { check_glsl(matrices, (glsl_options){.declarations = steady_source}); }

static void derivatives(glsl_checks *c, glsl_inputs in) {
    double left = in.column - in.column % 2 + 0.5;
    expect_near(c, "vec2(dFdx(3.0 * p.x - p.y), dFdy(3.0 * p.x - p.y))", weighed(3, -1, 0, 0));
    expect_near(c, "dFdx(p.x * p.x)", 2 * left + 1);
    double top = 2 * floor(next_row(c) / 2) + 0.5;
    expect_near(c, "dFdy(p.y * p.y)", 2 * top + 1);
    expect_near(c, "fwidth(vec2(p.y - p.x * p.x, dot(p, vec2(2, -5)) / 3.0))",
                weighed(2 * left + 2, 7 / 3.0, 0, 0));
}

GLSL_TEST(derivative_functions) { check_glsl(derivatives, (glsl_options){0}); }
