#include "shader/compiler/passes.h"

#include "shader/compiler/fx/reader.h"
#include "shader/compiler/unit.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

/* Of one pass, from the description and a `#pragma pass`. */
typedef struct settings {
    const char *technique, *name;
    const char *entries[XN_STAGE_KINDS]; /* NULL for a stage that the pass lacks */
    xn_bytes defines;
} settings;

static void add_define(xn_compile_job *job, settings *plan, const char *define) {
    size_t length = 0;
    while (isalnum((unsigned char)define[length]) || define[length] == '_') length++;
    if (!length || isdigit((unsigned char)*define) || (define[length] && define[length] != '=') ||
        strpbrk(define, "\r\n"))
        xn_job_fail(job, XN_INVALID_ARGUMENT, "the define '%s' is not NAME or NAME=VALUE on one line",
                    define);
    xn_append_text(job, &plan->defines,
                   xn_job_format(job, "#define %.*s %s\n", (int)length, define,
                                 define[length] ? define + length + 1 : "1"));
}

static settings described_pass(xn_compile_job *job) {
    const xn_effect_desc *desc = job->desc;
    settings plan = {.technique = "Default",
                     .entries = {desc->vertex_entry, desc->pixel_entry ? desc->pixel_entry : "main"}};
    if (!desc->vertex_entry && (desc->vertex_path || desc->vertex_source))
        plan.entries[XN_STAGE_VERTEX] = "main";
    const char *extension = desc->path ? strrchr(desc->path, '.') : NULL;
    plan.entries[XN_STAGE_COMPUTE] = desc->compute_entry;
    if (!desc->compute_entry && extension && !strcasecmp(extension, ".comp"))
        plan.entries[XN_STAGE_COMPUTE] = "main";
    xn_append_text(job, &plan.defines, "");
    for (const char *const *define = desc->defines; define && *define; define++)
        add_define(job, &plan, *define);
    return plan;
}

static bool apply_setting(xn_compile_job *job, settings *plan, const char *key, const char *value) {
    if (!strcmp(key, "technique"))
        plan->technique = value;
    else if (!strcmp(key, "name"))
        plan->name = value;
    else if (!strcmp(key, "vertex"))
        plan->entries[XN_STAGE_VERTEX] = value;
    else if (!strcmp(key, "pixel"))
        plan->entries[XN_STAGE_PIXEL] = value;
    else if (!strcmp(key, "compute"))
        plan->entries[XN_STAGE_COMPUTE] = value;
    else if (!strcmp(key, "define"))
        add_define(job, plan, value);
    else
        return false;
    return true;
}

static void apply_pragma(xn_compile_job *job, settings *plan, const xn_pass_pragma *pragma) {
    char *position;
    for (char *word = strtok_r(pragma->words, " \t", &position); word;
         word = strtok_r(NULL, " \t", &position)) {
        char *equals = strchr(word, '=');
        if (equals) *equals = 0;
        if (equals && equals[1] && apply_setting(job, plan, word, equals + 1)) continue;
        job->name = xn_job_format(job, "%s:%u", pragma->origin.file, pragma->origin.line);
        xn_job_fail(job, XN_BAD_DATA,
                    "#pragma pass takes technique=, name=, vertex=, pixel=, compute= and define= with "
                    "values, not '%s'",
                    word);
    }
}

static void add_plan(xn_compile_job *job, xn_bytes *plans, const settings *given, xn_source *const *sources) {
    xn_pass_plan plan = {
        .technique = given->technique, .name = given->name, .is_compute = given->entries[XN_STAGE_COMPUTE]};
    XN_EACH (xn_pass_plan, earlier, *plans)
        if (!strcmp(earlier->technique, plan.technique)) plan.technique = earlier->technique;
    for (size_t i = 0; i < XN_COUNT_OF(plan.stages); i++) {
        const char *entry = !plan.is_compute      ? given->entries[i]
                            : i == XN_STAGE_PIXEL ? given->entries[XN_STAGE_COMPUTE]
                                                  : NULL;
        if (!entry) continue;
        xn_shader_plan *shader = xn_job_take(job, sizeof *shader);
        *shader = (xn_shader_plan){.source = sources[i], .entry = entry, .defines = given->defines.bytes};
        plan.stages[i] = (xn_stage_plan){.shaders = shader, .count = 1};
    }
    xn_append(job, plans, &plan, sizeof plan);
}

static bool mentions_technique(const char *text) {
    while ((text = strpbrk(text, "tT")) && strncasecmp(text, "technique", strlen("technique")) != 0) text++;
    return text;
}

static xn_bytes plan_techniques(xn_compile_job *job, xn_source *source) {
    if (!source->is_hlsl || !mentions_technique(source->text.bytes)) return (xn_bytes){0};
    xn_shader_plan base = {.source = source, .defines = described_pass(job).defines.bytes};
    xn_tokens tokens =
        xn_preprocess(&(xn_unit){.job = job, .source = source, .kind = XN_STAGE_PIXEL, .shader = &base});
    xn_bytes plans = xn_fx_plan_passes(xn_fx_read(job, source, tokens), &base);
    source->is_fx = plans.size;
    return plans;
}

void xn_check_pass_count(xn_compile_job *job, uint64_t count) {
    if (count > XN_MAX_PASSES)
        xn_job_fail(job, XN_BAD_DATA, "there are over %d passes, counting each pair from arrays of shaders",
                    XN_MAX_PASSES);
}

xn_bytes xn_plan_passes(xn_compile_job *job) {
    const xn_effect_desc *desc = job->desc;
    xn_source *source = xn_load_source(job, desc->path, desc->source, "source"),
              *sources[] = {source, source};
    xn_bytes plans = plan_techniques(job, source);
    if (plans.size) return plans;
    size_t pragma_count = source->passes.size / sizeof(xn_pass_pragma);
    xn_check_pass_count(job, pragma_count);
    if (desc->vertex_path || desc->vertex_source)
        sources[XN_STAGE_VERTEX] =
            xn_load_source(job, desc->vertex_path, desc->vertex_source, "vertex_source");
    const char *technique = NULL;
    for (size_t i = 0; i < XN_MAX(pragma_count, 1); i++) {
        settings given = described_pass(job);
        if (technique) given.technique = technique;
        if (pragma_count) apply_pragma(job, &given, (const xn_pass_pragma *)source->passes.bytes + i);
        technique = given.technique;
        add_plan(job, &plans, &given, sources);
    }
    return plans;
}
