#include "renderers/software/engine/spirv/module.h"

#include <string.h>

extern inline void SpvHasResultAndType(SpvOp opcode, bool *hasResult, bool *hasResultType);

enum { HEADER_WORDS = 5 };

uint32_t xn_spv_word(const xn_spv_module *module, xn_spv_words words, uint32_t index) {
    xn_ir_expect(module->graph, index < xn_spv_length(words), "an instruction lacks an operand");
    return words[index];
}

static xn_spv_id *slot_of(const xn_spv_module *module, uint32_t id) {
    xn_ir_expect(module->graph, id && id < module->id_count, "an id is out of range");
    return &module->ids[id];
}

xn_spv_id *xn_spv_find(const xn_spv_module *module, uint32_t id) {
    xn_ir_expect(module->graph, slot_of(module, id)->words, "an id is not defined");
    return &module->ids[id];
}

const xn_spv_type *xn_spv_type_of(const xn_spv_module *module, uint32_t id) {
    const xn_spv_type *type = xn_spv_find(module, id)->type;
    xn_ir_expect(module->graph, type, "an id has no type");
    return type;
}

uint32_t xn_spv_result(const xn_spv_module *module, xn_spv_words words) {
    bool has_result, has_type;
    SpvHasResultAndType(xn_spv_op(words), &has_result, &has_type);
    return has_result ? xn_spv_word(module, words, has_type ? 2 : 1) : 0;
}

const xn_spv_type *xn_spv_part(const xn_spv_module *module, const xn_spv_type *type, uint32_t index,
                               uint32_t *scalar) {
    xn_ir_expect(module->graph, index < type->length, "an index is out of range");
    *scalar += type->members ? type->members[index].first_scalar : index * type->element->scalars;
    return type->members ? type->members[index].type : type->element;
}

static void decorate(const xn_spv_module *module, xn_spv_decorations *target, xn_spv_words words,
                     uint32_t at) {
    uint32_t *number = NULL;
    switch (xn_spv_word(module, words, at)) {
    case SpvDecorationLocation: number = &target->location, target->has_location = true; break;
    case SpvDecorationBuiltIn: number = &target->built_in, target->is_built_in = true; break;
    case SpvDecorationComponent: number = &target->component; break;
    case SpvDecorationBinding: number = &target->binding; break;
    case SpvDecorationOffset: number = &target->offset; break;
    case SpvDecorationArrayStride: number = &target->array_stride; break;
    case SpvDecorationMatrixStride: number = &target->matrix_stride; break;
    case SpvDecorationRowMajor: target->row_major = true; break;
    case SpvDecorationNoContraction: target->precise = true; break;
    case SpvDecorationBufferBlock: target->is_storage_block = true; break;
    case SpvDecorationNonWritable: target->is_read_only = true; break;
    case SpvDecorationFlat: target->interpolation = XN_SW_FLAT; break;
    case SpvDecorationNoPerspective: target->interpolation = XN_SW_NO_PERSPECTIVE; break;
    case SpvDecorationIndex:
        if (xn_spv_word(module, words, at + 1)) xn_spv_refuse(module->graph, "dual-source blending");
        break;
    default: break;
    }
    if (number) *number = xn_spv_word(module, words, at + 1);
}

static void decorate_members(const xn_spv_module *module) {
    for (xn_spv_words words = module->first; words < module->end; words = xn_spv_next(words)) {
        if (xn_spv_op(words) != SpvOpMemberDecorate) continue;
        const xn_spv_type *type = xn_spv_type_of(module, xn_spv_word(module, words, 1));
        uint32_t index = xn_spv_word(module, words, 2);
        xn_ir_expect(module->graph, type->members && index < type->length, "a decoration has no member");
        decorate(module, &type->members[index].decorations, words, 3);
    }
}

