/* Checks what MojoShader takes on trust: lengths, nesting, and the kinds of some operands. */
#include "shader/compiler/d3d9/d3d9.h"

#include <string.h>

enum {
    CALL = 25,
    CALL_IF,
    LOOP,
    RETURN,
    END_LOOP,
    LABEL,
    DECLARE,
    REPEAT = 38,
    END_REPEAT,
    IF,
    IF_COMPARE,
    ELSE,
    END_IF,
    DEFINE_BOOL = 47,
    DEFINE_INT,
    FIRST_OLD_TEXTURE = 64,
    KILL,
    SAMPLE,
    DEFINE = 81,
    SAMPLE_GRADIENT = 93,
    SAMPLE_LEVEL = 95,
    LAST_INSTRUCTION,
    COMMENT = 0xfffe,
    END
};
enum { CONSTANT_REGISTER = 2, SAMPLER_REGISTER = 10, LOOP_REGISTER = 15, LABEL_REGISTER = 18 };
enum {
    MAX_NESTING = 32,
    MAX_DEFINITIONS = 512,
    MAX_SIZE = 1 << 20,
    IS_RELATIVE = 1 << 13,
    IS_CENTROID = 4 << 20
};

typedef struct flow {
    uint32_t open[MAX_NESTING]; /* the instruction that ends each block */
    int depth;
    bool has_returned;
} flow;

static uint32_t kind_of(uint32_t operand) { return (operand >> 28 & 7) | (operand >> 8 & 0x18); }

static bool follows_flow(flow *self, uint32_t code) {
    if (self->has_returned != (code == LABEL)) return false;
    self->has_returned = code == RETURN;
    uint32_t end = code == LOOP                       ? END_LOOP
                   : code == REPEAT                   ? END_REPEAT
                   : code == IF || code == IF_COMPARE ? END_IF
                                                      : 0;
    if (end && self->depth < MAX_NESTING)
        self->open[self->depth++] = end;
    else if (end)
        return false;
    if (code == ELSE) return self->depth && self->open[self->depth - 1] == END_IF;
    if (code == END_LOOP || code == END_REPEAT || code == END_IF) {
        if (!self->depth) return false;
        return self->open[--self->depth] == code;
    }
    return code != RETURN || !self->depth;
}

static bool is_definition(uint32_t code) {
    return code == DEFINE || code == DEFINE_INT || code == DEFINE_BOOL;
}

static bool has_sound_operands(const xn_d3d9_instruction *self, uint32_t code) {
    /* After an unknown instruction, MojoShader would take its operands for instructions. */
    if (code > LAST_INSTRUCTION || self->token >> 31) return false;
    bool samples = code == SAMPLE || code == SAMPLE_GRADIENT || code == SAMPLE_LEVEL;
    if (code >= FIRST_OLD_TEXTURE && code <= 77 && code != KILL && code != SAMPLE) return false;
    if (code == DEFINE && self->count != 5) return false;
    if (code == LOOP)
        return self->count && kind_of(self->operands[0]) == LOOP_REGISTER && !(self->operands[0] & 0x7ff);
    if (code == LABEL) return self->count && kind_of(self->operands[0]) == LABEL_REGISTER;
    uint32_t samplers = 0, count = is_definition(code) ? XN_MIN(self->count, 1) : self->count;
    for (uint32_t i = code == DECLARE; i < count; i++) {
        if (!(self->operands[i] >> 31)) return false;
        samplers += kind_of(self->operands[i]) == SAMPLER_REGISTER;
        if (self->operands[i] & IS_RELATIVE && (kind_of(self->operands[i]) != CONSTANT_REGISTER || !i))
            return false;
    }
    return code == DECLARE || samplers == samples;
}

/* Model 1 states no lengths, but each operand has its top bit set. */
static xn_d3d9_instruction read_instruction(xn_cursor *code, uint32_t token, bool has_lengths) {
    xn_d3d9_instruction self = {.token = token,
                                .count = has_lengths                  ? token >> 24 & 15
                                         : (token & 0xffff) == DEFINE ? 5
                                                                      : 0};
    for (xn_cursor ahead = *code; !has_lengths && (token & 0xffff) != DEFINE &&
                                  self.count < XN_D3D9_MAX_OPERANDS && xn_cursor_word(&ahead) >> 31;)
        self.count++;
    for (uint32_t i = 0; i < self.count; i++) self.operands[i] = xn_cursor_word(code);
    /* MojoShader refuses centroid sampling, which moves only multisampled edges. */
    if ((token & 0xffff) == DECLARE) self.operands[1] &= ~(uint32_t)IS_CENTROID;
    return self;
}

