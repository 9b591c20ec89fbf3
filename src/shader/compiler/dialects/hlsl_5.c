/* HLSL of shader model 5, for Direct3D 11. */
#include "shader/compiler/dialects/dialects.h"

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
                           xn_job_format(job, "%s%s    float4 xn_clip : CLIP;\n", start, line));
}

/* The w of a pixel's SV_Position is clip w on Windows and its inverse on Wine, so it comes as a varying. */
static const char *pass_clip_position(xn_compile_job *job, const char *text) {
    text = xn_replace_text(
        job, text, "stage_output.gl_Position = ", "stage_output.gl_Position = stage_output.xn_clip = ");
    return xn_replace_text(job, text, "gl_FragCoord.w = 1.0 / gl_FragCoord.w;",
                           "gl_FragCoord.w = 1.0 / stage_input.xn_clip.w;");
}

/* Wine 10 gives a comparison as many components as its texture has. */
static const char *narrow_shadow_textures(xn_compile_job *job, const char *text, uint32_t slots) {
    if (slots)
        text = xn_replace_text(
            job, text, "uint2 spvTextureSize(Texture2D<float4> ",
            "uint2 spvTextureSize(Texture2D<float> Tex, uint Level, out uint Param)\n"
            "{ uint2 size; Tex.GetDimensions(Level, size.x, size.y, Param); return size; }\n\n"
            "uint2 spvTextureSize(Texture2D<float4> ");
    for (; slots; slots &= slots - 1)
        text = xn_replace_text(job, text,
                               xn_job_format(job, "Texture2D<float4> xn_texture%d :", __builtin_ctz(slots)),
                               xn_job_format(job, "Texture2D<float> xn_texture%d :", __builtin_ctz(slots)));
    return text;
}

static void refuse_point_coordinates(xn_translation *self) {
    xn_spirv *code = self->unit.code;
    for (xn_op *op = NULL; (op = xn_spirv_next_variable(code, op, SpvStorageClassInput));)
        if (xn_built_in_of(code, op->words[1]) == SpvBuiltInPointCoord)
            xn_refuse(self, "it reads gl_PointCoord, which Direct3D 11 lacks");
}

/* Wine 10 cannot run a store of one constant. It does not see that a packed zero is one; other compilers
 * fold this away. */
static void hide_stored_constants(xn_spirv *code) {
    for (xn_op *op = code->globals_end; op; op = op->next) {
        if (op->code != SpvOpImageWrite) continue;
        xn_place at = {code, op};
        const xn_op *type = xn_type_of(code, op->words[2]);
        uint32_t width = xn_width(type), bits = xn_uint_type(code, width);
        uint32_t zero =
            XN_CALL(at, PackHalf2x16, xn_uint_type(code, 1), xn_splat(code, xn_spirv_float(code, 0), 2));
        zero = xn_spread(at, zero, width);
        op->words[2] = xn_cast_bits(at, type->words[0],
                                    XN_EMIT(at, BitwiseOr, bits, xn_cast_bits(at, bits, op->words[2]), zero));
    }
}

/* Whether the branch compares a counter that starts at a constant with another. */
static bool counts_fixed_rounds(const xn_spirv *code, const xn_op *branch) {
    const xn_op *test = xn_spirv_find(code, branch->words[0]);
    if (test->code < SpvOpIEqual || test->code > SpvOpSLessThanEqual) return false;
    const xn_op *counter = xn_spirv_find(code, test->words[2]);
    return counter->code == SpvOpPhi && xn_spirv_find(code, counter->words[2])->code == SpvOpConstant &&
           xn_spirv_find(code, test->words[3])->code == SpvOpConstant;
}

/* Left to choose, one compiler spends long on unrolling, and another crashes in it. A loop may have to be
 * unrolled, though, if it takes derivatives and pixels can leave it in different rounds. */
