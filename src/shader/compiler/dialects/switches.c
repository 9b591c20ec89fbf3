/* A switch as a row of ifs, for naga, which mistranslates cases that fall through or share a block.
 *
 * The cases are ranked so that each comes right before the one it falls into. Case k then runs if the rank of
 * the chosen one is at most k: any earlier case that did not fall through has left the switch. */
#include "shader/compiler/dialects/dialects.h"

/* OpSwitch's operands are the selector, the default's label, and then a literal and a label for each case. */
enum { DEFAULT = 1, FIRST_CASE };

typedef struct target {
    uint32_t label, rank, guard; /* the last is the label of the block that tests its rank */
    struct target *falls_to;
    bool is_fallen_into;
} target;

typedef struct lowering {
    xn_spirv *code;
    xn_op *branch;
    uint32_t header, merge, count;
    target *targets;
} lowering;

static target *find_target(const lowering *self, uint32_t label) {
    for (uint32_t i = 0; i < self->count; i++)
        if (self->targets[i].label == label) return &self->targets[i];
    return NULL;
}

/* Notes which case falls into which, and sends it to that one's guard once there is one. A case's blocks lie
 * together, and before the merge block. */
static void follow_falls(const lowering *self) {
    target *within = NULL;
    for (xn_op *op = self->branch; op && (op->code != SpvOpLabel || op->words[0] != self->merge);
         op = op->next) {
        if (op->code == SpvOpLabel && find_target(self, op->words[0]))
            within = find_target(self, op->words[0]);
        uint32_t first = op->code == SpvOpBranchConditional, end = first ? 3 : op->code == SpvOpBranch;
        for (uint32_t i = first; within && i < end; i++) {
            target *next = find_target(self, op->words[i]);
            if (!next || next == within) continue;
            within->falls_to = next;
            next->is_fallen_into = true;
            if (next->guard) op->words[i] = next->guard;
        }
    }
}

static uint32_t rank_of(const lowering *self, uint32_t label) {
    const target *found = find_target(self, label);
    return xn_uint(self->code, found ? found->rank : self->count);
}

static uint32_t emit_chosen_rank(const lowering *self) {
    xn_spirv *code = self->code;
    const uint32_t *words = self->branch->words;
    xn_place at = {code, self->branch->previous};
    uint32_t rank = rank_of(self, words[DEFAULT]);
    for (uint32_t i = FIRST_CASE; i < self->branch->count; i += 2) {
        uint32_t literal =
            xn_spirv_global(code, SpvOpConstant, xn_type_of(code, words[0])->words[0], XN_WORDS(words[i]));
        uint32_t matches = XN_EMIT(at, IEqual, xn_bool_type(code, 1), words[0], literal);
        rank = XN_EMIT(at, Select, xn_uint_type(code, 1), matches, rank_of(self, words[i + 1]), rank);
    }
    return rank;
}

/* What the block's phis took from the header now comes from `parent`. With `place`, they move there. */
static void redirect_phis(const lowering *self, uint32_t label, uint32_t parent, xn_op *place) {
    for (xn_op *op = xn_spirv_find(self->code, label)->next; op && op->code != SpvOpLabel; op = op->next) {
        if (op->code != SpvOpPhi) continue;
        for (uint32_t i = 3; i < op->count; i += 2)
            if (op->words[i] == self->header) op->words[i] = parent;
        if (!place) continue;
        xn_spirv_insert(self->code, place, SpvOpPhi, (xn_words){op->words, op->count});
        op->code = SpvOpNop;
    }
}

/* Gives the guards' labels, by rank, and one more for where no case is chosen. */
static uint32_t *rank_targets(const lowering *self) {
    uint32_t *guards = xn_job_take(self->code->job, (self->count + 1) * sizeof *guards), rank = 0;
    xn_op *cases = self->branch->next;
    for (uint32_t i = 0; i <= self->count; i++)
        guards[i] = xn_spirv_emit(self->code, cases, SpvOpLabel, 0, (xn_words){guards, 0});
    for (target *first = self->targets; first < self->targets + self->count; first++)
        for (target *next = first->is_fallen_into ? NULL : first; next; next = next->falls_to) {
            next->guard = guards[rank];
            next->rank = rank++;
        }
    return guards;
}

static void fill_guard(const lowering *self, const target *guarded, const uint32_t *guards, uint32_t chosen) {
    xn_spirv *code = self->code;
    uint32_t after = guards[guarded->rank + 1];
    xn_place at = {code, xn_spirv_find(code, after)};
    redirect_phis(self, guarded->label, guards[guarded->rank - guarded->is_fallen_into],
                  guarded->is_fallen_into ? at.before : NULL);
    uint32_t runs = XN_EMIT(at, ULessThanEqual, xn_bool_type(code, 1), chosen, xn_uint(code, guarded->rank));
    xn_spirv_insert(code, at.before, SpvOpSelectionMerge, XN_WORDS(after, SpvSelectionControlMaskNone));
    xn_spirv_insert(code, at.before, SpvOpBranchConditional, XN_WORDS(runs, guarded->label, after));
}

void xn_turn_switch_into_ifs(xn_spirv *code, xn_op *branch) {
    if (branch->count == FIRST_CASE) return;
    const xn_op *header = branch;
    while (header->code != SpvOpLabel) header = header->previous;
    lowering self = {code,
                     branch,
                     header->words[0],
                     branch->previous->words[0],
                     0,
                     xn_job_take(code->job, branch->count / 2 * sizeof(target))};
    bool may_skip = false;
    for (uint32_t i = DEFAULT; i < branch->count; i += 2) {
        may_skip |= branch->words[i] == self.merge;
        if (branch->words[i] != self.merge && !find_target(&self, branch->words[i]))
            self.targets[self.count++].label = branch->words[i];
    }
    follow_falls(&self);
    const uint32_t *guards = rank_targets(&self);
    follow_falls(&self);
    uint32_t chosen = emit_chosen_rank(&self);
    for (uint32_t i = 0; i < self.count; i++) fill_guard(&self, &self.targets[i], guards, chosen);
    redirect_phis(&self, self.merge, guards[self.count], NULL);
    xn_spirv_insert(code, xn_spirv_find(code, guards[self.count])->next,
                    may_skip ? SpvOpBranch : SpvOpUnreachable, (xn_words){&self.merge, may_skip});
    xn_spirv_replace(code, branch, SpvOpSwitch, XN_WORDS(xn_uint(code, 0), guards[0]));
}
