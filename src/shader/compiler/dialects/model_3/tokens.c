/* Spells instructions as Direct3D 9's tokens. r0 to r2 gather vectors and hold values in passing. */
#include "shader/compiler/dialects/model_3/model_3.h"

#include <math.h>

enum { TEMPORARY, INPUT, CONSTANT, ADDRESS, OUTPUT = 6, INTEGER, COLOR, DEPTH, SAMPLER, MISCELLANEOUS = 17 };
enum { ALL = 15, XYZW = 0xe4, REPLICATE = 0x55, RELATIVE = 1 << 13, SATURATED = 1 << 20, CENTROID = 4 << 20 };
enum { NEGATED = 1 << 24, ABSOLUTE = 11 << 24, ABSOLUTE_NEGATED = 12 << 24 };
enum { USAGE_POSITION, USAGE_BLEND_INDICES = 2, USAGE_NORMAL, USAGE_TEXCOORD = 5 };
enum { PASSING = 2 /* the register that spares a read port */ };

static const uint32_t PARAMETER = 1u << 31, REGISTER_BITS = 0x700018ff, TYPE_BITS = 0x70001800;

typedef struct encoder {
    xn_m3 *writer;
    const xn_m3_layout *layout;
    xn_bytes head, body, literals;
    uint32_t slots, outputs;
    bool repeats;
    struct {
        uint32_t index, registers_apart;
    } addressed; /* the source token that a0 was made from */
} encoder;

static uint32_t named(uint32_t type, uint32_t number) {
    return PARAMETER | (type & 7) << 28 | (type & 24) << 8 | number;
}
static uint32_t whole(uint32_t type, uint32_t number) { return named(type, number) | XYZW << 16; }
static uint32_t masked(uint32_t type, uint32_t number, uint32_t mask) {
    return named(type, number) | mask << 16;
}
static uint32_t from_word(uint32_t type, uint32_t word) {
    return named(type, word / 4) | word % 4 * REPLICATE << 16;
}
static uint32_t to_word(uint32_t word) { return masked(TEMPORARY, word / 4, 1u << word % 4); }

static void put(encoder *self, xn_bytes *part, xn_m3_opcode opcode, xn_words operands) {
    uint32_t first = opcode | operands.count << 24;
    xn_append(self->writer->job, part, &first, sizeof first);
    xn_append(self->writer->job, part, operands.items, operands.count * sizeof first);
}

static void issue(encoder *self, xn_m3_opcode opcode, xn_words operands) {
    self->slots += opcode == XN_M3_SINCOS                                                  ? 8
                   : opcode == XN_M3_POW || opcode == XN_M3_IF_GE || xn_m3_samples(opcode) ? 3
                                                                                           : 1;
    put(self, &self->body, opcode, operands);
}

static uint32_t literal(encoder *self, float value) {
    uint32_t word = 0;
    float size = isnan(value) ? 0 : fminf(fabsf(value), 0x1.fffffep127f);
    XN_EACH (float, known, self->literals) {
        if (*known == size) break;
        word++;
    }
    if (word * sizeof size == self->literals.size)
        xn_append(self->writer->job, &self->literals, &size, sizeof size);
    xn_m3_check_registers(self->writer, self->layout->constant_registers + word / 4 + 1);
    return from_word(CONSTANT, 4 * self->layout->constant_registers + word) | (value < 0 ? NEGATED : 0);
}

static uint32_t input_register(const encoder *self, uint32_t port) {
    if (port == XN_M3_POSITION || port == XN_M3_FACE) return named(MISCELLANEOUS, port == XN_M3_FACE);
    return named(INPUT, xn_slot_rank(self->layout->used_inputs, port));
}

