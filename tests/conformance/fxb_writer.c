#include "fxb_writer.h"
#include "support/pack.h"

#include <string.h>

#if HAS_MOJOSHADER
#define MOJOSHADER_NO_VERSION_INCLUDE
#include <mojoshader.h>
#endif

enum {
    CAPACITY = 16384,
    CLASS_SCALAR = 0,
    CLASS_VECTOR,
    CLASS_ROWS,
    CLASS_COLUMNS,
    CLASS_OBJECT,
    CLASS_STRUCT
};

typedef struct writer {
    const fxb_effect *effect;
    fxb_file heap, objects, resources;
    uint32_t object_count, resource_count;
} writer;

static uint32_t put(fxb_file *file, const void *data, size_t size) {
    if (!file->bytes) file->bytes = scratch(CAPACITY);
    size_t at = file->size;
    assert_true(at + size < CAPACITY);
    if (data) memcpy(file->bytes + at, data, size);
    file->size += (size + 3) / 4 * 4;
    return (uint32_t)at;
}

#define WORDS(file, ...) put(file, (uint32_t[]){__VA_ARGS__}, sizeof((uint32_t[]){__VA_ARGS__}))

static uint32_t put_block(fxb_file *file, const void *data, size_t size) {
    uint32_t at = WORDS(file, (uint32_t)size);
    put(file, data, size);
    return at;
}

static uint32_t put_name(fxb_file *file, const char *name) { return put_block(file, name, strlen(name) + 1); }

static void put_comment(fxb_file *file, const char *tag, fxb_file contents) {
    WORDS(file, 0xfffe | (uint32_t)(contents.size / 4 + 1) << 16);
    put(file, tag, 4);
    put(file, contents.bytes, contents.size);
}

static uint32_t elements_of(const fxb_parameter *parameter) {
    return parameter->elements ? parameter->elements : 1;
}

static uint32_t class_of(const fxb_parameter *parameter, uint32_t of_matrix) {
    if (parameter->type > FXB_FLOAT) return parameter->type == FXB_STRUCT ? CLASS_STRUCT : CLASS_OBJECT;
    return parameter->rows > 1 ? of_matrix : parameter->columns > 1 ? CLASS_VECTOR : CLASS_SCALAR;
}

static uint32_t put_constant_type(fxb_file *table, const fxb_parameter *parameter) {
    uint32_t members[2 * FXB_LIST] = {0}, count = parameter->members ? parameter->columns : 0;
    for (size_t i = 0; i < count; i++) {
        members[2 * i] = put_name(table, parameter->members[i].name) + 4;
        members[2 * i + 1] = put_constant_type(table, &parameter->members[i]);
    }
    uint32_t first_member = put(table, members, 8ul * count);
    return WORDS(table, class_of(parameter, CLASS_COLUMNS) | parameter->type << 16,
                 parameter->rows | parameter->columns << 16, elements_of(parameter) | count << 16,
                 first_member);
}

static void put_constants(const writer *self, fxb_file *code, const fxb_constant *constants) {
    fxb_file table = {0}, entries = {0};
    put(&table, NULL, 28);
    for (const fxb_constant *constant = constants; constant->name; constant++) {
        const fxb_parameter *parameter = self->effect->parameters;
        while (parameter->name && strcmp(parameter->name, constant->name) != 0) parameter++;
        uint32_t name = put_name(&table, constant->name) + 4,
                 set = (uint32_t)strcspn("bics", (char[]){constant->set, 0});
        WORDS(&entries, name, set | constant->first << 16, constant->count,
              put_constant_type(&table, parameter), 0);
    }
    uint32_t header[] = {28, 0, 0, (uint32_t)entries.size / 20, put(&table, entries.bytes, entries.size)};
    memcpy(table.bytes, header, sizeof header);
    put_comment(code, "CTAB", table);
}

static void put_preshader(const writer *self, fxb_file *code, const fxb_preshader *preshader) {
    fxb_file literals = {0}, instructions = {0};
    WORDS(code, 0x46580201);
    put_constants(self, code, preshader->constants);
    WORDS(&literals, COUNT_OF(preshader->literals));
    put(&literals, preshader->literals, sizeof preshader->literals);
    put_comment(code, "CLIT", literals);
    WORDS(&instructions, preshader->instructions);
    put(&instructions, preshader->code, sizeof preshader->code);
    put_comment(code, "FXLC", instructions);
    WORDS(code, 0xffff);
}

static fxb_file assemble(const char *assembly) {
    fxb_file code = {0};
    uint64_t key = hash_bytes(0, assembly, strlen(assembly));
    if (pack_is_read()) {
        packed kept = pack_find(key);
        put(&code, kept.data, kept.size);
        return code;
    }
#if HAS_MOJOSHADER
    const MOJOSHADER_parseData *made = MOJOSHADER_assemble("test", assembly, (unsigned)strlen(assembly), NULL,
                                                           0, NULL, 0, NULL, 0, NULL, NULL, NULL, NULL, NULL);
    if (made->error_count) fail_at(HERE, "%s in %s", made->errors[0].error, assembly);
    put(&code, made->output, (size_t)made->output_len);
    MOJOSHADER_freeParseData(made);
#else
    WORDS(&code, 0xffff0200, 0xffff);
#endif
    if (pack_is_written()) pack_add(key, (packed){code.bytes, code.size});
    return code;
}

static void put_shader(const writer *self, fxb_file *code, const fxb_shader *shader) {
    fxb_file assembled = assemble(shader->assembly), preshader = {0};
    put(code, assembled.bytes, 4);
    put_constants(self, code, shader->constants);
    if (shader->preshader) {
        put_preshader(self, &preshader, shader->preshader);
        put_comment(code, "PRES", preshader);
    }
    put(code, assembled.bytes + 4, assembled.size - 4);
}

