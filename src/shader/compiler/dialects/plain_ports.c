/* Puts plain inputs and outputs in front of those that an API does not take. The shader keeps working on the
 * old ones, as private variables, which are copied at its start and its end. */
#include "shader/compiler/dialects/dialects.h"
#include "shader/compiler/ports/ports.h"

typedef struct router {
    xn_unit *unit;
    bool as_registers;
    SpvStorageClass storage;
    const char *role;
    bool is_varying, is_target;
    uint32_t location; /* the next one */
    uint32_t variables[XN_MAX_PORTS];
} router;

static const SpvDecoration modes[] = {SpvDecorationFlat, SpvDecorationNoPerspective, SpvDecorationCentroid};

/* A bit for each of `modes`. */
static unsigned modes_of(const xn_spirv *code, uint32_t id, int member) {
    unsigned found = 0;
    for (size_t i = 0; i < XN_COUNT_OF(modes); i++)
        found |= (unsigned)(xn_spirv_decoration(code, id, member, modes[i]) != NULL) << i;
    return found;
}

static uint32_t plain_type(const router *self, const xn_op *type) {
    xn_spirv *code = self->unit->code;
    bool is_register = self->as_registers && self->is_varying;
    uint32_t width = is_register || self->is_target ? 4 : xn_width(type);
    if (is_register) return xn_float_type(code, width);
    return xn_vector_type(code, xn_scalar_of(code, type)->words[0], width);
}

static void add_port(router *self, uint32_t location, uint32_t type, unsigned its_modes) {
    xn_spirv *code = self->unit->code;
    xn_port port = {.variable = xn_spirv_add_variable(code, self->storage, type), .location = (int)location};
    xn_write_port(self->unit, &port, self->role);
    for (size_t i = 0; i < XN_COUNT_OF(modes); i++)
        if (its_modes >> i & 1) xn_spirv_decorate(code, port.variable, XN_NO_MEMBER, XN_WORDS(modes[i]));
    self->variables[location] = port.variable;
}

static void declare(router *self, const xn_op *type, unsigned its_modes) {
    xn_spirv *code = self->unit->code;
    if (xn_is_leaf(type)) return add_port(self, self->location++, plain_type(self, type), its_modes);
    for (uint32_t i = 0; i < xn_spirv_part_count(code, type); i++)
        declare(self, xn_spirv_part_type(code, type, i), its_modes | modes_of(code, type->words[0], (int)i));
}

static void strip_structs(xn_spirv *code, const xn_op *type) {
    if (xn_is_leaf(type)) return;
    if (type->code != SpvOpTypeStruct) return strip_structs(code, xn_spirv_part_type(code, type, 0));
    xn_spirv_strip(code, type->words[0]);
    for (uint32_t i = 0; i + 1 < type->count; i++) strip_structs(code, xn_spirv_part_type(code, type, i));
}

static uint32_t read_ports(router *self, xn_place at, const xn_op *type) {
    xn_spirv *code = at.code;
    if (xn_is_leaf(type)) {
        uint32_t whole = XN_EMIT(at, Load, plain_type(self, type), self->variables[self->location]);
        self->location++;
        return xn_cast_bits(at, type->words[0], xn_components(at, whole, 0, xn_width(type)));
    }
    uint32_t parts[XN_MAX_PORTS], count = xn_spirv_part_count(code, type);
    for (uint32_t i = 0; i < count; i++) parts[i] = read_ports(self, at, xn_spirv_part_type(code, type, i));
    return xn_spirv_emit(code, at.before, SpvOpCompositeConstruct, type->words[0], (xn_words){parts, count});
}

static void write_ports(router *self, xn_place at, uint32_t value) {
    xn_spirv *code = at.code;
    const xn_op *type = xn_type_of(code, value);
    for (uint32_t i = 0; !xn_is_leaf(type) && i < xn_spirv_part_count(code, type); i++)
        write_ports(self, at,
                    XN_EMIT(at, CompositeExtract, xn_spirv_part_type(code, type, i)->words[0], value, i));
    if (!xn_is_leaf(type)) return;
    const xn_op *plain = xn_spirv_find(code, plain_type(self, type)), *scalar = xn_scalar_of(code, plain);
    uint32_t parts[4] = {xn_cast_bits(at, xn_vector_type(code, scalar->words[0], xn_width(type)), value)},
             count = 1;
    for (uint32_t i = xn_width(type); i < xn_width(plain); i++)
        parts[count++] = i == 3 && scalar->code == SpvOpTypeFloat
                             ? xn_spirv_float(code, 1)
                             : xn_spirv_global(code, SpvOpConstant, scalar->words[0], XN_WORDS(0));
    if (count > 1)
        parts[0] = xn_spirv_emit(code, at.before, SpvOpCompositeConstruct, plain->words[0],
                                 (xn_words){parts, count});
    xn_spirv_insert(code, at.before, SpvOpStore, XN_WORDS(self->variables[self->location], parts[0]));
    self->location++;
}

static void route(router *self, xn_op *variable, uint32_t location) {
    xn_spirv *code = self->unit->code;
    const xn_op *type = xn_spirv_variable_type(code, variable);
    uint32_t id = self->variables[location] = variable->words[1];
    if (xn_is_leaf(type) && plain_type(self, type) == type->words[0]) return;
    self->location = location;
    declare(self, type, modes_of(code, id, XN_NO_MEMBER));
    xn_make_private(code, variable);
    xn_place at = xn_start_of_entry(code);
    self->location = location;
    if (self->storage == SpvStorageClassInput) {
        uint32_t value = read_ports(self, at, type);
        xn_spirv_insert(code, at.before, SpvOpStore, XN_WORDS(id, value));
    }
    for (; self->storage == SpvStorageClassOutput && at.before->code != SpvOpFunctionEnd;
         at.before = at.before->next) {
        if (at.before->code != SpvOpReturn) continue;
        self->location = location;
        write_ports(self, at, XN_EMIT(at, Load, type->words[0], id));
    }
}

static void route_all(router *self) {
    xn_spirv *code = self->unit->code;
    xn_op *old[XN_MAX_PORTS] = {0};
    for (xn_op *op = NULL; (op = xn_spirv_next_variable(code, op, self->storage));) {
        uint32_t location =
            xn_spirv_decoration_value(code, op->words[1], XN_NO_MEMBER, SpvDecorationLocation, XN_MAX_PORTS);
        if (location < XN_MAX_PORTS) old[location] = op;
    }
    for (uint32_t location = 0; location < XN_MAX_PORTS; location++)
        if (old[location]) route(self, old[location], location);
    bool is_below_one = false;
    for (uint32_t location = XN_MAX_PORTS; location--;) {
        if (old[location]) strip_structs(code, xn_spirv_variable_type(code, old[location]));
        if (self->variables[location])
            is_below_one = true;
        else if (is_below_one && self->is_varying && self->as_registers)
            add_port(self, location, xn_float_type(code, 4), 0);
    }
}

void xn_make_ports_plain(xn_translation *self, bool as_registers) {
    bool is_vertex = self->unit.kind == XN_STAGE_VERTEX;
    route_all(&(router){.unit = &self->unit,
                        .as_registers = as_registers,
                        .storage = SpvStorageClassInput,
                        .role = is_vertex ? "input" : "varying",
                        .is_varying = !is_vertex});
    route_all(&(router){.unit = &self->unit,
                        .as_registers = as_registers,
                        .storage = SpvStorageClassOutput,
                        .role = is_vertex ? "varying" : "color",
                        .is_varying = is_vertex,
                        .is_target = !is_vertex});
}
