/* How a stage's invocations are grouped and numbered. */
#include "shader/compiler/spirv/emit.h"
#include "shader/compiler/unit.h"

#include <string.h>

static uint64_t size_of(const xn_spirv *code, const xn_op *type) {
    uint64_t parts = xn_spirv_part_count(code, type), size = 0;
    if (!parts) return sizeof(uint32_t);
    if (type->code != SpvOpTypeStruct) size = parts * size_of(code, xn_spirv_part_type(code, type, 0));
    for (uint32_t i = 0; type->code == SpvOpTypeStruct && i < parts; i++)
        size += size_of(code, xn_spirv_part_type(code, type, i));
    return XN_MIN(size, UINT32_MAX);
}

void xn_describe_work_group(xn_unit *compute) {
    const xn_spirv *code = compute->code;
    if (xn_spirv_next_variable(code, NULL, SpvStorageClassOutput))
        xn_job_fail(compute->job, XN_BAD_DATA, "a compute shader cannot return a value or have an output");
    for (const xn_op *op = code->first; op != code->globals_end; op = op->next)
        if (op->code == SpvOpExecutionMode && op->words[1] == SpvExecutionModeLocalSize)
            memcpy(compute->record.group_size, op->words + 2, sizeof compute->record.group_size);
    uint64_t shared = 0;
    for (xn_op *op = NULL; (op = xn_spirv_next_variable(code, op, SpvStorageClassWorkgroup));)
        shared += size_of(code, xn_spirv_variable_type(code, op));
    if (shared > XN_MAX_SHARED_SIZE)
        xn_job_fail(compute->job, XN_NOT_SUPPORTED, "%llu bytes of shared memory are over the limit of %d",
                    (unsigned long long)shared, XN_MAX_SHARED_SIZE);
}

static uint32_t add_base_instance(xn_spirv *code, uint32_t type) {
    static const union {
        char text[32];
        uint32_t words[8];
    } extension = {"SPV_KHR_shader_draw_parameters"};
    xn_op *after = code->first;
    while (after->code == SpvOpNop || after->code == SpvOpCapability) after = after->next;
    xn_spirv_insert(code, after, SpvOpCapability, XN_WORDS(SpvCapabilityDrawParameters));
    xn_spirv_insert(code, after, SpvOpExtension, (xn_words){extension.words, XN_COUNT_OF(extension.words)});
    uint32_t variable = xn_spirv_add_variable(code, SpvStorageClassInput, type);
    xn_spirv_decorate(code, variable, XN_NO_MEMBER, XN_WORDS(SpvDecorationBuiltIn, SpvBuiltInBaseInstance));
    return variable;
}

void xn_count_instances_from_zero(xn_unit *vertex) {
    xn_spirv *code = vertex->code;
    uint32_t base = 0;
    for (xn_op *op = code->globals_end; op; op = op->next) {
        if (op->code != SpvOpLoad || xn_built_in_of(code, op->words[2]) != SpvBuiltInInstanceIndex) continue;
        uint32_t type = op->words[0];
        if (!base) base = add_base_instance(code, type);
        uint32_t index = xn_spirv_emit(code, op, SpvOpLoad, type, XN_WORDS(op->words[2]));
        uint32_t first = xn_spirv_emit(code, op, SpvOpLoad, type, XN_WORDS(base));
        xn_spirv_replace(code, op, SpvOpISub, XN_WORDS(type, op->words[1], index, first));
    }
}
