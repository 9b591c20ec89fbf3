/* JSON as a tree, in the scene's scratch memory. */
#ifndef XENNA_SCENE_JSON_H
#define XENNA_SCENE_JSON_H

#include <stdbool.h>
#include <stddef.h>

struct scene;

typedef enum json_kind { JSON_NULL, JSON_BOOL, JSON_NUMBER, JSON_STRING, JSON_LIST, JSON_OBJECT } json_kind;

typedef struct json {
    json_kind kind;
    const char *name; /* of an object's member */
    const char *text;
    double number; /* 0 or 1 for a bool */
    struct json *child, *next;
} json;

static inline bool json_is(const json *value, json_kind kind) { return value && value->kind == kind; }

/* Decodes the strings in place. Abandons the scene if the text is not JSON. */
json *parse_json(struct scene *scene, char *text);

/* The link that leads to a member, or else to NULL. */
json **find_member(json *object, const char *name);

/* A copy from which members can be taken, which shares their contents. NULL for NULL. */
json *copy_members(struct scene *scene, const json *object);

#endif