static void add_parts(const xn_spv_module *module, xn_spv_type *type, const xn_spv_type *part, size_t count) {
    xn_ir_expect(module->graph, part->scalars && count, "a composite type is empty");
    xn_ir_limit(module->graph, count, XN_MAX_VARIABLE_SCALARS, "scalars in a type");
    uint64_t scalars = type->scalars + (uint64_t)count * part->scalars;
    xn_ir_limit(module->graph, (size_t)XN_MIN(scalars, UINT32_MAX), XN_MAX_VARIABLE_SCALARS,
                "scalars in a type");
    type->scalars = (uint32_t)scalars;
    type->depth = XN_MAX(type->depth, part->depth + 1);
    xn_ir_limit(module->graph, type->depth, XN_MAX_TYPE_DEPTH, "nested types");
}

static uint32_t array_length(const xn_spv_module *module, uint32_t id) {
    xn_spv_words constant = xn_spv_find(module, id)->words;
    if (xn_spv_op(constant) == SpvOpSpecConstantOp)
        xn_spv_refuse_named(module->graph, "SpvOp", SpvOpSpecConstantOp);
    return xn_spv_word(module, constant, 3);
}

static void read_members(const xn_spv_module *module, xn_spv_type *type) {
    type->length = xn_spv_length(type->words) - 2;
    type->members = XN_IR_NEW(module->graph, xn_spv_member, type->length);
    for (uint32_t i = 0; i < type->length; i++) {
        type->members[i].type = xn_spv_type_of(module, type->words[2 + i]);
        type->members[i].first_scalar = type->scalars;
        add_parts(module, type, type->members[i].type, 1);
    }
}

static xn_spv_type *read_type(const xn_spv_module *module, xn_spv_words words) {
    xn_spv_type *type = XN_IR_NEW(module->graph, xn_spv_type, 1);
    *type = (xn_spv_type){.words = words, .kind = xn_spv_op(words)};
    switch (type->kind) {
    case SpvOpTypeVoid:
    case SpvOpTypeFunction: break;
    case SpvOpTypeInt:
    case SpvOpTypeFloat:
        if (xn_spv_word(module, words, 2) != 32)
            xn_spv_refuse(module->graph, "numbers of other than 32 bits");
        type->scalars = 1;
        break;
    case SpvOpTypeSampledImage:
        type->element = xn_spv_type_of(module, xn_spv_word(module, words, 2));
        type->scalars = 1;
        break;
    case SpvOpTypeBool:
    case SpvOpTypeImage:
    case SpvOpTypeSampler: type->scalars = 1; break;
    case SpvOpTypePointer: type->element = xn_spv_type_of(module, xn_spv_word(module, words, 3)); break;
    case SpvOpTypeVector:
    case SpvOpTypeMatrix:
    case SpvOpTypeArray:
        type->element = xn_spv_type_of(module, xn_spv_word(module, words, 2));
        type->length = xn_spv_word(module, words, 3);
        if (type->kind == SpvOpTypeArray)
            type->length = array_length(module, type->length);
        else
            xn_ir_expect(module->graph, type->length <= 4 && type->element->scalars <= 4, "a vector is long");
        type->array_stride = slot_of(module, words[1])->decorations.array_stride;
        add_parts(module, type, type->element, type->length);
        break;
    case SpvOpTypeStruct: read_members(module, type); break;
    case SpvOpTypeRuntimeArray: /* as a value it would have one element; only pointers go further */
        type->element = xn_spv_type_of(module, xn_spv_word(module, words, 2));
        type->length = 1;
        type->array_stride = slot_of(module, words[1])->decorations.array_stride;
        add_parts(module, type, type->element, 1);
        break;
    default: xn_spv_refuse_named(module->graph, "SpvOp", type->kind);
    }
    return type;
}

