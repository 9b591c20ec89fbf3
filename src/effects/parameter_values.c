/* Setting and getting parameters' values. */
#include "base/float_mode.h"
#include "effects/effect.h"
#include "effects/type_name.h"

#include <string.h>
#include <xenna/compute.h>
#include <xenna/matrix.h>

enum { NUMBER_SIZE = 4 };

/* How the caller's values lie in memory. */
typedef struct packing {
    uint32_t elements;
    size_t element_size, row_size;
} packing;

static uint8_t *element_at(uint8_t *values, const xn_parameter_record *record, uint32_t element) {
    return values + record->offset + (size_t)element * record->stride;
}

static void store(xn_effect_object *effect, const xn_parameter_view *view, const void *source,
                  packing packed) {
    uint8_t *values = effect->values;
    effect->was_set[view->records - effect->code->file.parameters] = true;
    for (const xn_parameter_record *record = view->records; record < view->records + view->record_count;
         record++) {
        size_t size =
            xn_is_texture_parameter(record) ? sizeof(xn_texture) : (size_t)record->columns * NUMBER_SIZE;
        for (uint32_t i = 0; i < packed.elements; i++) {
            uint8_t *to = element_at(values, record, view->first_element + i);
            const uint8_t *from = (const uint8_t *)source + i * packed.element_size;
            for (size_t row = 0; row < record->rows; row++)
                memcpy(to + row * XN_MATRIX_ROW_SIZE, from + row * packed.row_size, size);
        }
    }
}

static xn_result fail_type(const xn_parameter_access *access, const char *given) {
    const xn_parameter_record *record = access->view.records;
    xn_type_name name =
        xn_name_type((xn_parameter_type)record->type, (int)record->rows, (int)record->columns);
    return XN_FAIL(xn_device_context(access->device), XN_INVALID_ARGUMENT,
                   "parameter '%s' is of type %s, not %s", access->view.name, name.text, given);
}

/* `unit` is how many of the caller's values make one element. */
static xn_result count_elements(const xn_parameter_access *access, const void *values, int count,
                                uint32_t unit, uint32_t *elements) {
    xn_context *context = xn_device_context(access->device);
    XN_REQUIRE(context, values);
    uint32_t room = access->view.records->elements - access->view.first_element;
    *elements = (uint32_t)count / unit;
    if (count >= 0 && (uint32_t)count % unit == 0 && *elements <= room) return XN_OK;
    return XN_FAIL(context, XN_INVALID_ARGUMENT,
                   "count is %d, and parameter '%s' takes up to %u, in steps of %u", count, access->view.name,
                   room * unit, unit);
}

static xn_result pack_numbers(const xn_parameter_access *access, xn_parameter_type type, const void *values,
                              int count, packing *packed) {
    XN_TRY(access->result);
    const xn_parameter_record *record = access->view.records;
    if (record->type != type) return fail_type(access, type == XN_PARAMETER_FLOAT ? "float" : "int");
    packed->row_size = (size_t)record->columns * NUMBER_SIZE;
    packed->element_size = record->rows * packed->row_size;
    return count_elements(access, values, count, record->rows * record->columns, &packed->elements);
}

static xn_result set_numbers(xn_parameter_access access, xn_parameter_type type, const void *values,
                             int count) {
    packing packed = {0};
    XN_TRY(pack_numbers(&access, type, values, count, &packed));
    store(access.effect, &access.view, values, packed);
    return XN_OK;
}

static xn_result get_numbers(xn_parameter_access access, xn_parameter_type type, void *values, int count) {
    packing packed = {0};
    XN_TRY(pack_numbers(&access, type, values, count, &packed));
    const xn_parameter_record *record = access.view.records;
    for (uint32_t i = 0; i < packed.elements; i++)
        for (size_t row = 0; row < record->rows; row++)
            memcpy((uint8_t *)values + i * packed.element_size + row * packed.row_size,
                   element_at(access.effect->values, record, access.view.first_element + i) +
                       row * XN_MATRIX_ROW_SIZE,
                   packed.row_size);
    return XN_OK;
}

