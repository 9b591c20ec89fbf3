/* The operators, types and statements of GLSL ES 3.00. */
#include "glsl_checks.h"

#include <stdlib.h>

static void operators(glsl_checks *c, glsl_inputs in) {
    double x = in.x, y = in.y, t = in.t;
    int i = in.i, j = in.j;
    uint32_t m = in.m, n = in.n;
    expect_near(c, "-x * y + t / x - 2.0", -x * y + t / x - 2);
    expect_exactly(c, "-i * j + 7 - column", -i * j + 7 - in.column);
    expect_exactly(c, "i / j", i / j);
    expect_exactly(c, "abs(i) % j", abs(i) % j);
    expect_exactly(c, "int(m >> 1) % j", (m >> 1) % (uint32_t)j);
    expect_exactly(c, "(ivec2(m >> 1, n >> 1) % 1000).y", (n >> 1) % 1000);
    expect_exactly(c, "m * n + m - 5u", m * n + m - 5);
    expect_exactly(c, "m / uint(j)", m / (uint32_t)j);
    expect_exactly(c, "m % (n | 1u)", m % (n | 1));
    expect_exactly(c, "(m & n) ^ (~m | 0x5a5u)", (m & n) ^ (~m | 0x5a5u));
    expect_exactly(c, "m << j", m << j);
    expect_exactly(c, "m >> j", m >> j);
    expect_exactly(c, "i >> column", (int64_t)floor(ldexp(i, -in.column)));
    expect_near(c, "vec4(x < y, x <= x, x > t, y >= t)", weighed(x<y, 1, x> t, y >= t));
    expect_near(c, "vec4(i < j, column <= 5, i > -j, column >= 5)",
                weighed(i<j, in.column <= 5, i> - j, in.column >= 5));
    expect_near(c, "vec4(m < n, m <= 0x80000000u, m > 5u, n >= m)",
                weighed(m < n, m <= 0x80000000u, m > 5, n >= m));
    expect_exactly(c, "vec2(column, t) == vec2(3, t)", in.column == 3);
    expect_exactly(c, "mat2(float(column)) != mat2(4.0)", in.column != 4);
    expect_near(c, "vec4(x > 0.0 && i > 0, x > 0.0 || i > 0, x > 0.0 ^^ i > 0, !(i > 0))",
                weighed(x > 0 && i > 0, x > 0 || i > 0, (x > 0) != (i > 0), i <= 0));
    expect_near(c, "i > 0 ? vec2(x, y) : vec2(t)", i > 0 ? x + 2 * y : 3 * t);
    expect_exactly(c, "assignments()", ((((((i + 3) * j - 1) / 2 & 0xff0) | 5) ^ 9) % 100 << 3 >> 1) + 2);
    expect_exactly(c, "side_effects()", i > 0 ? 111 : 1001);

    expect_exactly(c, "int(x)", (int)x);
    expect_exactly(c, "uint(t * 4e9) >> 12", (uint32_t)(t * 4e9) >> 12);
    expect_near(c, "vec3(float(i), float(m) / 1e6, float(bool(column)))",
                weighed(i, m / 1e6, in.column != 0, 0));
    expect_near(c, "vec4(vec2(x, y), t, 1).wzxx", weighed(1, t, x, x));
    expect_near(c, "swizzled()", weighed(y, 2, t + 3, x));

    expect_near(c, "mat2x3(x, y, t, 1, 2, 3) * vec2(t, 2)", weighed(x * t + 2, y * t + 4, t * t + 6, 0));
    expect_near(c, "vec3(1, t, 2) * mat2x3(x, y, t, 1, 2, 3)", weighed(x + t * y + 2 * t, 7 + 2 * t, 0, 0));
    expect_near(c, "mat3x2(x, y, t, 1, 2, 3) * mat2x3(1, 0, 2, 0, t, 1)",
                weighed(x + 4 + 2 * (y + 6), t * t + 2 + 2 * (t + 3), 0, 0));
    expect_near(c, "(mat2(x) * 2.0 - mat2(1, y, t, 0)) / 4.0",
                weighed(2 * x - 1 - 2 * y, 4 * x - t, 0, 0) / 4);
    expect_near(c, "mat3(mat2(x, y, t, 2))", weighed(x + 2 * y, t + 4, 3, 0));
}

