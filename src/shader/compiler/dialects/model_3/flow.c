/* Runs the blocks in structured order, each under the mask of the edges that reach it. */
#include "shader/compiler/dialects/model_3/model_3.h"

#include <math.h>
#include <string.h>

enum {
    MOST_BLOCKS = 4096,
    MOST_STEPS = 1 << 20,
    MOST_NESTED_REPS = 4,
    /* These make more rounds than `software` lets a loop make, so they serve one that has no bound. */
    MOST_REPS_OF_A_LOOP = 3,
    /* Past either of these the rest of a loop becomes a `rep`, unless it takes derivatives. */
    UNROLLED_ROUNDS = 256,
    UNROLLED_INSTRUCTIONS = 2048
};

/* A phi, or a value that outlives its loop: what the edges taken so far make of it. */
typedef struct arrival {
    const xn_op *op;
    xn_scalar *scalars;
    uint32_t size;
} arrival;

typedef struct block {
    const xn_op *label, *merge, *branch; /* `merge` is NULL unless it heads a construct */
    uint32_t number;                     /* in order, from 1; 0 until it has one */
    bool is_seen;
    xn_scalar mask;
    xn_bytes arrivals;
    /* A merge block has its header's mask, unless an edge went past it. */
    xn_scalar header_mask;
    bool has_header_mask;
    bool was_tested; /* a loop's merge block: an edge to it had a condition that folded */
} block;

typedef struct runner {
    xn_m3 *writer;
    block **by_id, **order; /* `order` counts from 1 */
    uint32_t count, unnumbered, steps;
    uint32_t open_reps;
    bool in_rep_of_derivatives;
} runner;

static bool is_loop(const block *it) { return it->merge && it->merge->code == SpvOpLoopMerge; }
static block *merge_of(const runner *self, const block *header) {
    return self->by_id[header->merge->words[0]];
}

/* One of the blocks that this one branches to, or NULL past the last. */
static block *target_of(const runner *self, const block *it, uint32_t i) {
    const xn_op *branch = it->branch;
    switch (branch->code) {
    case SpvOpBranch: return i < 1 ? self->by_id[branch->words[0]] : NULL;
    case SpvOpBranchConditional: return i < 2 ? self->by_id[branch->words[2 - i]] : NULL;
    case SpvOpSwitch: return 2 * i + 1 < branch->count ? self->by_id[branch->words[2 * i + 1]] : NULL;
    default: return NULL;
    }
}

/* Numbers backward, and the merge and continue blocks first, so that a construct's blocks lie together. */
static void number_blocks(runner *self, block *it) {
    if (it->is_seen) return;
    it->is_seen = true;
    for (int i = 0; it->merge && i <= is_loop(it); i++) number_blocks(self, self->by_id[it->merge->words[i]]);
    for (uint32_t i = 0; target_of(self, it, i); i++) number_blocks(self, target_of(self, it, i));
    self->order[it->number = self->unnumbered--] = it;
}

static void add_arrival(runner *self, block *it, const xn_op *op) {
    uint32_t size = xn_m3_size_of(self->writer, op->words[1]);
    xn_append(self->writer->job, &it->arrivals, &(arrival){op, xn_m3_take(self->writer, size), size},
              sizeof(arrival));
}

static void find_blocks(runner *self) {
    xn_m3 *writer = self->writer;
    block *first = NULL, *it = NULL;
    for (const xn_op *op = xn_spirv_find(writer->code, writer->code->entry_point->words[1]);
         op->code != SpvOpFunctionEnd; op = op->next) {
        if (op->code == SpvOpLabel) {
            if (++self->count > MOST_BLOCKS)
                xn_refuse(writer->translation, "it has too many branches for shader model 3");
            it = self->by_id[op->words[0]] = xn_job_take(writer->job, sizeof *it);
            it->label = op;
        }
        if (!first) first = it;
        if (!it) continue;
        if (op->code == SpvOpPhi) add_arrival(self, it, op);
        if (op->code == SpvOpLoopMerge || op->code == SpvOpSelectionMerge) it->merge = op;
        if (xn_m3_ends_block(op->code)) it->branch = op;
    }
    self->order = (block **)xn_job_take(writer->job, (self->count + 1) * sizeof(block *));
    self->unnumbered = self->count;
    if (first) number_blocks(self, first);
}

static bool holds_numbers(const xn_spirv *code, const xn_op *op) {
    bool has_result, has_type;
    SpvHasResultAndType(op->code, &has_result, &has_type);
    SpvOp type = has_type ? xn_spirv_find(code, op->words[0])->code : SpvOpTypeVoid;
    return type != SpvOpTypeVoid && type != SpvOpTypePointer && type != SpvOpTypeImage &&
           type != SpvOpTypeSampledImage;
}

