/* Makes a vertex stage into its outline form: a new entry point runs the old one for each vertex of a line or
 * a triangle, and then writes one corner of the line's parallelogram. stage.h lays out what it reads. */
#include "shader/compiler/dialects/dialects.h"
#include "shader/compiler/ports/ports.h"

enum { MOST_VERTICES = 3 };

/* A scalar or a vector among the outputs, and the array that keeps its value from each run. */
typedef struct kept_output {
    uint32_t type, pointer, values;
    bool is_flat, is_linear;
} kept_output;

typedef struct outliner {
    xn_translation *translation;
    xn_place at;
    uint32_t rows; /* the storage block */
    uint32_t head; /* the number of the draw's first row */
    uint32_t instance;
    kept_output outputs[XN_MAX_PORTS + 1]; /* the position comes first */
    uint32_t output_count;
} outliner;

#define WHOLE(operation, left, right)                                                                        \
    XN_EMIT(self->at, operation, xn_uint_type(self->at.code, 1), left, right)

static void put(const outliner *self, SpvOp code, xn_words words) {
    xn_spirv_insert(self->at.code, self->at.before, code, words);
}

/* Gives a block that is yet to be filled, after those that there are. */
static xn_op *add_block(const outliner *self) {
    xn_spirv *code = self->at.code;
    return xn_spirv_find(code,
                         xn_spirv_emit(code, self->at.before, SpvOpLabel, 0, (xn_words){&self->rows, 0}));
}

static uint32_t add_rows(xn_spirv *code) {
    uint32_t row = xn_uint_type(code, 4);
    uint32_t array = xn_spirv_emit(code, code->globals_end, SpvOpTypeRuntimeArray, 0, XN_WORDS(row));
    uint32_t block = xn_spirv_emit(code, code->globals_end, SpvOpTypeStruct, 0, XN_WORDS(array));
    uint32_t variable = xn_spirv_add_variable(code, SpvStorageClassUniform, block);
    xn_spirv_decorate(code, array, XN_NO_MEMBER, XN_WORDS(SpvDecorationArrayStride, sizeof(xn_outline_row)));
    xn_spirv_decorate(code, block, XN_NO_MEMBER, XN_WORDS(SpvDecorationBufferBlock));
    xn_spirv_decorate(code, block, 0, XN_WORDS(SpvDecorationOffset, 0));
    xn_spirv_decorate(code, variable, XN_NO_MEMBER, XN_WORDS(SpvDecorationNonWritable));
    xn_spirv_bind(code, variable, XN_STORAGE_SET, XN_OUTLINE_SLOT);
    return variable;
}

static uint32_t load_row(const outliner *self, uint32_t number) {
    xn_spirv *code = self->at.code;
    return xn_load_part(self->at, xn_uint_type(code, 4), self->rows, XN_WORDS(xn_int(code, 0), number));
}

static uint32_t load_built_in(const outliner *self, SpvBuiltIn built_in) {
    xn_spirv *code = self->at.code;
    uint32_t variable = xn_spirv_add_variable(code, SpvStorageClassInput, xn_uint_type(code, 1));
    xn_spirv_decorate(code, variable, XN_NO_MEMBER, XN_WORDS(SpvDecorationBuiltIn, built_in));
    return XN_EMIT(self->at, Load, xn_uint_type(code, 1), variable);
}

static uint32_t fetch(const outliner *self, const xn_op *type, uint32_t vertex, uint32_t *location) {
    xn_place at = self->at;
    if (!xn_is_leaf(type)) {
        uint32_t parts[XN_MAX_PORTS], count = xn_spirv_part_count(at.code, type);
        for (uint32_t i = 0; i < count; i++)
            parts[i] = fetch(self, xn_spirv_part_type(at.code, type, i), vertex, location);
        return xn_spirv_emit(at.code, at.before, SpvOpCompositeConstruct, type->words[0],
                             (xn_words){parts, count});
    }
    uint32_t column = load_row(self, WHOLE(IAdd, self->head, xn_uint(at.code, ++*location)));
    uint32_t by_vertex = WHOLE(IMul, vertex, xn_components(at, column, 1, 1));
    uint32_t by_instance = WHOLE(UDiv, self->instance, xn_components(at, column, 2, 1));
    uint32_t row =
        load_row(self, WHOLE(IAdd, xn_components(at, column, 0, 1), WHOLE(IAdd, by_vertex, by_instance)));
    return xn_cast_bits(at, type->words[0], xn_components(at, row, 0, xn_width(type)));
}

