#include "shader/compiler/spirv/spirv.h"

#include <string.h>

/* Makes this file hold the header's inline function. */
extern void SpvHasResultAndType(SpvOp opcode, bool *hasResult, bool *hasResultType); /* NOLINT */

enum { HEADER_WORDS = 5, VERSION_1_0 = 0x10000 };

typedef struct id_entry {
    xn_op *definition, *annotations;
    const char *written_name;
} id_entry;

uint32_t xn_spirv_id_bound(const xn_spirv *module) { return (uint32_t)(module->ids.size / sizeof(id_entry)); }

static id_entry *entry_of(const xn_spirv *module, uint32_t id) {
    return (id_entry *)module->ids.bytes + (id < xn_spirv_id_bound(module) ? id : 0);
}

static bool is_name(SpvOp code) { return code == SpvOpName || code == SpvOpMemberName; }
static bool is_decoration(SpvOp code) { return code == SpvOpDecorate || code == SpvOpMemberDecorate; }
static bool is_of_member(SpvOp code) { return code == SpvOpMemberName || code == SpvOpMemberDecorate; }

void xn_spirv_replace(xn_spirv *module, xn_op *op, SpvOp code, xn_words words) {
    uint32_t *copy = xn_job_take(module->job, words.count * sizeof *copy);
    if (words.count) memcpy(copy, words.items, words.count * sizeof *copy);
    op->code = code;
    op->count = words.count;
    op->words = copy;
}

xn_op *xn_spirv_insert(xn_spirv *module, xn_op *before, SpvOp code, xn_words words) {
    xn_op *op = xn_job_take(module->job, sizeof *op);
    xn_spirv_replace(module, op, code, words);
    op->previous = before->previous;
    op->next = before;
    op->previous->next = before->previous = op;
    bool has_result, has_type;
    SpvHasResultAndType(code, &has_result, &has_type);
    if (has_result) entry_of(module, op->words[has_type])->definition = op;
    if (is_name(code) || is_decoration(code)) {
        id_entry *target = entry_of(module, op->words[0]);
        op->next_annotation = target->annotations;
        target->annotations = op;
    }
    return op;
}

static xn_op *add_marker(xn_spirv *module, xn_op *before) {
    return xn_spirv_insert(module, before, SpvOpNop, (xn_words){0});
}

xn_spirv *xn_spirv_parse(xn_compile_job *job, uint32_t *words, size_t count) {
    if (count <= HEADER_WORDS) xn_job_fail(job, XN_BAD_DATA, "glslang made no code");
    xn_spirv *module = xn_job_take(job, sizeof *module);
    xn_op *ends = xn_job_take(job, 2 * sizeof *ends), *last = &ends[1];
    *module = (xn_spirv){.job = job, .first = ends};
    ends[0].next = last;
    last->previous = ends;
    xn_append(job, &module->ids, NULL, words[3] * sizeof(id_entry));
    for (size_t at = HEADER_WORDS; at < count; at += words[at] >> SpvWordCountShift) {
        SpvOp code = (SpvOp)(words[at] & SpvOpCodeMask);
        bool is_type = code >= SpvOpTypeVoid && code <= SpvOpTypeForwardPointer;
        if (!module->names_end && (is_type || is_decoration(code)))
            module->names_end = add_marker(module, last);
        if (!module->decorations_end && is_type) module->decorations_end = add_marker(module, last);
        if (!module->globals_end && code == SpvOpFunction) module->globals_end = add_marker(module, last);
        xn_words operands = {words + at + 1, (words[at] >> SpvWordCountShift) - 1};
        xn_op *op = xn_spirv_insert(module, last, code, operands);
        if (code == SpvOpEntryPoint) module->entry_point = op;
    }
    return module;
}

static void write_op(const xn_spirv *module, xn_bytes *output, SpvOp code, const void *words, size_t count) {
    uint32_t first = (uint32_t)(count + 1) << SpvWordCountShift | (uint32_t)code;
    xn_append(module->job, output, &first, sizeof first);
    xn_append(module->job, output, words, count * sizeof first);
}

static void write_names(const xn_spirv *module, xn_bytes *output) {
    for (uint32_t id = 1; id < xn_spirv_id_bound(module); id++) {
        const char *name = entry_of(module, id)->written_name;
        if (!name || xn_spirv_find(module, id)->code == SpvOpNop) continue;
        xn_bytes words = {0};
        xn_append(module->job, &words, &id, sizeof id);
        memcpy(xn_append(module->job, &words, NULL, xn_align(strlen(name) + 1, 4)), name, strlen(name) + 1);
        write_op(module, output, SpvOpName, words.bytes, words.size / 4);
    }
}