/* The last block that may use each id. A literal that looks like an id only keeps a value for longer. */
static uint32_t *find_last_uses(const runner *self) {
    uint32_t bound = xn_spirv_id_bound(self->writer->code),
             *last = xn_job_take(self->writer->job, bound * sizeof *last);
    for (uint32_t number = self->count; number > self->unnumbered; number--)
        for (const xn_op *op = self->order[number]->branch; op->code != SpvOpLabel; op = op->previous) {
            uint32_t until = op->code == SpvOpAccessChain ? XN_MAX(number, last[op->words[1]]) : number;
            for (uint32_t i = 0; op->code != SpvOpNop && i < op->count; i++) {
                /* A phi's operand is used at the end of the block that it comes from. */
                if (op->code == SpvOpPhi)
                    until = i >= 2 && i % 2 == 0 && self->by_id[op->words[i + 1]]
                                ? self->by_id[op->words[i + 1]]->number
                                : 0;
                if (op->words[i] < bound) last[op->words[i]] = XN_MAX(last[op->words[i]], until);
            }
        }
    return last;
}

/* Lanes leave a loop in different rounds, so a value that is used after it arrives like a phi. */
static void study_loops(runner *self) {
    const uint32_t *last_uses = find_last_uses(self);
    for (uint32_t header = self->unnumbered + 1; header <= self->count; header++) {
        if (!is_loop(self->order[header])) continue;
        block *merge = merge_of(self, self->order[header]);
        for (uint32_t number = header; number < merge->number; number++)
            for (const xn_op *op = self->order[number]->label; op != self->order[number]->branch;
                 op = op->next)
                if (holds_numbers(self->writer->code, op) && last_uses[op->words[1]] >= merge->number)
                    add_arrival(self, merge, op);
    }
}

/* The id whose value arrives over an edge from the block. */
static uint32_t incoming(const arrival *item, const block *from, const block *to) {
    const xn_op *op = item->op, *start = op;
    while (start->code == SpvOpPhi || start->code == SpvOpNop) start = start->previous;
    for (uint32_t i = 2; start == to->label && i < op->count; i += 2)
        if (op->words[i + 1] == from->label->words[0]) return op->words[i];
    return op->words[1];
}

static void take_edge(runner *self, const block *from, block *to, xn_scalar condition) {
    xn_m3 *writer = self->writer;
    xn_scalar mask = xn_m3_multiply(writer, writer->mask, condition);
    to->was_tested |= xn_m3_is(condition, 0);
    if (xn_m3_is(mask, 0)) return;
    for (uint32_t number = from->number + 1; number < to->number; number++)
        self->order[number]->has_header_mask = false;
    XN_EACH (arrival, item, to->arrivals) {
        const xn_scalar *value = xn_m3_value(writer, incoming(item, from, to));
        for (uint32_t i = 0; i < item->size; i++)
            item->scalars[i] =
                xn_m3_is(to->mask, 0) ? value[i] : xn_m3_select(writer, mask, value[i], item->scalars[i]);
    }
    to->mask = xn_m3_add(writer, to->mask, mask);
}

static void run_branch(runner *self, const block *it) {
    xn_m3 *writer = self->writer;
    const uint32_t *words = it->branch->words;
    xn_scalar otherwise = xn_m3_literal(1);
    switch (it->branch->code) {
    case SpvOpBranch: take_edge(self, it, self->by_id[words[0]], otherwise); break;
    case SpvOpBranchConditional:
        take_edge(self, it, self->by_id[words[1]], *xn_m3_value(writer, words[0]));
        take_edge(self, it, self->by_id[words[2]], xn_m3_not(writer, *xn_m3_value(writer, words[0])));
        break;
    case SpvOpSwitch:
        for (uint32_t i = 2; i < it->branch->count; i += 2) {
            xn_scalar matches =
                xn_m3_equal(writer, *xn_m3_value(writer, words[0]), xn_m3_literal((float)(int32_t)words[i]));
            take_edge(self, it, self->by_id[words[i + 1]], matches);
            otherwise = xn_m3_subtract(writer, otherwise, matches);
        }
        take_edge(self, it, self->by_id[words[1]], otherwise);
        break;
    case SpvOpKill:
        xn_m3_add_instruction(writer,
                              (xn_m3_instruction){XN_M3_TEXKILL, .sources = {xn_m3_negate(writer->mask)}});
        break;
    default:
        for (uint32_t number = it->number; number <= self->count; number++)
            self->order[number]->has_header_mask = false;
    }
}

