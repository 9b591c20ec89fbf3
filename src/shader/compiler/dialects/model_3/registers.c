/* Finds the instructions that count, and a register's component for each temporary and uniform. */
#include "shader/compiler/builder.h"
#include "shader/compiler/dialects/model_3/model_3.h"

#include <stdlib.h>

#define EACH_SOURCE(source, instruction) /* NOLINTNEXTLINE(bugprone-macro-parentheses): a declaration */     \
    for (const xn_scalar *source = (instruction)->sources;                                                   \
         (source) < (instruction)->sources + XN_COUNT_OF((instruction)->sources); (source)++)

static uint32_t result_count(const xn_m3_instruction *it) {
    return xn_m3_samples(it->opcode) ? 4 : it->result != 0;
}

static bool is_needed(const xn_m3_instruction *it, const bool *is_read) {
    for (uint32_t i = 0; i < result_count(it); i++)
        if (is_read[it->result + i]) return true;
    return !it->result;
}

/* A loop's instructions feed earlier ones, so this goes on until nothing is new. */
static bool *drop_unused(xn_m3 *self) {
    xn_m3_instruction *all = (xn_m3_instruction *)self->instructions.bytes;
    size_t count = self->instructions.size / sizeof *all, kept = 0;
    bool *is_read = xn_job_take(self->job, self->temporaries + 1);
    for (bool is_new = true; is_new;) {
        is_new = false;
        for (size_t i = count; i--;) {
            if (!is_needed(&all[i], is_read)) continue;
            EACH_SOURCE(source, &all[i]) {
                if (source->source != XN_M3_TEMPORARY) continue;
                is_new |= !is_read[source->index];
                is_read[source->index] = true;
            }
        }
    }
    for (size_t i = 0; i < count; i++)
        if (is_needed(&all[i], is_read)) all[kept++] = all[i];
    self->instructions.size = kept * sizeof *all;
    return is_read;
}

/* The last instruction that needs each temporary. One from before a `rep` lasts to its end. */
static uint32_t *find_ends(xn_m3 *self) {
    const xn_m3_instruction *all = (xn_m3_instruction *)self->instructions.bytes;
    uint32_t count = (uint32_t)(self->instructions.size / sizeof *all), reps[8], depth = 0;
    uint32_t *ends = xn_job_take(self->job, (self->temporaries + 1) * sizeof *ends);
    for (uint32_t i = 0; i < count; i++) {
        EACH_SOURCE(source, &all[i])
        if (source->source == XN_M3_TEMPORARY) ends[source->index] = i;
        ends[all[i].result] = i;
        if (all[i].opcode == XN_M3_REP) reps[depth++] = i;
        if (all[i].opcode != XN_M3_ENDREP || !depth) continue;
        uint32_t start = reps[--depth];
        for (uint32_t before = 0; before < start; before++)
            for (uint32_t j = 0; j < result_count(&all[before]); j++)
                if (ends[all[before].result + j] > start) ends[all[before].result + j] = i;
    }
    return ends;
}

/* A result never shares its word with a source of its own instruction. */
static uint8_t *place_temporaries(xn_m3 *self, const bool *is_read) {
    enum { FIRST = 4 * XN_M3_SCRATCH_REGISTERS, END = 4 * XN_M3_TEMPORARY_REGISTERS };
    const uint32_t *ends = find_ends(self);
    uint8_t *words = xn_job_take(self->job, self->temporaries + 1);
    uint32_t free_from[END] = {0}, now = 0;
    XN_EACH (xn_m3_instruction, it, self->instructions) {
        for (uint32_t result = it->result; result < it->result + result_count(it); result++) {
            if (words[result] || !is_read[result]) continue;
            uint8_t word = FIRST;
            while (word < END && free_from[word] > now) word++;
            if (word == END)
                xn_refuse(self->translation, "it needs over the %d temporary registers of shader model 3",
                          XN_M3_TEMPORARY_REGISTERS);
            words[result] = word;
            free_from[word] = ends[result] + 1;
        }
        now++;
    }
    return words;
}

static int compare_constants(const void *left, const void *right) {
    const xn_m3_constant *a = left, *b = right;
    const uint32_t keys[][2] = {
        {a->count, b->count}, {a->stride, b->stride}, {a->index, b->index}, {a->is_integer, b->is_integer}};
    for (size_t i = 0; i < XN_COUNT_OF(keys); i++)
        if (keys[i][0] != keys[i][1]) return keys[i][0] < keys[i][1] ? -1 : 1;
    return 0;
}