/* clang-format off */
static const char operator_helpers[] = GLSL(
    int assignments() {
        int v = i;
        v += 3;
        v *= j;
        v -= 1;
        v /= 2;
        v &= 0xff0;
        v |= 5;
        v ^= 9;
        v %= 100;
        v <<= 3;
        v >>= 1;
        int before = v++;
        ++v;
        v--;
        return (before++, v + before - --before);
    }
    int side_effects() {
        int v = 1;
        bool both = i > 0 && (v += 10) > 0, either = i > 0 || (v += 1000) > 0;
        return both && either ? v += 100 : v;
    }
    vec4 swizzled() {
        vec4 v = vec4(1, 2, 3, 4);
        v.wx = vec2(x, y);
        v.b += t;
        return v;
    });
/* clang-format on */

GLSL_TEST(operators_and_constructors) {
    check_glsl(operators, (glsl_options){.declarations = operator_helpers});
}

static int collatz_steps(int value) {
    int steps = 0;
    for (; value != 1; steps++) value = value % 2 ? 3 * value + 1 : value / 2;
    return steps;
}

static int first_factor(int value) {
    int factor = 2;
    while (factor < value && value % factor) factor++;
    return factor < value ? factor : -1;
}

static void statements(glsl_checks *c, glsl_inputs in) {
    static const int by_case[] = {11, 10, 1000, 1100, 1000, 7};
    int j = in.j, odd = (j < 20 ? j : 20) / 2;
    expect_near(c, "branches()", in.x > 1 ? in.y : in.x > -1 ? (in.i > 0 ? 5 : in.t) : -1);
    expect_near(c, "unrolled()", 10 * in.x);
    expect_exactly(c, "collatz(j)", collatz_steps(j));
    expect_exactly(c, "sum_of_odd()", (int64_t)odd * odd);
    expect_exactly(c, "at_least_once()", in.column ? in.column : 1);
    expect_exactly(c, "first_factor(j + 20)", first_factor(j + 20));
    expect_exactly(c, "triangle()", in.column * (in.column + 1) / 2);
    expect_exactly(c, "cases(column % 6)", by_case[in.column % 6]);
    expect_exactly(c, "early_default(column % 4)", in.column % 4 == 0 ? 100 : in.column % 4 == 2 ? 10 : 11);
    expect_exactly(c, "shared_default(column % 4)", in.column % 4 == 1 ? 5 : 6 + in.column);
    expect_exactly(c, "switch_in_loop()", in.column / 3 + 10 * (in.column - (in.column + 2) / 3));
    expect_near(c, "outputs()", weighed(in.x + 1, 2 * in.y, in.t, 0));
    expect_exactly(c, "count() + 10 * count()", 21);
    expect_near(c, "march()", 3 - sqrt(1 - in.t * in.t / 4));
}

