#include "shader/compiler/text/source.h"

#include "base/file.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MAX_SOURCE_SIZE = 4 << 20, MAX_READ_SIZE = 16 << 20, MAX_INCLUDE_DEPTH = 32, MAX_INCLUDES = 4096 };

typedef struct open_file {
    const struct open_file *includer;
    const char *name;
    const char *identity; /* the same for every path to one file */
    int depth;
} open_file;

typedef struct expansion {
    xn_compile_job *job;
    xn_source *source;
    int includes;
    size_t read_size; /* with the comments, which the text loses */
} expansion;

static void expand(expansion *state, const open_file *file, const char *text);

static void check_size(xn_compile_job *job, size_t size) {
    if (size > MAX_SOURCE_SIZE) xn_job_fail(job, XN_BAD_DATA, "the source is over the limit of 4 MiB");
}

static const char *read_text(xn_compile_job *job, const char *path) {
    check_size(job, (size_t)xn_status_of(path).size);
    uint8_t *bytes;
    size_t size;
    xn_job_check(job, xn_read_file(job->context, path, &bytes, &size));
    char *text = xn_arena_take(job->context, &job->arena, size + 1);
    if (text) memcpy(text, bytes, size + 1);
    xn_release(job->context, bytes);
    xn_job_check(job, text ? XN_OK : XN_OUT_OF_MEMORY);
    if (text && strlen(text) != size) xn_job_fail(job, XN_BAD_DATA, "'%s' is not UTF-8 text", path);
    return text;
}

static const char *identify(xn_compile_job *job, const char *path) {
    xn_file_status status = xn_status_of(path);
    if (status.kind != XN_REGULAR_FILE) return NULL;
    return xn_job_format(job, "XN_FILE_%jx_%jx", (uintmax_t)status.volume, (uintmax_t)status.number);
}

static void add_line(expansion *state, xn_line_origin origin, const char *line) {
    xn_append_text(state->job, &state->source->text, line);
    xn_append_text(state->job, &state->source->text, "\n");
    xn_append(state->job, &state->source->origins, &origin, sizeof origin);
    check_size(state->job, state->source->text.size);
}

/* What follows `word` and any blanks around it, or NULL if the text does not start with it. */
static char *after(char *text, const char *word) {
    if (!text) return NULL;
    text += strspn(text, " \t");
    size_t length = strlen(word);
    if (strncmp(text, word, length) != 0 || (isalpha(*word) && isalnum((unsigned char)text[length])))
        return NULL;
    return text + length + strspn(text + length, " \t");
}

static bool try_path(xn_compile_job *job, const char *path, open_file *file) {
    xn_job_check(job, xn_file_watch_add(job->context, job->watch, path));
    file->name = path;
    file->identity = identify(job, path);
    return file->identity;
}

/* Files from Windows often name their includes in another letter case. */
static bool try_any_case(xn_compile_job *job, const char *folder, const char *name, open_file *file) {
    if (try_path(job, xn_job_format(job, "%s%s", folder, name), file)) return true;
    char path[XN_PATH_SIZE];
    return snprintf(path, sizeof path, "%s", folder) < XN_PATH_SIZE && xn_find_in_any_case(path, name) &&
           try_path(job, xn_job_format(job, "%s", path), file);
}

static bool lies_under(const char *folder, const char *path) {
    char root[XN_PATH_SIZE], real[XN_PATH_SIZE];
    return xn_real_path(*folder ? folder : ".", root) && xn_real_path(path, real) &&
           xn_part_under(root, real);
}

static bool may_include(const xn_effect_desc *desc, const char *path) {
    if (!desc->content_folder || lies_under(desc->content_folder, path)) return true;
    for (const char *const *folder = desc->include_folders; folder && *folder; folder++)
        if (lies_under(*folder, path)) return true;
    return false;
}

static bool find_include(xn_compile_job *job, const char *name, open_file *file) {
    const char *includer = file->includer->name;
    int folder_length = xn_path_is_absolute(name) ? 0 : (int)(xn_file_name(includer) - includer);
    if (try_any_case(job, xn_job_format(job, "%.*s", folder_length, includer), name, file)) return true;
    for (const char *const *folder = job->desc->include_folders; folder && *folder; folder++)
        if (try_any_case(job, xn_job_format(job, "%s/", *folder), name, file)) return true;
    return false;
}

/* A fault becomes an #error, as it counts only if the preprocessor reaches this line. */
static void include(expansion *state, const open_file *includer, xn_line_origin origin, char *argument) {
    xn_compile_job *job = state->job;
    char *end = *argument == '"' || *argument == '<' ? strpbrk(argument + 1, "\">") : NULL;
    if (!end) return add_line(state, origin, "#error #include needs a file name in quotes");
    *end = 0;
    for (char *slash = argument; (slash = strchr(slash, '\\'));) *slash = '/';
    open_file file = {.includer = includer, .depth = includer->depth + 1};
    if (file.depth > MAX_INCLUDE_DEPTH || ++state->includes > MAX_INCLUDES)
        xn_job_fail(job, XN_BAD_DATA, "includes go over the limit of %d, or of %d deep", MAX_INCLUDES,
                    MAX_INCLUDE_DEPTH);
    if (end - argument > XN_PATH_SIZE || !find_include(job, argument + 1, &file) ||
        !may_include(job->desc, file.name))
        return add_line(state, origin,
                        xn_job_format(job, "#error cannot find \"%.256s\"%s", argument + 1,
                                      job->desc->content_folder ? " within the content folder" : ""));
    for (const open_file *open = includer; open; open = open->includer)
        if (open->identity && !strcmp(open->identity, file.identity)) return;
    /* `#pragma once` defines this guard. */
    add_line(state, origin, xn_job_format(job, "#ifndef %s", file.identity));
    expand(state, &file, read_text(job, file.name));
    add_line(state, origin, "#endif");
}

