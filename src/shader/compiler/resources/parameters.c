/* Turns the members of a uniform block into parameters, with their initial values. */
#include "shader/compiler/builder.h"
#include "shader/compiler/unit.h"

#include <string.h>

typedef struct block {
    xn_unit *unit;
    xn_bytes parameters; /* of xn_parameter_record, with offsets from the block's start */
    uint8_t *values;
} block;

static uint32_t member_offset(const xn_spirv *module, const xn_op *type, uint32_t member) {
    return xn_spirv_decoration_value(module, type->words[0], (int)member, SpvDecorationOffset, 0);
}

static uint32_t element_stride(const xn_spirv *module, const xn_op *type) {
    if (type->code != SpvOpTypeArray) return type->code == SpvOpTypeMatrix ? XN_MATRIX_ROW_SIZE : 4;
    return xn_spirv_decoration_value(module, type->words[0], XN_NO_MEMBER, SpvDecorationArrayStride, 0);
}

static void add_numbers(block *state, const char *name, const xn_op *type, uint32_t offset) {
    const xn_spirv *module = state->unit->declared;
    xn_parameter_record record = {
        .name = xn_add_name(module->job, name), .rows = 1, .columns = 1, .elements = 1, .offset = offset};
    if (type->code == SpvOpTypeArray) {
        record.elements = xn_spirv_array_length(module, type);
        record.stride = element_stride(module, type);
        type = xn_spirv_find(module, type->words[1]);
    }
    for (; type->code == SpvOpTypeMatrix || type->code == SpvOpTypeVector;
         type = xn_spirv_find(module, type->words[1]))
        *(type->code == SpvOpTypeMatrix ? &record.rows : &record.columns) = type->words[2];
    record.type = type->code == SpvOpTypeFloat ? XN_PARAMETER_FLOAT : XN_PARAMETER_INT;
    xn_append(module->job, &state->parameters, &record, sizeof record);
}

static void add_parameters(block *state, const char *name, const xn_op *type, uint32_t offset) {
    const xn_spirv *module = state->unit->declared;
    if (xn_image_of(module, type)) return;
    const xn_op *element = type->code == SpvOpTypeArray ? xn_spirv_find(module, type->words[1]) : NULL;
    if (type->code == SpvOpTypeStruct) {
        for (uint32_t i = 0; i + 1 < type->count; i++) {
            const char *member = xn_spirv_name(module, type->words[0], (int)i);
            add_parameters(state, xn_job_format(module->job, "%s%s%s", name, *name ? "." : "", member),
                           xn_spirv_find(module, type->words[i + 1]),
                           offset + member_offset(module, type, i));
        }
    } else if (element && (element->code == SpvOpTypeStruct || element->code == SpvOpTypeArray)) {
        for (uint32_t i = 0; i < xn_spirv_array_length(module, type); i++)
            add_parameters(state, xn_job_format(module->job, "%s[%u]", name, i), element,
                           offset + i * element_stride(module, type));
    } else {
        add_numbers(state, name, type, offset);
    }
}

/* The constant is of the `initial` module, and the type of the `declared` one. */
static bool store_constant(block *state, uint32_t id, const xn_op *type, uint32_t offset) {
    const xn_spirv *module = state->unit->declared;
    const xn_op *constant = xn_spirv_find(state->unit->initial, id);
    if (constant->code == SpvOpConstantComposite) {
        if (constant->count - 2 != xn_spirv_part_count(module, type)) return false;
        bool is_struct = type->code == SpvOpTypeStruct;
        for (uint32_t i = 0; i + 2 < constant->count; i++) {
            uint32_t step = is_struct ? member_offset(module, type, i) : i * element_stride(module, type);
            const xn_op *part = xn_spirv_part_type(module, type, i);
            if (!store_constant(state, constant->words[i + 2], part, offset + step)) return false;
        }
        return true;
    }
    uint32_t value =
        constant->code == SpvOpConstant ? constant->words[2] : constant->code == SpvOpConstantTrue;
    memcpy(state->values + offset, &value, sizeof value);
    return constant->code >= SpvOpConstantTrue && constant->code <= SpvOpConstantNull;
}

/* The id of what the global of this name starts as, or 0. */
static uint32_t find_initial_value(const xn_spirv *initial, const char *name) {
    for (xn_op *global = NULL; (global = xn_spirv_next_variable(initial, global, SpvStorageClassPrivate));) {
        if (strcmp(xn_spirv_name(initial, global->words[1], XN_NO_MEMBER), name) != 0) continue;
        if (global->count > 3) return global->words[3];
        for (const xn_op *op = initial->globals_end; op; op = op->next)
            if (op->code == SpvOpStore && op->words[0] == global->words[1]) return op->words[1];
    }
    return 0;
}

static void store_initial_values(block *state, const xn_op *type) {
    const xn_spirv *module = state->unit->declared;
    for (uint32_t i = 0; i + 1 < type->count; i++) {
        const char *name = xn_spirv_name(module, type->words[0], (int)i);
        uint32_t value = find_initial_value(state->unit->initial, name);
        if (value && !store_constant(state, value, xn_spirv_find(module, type->words[i + 1]),
                                     member_offset(module, type, i)))
            xn_job_fail(module->job, XN_BAD_DATA, "the initial value of '%s' is not a constant", name);
    }
}

uint32_t xn_add_block_parameters(xn_unit *unit, const xn_op *variable, uint32_t size) {
    xn_compile_job *job = unit->job;
    const xn_op *type = xn_spirv_variable_type(unit->declared, variable);
    const char *name = xn_spirv_name(unit->declared, type->words[0], XN_NO_MEMBER);
    block state = {.unit = unit, .values = xn_job_take(job, size)};
    add_parameters(&state, "", type, 0);
    bool members_are_global = !*xn_spirv_name(unit->declared, variable->words[1], XN_NO_MEMBER);
    if (unit->initial && members_are_global) store_initial_values(&state, type);

    /* Stages and passes that declare a block alike share its values. */
    xn_bytes key = {0};
    xn_append(job, &key, name, strlen(name) + 1);
    xn_append(job, &key, state.parameters.bytes, state.parameters.size);
    uint32_t offset;
    if (!xn_reserve_values(job, key.bytes, key.size, size, &offset)) return offset;
    memcpy(job->tables[XN_TABLE_VALUES].bytes + offset, state.values, size);
    for (size_t at = 0; at < state.parameters.size; at += sizeof(xn_parameter_record)) {
        xn_parameter_record *record = (xn_parameter_record *)(state.parameters.bytes + at);
        record->offset += offset;
        xn_add_record(job, XN_TABLE_PARAMETERS, record);
    }
    return offset;
}
