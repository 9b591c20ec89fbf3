/* Makes each pair of a texture and a sampler that a pass reads into a combined sampler. */
#include "shader/compiler/builder.h"
#include "shader/compiler/resources/texture_slots.h"
#include "shader/compiler/spirv/emit.h"

#include <string.h>

/* A slot of the renderer's. It mostly stands for the device's slot of the same number. */
typedef struct pairing {
    const xn_declared *texture, *sampler;
    uint32_t variables[XN_STAGE_KINDS];
} pairing;

/* An instruction that yields a texture. `sampler` is NULL where it yields a bare image. */
typedef struct reading {
    xn_op *op;
    xn_declared *texture, *sampler;
    uint32_t image_type;
} reading;

typedef struct placement {
    xn_compile_job *job;
    xn_bytes declared, readings;
    pairing pairings[XN_MAX_TEXTURE_SLOTS];
    uint32_t textures_in_use, states_added; /* the device's slots */
} placement;

/* Direct3D 9's samplers are read through a stand-in texture, which only tells their kind. */
static void add_reading(placement *self, xn_unit *unit, xn_op *op, const xn_op *type) {
    bool is_combined = type->code == SpvOpTypeSampledImage;
    reading found = {op, xn_trace_texture(&self->declared, unit, op->words[2]), NULL,
                     type->words[is_combined]};
    if (is_combined) found.sampler = found.texture;
    if (is_combined && op->code == SpvOpSampledImage)
        found.sampler = xn_trace_texture(&self->declared, unit, op->words[3]);
    if (is_combined && !found.texture->is_texture) {
        found.sampler->is_texture = true;
        found.sampler->type = found.texture->type;
        found.texture = found.sampler;
    }
    if (is_combined) found.sampler->is_used = true;
    found.texture->is_used = true;
    xn_append(self->job, &self->readings, &found, sizeof found);
}

static void find_readings(placement *self, xn_unit *unit) {
    for (xn_op *op = unit->code->globals_end; op; op = op->next) {
        if (op->code != SpvOpLoad && op->code != SpvOpSampledImage) continue;
        const xn_op *type = xn_spirv_find(unit->code, op->words[0]);
        if (type->code == SpvOpTypeSampledImage ||
            (type->code == SpvOpTypeImage && !xn_is_storage_image(type)))
            add_reading(self, unit, op, type);
    }
}

static void bind_parameter(placement *self, const xn_declared *texture) {
    xn_span values = xn_add_texture_parameter(self->job, xn_texture_parameter_name(texture), texture->type);
    xn_add_record(self->job, XN_TABLE_BINDINGS, &(xn_binding_record){XN_FEED_TEXTURE, texture->slot, values});
}

/* A texture's first sampler gets the texture's own slot, and any other a slot that no texture has. */
static pairing *find_pairing(placement *self, const xn_declared *texture, const xn_declared *sampler) {
    pairing *own = &self->pairings[texture->slot], *spare = NULL;
    if (!own->texture) {
        bind_parameter(self, texture);
        *own = (pairing){.texture = texture, .sampler = sampler ? sampler : texture};
    }
    if (strcmp(xn_texture_parameter_name(own->texture), xn_texture_parameter_name(texture)) != 0)
        xn_job_fail(self->job, XN_BAD_DATA, "'%s' and '%s' are both read from texture slot %u",
                    own->texture->name, texture->name, texture->slot);
    if (!sampler) return own;
    for (uint32_t slot = 0; slot < XN_MAX_TEXTURE_SLOTS; slot++) {
        pairing *other = &self->pairings[slot];
        if (!other->texture && !(self->textures_in_use >> slot & 1)) spare = other;
        if (other->texture && other->texture->slot == texture->slot && other->sampler->slot == sampler->slot)
            return other;
    }
    if (!spare)
        xn_job_fail(self->job, XN_NOT_SUPPORTED, "a pass reads over %d pairs of a texture and a sampler",
                    XN_MAX_TEXTURE_SLOTS);
    *spare = (pairing){.texture = texture, .sampler = sampler};
    return spare;
}