static uint32_t source(encoder *self, const xn_m3_instruction *it, size_t number) {
    const xn_scalar *x = &it->sources[number];
    uint32_t modifier = x->is_absolute  ? x->is_negated ? ABSOLUTE_NEGATED : ABSOLUTE
                        : x->is_negated ? NEGATED
                                        : 0;
    switch (x->source) {
    case XN_M3_TEMPORARY: return from_word(TEMPORARY, self->layout->temporary_words[x->index]) | modifier;
    case XN_M3_UNIFORM: return from_word(CONSTANT, xn_m3_find_constant(self->layout, it, x)->word) | modifier;
    case XN_M3_INPUT:
        return input_register(self, x->index / 4) |
               (x->index / 4 == XN_M3_FACE ? XYZW : x->index % 4 * REPLICATE) << 16 | modifier;
    default: return literal(self, x->value);
    }
}

/* An instruction reads one register of each type but the temporaries. `operands` start with `skipped` others.
 */
static void issue_within_ports(encoder *self, xn_m3_opcode opcode, uint32_t *operands, uint32_t skipped,
                               uint32_t count) {
    for (uint32_t i = skipped + 1; i < count; i++)
        for (uint32_t j = skipped; j < i; j++) {
            uint32_t apart = operands[i] ^ operands[j];
            if (!(operands[i] & TYPE_BITS) || apart & TYPE_BITS || !(apart & REGISTER_BITS)) continue;
            issue(self, XN_M3_MOV, XN_WORDS(to_word(4 * PASSING + i), operands[i]));
            operands[i] = from_word(TEMPORARY, 4 * PASSING + i);
        }
    issue(self, opcode, (xn_words){operands, count});
}

static void issue_plain(encoder *self, const xn_m3_instruction *it, xn_m3_opcode opcode, uint32_t target,
                        uint32_t sources) {
    uint32_t operands[4] = {target};
    for (uint32_t i = 0; i < sources; i++) operands[i + 1] = source(self, it, i);
    issue_within_ports(self, opcode, operands, 1, sources + 1);
}

/* The first fills the register, so that no component is read unset. */
static uint32_t gather(encoder *self, const xn_m3_instruction *it, uint32_t first, uint32_t count,
                       uint32_t scratch) {
    for (uint32_t i = 0; i < count; i++)
        if (!i || it->sources[first + i].source != XN_M3_UNDEFINED || it->opcode == XN_M3_OUTPUT)
            issue(self, XN_M3_MOV,
                  XN_WORDS(masked(TEMPORARY, scratch, i ? 1u << i : ALL), source(self, it, first + i)));
    return whole(TEMPORARY, scratch);
}

static uint32_t sampler_register(const encoder *self, uint32_t slot) {
    return self->writer->is_pixel ? slot
                                  : xn_slot_rank(self->writer->translation->unit.record.texture_slots, slot);
}

static void encode_sample(encoder *self, const xn_m3_instruction *it) {
    uint32_t operands[5] = {masked(TEMPORARY, 0, ALL), gather(self, it, 0, 4, 0),
                            whole(SAMPLER, sampler_register(self, it->port))};
    for (uint32_t i = 1; it->opcode == XN_M3_TEXLDD && i < 3; i++)
        operands[2 + i] = gather(self, it, 1 + 3 * i, 3, i);
    issue(self, it->opcode, (xn_words){operands, it->opcode == XN_M3_TEXLDD ? 5 : 3});
    for (uint32_t i = 0; i < 4; i++) {
        uint32_t word = self->layout->temporary_words[it->result + i];
        if (word) issue(self, XN_M3_MOV, XN_WORDS(to_word(word), from_word(TEMPORARY, i)));
    }
}

