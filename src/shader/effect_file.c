#include "shader/effect_file.h"

#include "shader/pass_states.h"

#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "records are copied as little-endian words");

size_t xn_table_record_size(xn_table table) {
    static const size_t sizes[XN_TABLE_COUNT] = {
        [XN_TABLE_DATA] = 1,
        [XN_TABLE_VALUES] = 1,
        [XN_TABLE_TECHNIQUES] = sizeof(xn_technique_record),
        [XN_TABLE_PASSES] = sizeof(xn_pass_record),
        [XN_TABLE_STAGES] = sizeof(xn_stage_record),
        [XN_TABLE_INPUTS] = sizeof(xn_input_record),
        [XN_TABLE_CODE] = sizeof(xn_code_record),
        [XN_TABLE_BINDINGS] = sizeof(xn_binding_record),
        [XN_TABLE_PARAMETERS] = sizeof(xn_parameter_record),
        [XN_TABLE_STATES] = sizeof(xn_state_record),
        [XN_TABLE_STEPS] = sizeof(xn_step_record),
        [XN_TABLE_CONSTANTS] = sizeof(xn_constant_run),
    };
    return sizes[table];
}

/* What every file has of a record. */
static size_t least_record_size(xn_table table) {
    if (table == XN_TABLE_PASSES) return offsetof(xn_pass_record, states);
    if (table == XN_TABLE_STAGES) return offsetof(xn_stage_record, volume_slots);
    if (table == XN_TABLE_CODE) return offsetof(xn_code_record, added_uniform_slots);
    return xn_table_record_size(table);
}

/* FNV-1a */
uint32_t xn_effect_file_checksum(const uint8_t *bytes, size_t size) {
    uint32_t hash = 2166136261u;
    for (size_t i = 0; i < size; i++) hash = (hash ^ bytes[i]) * 16777619u;
    return hash;
}

static bool starts_with(const void *bytes, size_t size, uint32_t magic) {
    return size >= sizeof magic && !memcmp(bytes, &magic, sizeof magic);
}

bool xn_is_effect_file(const void *bytes, size_t size) {
    return starts_with(bytes, size, XN_EFFECT_FILE_MAGIC);
}

bool xn_is_d3d9_effect(const void *bytes, size_t size) {
    return starts_with(bytes, size, XN_D3D9_EFFECT_MAGIC) || starts_with(bytes, size, XN_XNA_EFFECT_MAGIC);
}

static bool holds(const xn_effect_file *file, xn_table table, xn_span span) {
    return (uint64_t)span.first + span.count <= file->counts[table];
}

static bool is_name(const xn_effect_file *file, uint32_t name) {
    uint32_t size = file->counts[XN_TABLE_DATA];
    return name < size && memchr(file->data + name, 0, XN_MIN(size - name, XN_MAX_PARAMETER_NAME));
}

static bool is_sound_technique(const xn_effect_file *file, uint32_t index) {
    const xn_technique_record *technique = &file->techniques[index];
    return index < XN_MAX_PASSES && is_name(file, technique->name) && technique->passes.count &&
           holds(file, XN_TABLE_PASSES, technique->passes);
}

static bool is_expression(const xn_effect_file *file, xn_span steps) {
    return holds(file, XN_TABLE_STEPS, steps) && steps.count <= XN_MAX_STEPS;
}

static bool is_sound_state(const xn_effect_file *file, uint32_t index) {
    const xn_state_record *state = &file->states[index];
    return xn_find_state(state->state) && state->slot < XN_MAX_TEXTURE_SLOTS &&
           is_expression(file, state->expression);
}

static bool is_sound_step(const xn_effect_file *file, uint32_t index) {
    const xn_step_record *step = &file->steps[index];
    bool loads = step->operation == XN_STEP_FLOAT || step->operation == XN_STEP_INT;
    return loads ? holds(file, XN_TABLE_VALUES, (xn_span){step->operands[0], 4})
                 : step->operation < XN_STEP_KINDS;
}

