#include "shader/compiler/fx/reader.h"
#include "shader/compiler/text/size_checks.h"
#include "shader/compiler/unit.h"

#include <glslang/Include/glslang_c_interface.h>
#include <glslang/Public/resource_limits_c.h>
#include <pthread.h>
#include <string.h>

typedef enum goal { PREPROCESS, KEEP_DECLARATIONS, OPTIMIZE } goal;

/* What glslang made, copied so that its objects can be deleted before the job may fail. */
typedef struct outcome {
    bool succeeded;
    char *bytes; /* text, SPIR-V or the log; NULL if there was no memory */
    size_t size;
} outcome;

static outcome keep(xn_compile_job *job, bool succeeded, const void *data, size_t size) {
    char *bytes = xn_arena_take(job->context, &job->arena, size);
    return (outcome){succeeded, bytes ? memcpy(bytes, data, size) : NULL, size};
}

static outcome keep_text(xn_compile_job *job, bool succeeded, const char *text) {
    return keep(job, succeeded, text, strlen(text) + 1);
}

static outcome generate(xn_compile_job *job, glslang_shader_t *shader, const glslang_input_t *input,
                        goal wanted) {
    glslang_program_t *program = glslang_program_create();
    glslang_program_add_shader(program, shader);
    outcome result;
    if (glslang_program_link(program, (int)input->messages)) {
        glslang_spv_options_t options = {.disable_optimizer = wanted != OPTIMIZE, .optimize_size = true};
        glslang_program_SPIRV_generate_with_options(program, input->stage, &options);
        result = keep(job, true, glslang_program_SPIRV_get_ptr(program),
                      glslang_program_SPIRV_get_size(program) * sizeof(uint32_t));
    } else {
        result = keep_text(job, false, glslang_program_get_info_log(program));
    }
    glslang_program_delete(program);
    return result;
}

/* The C API cannot name an entry point, and HLSL has no default. A shader of no fixed language takes
 * its language from each call's flags, and a first call as GLSL leaves "main" behind. */
static void name_hlsl_entry(glslang_shader_t *shader, glslang_input_t *input) {
    glslang_input_t hlsl = *input;
    input->code = "";
    input->messages = GLSLANG_MSG_SPV_RULES_BIT | GLSLANG_MSG_VULKAN_RULES_BIT;
    glslang_shader_preprocess(shader, input);
    *input = hlsl;
}

static outcome run(xn_unit *unit, const char *text, goal wanted) {
    unsigned messages = GLSLANG_MSG_SPV_RULES_BIT | GLSLANG_MSG_VULKAN_RULES_BIT;
    bool is_hlsl = unit->source->is_hlsl;
    if (is_hlsl) messages |= GLSLANG_MSG_READ_HLSL_BIT | GLSLANG_MSG_HLSL_LEGALIZATION_BIT;
    glslang_input_t input = {.language = is_hlsl ? GLSLANG_SOURCE_NONE : GLSLANG_SOURCE_GLSL,
                             .stage = (glslang_stage_t[]){GLSLANG_STAGE_VERTEX, GLSLANG_STAGE_FRAGMENT,
                                                          GLSLANG_STAGE_COMPUTE}[unit->kind],
                             .client = GLSLANG_CLIENT_VULKAN,
                             .client_version = GLSLANG_TARGET_VULKAN_1_0,
                             .target_language = GLSLANG_TARGET_SPV,
                             .target_language_version = GLSLANG_TARGET_SPV_1_0,
                             .code = text,
                             .default_version = 450,
                             .default_profile = GLSLANG_NO_PROFILE,
                             .messages = (glslang_messages_t)messages,
                             .resource = glslang_default_resource()};
    const char *preamble =
        xn_job_format(unit->job, "#define XN_%s 1\n%s",
                      (const char *[]){"VERTEX", "PIXEL", "COMPUTE"}[unit->kind], unit->shader->defines);
    glslang_shader_t *shader = glslang_shader_create(&input);
    if (wanted == PREPROCESS)
        glslang_shader_set_preamble(shader, preamble);
    else if (is_hlsl)
        name_hlsl_entry(shader, &input);
    glslang_shader_set_options(shader, GLSLANG_SHADER_AUTO_MAP_BINDINGS | GLSLANG_SHADER_AUTO_MAP_LOCATIONS |
                                           (is_hlsl ? 0 : GLSLANG_SHADER_VULKAN_RULES_RELAXED));
    outcome result;
    if (!glslang_shader_preprocess(shader, &input) ||
        (wanted != PREPROCESS && !glslang_shader_parse(shader, &input)))
        result = keep_text(unit->job, false, glslang_shader_get_info_log(shader));
    else if (wanted == PREPROCESS)
        result = keep_text(unit->job, true, glslang_shader_get_preprocessed_code(shader));
    else
        result = generate(unit->job, shader, &input, wanted);
    glslang_shader_delete(shader);
    xn_job_check(unit->job, result.bytes ? XN_OK : XN_OUT_OF_MEMORY);
    if (!result.succeeded) xn_fail_with_log(unit->job, unit->source, result.bytes);
    return result;
}

static xn_spirv *compile_declarations(xn_unit *unit) {
    outcome result = run(unit, xn_join_tokens(unit->job, unit->tokens), KEEP_DECLARATIONS);
    return xn_spirv_parse(unit->job, (uint32_t *)result.bytes, result.size / sizeof(uint32_t));
}

static void initialize(void) { glslang_initialize_process(); }

xn_tokens xn_preprocess(xn_unit *unit) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, initialize);
    xn_check_macros(unit->job, unit->source, unit->shader->defines);
    xn_tokens tokens = xn_tokenize(unit->job, run(unit, unit->source->text.bytes, PREPROCESS).bytes);
    xn_check_tokens(unit->job, unit->source, tokens);
    return tokens;
}

void xn_rewrite_tokens(xn_unit *unit) {
    if (unit->source->is_hlsl) {
        xn_fx_reader *reader = xn_fx_read(unit->job, unit->source, unit->tokens);
        unit->shader->samplers = reader->samplers;
        unit->tokens = xn_fx_finish(reader, unit->shader);
    }
    xn_rename_entry(unit);
    if (unit->source->is_hlsl) xn_annotate_semantics(unit);
}

void xn_run_glslang(xn_unit *unit) {
    unit->tokens = xn_preprocess(unit);
    xn_rewrite_tokens(unit);
    unit->declared = compile_declarations(unit);
    xn_check_variables(unit->declared);
    outcome optimized = run(unit, xn_join_tokens(unit->job, unit->tokens), OPTIMIZE);
    unit->optimized = (xn_bytes){.bytes = optimized.bytes, .size = optimized.size};
    if (xn_expose_initial_values(unit)) unit->initial = compile_declarations(unit);
}
