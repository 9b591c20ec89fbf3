/* Proves how long a loop can run, where a counter moves by a constant toward a limit that constants bound. */
#include "shader/compiler/dialects/model_3/model_3.h"

#include <math.h>

enum { DEEPEST = 6 };

typedef struct range {
    double least, most;
} range;

static const range ANY = {-INFINITY, INFINITY};

typedef struct counter {
    uint32_t id, next_id;
    range now;
    double step;
} counter;

static range find_range(xn_m3 *self, uint32_t id, uint32_t component, int depth);

static range lesser(range a, range b) { return (range){fmin(a.least, b.least), fmin(a.most, b.most)}; }
static range greater(range a, range b) { return (range){fmax(a.least, b.least), fmax(a.most, b.most)}; }

static range range_of_call(xn_m3 *self, const xn_op *op, uint32_t component, int depth) {
    uint32_t function = op->words[3];
    if (function < GLSLstd450FMin || function > GLSLstd450SClamp) return ANY;
    range a = find_range(self, op->words[4], component, depth),
          b = find_range(self, op->words[5], component, depth);
    if (function <= GLSLstd450SMin) return lesser(a, b);
    if (function <= GLSLstd450SMax) return greater(a, b);
    return lesser(greater(a, b), find_range(self, op->words[6], component, depth));
}

static range find_range(xn_m3 *self, uint32_t id, uint32_t component, int depth) {
    const xn_op *op = xn_spirv_find(self->code, id);
    if (++depth > DEEPEST) return ANY;
#define OPERAND(word) find_range(self, op->words[word], component, depth)
    range a, b;
    switch (op->code) {
    case SpvOpConstant:
    case SpvOpConstantComposite:
        a.least = a.most = xn_m3_value(self, id)[component].value;
        return isfinite(a.least) ? a : ANY;
    case SpvOpCompositeExtract:
        if (xn_type_of(self->code, op->words[2])->code != SpvOpTypeVector) return ANY;
        return find_range(self, op->words[2], op->words[3], depth);
    case SpvOpConvertSToF:
    case SpvOpConvertUToF: return OPERAND(2);
    case SpvOpConvertFToS: a = OPERAND(2); return (range){trunc(a.least), trunc(a.most)};
    case SpvOpSNegate:
    case SpvOpFNegate: a = OPERAND(2); return (range){-a.most, -a.least};
    case SpvOpIAdd:
    case SpvOpFAdd: a = OPERAND(2), b = OPERAND(3); return (range){a.least + b.least, a.most + b.most};
    case SpvOpISub:
    case SpvOpFSub: a = OPERAND(2), b = OPERAND(3); return (range){a.least - b.most, a.most - b.least};
    case SpvOpExtInst: return range_of_call(self, op, component, depth);
    default: return ANY;
    }
#undef OPERAND
}

static bool find_step(xn_m3 *self, const xn_op *next, counter *it) {
    bool adds = next->code == SpvOpIAdd || next->code == SpvOpFAdd;
    if (!adds && next->code != SpvOpISub && next->code != SpvOpFSub) return false;
    bool is_second = adds && next->words[3] == it->id;
    if (next->words[2 + is_second] != it->id) return false;
    range step = find_range(self, next->words[3 - is_second], 0, 0);
    it->step = adds ? step.least : -step.least;
    it->next_id = next->words[1];
    return step.least == step.most && it->step != 0;
}

/* 1 for a test that its first operand is the greater, -1 for the lesser, and 0 for one of equality. */
static int direction_of(SpvOp code) {
    if (code >= SpvOpUGreaterThan && code <= SpvOpSLessThanEqual) return code < SpvOpULessThan ? 1 : -1;
    if (code < SpvOpFOrdLessThan) return 0;
    return (code - SpvOpFOrdLessThan) / 2 % 2 ? 1 : -1;
}