static bool is_sound_pass(const xn_effect_file *file, uint32_t index) {
    const xn_pass_record *pass = &file->passes[index];
    uint64_t variants = (uint64_t)pass->choices[0] * pass->choices[1];
    if (!pass->choices[0] != !pass->choices[1] ||
        pass->first_variant + variants > file->counts[XN_TABLE_PASSES] ||
        pass->states.count > XN_MAX_PASS_STATES || !holds(file, XN_TABLE_STATES, pass->states) ||
        !is_expression(file, pass->selectors[0]) || !is_expression(file, pass->selectors[1]))
        return false;
    return index < XN_MAX_PASSES && is_name(file, pass->name) && holds(file, XN_TABLE_STAGES, pass->stages) &&
           pass->stages.count <= XN_STAGE_KINDS && holds(file, XN_TABLE_BINDINGS, pass->bindings) &&
           pass->bindings.count <= XN_MAX_UNIFORM_SLOTS + XN_MAX_TEXTURE_SLOTS +
                                       XN_MAX_COMPUTE_STORAGE_SLOTS + XN_MAX_IMAGE_SLOTS;
}

static bool has_sound_storage(const xn_stage_record *stage) {
    if (stage->kind != XN_STAGE_COMPUTE)
        return !(stage->storage_slots >> XN_MAX_STORAGE_SLOTS) && !stage->image_slots;
    for (int i = 0; i < XN_MAX_IMAGE_SLOTS; i++)
        if (stage->image_formats[i] >= XN_FORMAT_COUNT) return false;
    return !(stage->storage_slots >> XN_MAX_COMPUTE_STORAGE_SLOTS) &&
           !(stage->image_slots >> XN_MAX_IMAGE_SLOTS);
}

static bool has_sound_sizes(const xn_stage_record *stage) {
    for (int slot = 0; slot < XN_MAX_UNIFORM_SLOTS; slot++)
        if (stage->uniform_sizes[slot] > XN_MAX_BLOCK_SIZE || stage->uniform_sizes[slot] % XN_MATRIX_ROW_SIZE)
            return false;
    return stage->sizes_slot < XN_MAX_UNIFORM_SLOTS;
}

static bool is_sound_stage(const xn_effect_file *file, uint32_t index) {
    const xn_stage_record *stage = &file->stages[index];
    if ((stage->written_storage_slots & ~stage->storage_slots) ||
        ((stage->read_image_slots | stage->written_image_slots) & ~stage->image_slots) ||
        !has_sound_sizes(stage))
        return false;
    return stage->kind < XN_STAGE_KINDS && !(stage->uniform_slots >> XN_MAX_UNIFORM_SLOTS) &&
           !(stage->texture_slots >> XN_MAX_TEXTURE_SLOTS) &&
           !((stage->cube_slots | stage->volume_slots | stage->shadow_slots) & ~stage->texture_slots) &&
           !(stage->volume_slots & (stage->cube_slots | stage->shadow_slots)) &&
           !(stage->output_changes >> XN_MAX_TARGETS) && has_sound_storage(stage) &&
           stage->inputs.count <= XN_MAX_ATTRIBUTES && holds(file, XN_TABLE_INPUTS, stage->inputs) &&
           stage->code.count <= XN_MAX_STAGE_CODES && holds(file, XN_TABLE_CODE, stage->code);
}

static bool is_sound_input(const xn_effect_file *file, uint32_t index) {
    const xn_input_record *input = &file->inputs[index];
    return input->location < XN_MAX_ATTRIBUTES && input->usage <= XN_USAGE_TESSELLATE_FACTOR &&
           input->index <= UINT8_MAX;
}