static void define(const xn_spv_module *module, xn_spv_words words) {
    SpvOp op = xn_spv_op(words);
    bool has_result, has_type;
    SpvHasResultAndType(op, &has_result, &has_type);
    if (!has_result) return;
    xn_spv_id *id = slot_of(module, xn_spv_result(module, words));
    xn_ir_expect(module->graph, !id->words, "an id is defined twice");
    if (op >= SpvOpTypeVoid && op <= SpvOpTypePipe)
        id->type = read_type(module, words);
    else if (has_type)
        id->type = (xn_spv_type *)xn_spv_type_of(module, words[1]);
    id->words = words;
}

static void read_entry_point(xn_spv_module *module, xn_spv_words words) {
    uint32_t model = xn_spv_word(module, words, 1);
    xn_ir_expect(module->graph, !module->entry_point, "it has several entry points");
    if (model != SpvExecutionModelVertex && model != SpvExecutionModelFragment &&
        model != SpvExecutionModelGLCompute)
        xn_spv_refuse_named(module->graph, "SpvExecutionModel", model);
    module->model = model;
    module->entry_point = xn_spv_word(module, words, 2);
}

static void read_group_size(const xn_spv_module *module, xn_spv_words words) {
    size_t lanes = 1;
    for (uint32_t axis = 0; axis < 3; axis++) {
        lanes *= module->graph->group_size[axis] = xn_spv_word(module, words, 3 + axis);
        xn_ir_limit(module->graph, lanes, XN_SW_MAX_GROUP, "invocations in a work group");
    }
}

static void read_instruction(xn_spv_module *module, xn_spv_words words) {
    static const char glsl[16] = "GLSL.std.450";
    define(module, words);
    switch (xn_spv_op(words)) {
    case SpvOpEntryPoint: read_entry_point(module, words); break;
    case SpvOpExecutionMode:
        if (xn_spv_word(module, words, 2) == SpvExecutionModeLocalSize) read_group_size(module, words);
        break;
    case SpvOpDecorate:
        decorate(module, &slot_of(module, xn_spv_word(module, words, 1))->decorations, words, 2);
        break;
    case SpvOpExtInstImport:
        if (xn_spv_length(words) == 6 && !memcmp(words + 2, glsl, sizeof glsl)) module->glsl_set = words[1];
        break;
    case SpvOpDecorationGroup: xn_spv_refuse_named(module->graph, "SpvOp", SpvOpDecorationGroup);
    default: break;
    }
}

xn_spv_module xn_spv_parse(xn_graph *graph, const void *code, size_t size) {
    const uint32_t *header = code;
    xn_ir_limit(graph, size, XN_MAX_SPIRV_BYTES, "bytes of SPIR-V");
    xn_ir_expect(graph, code && size % 4 == 0 && size / 4 > HEADER_WORDS && header[0] == SpvMagicNumber,
                 "it has no header");
    xn_ir_limit(graph, header[3], XN_MAX_SPIRV_IDS, "SPIR-V ids");
    xn_ir_expect(graph, header[3], "it has no ids"); /* id 0 stands for no result, and needs its entry */
    xn_spv_module module = {.graph = graph,
                            .first = header + HEADER_WORDS,
                            .end = header + size / 4,
                            .ids = XN_IR_NEW(graph, xn_spv_id, header[3]),
                            .id_count = header[3]};
    xn_spv_words last = module.first;
    for (xn_spv_words words = module.first; words < module.end; words = xn_spv_next(last = words)) {
        xn_ir_expect(graph, xn_spv_length(words) && xn_spv_length(words) <= (size_t)(module.end - words),
                     "an instruction is cut off");
        read_instruction(&module, words);
    }
    /* So a walk through a function needs no other bound. */
    xn_ir_expect(graph, xn_spv_op(last) == SpvOpFunctionEnd, "it ends inside a function");
    xn_ir_expect(graph, module.entry_point, "it has no entry point");
    xn_ir_expect(graph, (module.model == SpvExecutionModelGLCompute) == (graph->group_size[0] != 0),
                 "its group size does not fit its kind");
    decorate_members(&module);
    return module;
}