static uint32_t add_variable(xn_unit *unit, const pairing *pair, uint32_t slot, uint32_t type) {
    xn_spirv *code = unit->code;
    uint32_t variable = xn_spirv_add_variable(code, SpvStorageClassUniformConstant, type);
    xn_spirv_bind(code, variable, XN_TEXTURE_SET, slot);
    xn_spirv_set_name(code, variable, xn_job_format(unit->job, "xn_texture%u", slot));
    xn_stage_record *record = &unit->record;
    xn_texture_kind kind = xn_parameter_texture_kind(pair->texture->type);
    record->texture_slots |= 1u << slot;
    record->cube_slots |= (uint32_t)(kind == XN_TEXTURE_CUBE) << slot;
    record->volume_slots |= (uint32_t)(kind == XN_TEXTURE_VOLUME) << slot;
    record->shadow_slots |= (uint32_t)(pair->texture->type >= XN_PARAMETER_SHADOW_TEXTURE) << slot;
    record->slot_sources[slot] = xn_slot_source(slot, pair->texture->slot, pair->sampler->slot);
    return variable;
}

static void redirect(placement *self, const reading *read) {
    xn_unit *unit = read->texture->unit;
    xn_spirv *code = unit->code;
    pairing *pair = find_pairing(self, read->texture, read->sampler);
    uint32_t *variable = &pair->variables[unit->kind], id = read->op->words[1];
    uint32_t type = xn_spirv_global(code, SpvOpTypeSampledImage, 0, XN_WORDS(read->image_type));
    if (!*variable) *variable = add_variable(unit, pair, (uint32_t)(pair - self->pairings), type);
    if (!read->sampler) {
        uint32_t both = xn_spirv_emit(code, read->op, SpvOpLoad, type, XN_WORDS(*variable));
        xn_spirv_replace(code, read->op, SpvOpImage, XN_WORDS(read->image_type, id, both));
        return;
    }
    xn_spirv_replace(code, read->op, SpvOpLoad, XN_WORDS(type, id, *variable));
    if (read->sampler->plan && !(self->states_added >> read->sampler->slot & 1)) {
        xn_add_states(self->job, &read->sampler->plan->states, read->sampler->slot);
        self->states_added |= 1u << read->sampler->slot;
    }
}

/* The slot behind a combined sampler that is already in place. */
static uint32_t slot_of(const xn_spirv *code, uint32_t id) {
    return xn_spirv_decoration_value(code, xn_root_of(code, id)->words[1], XN_NO_MEMBER, SpvDecorationBinding,
                                     0);
}

static bool is_replaced(const xn_spirv *code, const xn_op *op) {
    if (op->code != SpvOpVariable && op->code != SpvOpAccessChain && op->code != SpvOpLoad) return false;
    const xn_op *type = xn_spirv_find(code, op->words[0]);
    if (xn_is_storage_image(op->code == SpvOpLoad ? type : xn_spirv_variable_type(code, op))) return false;
    if (op->code == SpvOpLoad) return type->code == SpvOpTypeSampler || type->code == SpvOpTypeImage;
    return type->words[1] == SpvStorageClassUniformConstant ||
           xn_image_of(code, xn_spirv_variable_type(code, op));
}

static void combine(placement *self, xn_unit *unit) {
    xn_spirv *code = unit->code;
    const xn_op *last_old_global = code->globals_end->previous;
    for (int bare = 0; bare < 2; bare++)
        XN_EACH (reading, read, self->readings)
            if (read->texture->unit == unit && read->texture->is_texture && (read->sampler == NULL) == bare)
                redirect(self, read);
    for (xn_op *op = code->first; op; op = op == last_old_global ? code->globals_end : op->next) {
        if (is_replaced(code, op)) op->code = SpvOpNop;
        if (xn_is_sampling(op) && unit->kind == XN_STAGE_PIXEL)
            xn_apply_mip_bias(unit, op, self->pairings[slot_of(code, op->words[2])].sampler->slot);
    }
    xn_drop_struct_samplers(code);
}

void xn_place_textures(xn_unit *vertex, xn_unit *pixel) {
    placement self = {.job = pixel->job};
    xn_unit *units[] = {vertex, pixel};
    for (size_t i = !vertex; i < XN_COUNT_OF(units); i++) xn_declare_textures(&self.declared, units[i]);
    xn_sort_textures(&self.declared);
    for (size_t i = !vertex; i < XN_COUNT_OF(units); i++) find_readings(&self, units[i]);
    xn_choose_slots(&self.declared);
    XN_EACH (xn_declared, item, self.declared)
        if (item->is_texture && item->is_used) self.textures_in_use |= 1u << item->slot;
    for (size_t i = !vertex; i < XN_COUNT_OF(units); i++) combine(&self, units[i]);
}
