/* The compiler's own parsers. glslang is left out: it is not ours, and would take nearly all the time. */
#include "fuzz/target.h"
#include "shader/compiler/builder.h"
#include "shader/compiler/d3d9/d3d9.h"
#include "shader/compiler/fx/reader.h"
#include "shader/compiler/text/size_checks.h"
#include "shader/compiler/unit.h"

#include <stdlib.h>

XN_NOINLINE bool try_work(xn_compile_job *job, void (*work)(xn_compile_job *job)) {
    if (setjmp(job->failed)) return false;
    work(job);
    return true;
}

static void run_job(xn_compile_job job, void (*work)(xn_compile_job *job)) {
    xn_file_watch watch = {0};
    job.context = fuzz_context();
    job.watch = &watch;
    job.name = "input";
    worked(try_work(&job, work));
    xn_job_free(&job);
    xn_file_watch_free(job.context, &watch);
}

static void add_expressions(xn_compile_job *job, const xn_pass_plan *plan) {
    xn_add_states(job, &plan->states, 0);
    for (size_t kind = 0; kind < XN_COUNT_OF(plan->stages); kind++) {
        const xn_stage_plan *stage = &plan->stages[kind];
        xn_add_expression(job, stage->selector);
        for (uint32_t i = 0; i < stage->count; i++)
            XN_EACH (xn_sampler_plan, sampler, stage->shaders[i].samplers)
                xn_add_states(job, &sampler->states, 0);
    }
}

static void rewrite_shader(xn_compile_job *job, xn_shader_plan *shader) {
    xn_unit unit = {.job = job, .source = shader->source, .kind = XN_STAGE_PIXEL, .shader = shader};
    unit.tokens = xn_tokenize(job, shader->source->text.bytes);
    xn_rewrite_tokens(&unit);
    xn_expose_initial_values(&unit);
    xn_join_tokens(job, unit.tokens);
}

static void read_fx(xn_compile_job *job) {
    xn_add_record(job, XN_TABLE_PARAMETERS,
                  &(xn_parameter_record){xn_add_name(job, "Index"), XN_PARAMETER_INT, 1, 1, 3, 0, 16});
    xn_source *source = xn_load_source(job, job->desc->path, job->desc->source, NULL);
    xn_shader_plan base = {.source = source, .entry = "main"};
    xn_check_macros(job, source, "");
    xn_tokens tokens = xn_tokenize(job, source->text.bytes);
    xn_check_tokens(job, source, tokens);
    xn_bytes plans = xn_fx_plan_passes(xn_fx_read(job, source, tokens), &base);
    if (!plans.size) return rewrite_shader(job, &base);
    const xn_pass_plan *first = (const xn_pass_plan *)plans.bytes;
    for (size_t kind = 0; kind < XN_COUNT_OF(first->stages); kind++)
        if (first->stages[kind].count) rewrite_shader(job, first->stages[kind].shaders);
    XN_EACH (xn_pass_plan, plan, plans) add_expressions(job, plan);
}

void fuzz_fx(uint8_t *data, size_t size) {
    char *text = as_text(data, size);
    const xn_effect_desc desc = {
        .path = CONTENT_FOLDER "/input.fx", .source = text, .content_folder = CONTENT_FOLDER};
    run_job((xn_compile_job){.desc = &desc}, read_fx);
    free(text);
}

#if HAS_MOJOSHADER
static void read_d3d9(xn_compile_job *job) {
    xn_bytes plans = xn_plan_d3d9_passes(job);
    XN_EACH (xn_pass_plan, plan, plans) add_expressions(job, plan);
    xn_release(job->context, xn_write_effect_file(job).data);
}

/* The checker, with MojoShader behind it. */
void fuzz_d3d9(uint8_t *data, size_t size) {
    if (xn_is_d3d9_effect(data, size))
        run_job((xn_compile_job){.desc = &(xn_effect_desc){0}, .binary = data, .binary_size = size},
                read_d3d9);
}
#endif
