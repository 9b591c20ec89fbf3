/* Keeps the instructions of MojoShader's GLSL ES, and declares their registers our own way. */
#include "shader/compiler/d3d9/d3d9.h"
#include "shader/compiler/ports/semantics.h"

#define MOJOSHADER_NO_VERSION_INCLUDE
#include <mojoshader.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The last two lines give Direct3D's results for a negative number and for a zero vector. */
static const char prelude[] =
    "#version 450\n"
    "#define texture2D texture\n#define texture3D texture\n#define textureCube texture\n"
    "#define texture2DProj textureProj\n#define texture3DProj textureProj\n"
    "#define texture2DLod textureLod\n#define texture3DLod textureLod\n#define textureCubeLod textureLod\n"
    "#define texture2DGrad textureGrad\n#define texture3DGrad textureGrad\n#define textureCubeGrad "
    "textureGrad\n"
    "#define log2(x) log2(abs(x))\n"
    "#define normalize(v) ((v) * inversesqrt(max(dot(vec3(v), vec3(v)), 1e-37)))\n";

typedef struct translation {
    xn_d3d9_writer *writer;
    const MOJOSHADER_parseData *parsed;
    xn_bytes floats; /* what its constants stand for */
    xn_bytes start;  /* what runs first */
} translation;

static uint32_t location_of(xn_compile_job *job, unsigned usage, unsigned index) {
    static const char *const usages[] = {"POSITION", "BLENDWEIGHT", "BLENDINDICES", "NORMAL",     "PSIZE",
                                         "TEXCOORD", "TANGENT",     "BINORMAL",     "TESSFACTOR", "POSITIONT",
                                         "COLOR",    "FOG",         "DEPTH",        "SAMPLE"};
    if (usage >= XN_COUNT_OF(usages)) xn_d3d9_damaged(job, "a shader's semantic is unknown");
    return xn_semantic_to_location(job, (xn_semantic){usages[usage], index});
}

static const char *after(const char *text, const char *start) {
    return text && !strncmp(text, start, strlen(start)) ? text + strlen(start) : NULL;
}

static unsigned number_at(const char *text) { return (unsigned)strtoul(text, NULL, 10); }

static void write_constant(const translation *self, unsigned number) {
    const MOJOSHADER_constant *constant = self->parsed->constants,
                              *end = constant + self->parsed->constant_count;
    while (constant < end && (constant->type != MOJOSHADER_UNIFORM_FLOAT || constant->index != (int)number))
        constant++;
    for (int i = 0; i < 4; i++) {
        float value = constant < end ? ((const float *)self->floats.bytes)[(size_t)constant->value.f[i]] : 0;
        XN_D3D9_WRITE(self->writer, "%s%s", i ? ", " : "vec4(", xn_d3d9_float_text(self->writer->job, value));
    }
    XN_D3D9_WRITE(self->writer, ")");
}

static void write_define(const translation *self, const char *name) {
    xn_d3d9_writer *out = self->writer;
    const char *rest = after(name, "ARRAYBASE_"), *sets = "bic", *set;
    if (rest) return xn_d3d9_write_array(out, number_at(rest));
    if (!(rest = after(name, "vs_")) && !(rest = after(name, "ps_"))) return;
    const char *alone = xn_job_format(out->job, "%.*s", (int)strcspn(name, " "), name);
    if (*rest && (set = strchr(sets, *rest)))
        xn_d3d9_write_register(out, alone, (xn_d3d9_set)(set - sets), number_at(rest + 1));
    else if (after(rest, "oC"))
        XN_D3D9_WRITE(out, "layout(location = %u) out vec4 %s;\n", number_at(rest + 2), alone);
    else
        XN_D3D9_WRITE(out, "#define %s\n", name);
}

static void write_uniform(const translation *self, const char *line) {
    xn_d3d9_writer *out = self->writer;
    const char *array = strstr(line, "_const_array_");
    if (after(line, "uniform sampler")) {
        XN_D3D9_WRITE(out, "layout(binding = %u) %s\n", number_at(strrchr(line, 's') + 1), line);
    } else if (array) {
        unsigned first = number_at(array + strlen("_const_array_")),
                 count = number_at(strrchr(line, '[') + 1);
        XN_D3D9_WRITE(out, "%.*s = vec4[]", (int)strlen(line) - (int)strlen("uniform ;"),
                      line + strlen("uniform "));
        for (unsigned i = 0; i < count; i++) {
            XN_D3D9_WRITE(out, "%s", i ? ", " : "(");
            write_constant(self, first + i);
        }
        XN_D3D9_WRITE(out, ");\n");
    }
}

/* Its name is io_USAGE_INDEX. */
static void write_varying(translation *self, const char *name) {
    xn_compile_job *job = self->writer->job;
    unsigned usage = number_at(name + strlen("io_")), index = number_at(strrchr(name, '_') + 1);
    bool is_output = self->parsed->shader_type == MOJOSHADER_TYPE_VERTEX;
    const char *type = is_output && usage == MOJOSHADER_USAGE_FOG ? "float" : "vec4";
    XN_D3D9_WRITE(self->writer, "layout(location = %u) %s %s %s\n", location_of(job, usage, index),
                  is_output ? "out" : "in", type, name);
    if (is_output)
        xn_append_text(job, &self->start,
                       xn_job_format(job, "io_%u_%u = %s(vec4(0, 0, 0, 1));\n", usage, index, type));
}

