#include "values.h"

#include <limits.h>
#include <string.h>

__attribute__((noreturn)) static void expected(scene *scene, const json *value, const char *what) {
    if (value && value->name) fail(scene, "\"%s\" must be %s", value->name, what);
    fail(scene, "an item of a list must be %s", what);
}

json *take(scene *scene, json *object, const char *name) {
    if (!object) return NULL;
    if (!json_is(object, JSON_OBJECT)) expected(scene, object, "an object");
    json **link = find_member(object, name), *value = *link;
    if (value) *link = value->next;
    return value;
}

json *take_not_null(scene *scene, json *object, const char *name) {
    json *value = take(scene, object, name);
    return json_is(value, JSON_NULL) ? NULL : value;
}

json *take_required(scene *scene, json *object, const char *name) {
    json *value = take(scene, object, name);
    if (!value) fail(scene, "\"%s\" is missing", name);
    return value;
}

void refuse_leftovers(scene *scene, const json *object) {
    if (object && object->child) fail(scene, "\"%s\" is unknown here, or given twice", object->child->name);
}

bool as_bool(scene *scene, const json *value, bool absent) {
    if (value && !json_is(value, JSON_BOOL)) expected(scene, value, "true or false");
    return value ? value->number != 0 : absent;
}

int64_t as_integer(scene *scene, const json *value, int64_t low, int64_t high) {
    if (!json_is(value, JSON_NUMBER)) expected(scene, value, "a whole number");
    double number = value->number;
    if (number < (double)low || number > (double)high || number != (double)(int64_t)number)
        fail(scene, "%g is not a whole number from %.0f to %.0f", number, (double)low, (double)high);
    return (int64_t)number;
}

int as_int(scene *scene, const json *value, int absent) {
    return value ? (int)as_integer(scene, value, INT_MIN, INT_MAX) : absent;
}

float as_float(scene *scene, const json *value, float absent) {
    if (value && !json_is(value, JSON_NUMBER)) expected(scene, value, "a number");
    return value ? (float)value->number : absent;
}

const char *as_text(scene *scene, const json *value) {
    if (!json_is(value, JSON_STRING)) expected(scene, value, "a string");
    return value->text;
}

static int count_items(const json *list) {
    int count = 0;
    for (const json *item = list->child; item; item = item->next) count++;
    return count;
}

int list_length(scene *scene, const json *value, int multiple) {
    if (!json_is(value, JSON_LIST)) expected(scene, value, "a list");
    int length = count_items(value);
    if (length % multiple)
        fail(scene, "a list has %d items, which is not a multiple of %d", length, multiple);
    return length;
}

static const json *first_of(scene *scene, const json *value, int length, const char *what) {
    if (!json_is(value, JSON_LIST) || count_items(value) != length) expected(scene, value, what);
    return value->child;
}

static void read_floats(scene *scene, const json *item, float *floats) {
    for (; item; item = item->next) *floats++ = as_float(scene, item, 0);
}

xn_vec2 as_vec2(scene *scene, const json *value, xn_vec2 absent) {
    float v[2] = {absent.x, absent.y};
    if (value) read_floats(scene, first_of(scene, value, 2, "two numbers"), v);
    return (xn_vec2){v[0], v[1]};
}

xn_vec3 as_vec3(scene *scene, const json *value) {
    float v[3] = {0};
    read_floats(scene, first_of(scene, value, 3, "three numbers"), v);
    return (xn_vec3){v[0], v[1], v[2]};
}

xn_matrix as_matrix(scene *scene, const json *value) {
    float elements[16] = {0};
    read_floats(scene, first_of(scene, value, 16, "sixteen numbers"), elements);
    xn_matrix matrix;
    memcpy(matrix.m, elements, sizeof elements);
    return matrix;
}

xn_color as_color(scene *scene, const json *value, xn_color absent) {
    if (!value) return absent;
    uint8_t v[4];
    const json *item = first_of(scene, value, 4, "[r, g, b, a]");
    for (int i = 0; i < 4; i++, item = item->next) v[i] = (uint8_t)as_integer(scene, item, 0, 255);
    return (xn_color){v[0], v[1], v[2], v[3]};
}

xn_rect next_rect(scene *scene, const json **item) {
    int v[4];
    for (int i = 0; i < 4; i++, *item = (*item)->next) v[i] = (int)as_integer(scene, *item, INT_MIN, INT_MAX);
    return (xn_rect){v[0], v[1], v[2], v[3]};
}

xn_rect as_rect(scene *scene, const json *value) {
    const json *item = first_of(scene, value, 4, "[x, y, width, height]");
    return next_rect(scene, &item);
}

int as_enum(scene *scene, const json *value, const char *names, int first, int absent) {
    if (!value) return absent;
    const char *text = as_text(scene, value);
    for (const char *name = names; *name; first++) {
        size_t length = strcspn(name, " ");
        if (length == strlen(text) && !memcmp(name, text, length)) return first;
        name += length + strspn(name + length, " ");
    }
    fail(scene, "\"%s\" is not one of: %s", text, names);
}

unsigned as_flags(scene *scene, const json *value, const char *names, unsigned absent) {
    if (!value) return absent;
    list_length(scene, value, 1);
    unsigned flags = 0, all = 1;
    for (const char *space = names; (space = strchr(space, ' ')); space++) all = all << 1 | 1;
    for (const json *item = value->child; item; item = item->next) {
        const char *name = as_text(scene, item);
        if (!strcmp(name, "All"))
            flags = all;
        else if (strcmp(name, "None") != 0)
            flags |= 1u << as_enum(scene, item, names, 0, 0);
    }
    return flags;
}