static bool is_sound_code(const xn_effect_file *file, uint32_t index) {
    const xn_code_record *code = &file->code[index];
    if (code->added_uniform_slots >> XN_MAX_UNIFORM_SLOTS || code->draw_start_input > XN_MAX_ATTRIBUTES ||
        !holds(file, XN_TABLE_CONSTANTS, code->constants) || code->constants.count > 4 * XN_VERTEX_REGISTERS)
        return false;
    if (code->added_input_locations & ~(3u << XN_MAX_ATTRIBUTES)) return false;
    xn_span data = code->data;
    return data.first % 4 == 0 && (uint64_t)data.first + data.count < file->counts[XN_TABLE_DATA] &&
           !file->data[data.first + data.count];
}

static bool is_sound_constant(const xn_effect_file *file, uint32_t index) {
    const xn_constant_run *run = &file->constants[index];
    return run->slot < XN_MAX_UNIFORM_SLOTS && (uint64_t)run->source + run->count <= XN_MAX_BLOCK_SIZE / 4 &&
           (uint64_t)run->target + run->count <= 4ull * XN_VERTEX_REGISTERS;
}

static bool is_sound_binding(const xn_effect_file *file, uint32_t index) {
    const xn_binding_record *binding = &file->bindings[index];
    if (!holds(file, XN_TABLE_VALUES, binding->values)) return false;
    static const uint32_t slots[] = {[XN_FEED_TEXTURE] = XN_MAX_TEXTURE_SLOTS,
                                     [XN_FEED_STORAGE] = XN_MAX_COMPUTE_STORAGE_SLOTS,
                                     [XN_FEED_IMAGE] = XN_MAX_IMAGE_SLOTS};
    if (binding->feed && binding->feed < XN_COUNT_OF(slots))
        return binding->slot < slots[binding->feed] && binding->values.count == sizeof(xn_texture);
    return binding->feed == XN_FEED_UNIFORMS && binding->slot >= XN_FIRST_PARAMETER_SLOT &&
           binding->slot < XN_MAX_UNIFORM_SLOTS && binding->values.count &&
           binding->values.count <= XN_MAX_BLOCK_SIZE;
}

static bool is_sound_parameter(const xn_effect_file *file, uint32_t index) {
    const xn_parameter_record *parameter = &file->parameters[index];
    if (index >= XN_MAX_PARAMETERS || !is_name(file, parameter->name) || !parameter->type ||
        parameter->type > XN_PARAMETER_STORAGE_BUFFER || parameter->rows - 1 > 3 ||
        parameter->columns - 1 > 3 || parameter->elements - 1 >= XN_MAX_BLOCK_SIZE ||
        (xn_is_texture_parameter(parameter) && parameter->rows != 1))
        return false;
    uint64_t last = parameter->offset + (uint64_t)(parameter->elements - 1) * parameter->stride;
    if (last + xn_parameter_element_size(parameter) > file->counts[XN_TABLE_VALUES]) return false;
    if (!index) return true;
    const xn_parameter_record *previous = parameter - 1;
    int order = strcmp(file->data + previous->name, file->data + parameter->name);
    return order ? order < 0
                 : xn_same_parameter_shape(previous, parameter) && previous->elements == parameter->elements;
}

static xn_result check_records(xn_context *context, const char *name, const xn_effect_file *file) {
    static const struct {
        xn_table table;
        const char *noun;
        bool (*is_sound)(const xn_effect_file *file, uint32_t index);
    } checks[] = {{XN_TABLE_TECHNIQUES, "technique", is_sound_technique},
                  {XN_TABLE_PASSES, "pass", is_sound_pass},
                  {XN_TABLE_STAGES, "stage", is_sound_stage},
                  {XN_TABLE_INPUTS, "input", is_sound_input},
                  {XN_TABLE_CODE, "code record", is_sound_code},
                  {XN_TABLE_BINDINGS, "binding", is_sound_binding},
                  {XN_TABLE_PARAMETERS, "parameter", is_sound_parameter},
                  {XN_TABLE_STATES, "state", is_sound_state},
                  {XN_TABLE_STEPS, "step", is_sound_step},
                  {XN_TABLE_CONSTANTS, "run of constants", is_sound_constant}};
    if (!file->counts[XN_TABLE_TECHNIQUES]) return XN_FAIL(context, XN_BAD_DATA, "%s has no technique", name);
    for (size_t i = 0; i < XN_COUNT_OF(checks); i++)
        for (uint32_t index = 0; index < file->counts[checks[i].table]; index++)
            if (!checks[i].is_sound(file, index))
                return XN_FAIL(context, XN_BAD_DATA, "%s: %s %u is damaged, or past a limit", name,
                               checks[i].noun, index);
    return XN_OK;
}

