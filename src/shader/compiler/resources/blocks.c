/* Lays uniform blocks out and gives them their slots. */
#include "shader/compiler/builder.h"
#include "shader/compiler/spirv/emit.h"
#include "shader/compiler/unit.h"

#include <string.h>

typedef struct layout {
    uint64_t size, alignment;
} layout;

static layout lay_out(xn_spirv *module, const xn_op *type);

static bool holds_matrices(const xn_spirv *module, const xn_op *type) {
    while (type->code == SpvOpTypeArray) type = xn_spirv_find(module, type->words[1]);
    return type->code == SpvOpTypeMatrix;
}

static layout lay_out_struct(xn_spirv *module, const xn_op *type) {
    uint32_t id = type->words[0], offset = 0;
    for (int i = 0; i + 1 < (int)type->count; i++) {
        const xn_op *member_type = xn_spirv_find(module, type->words[i + 1]);
        layout member = lay_out(module, member_type);
        offset = (uint32_t)xn_align(offset, member.alignment);
        if (offset + member.size > XN_MAX_BLOCK_SIZE)
            xn_job_fail(module->job, XN_NOT_SUPPORTED,
                        "'%s' takes its uniform block over the limit of %d bytes",
                        xn_spirv_name(module, id, i), XN_MAX_BLOCK_SIZE);
        xn_spirv_decorate(module, id, i, XN_WORDS(SpvDecorationOffset, offset));
        offset += (uint32_t)member.size;
        if (!holds_matrices(module, member_type)) continue;
        xn_spirv_undecorate(module, id, i, SpvDecorationRowMajor);
        xn_spirv_decorate(module, id, i, XN_WORDS(SpvDecorationColMajor));
        xn_spirv_decorate(module, id, i, XN_WORDS(SpvDecorationMatrixStride, XN_MATRIX_ROW_SIZE));
    }
    return (layout){xn_align(offset, 16), 16};
}

/* Plain std140 is the one layout that every dialect can express. Parameters are set by name, so the
 * layout that the source asked for cannot be observed. */
static layout lay_out(xn_spirv *module, const xn_op *type) {
    if (xn_image_of(module, type)) return (layout){4, 4};
    switch (type->code) {
    case SpvOpTypeStruct: return lay_out_struct(module, type);
    case SpvOpTypeMatrix: return (layout){(uint64_t)type->words[2] * XN_MATRIX_ROW_SIZE, 16};
    case SpvOpTypeVector: return (layout){(uint64_t)type->words[2] * 4, type->words[2] == 2 ? 8 : 16};
    case SpvOpTypeFloat:
    case SpvOpTypeInt: return (layout){4, 4};
    case SpvOpTypeArray: {
        uint64_t stride = xn_align(lay_out(module, xn_spirv_find(module, type->words[1])).size, 16);
        xn_spirv_decorate(module, type->words[0], XN_NO_MEMBER,
                          XN_WORDS(SpvDecorationArrayStride, (uint32_t)stride));
        uint64_t size = stride * xn_spirv_array_length(module, type);
        return (layout){XN_MIN(size, 2ull * XN_MAX_BLOCK_SIZE), 16};
    }
    default:
        xn_job_fail(module->job, XN_NOT_SUPPORTED,
                    "a uniform holds something other than numbers and textures");
    }
}

void xn_bind_block(xn_unit *unit, uint32_t variable, uint32_t set, uint32_t slot) {
    xn_spirv *code = unit->code;
    bool is_storage = set == XN_STORAGE_SET;
    const char *name = xn_job_format(unit->job, "xn_%s%u", is_storage ? "storage" : "uniforms", slot);
    xn_spirv_bind(code, variable, set, slot);
    const xn_op *type = xn_spirv_variable_type(code, xn_spirv_find(code, variable));
    xn_spirv_set_name(code, type->words[0], name);
    xn_spirv_set_name(code, variable, xn_job_format(unit->job, "%s_data", name));
    *(is_storage ? &unit->record.storage_slots : &unit->record.uniform_slots) |= 1u << slot;
    if (is_storage) return;
    unit->record.uniform_sizes[slot] = (uint32_t)lay_out(code, type).size;
    if (slot == XN_SYSTEM_UNIFORM_SLOT) unit->system_block = variable;
}

