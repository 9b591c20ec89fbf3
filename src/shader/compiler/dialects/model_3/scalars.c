/* Arithmetic on symbols. Only what is exact in every C library is folded. */
#include "shader/compiler/dialects/model_3/model_3.h"

#include <math.h>

void xn_m3_add_instruction(xn_m3 *self, xn_m3_instruction instruction) {
    /* Many of them will turn out to be unused. */
    if (self->instructions.size / sizeof instruction > 4ull * XN_M3_MOST_INSTRUCTIONS)
        xn_refuse(self->translation, "it takes over the %d instructions of shader model 3",
                  XN_M3_MOST_INSTRUCTIONS);
    xn_append(self->job, &self->instructions, &instruction, sizeof instruction);
}

xn_scalar xn_m3_compute(xn_m3 *self, xn_m3_instruction instruction) {
    instruction.result = self->temporaries + 1;
    self->temporaries += xn_m3_samples(instruction.opcode) ? 4 : 1;
    xn_m3_add_instruction(self, instruction);
    return xn_m3_temporary(instruction.result);
}

xn_scalar xn_m3_apply(xn_m3 *self, xn_m3_opcode opcode, xn_scalar x) {
    return xn_m3_compute(self, (xn_m3_instruction){opcode, .sources = {x}});
}

static xn_scalar combine(xn_m3 *self, xn_m3_opcode opcode, xn_scalar a, xn_scalar b) {
    return xn_m3_compute(self, (xn_m3_instruction){opcode, .sources = {a, b}});
}

static bool are_known(xn_scalar a, xn_scalar b) { return xn_m3_is_known(a) && xn_m3_is_known(b); }

xn_scalar xn_m3_negate(xn_scalar x) {
    if (xn_m3_is_known(x)) return xn_m3_literal(-x.value);
    x.is_negated = !x.is_negated;
    return x;
}

xn_scalar xn_m3_abs(xn_m3 *self, xn_scalar x) {
    if (xn_m3_is_known(x)) return xn_m3_literal(fabsf(x.value));
    x.is_absolute = true;
    x.is_negated = false;
    /* An instruction takes the modifier on all its constants or on none. */
    return x.source == XN_M3_UNIFORM ? xn_m3_apply(self, XN_M3_MOV, x) : x;
}

xn_scalar xn_m3_floor(xn_m3 *self, xn_scalar x) {
    return xn_m3_is_known(x) ? xn_m3_literal(floorf(x.value))
                             : xn_m3_subtract(self, x, xn_m3_apply(self, XN_M3_FRC, x));
}

xn_scalar xn_m3_truncate(xn_m3 *self, xn_scalar x) {
    xn_scalar whole = xn_m3_floor(self, xn_m3_abs(self, x));
    return xn_m3_by_sign(self, x, whole, xn_m3_negate(whole));
}

xn_scalar xn_m3_not(xn_m3 *self, xn_scalar x) { return xn_m3_subtract(self, xn_m3_literal(1), x); }

xn_scalar xn_m3_add(xn_m3 *self, xn_scalar a, xn_scalar b) {
    if (are_known(a, b)) return xn_m3_literal(a.value + b.value);
    return xn_m3_is(a, 0) ? b : xn_m3_is(b, 0) ? a : combine(self, XN_M3_ADD, a, b);
}

xn_scalar xn_m3_subtract(xn_m3 *self, xn_scalar a, xn_scalar b) {
    return xn_m3_add(self, a, xn_m3_negate(b));
}

static bool is_trivial_factor(xn_scalar x) { return xn_m3_is(x, 0) || xn_m3_is(x, 1) || xn_m3_is(x, -1); }

xn_scalar xn_m3_multiply(xn_m3 *self, xn_scalar a, xn_scalar b) {
    if (are_known(a, b)) return xn_m3_literal(a.value * b.value);
    if (is_trivial_factor(b)) return b.value == 0 ? xn_m3_literal(0) : b.value == 1 ? a : xn_m3_negate(a);
    return is_trivial_factor(a) ? xn_m3_multiply(self, b, a) : combine(self, XN_M3_MUL, a, b);
}

