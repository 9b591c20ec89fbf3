/* A finished stage's blocks, textures and images. */
#include "shader/compiler/dialects/dialects.h"

uint32_t xn_set_of(const xn_spirv *code, const xn_op *variable) {
    if (variable->code != SpvOpVariable) return XN_NO_SET;
    return xn_spirv_decoration_value(code, variable->words[1], XN_NO_MEMBER, SpvDecorationDescriptorSet,
                                     XN_NO_SET);
}

uint32_t xn_slot_of(const xn_spirv *code, const xn_op *variable) {
    return xn_spirv_decoration_value(code, variable->words[1], XN_NO_MEMBER, SpvDecorationBinding, 0);
}

xn_op *xn_next_resource(const xn_spirv *code, const xn_op *previous) {
    for (xn_op *op = (previous ? previous : code->decorations_end)->next; op != code->globals_end;
         op = op->next)
        if (xn_set_of(code, op) != XN_NO_SET) return op;
    return NULL;
}

/* The variable says it, since blocks that are used differently may share a type. */
void xn_settle_storage_access(xn_translation *self) {
    xn_spirv *code = self->unit.code;
    for (xn_op *op = NULL; (op = xn_next_resource(code, op));) {
        if (xn_set_of(code, op) != XN_STORAGE_SET) continue;
        const xn_op *type = xn_spirv_variable_type(code, op);
        for (int member = XN_NO_MEMBER; member + 1 < (int)type->count; member++) {
            uint32_t id = member == XN_NO_MEMBER ? op->words[1] : type->words[0];
            xn_spirv_undecorate(code, id, member, SpvDecorationNonReadable);
            xn_spirv_undecorate(code, id, member, SpvDecorationNonWritable);
        }
        if (!(self->unit.record.written_storage_slots >> xn_slot_of(code, op) & 1))
            xn_spirv_decorate(code, op->words[1], XN_NO_MEMBER, XN_WORDS(SpvDecorationNonWritable));
    }
}