uint32_t xn_add_row_block(xn_unit *unit, uint32_t slot, uint32_t size) {
    xn_spirv *code = unit->code;
    uint32_t rows = xn_row_array_type(code, xn_uint_type(code, 4), size / XN_MATRIX_ROW_SIZE);
    uint32_t type = xn_spirv_emit(code, code->globals_end, SpvOpTypeStruct, 0, XN_WORDS(rows));
    xn_spirv_decorate(code, type, XN_NO_MEMBER, XN_WORDS(SpvDecorationBlock));
    uint32_t variable = xn_spirv_add_variable(code, SpvStorageClassUniform, type);
    xn_bind_block(unit, variable, XN_UNIFORM_SET, slot);
    return variable;
}

/* The library fills these itself, at the binding that they state. */
static void place_reserved_block(xn_unit *unit, uint32_t variable, const char *name, bool is_storage) {
    uint32_t slot = xn_spirv_decoration_value(unit->code, variable, XN_NO_MEMBER, SpvDecorationBinding, 0);
    if (slot >= (is_storage ? XN_MAX_STORAGE_SLOTS : XN_MAX_UNIFORM_SLOTS))
        xn_job_fail(unit->job, XN_BAD_DATA, "block '%s' has a reserved name, and binding %u", name, slot);
    xn_bind_block(unit, variable, is_storage ? XN_STORAGE_SET : XN_UNIFORM_SET, slot);
}

static void place_block(xn_unit *unit, const xn_op *variable, uint32_t *next_slot, uint32_t *next_storage) {
    xn_compile_job *job = unit->job;
    uint32_t id = variable->words[1];
    const xn_op *type = xn_spirv_variable_type(unit->declared, variable),
                *used = xn_spirv_find(unit->code, id);
    const char *name = xn_spirv_name(unit->declared, type->words[0], XN_NO_MEMBER);
    if (type->code != SpvOpTypeStruct)
        xn_job_fail(job, XN_NOT_SUPPORTED, "arrays of blocks are not supported");
    bool is_storage =
        xn_spirv_decoration(unit->declared, type->words[0], XN_NO_MEMBER, SpvDecorationBufferBlock);
    xn_span values = unit->shader->values;
    if (!values.count && !strncmp(name, "xn_", 3)) {
        if (used->code == SpvOpVariable) place_reserved_block(unit, id, name, is_storage);
        return;
    }
    if (is_storage) {
        xn_place_storage_block(unit, variable, next_storage);
        return;
    }

    if (!values.count) {
        values.count = (uint32_t)lay_out(unit->declared, type).size;
        values.first = xn_add_block_parameters(unit, variable, values.count);
    }
    if (used->code != SpvOpVariable) return;
    if (*next_slot == XN_MAX_UNIFORM_SLOTS)
        xn_job_fail(job, XN_NOT_SUPPORTED, "the stages of a pass read over %d uniform blocks between them",
                    XN_MAX_UNIFORM_SLOTS - XN_FIRST_PARAMETER_SLOT);
    xn_bind_block(unit, id, XN_UNIFORM_SET, *next_slot);
    xn_add_record(job, XN_TABLE_BINDINGS, &(xn_binding_record){XN_FEED_UNIFORMS, (*next_slot)++, values});
}

/* No slot is shared by two stages, as GL would then want their declarations to match. */
void xn_place_blocks(xn_unit *vertex, xn_unit *pixel) {
    uint32_t next_slot = XN_FIRST_PARAMETER_SLOT;
    uint32_t next_storage = !vertex && pixel->kind == XN_STAGE_PIXEL; /* slot 0 holds the sprites */
    xn_unit *units[] = {vertex, pixel};
    for (size_t i = !vertex; i < XN_COUNT_OF(units); i++) {
        const xn_spirv *declared = units[i]->declared;
        if (xn_spirv_next_variable(declared, NULL, SpvStorageClassPushConstant))
            xn_job_fail(pixel->job, XN_NOT_SUPPORTED,
                        "push constants are not supported: use a uniform block");
        for (xn_op *op = NULL; (op = xn_spirv_next_variable(declared, op, SpvStorageClassUniform));)
            place_block(units[i], op, &next_slot, &next_storage);
        xn_place_images(units[i]);
    }
    /* Some dialects add the system's block or that of the sizes. */
    for (size_t i = !vertex; i < XN_COUNT_OF(units); i++) {
        xn_stage_record *record = &units[i]->record;
        if (!units[i]->system_block)
            record->uniform_sizes[XN_SYSTEM_UNIFORM_SLOT] =
                (uint32_t)xn_align(offsetof(xn_system_uniforms, to_whole_pixels), XN_MATRIX_ROW_SIZE);
        if (next_slot == XN_MAX_UNIFORM_SLOTS || record->uniform_slots >> next_slot) continue;
        record->sizes_slot = next_slot;
        record->uniform_sizes[next_slot] = sizeof(xn_size_uniforms);
    }
}
