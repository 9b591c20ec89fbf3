/* Loads and stores. A variable is a list of scalars, among which an index chooses by selects. */
#include "shader/compiler/dialects/model_3/model_3.h"

/* The values from `low` to `high`, of `factor` times the id's value plus `term`. */
typedef struct series {
    uint32_t id;
    int64_t factor, term, low, high;
} series;

static bool find_constant(const xn_spirv *code, uint32_t id, int64_t *value) {
    const xn_op *op = xn_spirv_find(code, id);
    if (op->code == SpvOpConstant) *value = (int32_t)op->words[2];
    return op->code == SpvOpConstant && *value >= 0 && *value <= XN_MAX_BLOCK_SIZE;
}

/* Where an index is clamped and then scaled, only a part of its array needs registers. */
static bool find_series(const xn_spirv *code, uint32_t id, series *found) {
    const xn_op *op = xn_spirv_find(code, id);
    if (op->code == SpvOpExtInst && op->words[3] == GLSLstd450SClamp) {
        *found = (series){.id = id, .factor = 1};
        return find_constant(code, op->words[5], &found->low) &&
               find_constant(code, op->words[6], &found->high) && found->low <= found->high;
    }
    if (op->code != SpvOpIAdd && op->code != SpvOpIMul && op->code != SpvOpSDiv) return false;
    int64_t value;
    bool is_second = find_constant(code, op->words[3], &value);
    if (!is_second && (op->code == SpvOpSDiv || !find_constant(code, op->words[2], &value))) return false;
    if (!find_series(code, op->words[is_second ? 2 : 3], found)) return false;
    if (op->code == SpvOpIAdd)
        found->term += value;
    else if (op->code == SpvOpIMul)
        *found = (series){found->id, found->factor * value, found->term * value, found->low, found->high};
    else if (value)
        *found = (series){id, 1, 0, (found->low * found->factor + found->term) / value,
                          (found->high * found->factor + found->term) / value};
    return (value || op->code == SpvOpIAdd) && found->factor + found->term <= XN_MAX_BLOCK_SIZE;
}

/* Moves the indices that are known into the offset, and gives the load that the others need. */
static xn_m3_instruction plan_load(xn_m3 *self, xn_address *address) {
    xn_m3_instruction load = {XN_M3_LOAD, .count = 1};
    uint32_t unknown = 0;
    for (uint32_t i = 0; i < address->index_count; i++)
        unknown += !xn_m3_is_known(*xn_m3_value(self, address->indices[i].id));
    for (uint32_t i = 0; i < address->index_count; i++) {
        uint32_t stride = address->indices[i].stride, last = address->indices[i].count - 1;
        xn_scalar index = *xn_m3_value(self, address->indices[i].id);
        series part;
        if (xn_m3_is_known(index)) {
            if (index.value >= 0 && index.value <= (float)last)
                address->offset += (uint32_t)index.value * stride;
            continue;
        }
        if (unknown == 1 && find_series(self->code, address->indices[i].id, &part) &&
            part.high * part.factor + part.term <= last) {
            address->offset += (uint32_t)(part.low * part.factor + part.term) * stride;
            stride *= (uint32_t)part.factor;
            last = (uint32_t)(part.high - part.low);
            index = xn_m3_add(self, *xn_m3_value(self, part.id), xn_m3_literal((float)-part.low));
        }
        uint32_t unit = unknown == 1 ? stride : XN_MATRIX_ROW_SIZE, units = stride / unit;
        load.sources[0] = xn_m3_multiply_add(self, index, xn_m3_literal((float)units), load.sources[0]);
        load.stride = unit / sizeof(float);
        load.count += last * units;
    }
    return load;
}

static xn_scalar *load_uniform(xn_m3 *self, const xn_address *address, xn_m3_instruction load,
                               xn_scalar *result) {
    uint32_t parts = xn_spirv_part_count(self->code, address->type);
    for (uint32_t i = 0; i < parts; i++) {
        xn_address part = xn_address_of_part(self->code, *address, i);
        result = load_uniform(self, &part, load, result);
    }
    if (parts) return result;
    load.sources[1] = xn_m3_uniform(xn_slot_of(self->code, address->variable), address->offset,
                                    address->type->code == SpvOpTypeInt);
    *result = load.count == 1 ? load.sources[1] : xn_m3_compute(self, load);
    return result + 1;
}

