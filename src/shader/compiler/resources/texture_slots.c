#include "shader/compiler/resources/texture_slots.h"

#include "shader/compiler/builder.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_DECLARED = 256 };

static xn_parameter_type parameter_type(const xn_unit *unit, const xn_op *image, const char *name) {
    uint32_t dimension = image->words[2];
    bool is_shadow = image->words[3] == 1;
    if (xn_spirv_find(unit->declared, image->words[1])->code == SpvOpTypeFloat && !image->words[4] &&
        !image->words[5] && image->words[6] != 2) {
        if (dimension == SpvDim2D) return is_shadow ? XN_PARAMETER_SHADOW_TEXTURE : XN_PARAMETER_TEXTURE;
        if (dimension == SpvDim3D) return XN_PARAMETER_VOLUME_TEXTURE;
        if (dimension == SpvDimCube)
            return is_shadow ? XN_PARAMETER_CUBE_SHADOW_TEXTURE : XN_PARAMETER_CUBE_TEXTURE;
    }
    xn_job_fail(unit->job, XN_NOT_SUPPORTED, "'%s' is not a plain 2D, cube or volume texture of floats",
                name);
}

static uint32_t count_textures(const xn_spirv *module, const xn_op *type) {
    if (type->code == SpvOpTypeArray) {
        uint64_t each = count_textures(module, xn_spirv_part_type(module, type, 0));
        return each ? (uint32_t)XN_MIN(each * xn_spirv_array_length(module, type), UINT16_MAX) : 0;
    }
    if (type->code != SpvOpTypeStruct) return type->code == SpvOpTypeSampler || xn_image_of(module, type);
    uint32_t count = 0;
    for (uint32_t i = 0; i + 1 < type->count; i++)
        count += count_textures(module, xn_spirv_part_type(module, type, i));
    return XN_MIN(count, UINT16_MAX);
}

static void describe(xn_declared *item, const xn_op *type) {
    xn_unit *unit = item->unit;
    const char *global = xn_job_format(unit->job, "%.*s", (int)strcspn(item->name, ".["), item->name);
    XN_EACH (xn_sampler_plan, plan, unit->shader->samplers)
        if (!strcmp(plan->name, global)) item->plan = plan;
    item->is_sampler = type->code != SpvOpTypeImage;
    if (type->code != SpvOpTypeSampler)
        item->type = parameter_type(unit, xn_image_of(unit->declared, type), item->name);
    else if (item->plan && !unit->source->is_fx)
        item->type = item->plan->type;
    item->is_texture = item->type && strncmp(item->name, "xn_any", 6) != 0;

    xn_statement statement = xn_find_declaration(unit->tokens, global);
    const xn_token *token = xn_find_token(statement, global, 0);
    item->position = token ? (size_t)(token - unit->tokens.items) : 0;

    /* glslang writes binding 0 where the source has none. */
    bool is_bound = xn_find_token(statement, "binding", 1) || xn_find_token(statement, "register", 0);
    uint32_t binding =
        xn_spirv_decoration_value(unit->declared, item->variable, XN_NO_MEMBER, SpvDecorationBinding, 0);
    item->slot = is_bound ? binding + item->element : XN_NO_SLOT;
    if (is_bound && item->slot >= XN_MAX_TEXTURE_SLOTS)
        xn_job_fail(unit->job, XN_NOT_SUPPORTED, "'%s' is past the last texture slot, %d", global,
                    XN_NO_SLOT - 1);
}

/* `next` is the item for the next texture that is found. */
static void declare_parts(xn_bytes *list, xn_declared *next, const char *name, const xn_op *type) {
    xn_unit *unit = next->unit;
    const xn_spirv *module = unit->declared;
    if (!count_textures(module, type)) return;
    for (uint32_t i = 0; i < xn_spirv_part_count(module, type); i++)
        declare_parts(list, next,
                      type->code == SpvOpTypeArray
                          ? xn_job_format(unit->job, "%s[%u]", name, i)
                          : xn_job_format(unit->job, "%s%s%s", name, *name ? "." : "",
                                          xn_spirv_name(module, type->words[0], (int)i)),
                      xn_spirv_part_type(module, type, i));
    if (xn_spirv_part_count(module, type)) return;
    if (list->size == MAX_DECLARED * sizeof *next)
        xn_job_fail(unit->job, XN_NOT_SUPPORTED, "there are over %d textures and samplers", MAX_DECLARED);
    next->name = name;
    describe(xn_append(unit->job, list, next, sizeof *next), type);
    next->element++;
}

