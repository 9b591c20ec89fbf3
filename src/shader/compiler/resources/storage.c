/* Gives storage blocks and images their slots, and makes each a parameter. */
#include "shader/compiler/builder.h"
#include "shader/compiler/resources/texture_slots.h"
#include "shader/compiler/spirv/emit.h"

typedef struct usage {
    bool is_read, is_written;
} usage;

bool xn_is_storage_image(const xn_op *type) { return type->code == SpvOpTypeImage && type->words[6] == 2; }

static bool stems_from(const xn_spirv *code, uint32_t id, uint32_t variable) {
    return xn_root_of(code, id) == xn_spirv_find(code, variable);
}

/* Only an image's reads are noted. */
static usage find_usage(const xn_spirv *code, uint32_t variable) {
    usage found = {0};
    for (const xn_op *op = code->globals_end; op; op = op->next) {
        if (op->code == SpvOpStore || op->code == SpvOpImageWrite || op->code == SpvOpAtomicStore)
            found.is_written |= stems_from(code, op->words[0], variable);
        else if (op->code >= SpvOpAtomicExchange && op->code <= SpvOpAtomicXor)
            found.is_written |= stems_from(code, op->words[2], variable);
        else if (op->code == SpvOpImageRead)
            found.is_read |= stems_from(code, op->words[2], variable);
        else if (op->code == SpvOpImageTexelPointer)
            xn_job_fail(code->job, XN_NOT_SUPPORTED, "atomics on images are not supported: use a buffer");
    }
    return found;
}

void xn_place_storage_block(xn_unit *unit, const xn_op *variable, uint32_t *next_slot) {
    xn_compile_job *job = unit->job;
    xn_spirv *code = unit->code;
    uint32_t id = variable->words[1];
    /* HLSL's buffers of one element type share a block type. */
    uint32_t named = unit->source->is_hlsl ? id : xn_spirv_variable_type(unit->declared, variable)->words[0];
    const char *name = xn_spirv_name(unit->declared, named, XN_NO_MEMBER);
    xn_span values = xn_add_texture_parameter(job, name, XN_PARAMETER_STORAGE_BUFFER);
    if (xn_spirv_find(code, id)->code != SpvOpVariable) return;

    bool is_compute = unit->kind == XN_STAGE_COMPUTE;
    uint32_t slots = is_compute ? XN_MAX_COMPUTE_STORAGE_SLOTS : XN_MAX_STORAGE_SLOTS;
    if (*next_slot == slots)
        xn_job_fail(job, XN_NOT_SUPPORTED, "no storage slot is left for '%s': the pass has %u", name, slots);
    bool is_written = find_usage(code, id).is_written;
    unit->record.written_storage_slots |= (uint32_t)is_written << *next_slot;
    if (!is_compute && is_written)
        xn_job_fail(job, XN_NOT_SUPPORTED, "only a compute shader can write the storage buffer '%s'", name);
    const xn_op *type = xn_spirv_variable_type(code, xn_spirv_find(code, id));
    for (int i = 0; !is_compute && i + 1 < (int)type->count; i++)
        xn_spirv_decorate(code, type->words[0], i, XN_WORDS(SpvDecorationNonWritable));
    xn_bind_block(unit, id, XN_STORAGE_SET, *next_slot);
    xn_add_record(job, XN_TABLE_BINDINGS, &(xn_binding_record){XN_FEED_STORAGE, (*next_slot)++, values});
}

static xn_format image_format(const xn_unit *unit, const xn_op *image, const char *name) {
    if (unit->kind != XN_STAGE_COMPUTE)
        xn_job_fail(unit->job, XN_NOT_SUPPORTED, "'%s' is an image, which only a compute shader can use",
                    name);
    bool is_plain = image->words[2] == SpvDim2D && !image->words[4] && !image->words[5];
    switch (is_plain ? image->words[7] : SpvImageFormatUnknown) {
    case SpvImageFormatRgba8: return XN_FORMAT_COLOR;
    case SpvImageFormatR32f: return XN_FORMAT_SINGLE;
    case SpvImageFormatRgba16f: return XN_FORMAT_HALF_VECTOR4;
    case SpvImageFormatRgba32f: return XN_FORMAT_VECTOR4;
    default:
        xn_job_fail(unit->job, XN_NOT_SUPPORTED,
                    "'%s' must be a 2D image that states the format rgba8, r32f, rgba16f or rgba32f", name);
    }
}

static void bind_image(xn_unit *unit, uint32_t variable, uint32_t slot) {
    xn_spirv *code = unit->code;
    xn_spirv_bind(code, variable, XN_IMAGE_SET, slot);
    xn_spirv_set_name(code, variable, xn_job_format(unit->job, "xn_image%u", slot));
    /* GLSL ES takes most formats only with one of these. */
    usage found = find_usage(code, variable);
    xn_spirv_undecorate(code, variable, XN_NO_MEMBER, SpvDecorationNonWritable);
    xn_spirv_undecorate(code, variable, XN_NO_MEMBER, SpvDecorationNonReadable);
    if (!found.is_read || !found.is_written)
        xn_spirv_decorate(code, variable, XN_NO_MEMBER,
                          XN_WORDS(found.is_read ? SpvDecorationNonWritable : SpvDecorationNonReadable));
    unit->record.image_slots |= 1u << slot;
    unit->record.read_image_slots |= (uint32_t)found.is_read << slot;
    unit->record.written_image_slots |= (uint32_t)(found.is_written || !found.is_read) << slot;
}

void xn_place_images(xn_unit *unit) {
    const xn_spirv *declared = unit->declared;
    uint32_t slot = 0;
    for (xn_op *op = NULL; (op = xn_spirv_next_variable(declared, op, SpvStorageClassUniformConstant));) {
        const xn_op *whole = xn_spirv_variable_type(declared, op), *type = whole;
        while (type->code == SpvOpTypeArray) type = xn_spirv_find(declared, type->words[1]);
        if (!xn_is_storage_image(type)) continue;
        const char *name = xn_spirv_name(declared, op->words[1], XN_NO_MEMBER);
        if (type != whole) xn_job_fail(unit->job, XN_NOT_SUPPORTED, "'%s' is an array of images", name);
        xn_format format = image_format(unit, type, name);
        xn_span values = xn_add_texture_parameter(unit->job, name, XN_PARAMETER_IMAGE);
        if (xn_spirv_find(unit->code, op->words[1])->code != SpvOpVariable) continue;
        if (slot == XN_MAX_IMAGE_SLOTS)
            xn_job_fail(unit->job, XN_NOT_SUPPORTED, "no image slot is left for '%s': the pass has %d", name,
                        XN_MAX_IMAGE_SLOTS);
        bind_image(unit, op->words[1], slot);
        unit->record.image_formats[slot] = (uint8_t)format;
        xn_add_record(unit->job, XN_TABLE_BINDINGS, &(xn_binding_record){XN_FEED_IMAGE, slot++, values});
    }
}
