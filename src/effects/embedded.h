/* The effect files of generated/, which the build puts into the library. */
#ifndef XN_EFFECTS_EMBEDDED_H
#define XN_EFFECTS_EMBEDDED_H

#include <xenna/renderer.h>

/* A file for each dialect that the build carries. That of XN_DIALECT_NONE is any of them. */
typedef struct xn_embedded_file {
    struct {
        const unsigned char *bytes;
        size_t size;
    } dialects[XN_DIALECT_COUNT];
} xn_embedded_file;

extern const xn_embedded_file xn_embedded_sprite, xn_embedded_basic, xn_embedded_alpha_test,
    xn_embedded_dual_texture, xn_embedded_environment_map, xn_embedded_skinned;
extern const xn_embedded_file xn_embedded_ascii, xn_embedded_crt, xn_embedded_color_depth,
    xn_embedded_color_matrix;

#endif