static void run_block(runner *self, block *it) {
    xn_m3 *writer = self->writer;
    if (xn_m3_is(it->mask, 0)) {
        if (it->branch->code == SpvOpBranch) self->by_id[it->branch->words[0]]->was_tested = true;
        return;
    }
    writer->mask = it->has_header_mask ? it->header_mask : it->mask;
    it->mask = xn_m3_literal(0);
    it->has_header_mask = false;
    XN_EACH (arrival, item, it->arrivals)
        memcpy(xn_m3_value(writer, item->op->words[1]), item->scalars, item->size * sizeof(xn_scalar));
    for (const xn_op *op = it->label; op != it->branch; op = op->next, self->steps++)
        if (op->code != SpvOpPhi) xn_m3_run(writer, op);
    if (self->steps > MOST_STEPS)
        xn_refuse(writer->translation, "its loops must be unrolled for shader model 3, and are too long");
    if (it->merge && !is_loop(it)) {
        merge_of(self, it)->header_mask = writer->mask;
        merge_of(self, it)->has_header_mask = true;
    }
    run_branch(self, it);
}

static void run_blocks(runner *self, uint32_t first, uint32_t end);

static void run_round(runner *self, block *header) {
    run_block(self, header);
    run_blocks(self, header->number + 1, merge_of(self, header)->number);
}

static void carry(xn_m3 *writer, xn_bytes *carried, xn_scalar *scalars, uint32_t size) {
    XN_EACH (xn_scalar *, known, *carried)
        if (*known == scalars) return;
    for (xn_scalar *one = scalars; one < scalars + size; one++)
        xn_append(writer->job, carried, (void *)&one, sizeof(xn_scalar *));
}

/* The scalars that a round may change and the next, or what follows the loop, may read. */
static xn_bytes find_carried(const runner *self, block *header) {
    xn_m3 *writer = self->writer;
    xn_bytes carried = {0};
    block *ends[] = {header, merge_of(self, header)};
    for (size_t i = 0; i < XN_COUNT_OF(ends); i++) {
        carry(writer, &carried, &ends[i]->mask, 1);
        XN_EACH (arrival, item, ends[i]->arrivals) carry(writer, &carried, item->scalars, item->size);
    }
    for (uint32_t number = header->number; number < ends[1]->number; number++)
        for (const xn_op *op = self->order[number]->label; op != self->order[number]->branch; op = op->next) {
            if (op->code != SpvOpStore) continue;
            const xn_op *variable = xn_root_of(writer->code, op->words[0]);
            carry(writer, &carried, xn_m3_value(writer, variable->words[1]),
                  xn_m3_size(writer, xn_spirv_variable_type(writer->code, variable)));
        }
    return carried;
}

/* A `rep` makes few rounds, so several may be nested. One that takes derivatives may not break. */
static void run_as_rep(runner *self, block *header, uint32_t reps, bool takes_derivatives) {
    xn_m3 *writer = self->writer;
    xn_bytes carried = find_carried(self, header);
    uint32_t first = writer->temporaries + 1;
    XN_EACH (xn_scalar *, one, carried) **one = xn_m3_apply(writer, XN_M3_MOV, **one);
    for (uint32_t i = 0; i < reps; i++)
        xn_m3_add_instruction(writer, (xn_m3_instruction){.opcode = XN_M3_REP});
    self->in_rep_of_derivatives ^= takes_derivatives;
    self->open_reps += reps;
    run_round(self, header);
    self->open_reps -= reps;
    self->in_rep_of_derivatives ^= takes_derivatives;
    /* A new value may be another's old one, so those are copied first. */
    uint32_t end = first + (uint32_t)(carried.size / sizeof(xn_scalar *)), next = first;
    XN_EACH (xn_scalar *, one, carried)
        if ((*one)->source == XN_M3_TEMPORARY && (*one)->index >= first && (*one)->index < end)
            **one = xn_m3_apply(writer, XN_M3_MOV, **one);
    XN_EACH (xn_scalar *, one, carried) {
        xn_m3_add_instruction(writer, (xn_m3_instruction){XN_M3_MOV, next, .sources = {**one}});
        **one = xn_m3_temporary(next++);
    }
    for (uint32_t i = 0; i < reps; i++) {
        if (!takes_derivatives)
            xn_m3_add_instruction(writer, (xn_m3_instruction){XN_M3_BREAK_EQ, .sources = {header->mask}});
        xn_m3_add_instruction(writer, (xn_m3_instruction){.opcode = XN_M3_ENDREP});
    }
    header->mask = xn_m3_literal(0);
}

static bool loop_takes_derivatives(const runner *self, const block *header) {
    for (uint32_t number = header->number; number < merge_of(self, header)->number; number++)
        for (const xn_op *op = self->order[number]->label; op != self->order[number]->branch; op = op->next)
            if (xn_takes_derivatives(op)) return true;
    return false;
}

