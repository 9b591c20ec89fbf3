#include "shader/compiler/ports/ports.h"
#include "shader/compiler/spirv/emit.h"

#include <string.h>

static const char *describe(const xn_spirv *code, const xn_op *type, xn_port *port, int repeats) {
    xn_compile_job *job = code->job;
    if (type->code == SpvOpTypeStruct) {
        const char *members = "";
        for (uint32_t i = 1; i < type->count; i++)
            members = xn_job_format(job, "%s %s;", members,
                                    describe(code, xn_spirv_find(code, type->words[i]), port, repeats));
        return xn_job_format(job, "{%s }", members);
    }
    if (type->code == SpvOpTypeArray || type->code == SpvOpTypeMatrix) {
        uint32_t count = type->code == SpvOpTypeArray ? xn_spirv_array_length(code, type) : type->words[2];
        int total = (int)XN_MIN((uint64_t)repeats * count, XN_MAX_PORTS + 1);
        return xn_job_format(job, type->code == SpvOpTypeArray ? "%s[%u]" : "%s x %u",
                             describe(code, xn_spirv_find(code, type->words[1]), port, total), count);
    }
    const xn_op *scalar = type->code == SpvOpTypeVector ? xn_spirv_find(code, type->words[1]) : type;
    port->is_integer = scalar->code == SpvOpTypeInt;
    port->size += repeats;
    const char *prefix = !port->is_integer ? "" : scalar->words[2] ? "i" : "u";
    if (scalar != type) return xn_job_format(job, "%svec%u", prefix, type->words[2]);
    return !*prefix ? "float" : *prefix == 'i' ? "int" : "uint";
}

static bool is_built_in(const xn_spirv *code, const xn_op *variable) {
    return xn_spirv_decoration(code, variable->words[1], XN_NO_MEMBER, SpvDecorationBuiltIn) ||
           xn_spirv_decoration(code, xn_spirv_variable_type(code, variable)->words[0], 0,
                               SpvDecorationBuiltIn);
}

/* glslang gives a system value whatever type HLSL states, and no driver may be handed that. */
static void check_built_in(const xn_spirv *code, const xn_op *variable) {
    static const struct {
        SpvBuiltIn built_in;
        SpvOp type;
        const char *rule;
    } rules[] = {{SpvBuiltInFragDepth, SpvOpTypeFloat, "SV_Depth must be a float"},
                 {SpvBuiltInFrontFacing, SpvOpTypeBool, "SV_IsFrontFace must be a bool"},
                 {SpvBuiltInVertexIndex, SpvOpTypeInt, "SV_VertexID must be a uint"},
                 {SpvBuiltInInstanceIndex, SpvOpTypeInt, "SV_InstanceID must be a uint"}};
    SpvBuiltIn built_in = xn_built_in_of(code, variable->words[1]);
    for (size_t i = 0; i < XN_COUNT_OF(rules); i++)
        if (rules[i].built_in == built_in && xn_spirv_variable_type(code, variable)->code != rules[i].type)
            xn_job_fail(code->job, XN_BAD_DATA, "%s", rules[i].rule);
}

/* The built-in that a semantic stands for in this place, or SpvBuiltInMax. */
static SpvBuiltIn built_in_for(const xn_unit *unit, SpvStorageClass storage, const xn_port *port) {
    xn_vertex_usage usage =
        port->semantic.name && !port->semantic.index ? xn_semantic_usage(port->semantic) : 0;
    bool is_output = storage == SpvStorageClassOutput, is_vertex = unit->kind == XN_STAGE_VERTEX;
    if (usage == XN_USAGE_DEPTH && is_output && !is_vertex) return SpvBuiltInFragDepth;
    if (usage != XN_USAGE_POSITION || is_output != is_vertex) return SpvBuiltInMax;
    return is_vertex ? SpvBuiltInPosition : SpvBuiltInFragCoord;
}