/* Gives the old entry point what it finds at the start of a run. The newer variables are ours. */
static void feed_inputs(const outliner *self, uint32_t vertex, uint32_t old_bound) {
    xn_spirv *code = self->at.code;
    for (xn_op *op = NULL; (op = xn_spirv_next_variable(code, op, SpvStorageClassPrivate));)
        if (op->count > 3) put(self, SpvOpStore, XN_WORDS(op->words[1], op->words[3]));
    for (xn_op *op = NULL; (op = xn_spirv_next_variable(code, op, SpvStorageClassInput));) {
        uint32_t id = op->words[1];
        if (id >= old_bound) continue;
        uint32_t location = xn_spirv_decoration_value(code, id, XN_NO_MEMBER, SpvDecorationLocation, 0);
        const xn_op *type = xn_spirv_variable_type(code, op);
        SpvBuiltIn built_in = xn_built_in_of(code, id);
        if (built_in != SpvBuiltInMax && built_in != SpvBuiltInVertexIndex &&
            built_in != SpvBuiltInInstanceIndex)
            xn_refuse(self->translation, "its vertex stage reads a built-in other than the two indices");
        uint32_t value = built_in == SpvBuiltInMax
                             ? fetch(self, type, vertex, &location)
                             : xn_cast_bits(self->at, type->words[0],
                                            built_in == SpvBuiltInVertexIndex ? vertex : self->instance);
        xn_make_private(code, op);
        put(self, SpvOpStore, XN_WORDS(id, value));
    }
}

static void keep(outliner *self, kept_output output) {
    xn_spirv *code = self->at.code;
    uint32_t count = xn_uint(code, MOST_VERTICES);
    uint32_t array = xn_spirv_emit(code, code->globals_end, SpvOpTypeArray, 0, XN_WORDS(output.type, count));
    output.values = xn_spirv_add_variable(code, SpvStorageClassPrivate, array);
    output.is_flat |= xn_scalar_of(code, xn_spirv_find(code, output.type))->code != SpvOpTypeFloat;
    self->outputs[self->output_count++] = output;
}

static kept_output with_modes(const xn_spirv *code, kept_output output, uint32_t id, int member) {
    output.is_flat |= xn_spirv_decoration(code, id, member, SpvDecorationFlat) != NULL;
    output.is_linear |= xn_spirv_decoration(code, id, member, SpvDecorationNoPerspective) != NULL;
    return output;
}

static void keep_leaves(outliner *self, kept_output whole) {
    xn_spirv *code = self->at.code;
    const xn_op *type = xn_spirv_find(code, whole.type);
    if (xn_is_leaf(type)) return keep(self, whole);
    for (uint32_t i = 0; i < xn_spirv_part_count(code, type); i++) {
        kept_output part = with_modes(code, whole, whole.type, (int)i);
        part.type = xn_spirv_part_type(code, type, i)->words[0];
        uint32_t pointer_type = xn_pointer_type(code, SpvStorageClassOutput, part.type);
        part.pointer = XN_EMIT(self->at, AccessChain, pointer_type, whole.pointer, xn_int(code, i));
        keep_leaves(self, part);
    }
}

static void find_outputs(outliner *self) {
    xn_spirv *code = self->at.code;
    keep(self, (kept_output){.type = xn_float_type(code, 4),
                             .pointer = xn_point_to_position(&self->translation->unit, self->at.before)});
    for (xn_op *op = NULL; (op = xn_spirv_next_variable(code, op, SpvStorageClassOutput));) {
        kept_output whole = {.type = xn_spirv_variable_type(code, op)->words[0], .pointer = op->words[1]};
        if (xn_spirv_decoration(code, whole.pointer, XN_NO_MEMBER, SpvDecorationLocation))
            keep_leaves(self, with_modes(code, whole, whole.pointer, XN_NO_MEMBER));
    }
}

static void save_outputs(const outliner *self, uint32_t run) {
    for (const kept_output *output = self->outputs; output < self->outputs + self->output_count; output++) {
        uint32_t pointer_type = xn_pointer_type(self->at.code, SpvStorageClassPrivate, output->type);
        uint32_t place = XN_EMIT(self->at, AccessChain, pointer_type, output->values, run);
        put(self, SpvOpStore, XN_WORDS(place, XN_EMIT(self->at, Load, output->type, output->pointer)));
    }
}

/* One loop runs them all, so that two lines find their common vertex at exactly one place. */
static void run_vertices(outliner *self, const xn_op *stage, uint32_t line, uint32_t count,
                         uint32_t old_bound) {
    xn_spirv *code = self->at.code;
    uint32_t whole = xn_uint_type(code, 1),
             counter = xn_spirv_add_variable(code, SpvStorageClassPrivate, whole);
    put(self, SpvOpStore, XN_WORDS(counter, xn_uint(code, 0)));
    xn_op *end = self->at.before, *header = add_block(self), *check = add_block(self),
          *body = add_block(self), *next = add_block(self), *after = add_block(self);
    self->at.before = header;
    put(self, SpvOpBranch, XN_WORDS(header->words[0]));
    self->at.before = check;
    put(self, SpvOpLoopMerge, XN_WORDS(after->words[0], next->words[0], SpvLoopControlMaskNone));
    put(self, SpvOpBranch, XN_WORDS(check->words[0]));
    self->at.before = body;
    uint32_t run = XN_EMIT(self->at, Load, whole, counter);
    uint32_t goes_on = XN_EMIT(self->at, ULessThan, xn_bool_type(code, 1), run, count);
    put(self, SpvOpBranchConditional, XN_WORDS(goes_on, body->words[0], after->words[0]));
    self->at.before = next;
    feed_inputs(self, XN_EMIT(self->at, VectorExtractDynamic, whole, line, run), old_bound);
    XN_EMIT(self->at, FunctionCall, stage->words[0], stage->words[1]);
    save_outputs(self, run);
    put(self, SpvOpStore, XN_WORDS(counter, WHOLE(IAdd, run, xn_uint(code, 1))));
    put(self, SpvOpBranch, XN_WORDS(next->words[0]));
    self->at.before = after;
    put(self, SpvOpBranch, XN_WORDS(header->words[0]));
    self->at.before = end;
}

