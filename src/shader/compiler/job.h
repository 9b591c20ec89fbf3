/* One run of the compiler. All its memory is in one arena, so a failure anywhere simply jumps out. */
#ifndef XN_SHADER_COMPILER_JOB_H
#define XN_SHADER_COMPILER_JOB_H

#include "base/map.h"
#include "shader/effect_file.h"
#include "shader/file_watch.h"

#include <setjmp.h>

/* Growable bytes, always followed by a zero. A zeroed one is empty, and its `bytes` are NULL. */
typedef struct xn_bytes {
    char *bytes;
    size_t size, capacity;
} xn_bytes;

/* Loops over bytes that hold an array. */
#define XN_EACH(type, item, array) /* NOLINTNEXTLINE(bugprone-macro-parentheses): a declaration */           \
    for (type *item = (type *)(array).bytes; (item) && (char *)(item) < (array).bytes + (array).size;        \
         (item)++)

typedef struct xn_compile_job {
    xn_context *context;
    const xn_effect_desc *desc;
    const uint8_t *binary; /* a compiled Direct3D 9 effect that stands in for the source, or NULL */
    size_t binary_size;
    xn_file_watch *watch;
    const char *name; /* of the source in hand, for messages */
    xn_arena arena;
    jmp_buf failed;
    xn_bytes tables[XN_TABLE_COUNT];
    xn_map data_offsets, value_offsets; /* what the data and the values already hold */
    xn_bytes semantics;                 /* of xn_semantic */
    xn_bytes spare_textures;            /* of xn_parameter_record */
    xn_map known;                       /* the binary's parameters, by name */
    xn_map code_spans;                  /* the code records of each SPIR-V module */
    xn_map names;                       /* see xn_keep_name */
    size_t taken;                       /* bytes of the arena */
} xn_compile_job;

void xn_job_free(xn_compile_job *job);

/* Logs "name: text" and ends the job. */
__attribute__((noreturn)) XN_PRINTF(3, 4) void xn_job_fail(xn_compile_job *job, xn_result result,
                                                           const char *format, ...);

/* Ends the job with the result, already logged, unless that is XN_OK. */
void xn_job_check(xn_compile_job *job, xn_result result);

/* Zeroed memory that lasts as long as the job. */
__attribute__((returns_nonnull)) void *xn_job_take(xn_compile_job *job, size_t size);

__attribute__((returns_nonnull)) XN_PRINTF(2, 3) char *xn_job_format(xn_compile_job *job, const char *format,
                                                                     ...);

/* One table of names, for whichever step is running. The first adds `size` zeroed bytes for a new name, and
 * the second gives NULL for one. */
void *xn_keep_name(xn_compile_job *job, const char *name, size_t size);
void *xn_find_name(const xn_compile_job *job, const char *name);
void xn_forget_names(xn_compile_job *job);

/* Appends zeros if `data` is NULL. Returns where the new bytes are, until the next append. */
void *xn_append(xn_compile_job *job, xn_bytes *bytes, const void *data, size_t size);
void xn_append_text(xn_compile_job *job, xn_bytes *bytes, const char *text);

#endif
