/* Foresees how long a loop runs, where a counter moves by a constant toward a constant. */
#include "shader/compiler/dialects/model_3/model_3.h"

#include <math.h>

enum { DEEPEST_CONDITION = 4, MOST_OPERANDS = 8 };

typedef struct counter {
    uint32_t id, next_id;
    double now, step;
} counter;

static bool find_constant(xn_m3 *self, uint32_t id, double *value) {
    if (xn_spirv_find(self->code, id)->code != SpvOpConstant) return false;
    *value = xn_m3_value(self, id)->value;
    return true;
}

static bool find_step(xn_m3 *self, const xn_op *next, counter *it) {
    bool adds = next->code == SpvOpIAdd || next->code == SpvOpFAdd;
    if (!adds && next->code != SpvOpISub && next->code != SpvOpFSub) return false;
    bool is_second = adds && next->words[3] == it->id;
    if (next->words[2 + is_second] != it->id || !find_constant(self, next->words[3 - is_second], &it->step))
        return false;
    if (!adds) it->step = -it->step;
    it->next_id = next->words[1];
    return it->step != 0;
}

static double rounds_to_bound(xn_m3 *self, const counter *it, const xn_op *comparison) {
    for (int side = 0; side < 2; side++) {
        uint32_t compared = comparison->words[2 + side];
        double bound;
        if ((compared != it->id && compared != it->next_id) ||
            !find_constant(self, comparison->words[3 - side], &bound))
            continue;
        /* One round may meet the bound, and one more then finds it passed. */
        double steps = (bound - it->now) / it->step;
        if (steps >= 0) return floor(steps) + 2;
    }
    return INFINITY;
}

static double rounds_until(xn_m3 *self, const counter *it, uint32_t condition, int depth) {
    const xn_op *op = xn_spirv_find(self->code, condition);
    if (op->code >= SpvOpIEqual && op->code <= SpvOpFUnordGreaterThanEqual)
        return rounds_to_bound(self, it, op);
    bool combines = op->code == SpvOpPhi || (op->code >= SpvOpLogicalOr && op->code <= SpvOpSelect);
    double fewest = INFINITY;
    for (uint32_t i = 2; combines && depth < DEEPEST_CONDITION && i < XN_MIN(op->count, MOST_OPERANDS); i++)
        fewest = fmin(fewest, rounds_until(self, it, op->words[i], depth + 1));
    return fewest;
}

double xn_m3_count_rounds(xn_m3 *self, const xn_op *phi, xn_scalar now, uint32_t condition) {
    counter it = {.id = phi->words[1], .now = now.value};
    for (uint32_t i = 2; phi->code == SpvOpPhi && xn_m3_is_known(now) && i < phi->count; i += 2)
        if (find_step(self, xn_spirv_find(self->code, phi->words[i]), &it))
            return rounds_until(self, &it, condition, 0);
    return INFINITY;
}
