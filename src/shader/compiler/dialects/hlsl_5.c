/* HLSL of shader model 5, for Direct3D 11. */
#include "shader/compiler/dialects/dialects.h"

#include <string.h>

static void bind_registers(xn_translation *self) {
    xn_spirv *code = self->unit.code;
    const xn_stage_record *stage = &self->unit.record;
    uint32_t written = stage->written_storage_slots;
    for (xn_op *op = NULL; (op = xn_next_resource(code, op));) {
        uint32_t set = xn_set_of(code, op), slot = xn_slot_of(code, op);
        if (set == XN_STORAGE_SET)
            slot = written >> slot & 1 ? xn_slot_rank(written, slot) : XN_MAX_TEXTURE_SLOTS + slot;
        if (set == XN_IMAGE_SET)
            slot = (uint32_t)__builtin_popcount(written) + xn_slot_rank(stage->image_slots, slot);
        xn_spirv_bind(code, op->words[1], set, slot);
    }
}

/* Direct3D links stages by register, so a pixel shader's inputs must be the start of the vertex shader's
 * outputs. SPIRV-Cross puts the position behind the varyings, and only where it is used. */
static const char *put_position_first(xn_compile_job *job, const char *text, bool is_vertex) {
    const char *start = is_vertex ? "struct SPIRV_Cross_Output\n{\n" : "struct SPIRV_Cross_Input\n{\n";
    const char *position =
        is_vertex ? "float4 gl_Position : SV_Position;\n" : "float4 gl_FragCoord : SV_Position;\n";
    const char *invariant = xn_job_format(job, "precise %s", position);
    if (strstr(text, invariant)) position = invariant;
    const char *line = xn_job_format(job, "    %s", position);
    return xn_replace_text(job, xn_replace_text(job, text, line, ""), start,
                           xn_job_format(job, "%s%s", start, line));
}

const char *xn_write_hlsl_5(xn_translation *self) {
    static const xn_cross_option options[] = {{SPVC_COMPILER_OPTION_HLSL_SHADER_MODEL, 50},
                                              {SPVC_COMPILER_OPTION_HLSL_POINT_SIZE_COMPAT, true},
                                              {SPVC_COMPILER_OPTION_HLSL_POINT_COORD_COMPAT, true}};
    xn_unit *unit = &self->unit;
    xn_expand_functions(unit->code, true);
    xn_simplify_sampling(unit->code);
    xn_fill_missing_channels(self);
    xn_correct_index(self, SpvBuiltInVertexIndex);
    xn_make_ports_plain(self, XN_PORTS_AS_REGISTERS);
    xn_flatten_uniforms(self, unit->record.uniform_slots);
    xn_feed_sizes(self, true);
    xn_settle_storage_access(self);
    xn_make_word_buffers(self);
    bind_registers(self);
    const char *text = xn_cross_compile(self, SPVC_BACKEND_HLSL, options, XN_COUNT_OF(options), NULL);
    return unit->kind == XN_STAGE_COMPUTE
               ? text
               : put_position_first(unit->job, text, unit->kind == XN_STAGE_VERTEX);
}