/* MojoShader overruns its stack in printing a large float, so it gets each one's place in a list. */
static void set_floats_aside(xn_compile_job *job, xn_d3d9_instruction *self, xn_bytes *floats) {
    for (uint32_t i = 1; i < self->count; i++) {
        size_t place = floats->size / sizeof(float);
        xn_append(job, floats, &self->operands[i], sizeof(float));
        memcpy(&self->operands[i], &(float){(float)place}, sizeof(float));
    }
}

/* MojoShader needs only the ranges of registers, for indexing. Each entry has no name and one plain type. */
static void write_constant_table(xn_compile_job *job, xn_bytes *output, uint32_t version,
                                 const xn_bytes *symbols) {
    enum { HEADER_SIZE = 28, TYPE = HEADER_SIZE, NO_NAME = TYPE + 12, ENTRIES = TYPE + 16 };
    xn_bytes entries = {0};
    uint32_t count = 0;
    XN_EACH (xn_d3d9_symbol, symbol, *symbols) {
        uint32_t entry[] = {NO_NAME, XN_D3D9_FLOATS | symbol->first << 16, symbol->count, TYPE, 0};
        if (symbol->set == XN_D3D9_FLOATS) xn_append(job, &entries, entry, sizeof entry);
        count += symbol->set == XN_D3D9_FLOATS;
    }
    uint32_t start[] = {COMMENT | (1 + (ENTRIES + (uint32_t)entries.size) / 4) << 16,
                        0x42415443,
                        HEADER_SIZE,
                        NO_NAME,
                        version,
                        count,
                        ENTRIES,
                        0,
                        NO_NAME,
                        0x30001,
                        0x40001,
                        1,
                        0};
    xn_append(job, output, start, sizeof start);
    xn_append(job, output, entries.bytes, entries.size);
}

xn_bytes xn_d3d9_check_bytecode(xn_cursor shader, xn_stage_kind kind, const xn_bytes *symbols,
                                xn_bytes *floats) {
    xn_compile_job *job = shader.job;
    uint32_t version = xn_cursor_word(&shader), model = version >> 8 & 255;
    if (version >> 16 != (kind == XN_STAGE_VERTEX ? 0xfffe : 0xffff) || model - 1 > 2 ||
        shader.size > MAX_SIZE)
        xn_d3d9_damaged(job, "a shader is of the wrong kind, or over 1 MiB");
    if (kind == XN_STAGE_PIXEL && model == 1)
        xn_job_fail(job, XN_NOT_SUPPORTED, "pixel shaders of model 1 are not supported");
    xn_bytes output = {0};
    xn_append(job, &output, &version, sizeof version);
    write_constant_table(job, &output, version, symbols);
    flow blocks = {0};
    int definitions = 0;
    for (uint32_t token; (token = xn_cursor_word(&shader)) != END;) {
        uint32_t code = token & 0xffff;
        if (code == COMMENT) {
            xn_cursor_take(&shader, 4ull * (token >> 16));
            continue;
        }
        xn_d3d9_instruction read = read_instruction(&shader, token, model > 1);
        if (!follows_flow(&blocks, code) || !has_sound_operands(&read, code))
            xn_d3d9_damaged(
                job,
                xn_job_format(
                    job, "a shader's instruction %u is out of place, or has an operand that it cannot take",
                    code));
        if (is_definition(code) && ++definitions > MAX_DEFINITIONS)
            xn_job_fail(job, XN_BAD_DATA, "a shader defines over %d constants", MAX_DEFINITIONS);
        if (code == DEFINE) set_floats_aside(job, &read, floats);
        xn_d3d9_write_instruction(job, &output, read, model);
    }
    if (blocks.depth) xn_d3d9_damaged(job, "a shader ends inside a block");
    /* It reads an instruction's operands before it looks at their number, so more ends follow the real one.
     */
    for (int i = 0; i <= XN_D3D9_MAX_OPERANDS; i++)
        xn_append(job, &output, &(uint32_t){END}, sizeof(uint32_t));
    output.size -= XN_D3D9_MAX_OPERANDS * sizeof(uint32_t);
    return output;
}
