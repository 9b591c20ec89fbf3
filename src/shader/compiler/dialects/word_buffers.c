/* Redeclares storage blocks as rows of 32-bit words: as buffers of texels, which every HLSL compiler can both
 * load and store, unlike raw buffers; or as blocks that hold only an array. */
#include "shader/compiler/dialects/dialects.h"

#include <string.h>

typedef struct buffers {
    xn_translation *translation;
    bool as_texels;
    uint32_t type, variables[XN_MAX_COMPUTE_STORAGE_SLOTS];
    uint32_t stand_ins[XN_MAX_COMPUTE_STORAGE_SLOTS]; /* mark the signed minima and maxima in the text */
} buffers;

static bool is_scalar(const xn_op *type) {
    return type->code == SpvOpTypeInt || type->code == SpvOpTypeFloat;
}

static uint32_t word_of(xn_place at, const xn_address *address) {
    return xn_count_units(at, address, address->offset / sizeof(uint32_t), sizeof(uint32_t));
}

static uint32_t load_buffer(const buffers *self, xn_place at, const xn_address *address) {
    return XN_EMIT(at, Load, self->type, self->variables[xn_slot_of(at.code, address->variable)]);
}

static uint32_t variable_of(const buffers *self, xn_place at, const xn_address *address) {
    return self->variables[xn_slot_of(at.code, address->variable)];
}

static uint32_t point_to_word(const buffers *self, xn_place at, const xn_address *address,
                              uint32_t variable) {
    uint32_t word = word_of(at, address);
    uint32_t type = xn_pointer_type(at.code, self->as_texels ? SpvStorageClassImage : SpvStorageClassUniform,
                                    xn_uint_type(at.code, 1));
    return self->as_texels ? XN_EMIT(at, ImageTexelPointer, type, variable, word, xn_uint(at.code, 0))
                           : XN_EMIT(at, AccessChain, type, variable, xn_int(at.code, 0), word);
}

static uint32_t load_word(void *self, xn_place at, const xn_address *address) {
    if (!is_scalar(address->type)) return 0;
    if (!((const buffers *)self)->as_texels) {
        uint32_t pointer = point_to_word(self, at, address, variable_of(self, at, address));
        return xn_cast_bits(at, address->type->words[0],
                            XN_EMIT(at, Load, xn_uint_type(at.code, 1), pointer));
    }
    uint32_t buffer = load_buffer(self, at, address), word = word_of(at, address);
    uint32_t value = XN_EMIT(at, ImageRead, xn_uint_type(at.code, 1), buffer, word);
    return xn_cast_bits(at, address->type->words[0], value);
}

static void store_words(const buffers *self, xn_place at, const xn_address *address, uint32_t value) {
    for (uint32_t i = 0; i < xn_spirv_part_count(at.code, address->type); i++) {
        xn_address part = xn_address_of_part(at.code, *address, i);
        store_words(self, at, &part, XN_EMIT(at, CompositeExtract, part.type->words[0], value, i));
    }
    if (!is_scalar(address->type)) return;
    if (!self->as_texels) {
        uint32_t pointer = point_to_word(self, at, address, variable_of(self, at, address));
        xn_spirv_insert(at.code, at.before, SpvOpStore,
                        XN_WORDS(pointer, xn_cast_bits(at, xn_uint_type(at.code, 1), value)));
        return;
    }
    uint32_t buffer = load_buffer(self, at, address), word = word_of(at, address);
    uint32_t bits = xn_cast_bits(at, xn_uint_type(at.code, 1), value);
    xn_spirv_insert(at.code, at.before, SpvOpImageWrite, XN_WORDS(buffer, word, bits));
}

static uint32_t add_buffer(const buffers *self, const char *name, uint32_t slot) {
    xn_spirv *code = self->translation->unit.code;
    uint32_t variable = xn_spirv_add_variable(
        code, self->as_texels ? SpvStorageClassUniformConstant : SpvStorageClassUniform, self->type);
    xn_spirv_set_name(code, variable, xn_job_format(code->job, "%s%u", name, slot));
    return variable;
}

static void redirect_atomic(buffers *self, xn_place at, const xn_address *address) {
    enum { POINTER = 2, SCOPE, SEMANTICS, VALUE };
    xn_op *op = at.before;
    uint32_t type = xn_uint_type(at.code, 1), result_type = op->words[0];
    uint32_t slot = xn_slot_of(at.code, address->variable), variable = self->variables[slot];
    if (op->code == SpvOpAtomicSMin || op->code == SpvOpAtomicSMax) {
        if (!self->as_texels)
            xn_refuse(self->translation,
                      "it takes an atomic minimum or maximum of an int in a block with matrices");
        if (!self->stand_ins[slot]) self->stand_ins[slot] = add_buffer(self, "xn_signed", slot);
        variable = self->stand_ins[slot];
    }
    op->words[POINTER] = point_to_word(self, at, address, variable);
    for (uint32_t i = VALUE + (op->code == SpvOpAtomicCompareExchange); i < op->count; i++)
        op->words[i] = xn_cast_bits(at, type, op->words[i]);
    op->words[0] = type;
    uint32_t old = xn_repeat(at);
    op->words[0] = result_type;
    xn_yield(at, xn_cast_bits(at, result_type, old));
}

