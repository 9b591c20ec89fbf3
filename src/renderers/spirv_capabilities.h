/* A Vulkan driver need not notice a shader that uses a feature which is off, so it is refused here. */
#ifndef XN_RENDERERS_SPIRV_CAPABILITIES_H
#define XN_RENDERERS_SPIRV_CAPABILITIES_H

#include "base/context.h"
#include <xenna/renderer.h>

/* Vulkan's optional features. */
enum {
    XN_SPIRV_SAMPLE_SHADING = 1,
    XN_SPIRV_GATHER_OFFSETS = 2,
    XN_SPIRV_GEOMETRY = 4,
    XN_SPIRV_DRAW_PARAMETERS = 8,
    XN_SPIRV_DEMOTE = 16
};

static inline xn_result xn_check_spirv_capability(xn_context *context, const char *name, uint32_t capability,
                                                  unsigned features) {
    static const struct {
        uint32_t capability;
        unsigned needs;
        const char *use;
    } known[] = {{1 /* Shader */, 0, NULL},
                 {2, XN_SPIRV_GEOMETRY, "gl_PrimitiveID or gl_Layer"},
                 {25, XN_SPIRV_GATHER_OFFSETS, "a gather with a variable offset, or with four"},
                 {35, XN_SPIRV_SAMPLE_SHADING, "per-sample inputs"},
                 {50 /* ImageQuery */, 0, NULL},
                 {51 /* DerivativeControl */, 0, NULL},
                 {52, XN_SPIRV_SAMPLE_SHADING, "the interpolateAt functions"},
                 {4427, XN_SPIRV_DRAW_PARAMETERS, "draw parameters"},
                 {5379, XN_SPIRV_DEMOTE, "demote"}};
    for (size_t i = 0; i < XN_COUNT_OF(known); i++) {
        if (known[i].capability != capability) continue;
        if (!(known[i].needs & ~features)) return XN_OK;
        return XN_FAIL(context, XN_NOT_SUPPORTED, "'%s' uses %s, which this device lacks", name,
                       known[i].use);
    }
    return XN_FAIL(context, XN_NOT_SUPPORTED,
                   "'%s' uses an extension that this renderer lacks (SPIR-V capability %u)", name,
                   capability);
}

/* `features` are those that the device was made with. A module starts with its capabilities. */
static inline xn_result xn_check_spirv(xn_context *context, const xn_shader_desc *desc, unsigned features) {
    enum { HEADER_WORDS = 5, OP_CAPABILITY = 2 << 16 | 17 };
    const xn_stage_desc *stages[] = {&desc->vertex, &desc->fragment, &desc->compute};
    for (size_t i = 0; i < XN_COUNT_OF(stages); i++) {
        const uint32_t *words = stages[i]->code;
        size_t count = words ? stages[i]->size / sizeof *words : 0;
        for (size_t at = HEADER_WORDS; at + 1 < count && words[at] == OP_CAPABILITY; at += 2)
            XN_TRY(xn_check_spirv_capability(context, desc->name, words[at + 1], features));
    }
    return XN_OK;
}

#endif