/* clang-format off */
static const char statement_helpers[] = GLSL(
    float branches() {
        float v = -1.0;
        if (x > 1.0) v = y;
        else if (x > -1.0) {
            if (i > 0) return 5.0;
            v = t;
        }
        return v;
    }
    float unrolled() {
        float sum = 0.0;
        for (int k = 1; k <= 4; k++) sum += float(k) * x;
        return sum;
    }
    int collatz(int v) {
        int steps = 0;
        while (v != 1) {
            v = v % 2 == 1 ? 3 * v + 1 : v / 2;
            steps++;
        }
        return steps;
    }
    int sum_of_odd() {
        int sum = 0;
        for (int k = 0; k < j; k++) {
            if (k % 2 == 0) continue;
            if (k > 20) break;
            sum += k;
        }
        return sum;
    }
    int at_least_once() {
        int k = 0;
        do k++;
        while (k < column);
        return k;
    }
    int first_factor(int v) {
        for (int a = 2; a < min(v, 200); a++)
            for (int b = a; a * b <= v; b++)
                if (a * b == v) return a;
        return -1;
    }
    int triangle() {
        int sum = 0;
        for (int a = 0; a < column && a < 200; a++)
            for (int b = 0; b <= a; b++) sum++;
        return sum;
    }
    int cases(int which) {
        int v = 0;
        switch (which) {
        case 0: v += 1;
        case 1: v += 10; break;
        case 3: v += 100;
        default: v += 1000; break;
        case 5: return 7;
        }
        return v;
    }
    int early_default(int which) {
        int v = 0;
        switch (which) {
        case 0: v += 100; break;
        default: v += 1;
        case 2: v += 10;
        }
        return v;
    }
    int shared_default(int which) {
        switch (which) {
        case 0:
        default: return 6 + column;
        case 1: return 5;
        }
    }
    int switch_in_loop() {
        int v = 0;
        for (int k = 0; k < column; k++) {
            switch (k % 3) {
            case 0: continue;
            case 1: break;
            default: v++;
            }
            v += 10;
        }
        return v;
    }
    void change(inout float a, out float b, float copy) {
        a += 1.0;
        b = 2.0 * y;
        copy = 0.0;
    }
    vec3 outputs() {
        vec3 v = vec3(x, 0, t);
        change(v.x, v.y, v.z);
        return v;
    }
    int calls = 0;
    int count() { return ++calls; }
    float march() {
        float along = 0.0;
        for (int k = 0; k < 200; k++) {
            float gap = length(vec2(t / 2.0, along - 3.0)) - 1.0;
            if (gap < 1e-5) break;
            along += gap;
        }
        return along;
    });
/* clang-format on */

GLSL_TEST(branches_loops_and_functions) {
    check_glsl(statements, (glsl_options){.declarations = statement_helpers});
}

static void unbounded_loops(glsl_checks *c, glsl_inputs in) {
    expect_exactly(c, "pairs()", in.column * (in.column + 1) / 2);
}

GLSL_TEST(loops_with_no_constant_bound_nest) {
    require_in_shaders("unbounded loops");
    check_glsl(unbounded_loops, (glsl_options){.declarations = "int pairs() { int sum = 0;"
                                                               "for (int a = 0; a < column; a++)"
                                                               "    for (int b = 0; b <= a; b++) sum++;"
                                                               "return sum; }"});
}

static float stored(int index) { return (float)(index * index % 17); }

static void set_uniforms(xn_effect effect) {
    float values[24];
    for (int i = 0; i < COUNT_OF(values); i++) values[i] = stored(i);
    xn_effect_set_floats(test_device(), effect, "turns", values, 24);
    xn_effect_set_floats(test_device(), effect, "lamps[1].reach", values + 3, 3);
    xn_effect_set_bool(test_device(), effect, "lamps[1].on", true);
    xn_effect_set_int(test_device(), effect, "rounds", 5);
}

static void aggregates(glsl_checks *c, glsl_inputs in) {
    static const int primes[] = {2, 3, 5, 7, 11, 13, 17, 19};
    double parts[] = {in.x, in.y, in.t, 4};
    int k = in.column % 4;
    expect_exactly(c, "PRIMES[column / 2] + PRIMES.length()", primes[in.column / 2] + 8);
    expect_near(c, "float[](x, y, t, 4.0)[column % 4]", parts[k]);
    expect_near(c, "vec4(x, y, t, 4)[column % 4]", parts[k]);
    expect_near(c, "mat2(x, y, t, 4)[column % 4 / 2][column % 2]", parts[k]);
    expect_near(c, "with_component()", weighed(k == 0, k == 1, k == 2, k == 3) * in.x);
    double low = fmin(in.x, fmin(in.y, in.t)), high = fmax(in.x, fmax(in.y, in.t));
    expect_near(c, "sorted()", weighed(low, in.x + in.y + in.t - low - high, high, 0));
    expect_near(c, "nested()", in.column % 2 ? weighed(in.x, in.y, 0, 0) : weighed(in.x + 1, in.y, in.t, 0));
    expect_exactly(c, "Pair(column, vec2(t)) == Pair(5, vec2(t))", in.column == 5);
    expect_exactly(c, "int[](j, column) != int[](j, 6)", in.column != 6);
    int first = 6 * k + 3 * (in.column / 8);
    expect_near(c, "turns[column % 4][column / 8]",
                weighed(stored(first), stored(first + 1), stored(first + 2), 0));
    expect_near(c, "lamps[column % 2].on ? lamps[column % 2].reach[column % 3] : -1.0",
                in.column % 2 ? stored(3 + in.column % 3) : -1);
    expect_exactly(c, "uniform_loop()", in.i > 0 ? 28 : 0);
    expect_near(c, "through_swizzle()",
                k % 3 == 0   ? weighed(1, 2, 3, in.x)
                : k % 3 == 1 ? weighed(1, in.x, 3, 4)
                             : weighed(in.x, 2, 3, 4));
    expect_near(c, "copied()", in.column % 2 ? weighed(stored(3), in.x, stored(4), 0) : 2 * in.x);
    int found = in.x > 0 ? 0 : in.y > 0 ? 1 : 2;
    expect_near(c, "first_positive()", weighed(in.x, in.y, in.t, 0) + (found + 1) * parts[found]);
}

