/* Works out where in its block a pointer leads, for the dialects that cannot declare std140 or std430. */
#include "shader/compiler/dialects/dialects.h"

enum { MOST_PARTS = 16384 };

static uint32_t stride_of(const xn_spirv *code, const xn_address *whole) {
    if (whole->type->code == SpvOpTypeMatrix) return whole->column_stride;
    if (whole->type->code == SpvOpTypeVector) return whole->component_stride;
    return xn_spirv_decoration_value(code, whole->type->words[0], XN_NO_MEMBER, SpvDecorationArrayStride, 0);
}

xn_address xn_address_of_part(const xn_spirv *code, xn_address whole, uint32_t part) {
    uint32_t id = whole.type->words[0];
    if (whole.type->code == SpvOpTypeStruct) {
        uint32_t stride = xn_spirv_decoration_value(code, id, (int)part, SpvDecorationMatrixStride, 0);
        bool by_rows = stride && xn_spirv_decoration(code, id, (int)part, SpvDecorationRowMajor);
        whole.offset += xn_spirv_decoration_value(code, id, (int)part, SpvDecorationOffset, 0);
        whole.column_stride = by_rows ? sizeof(float) : stride;
        whole.component_stride = by_rows ? stride : sizeof(float);
    } else {
        whole.offset += part * stride_of(code, &whole);
    }
    whole.type = xn_spirv_part_type(code, whole.type, part);
    return whole;
}

static void add_index(xn_translation *self, xn_address *address, uint32_t id) {
    const xn_spirv *code = self->unit.code;
    const xn_op *index = xn_spirv_find(code, id);
    if (index->code != SpvOpConstant) {
        if (address->index_count == XN_MAX_INDICES)
            xn_refuse(self, "it reads a block through over %d variable indices at once", XN_MAX_INDICES);
        address->indices[address->index_count].count = xn_spirv_part_count(code, address->type);
        address->indices[address->index_count].id = id;
        address->indices[address->index_count++].stride = stride_of(code, address);
    }
    *address = xn_address_of_part(code, *address, index->code == SpvOpConstant ? index->words[2] : 0);
}

bool xn_find_address(xn_translation *self, uint32_t pointer, uint32_t set, xn_address *address) {
    const xn_spirv *code = self->unit.code;
    const xn_op *op = xn_spirv_find(code, pointer);
    if (xn_set_of(code, op) == set) {
        *address = (xn_address){.variable = op, .type = xn_spirv_variable_type(code, op)};
        return true;
    }
    if (op->code != SpvOpAccessChain || !xn_find_address(self, op->words[2], set, address)) return false;
    for (uint32_t i = 3; i < op->count; i++) add_index(self, address, op->words[i]);
    return true;
}

uint32_t xn_count_units(xn_place at, const xn_address *address, uint32_t first, uint32_t unit) {
    uint32_t type = xn_int_type(at.code, 1),
             sum = first || !address->index_count ? xn_int(at.code, first) : 0;
    for (uint32_t i = 0; i < address->index_count; i++) {
        uint32_t term = xn_cast_bits(at, type, address->indices[i].id),
                 factor = address->indices[i].stride / unit;
        if (factor != 1) term = XN_EMIT(at, IMul, type, term, xn_int(at.code, factor));
        sum = sum ? XN_EMIT(at, IAdd, type, sum, term) : term;
    }
    return sum;
}

uint32_t xn_load_in_parts(xn_place at, const xn_address *address, xn_part_loader *load, void *user) {
    uint32_t value = load(user, at, address), count = xn_spirv_part_count(at.code, address->type);
    if (value) return value;
    if (count > MOST_PARTS)
        xn_job_fail(at.code->job, XN_NOT_SUPPORTED, "an array of over %d elements is copied whole",
                    MOST_PARTS);
    uint32_t *parts = xn_job_take(at.code->job, count * sizeof *parts);
    for (uint32_t i = 0; i < count; i++) {
        xn_address part = xn_address_of_part(at.code, *address, i);
        parts[i] = xn_load_in_parts(at, &part, load, user);
    }
    return xn_spirv_emit(at.code, at.before, SpvOpCompositeConstruct, address->type->words[0],
                         (xn_words){parts, count});
}