static double rounds_to_limit(xn_m3 *self, const counter *it, const xn_op *comparison, bool outcome) {
    int side = comparison->words[2] != it->id && comparison->words[2] != it->next_id;
    uint32_t compared = comparison->words[2 + side];
    if (compared != it->id && compared != it->next_id) return INFINITY;
    range limit = find_range(self, comparison->words[3 - side], 0, 0);
    double steps = (it->step > 0 ? limit.most - it->now.least : limit.least - it->now.most) / it->step;
    double approach = direction_of(comparison->code) * (side ? -it->step : it->step);
    bool meets = limit.least == limit.most && it->now.least == it->now.most && steps == floor(steps) &&
                 steps >= (compared == it->next_id) &&
                 comparison->code == (outcome ? SpvOpIEqual : SpvOpINotEqual);
    if (!meets && (outcome ? approach <= 0 : approach >= 0)) return INFINITY;
    if (it->step != floor(it->step)) steps *= 1.01; /* for the rounding of each sum */
    /* One round may meet the limit, and one more then finds it passed. */
    return floor(fmax(steps, 0)) + 2;
}

/* The branch that ends a block. */
static const xn_op *branch_of(const xn_spirv *code, uint32_t label) {
    const xn_op *op = xn_spirv_find(code, label);
    while (!xn_m3_ends_block(op->code)) op = op->next;
    return op;
}

static double rounds_until(xn_m3 *self, const counter *it, uint32_t condition, bool outcome, int depth);

/* An && or || that skips its second operand is a phi, to which the first one branches straight. */
static double rounds_until_phi(xn_m3 *self, const counter *it, const xn_op *phi, bool outcome, int depth) {
    const xn_op *label = phi;
    while (label->code != SpvOpLabel) label = label->previous;
    for (int first = 2; phi->count == 6 && first < 6; first += 2) {
        const xn_op *branch = branch_of(self->code, phi->words[first + 1]);
        if (branch->code != SpvOpBranchConditional || branch->words[outcome ? 1 : 2] != label->words[0] ||
            branch->previous->code != SpvOpSelectionMerge)
            continue;
        if (phi->words[first] == branch->words[0] || xn_spirv_find(self->code, phi->words[first])->code ==
                                                         (outcome ? SpvOpConstantTrue : SpvOpConstantFalse))
            return fmin(rounds_until(self, it, branch->words[0], outcome, depth),
                        rounds_until(self, it, phi->words[6 - first], outcome, depth));
    }
    return INFINITY;
}

static double rounds_until(xn_m3 *self, const counter *it, uint32_t condition, bool outcome, int depth) {
    const xn_op *op = xn_spirv_find(self->code, condition);
    if (++depth > DEEPEST) return INFINITY;
    if (op->code >= SpvOpIEqual && op->code <= SpvOpFUnordGreaterThanEqual)
        return rounds_to_limit(self, it, op, outcome);
    if (op->code == SpvOpLogicalNot) return rounds_until(self, it, op->words[2], !outcome, depth);
    if (op->code == SpvOpPhi) return rounds_until_phi(self, it, op, outcome, depth);
    if (op->code != (outcome ? SpvOpLogicalOr : SpvOpLogicalAnd)) return INFINITY;
    return fmin(rounds_until(self, it, op->words[2], outcome, depth),
                rounds_until(self, it, op->words[3], outcome, depth));
}

double xn_m3_count_rounds(xn_m3 *self, const xn_op *phi, xn_scalar now, uint32_t condition, bool outcome) {
    counter it = {.id = phi->words[1]};
    for (int next = 2; phi->code == SpvOpPhi && phi->count == 6 && next < 6; next += 2) {
        if (!find_step(self, xn_spirv_find(self->code, phi->words[next]), &it)) continue;
        it.now = xn_m3_is_known(now) ? (range){now.value, now.value}
                                     : find_range(self, phi->words[6 - next], 0, 0);
        return rounds_until(self, &it, condition, outcome, 0);
    }
    return INFINITY;
}