xn_scalar xn_m3_scale(xn_m3 *self, xn_scalar x, float factor) {
    return xn_m3_multiply(self, x, xn_m3_literal(factor));
}

xn_scalar xn_m3_divide(xn_m3 *self, xn_scalar a, xn_scalar b) {
    if (are_known(a, b)) return xn_m3_literal(a.value / b.value);
    return xn_m3_multiply(self, a,
                          xn_m3_is_known(b) ? xn_m3_literal(1 / b.value) : xn_m3_apply(self, XN_M3_RCP, b));
}

xn_scalar xn_m3_min(xn_m3 *self, xn_scalar a, xn_scalar b) {
    return !are_known(a, b) ? combine(self, XN_M3_MIN, a, b) : a.value < b.value ? a : b;
}

xn_scalar xn_m3_max(xn_m3 *self, xn_scalar a, xn_scalar b) {
    return !are_known(a, b) ? combine(self, XN_M3_MAX, a, b) : a.value > b.value ? a : b;
}

/* Only a vertex shader compares, and only a pixel shader has `cmp`. */
static xn_scalar compare(xn_m3 *self, xn_m3_opcode opcode, xn_scalar a, xn_scalar b) {
    if (!self->is_pixel && !are_known(a, b)) return combine(self, opcode, a, b);
    float at_least = opcode == XN_M3_SGE ? 1 : 0;
    return xn_m3_by_sign(self, xn_m3_subtract(self, a, b), xn_m3_literal(at_least),
                         xn_m3_literal(1 - at_least));
}

xn_scalar xn_m3_less(xn_m3 *self, xn_scalar a, xn_scalar b) { return compare(self, XN_M3_SLT, a, b); }
xn_scalar xn_m3_at_least(xn_m3 *self, xn_scalar a, xn_scalar b) { return compare(self, XN_M3_SGE, a, b); }

xn_scalar xn_m3_equal(xn_m3 *self, xn_scalar a, xn_scalar b) {
    return xn_m3_at_least(self, xn_m3_literal(0), xn_m3_abs(self, xn_m3_subtract(self, a, b)));
}

xn_scalar xn_m3_multiply_add(xn_m3 *self, xn_scalar a, xn_scalar b, xn_scalar c) {
    if (are_known(a, b) || is_trivial_factor(a) || is_trivial_factor(b) || xn_m3_is(c, 0))
        return xn_m3_add(self, xn_m3_multiply(self, a, b), c);
    return xn_m3_compute(self, (xn_m3_instruction){XN_M3_MAD, .sources = {a, b, c}});
}

static bool are_same(xn_scalar a, xn_scalar b) {
    return a.source == b.source && a.is_absolute == b.is_absolute && a.is_negated == b.is_negated &&
           a.is_integer == b.is_integer && a.index == b.index;
}

xn_scalar xn_m3_by_sign(xn_m3 *self, xn_scalar x, xn_scalar not_negative, xn_scalar negative) {
    if (xn_m3_is_known(x)) return x.value >= 0 ? not_negative : negative;
    if (negative.source == XN_M3_UNDEFINED || are_same(not_negative, negative)) return not_negative;
    if (not_negative.source == XN_M3_UNDEFINED) return negative;
    return xn_m3_compute(self, (xn_m3_instruction){XN_M3_CMP, .sources = {x, not_negative, negative}});
}

xn_scalar xn_m3_select(xn_m3 *self, xn_scalar truth, xn_scalar yes, xn_scalar no) {
    if (xn_m3_is_known(no) && xn_m3_is_known(yes) && no.value == 0 && yes.value == 1) return truth;
    return xn_m3_by_sign(self, xn_m3_negate(truth), no, yes);
}

xn_scalar xn_m3_dot(xn_m3 *self, const xn_scalar *a, uint32_t a_step, const xn_scalar *b, uint32_t count) {
    xn_scalar sum = xn_m3_literal(0);
    for (size_t i = 0; i < count; i++) sum = xn_m3_multiply_add(self, a[i * a_step], b[i], sum);
    return sum;
}
