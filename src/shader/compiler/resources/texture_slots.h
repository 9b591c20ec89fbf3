/* The textures and samplers that a pass's stages declare, and their slots. */
#ifndef XN_SHADER_COMPILER_TEXTURE_SLOTS_H
#define XN_SHADER_COMPILER_TEXTURE_SLOTS_H

#include "shader/compiler/unit.h"

enum { XN_NO_SLOT = XN_MAX_TEXTURE_SLOTS };

/* A texture, a separate sampler, or both in one. Textures and samplers number their slots apart. */
typedef struct xn_declared {
    xn_unit *unit;
    const char *name;
    uint32_t variable, element; /* a variable's parts are counted through its arrays and structs */
    size_t position;            /* of the declaration */
    bool is_texture, is_sampler, is_used;
    xn_parameter_type type;
    uint32_t slot;
    const xn_sampler_plan *plan; /* or NULL */
} xn_declared;

/* Appends those of a stage to a list of xn_declared. */
void xn_declare_textures(xn_bytes *list, xn_unit *unit);

/* Into the order in which they get slots. */
void xn_sort_textures(xn_bytes *list);

/* Needs `is_used`. */
void xn_choose_slots(xn_bytes *list);

/* The one that a pointer or a loaded value stands for. */
xn_declared *xn_trace_texture(const xn_bytes *list, const xn_unit *unit, uint32_t id);

/* The parameter that fills its slot. */
const char *xn_texture_parameter_name(const xn_declared *item);

#endif
