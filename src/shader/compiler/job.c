#include "shader/compiler/job.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static const size_t MOST_MEMORY = (size_t)2 << 30;

void xn_job_fail(xn_compile_job *job, xn_result result, const char *format, ...) {
    char text[XN_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    xn_report(job->context, result, "%s: %s", job->name, text);
    longjmp(job->failed, 1);
}

void xn_job_check(xn_compile_job *job, xn_result result) {
    if (result != XN_OK) longjmp(job->failed, 1);
}

void xn_job_free(xn_compile_job *job) {
    xn_map *maps[] = {&job->data_offsets, &job->value_offsets, &job->code_spans, &job->known, &job->names};
    for (size_t i = 0; i < XN_COUNT_OF(maps); i++) xn_map_free(job->context, maps[i], NULL, NULL);
    xn_arena_free(job->context, &job->arena);
}

void *xn_job_take(xn_compile_job *job, size_t size) {
    if (size > MOST_MEMORY - job->taken)
        xn_job_fail(job, XN_BAD_DATA, "compiling the effect goes over the limit of 2 GiB of memory");
    job->taken += xn_align(size, 16);
    void *memory = xn_arena_take(job->context, &job->arena, size);
    if (!memory) longjmp(job->failed, 1);
    return memset(memory, 0, size);
}

char *xn_job_format(xn_compile_job *job, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = xn_job_take(job, size);
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

void *xn_find_name(const xn_compile_job *job, const char *name) {
    return xn_map_find(&job->names, name, strlen(name));
}

void *xn_keep_name(xn_compile_job *job, const char *name, size_t size) {
    void *kept = xn_find_name(job, name);
    if (!kept)
        xn_job_check(
            job, xn_map_add(job->context, &job->names, name, strlen(name), kept = xn_job_take(job, size)));
    return kept;
}

void xn_forget_names(xn_compile_job *job) { xn_map_free(job->context, &job->names, NULL, NULL); }

void *xn_append(xn_compile_job *job, xn_bytes *bytes, const void *data, size_t size) {
    if (bytes->size + size > XN_MAX_EFFECT_FILE_SIZE)
        xn_job_fail(job, XN_BAD_DATA, "the effect is over the limit of 64 MiB");
    if (!bytes->bytes || bytes->size + size >= bytes->capacity) {
        bytes->capacity = 2 * (bytes->size + size) + 64;
        char *grown = xn_job_take(job, bytes->capacity);
        if (bytes->bytes) memcpy(grown, bytes->bytes, bytes->size);
        bytes->bytes = grown;
    }
    char *end = bytes->bytes + bytes->size;
    if (data) memcpy(end, data, size);
    bytes->size += size;
    return end;
}

void xn_append_text(xn_compile_job *job, xn_bytes *bytes, const char *text) {
    xn_append(job, bytes, text, strlen(text));
}