static void write_instruction(const translation *self, char *line) {
    xn_d3d9_writer *out = self->writer;
    const char *counter = after(line, "for (int aL = "), *killer = after(line, "if (any(lessThan(");
    if (counter) { /* MojoShader's bound holds only for a step of 1. */
        int length = (int)strcspn(counter, ".");
        XN_D3D9_WRITE(out, "for (int aL = %.*s.y, left = %.*s.x; left > 0; left--, aL += %.*s.z) {\n", length,
                      counter, length, counter, length, counter);
    } else if (killer) { /* It leaves out w. */
        XN_D3D9_WRITE(out, "if (any(lessThan(%.*s, vec4(0)))) discard;\n", (int)strcspn(killer, "."), killer);
    } else {
        for (char *array, *base, *end; (array = strstr(line, "s_uniforms_vec4[")) &&
                                       (base = strstr(array, "ARRAYBASE_")) && (end = strchr(base, ']'));) {
            XN_D3D9_WRITE(out, "%.*sxn_array%u(", (int)(array - 1 - line), line,
                          number_at(base + strlen("ARRAYBASE_")));
            *end = ')';
            line = strchr(array, '[') + 1;
        }
        XN_D3D9_WRITE(out, "%s\n", line);
    }
}

static void write_line(translation *self, char *line) {
    xn_d3d9_writer *out = self->writer;
    const char *rest;
    if ((rest = after(line, "#define "))) {
        write_define(self, rest);
    } else if (after(line, "uniform ")) {
        write_uniform(self, line);
    } else if (after(line, "varying ") && (rest = strstr(line, "io_"))) {
        write_varying(self, rest);
    } else if ((rest = after(line, "const vec4 "))) {
        XN_D3D9_WRITE(out, "vec4 %.*s = ", (int)strcspn(rest, " "), rest);
        write_constant(self, number_at(rest + strlen("vs_c")));
        XN_D3D9_WRITE(out, ";\n");
    } else if (after(line, "vec4 ps_vPos")) {
        XN_D3D9_WRITE(out, "layout(location = %u) in vec4 ps_vPos;\n",
                      xn_semantic_to_location(out->job, (xn_semantic){"VPOS", 0}));
    } else if (after(line, "void main(")) {
        XN_D3D9_WRITE(out, "void xn_shader()\n");
    } else if (*line != '#' && !after(line, "precision ") && !after(line, "attribute ")) {
        write_instruction(self, line);
    }
}

/* It does not always survive a failed allocation, so that ends the job. All its memory is the job's. */
static void *take(int size, void *job) { return xn_job_take(job, (size_t)size); }

static void keep(void *memory, void *job) {
    (void)memory;
    (void)job;
}

static const MOJOSHADER_parseData *parse(xn_compile_job *job, xn_bytes bytecode) {
    const MOJOSHADER_parseData *parsed =
        MOJOSHADER_parse(MOJOSHADER_PROFILE_GLSLES, NULL, (const unsigned char *)bytecode.bytes,
                         (unsigned)bytecode.size, NULL, 0, NULL, 0, take, keep, job);
    if (parsed->error_count)
        xn_job_fail(job, XN_BAD_DATA, "a shader cannot be translated: %s", parsed->errors[0].error);
    return parsed;
}

xn_shader_plan xn_d3d9_translate(xn_cursor shader, xn_stage_kind kind, const xn_bytes *symbols) {
    xn_compile_job *job = shader.job;
    xn_d3d9_writer writer = {.job = job, .symbols = *symbols};
    translation self = {.writer = &writer};
    self.parsed = parse(job, xn_d3d9_check_bytecode(shader, kind, symbols, &self.floats));
    xn_cursor preshader = xn_find_comment(shader, "PRES");
    if (preshader.bytes) {
        writer.preshader = xn_d3d9_read_preshader(preshader);
        xn_d3d9_write_preshader(&writer);
    }
    for (int i = 0; kind == XN_STAGE_VERTEX && i < self.parsed->attribute_count; i++) {
        const MOJOSHADER_attribute *input = &self.parsed->attributes[i];
        XN_D3D9_WRITE(&writer, "layout(location = %u) in vec4 %s;\n",
                      location_of(job, (unsigned)input->usage, (unsigned)input->index), input->name);
    }
    char *position;
    for (char *line = strtok_r(xn_job_format(job, "%s", self.parsed->output), "\r\n\t", &position); line;
         line = strtok_r(NULL, "\r\n\t", &position))
        write_line(&self, line);
    XN_D3D9_WRITE(&writer, "void main() {\n%sxn_shader();\n}\n", self.start.size ? self.start.bytes : "");

    xn_source *source = xn_job_take(job, sizeof *source);
    *source = (xn_source){.name = job->name, .is_fx = true};
    xn_shader_plan plan = {
        .source = source, .entry = "main", .defines = "", .clamps_colors = self.parsed->major_ver < 3};
    xn_append_text(
        job, &source->text,
        xn_job_format(job, "%s%s%s", prelude, xn_d3d9_block(&writer, &plan.values), writer.text.bytes));
    return plan;
}
