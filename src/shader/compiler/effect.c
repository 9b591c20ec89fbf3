/* The compiler's entry: from an effect's description to its file. */
#include "base/float_mode.h"
#include "shader/compile.h"
#include "shader/compiler/builder.h"
#include "shader/compiler/d3d9/d3d9.h"
#include "shader/compiler/spirv/emit.h"
#include "shader/compiler/unit.h"

#include <string.h>

static void check_capabilities(const xn_unit *unit) {
    for (const xn_op *op = unit->declared->first; op != unit->declared->globals_end; op = op->next) {
        if (op->code == SpvOpCapability &&
            (op->words[0] == SpvCapabilityClipDistance || op->words[0] == SpvCapabilityCullDistance))
            xn_job_fail(unit->job, XN_NOT_SUPPORTED,
                        "clip and cull distances are not supported: discard in the pixel shader");
        if (op->code == SpvOpDecorate &&
            (op->words[1] == SpvDecorationComponent || op->words[1] == SpvDecorationIndex) && op->words[2])
            xn_job_fail(unit->job, XN_NOT_SUPPORTED,
                        "'%s' has a layout with a component or an index, which is not supported",
                        xn_spirv_name(unit->declared, op->words[0], XN_NO_MEMBER));
        if ((op->code == SpvOpTypeFloat || op->code == SpvOpTypeInt) && op->words[1] != 32)
            xn_job_fail(unit->job, XN_NOT_SUPPORTED, "%u-bit numbers are not supported", op->words[1]);
    }
}

/* In HLSL a remainder has the sign of the dividend, and glslang gives it that of the divisor. Vulkan
 * leaves both integer instructions undefined for negative operands, but not a division. */
static void mend_remainders(xn_spirv *code) {
    for (xn_op *op = code->globals_end; op; op = op->next) {
        if (op->code == SpvOpFMod) op->code = SpvOpFRem;
        if (op->code != SpvOpSMod) continue;
        xn_place at = {code, op};
        uint32_t type = op->words[0], x = op->words[2], y = op->words[3];
        xn_yield(at, XN_EMIT(at, ISub, type, x, XN_EMIT(at, IMul, type, y, XN_EMIT(at, SDiv, type, x, y))));
    }
}

static xn_unit *compile_shader(xn_compile_job *job, xn_shader_plan *shader, xn_stage_kind kind) {
    xn_unit *unit = xn_job_take(job, sizeof *unit);
    *unit =
        (xn_unit){.job = job, .source = shader->source, .kind = kind, .shader = shader, .record.kind = kind};
    xn_run_glslang(unit);
    check_capabilities(unit);
    return unit;
}

/* A shader goes through glslang once, and each pass edits its own copy of the code. */
static xn_unit *start_unit(xn_compile_job *job, const xn_pass_plan *plan, xn_stage_kind kind,
                           uint32_t choice) {
    if (!plan->stages[kind].count) return NULL;
    xn_shader_plan *shader = &plan->stages[kind].shaders[choice];
    job->name = shader->source->name;
    if (!shader->compiled)
        shader->compiled = compile_shader(job, shader, plan->is_compute ? XN_STAGE_COMPUTE : kind);
    xn_unit *unit = memcpy(xn_job_take(job, sizeof *unit), shader->compiled, sizeof *unit);
    unit->code =
        xn_spirv_parse(job, (uint32_t *)unit->optimized.bytes, unit->optimized.size / sizeof(uint32_t));
    if (unit->source->is_hlsl) mend_remainders(unit->code);
    xn_restore_loose_uniforms(unit);
    if (kind == XN_STAGE_VERTEX) xn_place_vertex_inputs(unit);
    return unit;
}

static void add_stage(xn_unit *unit) {
    unit->record.code = xn_add_code(unit);
    xn_add_record(unit->job, XN_TABLE_STAGES, &unit->record);
}

