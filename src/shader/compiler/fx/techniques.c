#include "shader/compiler/fx/reader.h"

#include <string.h>
#include <strings.h>

typedef struct planner {
    xn_fx_reader *reader;
    const xn_shader_plan *base;
    xn_bytes stages; /* of known_stage: what passes have named so far, so that each compiles once */
    xn_bytes passes;
} planner;

typedef struct known_stage {
    const char *text;
    xn_stage_plan plan;
} known_stage;

/* `compile vs_2_0 F(...)`, or Direct3D 10's `CompileShader(vs_4_0, F(...))`. */
static void read_shader(const planner *self, xn_stage_kind kind, xn_bytes *shaders) {
    xn_fx_reader *reader = self->reader;
    bool is_call = xn_fx_accept(reader, "CompileShader");
    xn_fx_expect(reader, is_call ? "(" : "compile");
    if (strncasecmp(reader->at->text, kind == XN_STAGE_VERTEX ? "vs_" : "ps_", 3) != 0)
        xn_fx_fail(reader, kind == XN_STAGE_VERTEX ? "a profile such as vs_3_0" : "a profile such as ps_3_0");
    xn_shader_plan shader = *self->base;
    shader.clamps_colors = xn_fx_take_name(reader)[3] < '3';
    if (is_call) xn_fx_expect(reader, ",");
    shader.entry = xn_fx_take_name(reader);
    xn_fx_expect(reader, "(");
    shader.arguments = xn_fx_skip_to(reader, ")");
    xn_fx_expect(reader, ")");
    if (is_call) xn_fx_expect(reader, ")");
    xn_append(reader->job, shaders, &shader, sizeof shader);
}

static void read_variable(const planner *self, xn_stage_kind kind, xn_bytes *shaders) {
    xn_fx_reader *reader = self->reader;
    XN_EACH (xn_statement, variable, reader->shaders) {
        if (!xn_token_is(variable->first, reader->at->text)) continue;
        xn_token *after = reader->at + 1;
        reader->at = variable->first;
        xn_fx_skip_to(reader, "<=;");
        xn_fx_skip_group(reader, "<", ">");
        xn_fx_expect(reader, "=");
        bool is_array = xn_fx_accept(reader, "{");
        do read_shader(self, kind, shaders);
        while (is_array && xn_fx_accept(reader, ",") && !xn_token_is(reader->at, "}"));
        reader->at = after;
        return;
    }
    xn_fx_fail(reader, "`compile` or the name of a shader");
}

static xn_stage_plan read_stage(planner *self, xn_stage_kind kind) {
    xn_fx_reader *reader = self->reader;
    xn_token *first = reader->at;
    const char *text =
        xn_job_format(reader->job, "%d%s", kind, xn_fx_text(reader->job, xn_fx_skip_to(reader, ";}")));
    XN_EACH (known_stage, known, self->stages)
        if (!strcmp(known->text, text)) return known->plan;
    reader->at = first;
    bool is_enclosed = xn_fx_accept(reader, "( <");
    xn_bytes shaders = {0};
    xn_stage_plan plan = {0};
    if (xn_fx_is_any(reader->at, "compile CompileShader"))
        read_shader(self, kind, &shaders);
    else if (!xn_fx_accept(reader, "NULL"))
        read_variable(self, kind, &shaders);
    if (xn_fx_accept(reader, "[")) {
        plan.selector.source = xn_fx_skip_to(reader, "]");
        xn_fx_expect(reader, "]");
    }
    if (is_enclosed) xn_fx_expect(reader, ") >");
    plan.shaders = (xn_shader_plan *)shaders.bytes;
    plan.count = (uint32_t)(shaders.size / sizeof *plan.shaders);
    xn_append(reader->job, &self->stages, &(known_stage){text, plan}, sizeof(known_stage));
    return plan;
}

/* What comes between `technique` or `pass` and its contents. */
static const char *read_heading(xn_fx_reader *reader) {
    const char *name = xn_fx_is_name(reader->at) ? xn_fx_take_name(reader) : NULL;
    xn_fx_skip_group(reader, "<", ">");
    xn_fx_expect(reader, "{");
    return name;
}

static void read_pass(planner *self, const char *technique) {
    xn_fx_reader *reader = self->reader;
    xn_check_pass_count(reader->job, self->passes.size / sizeof(xn_pass_plan) + 1);
    xn_fx_expect(reader, "pass");
    xn_pass_plan plan = {.technique = technique, .name = read_heading(reader)};
    while (!xn_fx_accept(reader, "}")) {
        xn_stage_kind kind =
            xn_fx_is_any(reader->at, "VertexShader SetVertexShader") ? XN_STAGE_VERTEX : XN_STAGE_PIXEL;
        if (xn_fx_accept(reader, "VertexShader PixelShader SetVertexShader SetPixelShader")) {
            xn_fx_accept(reader, "=");
            plan.stages[kind] = read_stage(self, kind);
        } else if (xn_fx_accept(reader, "SetGeometryShader")) {
            xn_fx_expect(reader, "(");
            xn_fx_expect(reader, "NULL");
            xn_fx_expect(reader, ")");
        } else if (!xn_fx_accept(reader, ";")) {
            xn_fx_read_state(reader, &plan.states);
        }
    }
    xn_fx_accept(reader, ";");
    xn_append(reader->job, &self->passes, &plan, sizeof plan);
}

xn_bytes xn_fx_plan_passes(xn_fx_reader *self, const xn_shader_plan *base) {
    planner state = {.reader = self, .base = base};
    unsigned number = 0;
    XN_EACH (xn_statement, technique, self->techniques) {
        self->at = technique->first;
        const char *name = read_heading(self);
        if (!name) name = xn_job_format(self->job, "Technique%u", number);
        do read_pass(&state, name);
        while (!xn_fx_accept(self, "}"));
        number++;
    }
    self->job->name = self->source->name;
    return state.passes;
}
