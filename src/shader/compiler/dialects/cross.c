/* Runs SPIRV-Cross, and edits its text where it has no option. */
#include "shader/compiler/dialects/dialects.h"

#include <ctype.h>
#include <string.h>

static spvc_result set_options(spvc_compiler compiler, xn_stage_kind kind, const xn_cross_option *settings,
                               size_t count) {
    spvc_compiler_options options;
    spvc_result result = spvc_compiler_create_compiler_options(compiler, &options);
    if (result != SPVC_SUCCESS) return result;
    spvc_compiler_options_set_bool(options, SPVC_COMPILER_OPTION_FORCE_ZERO_INITIALIZED_VARIABLES, true);
    /* Otherwise a sample can move into one side of a ?:, where it has no derivatives. */
    spvc_compiler_options_set_bool(options, SPVC_COMPILER_OPTION_FORCE_TEMPORARY, kind == XN_STAGE_PIXEL);
    for (size_t i = 0; i < count; i++)
        spvc_compiler_options_set_uint(options, settings[i].option, settings[i].value);
    return spvc_compiler_install_compiler_options(compiler, options);
}

const char *xn_cross_compile(xn_translation *self, spvc_backend backend, const xn_cross_option *options,
                             size_t option_count, void (*prepare)(spvc_compiler, const xn_translation *)) {
    xn_compile_job *job = self->unit.job;
    xn_bytes spirv = xn_spirv_write(self->unit.code, true);
    spvc_context cross;
    spvc_parsed_ir parsed;
    spvc_compiler compiler;
    const char *text = NULL;
    if (spvc_context_create(&cross)) xn_job_fail(job, XN_OUT_OF_MEMORY, "cannot start SPIRV-Cross");
    bool failed =
        spvc_context_parse_spirv(cross, (const SpvId *)spirv.bytes, spirv.size / sizeof(SpvId), &parsed) ||
        spvc_context_create_compiler(cross, backend, parsed, SPVC_CAPTURE_MODE_TAKE_OWNERSHIP, &compiler) ||
        set_options(compiler, self->unit.kind, options, option_count);
    if (!failed && prepare) prepare(compiler, self);
    if (!failed) failed = spvc_compiler_compile(compiler, &text);
    if (failed) text = spvc_context_get_last_error_string(cross);
    char *copy = xn_arena_take(job->context, &job->arena, strlen(text) + 1);
    if (copy) memcpy(copy, text, strlen(text) + 1);
    spvc_context_destroy(cross);
    xn_job_check(job, copy ? XN_OK : XN_OUT_OF_MEMORY);
    if (failed) xn_refuse(self, "SPIRV-Cross says: %s", copy);
    return copy;
}

const char *xn_replace_text(xn_compile_job *job, const char *text, const char *old, const char *replacement) {
    xn_bytes result = {0};
    const char *done = text;
    for (const char *at = text; (at = strstr(at, old)); at += strlen(old)) {
        if (at > text && (isalnum((unsigned char)at[-1]) || at[-1] == '_')) continue;
        xn_append(job, &result, done, (size_t)(at - done));
        xn_append_text(job, &result, replacement);
        done = at + strlen(old);
    }
    if (done == text) return text;
    xn_append_text(job, &result, done);
    return result.bytes;
}
