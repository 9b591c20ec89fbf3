/* Fills the input variables before the entry point runs, and writes out the output variables after it. */
#include "shader/compiler/dialects/model_3/model_3.h"

#include <string.h>

#define SYSTEM(member) xn_m3_uniform(XN_SYSTEM_UNIFORM_SLOT, offsetof(xn_system_uniforms, member), false)

static xn_scalar input(xn_m3 *self, uint32_t port, uint32_t component) {
    self->input_widths[port] = (uint8_t)XN_MAX(self->input_widths[port], component + 1);
    return (xn_scalar){XN_M3_INPUT, .index = port * 4 + component};
}

static void output(xn_m3 *self, uint32_t port, const xn_scalar *values, uint32_t count) {
    xn_m3_instruction write = {XN_M3_OUTPUT, .port = port, .count = count};
    memcpy(write.sources, values, count * sizeof *values);
    xn_m3_add_instruction(self, write);
}

static void read_built_in(xn_m3 *self, SpvBuiltIn built_in, xn_scalar *value) {
    switch (built_in) {
    case SpvBuiltInVertexIndex: *value = input(self, XN_M3_VERTEX_INDEX, 0); break;
    case SpvBuiltInInstanceIndex: *value = input(self, XN_M3_INSTANCE_INDEX, 0); break;
    case SpvBuiltInPointCoord: xn_refuse(self->translation, "shader model 3 has no gl_PointCoord");
    case SpvBuiltInFrontFacing:
        *value = xn_m3_by_sign(self, input(self, XN_M3_FACE, 0), xn_m3_literal(1), xn_m3_literal(0));
        break;
    case SpvBuiltInFragCoord:
        /* Some drivers already add the half. */
        for (uint32_t i = 0; i < 2; i++)
            value[i] =
                xn_m3_add(self, xn_m3_floor(self, input(self, XN_M3_POSITION, i)), xn_m3_literal(0.5f));
        value[3] = xn_m3_apply(self, XN_M3_RCP, input(self, XN_M3_CLIP_ZW, 1));
        value[2] = xn_m3_multiply(self, input(self, XN_M3_CLIP_ZW, 0), value[3]);
        value[2] = xn_m3_multiply_add(self, value[2], SYSTEM(depth_scale), SYSTEM(min_depth));
        break;
    default: xn_refuse(self->translation, "shader model 3 lacks SPIR-V's built-in input %d", built_in);
    }
}

static void write_built_in(xn_m3 *self, SpvBuiltIn built_in, const xn_scalar *value, uint32_t size) {
    if (built_in == SpvBuiltInFragDepth) output(self, XN_M3_DEPTH, value, 1);
    if (built_in == SpvBuiltInPosition) {
        xn_scalar position[4] = {xn_m3_multiply_add(self, SYSTEM(to_whole_pixels.x), value[3], value[0])};
        position[1] = xn_m3_multiply_add(self, SYSTEM(to_whole_pixels.y), value[3], value[1]);
        memcpy(position + 2, value + 2, 2 * sizeof *value);
        output(self, XN_M3_POSITION, position, 4);
        output(self, XN_M3_CLIP_ZW, value + 2, 2);
    }
    if (built_in == SpvBuiltInFragDepth || built_in == SpvBuiltInPosition || built_in == SpvBuiltInPointSize)
        return;
    for (uint32_t i = 0; i < size; i++)
        if (value[i].source != XN_M3_UNDEFINED)
            xn_refuse(self->translation, "shader model 3 lacks SPIR-V's built-in output %d", built_in);
}

/* Where a walk through a variable's parts has got to. */
typedef struct walk {
    xn_m3 *writer;
    bool is_input;
    xn_scalar *value;
    uint32_t location, written;
} walk;

static void visit_leaf(walk *self, uint32_t width, bool is_centroid) {
    xn_m3 *writer = self->writer;
    uint32_t port = self->location++;
    xn_scalar padded[4] = {[3] = xn_m3_literal(1)};
    for (uint32_t i = 0; self->is_input && i < width; i++) self->value[i] = input(writer, port, i);
    memcpy(padded, self->value, width * sizeof *padded);
    if (self->is_input)
        writer->centroid_ports |= (uint32_t)is_centroid << port;
    else
        output(writer, port, padded, writer->is_pixel ? 4 : width);
    self->written |= 1u << port;
    self->value += width;
}

/* `id` and `member` are what may be decorated. */
static void visit(walk *self, const xn_op *type, uint32_t id, int member, bool is_centroid) {
    xn_m3 *writer = self->writer;
    const xn_spirv *code = writer->code;
    SpvBuiltIn built_in = xn_spirv_decoration_value(code, id, member, SpvDecorationBuiltIn, SpvBuiltInMax);
    is_centroid |= xn_spirv_decoration(code, id, member, SpvDecorationCentroid) != NULL;
    if (xn_spirv_decoration(code, id, member, SpvDecorationNoPerspective))
        xn_refuse(writer->translation, "shader model 3 has no noperspective varyings");
    if (built_in != SpvBuiltInMax) {
        if (self->is_input)
            read_built_in(writer, built_in, self->value);
        else
            write_built_in(writer, built_in, self->value, xn_m3_size(writer, type));
        self->value += xn_m3_size(writer, type);
    } else if (!xn_spirv_part_count(code, xn_scalar_of(code, type))) {
        visit_leaf(self, xn_width(type), is_centroid);
    } else {
        for (uint32_t i = 0; i < xn_spirv_part_count(code, type); i++)
            visit(self, xn_spirv_part_type(code, type, i), type->words[0], (int)i, is_centroid);
    }
}

/* Gives the locations that it met. */
static uint32_t visit_all(xn_m3 *writer, SpvStorageClass storage) {
    const xn_spirv *code = writer->code;
    walk self = {writer, .is_input = storage == SpvStorageClassInput};
    for (const xn_op *op = NULL; (op = xn_spirv_next_variable(code, op, storage));) {
        self.value = xn_m3_value(writer, op->words[1]);
        self.location = xn_spirv_decoration_value(code, op->words[1], XN_NO_MEMBER, SpvDecorationLocation, 0);
        visit(&self, xn_spirv_variable_type(code, op), op->words[1], XN_NO_MEMBER, false);
    }
    return self.written;
}

void xn_m3_read_inputs(xn_m3 *self) { visit_all(self, SpvStorageClassInput); }

void xn_m3_write_outputs(xn_m3 *self) {
    uint32_t written = visit_all(self, SpvStorageClassOutput);
    if (!self->is_pixel && __builtin_popcount(written) > XN_M3_MOST_VARYINGS)
        xn_refuse(self->translation, "it has %d varyings, and shader model 3 takes %d",
                  __builtin_popcount(written), XN_M3_MOST_VARYINGS);
    /* The colours must be written from the first on. */
    static const xn_scalar zeros[4] = {0};
    for (uint32_t port = 0; self->is_pixel && (!port || written >> port); port++)
        if (!(written >> port & 1)) output(self, port, zeros, 4);
}
