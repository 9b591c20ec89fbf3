/* Code that reads what the front end tells a shader, where the API does not. */
#include "shader/compiler/dialects/dialects.h"
#include "shader/compiler/ports/ports.h"

static bool reads_texel(const xn_op *op) {
    return op->code == SpvOpImageSampleImplicitLod || op->code == SpvOpImageSampleExplicitLod ||
           op->code == SpvOpImageSampleProjImplicitLod || op->code == SpvOpImageSampleProjExplicitLod ||
           op->code == SpvOpImageFetch;
}

/* A bvec4 of the channels that the slot's texture lacks. */
static uint32_t missing_channels(xn_translation *self, uint32_t slot) {
    xn_spirv *code = self->unit.code;
    xn_place at = xn_start_of_entry(code);
    uint32_t pair = xn_uint_type(code, 2), zero = xn_uint(code, 0);
    uint32_t slots = XN_EMIT(at, ConvertFToU, pair, xn_load_missing_channels(&self->unit, at.before));
    uint32_t bits = XN_EMIT(at, BitwiseAnd, pair, slots, xn_splat(code, xn_uint(code, 1u << slot), 2));
    bits = XN_EMIT(at, CompositeConstruct, xn_uint_type(code, 4), zero, bits, zero);
    return XN_EMIT(at, INotEqual, xn_bool_type(code, 4), bits, xn_splat(code, zero, 4));
}

void xn_fill_missing_channels(xn_translation *self) {
    xn_spirv *code = self->unit.code;
    uint32_t missing[XN_MAX_TEXTURE_SLOTS] = {0};
    for (xn_op *op = code->globals_end; op; op = op->next) {
        if (!reads_texel(op) || xn_width(xn_spirv_find(code, op->words[0])) != 4) continue;
        uint32_t slot = xn_slot_of(code, xn_root_of(code, op->words[2]));
        if (!missing[slot]) missing[slot] = missing_channels(self, slot);
        xn_place at = {code, op};
        uint32_t ones = xn_splat(code, xn_spirv_float(code, 1), 4);
        xn_yield(at, XN_EMIT(at, Select, op->words[0], missing[slot], ones, xn_repeat(at)));
    }
}

static uint32_t add_draw_start(xn_translation *self) {
    xn_spirv *code = self->unit.code;
    const xn_input_record *inputs = (const xn_input_record *)self->unit.job->tables[XN_TABLE_INPUTS].bytes;
    uint32_t taken = 0;
    for (uint32_t i = 0; i < self->unit.record.inputs.count; i++)
        taken |= 1u << inputs[self->unit.record.inputs.first + i].location;
    xn_port port = {.location = __builtin_ctz(~taken)};
    if (port.location >= XN_MAX_ATTRIBUTES)
        xn_refuse(self, "its vertex or instance index takes an input location, and all %d are in use",
                  XN_MAX_ATTRIBUTES);
    port.variable = xn_spirv_add_variable(code, SpvStorageClassInput, xn_uint_type(code, 2));
    xn_write_port(&self->unit, &port, "input");
    self->record.draw_start_input = (uint32_t)port.location + 1;
    return port.variable;
}

void xn_correct_index(xn_translation *self, SpvBuiltIn index) {
    xn_spirv *code = self->unit.code;
    /* The sprite stage and outline forms are never drawn indirectly. */
    if (self->is_outline || self->unit.record.uniform_slots >> XN_SPRITE_UNIFORM_SLOT & 1) return;
    bool is_instance = index == SpvBuiltInInstanceIndex;
    uint32_t input = 0;
    for (xn_op *op = code->globals_end; op; op = op->next) {
        if (op->code != SpvOpLoad || xn_built_in_of(code, op->words[2]) != index) continue;
        if (!input) input = add_draw_start(self);
        xn_place at = {code, op};
        uint32_t both = XN_EMIT(at, Load, xn_uint_type(code, 2), input), type = op->words[0];
        uint32_t start = xn_cast_bits(at, type, xn_components(at, both, is_instance, 1)), own = xn_repeat(at);
        xn_yield(at, is_instance ? XN_EMIT(at, ISub, type, own, start) : XN_EMIT(at, IAdd, type, own, start));
    }
}

uint32_t xn_sizes_slot(xn_translation *self) {
    if (!self->unit.record.sizes_slot)
        xn_refuse(self, "asking for a size takes a uniform block, and the pass has none left");
    return self->unit.record.sizes_slot;
}

uint32_t xn_load_sizes(xn_translation *self, xn_place at, size_t offset, uint32_t count) {
    xn_spirv *code = at.code;
    if (!self->sizes_block)
        self->sizes_block = xn_add_row_block(&self->unit, xn_sizes_slot(self), sizeof(xn_size_uniforms));
    uint32_t row =
        xn_load_part(at, xn_uint_type(code, 4), self->sizes_block,
                     XN_WORDS(xn_int(code, 0), xn_int(code, (uint32_t)offset / XN_MATRIX_ROW_SIZE)));
    return xn_components(at, row, offset / sizeof(uint32_t) % 4, count);
}

static void feed_length(xn_translation *self, xn_place at) {
    xn_spirv *code = at.code;
    const xn_op *variable = xn_root_of(code, at.before->words[2]),
                *block = xn_spirv_variable_type(code, variable);
    uint32_t member = at.before->words[3], type = xn_uint_type(code, 1);
    uint32_t start =
        xn_uint(code, xn_spirv_decoration_value(code, block->words[0], (int)member, SpvDecorationOffset, 0));
    uint32_t stride =
        xn_spirv_decoration_value(code, block->words[member + 1], XN_NO_MEMBER, SpvDecorationArrayStride, 1);
    uint32_t size = xn_load_sizes(
        self, at, offsetof(xn_size_uniforms, storage) + xn_slot_of(code, variable) * sizeof(uint32_t), 1);
    size = XN_EMIT(at, ISub, type, XN_CALL(at, UMax, type, size, start), start);
    xn_yield(at, XN_EMIT(at, UDiv, type, size, xn_uint(code, stride)));
}

static void feed_group_count(xn_translation *self, xn_op *variable) {
    xn_spirv *code = self->unit.code;
    uint32_t id = variable->words[1], type = xn_spirv_variable_type(code, variable)->words[0];
    xn_make_private(code, variable);
    xn_place at = xn_start_of_entry(code);
    uint32_t count = xn_cast_bits(at, type, xn_load_sizes(self, at, offsetof(xn_size_uniforms, groups), 3));
    xn_spirv_insert(code, at.before, SpvOpStore, XN_WORDS(id, count));
}

void xn_feed_sizes(xn_translation *self, bool all) {
    xn_spirv *code = self->unit.code;
    for (xn_op *op = code->globals_end; op; op = op->next) {
        xn_place at = {code, op};
        if (op->code == SpvOpArrayLength) feed_length(self, at);
        if (op->code != SpvOpImageQuerySize || !all) continue;
        size_t slot = xn_slot_of(code, xn_root_of(code, op->words[2]));
        uint32_t size =
            xn_load_sizes(self, at, offsetof(xn_size_uniforms, images) + slot * 2 * sizeof(uint32_t), 2);
        xn_yield(at, xn_cast_bits(at, op->words[0], size));
    }
    for (xn_op *op = NULL; all && (op = xn_spirv_next_variable(code, op, SpvStorageClassInput));)
        if (xn_built_in_of(code, op->words[1]) == SpvBuiltInNumWorkgroups) feed_group_count(self, op);
}