static bool leads_to(const block *it, const block *merge) {
    return it == merge || (it->branch->code == SpvOpBranch && it->branch->words[0] == merge->label->words[0]);
}

/* The furthest block that this one branches to without leaving for `merge`, or 0. */
static uint32_t furthest_target(const runner *self, const block *it, const block *merge) {
    uint32_t furthest = 0;
    for (uint32_t i = 0; target_of(self, it, i); i++)
        if (!leads_to(target_of(self, it, i), merge))
            furthest = XN_MAX(furthest, target_of(self, it, i)->number);
    return furthest;
}

/* Infinite if no counter tells. Only a test that no round can go past counts. */
static double count_rounds_left(const runner *self, const block *header) {
    const block *merge = merge_of(self, header);
    double fewest = INFINITY;
    for (uint32_t number = header->number, reached = 0; number < merge->number; number++) {
        const xn_op *branch = self->order[number]->branch;
        for (int side = 1; branch->code == SpvOpBranchConditional && reached <= number && side < 3; side++) {
            if (!leads_to(self->by_id[branch->words[side]], merge)) continue;
            XN_EACH (arrival, item, header->arrivals)
                fewest = fmin(fewest, xn_m3_count_rounds(self->writer, item->op, *item->scalars,
                                                         branch->words[0], side == 1));
        }
        uint32_t target = furthest_target(self, self->order[number], merge);
        reached = XN_MAX(reached, target);
    }
    return fewest;
}

/* The nested reps that make all of a loop's remaining rounds. Gives 0 for a loop that is a little too long,
 * whose first rounds are then unrolled, and refuses one that might be cut short. */
static uint32_t count_reps(const runner *self, const block *header, bool takes_derivatives) {
    xn_translation *translation = self->writer->translation;
    uint32_t room = XN_MIN(MOST_NESTED_REPS - self->open_reps, takes_derivatives ? 1u : MOST_REPS_OF_A_LOOP);
    if (!room || (takes_derivatives && self->in_rep_of_derivatives))
        xn_refuse(translation, "its loops of no fixed length are nested too deep for shader model 3");
    double left = count_rounds_left(self, header), most = pow(XN_M3_REP_ROUNDS, room);
    if (isinf(left) && room == MOST_REPS_OF_A_LOOP) return room;
    if (isinf(left))
        xn_refuse(translation,
                  "a loop that %s has no constant bound, and shader model 3 would end it after %.0f rounds: "
                  "give it one, as in i < min(count, 64)",
                  takes_derivatives ? "samples or takes derivatives" : "lies in another", most);
    for (uint32_t reps = 1; reps <= room; reps++)
        if (left <= pow(XN_M3_REP_ROUNDS, reps)) return reps;
    if (left > most + UNROLLED_ROUNDS)
        xn_refuse(translation, "a loop's bound is past the %.0f rounds that shader model 3 can give it",
                  most);
    return 0;
}

static void run_loop(runner *self, block *header) {
    xn_m3 *writer = self->writer;
    block *merge = merge_of(self, header);
    if (xn_m3_is(header->mask, 0)) return;
    bool takes_derivatives = writer->is_pixel && loop_takes_derivatives(self, header);
    size_t start = writer->instructions.size;
    merge->header_mask = header->has_header_mask ? header->header_mask : header->mask;
    merge->has_header_mask = merge->was_tested = true;
    for (uint32_t round = 0; !xn_m3_is(header->mask, 0); round++) {
        bool is_long = round >= UNROLLED_ROUNDS ||
                       writer->instructions.size - start > UNROLLED_INSTRUCTIONS * sizeof(xn_m3_instruction);
        bool stops_unrolling = !merge->was_tested || (is_long && !takes_derivatives);
        uint32_t reps = stops_unrolling ? count_reps(self, header, takes_derivatives) : 0;
        if (reps) return run_as_rep(self, header, reps, takes_derivatives);
        merge->was_tested = false;
        run_round(self, header);
    }
}

static void run_blocks(runner *self, uint32_t first, uint32_t end) {
    while (first < end) {
        block *it = self->order[first];
        (is_loop(it) ? run_loop : run_block)(self, it);
        first = is_loop(it) ? merge_of(self, it)->number : first + 1;
    }
}

void xn_m3_run_entry(xn_m3 *writer) {
    runner self = {writer, .by_id = (block **)xn_job_take(writer->job,
                                                          xn_spirv_id_bound(writer->code) * sizeof(block *))};
    find_blocks(&self);
    study_loops(&self);
    self.order[self.unnumbered + 1]->mask = xn_m3_literal(1);
    run_blocks(&self, self.unnumbered + 1, self.count + 1);
}
