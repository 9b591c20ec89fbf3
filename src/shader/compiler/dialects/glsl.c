/* Writes a finished stage as GLSL or GLSL ES, through SPIRV-Cross. */
#include "shader/compiler/dialects/dialects.h"

#include <stdio.h>

static bool needs_newer_glsl(const xn_unit *unit) {
    return unit->record.storage_slots || unit->kind == XN_STAGE_COMPUTE;
}

static void name_members(spvc_compiler compiler, const xn_spirv *code, const xn_op *type) {
    while (type->code == SpvOpTypeArray) type = xn_spirv_find(code, type->words[1]);
    for (uint32_t i = 0; type->code == SpvOpTypeStruct && i + 1 < type->count; i++) {
        char name[32];
        snprintf(name, sizeof name, "member%u", i);
        spvc_compiler_set_member_name(compiler, type->words[0], i, name);
        name_members(compiler, code, xn_spirv_find(code, type->words[i + 1]));
    }
}

/* Varyings match by name, as the other stage may be of a version that has no locations for them. */
static void name_varyings(spvc_compiler compiler, const xn_unit *unit) {
    SpvStorageClass storage = unit->kind == XN_STAGE_VERTEX ? SpvStorageClassOutput : SpvStorageClassInput;
    for (xn_op *op = NULL; (op = xn_spirv_next_variable(unit->code, op, storage));) {
        if (!xn_spirv_decoration(unit->code, op->words[1], XN_NO_MEMBER, SpvDecorationLocation)) continue;
        spvc_compiler_unset_decoration(compiler, op->words[1], SpvDecorationLocation);
        name_members(compiler, unit->code, xn_spirv_variable_type(unit->code, op));
    }
}

/* The renderer binds by name, except for storage blocks and images. */
static void drop_bindings(spvc_compiler compiler, const xn_spirv *code) {
    for (const xn_op *op = NULL; (op = xn_next_resource(code, op));)
        if (xn_set_of(code, op) < XN_STORAGE_SET)
            spvc_compiler_unset_decoration(compiler, op->words[1], SpvDecorationBinding);
}

/* GLSL ES 3.00 has these functions, and GLSL 3.30 needs an extension. */
static bool packs_numbers(const xn_spirv *code) {
    for (const xn_op *op = code->globals_end; op; op = op->next)
        if (op->code == SpvOpExtInst && op->words[3] >= GLSLstd450PackSnorm4x8 &&
            op->words[3] <= GLSLstd450UnpackUnorm4x8)
            return true;
    return false;
}

static void prepare(spvc_compiler compiler, const xn_translation *self) {
    const xn_unit *unit = &self->unit;
    name_varyings(compiler, unit);
    drop_bindings(compiler, unit->code);
    if (self->record.dialect == XN_DIALECT_GLSL && !needs_newer_glsl(unit) && packs_numbers(unit->code))
        spvc_compiler_require_extension(compiler, "GL_ARB_shading_language_packing");
}

xn_bytes xn_write_glsl(xn_translation *self) {
    const xn_unit *unit = &self->unit;
    bool is_es = self->record.dialect == XN_DIALECT_GLSL_ES;
    if (is_es) xn_fill_missing_channels(self); /* WebGL has no swizzles */
    unsigned version = needs_newer_glsl(unit) ? (is_es ? 310 : 430) : (is_es ? 300 : 330);
    const xn_cross_option options[] = {{SPVC_COMPILER_OPTION_GLSL_VERSION, version},
                                       {SPVC_COMPILER_OPTION_GLSL_ES, is_es},
                                       {SPVC_COMPILER_OPTION_GLSL_ENABLE_420PACK_EXTENSION, false},
                                       {SPVC_COMPILER_OPTION_GLSL_ES_DEFAULT_FLOAT_PRECISION_HIGHP, true},
                                       {SPVC_COMPILER_OPTION_GLSL_ES_DEFAULT_INT_PRECISION_HIGHP, true},
                                       {SPVC_COMPILER_OPTION_GLSL_SUPPORT_NONZERO_BASE_INSTANCE, false},
                                       {SPVC_COMPILER_OPTION_GLSL_FORCE_FLATTENED_IO_BLOCKS, true},
                                       {SPVC_COMPILER_OPTION_FIXUP_DEPTH_CONVENTION, true},
                                       {SPVC_COMPILER_OPTION_FLATTEN_MULTIDIMENSIONAL_ARRAYS, is_es},
                                       {SPVC_COMPILER_OPTION_FLIP_VERTEX_Y, true}};
    const char *text = xn_cross_compile(self, SPVC_BACKEND_GLSL, options, XN_COUNT_OF(options), prepare);
    /* GL counts gl_PointCoord from its own top, which is our last row. */
    return xn_text_bytes(
        xn_replace_text(unit->job, text, "gl_PointCoord", "vec2(gl_PointCoord.x, 1.0 - gl_PointCoord.y)"));
}
