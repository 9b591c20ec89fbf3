/* Ties a pixel shader's inputs to the vertex shader's outputs, and its outputs to the targets. */
#include "shader/compiler/ports/ports.h"

#include <string.h>

/* What the sprite vertex stage writes. */
static const xn_ports sprite_outputs = {
    {{.name = "tint", .type = "vec4", .size = 1, .location = 0, .semantic = {"COLOR", 0}},
     {.name = "uv", .type = "vec2", .size = 1, .location = 1, .semantic = {"TEXCOORD", 0}}},
    2};

static bool feeds(const xn_port *output, const xn_port *input, bool from_sprites) {
    if (input->location != XN_NO_LOCATION) return output->location == input->location;
    if (input->semantic.name)
        return output->semantic.name && !strcmp(output->semantic.name, input->semantic.name) &&
               output->semantic.index == input->semantic.index;
    return from_sprites ? !strcmp(output->type, input->type) : !strcmp(output->name, input->name);
}

/* The pixel shader decides, and GLSL wants both stages to say the same. */
static void match_interpolation(xn_unit *vertex, const xn_port *output, xn_unit *pixel,
                                const xn_port *input) {
    static const SpvDecoration modes[] = {SpvDecorationFlat, SpvDecorationNoPerspective,
                                          SpvDecorationCentroid};
    for (size_t i = 0; i < XN_COUNT_OF(modes); i++) {
        bool wanted = xn_spirv_decoration(pixel->code, input->variable, XN_NO_MEMBER, modes[i]);
        if (!vertex && wanted)
            xn_job_fail(pixel->job, XN_NOT_SUPPORTED, "a sprite's '%s' takes no interpolation qualifier",
                        input->name);
        if (wanted)
            xn_spirv_decorate(vertex->code, output->variable, XN_NO_MEMBER, XN_WORDS(modes[i]));
        else if (vertex)
            xn_spirv_undecorate(vertex->code, output->variable, XN_NO_MEMBER, modes[i]);
    }
}

static void link_input(xn_unit *vertex, const xn_ports *outputs, xn_unit *pixel, xn_port *input) {
    if (xn_feed_system_input(pixel, input)) return;
    const xn_port *output = outputs->items, *end = output + outputs->count;
    while (output < end && !feeds(output, input, !vertex)) output++;
    bool may_resize = input->semantic.name && xn_float_components(input);
    if (output == end && may_resize && pixel->source->is_fx) {
        xn_resize_input(pixel, input, 0);
        return;
    }
    if (output == end)
        xn_job_fail(pixel->job, XN_BAD_DATA, "the pixel shader reads '%s', %s", input->name,
                    vertex ? "which the vertex shader does not write"
                           : "but with no vertex shader there are only a sprite's vec4 tint (location 0, "
                             "COLOR0) and vec2 uv (location 1, TEXCOORD0)");
    bool differs = strcmp(output->type, input->type) != 0;
    if (differs && !(may_resize && xn_float_components(output)))
        xn_job_fail(pixel->job, XN_BAD_DATA, "the pixel shader reads '%s' as %s, but it is written as %s",
                    input->name, input->type, output->type);
    input->location = output->location;
    if (differs) input->variable = xn_resize_input(pixel, input, xn_float_components(output));
    match_interpolation(vertex, output, pixel, input);
    xn_write_port(pixel, input, "varying");
}

static void place_colors(xn_unit *pixel) {
    xn_ports colors = xn_find_ports(pixel, SpvStorageClassOutput);
    for (xn_port *port = colors.items; port < colors.items + colors.count; port++) {
        if (!port->semantic.name) continue;
        if (xn_semantic_usage(port->semantic) != XN_USAGE_COLOR)
            xn_job_fail(pixel->job, XN_BAD_DATA, "output '%s' needs the semantic SV_Target or COLOR",
                        port->name);
        port->location = (int)port->semantic.index;
    }
    xn_fill_locations(pixel, &colors);
    uint32_t written = 0;
    for (const xn_port *port = colors.items; port < colors.items + colors.count; port++) {
        written |= ((1u << port->size) - 1) << port->location;
        if (written >> XN_MAX_TARGETS)
            xn_job_fail(pixel->job, XN_NOT_SUPPORTED, "output '%s' is past the last target, %d", port->name,
                        XN_MAX_TARGETS - 1);
        xn_write_port(pixel, port, "color");
    }
    pixel->record.output_changes = written ^ 1;
}

bool xn_has_flat_ports(const xn_spirv *code) {
    for (const xn_op *op = code->names_end; op != code->decorations_end; op = op->next) {
        bool is_member = op->code == SpvOpMemberDecorate;
        if ((is_member || op->code == SpvOpDecorate) && op->words[1 + is_member] == SpvDecorationFlat &&
            (is_member || xn_spirv_decoration(code, op->words[0], XN_NO_MEMBER, SpvDecorationLocation)))
            return true;
    }
    return false;
}

void xn_link_varyings(xn_unit *vertex, xn_unit *pixel) {
    xn_ports outputs = sprite_outputs, inputs = xn_find_ports(pixel, SpvStorageClassInput);
    if (vertex) {
        outputs = xn_find_ports(vertex, SpvStorageClassOutput);
        xn_fill_locations(vertex, &outputs);
        for (const xn_port *port = outputs.items; port < outputs.items + outputs.count; port++) {
            xn_write_port(vertex, port, "varying");
            if (vertex->shader->clamps_colors && port->semantic.name &&
                xn_semantic_usage(port->semantic) == XN_USAGE_COLOR)
                xn_clamp_output(vertex, port);
        }
    }
    for (int i = 0; i < inputs.count; i++) link_input(vertex, &outputs, pixel, &inputs.items[i]);
    pixel->record.has_flat_inputs = xn_has_flat_ports(pixel->code);
    place_colors(pixel);
}