static xn_result set_vector(xn_parameter_access access, xn_parameter_type type, const void *value,
                            size_t size, const char *type_name) {
    XN_TRY(access.result);
    const xn_parameter_record *record = access.view.records;
    if (record->type != type || record->rows != 1 || record->columns != size / NUMBER_SIZE)
        return fail_type(&access, type_name);
    store(access.effect, &access.view, value, (packing){.elements = 1});
    return XN_OK;
}

static bool is_matrix(const xn_parameter_record *record) {
    return record->type == XN_PARAMETER_FLOAT && record->rows > 1;
}

static xn_result set_matrices(xn_parameter_access access, const xn_matrix *values, int count) {
    XN_TRY(access.result);
    if (!is_matrix(access.view.records)) return fail_type(&access, "a matrix");
    packing packed = {0, sizeof *values, sizeof values->m[0]};
    XN_TRY(count_elements(&access, values, count, 1, &packed.elements));
    store(access.effect, &access.view, values, packed);
    return XN_OK;
}

static bool takes_texture(const xn_parameter_record *record) {
    return xn_is_texture_parameter(record) && record->type != XN_PARAMETER_STORAGE_BUFFER;
}

static xn_result set_storage_buffer(xn_parameter_access access, xn_storage_buffer buffer) {
    XN_TRY(access.result);
    if (access.view.records->type != XN_PARAMETER_STORAGE_BUFFER)
        return fail_type(&access, "a storage buffer");
    xn_device_begin_nested(access.device);
    bool is_valid = !buffer.id || xn_storage_buffer_size(access.device, buffer);
    xn_device_end_nested(access.device);
    if (!is_valid) return xn_device_context(access.device)->last_error;
    store(access.effect, &access.view, &buffer, (packing){.elements = 1});
    return XN_OK;
}

static xn_result set_texture(xn_parameter_access access, xn_texture texture) {
    XN_TRY(access.result);
    if (!takes_texture(access.view.records)) return fail_type(&access, "a texture");
    xn_texture_kind kind = xn_parameter_texture_kind(access.view.records->type);
    XN_TRY(xn_check_texture_kind(access.device, access.view.name, texture, kind));
    store(access.effect, &access.view, &texture, (packing){.elements = 1});
    return XN_OK;
}

xn_result xn_check_texture_kind(xn_device *device, const char *name, xn_texture texture,
                                xn_texture_kind kind) {
    static const char *const kinds[] = {
        [XN_TEXTURE_2D] = "2D", [XN_TEXTURE_CUBE] = "cube", [XN_TEXTURE_VOLUME] = "volume"};
    if (!texture.id) return XN_OK;
    xn_context *context = xn_device_context(device);
    xn_device_begin_nested(device);
    xn_texture_info info = xn_texture_get_info(device, texture);
    xn_device_end_nested(device);
    if (!info.width) return context->last_error;
    if (info.kind == kind) return XN_OK;
    return XN_FAIL(context, XN_INVALID_ARGUMENT, "'%s' takes a %s texture", name, kinds[kind]);
}

/* Defines a setter in both forms, by name and by handle, around an expression that uses `access`. */
#define SETTERS(suffix, expression, ...)                                                                     \
    xn_result xn_effect_set_##suffix(xn_device *device, xn_effect effect, const char *name, __VA_ARGS__) {   \
        xn_parameter_access access = xn_access_by_name(device, effect, name, __func__);                      \
        return expression;                                                                                   \
    }                                                                                                        \
    xn_result xn_parameter_set_##suffix(xn_device *device, xn_parameter parameter, __VA_ARGS__) {            \
        xn_parameter_access access = xn_access_by_handle(device, parameter, __func__);                       \
        return expression;                                                                                   \
    }

