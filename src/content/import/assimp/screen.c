/* Assimp walks the nodes by recursion, and copies one for each parent that it has. */
#include "content/import/assimp/screen.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { MAX_NODE_DEPTH = 1024 };

typedef struct node {
    const struct child_link *children;
    int height, count; /* of its tree; 0 until they are known */
} node;

typedef struct child_link {
    node *child;
    const struct child_link *next;
} child_link;

xn_result xn_screen_refuse(xn_screen *self, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(self->job->fault, sizeof self->job->fault, format, arguments);
    va_end(arguments);
    return XN_BAD_DATA;
}

xn_result xn_screen_check_nesting(xn_screen *self, int depth) {
    if (depth <= XN_MAX_FILE_NESTING) return XN_OK;
    return xn_screen_refuse(self, "its data nests past the limit of %d", XN_MAX_FILE_NESTING);
}

xn_result xn_screen_add_node(xn_screen *self, int64_t id) {
    if (xn_map_find(&self->nodes, &id, sizeof id)) return XN_OK;
    if (self->nodes.count > XN_MAX_MODEL_ITEMS)
        return xn_screen_refuse(self, "it has more nodes than the limit of %d", XN_MAX_MODEL_ITEMS);
    node *added = xn_arena_take(self->job->context, &self->arena, sizeof *added);
    if (!added) return XN_OUT_OF_MEMORY;
    *added = (node){0};
    return xn_map_add(self->job->context, &self->nodes, &id, sizeof id, added);
}

xn_result xn_screen_add_child(xn_screen *self, int64_t parent, int64_t child) {
    node *above = xn_map_find(&self->nodes, &parent, sizeof parent);
    node *below = xn_map_find(&self->nodes, &child, sizeof child);
    if (!above || !below) return XN_OK;
    child_link *link = xn_arena_take(self->job->context, &self->arena, sizeof *link);
    if (!link) return XN_OUT_OF_MEMORY;
    *link = (child_link){below, above->children};
    above->children = link;
    return XN_OK;
}

static xn_result measure(xn_screen *self, node *tree, int depth) {
    if (depth + tree->height > MAX_NODE_DEPTH)
        return xn_screen_refuse(self, "its nodes form a loop, or nest past the limit of %d", MAX_NODE_DEPTH);
    if (tree->count) return XN_OK;
    int height = 0, count = 1;
    for (const child_link *link = tree->children; link; link = link->next) {
        XN_TRY(measure(self, link->child, depth + 1));
        height = XN_MAX(height, link->child->height + 1);
        if ((count += link->child->count) > XN_MAX_MODEL_ITEMS)
            return xn_screen_refuse(self, "it shows more nodes than the limit of %d", XN_MAX_MODEL_ITEMS);
    }
    tree->height = height;
    tree->count = count;
    return XN_OK;
}

xn_result xn_screen_model(xn_import *job) {
    const char *extension = strrchr(job->file_name, '.');
    if (!strcmp(extension, ".obj")) return XN_OK;
    xn_screen self = {.job = job};
    xn_result result = strcmp(extension, ".fbx") ? xn_screen_gltf(&self) : xn_screen_fbx(&self);
    for (size_t i = 0; result == XN_OK && i < self.nodes.capacity; i++)
        if (self.nodes.entries[i].key) result = measure(&self, self.nodes.entries[i].value, 0);
    xn_map_free(job->context, &self.nodes, NULL, NULL);
    xn_arena_free(job->context, &self.arena);
    return result;
}