static xn_m3_constant constant_for(const xn_m3_instruction *user, const xn_scalar *uniform) {
    bool is_series = user->opcode == XN_M3_LOAD && uniform == &user->sources[1];
    return (xn_m3_constant){.count = is_series ? user->count : 1,
                            .stride = is_series ? user->stride : 0,
                            .index = uniform->index,
                            .is_integer = uniform->is_integer};
}

const xn_m3_constant *xn_m3_find_constant(const xn_m3_layout *layout, const xn_m3_instruction *user,
                                          const xn_scalar *uniform) {
    xn_m3_constant wanted = constant_for(user, uniform);
    XN_EACH (xn_m3_constant, known, layout->constants)
        if (!compare_constants(known, &wanted)) return known;
    return NULL;
}

void xn_m3_check_registers(xn_m3 *self, size_t constant_registers) {
    size_t limit = self->is_pixel ? XN_PIXEL_REGISTERS : XN_VERTEX_REGISTERS;
    if (constant_registers > limit)
        xn_refuse(self->translation, "its %s shader needs over the %zu constant registers of shader model 3",
                  self->is_pixel ? "pixel" : "vertex", limit);
}

static void note_uses(xn_m3 *self, xn_m3_layout *layout) {
    XN_EACH (xn_m3_instruction, it, self->instructions) {
        if (xn_m3_samples(it->opcode)) layout->used_samplers |= 1u << it->port;
        EACH_SOURCE(source, it) {
            if (source->source == XN_M3_INPUT) layout->used_inputs |= 1u << source->index / 4;
            if (source->source != XN_M3_UNIFORM || xn_m3_find_constant(layout, it, source)) continue;
            xn_m3_constant constant = constant_for(it, source);
            xn_append(self->job, &layout->constants, &constant, sizeof constant);
            xn_m3_check_registers(self, layout->constants.size / sizeof constant / 4);
        }
    }
}

static void add_to_runs(xn_m3 *self, xn_bytes *runs, const xn_m3_constant *constant, uint32_t element) {
    xn_constant_run one = {constant->index >> 16, (constant->index & UINT16_MAX) + element * constant->stride,
                           constant->word + 4 * element * constant->registers_apart, 1, constant->is_integer};
    xn_constant_run *last = runs->size ? (xn_constant_run *)(runs->bytes + runs->size) - 1 : NULL;
    if (last && last->slot == one.slot && last->is_integer == one.is_integer &&
        last->source + last->count == one.source && last->target + last->count == one.target)
        last->count++;
    else
        xn_append(self->job, runs, &one, sizeof one);
    self->translation->unit.record.uniform_slots |= 1u << one.slot;
}

/* Series of one length and stride make an array together, with just the words that are read in each element.
 */
static xn_bytes place_constants(xn_m3 *self, xn_m3_layout *layout) {
    xn_m3_constant *first = (xn_m3_constant *)layout->constants.bytes;
    size_t left = layout->constants.size / sizeof *first;
    xn_bytes runs = {0};
    if (left) qsort(first, left, sizeof *first, compare_constants);
    for (uint32_t count; left; first += count, left -= count) {
        for (count = 1;
             count < left && first[count].count == first->count && first[count].stride == first->stride;)
            count++;
        for (uint32_t i = 0; i < count; i++) {
            first[i].word = 4 * layout->constant_registers + i;
            first[i].registers_apart = (count + 3) / 4;
        }
        layout->constant_registers += first->count * first->registers_apart;
        xn_m3_check_registers(self, layout->constant_registers);
        for (uint32_t i = 0; i < first->count * count; i++)
            add_to_runs(self, &runs, &first[i % count], i / count);
    }
    return runs;
}

xn_m3_layout xn_m3_lay_out(xn_m3 *self) {
    xn_m3_layout layout = {.temporary_words = place_temporaries(self, drop_unused(self))};
    note_uses(self, &layout);
    xn_bytes runs = place_constants(self, &layout);
    uint32_t first = xn_record_count(self->job, XN_TABLE_CONSTANTS);
    XN_EACH (xn_constant_run, run, runs) xn_add_record(self->job, XN_TABLE_CONSTANTS, run);
    self->translation->record.constants = xn_records_since(self->job, XN_TABLE_CONSTANTS, first);
    return layout;
}