SETTERS(float, set_vector(access, XN_PARAMETER_FLOAT, &value, sizeof value, "float"), float value)
SETTERS(vec2, set_vector(access, XN_PARAMETER_FLOAT, &value, sizeof value, "float2"), xn_vec2 value)
SETTERS(vec3, set_vector(access, XN_PARAMETER_FLOAT, &value, sizeof value, "float3"), xn_vec3 value)
SETTERS(vec4, set_vector(access, XN_PARAMETER_FLOAT, &value, sizeof value, "float4"), xn_vec4 value)
SETTERS(int, set_vector(access, XN_PARAMETER_INT, &value, sizeof value, "int"), int32_t value)
SETTERS(bool, set_vector(access, XN_PARAMETER_INT, &(int32_t){value}, NUMBER_SIZE, "bool"), bool value)
SETTERS(texture, set_texture(access, value), xn_texture value)
SETTERS(storage_buffer, set_storage_buffer(access, value), xn_storage_buffer value)
SETTERS(matrix, set_matrices(access, value, 1), const xn_matrix *value)
SETTERS(floats, set_numbers(access, XN_PARAMETER_FLOAT, values, count), const float *values, int count)
SETTERS(ints, set_numbers(access, XN_PARAMETER_INT, values, count), const int32_t *values, int count)
SETTERS(matrix_array, set_matrices(access, values, count), const xn_matrix *values, int count)

xn_result xn_parameter_get_floats(xn_device *device, xn_parameter parameter, float *values, int count) {
    return get_numbers(xn_access_by_handle(device, parameter, __func__), XN_PARAMETER_FLOAT, values, count);
}

xn_result xn_parameter_get_ints(xn_device *device, xn_parameter parameter, int32_t *values, int count) {
    return get_numbers(xn_access_by_handle(device, parameter, __func__), XN_PARAMETER_INT, values, count);
}

xn_result xn_parameter_get_texture(xn_device *device, xn_parameter parameter, xn_texture *value) {
    xn_parameter_access access = xn_access_by_handle(device, parameter, __func__);
    XN_TRY(access.result);
    XN_REQUIRE(xn_device_context(device), value);
    if (!takes_texture(access.view.records)) return fail_type(&access, "a texture");
    memcpy(value, element_at(access.effect->values, access.view.records, access.view.first_element),
           sizeof *value);
    return XN_OK;
}

static bool find_matrix(const xn_effect_object *effect, const char *name, xn_parameter_view *view) {
    view->name = name;
    return xn_find_parameter(&effect->code->file, view) && is_matrix(view->records);
}

void xn_write_transforms(xn_effect_object *effect, bool world, bool view, bool projection) {
    const xn_transforms *all = &effect->transforms;
    const packing one = {1, 0, XN_MATRIX_ROW_SIZE};
    xn_parameter_view found;
    if (world && find_matrix(effect, "World", &found)) store(effect, &found, &all->world, one);
    if (view && find_matrix(effect, "View", &found)) store(effect, &found, &all->view, one);
    if (projection && find_matrix(effect, "Projection", &found)) store(effect, &found, &all->projection, one);
    if (!find_matrix(effect, "WorldViewProjection", &found)) return;
    xn_float_mode callers = xn_enter_standard_float_mode();
    xn_matrix product = xn_matrix_multiply(xn_matrix_multiply(all->world, all->view), all->projection);
    xn_leave_standard_float_mode(callers);
    store(effect, &found, &product, one);
}

void xn_carry_values_over(const xn_effect_object *effect, xn_effect_object *successor) {
    const xn_effect_file *from = &effect->code->file;
    for (uint32_t i = 0; i < effect->code->parameter_count; i++) {
        uint32_t index = effect->code->parameters[i];
        const xn_parameter_record *old = &from->parameters[index];
        xn_parameter_view view = {.name = from->data + old->name};
        if (!effect->was_set[index] || !xn_find_parameter(&successor->code->file, &view) ||
            !xn_same_parameter_shape(old, view.records))
            continue;
        uint32_t elements = XN_MIN(old->elements, view.records->elements - view.first_element);
        store(successor, &view, effect->values + old->offset,
              (packing){elements, old->stride, XN_MATRIX_ROW_SIZE});
    }
}