static xn_result read_header(xn_context *context, const char *name, const uint8_t *bytes, size_t size) {
    xn_effect_file_header header;
    if (!xn_is_effect_file(bytes, size)) return XN_FAIL(context, XN_BAD_DATA, "%s is no effect file", name);
    if (size < sizeof header) return XN_FAIL(context, XN_BAD_DATA, "%s is cut off in its header", name);
    memcpy(&header, bytes, sizeof header);
    if (header.version != XN_EFFECT_FILE_VERSION)
        return XN_FAIL(context, XN_NOT_SUPPORTED, "%s has format version %u, and this library reads %d", name,
                       header.version, XN_EFFECT_FILE_VERSION);
    if (size > XN_MAX_EFFECT_FILE_SIZE)
        return XN_FAIL(context, XN_BAD_DATA, "%s is over the limit of 64 MiB", name);
    if (header.size != size)
        return XN_FAIL(context, XN_BAD_DATA, "%s has %zu bytes, and should have %u", name, size, header.size);
    if (header.checksum != xn_effect_file_checksum(bytes + sizeof header, size - sizeof header))
        return XN_FAIL(context, XN_BAD_DATA, "%s is damaged: its checksum is wrong", name);
    if (header.table_count < XN_TABLE_STATES ||
        header.table_count > (size - sizeof header) / sizeof(xn_table_header))
        return XN_FAIL(context, XN_BAD_DATA, "%s cannot have %u tables", name, header.table_count);
    return XN_OK;
}

static xn_result read_table(xn_context *context, const char *name, const uint8_t *bytes, size_t size,
                            xn_table table, xn_effect_file *file) {
    xn_effect_file_header whole;
    memcpy(&whole, bytes, sizeof whole);
    if (table >= whole.table_count) return XN_OK;
    xn_table_header header;
    memcpy(&header, bytes + sizeof(xn_effect_file_header) + table * sizeof header, sizeof header);
    size_t known = xn_table_record_size(table);
    if (header.record_size < least_record_size(table) ||
        header.offset + (uint64_t)header.count * header.record_size > size)
        return XN_FAIL(context, XN_BAD_DATA, "%s: table %d is damaged", name, table);
    uint8_t *records = xn_arena_take(context, &file->arena, header.count * known);
    if (!records) return XN_OUT_OF_MEMORY;
    if (header.record_size == known) {
        memcpy(records, bytes + header.offset, header.count * known);
    } else {
        memset(records, 0, header.count * known);
        for (size_t i = 0; i < header.count; i++)
            memcpy(records + i * known, bytes + header.offset + i * header.record_size,
                   XN_MIN(known, header.record_size));
    }
    file->tables[table] = records;
    file->counts[table] = header.count;
    return XN_OK;
}

xn_result xn_effect_file_read(xn_context *context, const char *name, const void *bytes, size_t size,
                              xn_effect_file *file) {
    *file = (xn_effect_file){0};
    xn_result result = read_header(context, name, bytes, size);
    for (xn_table table = 0; table < XN_TABLE_COUNT && result == XN_OK; table++)
        result = read_table(context, name, bytes, size, table, file);
    if (result == XN_OK) result = check_records(context, name, file);
    if (result != XN_OK) xn_effect_file_free(context, file);
    return result;
}

void xn_effect_file_free(const xn_context *context, xn_effect_file *file) {
    xn_arena_free(context, &file->arena);
    *file = (xn_effect_file){0};
}