/* The type that all but the last index of an access chain lead to. */
static const xn_op *last_composite(const xn_spirv *code, const xn_op *chain) {
    const xn_op *type = xn_spirv_variable_type(code, xn_spirv_find(code, chain->words[2]));
    for (uint32_t i = 3; i + 1 < chain->count; i++)
        type = xn_spirv_part_type(
            code, type, type->code == SpvOpTypeStruct ? xn_spirv_find(code, chain->words[i])->words[2] : 0);
    return type;
}

uint32_t xn_point_to_vector(xn_place at, uint32_t pointer) {
    const xn_op *chain = xn_spirv_find(at.code, pointer);
    if (chain->code != SpvOpAccessChain ||
        xn_spirv_find(at.code, chain->words[chain->count - 1])->code == SpvOpConstant)
        return 0;
    const xn_op *vector = last_composite(at.code, chain);
    if (vector->code != SpvOpTypeVector) return 0;
    if (chain->count == 4) return chain->words[2];
    uint32_t type = xn_pointer_type(at.code, xn_type_of(at.code, pointer)->words[1], vector->words[0]);
    return xn_spirv_emit(at.code, at.before, SpvOpAccessChain, type,
                         (xn_words){chain->words + 2, chain->count - 3});
}

void xn_load_whole_vectors(xn_spirv *code) {
    for (xn_op *op = code->globals_end; op; op = op->next) {
        if (op->code != SpvOpLoad || xn_set_of(code, xn_root_of(code, op->words[2])) != XN_UNIFORM_SET)
            continue;
        xn_place at = {code, op};
        uint32_t pointer = xn_point_to_vector(at, op->words[2]);
        if (!pointer) continue;
        const xn_op *chain = xn_spirv_find(code, op->words[2]);
        uint32_t whole = XN_EMIT(at, Load, xn_type_of(code, pointer)->words[2], pointer);
        xn_yield(at, XN_EMIT(at, VectorExtractDynamic, op->words[0], whole, chain->words[chain->count - 1]));
    }
}

void xn_remove_block(xn_spirv *code, xn_op *variable) {
    variable->code = SpvOpNop;
    for (xn_op *op = code->globals_end; op; op = op->next)
        if (op->code == SpvOpAccessChain && xn_spirv_find(code, op->words[2])->code == SpvOpNop)
            op->code = SpvOpNop;
}

static uint32_t load_from_row(void *blocks, xn_place at, const xn_address *address) {
    xn_spirv *code = at.code;
    const xn_op *type = address->type;
    if (xn_spirv_part_count(code, xn_scalar_of(code, type))) return 0;
    uint32_t block = ((uint32_t *)blocks)[xn_slot_of(code, address->variable)];
    uint32_t index = xn_count_units(at, address, address->offset / XN_MATRIX_ROW_SIZE, XN_MATRIX_ROW_SIZE);
    uint32_t row = xn_load_part(at, xn_uint_type(code, 4), block, XN_WORDS(xn_int(code, 0), index));
    return xn_cast_bits(at, type->words[0],
                        xn_components(at, row, address->offset / sizeof(float) % 4, xn_width(type)));
}

void xn_flatten_uniforms(xn_translation *self, uint32_t slots) {
    xn_spirv *code = self->unit.code;
    xn_op *old[XN_MAX_UNIFORM_SLOTS] = {0};
    uint32_t blocks[XN_MAX_UNIFORM_SLOTS];
    if (!slots) return;
    xn_load_whole_vectors(code);
    for (xn_op *op = NULL; (op = xn_next_resource(code, op));)
        if (xn_set_of(code, op) == XN_UNIFORM_SET && slots >> xn_slot_of(code, op) & 1)
            old[xn_slot_of(code, op)] = op;
    for (uint32_t slot = 0; slot < XN_MAX_UNIFORM_SLOTS; slot++)
        if (old[slot])
            blocks[slot] = xn_add_row_block(&self->unit, slot, self->unit.record.uniform_sizes[slot]);
    for (xn_op *op = code->globals_end; op; op = op->next) {
        xn_address address;
        if (op->code == SpvOpLoad && xn_find_address(self, op->words[2], XN_UNIFORM_SET, &address) &&
            address.variable == old[xn_slot_of(code, address.variable)])
            xn_yield((xn_place){code, op},
                     xn_load_in_parts((xn_place){code, op}, &address, load_from_row, blocks));
    }
    for (uint32_t slot = 0; slot < XN_MAX_UNIFORM_SLOTS; slot++) {
        if (!old[slot]) continue;
        xn_spirv_strip(code, xn_spirv_variable_type(code, old[slot])->words[0]);
        xn_remove_block(code, old[slot]);
    }
}