static xn_pass_record compile_variant(xn_compile_job *job, const xn_pass_plan *plan, uint32_t variant) {
    uint32_t first_stage = xn_record_count(job, XN_TABLE_STAGES),
             first_state = xn_record_count(job, XN_TABLE_STATES);
    uint32_t first_binding = xn_record_count(job, XN_TABLE_BINDINGS),
             pixel_shaders = plan->stages[XN_STAGE_PIXEL].count;
    if (!pixel_shaders)
        xn_job_fail(job, XN_NOT_SUPPORTED, "pass %s of technique %s has no pixel shader", plan->name,
                    plan->technique);
    xn_unit *vertex = start_unit(job, plan, XN_STAGE_VERTEX, variant / pixel_shaders);
    xn_unit *pixel = start_unit(job, plan, XN_STAGE_PIXEL, variant % pixel_shaders);
    if (plan->is_compute)
        xn_describe_work_group(pixel);
    else
        xn_link_varyings(vertex, pixel);
    xn_place_blocks(vertex, pixel);
    xn_place_textures(vertex, pixel);
    xn_add_states(job, &plan->states, 0);
    if (vertex) {
        xn_apply_position_uniforms(vertex);
        add_stage(vertex);
    }
    add_stage(pixel);
    return (xn_pass_record){.name = xn_add_name(job, plan->name),
                            .stages = xn_records_since(job, XN_TABLE_STAGES, first_stage),
                            .bindings = xn_records_since(job, XN_TABLE_BINDINGS, first_binding),
                            .states = xn_records_since(job, XN_TABLE_STATES, first_state)};
}

static uint32_t choices(const xn_pass_plan *plan, size_t kind) { return XN_MAX(plan->stages[kind].count, 1); }

static xn_pass_record compile_pass(xn_compile_job *job, const xn_pass_plan *plan) {
    xn_pass_record record = compile_variant(job, plan, 0);
    uint32_t variants = choices(plan, 0) * choices(plan, 1), first = xn_record_count(job, XN_TABLE_PASSES);
    if (variants == 1) return record;
    xn_add_record(job, XN_TABLE_PASSES, &record);
    for (uint32_t i = 1; i < variants; i++) {
        xn_pass_record variant = compile_variant(job, plan, i);
        xn_add_record(job, XN_TABLE_PASSES, &variant);
    }
    record.first_variant = first;
    for (size_t i = 0; i < XN_COUNT_OF(plan->stages); i++) {
        record.choices[i] = choices(plan, i);
        record.selectors[i] = xn_add_expression(job, plan->stages[i].selector);
    }
    return record;
}

static void add_technique(xn_compile_job *job, const xn_bytes *plans, const char *name) {
    xn_bytes records = {0};
    uint32_t count = 0;
    XN_EACH (xn_pass_plan, plan, *plans) {
        if (plan->technique != name) continue;
        if (!plan->name) plan->name = xn_job_format(job, "Pass%u", count);
        xn_pass_record record = compile_pass(job, plan);
        xn_append(job, &records, &record, sizeof record);
        plan->technique = NULL;
        count++;
    }
    xn_add_record(
        job, XN_TABLE_TECHNIQUES,
        &(xn_technique_record){xn_add_name(job, name), {xn_record_count(job, XN_TABLE_PASSES), count}});
    XN_EACH (xn_pass_record, record, records) xn_add_record(job, XN_TABLE_PASSES, record);
}

static xn_compiled_effect compile_effect(xn_compile_job *job) {
#ifdef XN_HAS_MOJOSHADER
    xn_bytes plans = job->binary ? xn_plan_d3d9_passes(job) : xn_plan_passes(job);
#else
    xn_bytes plans = xn_plan_passes(job);
#endif
    uint64_t passes = 0;
    XN_EACH (xn_pass_plan, plan, plans) {
        uint64_t variants = (uint64_t)choices(plan, 0) * choices(plan, 1);
        passes += variants + (variants > 1);
    }
    xn_check_pass_count(job, passes);
    XN_EACH (xn_pass_plan, plan, plans)
        if (plan->technique) add_technique(job, &plans, plan->technique);
    return xn_write_effect_file(job);
}

XN_NOINLINE xn_result try_to_compile(xn_compile_job *job, xn_compiled_effect *compiled) {
    if (setjmp(job->failed)) return job->context->last_error;
    *compiled = compile_effect(job);
    return XN_OK;
}

xn_result xn_compiler_module_run(xn_context *context, const xn_effect_desc *desc, const void *binary,
                                 size_t binary_size, xn_file_watch *watch, xn_compiled_effect *compiled) {
    xn_compile_job job = {.context = context,
                          .desc = desc,
                          .binary = binary,
                          .binary_size = binary_size,
                          .watch = watch,
                          .name = desc->path};
    xn_float_mode callers = xn_enter_standard_float_mode();
    xn_result result = try_to_compile(&job, compiled);
    xn_leave_standard_float_mode(callers);
    xn_job_free(&job);
    return result;
}
