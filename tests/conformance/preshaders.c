/* The preshaders of compiled effects: in a shader, and as the value of a state. */
#include "effect_support.h"
#include "fxb_writer.h"
#include "states.h"

#include <math.h>
#include <string.h>

enum { MOVE = 0x100, ADD = 0x204, MIP_BIAS = 172 };
enum { STATE_OPERATIONS = 9, OPERATIONS = 18, PER_SHADER = 3 };

/* The first ones may give a state too. The top digit of a code is the number of its operands. */
static const uint32_t codes[OPERATIONS] = {0x101, 0x103, 0x104, 0x200, 0x201, 0x202, 0x203, 0x208, 0x300,
                                           0x105, 0x106, 0x107, 0x108, 0x109, 0x10a, 0x10b, 0x10c, 0x206};
static const float inputs[][3] = {{-0.75f, 0.5f, 2}, {0.625f, -0.25f, 3}, {0.5f, 0.5f, -1}};

static double result_of(int operation, const float *in) {
    double a = in[0], b = in[1], c = in[2];
    return (double[OPERATIONS]){
        -a,     1 / a,  a - floor(a),   fmin(a, b), fmax(a, b),    a < b,
        a >= b, a / b,  a >= 0 ? b : c, exp2(a),    log2(fabs(a)), 1 / sqrt(fabs(a)),
        sin(a), cos(a), asin(a),        acos(a),    atan(a),       atan2(a, b)}[operation];
}

/* It works out `count` operations of the parameter In, into the outputs from 0 on. */
static fxb_preshader preshader_of(int first, uint32_t count) {
    fxb_preshader made = {{{"In", 'c', 0, 1}}, .instructions = count};
    uint32_t *end = made.code;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t code = (codes + first)[i], operands = code >> 8;
        *end++ = code << 20 | 1, *end++ = operands;
        for (uint32_t k = 0; k < operands; k++, end += 3)
            memcpy(end, (uint32_t[]){INPUT(k)}, 3 * sizeof *end);
        memcpy(end, (uint32_t[]){OUTPUT(i)}, 3 * sizeof *end), end += 3;
    }
    return made;
}

static const fxb_parameter input = {"In", FXB_FLOAT, 1, 3, .values = NULL};

TEST(a_state_takes_arithmetic_and_comparisons) {
    fxb_preshader preshaders[STATE_OPERATIONS];
    fxb_effect written = {{input}, PIXEL_PASS(&fxb_white)};
    for (int i = 0; i < STATE_OPERATIONS; i++) {
        preshaders[i] = preshader_of(i, 1);
        written.techniques[0].states[1 + i] =
            (fxb_state){MIP_BIAS, .expression = &preshaders[i], .slot = (uint32_t)i};
    }
    xn_effect effect = load_fxb(&written);
    for (int round = 0; round < COUNT_OF(inputs); round++) {
        xn_effect_set_floats(device, effect, "In", inputs[round], 3);
        xn_effect_apply(device, effect, 0);
        xn_states states = current_states();
        for (int i = 0; i < STATE_OPERATIONS; i++) {
            in_case("0x%x of %g", codes[i], (double)inputs[round][0]);
            assert_float_equal(states.samplers[i].mip_bias, result_of(i, inputs[round]), 1e-6);
        }
    }
}

/* The shader shows -4 to 4 as 0 to 1. */
static uint8_t level_of(double result) { return (uint8_t)lround((result / 8 + 0.5) * 255); }

TEST(a_shader_takes_every_operation) {
    for (int first = 0; first < OPERATIONS; first += PER_SHADER) {
        fxb_preshader preshader = preshader_of(first, PER_SHADER);
        fxb_shader pixel = {.assembly =
                                "ps_2_0\n def c1, 0.125, 0.5, 1, 0\n mov r0, c0\n mad r0, r0, c1.x, c1.y\n"
                                "mov r0.w, c1.z\n mov oC0, r0\n",
                            .preshader = &preshader};
        xn_effect effect = load_fxb(&(fxb_effect){{input}, PIXEL_PASS(&pixel)});
        for (int round = 0; round < COUNT_OF(inputs); round++) {
            const float *in = inputs[round];
            in_case("from 0x%x, of %g", codes[first], (double)in[0]);
            xn_effect_set_floats(device, effect, "In", in, 3);
            assert_all_near(shade_white(batch, effect),
                            RGBA(level_of(result_of(first, in)), level_of(result_of(first + 1, in)),
                                 level_of(result_of(first + 2, in)), 255),
                            1);
        }
    }
}

TEST(a_shader_takes_an_indexed_array_a_count_of_rounds_and_a_bool) {
    static const fxb_preshader preshader = {{{"Index", 'c', 0, 1}, {"Reds", 'c', 1, 3}},
                                            {1},
                                            3,
                                            {OPERATION(MOVE, 1, 1), INPUT_AT(4, 0), OUTPUT(0),
                                             OPERATION(ADD, 1, 2), INPUT(0), LITERAL(0), INT_OUTPUT(4),
                                             OPERATION(MOVE, 1, 1), INPUT(0), BOOL_OUTPUT(4)}};
    fxb_shader pixel = {
        .assembly = "ps_3_0\n def c1, 0, 0.2, 1, 0\n mov r0, c1.xxxz\n mov r0.x, c0.x\n"
                    "rep i1\n add r0.y, r0.y, c1.y\n endrep\n if b1\n mov r0.z, c1.z\n endif\n mov oC0, r0\n",
        .preshader = &preshader};
    xn_effect effect =
        load_fxb(&(fxb_effect){{{"Index", FXB_INT, 1, 1, .values = NULL},
                                {"Reds", FXB_FLOAT, 1, 1, 3, .values = (float[]){0.8f, 0.4f, 0}}},
                               PIXEL_PASS(&pixel)});
    for (int i = 0; i < 3; i++) {
        in_case("%d", i);
        xn_effect_set_int(device, effect, "Index", i);
        assert_all_near(shade_white(batch, effect),
                        RGBA((uint8_t)(204 - 102 * i), (uint8_t)(51 * (i + 1)), i ? 255 : 0, 255), 1);
    }
}