static void expand_line(expansion *state, const open_file *file, xn_line_origin origin, char *line) {
    char *directive = after(line, "#"), *rest;
    if ((rest = after(directive, "include"))) return include(state, file, origin, rest);
    const char *replacement = line;
    if ((rest = after(directive, "version"))) {
        /* The first versions that have bindings and compile to SPIR-V. */
        replacement = strstr(rest, "es") ? "#version 310 es" : "#version 450";
    } else if (after(after(directive, "pragma"), "once")) {
        replacement = file->includer ? xn_job_format(state->job, "#define %s", file->identity) : "";
    } else if ((rest = after(after(directive, "pragma"), "pass"))) {
        xn_append(state->job, &state->source->passes, &(xn_pass_pragma){rest, origin},
                  sizeof(xn_pass_pragma));
        replacement = "";
    } else if (after(directive, "line")) {
        replacement = "";
    }
    add_line(state, origin, replacement);
}

/* Blanks out comments, so that a directive in one is not taken for real. */
static void blank_comments(char *line, bool *in_comment) {
    for (char *at = line; *at; at++) {
        if (*in_comment) {
            if (at[0] == '*' && at[1] == '/') {
                *in_comment = false;
                *at++ = ' ';
            }
            *at = ' ';
        } else if (at[0] == '"' && strchr(at + 1, '"')) {
            at = strchr(at + 1, '"');
        } else if (at[0] == '/' && at[1] == '/') {
            *at = 0;
            return;
        } else if (at[0] == '/' && at[1] == '*') {
            *in_comment = true;
            *at++ = ' ';
            *at = ' ';
        }
    }
}

static void expand(expansion *state, const open_file *file, const char *text) {
    if ((state->read_size += strlen(text)) > MAX_READ_SIZE)
        xn_job_fail(state->job, XN_BAD_DATA, "the source with its comments is over the limit of 16 MiB");
    if (!strncmp(text, "\xef\xbb\xbf", 3)) text += 3;
    bool in_comment = false;
    xn_line_origin origin = {file->name, 0};
    while (*text) {
        size_t length = strcspn(text, "\r\n");
        check_size(state->job, length);
        char *line = memcpy(xn_job_take(state->job, length + 1), text, length);
        text += length + (text[length] == '\r' && text[length + 1] == '\n' ? 2 : text[length] != 0);
        origin.line++;
        blank_comments(line, &in_comment);
        expand_line(state, file, origin, line);
    }
    if (in_comment) add_line(state, origin, "#error the file ends inside a comment");
}

static bool is_hlsl_path(const char *path) {
    const char *dot = path ? strrchr(path, '.') : NULL;
    return dot && (!strcasecmp(dot, ".hlsl") || !strcasecmp(dot, ".fx"));
}

xn_source *xn_load_source(xn_compile_job *job, const char *path, const char *text, const char *unnamed) {
    xn_source *source = xn_job_take(job, sizeof *source);
    open_file file = {.name = path ? path : unnamed};
    job->name = source->name = file.name;
    xn_shader_language language = job->desc->language;
    source->is_hlsl = language ? language == XN_LANGUAGE_HLSL : is_hlsl_path(path ? path : job->desc->path);
    if (!text) try_path(job, file.name, &file);
    xn_append_text(job, &source->text, "");
    expand(&(expansion){.job = job, .source = source}, &file, text ? text : read_text(job, file.name));
    return source;
}

const char *xn_source_place(xn_compile_job *job, const xn_source *source, unsigned long line) {
    size_t count = source->origins.size / sizeof(xn_line_origin);
    if (!line || !count) return source->name;
    xn_line_origin origin = ((const xn_line_origin *)source->origins.bytes)[XN_MIN(line, count) - 1];
    return xn_job_format(job, "%s:%u", origin.file, origin.line);
}

/* glslang writes "ERROR: 0:LINE: text". */
static const char *locate(xn_compile_job *job, const xn_source *source, const char *message) {
    char *rest;
    unsigned long line = strncmp(message, "0:", 2) ? 0 : strtoul(message + 2, &rest, 10);
    if (!line) return xn_job_format(job, "%s: %s", source->name, message);
    return xn_job_format(job, "%s%s", xn_source_place(job, source, line), rest);
}

void xn_fail_with_log(xn_compile_job *job, const xn_source *source, const char *log) {
    xn_bytes text = {0};
    char *position;
    for (char *line = strtok_r(xn_job_format(job, "%s", log), "\n", &position); line;
         line = strtok_r(NULL, "\n", &position)) {
        if (strstr(line, "compilation errors.") || strstr(line, "compilation terminated")) continue;
        char *message = after(line, "ERROR:");
        if (*line == ' ' && text.size) xn_append_text(job, &text, line);
        if (!message) continue;
        xn_append_text(job, &text, text.size ? "\n" : "");
        xn_append_text(job, &text, locate(job, source, message));
    }
    if (!text.size) xn_job_fail(job, XN_BAD_DATA, "%s", log);
    xn_report(job->context, XN_BAD_DATA, "%s", text.bytes);
    longjmp(job->failed, 1);
}