static void describe_stage(const xn_effect_file *file, const xn_stage_record *record, xn_stage *stage) {
    *stage =
        (xn_stage){.desc = {.uniform_slots = record->uniform_slots,
                            .texture_slots = record->texture_slots,
                            .storage_slots = record->storage_slots,
                            .image_slots = record->image_slots,
                            .cube_slots = record->cube_slots,
                            .volume_slots = record->volume_slots,
                            .shadow_slots = record->shadow_slots,
                            .written_storage_slots = record->written_storage_slots,
                            .read_image_slots = record->read_image_slots,
                            .written_image_slots = record->written_image_slots,
                            .output_slots = record->kind == XN_STAGE_PIXEL ? record->output_changes ^ 1 : 0,
                            .has_flat_inputs = record->has_flat_inputs},
                   .input_count = (int)record->inputs.count};
    memcpy(stage->slot_sources, record->slot_sources, sizeof stage->slot_sources);
    memcpy(stage->desc.uniform_sizes, record->uniform_sizes, sizeof record->uniform_sizes);
    memcpy(stage->desc.group_size, record->group_size, sizeof record->group_size);
    memcpy(stage->desc.image_formats, record->image_formats, sizeof record->image_formats);
    for (uint32_t i = 0; i < record->inputs.count; i++) {
        const xn_input_record *input = &file->inputs[record->inputs.first + i];
        stage->inputs[i] = (xn_stage_input){(uint8_t)input->location, (uint8_t)input->usage,
                                            (uint8_t)input->index, input->is_integer};
        stage->desc.input_locations |= 1u << input->location;
    }
}

static void describe_code(const xn_effect_file *file, const xn_stage_record *record,
                          const xn_code_record *code, xn_stage *stage) {
    stage->desc.code = file->data + code->data.first;
    stage->desc.size = code->data.count;
    stage->desc.constants = code->constants.count ? file->constants + code->constants.first : NULL;
    stage->desc.constant_count = code->constants.count;
    stage->desc.input_locations |= code->added_input_locations;
    stage->desc.uniform_slots |= code->added_uniform_slots;
    if (code->added_uniform_slots >> record->sizes_slot & 1) stage->sizes_slot = (int)record->sizes_slot;
    if (!code->draw_start_input || stage->input_count == XN_MAX_ATTRIBUTES) return;
    uint8_t location = (uint8_t)(code->draw_start_input - 1);
    stage->inputs[stage->input_count++] = (xn_stage_input){location, XN_USAGE_DRAW_START, 0, true};
    stage->desc.input_locations |= 1u << location;
}

static bool find_stage(const xn_effect_file *file, uint32_t pass, xn_stage_kind kind, uint32_t dialect,
                       xn_stage *stage) {
    xn_span stages = file->passes[pass].stages;
    for (uint32_t i = stages.first; i < stages.first + stages.count; i++) {
        const xn_stage_record *record = &file->stages[i];
        if (record->kind != kind) continue;
        describe_stage(file, record, stage);
        for (uint32_t j = 0; j < record->code.count && !stage->desc.code; j++) {
            const xn_code_record *code = &file->code[record->code.first + j];
            if (code->dialect == dialect) describe_code(file, record, code, stage);
            if (code->dialect == (dialect | XN_REFUSED_DIALECT))
                stage->refusal = file->data + code->data.first;
        }
        return true;
    }
    return false;
}

bool xn_effect_file_stage(const xn_effect_file *file, uint32_t pass, xn_stage_kind kind, xn_dialect dialect,
                          xn_stage *stage) {
    return find_stage(file, pass, kind, dialect, stage);
}

bool xn_effect_file_outline(const xn_effect_file *file, uint32_t pass, xn_dialect dialect, xn_stage *stage) {
    if (!find_stage(file, pass, XN_STAGE_VERTEX, dialect | XN_OUTLINE_FORM, stage)) return false;
    stage->input_count = 0;
    stage->desc.input_locations = 0;
    stage->desc.storage_slots |= 1u << XN_OUTLINE_SLOT;
    return true;
}