/* clang-format off */
static const char aggregate_helpers[] = GLSL(
    const int PRIMES[8] = int[](2, 3, 5, 7, 11, 13, 17, 19);
    struct Pair {
        int key;
        vec2 value;
    };
    struct Group {
        Pair pairs[2];
        float extra;
    };
    struct Lamp {
        bool on;
        float reach[3];
    };
    layout(std140) uniform Block {
        mat2x3 turns[4];
        Lamp lamps[2];
        int rounds;
    };
    vec4 with_component() {
        vec4 v = vec4(0);
        v[column % 4] = x;
        return v;
    }
    vec3 sorted() {
        float v[3] = float[](x, y, t);
        for (int a = 1; a < 3; a++) {
            float kept = v[a];
            int b = a;
            for (; b > 0 && kept < v[b - 1]; b--) v[b] = v[b - 1];
            v[b] = kept;
        }
        return vec3(v[0], v[1], v[2]);
    }
    Group touched(Group group, int which) {
        group.pairs[which].value.x += 1.0;
        if (which == 0) group.extra = t;
        return group;
    }
    vec3 nested() {
        Pair pair = Pair(1, vec2(x, y));
        Group group = touched(Group(Pair[](pair, pair), 0.0), column % 2);
        return vec3(group.pairs[0].value, group.extra);
    }
    vec4 through_swizzle() {
        vec4 v = vec4(1, 2, 3, 4);
        v.wyx[column % 4 % 3] = x;
        return v;
    }
    vec3 copied() {
        Lamp first = lamps[column % 2], second = first;
        second.reach[1] = x;
        return vec3(second.reach[0], second.reach[1], first.reach[1]);
    }
    vec3 first_positive() {
        float v[3] = float[](x, y, t);
        int k = 0;
        while (v[k] < 0.0) k++;
        v[k] *= 2.0;
        return vec3(v[0], v[1], v[2]);
    }
    int uniform_loop() {
        int sum = 0;
        if (i > 0)
            for (int k = 0; k < rounds; k++) sum += PRIMES[k];
        return sum;
    });
/* clang-format on */

GLSL_TEST(arrays_structs_and_uniform_blocks) {
    check_glsl(aggregates, (glsl_options){.prepare = set_uniforms, .declarations = aggregate_helpers});
}

/* clang-format off */
static const char discarding_source[] = GLSL(
    out vec4 color;
    void drop_if(bool unwanted) {
        if (unwanted) discard;
    }
    void main() {
        ivec2 at = ivec2(gl_FragCoord.xy);
        for (int k = 0; k <= at.x; k++) drop_if(k == 9);
        if (at.y >= 5) discard;
        color = vec4(0, 1, 0, 1);
    });
/* clang-format on */

TEST(discard_ends_a_pixel_from_any_depth) {
    require_capability(XN_CAP_CUSTOM_EFFECTS);
    xn_effect effect = make_effect(device, &(xn_effect_desc){.source = discarding_source});
    xn_sprite_batch_begin(batch, &(xn_batch_desc){.effect = effect});
    xn_draw_rect(batch, solid_texture(1, 1, WHITE), RECT(0, 0, SIDE, SIDE), WHITE, NULL);
    xn_sprite_batch_end(batch);
    assert_only(screen(), RECT(0, 0, 9, 5), GREEN);
}