xn_scalar xn_m3_cast_bits(xn_m3 *self, xn_scalar x) {
    const xn_m3_instruction *first = (xn_m3_instruction *)self->instructions.bytes,
                            *maker = first + self->instructions.size / sizeof *first;
    bool is_plain = !x.is_absolute && !x.is_negated;
    if (is_plain && x.source == XN_M3_UNIFORM) {
        x.is_integer = !x.is_integer;
        return x;
    }
    while (x.source == XN_M3_TEMPORARY && is_plain && maker-- > first) {
        if (maker->result != x.index) continue;
        if (maker->opcode != XN_M3_LOAD) break;
        xn_m3_instruction load = *maker;
        load.sources[1] = xn_m3_cast_bits(self, load.sources[1]);
        return xn_m3_compute(self, load);
    }
    xn_refuse(self->translation, "shader model 3 has no integers, and so no access to a float's bits");
}

/* A place that a pointer may lead to. */
typedef struct candidate {
    xn_scalar *scalars, is_it;
} candidate;

static xn_bytes step_into(xn_m3 *self, xn_bytes wholes, const xn_op *type, xn_scalar index) {
    xn_bytes parts = {0};
    uint32_t count = xn_spirv_part_count(self->code, type), first = 0;
    if (xn_m3_is_known(index)) {
        first = index.value >= 0 && index.value < (float)count ? (uint32_t)index.value : 0;
        count = first + 1;
    }
    for (uint32_t i = first; i < count; i++) {
        xn_scalar is_it = xn_m3_equal(self, index, xn_m3_literal((float)i));
        XN_EACH (candidate, whole, wholes)
            xn_append(self->job, &parts,
                      &(candidate){whole->scalars + xn_m3_part_offset(self, type, i),
                                   xn_m3_multiply(self, whole->is_it, is_it)},
                      sizeof(candidate));
    }
    return parts;
}

static xn_bytes find_candidates(xn_m3 *self, uint32_t pointer) {
    const xn_op *op = xn_spirv_find(self->code, pointer);
    xn_bytes found = {0};
    if (op->code == SpvOpVariable) {
        xn_append(self->job, &found, &(candidate){xn_m3_value(self, pointer), xn_m3_literal(1)},
                  sizeof(candidate));
        return found;
    }
    found = find_candidates(self, op->words[2]);
    const xn_op *type = xn_spirv_variable_type(self->code, xn_spirv_find(self->code, op->words[2]));
    for (uint32_t i = 3; i < op->count; i++) {
        xn_scalar index = *xn_m3_value(self, op->words[i]);
        found = step_into(self, found, type, index);
        type =
            xn_spirv_part_type(self->code, type, type->code == SpvOpTypeStruct ? (uint32_t)index.value : 0);
    }
    return found;
}

static uint32_t size_behind(xn_m3 *self, uint32_t pointer) {
    return xn_m3_size(self, xn_spirv_variable_type(self->code, xn_spirv_find(self->code, pointer)));
}

void xn_m3_load(xn_m3 *self, uint32_t pointer, xn_scalar *result) {
    xn_address address;
    if (xn_find_address(self->translation, pointer, XN_UNIFORM_SET, &address)) {
        xn_m3_instruction load = plan_load(self, &address);
        load_uniform(self, &address, load, result);
        return;
    }
    xn_bytes candidates = find_candidates(self, pointer);
    uint32_t size = size_behind(self, pointer);
    XN_EACH (candidate, place, candidates)
        for (uint32_t i = 0; i < size; i++)
            result[i] = xn_m3_select(self, place->is_it, place->scalars[i], result[i]);
}

void xn_m3_store(xn_m3 *self, uint32_t pointer, const xn_scalar *value) {
    xn_bytes candidates = find_candidates(self, pointer);
    uint32_t size = size_behind(self, pointer);
    XN_EACH (candidate, place, candidates) {
        xn_scalar happens = xn_m3_multiply(self, self->mask, place->is_it);
        for (uint32_t i = 0; i < size; i++)
            place->scalars[i] = xn_m3_select(self, happens, value[i], place->scalars[i]);
    }
}
