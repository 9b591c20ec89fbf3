/* Adds a stage's code in each dialect that is asked for, or the reason why there is none. */
#include "shader/compiler/dialects/dialects.h"

#include "shader/compiler/builder.h"

#include <stdarg.h>
#include <stdio.h>

void xn_refuse(xn_translation *self, const char *format, ...) {
    char text[XN_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    self->reason = xn_job_format(self->unit.job, "%s", text);
    longjmp(self->refused, 1);
}

static xn_bytes write_for_vulkan(xn_translation *self) {
    xn_count_instances_from_zero(&self->unit);
    xn_clamp_references(self->unit.code);
    return xn_spirv_write(self->unit.code, false);
}

XN_NOINLINE void translate(xn_translation *self) {
    static xn_bytes (*const writers[XN_DIALECT_COUNT])(xn_translation *) = {
        [XN_DIALECT_SPIRV] = write_for_vulkan,   [XN_DIALECT_GLSL] = xn_write_glsl,
        [XN_DIALECT_GLSL_ES] = xn_write_glsl,    [XN_DIALECT_SDL_SPIRV] = xn_write_for_sdl,
        [XN_DIALECT_SDL_MSL] = xn_write_for_sdl, [XN_DIALECT_WEBGPU_SPIRV] = xn_write_for_webgpu,
        [XN_DIALECT_HLSL_5] = xn_write_hlsl_5,   [XN_DIALECT_D3D9_BYTECODE] = xn_write_model_3};
    if (setjmp(self->refused)) return;
    if (self->is_outline && self->unit.record.storage_slots >> XN_OUTLINE_SLOT)
        xn_refuse(self, "it leaves no storage slot for the lines");
    xn_bytes code = writers[self->record.dialect](self);
    self->record.data = xn_add_data(self->unit.job, code.bytes, code.size);
}

static void add_dialect(const xn_unit *unit, const xn_bytes *spirv, xn_dialect dialect, bool is_outline) {
    xn_compile_job *job = unit->job;
    xn_translation self = {.unit = *unit, .record.dialect = dialect, .is_outline = is_outline};
    self.unit.code = xn_spirv_parse(job, (uint32_t *)spirv->bytes, spirv->size / sizeof(uint32_t));
    xn_spirv_keep_names(self.unit.code);
    translate(&self);
    self.record.added_uniform_slots = self.unit.record.uniform_slots & ~unit->record.uniform_slots;
    if (self.reason)
        self.record = (xn_code_record){.dialect = dialect | XN_REFUSED_DIALECT,
                                       .data = xn_add_data(job, self.reason, strlen(self.reason))};
    if (is_outline) self.record.dialect |= XN_OUTLINE_FORM;
    xn_add_record(job, XN_TABLE_CODE, &self.record);
}

static bool needs_outline_form(const xn_unit *unit, xn_dialect dialect) {
    return unit->kind == XN_STAGE_VERTEX &&
           (xn_has_outline_forms(dialect) ||
            (xn_has_flat_outline_forms(dialect) && xn_has_flat_ports(unit->code)));
}

xn_span xn_add_code(const xn_unit *unit) {
    xn_compile_job *job = unit->job;
    xn_bytes spirv = xn_spirv_write(unit->code, true), key = {0};
    xn_append(job, &key, spirv.bytes, spirv.size);
    xn_append(job, &key, &unit->record.sizes_slot, sizeof unit->record.sizes_slot);
    xn_span *code = xn_map_find(&job->code_spans, key.bytes, key.size);
    if (code) return *code;
    uint32_t first = xn_record_count(job, XN_TABLE_CODE), wanted = job->desc->dialects;
    for (xn_dialect dialect = XN_DIALECT_SPIRV; dialect < XN_DIALECT_COUNT; dialect++) {
        if (wanted && !(wanted >> dialect & 1)) continue;
        add_dialect(unit, &spirv, dialect, false);
        if (needs_outline_form(unit, dialect)) add_dialect(unit, &spirv, dialect, true);
    }
    code = xn_job_take(job, sizeof *code);
    *code = xn_records_since(job, XN_TABLE_CODE, first);
    xn_job_check(job, xn_map_add(job->context, &job->code_spans, key.bytes, key.size, code));
    return *code;
}