/* State 0 is ZEnable. */
static bool is_end(const fxb_state *state) { return !state->state && !state->value && !state->slot; }

static uint32_t count_states(const fxb_state *states) {
    uint32_t count = 0;
    while (!is_end(&states[count])) count++;
    return count;
}

static void put_states(writer *self, fxb_file *to, const fxb_state *states, uint32_t technique,
                       uint32_t owner, uint32_t element) {
    WORDS(to, count_states(states));
    for (const fxb_state *state = states; !is_end(state); state++) {
        WORDS(to, state->state, state->slot, 0, WORDS(&self->heap, state->value));
        fxb_file data = {0};
        if (state->parameter && state->expression)
            put_name(&data, state->parameter);
        else if (state->parameter)
            put(&data, state->parameter, strlen(state->parameter) + 1);
        if (state->expression) put_preshader(self, &data, state->expression);
        if (state->shader) put_shader(self, &data, state->shader);
        if (!data.size) continue;
        WORDS(&self->resources, technique, owner, element, (uint32_t)(state - states),
              !state->parameter   ? 0
              : state->expression ? 2
                                  : 1);
        put_block(&self->resources, data.bytes, data.size);
        self->resource_count++;
    }
}

/* Gives the number of words in its value. */
static uint32_t put_type(writer *self, fxb_file *type, const fxb_parameter *parameter) {
    uint32_t class = class_of(parameter, CLASS_ROWS), words = class == CLASS_STRUCT ? 0 : 1;
    WORDS(type, parameter->type, class, put_name(&self->heap, parameter->name), 0, parameter->elements);
    if (class == CLASS_STRUCT) WORDS(type, parameter->columns);
    for (uint32_t i = 0; class == CLASS_STRUCT && i < parameter->columns; i++)
        words += put_type(self, type, &parameter->members[i]);
    if (class == CLASS_VECTOR) WORDS(type, parameter->columns, 1);
    if (class == CLASS_SCALAR || class == CLASS_ROWS) WORDS(type, parameter->rows, parameter->columns);
    return elements_of(parameter) * (class < CLASS_OBJECT ? parameter->rows * parameter->columns : words);
}

static void put_parameter(writer *self, fxb_file *body, const fxb_parameter *parameter) {
    fxb_file type = {0}, value = {0};
    uint32_t words = put_type(self, &type, parameter);
    for (uint32_t i = 0; parameter->type == FXB_SAMPLER && i < words; i++)
        put_states(self, &value, (parameter->members ? &parameter->members[i] : parameter)->states,
                   UINT32_MAX, (uint32_t)(parameter - self->effect->parameters), i);
    if (parameter->type != FXB_SAMPLER && parameter->type != FXB_SHADER)
        put(&value, parameter->values, 4ul * words);
    for (uint32_t i = 0; parameter->type == FXB_SHADER && i < words; i++) {
        fxb_file code = {0};
        put_shader(self, &code, (const fxb_shader *)parameter->values + i);
        self->object_count++;
        WORDS(&value, self->object_count);
        WORDS(&self->objects, self->object_count);
        put_block(&self->objects, code.bytes, code.size);
    }
    uint32_t type_offset = put(&self->heap, type.bytes, type.size);
    WORDS(body, type_offset, put(&self->heap, value.bytes, value.size), 0, 0);
}

fxb_file write_fxb(const fxb_effect *effect) {
    writer self = {.effect = effect};
    fxb_file body = {0}, file = {0};
    uint32_t parameters = 0, techniques = 0;
    WORDS(&self.heap, 0); /* the empty name */
    for (; effect->parameters[parameters].name; parameters++)
        put_parameter(&self, &body, &effect->parameters[parameters]);
    for (; techniques < COUNT_OF(effect->techniques) && effect->techniques[techniques].name; techniques++) {
        WORDS(&body, put_name(&self.heap, effect->techniques[techniques].name), 0, 1, 0, 0);
        put_states(&self, &body, effect->techniques[techniques].states, techniques, 0, 0);
    }
    if (effect->has_xna_header) WORDS(&file, 0xbcf00bcf, 16, 0, 0);
    WORDS(&file, 0xfeff0901);
    put_block(&file, self.heap.bytes, self.heap.size);
    WORDS(&file, parameters, techniques, 0, self.object_count + 1);
    put(&file, body.bytes, body.size);
    WORDS(&file, self.object_count, self.resource_count);
    put(&file, self.objects.bytes, self.objects.size);
    put(&file, self.resources.bytes, self.resources.size);
    return file;
}

xn_effect load_fxb(const fxb_effect *effect) {
    require_capability(pack_is_read() ? XN_CAP_CUSTOM_EFFECTS : XN_CAP_COMPILED_EFFECTS);
    fxb_file file = write_fxb(effect);
    return convert_effect(test_device(), file.bytes, file.size);
}

const fxb_shader fxb_white = {.assembly = "ps_2_0\n def c0, 1, 1, 1, 1\n mov oC0, c0\n"};

fxb_file inverting_fxb(void) {
    fxb_shader invert = {.assembly =
                             "ps_2_0\n def c0, 1, 1, 1, 1\n dcl t0.xy\n dcl_2d s0\n texld r0, t0, s0\n"
                             "add r0.xyz, c0, -r0\n mov oC0, r0\n"};
    return write_fxb(&(fxb_effect){.techniques = {{"Invert", {{FXB_PIXEL_SHADER, .shader = &invert}}}},
                                   .has_xna_header = true});
}