static void keep_loops(xn_spirv *code) {
    for (xn_op *loop = code->globals_end; loop; loop = loop->next) {
        if (loop->code != SpvOpLoopMerge || loop->words[2] != SpvLoopControlMaskNone) continue;
        bool takes_derivatives = false, may_diverge = false;
        for (const xn_op *op = loop, *end = xn_spirv_find(code, loop->words[0]); op && op != end;
             op = op->next) {
            takes_derivatives |= xn_takes_derivatives(op);
            may_diverge |= op->code == SpvOpSwitch ||
                           (op->code == SpvOpBranchConditional && !counts_fixed_rounds(code, op));
        }
        if (!takes_derivatives || !may_diverge) loop->words[2] = SpvLoopControlDontUnrollMask;
    }
}

static bool starts_with(const char *text, const char *start) { return !strncmp(text, start, strlen(start)); }

/* HLSL has no `continue` inside a `switch`, so that breaks out with a flag. SPIRV-Cross puts each statement
 * and brace on a line of its own, indented by its depth. */
static const char *continue_after_switches(xn_compile_job *job, const char *text) {
    enum { MOST_OPEN = 256 };
    struct {
        size_t indent;
        bool is_switch, continues;
    } open[MOST_OPEN] = {{SIZE_MAX, false, false}}, *top = open;
    if (!strstr(text, "switch (") || !strstr(text, "continue;")) return text;
    xn_bytes result = {0};
    xn_append_text(job, &result, "static bool xn_continues = false;\n\n");
    for (size_t length; *text; text += length) {
        size_t indent = strspn(text, " ");
        const char *line = text + indent;
        length = strcspn(text, "\n");
        length += text[length] != 0;
        if (top->is_switch && starts_with(line, "continue;")) {
            top->continues = true;
            xn_append_text(job, &result,
                           xn_job_format(job, "%*sxn_continues = true; break;\n", (int)indent, ""));
            continue;
        }
        xn_append(job, &result, text, length);
        bool is_switch = starts_with(line, "switch (");
        if ((is_switch || starts_with(line, "for (") || starts_with(line, "while (") ||
             starts_with(line, "do\n")) &&
            top + 1 < open + MOST_OPEN)
            *++top = (__typeof__(*top)){indent, is_switch, false};
        if (*line != '}' || indent != top->indent) continue;
        if (!(top--)->continues) continue;
        top->continues = top->is_switch;
        xn_append_text(job, &result,
                       xn_job_format(job, "%*sif (xn_continues) %s\n", (int)indent, "",
                                     top->is_switch ? "break;" : "{ xn_continues = false; continue; }"));
    }
    return result.bytes;
}

xn_bytes xn_write_hlsl_5(xn_translation *self) {
    static const xn_cross_option options[] = {{SPVC_COMPILER_OPTION_HLSL_SHADER_MODEL, 50},
                                              {SPVC_COMPILER_OPTION_HLSL_POINT_SIZE_COMPAT, true}};
    xn_unit *unit = &self->unit;
    refuse_point_coordinates(self);
    xn_expand_functions(unit->code, XN_EXPAND_FOR_MODEL_5);
    xn_simplify_sampling(unit->code);
    xn_fill_missing_channels(self);
    xn_correct_index(self, SpvBuiltInVertexIndex);
    xn_make_ports_plain(self, true);
    xn_flatten_uniforms(self, unit->record.uniform_slots);
    xn_feed_sizes(self, true);
    xn_fold_comparison_offsets(self);
    xn_turn_offset_biases_to_gradients(unit->code);
    xn_settle_storage_access(self);
    xn_make_word_buffers(self, unit->record.written_storage_slots, true);
    if (self->is_outline) xn_make_outline_form(self);
    hide_stored_constants(unit->code);
    bind_registers(self);
    keep_loops(unit->code);
    const char *text = xn_cross_compile(self, SPVC_BACKEND_HLSL, options, XN_COUNT_OF(options), NULL);
    text = continue_after_switches(unit->job, text);
    text = narrow_shadow_textures(unit->job, text, unit->record.shadow_slots);
    if (unit->kind == XN_STAGE_COMPUTE) return xn_text_bytes(xn_mend_signed_atomics(unit->job, text));
    text = put_position_first(unit->job, text, unit->kind == XN_STAGE_VERTEX);
    return xn_text_bytes(pass_clip_position(unit->job, text));
}