/* A pixel shader cannot index its constants, so it passes over them all. */
static void encode_load(encoder *self, const xn_m3_instruction *it, uint32_t word) {
    const xn_m3_constant *series = xn_m3_find_constant(self->layout, it, &it->sources[1]);
    uint32_t index = source(self, it, 0), counter = from_word(TEMPORARY, 0);
    if (!self->writer->is_pixel) {
        if (self->addressed.index != index || self->addressed.registers_apart != series->registers_apart) {
            issue_within_ports(self, XN_M3_MUL,
                               (uint32_t[]){to_word(0), index, literal(self, (float)series->registers_apart)},
                               1, 3);
            issue(self, XN_M3_MOVA, XN_WORDS(masked(ADDRESS, 0, 1), counter));
        }
        self->addressed.index = index;
        self->addressed.registers_apart = series->registers_apart;
        issue(self, XN_M3_MOV,
              XN_WORDS(to_word(word), from_word(CONSTANT, series->word) | RELATIVE, from_word(ADDRESS, 0)));
        return;
    }
    issue(self, XN_M3_MOV, XN_WORDS(to_word(0), index));
    issue(self, XN_M3_MOV, XN_WORDS(to_word(word), from_word(CONSTANT, series->word)));
    for (uint32_t i = 1; i < it->count; i++) {
        issue(self, XN_M3_ADD, XN_WORDS(to_word(0), counter, literal(self, -1)));
        issue(self, XN_M3_CMP,
              XN_WORDS(to_word(word), counter,
                       from_word(CONSTANT, series->word + 4 * i * series->registers_apart),
                       from_word(TEMPORARY, word)));
    }
}

static void encode_choice(encoder *self, const xn_m3_instruction *it, uint32_t target) {
    if (self->writer->is_pixel) return issue_plain(self, it, XN_M3_CMP, target, 3);
    issue(self, XN_M3_MOV, XN_WORDS(target, source(self, it, 2)));
    uint32_t tested = source(self, it, 0);
    issue_within_ports(self, XN_M3_IF_GE, (uint32_t[]){tested, literal(self, 0)}, 0, 2);
    issue(self, XN_M3_MOV, XN_WORDS(target, source(self, it, 1)));
    issue(self, XN_M3_ENDIF, (xn_words){0});
}

static uint32_t usage_of(uint32_t port) {
    if (port < XN_MAX_ATTRIBUTES) return PARAMETER | USAGE_TEXCOORD | port << 16;
    if (port <= XN_M3_INSTANCE_INDEX)
        return PARAMETER | USAGE_BLEND_INDICES | (port - XN_M3_VERTEX_INDEX) << 16;
    return PARAMETER | (port == XN_M3_CLIP_ZW ? USAGE_NORMAL : USAGE_POSITION);
}

static void encode_output(encoder *self, const xn_m3_instruction *it) {
    uint32_t value = gather(self, it, 0, it->count, 0),
             target = masked(OUTPUT, self->outputs++, (1u << it->count) - 1);
    if (!self->writer->is_pixel)
        put(self, &self->head, XN_M3_DCL, XN_WORDS(usage_of(it->port), target));
    else if (it->port == XN_M3_DEPTH)
        target = masked(DEPTH, 0, ALL);
    else
        target = masked(COLOR, it->port, ALL);
    issue(self, XN_M3_MOV, XN_WORDS(target, it->port == XN_M3_DEPTH ? from_word(TEMPORARY, 0) : value));
}

/* For the instructions whose result may not share a register with a source, or has a fixed component. */
static void encode_through_scratch(encoder *self, const xn_m3_instruction *it, uint32_t target) {
    uint32_t word = it->opcode == XN_M3_SIN;
    issue_plain(self, it, it->opcode == XN_M3_POW ? XN_M3_POW : XN_M3_SINCOS, to_word(word),
                it->opcode == XN_M3_POW ? 2 : 1);
    issue(self, XN_M3_MOV, XN_WORDS(target, from_word(TEMPORARY, word)));
}