static bool is_written(const xn_spirv *module, const xn_op *op) {
    if (is_decoration(op->code))
        return xn_spirv_find(module, op->words[0])->code != SpvOpNop &&
               op->words[1 + is_of_member(op->code)] != SpvDecorationRelaxedPrecision;
    return op->code != SpvOpNop && !is_name(op->code) && op->code != SpvOpSource &&
           op->code != SpvOpSourceExtension;
}

xn_bytes xn_spirv_write(xn_spirv *module, bool with_names) {
    xn_bytes output = {0};
    uint32_t header[HEADER_WORDS] = {SpvMagicNumber, VERSION_1_0, 0, xn_spirv_id_bound(module), 0};
    xn_append(module->job, &output, header, sizeof header);
    for (const xn_op *op = module->first; op; op = op->next) {
        if (op == module->names_end && with_names) write_names(module, &output);
        if (is_written(module, op)) write_op(module, &output, op->code, op->words, op->count);
    }
    return output;
}

xn_op *xn_spirv_find(const xn_spirv *module, uint32_t id) {
    xn_op *definition = entry_of(module, id)->definition;
    return definition ? definition : module->first;
}

xn_op *xn_spirv_next_variable(const xn_spirv *module, const xn_op *previous, SpvStorageClass storage) {
    for (xn_op *op = (previous ? previous : module->decorations_end)->next; op != module->globals_end;
         op = op->next)
        if (op->code == SpvOpVariable && op->words[2] == storage) return op;
    return NULL;
}

xn_op *xn_spirv_variable_type(const xn_spirv *module, const xn_op *variable) {
    return xn_spirv_find(module, xn_spirv_find(module, variable->words[0])->words[2]);
}

uint32_t xn_spirv_array_length(const xn_spirv *module, const xn_op *array) {
    const xn_op *length = xn_spirv_find(module, array->words[2]);
    if (length->code != SpvOpConstant)
        xn_job_fail(module->job, XN_NOT_SUPPORTED, "an array's length is not a plain constant");
    return length->words[2];
}

uint32_t xn_spirv_part_count(const xn_spirv *module, const xn_op *type) {
    if (type->code == SpvOpTypeArray) return xn_spirv_array_length(module, type);
    if (type->code == SpvOpTypeStruct) return type->count - 1;
    return type->code == SpvOpTypeVector || type->code == SpvOpTypeMatrix ? type->words[2] : 0;
}

xn_op *xn_spirv_part_type(const xn_spirv *module, const xn_op *type, uint32_t part) {
    return xn_spirv_find(module, type->words[type->code == SpvOpTypeStruct ? part + 1 : 1]);
}

static bool annotates(const xn_op *op, int member) {
    return is_of_member(op->code) ? (int)op->words[1] == member : member == XN_NO_MEMBER;
}

const char *xn_spirv_name(const xn_spirv *module, uint32_t id, int member) {
    for (const xn_op *op = entry_of(module, id)->annotations; op; op = op->next_annotation)
        if (is_name(op->code) && annotates(op, member))
            return (const char *)(op->words + 1 + is_of_member(op->code));
    return "";
}

void xn_spirv_set_name(xn_spirv *module, uint32_t id, const char *name) {
    entry_of(module, id)->written_name = name;
}

void xn_spirv_keep_names(xn_spirv *module) {
    for (const xn_op *op = module->first; op != module->names_end; op = op->next)
        if (op->code == SpvOpName) xn_spirv_set_name(module, op->words[0], (const char *)(op->words + 1));
}

xn_op *xn_spirv_decoration(const xn_spirv *module, uint32_t id, int member, SpvDecoration decoration) {
    for (xn_op *op = entry_of(module, id)->annotations; op; op = op->next_annotation)
        if (is_decoration(op->code) && annotates(op, member) &&
            op->words[1 + is_of_member(op->code)] == decoration)
            return op;
    return NULL;
}

uint32_t xn_spirv_decoration_value(const xn_spirv *module, uint32_t id, int member, SpvDecoration decoration,
                                   uint32_t otherwise) {
    const xn_op *op = xn_spirv_decoration(module, id, member, decoration);
    return op ? op->words[op->count - 1] : otherwise;
}

