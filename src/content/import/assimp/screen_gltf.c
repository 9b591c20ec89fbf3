#include "content/import/assimp/screen.h"

#include <string.h>

#define JSMN_STATIC
#define JSMN_PARENT_LINKS
#include <jsmn.h>

enum { MAX_SPARSE_ITEMS = 1 << 25 }; /* they take memory, but no room in the file */

typedef struct document {
    xn_screen *screen;
    const char *text;
    const jsmntok_t *tokens, *end;
} document;

/* What follows a value and all that it holds. */
static const jsmntok_t *after(const document *self, const jsmntok_t *value) {
    const jsmntok_t *next = value + 1;
    while (next < self->end && next->start < value->end) next++;
    return next;
}

/* Takes an array, or NULL for none. */
#define EACH_ITEM(self, item, array)                                                                         \
    for (const jsmntok_t *(item) = (array) ? (array) + 1 : (self)->end;                                      \
         (item) < (self)->end && (item)->start < (array)->end; (item) = after(self, item))

static const jsmntok_t *member(const document *self, const jsmntok_t *object, const char *name) {
    if (object->type != JSMN_OBJECT) return NULL;
    size_t length = strlen(name);
    bool is_key = false;
    EACH_ITEM(self, item, object) {
        if ((is_key = !is_key) && item + 1 < self->end && (size_t)(item->end - item->start) == length &&
            !memcmp(self->text + item->start, name, length))
            return item + 1;
    }
    return NULL;
}

static int64_t number(const document *self, const jsmntok_t *value) {
    int64_t read = 0;
    for (int at = value ? value->start : 0; value && at < value->end && read <= UINT32_MAX; at++) {
        if (self->text[at] < '0' || self->text[at] > '9') break;
        read = read * 10 + (self->text[at] - '0');
    }
    return read;
}

/* Items get ids from `first` on, by `step`. */
static xn_result read_nodes(const document *self, const char *name, const char *children, int first,
                            int step) {
    const jsmntok_t *list = member(self, self->tokens, name);
    if (!list || list->type != JSMN_ARRAY) return XN_OK;
    int64_t id = first - step;
    EACH_ITEM(self, item, list) XN_TRY(xn_screen_add_node(self->screen, id += step));
    id = first;
    EACH_ITEM(self, item, list) {
        const jsmntok_t *numbers = member(self, item, children);
        EACH_ITEM(self, child, numbers) XN_TRY(xn_screen_add_child(self->screen, id, number(self, child)));
        id += step;
    }
    return XN_OK;
}

static xn_result check_accessors(const document *self) {
    const jsmntok_t *accessors = member(self, self->tokens, "accessors");
    int64_t items = 0;
    EACH_ITEM(self, accessor, accessors) {
        const jsmntok_t *sparse = member(self, accessor, "sparse");
        if (sparse)
            items += XN_MAX(number(self, member(self, accessor, "count")),
                            number(self, member(self, sparse, "count")));
        if (items > MAX_SPARSE_ITEMS)
            return xn_screen_refuse(self->screen, "its sparse accessors go over the limit of %d items",
                                    MAX_SPARSE_ITEMS);
    }
    return XN_OK;
}

/* Ahead of jsmn, whose time grows with the square of the depth. */
static xn_result check_nesting(xn_screen *screen, const char *text, size_t size) {
    bool in_string = false;
    int depth = 0;
    for (size_t at = 0; at < size; at++) {
        char c = text[at];
        in_string ^= c == '"';
        at += in_string && c == '\\';
        if (in_string) continue;
        if (c == '[' || c == '{') XN_TRY(xn_screen_check_nesting(screen, ++depth));
        depth -= depth && (c == ']' || c == '}');
    }
    return XN_OK;
}

xn_result xn_screen_gltf(xn_screen *screen) {
    enum { JSON_SIZE_AT = 12, JSON_AT = 20 };
    const char *text = (const char *)screen->job->data;
    size_t size = screen->job->size;
    if (size >= JSON_AT && !memcmp(text, "glTF", 4)) {
        uint32_t stated;
        memcpy(&stated, text + JSON_SIZE_AT, sizeof stated);
        if (stated > size - JSON_AT) return xn_screen_refuse(screen, "it is cut off");
        size = stated;
        text += JSON_AT;
    }
    XN_TRY(check_nesting(screen, text, size));
    jsmn_parser parser;
    jsmn_init(&parser);
    int count = jsmn_parse(&parser, text, size, NULL, 0);
    jsmntok_t *tokens =
        xn_arena_take(screen->job->context, &screen->arena, (size_t)XN_MAX(count, 0) * sizeof *tokens);
    if (!tokens) return XN_OUT_OF_MEMORY;
    jsmn_init(&parser);
    if (count <= 0 || jsmn_parse(&parser, text, size, tokens, (unsigned)count) != count)
        return xn_screen_refuse(screen, "its JSON is cut off or damaged, at byte %u", parser.pos);
    const document self = {screen, text, tokens, tokens + count};
    XN_TRY(read_nodes(&self, "nodes", "children", 0, 1));
    XN_TRY(read_nodes(&self, "scenes", "nodes", -1, -1));
    return check_accessors(&self);
}
