/* Code between the stages that gives varyings Direct3D 9's leeway. */
#include "shader/compiler/ports/ports.h"
#include "shader/compiler/spirv/emit.h"

#include <string.h>

uint32_t xn_float_components(const xn_port *port) {
    if (!strcmp(port->type, "float")) return 1;
    return strlen(port->type) == 4 && !strncmp(port->type, "vec", 3) ? (uint32_t)(port->type[3] - '0') : 0;
}

/* Makes the input a local variable, which starts with the first `count` parts and then as (0, 0, 0, 1). */
static void replace_input(xn_spirv *code, const xn_port *input, xn_op *before, uint32_t *parts,
                          uint32_t count) {
    uint32_t components = xn_float_components(input), type = xn_float_type(code, components);
    for (uint32_t i = count; i < components; i++) parts[i] = xn_spirv_float(code, i == 3 ? 1.0f : 0.0f);
    uint32_t value = components == 1 ? parts[0]
                                     : xn_spirv_emit(code, before, SpvOpCompositeConstruct, type,
                                                     (xn_words){parts, components});
    uint32_t pointer = xn_spirv_global(code, SpvOpTypePointer, 0, XN_WORDS(SpvStorageClassFunction, type));
    uint32_t local = xn_spirv_emit(code, xn_start_of_entry(code).before, SpvOpVariable, pointer,
                                   XN_WORDS(SpvStorageClassFunction));
    xn_spirv_insert(code, before, SpvOpStore, XN_WORDS(local, value));
    for (xn_op *op = before; op; op = op->next) {
        if ((op->code != SpvOpLoad && op->code != SpvOpAccessChain) || op->words[2] != input->variable)
            continue;
        op->words[2] = local;
        if (op->code == SpvOpAccessChain)
            op->words[0] = xn_spirv_global(code, SpvOpTypePointer, 0,
                                           XN_WORDS(SpvStorageClassFunction, xn_float_type(code, 1)));
    }
    xn_spirv_find(code, input->variable)->code = SpvOpNop;
    xn_leave_interface(code, input->variable);
}

static void load_parts(xn_spirv *code, xn_op *before, uint32_t variable, uint32_t *parts, uint32_t count) {
    uint32_t whole = parts[0] =
        xn_spirv_emit(code, before, SpvOpLoad, xn_float_type(code, count), XN_WORDS(variable));
    for (uint32_t i = 0; i < count && count > 1; i++)
        parts[i] =
            xn_spirv_emit(code, before, SpvOpCompositeExtract, xn_float_type(code, 1), XN_WORDS(whole, i));
}

uint32_t xn_resize_input(xn_unit *pixel, const xn_port *input, uint32_t components) {
    xn_spirv *code = pixel->code;
    xn_op *before = xn_start_of_entry(code).before;
    uint32_t variable = 0, parts[4];
    if (components) {
        variable = xn_spirv_add_variable(code, SpvStorageClassInput, xn_float_type(code, components));
        static const SpvDecoration modes[] = {SpvDecorationFlat, SpvDecorationNoPerspective,
                                              SpvDecorationCentroid};
        for (size_t i = 0; i < XN_COUNT_OF(modes); i++)
            if (xn_spirv_decoration(code, input->variable, XN_NO_MEMBER, modes[i]))
                xn_spirv_decorate(code, variable, XN_NO_MEMBER, XN_WORDS(modes[i]));
        load_parts(code, before, variable, parts, components);
    }
    replace_input(code, input, before, parts, components);
    return variable;
}

static uint32_t built_in_input(xn_spirv *code, SpvBuiltIn built_in, uint32_t type) {
    for (xn_op *op = NULL; (op = xn_spirv_next_variable(code, op, SpvStorageClassInput));)
        if (xn_built_in_of(code, op->words[1]) == built_in) return op->words[1];
    uint32_t variable = xn_spirv_add_variable(code, SpvStorageClassInput, type);
    xn_spirv_decorate(code, variable, XN_NO_MEMBER, XN_WORDS(SpvDecorationBuiltIn, built_in));
    return variable;
}

bool xn_feed_system_input(xn_unit *pixel, const xn_port *input) {
    if (!input->semantic.name || !xn_float_components(input)) return false;
    xn_spirv *code = pixel->code;
    xn_op *before = xn_start_of_entry(code).before;
    uint32_t parts[4];
    if (!strcmp(input->semantic.name, "VPOS")) {
        load_parts(code, before, built_in_input(code, SpvBuiltInFragCoord, xn_float_type(code, 4)), parts, 4);
        for (int i = 0; i < 2; i++)
            parts[i] = xn_spirv_emit(code, before, SpvOpExtInst, xn_float_type(code, 1),
                                     XN_WORDS(xn_spirv_library(code), GLSLstd450Floor, parts[i]));
        replace_input(code, input, before, parts, 2);
        return true;
    }
    if (strcmp(input->semantic.name, "VFACE") != 0) return false;
    uint32_t truth = xn_bool_type(code, 1);
    uint32_t is_front = xn_spirv_emit(code, before, SpvOpLoad, truth,
                                      XN_WORDS(built_in_input(code, SpvBuiltInFrontFacing, truth)));
    uint32_t front = xn_spirv_float(code, 1), back = xn_spirv_float(code, -1);
    parts[0] =
        xn_spirv_emit(code, before, SpvOpSelect, xn_float_type(code, 1), XN_WORDS(is_front, front, back));
    replace_input(code, input, before, parts, 1);
    return true;
}

void xn_clamp_output(xn_unit *vertex, const xn_port *output) {
    xn_spirv *code = vertex->code;
    uint32_t components = xn_float_components(output);
    if (!components) return;
    uint32_t type = xn_float_type(code, components), limits[2];
    for (int i = 0; i < 2; i++) limits[i] = xn_splat(code, xn_spirv_float(code, (float)i), components);
    for (xn_op *op = xn_start_of_entry(code).before; op->code != SpvOpFunctionEnd; op = op->next) {
        if (op->code != SpvOpReturn) continue;
        uint32_t value = xn_spirv_emit(code, op, SpvOpLoad, type, XN_WORDS(output->variable));
        value =
            xn_spirv_emit(code, op, SpvOpExtInst, type,
                          XN_WORDS(xn_spirv_library(code), GLSLstd450FClamp, value, limits[0], limits[1]));
        xn_spirv_insert(code, op, SpvOpStore, XN_WORDS(output->variable, value));
    }
}