void xn_spirv_undecorate(xn_spirv *module, uint32_t id, int member, SpvDecoration decoration) {
    xn_op *op = xn_spirv_decoration(module, id, member, decoration);
    if (op) op->code = SpvOpNop;
}

void xn_spirv_strip(xn_spirv *module, uint32_t id) {
    for (xn_op *op = entry_of(module, id)->annotations; op; op = op->next_annotation) op->code = SpvOpNop;
    xn_spirv_set_name(module, id, NULL);
}

static xn_words join(xn_spirv *module, xn_words head, xn_words tail) {
    uint32_t *words = xn_job_take(module->job, (head.count + tail.count) * sizeof *words);
    memcpy(words, head.items, head.count * sizeof *words);
    memcpy(words + head.count, tail.items, tail.count * sizeof *words);
    return (xn_words){words, head.count + tail.count};
}

void xn_spirv_decorate(xn_spirv *module, uint32_t id, int member, xn_words words) {
    xn_spirv_undecorate(module, id, member, (SpvDecoration)words.items[0]);
    bool whole = member == XN_NO_MEMBER;
    xn_spirv_insert(module, module->decorations_end, whole ? SpvOpDecorate : SpvOpMemberDecorate,
                    join(module, whole ? XN_WORDS(id) : XN_WORDS(id, (uint32_t)member), words));
}

void xn_spirv_bind(xn_spirv *module, uint32_t variable, uint32_t set, uint32_t binding) {
    xn_spirv_decorate(module, variable, XN_NO_MEMBER, XN_WORDS(SpvDecorationDescriptorSet, set));
    xn_spirv_decorate(module, variable, XN_NO_MEMBER, XN_WORDS(SpvDecorationBinding, binding));
}

uint32_t xn_spirv_emit(xn_spirv *module, xn_op *before, SpvOp code, uint32_t type, xn_words operands) {
    uint32_t id = xn_spirv_id_bound(module);
    xn_append(module->job, &module->ids, NULL, sizeof(id_entry));
    xn_spirv_insert(module, before, code, join(module, type ? XN_WORDS(type, id) : XN_WORDS(id), operands));
    return id;
}

uint32_t xn_spirv_global(xn_spirv *module, SpvOp code, uint32_t type, xn_words operands) {
    uint32_t head = type ? 2 : 1;
    for (const xn_op *op = module->decorations_end; op != module->globals_end; op = op->next)
        if (op->code == code && op->count == head + operands.count && (!type || op->words[0] == type) &&
            !memcmp(op->words + head, operands.items, operands.count * sizeof(uint32_t)))
            return op->words[head - 1];
    return xn_spirv_emit(module, module->globals_end, code, type, operands);
}

uint32_t xn_spirv_float(xn_spirv *module, float value) {
    uint32_t bits, type = xn_spirv_global(module, SpvOpTypeFloat, 0, XN_WORDS(32));
    memcpy(&bits, &value, sizeof bits);
    return xn_spirv_global(module, SpvOpConstant, type, XN_WORDS(bits));
}

/* glslang always imports it, but its optimizer drops the import if nothing uses it. */
uint32_t xn_spirv_library(xn_spirv *module) {
    static const char name[16] = "GLSL.std.450";
    xn_op *op = module->first;
    for (; op->code != SpvOpMemoryModel; op = op->next)
        if (op->code == SpvOpExtInstImport && !strcmp((const char *)(op->words + 1), name))
            return op->words[0];
    uint32_t words[4];
    memcpy(words, name, sizeof words);
    return xn_spirv_emit(module, op, SpvOpExtInstImport, 0, (xn_words){words, 4});
}

uint32_t xn_spirv_add_variable(xn_spirv *module, SpvStorageClass storage, uint32_t type) {
    uint32_t pointer = xn_spirv_global(module, SpvOpTypePointer, 0, XN_WORDS(storage, type));
    uint32_t variable = xn_spirv_emit(module, module->globals_end, SpvOpVariable, pointer, XN_WORDS(storage));
    xn_op *entry = module->entry_point;
    if (storage == SpvStorageClassOutput || storage == SpvStorageClassInput)
        xn_spirv_replace(module, entry, entry->code,
                         join(module, (xn_words){entry->words, entry->count}, XN_WORDS(variable)));
    return variable;
}