void xn_declare_textures(xn_bytes *list, xn_unit *unit) {
    static const SpvStorageClass storages[] = {SpvStorageClassUniformConstant, SpvStorageClassUniform};
    const xn_spirv *module = unit->declared;
    for (size_t i = 0; i < XN_COUNT_OF(storages); i++)
        for (xn_op *op = NULL; (op = xn_spirv_next_variable(module, op, storages[i]));)
            declare_parts(list, &(xn_declared){.unit = unit, .variable = op->words[1]},
                          xn_spirv_name(module, op->words[1], XN_NO_MEMBER),
                          xn_spirv_variable_type(module, op));
}

/* The pixel stage comes first, so that its first texture is the sprite's. */
static int compare_declarations(const void *left, const void *right) {
    const xn_declared *a = left, *b = right;
    if (a->unit != b->unit) return a->unit->kind == XN_STAGE_PIXEL ? -1 : 1;
    if (a->position != b->position) return a->position < b->position ? -1 : 1;
    if (a->variable == b->variable) return (int)a->element - (int)b->element;
    return (int)a->variable - (int)b->variable;
}

/* As in Direct3D, a sampler's register stays reserved, and what a shader does not read gets none. */
static bool needs_slot(const xn_declared *item) {
    if (!item->unit->source->is_fx || item->is_used) return item->is_texture || item->is_sampler;
    return item->is_sampler && item->slot != XN_NO_SLOT && item->unit->kind == XN_STAGE_PIXEL;
}

static uint32_t first_slot(const xn_declared *item) {
    bool is_vertex_sampler = item->unit->source->is_fx && item->unit->kind == XN_STAGE_VERTEX &&
                             item->is_texture && item->is_sampler;
    return is_vertex_sampler ? XN_FIRST_VERTEX_SAMPLER : 0;
}

static void choose_slot(const xn_bytes *list, xn_declared *item) {
    uint32_t taken = (1u << first_slot(item)) - 1;
    XN_EACH (xn_declared, other, *list) {
        if (other->slot != XN_NO_SLOT && !strcmp(other->name, item->name)) item->slot = other->slot;
        if ((other->is_texture && item->is_texture) || (other->is_sampler && item->is_sampler))
            taken |= 1u << other->slot;
    }
    if (item->slot == XN_NO_SLOT) item->slot = (uint32_t)__builtin_ctz(~taken);
    if (item->slot >= XN_NO_SLOT)
        xn_job_fail(item->unit->job, XN_NOT_SUPPORTED, "no texture slot is left for '%s': there are %d",
                    item->name, XN_MAX_TEXTURE_SLOTS);
}

void xn_sort_textures(xn_bytes *list) {
    if (list->size)
        qsort(list->bytes, list->size / sizeof(xn_declared), sizeof(xn_declared), compare_declarations);
}

void xn_choose_slots(xn_bytes *list) {
    XN_EACH (xn_declared, item, *list)
        item->slot = needs_slot(item) ? XN_MIN(item->slot + first_slot(item), XN_NO_SLOT) : XN_NO_SLOT;
    XN_EACH (xn_declared, item, *list) {
        if (item->slot == XN_NO_SLOT && needs_slot(item)) choose_slot(list, item);
        xn_parameter_type type = item->is_texture ? item->type : item->plan ? item->plan->type : 0;
        if (type) xn_add_spare_texture(item->unit->job, xn_texture_parameter_name(item), type);
    }
}

const char *xn_texture_parameter_name(const xn_declared *item) {
    return item->plan && item->plan->texture ? item->plan->texture : item->name;
}

/* How many of the textures in a chain's base lie before the part that it points to. */
static uint32_t textures_before(const xn_spirv *code, const xn_op *chain) {
    const xn_op *type = xn_spirv_variable_type(code, xn_spirv_find(code, chain->words[2]));
    uint32_t count = 0;
    for (uint32_t i = 3; i < chain->count; i++) {
        const xn_op *index = xn_spirv_find(code, chain->words[i]);
        if (index->code != SpvOpConstant || index->words[2] >= xn_spirv_part_count(code, type))
            return MAX_DECLARED;
        for (uint32_t part = 0; part < index->words[2]; part++)
            count += count_textures(code, xn_spirv_part_type(code, type, part));
        type = xn_spirv_part_type(code, type, index->words[2]);
    }
    return count;
}

xn_declared *xn_trace_texture(const xn_bytes *list, const xn_unit *unit, uint32_t id) {
    const xn_op *op = xn_spirv_find(unit->code, id);
    while (op->code == SpvOpLoad || op->code == SpvOpImage || op->code == SpvOpCopyObject)
        op = xn_spirv_find(unit->code, id = op->words[2]);
    uint32_t element = 0;
    for (; op->code == SpvOpAccessChain; op = xn_spirv_find(unit->code, id = op->words[2]))
        element += textures_before(unit->code, op);
    XN_EACH (xn_declared, item, *list)
        if (item->unit == unit && item->variable == id && item->element == element) return item;
    xn_job_fail(unit->job, XN_NOT_SUPPORTED, "which texture is read must not depend on a variable");
}
