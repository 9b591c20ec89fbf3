/* JSON fields, and their values as Xenna's types. A value of the wrong shape abandons the scene. */
#ifndef XENNA_SCENE_VALUES_H
#define XENNA_SCENE_VALUES_H

#include "scene.h"

/* NULL if the field, or the object, is absent. */
json *take(scene *scene, json *object, const char *name);
json *take_not_null(scene *scene, json *object, const char *name); /* a null counts as absent */
json *take_required(scene *scene, json *object, const char *name);
void refuse_leftovers(scene *scene, const json *object);

/* These give `absent` for NULL. */
bool as_bool(scene *scene, const json *value, bool absent);
int as_int(scene *scene, const json *value, int absent);
float as_float(scene *scene, const json *value, float absent);
xn_vec2 as_vec2(scene *scene, const json *value, xn_vec2 absent);
xn_color as_color(scene *scene, const json *value, xn_color absent);

/* `names` are separated by spaces, and count from `first`. */
int as_enum(scene *scene, const json *value, const char *names, int first, int absent);

/* Name n is bit n; "None" and "All" are understood. */
unsigned as_flags(scene *scene, const json *value, const char *names, unsigned absent);

int64_t as_integer(scene *scene, const json *value, int64_t low, int64_t high);
const char *as_text(scene *scene, const json *value);
xn_vec3 as_vec3(scene *scene, const json *value);
xn_matrix as_matrix(scene *scene, const json *value);
xn_rect as_rect(scene *scene, const json *value);

/* The rectangle in the four items from `*item` on, which it steps past. */
xn_rect next_rect(scene *scene, const json **item);

/* The length of a list, which must be a multiple of `multiple`. */
int list_length(scene *scene, const json *value, int multiple);

/* Each sets a field from a property of `props`, if that is given. Their enums count from 1. */
#define READ(field, reader, property) ((field) = reader(scene, take(scene, props, property), field))
#define READ_ENUM(field, names, property)                                                                    \
    ((field) = (__typeof__(field))as_enum(scene, take(scene, props, property), names, 1, (int)(field)))

/* For a reader that needs a value. */
#define READ_GIVEN(field, reader, property)                                                                  \
    do {                                                                                                     \
        const json *given = take(scene, props, property);                                                    \
        if (given) (field) = reader(scene, given);                                                           \
    } while (0)

#endif
