/* Decides which vertex element each input of a vertex shader reads. */
#include "shader/compiler/builder.h"
#include "shader/compiler/ports/ports.h"

#include <string.h>
#include <strings.h>

/* A GLSL name is read as a semantic, after a usual prefix. */
static xn_semantic semantic_of_name(xn_compile_job *job, const char *name) {
    static const char *const prefixes[] = {"", "a", "in", "v", "vertex"};
    xn_semantic semantic = xn_parse_semantic(job, name);
    for (size_t i = 0; i < XN_COUNT_OF(prefixes); i++) {
        size_t length = strlen(prefixes[i]);
        if (strncasecmp(semantic.name, prefixes[i], length) != 0) continue;
        xn_semantic rest = {semantic.name + length, semantic.index};
        if (xn_semantic_usage(rest)) return rest;
    }
    return semantic;
}

static bool is_row_major(const xn_unit *vertex, const xn_port *port) {
    const char *dot = strrchr(port->name, '.'), *name = dot ? dot + 1 : port->name;
    for (const xn_token *token = vertex->tokens.items;
         token + 2 < vertex->tokens.items + vertex->tokens.count; token++)
        if (xn_token_is(token, "row_major") && xn_token_is(token + 2, name)) return true;
    return false;
}

/* In Direct3D each element of a matrix input is a column, and glslang takes it for a row. */
static void read_by_columns(xn_unit *vertex, const xn_port *port) {
    xn_spirv *code = vertex->code;
    const xn_op *type = xn_spirv_variable_type(code, xn_spirv_find(code, port->variable));
    if (type->code != SpvOpTypeMatrix || is_row_major(vertex, port)) return;
    if (type->words[2] != xn_spirv_part_count(code, xn_spirv_part_type(code, type, 0)))
        xn_job_fail(vertex->job, XN_NOT_SUPPORTED, "the matrix input '%s' must be square or row_major",
                    port->name);
    for (xn_op *op = code->globals_end; op; op = op->next) {
        if (op->code != SpvOpLoad || op->words[2] != port->variable) continue;
        uint32_t rows = xn_spirv_emit(code, op, SpvOpLoad, op->words[0], XN_WORDS(port->variable));
        xn_spirv_replace(code, op, SpvOpTranspose, XN_WORDS(op->words[0], op->words[1], rows));
    }
}

void xn_place_vertex_inputs(xn_unit *vertex) {
    xn_compile_job *job = vertex->job;
    xn_ports ports = xn_find_ports(vertex, SpvStorageClassInput);
    for (xn_port *port = ports.items; port < ports.items + ports.count; port++) {
        if (port->location != XN_NO_LOCATION) continue;
        if (!port->semantic.name) port->semantic = semantic_of_name(job, port->name);
        if (!xn_semantic_usage(port->semantic) || port->semantic.index > UINT8_MAX - XN_MAX_PORTS)
            xn_job_fail(job, XN_BAD_DATA, "vertex input '%s' needs %s", port->name,
                        vertex->source->is_hlsl
                            ? "a semantic that is a vertex usage, such as POSITION, COLOR or TEXCOORD1"
                            : "a layout(location), or a name such as position, color or texcoord1");
    }
    xn_fill_locations(vertex, &ports);
    uint32_t first = xn_record_count(job, XN_TABLE_INPUTS);
    for (const xn_port *port = ports.items; port < ports.items + ports.count; port++) {
        xn_write_port(vertex, port, "input");
        if (vertex->source->is_fx) read_by_columns(vertex, port);
        xn_vertex_usage usage = port->semantic.name ? xn_semantic_usage(port->semantic) : 0;
        for (uint32_t i = 0; i < (uint32_t)port->size; i++)
            xn_add_record(job, XN_TABLE_INPUTS,
                          &(xn_input_record){(uint32_t)port->location + i, usage,
                                             usage ? port->semantic.index + i : 0, port->is_integer});
    }
    vertex->record.inputs = xn_records_since(job, XN_TABLE_INPUTS, first);
}