static uint32_t value_at(const outliner *self, const kept_output *output, uint32_t run) {
    return xn_load_part(self->at, output->type, output->values, XN_WORDS(run));
}

static void write_outputs(const outliner *self, xn_outline_corner corner, uint32_t flat_run) {
    xn_spirv *code = self->at.code;
    put(self, SpvOpStore, XN_WORDS(self->outputs[0].pointer, corner.position));
    for (const kept_output *output = self->outputs + 1; output < self->outputs + self->output_count;
         output++) {
        uint32_t value = value_at(self, output, output->is_flat ? flat_run : xn_uint(code, 0));
        if (!output->is_flat)
            value = xn_emit_mix(self->at, value, value_at(self, output, xn_uint(code, 1)),
                                output->is_linear ? corner.linear_weight : corner.smooth_weight);
        put(self, SpvOpStore, XN_WORDS(output->pointer, value));
    }
}

/* Whether the mask has the corner's bit. */
static uint32_t is_among(const outliner *self, uint32_t corner, uint32_t mask) {
    xn_spirv *code = self->at.code;
    uint32_t bit = WHOLE(BitwiseAnd, WHOLE(ShiftRightLogical, xn_uint(code, mask), corner), xn_uint(code, 1));
    return XN_EMIT(self->at, IEqual, xn_bool_type(code, 1), bit, xn_uint(code, 1));
}

static void fill_entry(outliner *self, const xn_op *stage, uint32_t old_bound) {
    xn_place at = self->at;
    xn_spirv *code = at.code;
    uint32_t index = load_built_in(self, SpvBuiltInVertexIndex), corners = xn_uint(code, XN_OUTLINE_CORNERS);
    self->instance = load_built_in(self, SpvBuiltInInstanceIndex);
    uint32_t row = load_row(self, WHOLE(UDiv, index, corners)), corner = WHOLE(UMod, index, corners);
    uint32_t packed = xn_components(at, row, 3, 1);
    self->head = WHOLE(ShiftRightLogical, packed, xn_uint(code, 2));
    uint32_t head = load_row(self, self->head), count = xn_components(at, head, 2, 1);
    find_outputs(self);
    run_vertices(self, stage, row, count, old_bound);

    xn_outline_line line;
    line.half_viewport = xn_cast_bits(at, xn_float_type(code, 2), xn_components(at, head, 0, 2));
    line.is_edge = XN_EMIT(at, IEqual, xn_bool_type(code, 1), count, xn_uint(code, MOST_VERTICES));
    line.is_at_end = is_among(self, corner, 1 << 2 | 1 << 3 | 1 << 4);
    line.is_second_side = is_among(self, corner, 1 << 1 | 1 << 3 | 1 << 5);
    for (uint32_t i = 0; i < MOST_VERTICES; i++)
        line.positions[i] =
            value_at(self, self->outputs, i < 2 ? xn_uint(code, i) : WHOLE(ISub, count, xn_uint(code, 1)));
    uint32_t flat_run = WHOLE(BitwiseAnd, packed, xn_uint(code, 3));
    write_outputs(self, xn_emit_outline_corner(at, &line), flat_run);
}

void xn_make_outline_form(xn_translation *translation) {
    xn_spirv *code = translation->unit.code;
    const xn_op *stage = xn_spirv_find(code, code->entry_point->words[1]);
    uint32_t old_bound = xn_spirv_id_bound(code);
    outliner self = {.translation = translation, .at = {code, code->globals_end}, .rows = add_rows(code)};
    while (self.at.before->next) self.at.before = self.at.before->next;
    code->entry_point->words[1] =
        XN_EMIT(self.at, Function, stage->words[0], SpvFunctionControlMaskNone, stage->words[3]);
    add_block(&self);
    fill_entry(&self, stage, old_bound);
    put(&self, SpvOpReturn, (xn_words){0});
    put(&self, SpvOpFunctionEnd, (xn_words){0});
    translation->unit.record.storage_slots |= 1u << XN_OUTLINE_SLOT;
}