static void make_built_in(xn_unit *unit, const xn_port *port, SpvBuiltIn built_in) {
    xn_spirv *code = unit->code;
    const char *type = built_in == SpvBuiltInFragDepth ? "float" : "vec4";
    if (strcmp(port->type, type) != 0)
        xn_job_fail(unit->job, XN_BAD_DATA, "'%s' is a %s, and must be a %s", port->name, port->type, type);
    xn_spirv_undecorate(code, port->variable, XN_NO_MEMBER, SpvDecorationLocation);
    xn_spirv_decorate(code, port->variable, XN_NO_MEMBER, XN_WORDS(SpvDecorationBuiltIn, built_in));
    if (built_in == SpvBuiltInFragDepth)
        xn_spirv_insert(code, code->entry_point->next, SpvOpExecutionMode,
                        XN_WORDS(code->entry_point->words[1], SpvExecutionModeDepthReplacing));
}

/* glslang leaves the location of an HLSL `inout` parameter on its input half only. */
static uint32_t stated_location(const xn_unit *unit, const xn_port *port) {
    const xn_spirv *declared = unit->declared;
    uint32_t variable = port->variable;
    bool is_output = xn_spirv_find(declared, variable)->words[2] == SpvStorageClassOutput;
    if (unit->source->is_hlsl && is_output)
        for (xn_op *op = NULL; (op = xn_spirv_next_variable(declared, op, SpvStorageClassInput));)
            if (!strcmp(xn_spirv_name(declared, op->words[1], XN_NO_MEMBER), port->name))
                variable = op->words[1];
    return xn_spirv_decoration_value(declared, variable, XN_NO_MEMBER, SpvDecorationLocation,
                                     (uint32_t)XN_NO_LOCATION);
}

xn_ports xn_find_ports(xn_unit *unit, SpvStorageClass storage) {
    xn_spirv *code = unit->code;
    xn_ports ports = {0};
    for (xn_op *op = NULL; (op = xn_spirv_next_variable(code, op, storage));) {
        check_built_in(code, op);
        if (is_built_in(code, op)) continue;
        const xn_op *type = xn_spirv_variable_type(code, op);
        bool is_block = xn_spirv_decoration(code, type->words[0], XN_NO_MEMBER, SpvDecorationBlock);
        xn_port port = {.variable = op->words[1]};
        port.name = xn_spirv_name(unit->declared, is_block ? type->words[0] : port.variable, XN_NO_MEMBER);
        port.type = describe(code, type, &port, 1);
        uint32_t location = stated_location(unit, &port);
        bool has_semantic = xn_semantic_from_location(unit->job, location, &port.semantic);
        port.location = has_semantic ? XN_NO_LOCATION : (int)location;
        SpvBuiltIn built_in = built_in_for(unit, storage, &port);
        if (built_in != SpvBuiltInMax)
            make_built_in(unit, &port, built_in);
        else if (ports.count < XN_MAX_PORTS)
            ports.items[ports.count++] = port;
        else
            xn_job_fail(unit->job, XN_NOT_SUPPORTED, "a stage has over %d inputs or outputs", XN_MAX_PORTS);
    }
    return ports;
}

static uint32_t locations_of(xn_unit *unit, const xn_port *port) {
    if (port->location + port->size > XN_MAX_PORTS)
        xn_job_fail(unit->job, XN_NOT_SUPPORTED, "'%s' does not fit in the %d locations that there are",
                    port->name, XN_MAX_PORTS);
    return ((1u << port->size) - 1) << port->location;
}

void xn_fill_locations(xn_unit *unit, xn_ports *ports) {
    uint32_t taken = 0;
    for (xn_port *port = ports->items; port < ports->items + ports->count; port++)
        if (port->location != XN_NO_LOCATION) taken |= locations_of(unit, port);
    for (xn_port *port = ports->items; port < ports->items + ports->count; port++) {
        if (port->location != XN_NO_LOCATION) continue;
        for (port->location = 0; taken & locations_of(unit, port);) port->location++;
        taken |= locations_of(unit, port);
    }
}

void xn_write_port(xn_unit *unit, const xn_port *port, const char *role) {
    xn_spirv_decorate(unit->code, port->variable, XN_NO_MEMBER,
                      XN_WORDS(SpvDecorationLocation, (uint32_t)port->location));
    xn_spirv_set_name(unit->code, port->variable, xn_job_format(unit->job, "xn_%s%d", role, port->location));
}