static void redirect(buffers *self, xn_place at) {
    xn_op *op = at.before;
    bool is_atomic = op->code >= SpvOpAtomicExchange && op->code <= SpvOpAtomicXor,
         stores = op->code == SpvOpStore;
    xn_address address;
    if (!(is_atomic || stores || op->code == SpvOpLoad) ||
        !xn_find_address(self->translation, op->words[stores ? 0 : 2], XN_STORAGE_SET, &address) ||
        !self->variables[xn_slot_of(at.code, address.variable)])
        return;
    if (is_atomic) {
        redirect_atomic(self, at, &address);
    } else if (stores) {
        store_words(self, at, &address, op->words[1]);
        op->code = SpvOpNop;
    } else {
        xn_yield(at, xn_load_in_parts(at, &address, load_word, self));
    }
}

static uint32_t add_type(xn_spirv *code, bool as_texels) {
    uint32_t word = xn_uint_type(code, 1);
    if (as_texels)
        return xn_spirv_global(code, SpvOpTypeImage, 0,
                               XN_WORDS(word, SpvDimBuffer, 0, 0, 0, 2, SpvImageFormatR32ui));
    uint32_t words = xn_spirv_emit(code, code->globals_end, SpvOpTypeRuntimeArray, 0, XN_WORDS(word));
    uint32_t block = xn_spirv_emit(code, code->globals_end, SpvOpTypeStruct, 0, XN_WORDS(words));
    xn_spirv_decorate(code, words, XN_NO_MEMBER, XN_WORDS(SpvDecorationArrayStride, sizeof word));
    xn_spirv_decorate(code, block, XN_NO_MEMBER, XN_WORDS(SpvDecorationBufferBlock));
    xn_spirv_decorate(code, block, 0, XN_WORDS(SpvDecorationOffset, 0));
    return block;
}

void xn_make_word_buffers(xn_translation *self, uint32_t slots, bool as_texels) {
    xn_spirv *code = self->unit.code;
    if (!slots) return;
    xn_op *old[XN_MAX_COMPUTE_STORAGE_SLOTS] = {0};
    for (xn_op *op = NULL; (op = xn_next_resource(code, op));)
        if (xn_set_of(code, op) == XN_STORAGE_SET && slots >> xn_slot_of(code, op) & 1)
            old[xn_slot_of(code, op)] = op;
    buffers made = {self, as_texels, .type = add_type(code, as_texels)};
    for (uint32_t slot = 0; slot < XN_COUNT_OF(old); slot++) {
        if (!old[slot]) continue;
        uint32_t variable = made.variables[slot] = add_buffer(&made, "xn_words", slot);
        xn_spirv_bind(code, variable, XN_STORAGE_SET, slot);
        if (xn_spirv_decoration(code, xn_spirv_variable_type(code, old[slot])->words[0], 0,
                                SpvDecorationCoherent))
            xn_spirv_decorate(code, variable, XN_NO_MEMBER, XN_WORDS(SpvDecorationCoherent));
    }
    for (xn_op *op = code->globals_end; op; op = op->next) redirect(&made, (xn_place){code, op});
    for (uint32_t slot = 0; slot < XN_COUNT_OF(old); slot++)
        if (old[slot]) xn_remove_block(code, old[slot]);
}

const char *xn_mend_signed_atomics(xn_compile_job *job, const char *text) {
    static const char macro[] =
        "#define XN_SIGNED(pick, word, value, old) { uint xn_seen = word; [allow_uav_condition] do { \\\n"
        "    old = xn_seen; \\\n"
        "    InterlockedCompareExchange(word, old, asuint(pick(asint(old), asint(value))), xn_seen); \\\n"
        "} while (xn_seen != old); }\n\n";
    if (!strstr(text, "xn_signed")) return text;
    text = xn_replace_text(job, text, "InterlockedMin(xn_signed", "XN_SIGNED(min, xn_words");
    text = xn_replace_text(job, text, "InterlockedMax(xn_signed", "XN_SIGNED(max, xn_words");
    return xn_job_format(job, "%s%s", macro, text);
}
