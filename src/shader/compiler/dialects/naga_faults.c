/* Rewrites what wgpu's translator, naga, would take and then get wrong, or abort on. */
#include "shader/compiler/dialects/dialects.h"

/* naga leaves the offset out. */
static void add_offset_to_fetch(xn_spirv *code, xn_op *fetch) {
    enum { MASK = 4, OFFSETS = SpvImageOperandsConstOffsetMask | SpvImageOperandsOffsetMask };
    if (fetch->count <= MASK || !(fetch->words[MASK] & OFFSETS)) return;
    xn_place at = {code, fetch};
    fetch->words[3] = XN_EMIT(at, IAdd, xn_type_of(code, fetch->words[3])->words[0], fetch->words[3],
                              fetch->words[--fetch->count]);
    fetch->words[MASK] &= ~(uint32_t)OFFSETS;
}

/* naga goes through floats, which hold only 24 bits. */
static void expand_modulo(xn_spirv *code, xn_op *op) {
    xn_place at = {code, op};
    uint32_t width = xn_width(xn_spirv_find(code, op->words[0]));
    uint32_t type = xn_int_type(code, width), truth = xn_bool_type(code, width);
    uint32_t x = xn_cast_bits(at, type, op->words[2]), y = xn_cast_bits(at, type, op->words[3]);
    uint32_t zero = xn_splat(code, xn_int(code, 0), width);
    uint32_t rest = XN_EMIT(at, ISub, type, x, XN_EMIT(at, IMul, type, y, XN_EMIT(at, SDiv, type, x, y)));
    uint32_t signs_differ = XN_EMIT(at, SLessThan, truth, XN_EMIT(at, BitwiseXor, type, rest, y), zero);
    uint32_t moved = XN_EMIT(at, IAdd, type, rest, XN_EMIT(at, Select, type, signs_differ, y, zero));
    uint32_t result = XN_EMIT(at, Select, type, XN_EMIT(at, IEqual, truth, rest, zero), zero, moved);
    xn_yield(at, xn_cast_bits(at, op->words[0], result));
}

/* naga makes it false for NaN. */
static void expand_inequality(xn_spirv *code, xn_op *op) {
    xn_place at = {code, op};
    uint32_t equal = XN_EMIT(at, FOrdEqual, op->words[0], op->words[2], op->words[3]);
    xn_yield(at, XN_EMIT(at, LogicalNot, op->words[0], equal));
}

/* naga has the geometric functions only for vectors, so a scalar becomes one that lies along x. */
static void widen_geometry(xn_spirv *code, xn_op *call) {
    enum { FIRST = 4 };
    uint32_t function = call->words[3];
    if (function < GLSLstd450Normalize || function > GLSLstd450Refract ||
        call->words[0] != xn_float_type(code, 1))
        return;
    xn_place at = {code, call};
    uint32_t pair = xn_float_type(code, 2), end = call->count - (function == GLSLstd450Refract);
    for (uint32_t i = FIRST; i < end; i++)
        call->words[i] = XN_EMIT(at, CompositeConstruct, pair, call->words[i], xn_spirv_float(code, 0));
    uint32_t wide =
        xn_spirv_emit(code, call, SpvOpExtInst, pair, (xn_words){call->words + 2, call->count - 2});
    xn_yield(at, xn_components(at, wide, 0, 1));
}

/* naga has them only for scalars. */
static void expand_vector_logic(xn_spirv *code, xn_op *op) {
    const uint32_t *old = op->words;
    if (xn_width(xn_spirv_find(code, old[0])) == 1) return;
    bool both = op->code == SpvOpLogicalAnd;
    xn_spirv_replace(code, op, SpvOpSelect,
                     XN_WORDS(old[0], old[1], old[2], old[both ? 3 : 2], old[both ? 2 : 3]));
}

static bool branches_to(const xn_op *op, uint32_t label) {
    if (op->code == SpvOpBranchConditional) return op->words[1] == label || op->words[2] == label;
    return op->code == SpvOpBranch && op->words[0] == label;
}

/* naga would leave only the switch. The optimizer makes such a branch from a return. */
static bool leaves_a_loop(const xn_op *branch) {
    uint32_t merge = branch->previous->words[0];
    for (const xn_op *loop = branch; loop->code != SpvOpFunction; loop = loop->previous)
        for (const xn_op *op = loop->code == SpvOpLoopMerge ? branch : NULL;
             op && (op->code != SpvOpLabel || op->words[0] != merge); op = op->next)
            if (branches_to(op, loop->words[0])) return true;
    return false;
}

static bool is_in_block_of(const xn_op *user, const xn_op *value) {
    while (user != value && user->code != SpvOpLabel) user = user->previous;
    return user == value;
}

/* naga would keep a pointer that outlives its loop in a variable, which cannot hold one. So an access chain
 * from another block is made anew. */
static void renew_pointer(xn_spirv *code, xn_op *user) {
    bool stores = user->code == SpvOpStore || user->code == SpvOpAtomicStore;
    if (!stores && user->code != SpvOpLoad && user->code != SpvOpAccessChain &&
        (user->code < SpvOpAtomicLoad || user->code > SpvOpAtomicXor))
        return;
    uint32_t *pointer = &user->words[stores ? 0 : 2];
    const xn_op *chain = xn_spirv_find(code, *pointer);
    if (chain->code != SpvOpAccessChain || is_in_block_of(user, chain)) return;
    *pointer = xn_spirv_emit(code, user, SpvOpAccessChain, chain->words[0],
                             (xn_words){chain->words + 2, chain->count - 2});
    renew_pointer(code, user->previous);
}

void xn_avoid_naga_faults(xn_translation *self) {
    xn_spirv *code = self->unit.code;
    for (xn_op *op = code->globals_end; op; op = op->next) {
        renew_pointer(code, op);
        if (op->code == SpvOpImageFetch) add_offset_to_fetch(code, op);
        if (op->code == SpvOpSMod) expand_modulo(code, op);
        if (op->code == SpvOpFUnordNotEqual) expand_inequality(code, op);
        if (op->code == SpvOpExtInst) widen_geometry(code, op);
        if (op->code == SpvOpLogicalAnd || op->code == SpvOpLogicalOr) expand_vector_logic(code, op);
        if (op->code == SpvOpSwitch && leaves_a_loop(op))
            xn_refuse(self, "wgpu 27 mistranslates a return from a switch in a loop");
        if (op->code == SpvOpSwitch) xn_turn_switch_into_ifs(code, op);
        if (op->code == SpvOpAtomicCompareExchange) xn_refuse(self, "wgpu 27 aborts on atomicCompSwap");
    }
}
