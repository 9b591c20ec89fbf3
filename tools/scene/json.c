/* jsmn finds the tokens. It is a header alone, so the tool builds for every platform. */
#include "json.h"

#include <stdlib.h>
#include <string.h>

#define JSMN_STATIC
#define JSMN_STRICT
#define JSMN_PARENT_LINKS
#include <jsmn.h>

#include "scene.h"

__attribute__((noreturn)) static void refuse(scene *scene, long at) {
    fail(scene, "this is not JSON in UTF-8, from byte %ld on", at);
}

static unsigned read_hex(const char **at) {
    char digits[5] = {0};
    memcpy(digits, *at, 4);
    *at += 4;
    return (unsigned)strtoul(digits, NULL, 16);
}

static char *put_utf8(char *to, unsigned code) {
    int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    *to++ = (char)(more ? 0xFF80u >> more | code >> 6 * more : code);
    while (more--) *to++ = (char)(0x80 | (code >> 6 * more & 0x3F));
    return to;
}

/* jsmn has checked each escape. */
static const char *decode_string(char *start, const char *end) {
    static const char letters[] = "bfnrt\"\\/", meanings[] = "\b\f\n\r\t\"\\/";
    char *to = start;
    for (const char *at = start; at < end;) {
        if (*at != '\\') {
            *to++ = *at++;
        } else if (at += 2, at[-1] != 'u') {
            *to++ = meanings[strchr(letters, at[-1]) - letters];
        } else {
            unsigned code = read_hex(&at);
            if (code >> 10 == 0x36 && !strncmp(at, "\\u", 2))
                at += 2, code = 0x10000 + ((code & 0x3FF) << 10 | (read_hex(&at) & 0x3FF));
            to = put_utf8(to, code);
        }
    }
    *to = '\0';
    return start;
}

static json read_value(scene *scene, char *text, const jsmntok_t *token) {
    char *start = text + token->start, *end = text + token->end, *stop;
    size_t length = (size_t)(end - start);
    if (token->type == JSMN_OBJECT) return (json){.kind = JSON_OBJECT};
    if (token->type == JSMN_ARRAY) return (json){.kind = JSON_LIST};
    if (token->type == JSMN_STRING) return (json){.kind = JSON_STRING, .text = decode_string(start, end)};
    if (length == 4 && !memcmp(start, "null", 4)) return (json){.kind = JSON_NULL};
    if (length == 4 && !memcmp(start, "true", 4)) return (json){.kind = JSON_BOOL, .number = 1};
    if (length == 5 && !memcmp(start, "false", 5)) return (json){.kind = JSON_BOOL};
    double number = strtod(start, &stop);
    if (stop != end || strspn(start, "+-.0123456789Ee") != length) refuse(scene, token->start);
    return (json){.kind = JSON_NUMBER, .number = number};
}

json *parse_json(scene *scene, char *text) {
    if (!strncmp(text, "\xEF\xBB\xBF", 3)) memset(text, ' ', 3);
    jsmn_parser parser;
    jsmn_init(&parser);
    int count = jsmn_parse(&parser, text, strlen(text), NULL, 0);
    if (count < 1) refuse(scene, (long)parser.pos);
    jsmntok_t *tokens = scratch(scene, (size_t)count * sizeof *tokens);
    jsmn_init(&parser);
    if (jsmn_parse(&parser, text, strlen(text), tokens, (unsigned)count) < 0) refuse(scene, (long)parser.pos);

    json *values = scratch(scene, (size_t)count * sizeof *values);
    for (int i = 0; i < count; i++) values[i] = read_value(scene, text, &tokens[i]);
    /* Backwards, so that each goes before its later siblings. A member's value is the child of its name. */
    for (int i = count - 1; i > 0; i--) {
        if (tokens[i].parent < 0) refuse(scene, tokens[i].start);
        json *parent = &values[tokens[i].parent], *item = &values[i];
        if (parent->kind == JSON_OBJECT) {
            if (item->kind != JSON_STRING || tokens[i].size != 1) refuse(scene, tokens[i].start);
            item->child->name = item->text;
            item = item->child;
        }
        item->next = parent->child;
        parent->child = item;
    }
    return values;
}

json **find_member(json *object, const char *name) {
    json **link = &object->child;
    while (*link && strcmp((*link)->name, name) != 0) link = &(*link)->next;
    return link;
}

json *copy_members(scene *scene, const json *object) {
    if (!object) return NULL;
    json *copy = memcpy(scratch(scene, sizeof *copy), object, sizeof *copy);
    for (json **link = &copy->child; *link; link = &(*link)->next)
        *link = memcpy(scratch(scene, sizeof *copy), *link, sizeof *copy);
    return copy;
}
