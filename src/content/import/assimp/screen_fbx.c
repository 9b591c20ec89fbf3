/* An FBX file is a tree of records, as text or as bytes. Each has a name and values. `Model` records are the
 * nodes, and later `C` records join them. */
#include "content/import/assimp/screen.h"

#include <ctype.h>
#include <string.h>

enum { BEST_DEFLATE_RATIO = 1032 };

typedef struct record {
    const uint8_t *name;
    size_t name_length;
    int64_t ids[2]; /* its first whole numbers */
    int id_count;
    bool joins_objects; /* it has the value "OO" */
} record;

static bool is_named(const record *read, const char *name) {
    return read->name_length == strlen(name) && !memcmp(read->name, name, read->name_length);
}

static void add_id(record *read, uint64_t id) {
    if (read->id_count < (int)XN_COUNT_OF(read->ids)) read->ids[read->id_count++] = (int64_t)id;
}

static xn_result take_record(xn_screen *self, const record *read) {
    if (read->id_count && is_named(read, "Model")) return xn_screen_add_node(self, read->ids[0]);
    if (read->id_count < 2 || !read->joins_objects || !is_named(read, "C")) return XN_OK;
    return xn_screen_add_child(self, read->ids[1], read->ids[0]);
}

/* ---- As text ---- */

static bool is_word_character(uint8_t c) { return isalnum(c) || c == '-' || c == '.' || c == '_'; }

static uint64_t whole_number(const uint8_t *at, const uint8_t *end) {
    bool is_negative = *at == '-';
    uint64_t number = 0;
    for (at += is_negative; at < end && isdigit(*at); at++) number = number * 10 + (uint64_t)(*at - '0');
    return is_negative ? -number : number;
}

static xn_result screen_text(xn_screen *self, const uint8_t *at, const uint8_t *end) {
    record read = {0};
    for (int depth = 0; at < end;) {
        const uint8_t *start = at++;
        if (*start == '"' || *start == ';') {
            const uint8_t *close = memchr(at, *start == '"' ? '"' : '\n', (size_t)(end - at));
            at = close ? close + 1 : end;
            read.joins_objects |= at - start == 4 && !memcmp(start, "\"OO\"", 4);
        } else if (is_word_character(*start)) {
            while (at < end && is_word_character(*at)) at++;
            if (at < end && *at == ':') {
                XN_TRY(take_record(self, &read));
                read = (record){.name = start, .name_length = (size_t)(at - start)};
            } else {
                add_id(&read, whole_number(start, at));
            }
        } else {
            depth += (*start == '{') - (*start == '}' && depth);
            XN_TRY(xn_screen_check_nesting(self, depth));
        }
    }
    return take_record(self, &read);
}

/* ---- As bytes ---- */

typedef struct reader {
    xn_screen *screen;
    size_t at, size;
    size_t offset_size;
    bool is_cut_off;
} reader;

static const uint8_t *take(reader *self, uint64_t size) {
    self->is_cut_off |= size > self->size - self->at;
    if (self->is_cut_off) return NULL;
    self->at += (size_t)size;
    return self->screen->job->data + self->at - size;
}

static uint64_t take_number(reader *self, size_t size) {
    uint64_t number = 0;
    const uint8_t *bytes = take(self, size);
    if (bytes) memcpy(&number, bytes, size);
    return number;
}

static size_t item_size(int type) {
    return strchr("LD", type) ? 8 : strchr("IF", type) ? 4 : type == 'Y' ? 2 : 1;
}

static xn_result take_value(reader *self, record *read) {
    int type = (int)take_number(self, 1);
    if (type == 'S' || type == 'R') {
        uint64_t length = take_number(self, 4);
        const uint8_t *text = take(self, length);
        read->joins_objects |= text && length == 2 && !memcmp(text, "OO", 2);
    } else if (islower(type)) {
        uint64_t count = take_number(self, 4);
        take_number(self, 4); /* whether it is deflated */
        uint64_t stored = take_number(self, 4);
        if (take(self, stored) && count * item_size(toupper(type)) > stored * BEST_DEFLATE_RATIO)
            return xn_screen_refuse(self->screen, "an array has more items than its bytes can make");
    } else {
        uint64_t number = take_number(self, item_size(type));
        if (type == 'L') add_id(read, number);
    }
    return XN_OK;
}

/* A record that ends at 0 ends the list. */
static xn_result take_records(reader *self, uint64_t end, int depth) {
    XN_TRY(xn_screen_check_nesting(self->screen, depth));
    while (self->at < end && !self->is_cut_off) {
        uint64_t record_end = take_number(self, self->offset_size),
                 values = take_number(self, self->offset_size);
        take_number(self, self->offset_size); /* the values' size */
        record read = {.name_length = (size_t)take_number(self, 1)};
        read.name = take(self, read.name_length);
        if (!record_end || !read.name) break;
        for (; values && !self->is_cut_off; values--) XN_TRY(take_value(self, &read));
        XN_TRY(take_record(self->screen, &read));
        XN_TRY(take_records(self, record_end, depth + 1));
    }
    return self->is_cut_off ? xn_screen_refuse(self->screen, "it is cut off or damaged") : XN_OK;
}

xn_result xn_screen_fbx(xn_screen *screen) {
    enum { VERSION_AT = 23, FIRST_WIDE_VERSION = 7500 };
    static const char mark[] = "Kaydara FBX Binary";
    const xn_import *job = screen->job;
    XN_TRY(xn_screen_add_node(screen, 0)); /* the root */
    if (job->size < VERSION_AT || memcmp(job->data, mark, strlen(mark)) != 0)
        return screen_text(screen, job->data, job->data + job->size);
    reader self = {.screen = screen, .at = VERSION_AT, .size = job->size};
    self.offset_size = take_number(&self, 4) >= FIRST_WIDE_VERSION ? 8 : 4;
    return take_records(&self, job->size, 0);
}