static void encode(encoder *self, const xn_m3_instruction *it) {
    uint32_t word = self->layout->temporary_words[it->result], target = to_word(word);
    if (it->opcode != XN_M3_LOAD) self->addressed.index = 0;
    switch (it->opcode) {
    case XN_M3_ADD:
    case XN_M3_MUL:
    case XN_M3_MIN:
    case XN_M3_MAX:
    case XN_M3_SLT:
    case XN_M3_SGE: return issue_plain(self, it, it->opcode, target, 2);
    case XN_M3_MAD: return issue_plain(self, it, it->opcode, target, 3);
    case XN_M3_SATURATE: return issue_plain(self, it, XN_M3_MOV, target | SATURATED, 1);
    case XN_M3_CMP: return encode_choice(self, it, target);
    case XN_M3_POW:
    case XN_M3_SIN:
    case XN_M3_COS: return encode_through_scratch(self, it, target);
    case XN_M3_TEXLD:
    case XN_M3_TEXLDB:
    case XN_M3_TEXLDD:
    case XN_M3_TEXLDL: return encode_sample(self, it);
    case XN_M3_LOAD: return encode_load(self, it, word);
    case XN_M3_OUTPUT: return encode_output(self, it);
    case XN_M3_TEXKILL:
        gather(self, it, 0, 1, 0);
        return issue(self, XN_M3_TEXKILL, XN_WORDS(masked(TEMPORARY, 0, ALL)));
    case XN_M3_REP: self->repeats = true; return issue(self, XN_M3_REP, XN_WORDS(whole(INTEGER, 0)));
    case XN_M3_BREAK_EQ: return issue(self, it->opcode, XN_WORDS(source(self, it, 0), literal(self, 0)));
    case XN_M3_ENDREP: return issue(self, it->opcode, (xn_words){0});
    default: return issue_plain(self, it, it->opcode, target, 1);
    }
}

static void declare_inputs(encoder *self) {
    const xn_m3 *writer = self->writer;
    const xn_stage_record *stage = &writer->translation->unit.record;
    for (uint32_t ports = self->layout->used_inputs; ports; ports &= ports - 1) {
        uint32_t port = (uint32_t)__builtin_ctz(ports), mask = (1u << writer->input_widths[port]) - 1;
        if (!writer->is_pixel || port == XN_M3_FACE) mask = ALL;
        uint32_t centroid = writer->is_pixel && writer->centroid_ports >> port & 1 ? CENTROID : 0;
        put(self, &self->head, XN_M3_DCL,
            XN_WORDS(usage_of(port), input_register(self, port) | mask << 16 | centroid));
    }
    for (uint32_t slots = self->layout->used_samplers; slots; slots &= slots - 1) {
        uint32_t slot = (uint32_t)__builtin_ctz(slots),
                 kind = 2 + (stage->cube_slots >> slot & 1) + 2 * (stage->volume_slots >> slot & 1);
        put(self, &self->head, XN_M3_DCL,
            XN_WORDS(PARAMETER | kind << 27, masked(SAMPLER, sampler_register(self, slot), ALL)));
    }
}

static void define_constants(encoder *self) {
    xn_append(self->writer->job, &self->literals, NULL, -self->literals.size % sizeof(xn_vec4));
    for (uint32_t i = 0; i < self->literals.size / sizeof(xn_vec4); i++) {
        const uint32_t *bits = (const uint32_t *)self->literals.bytes + 4ull * i;
        put(self, &self->head, XN_M3_DEF,
            XN_WORDS(masked(CONSTANT, self->layout->constant_registers + i, ALL), bits[0], bits[1], bits[2],
                     bits[3]));
    }
    if (self->repeats)
        put(self, &self->head, XN_M3_DEFI, XN_WORDS(masked(INTEGER, 0, ALL), XN_M3_REP_ROUNDS, 0, 0, 0));
}

xn_bytes xn_m3_encode(xn_m3 *writer, const xn_m3_layout *layout) {
    encoder self = {.writer = writer, .layout = layout};
    uint32_t version = writer->is_pixel ? 0xffff0300 : 0xfffe0300, end = 0xffff;
    xn_append(writer->job, &self.head, &version, sizeof version);
    declare_inputs(&self);
    literal(&self, 0); /* so that these two, which `cmp` often takes together, share a register */
    literal(&self, 1);
    XN_EACH (xn_m3_instruction, it, writer->instructions) {
        encode(&self, it);
        if (self.slots > XN_M3_MOST_INSTRUCTIONS)
            xn_refuse(writer->translation, "it takes over the %d instructions of shader model 3",
                      XN_M3_MOST_INSTRUCTIONS);
    }
    define_constants(&self);
    xn_append(writer->job, &self.head, self.body.bytes, self.body.size);
    xn_append(writer->job, &self.head, &end, sizeof end);
    return self.head;
}
