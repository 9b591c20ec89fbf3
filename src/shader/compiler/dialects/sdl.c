/* SPIR-V and MSL in SDL_GPU's order of bindings. */
#include "shader/compiler/dialects/dialects.h"

enum { UNIFORM_BLOCKS = 4, MSL_2_1 = 20100 };

/* Makes the blocks in `slots` the members of one, which takes the lowest of those slots. */
static void join_blocks(xn_translation *self, uint32_t slots) {
    xn_spirv *code = self->unit.code;
    uint32_t old[XN_MAX_UNIFORM_SLOTS] = {0};
    uint32_t types[XN_MAX_UNIFORM_SLOTS] = {0}, count = (uint32_t)__builtin_popcount(slots), offset = 0;
    for (xn_op *op = NULL; (op = xn_next_resource(code, op));) {
        uint32_t slot = xn_slot_of(code, op), member = xn_slot_rank(slots, slot);
        if (xn_set_of(code, op) != XN_UNIFORM_SET || !(slots >> slot & 1)) continue;
        old[member] = op->words[1];
        types[member] = xn_spirv_variable_type(code, op)->words[0];
    }
    uint32_t type = xn_spirv_emit(code, code->globals_end, SpvOpTypeStruct, 0, (xn_words){types, count});
    uint32_t joined = xn_spirv_add_variable(code, SpvStorageClassUniform, type);
    xn_spirv_decorate(code, type, XN_NO_MEMBER, XN_WORDS(SpvDecorationBlock));
    xn_spirv_bind(code, joined, XN_UNIFORM_SET, (uint32_t)__builtin_ctz(slots));
    for (uint32_t i = 0; i < count; i++, slots &= slots - 1) {
        xn_spirv_decorate(code, type, (int)i, XN_WORDS(SpvDecorationOffset, offset));
        offset += self->unit.record.uniform_sizes[__builtin_ctz(slots)];
        xn_spirv_undecorate(code, types[i], XN_NO_MEMBER, SpvDecorationBlock);
        xn_op *variable = xn_spirv_find(code, old[i]);
        xn_spirv_strip(code, old[i]);
        variable->code = SpvOpNop;
        xn_spirv_insert(code, xn_start_of_entry(code).before, SpvOpAccessChain,
                        XN_WORDS(variable->words[0], old[i], joined, xn_int(code, i)));
    }
}

/* Gives the slots that are left. */
static uint32_t fit_uniform_blocks(xn_translation *self) {
    uint32_t all = self->unit.record.uniform_slots, last = all;
    if (__builtin_popcount(all) <= UNIFORM_BLOCKS) return all;
    while (__builtin_popcount(last) >= UNIFORM_BLOCKS) last &= last - 1;
    join_blocks(self, all & ~last);
    return last | 1u << __builtin_ctz(all);
}

static void bind_in_order(xn_translation *self, uint32_t uniform_slots, bool for_metal) {
    xn_spirv *code = self->unit.code;
    const xn_stage_record *stage = &self->unit.record;
    uint32_t slots[] = {[XN_UNIFORM_SET] = uniform_slots,
                        [XN_TEXTURE_SET] = stage->texture_slots,
                        [XN_STORAGE_SET] = stage->storage_slots,
                        [XN_IMAGE_SET] = stage->image_slots};
    static const uint32_t sets[XN_STAGE_KINDS][XN_NO_SET] = {{1, 0, 0}, {3, 2, 2}, {2, 0, 1, 1}};
    uint32_t ahead[XN_NO_SET] = {0}; /* the slots of the kind that is numbered first */
    ahead[XN_STORAGE_SET] = slots[for_metal                         ? XN_UNIFORM_SET
                                  : stage->kind == XN_STAGE_COMPUTE ? XN_IMAGE_SET
                                                                    : XN_TEXTURE_SET];
    ahead[XN_IMAGE_SET] = for_metal ? slots[XN_TEXTURE_SET] : 0;
    for (xn_op *op = NULL; (op = xn_next_resource(code, op));) {
        uint32_t set = xn_set_of(code, op);
        uint32_t binding =
            (uint32_t)__builtin_popcount(ahead[set]) + xn_slot_rank(slots[set], xn_slot_of(code, op));
        xn_spirv_bind(code, op->words[1], for_metal ? set : sets[stage->kind][set], binding);
    }
}

xn_bytes xn_write_for_sdl(xn_translation *self) {
    bool for_metal = self->record.dialect == XN_DIALECT_SDL_MSL;
    xn_clamp_references(self->unit.code);
    xn_fill_missing_channels(self);
    xn_correct_index(self, SpvBuiltInInstanceIndex);
    if (for_metal) {
        xn_simplify_sampling(self->unit.code);
        xn_feed_sizes(self, false);
        xn_make_ports_plain(self, false);
        xn_settle_storage_access(self);
    }
    uint32_t uniform_slots = fit_uniform_blocks(self);
    if (self->is_outline) xn_make_outline_form(self);
    bind_in_order(self, uniform_slots, for_metal);
    const xn_cross_option options[] = {{SPVC_COMPILER_OPTION_MSL_VERSION, MSL_2_1},
                                       {SPVC_COMPILER_OPTION_MSL_ENABLE_DECORATION_BINDING, true}};
    if (!for_metal) return xn_spirv_write(self->unit.code, false);
    return xn_text_bytes(xn_cross_compile(self, SPVC_BACKEND_MSL, options, XN_COUNT_OF(options), NULL));
}
