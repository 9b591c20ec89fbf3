/* Post effects, which rework a finished picture, and the chain that runs them one after another.
 * docs/post-effects.md has examples and each effect's formula.
 *
 * Each is an xn_effect, for xn_effect_clone and xn_effect_destroy, and needs no shader compiler. All but
 * ASCII also work as a sprite batch's effect. They take and give premultiplied colour.
 *
 * NULL settings mean the defaults. A bad setting, or an effect of another kind, gives
 * XN_INVALID_ARGUMENT. Making an effect that the renderer cannot run gives XN_NOT_SUPPORTED. */
#ifndef XENNA_POST_H
#define XENNA_POST_H

#include <xenna/states.h>
#include <xenna/texture.h>

XN_BEGIN_DECLS

/* ---- ASCII: each cell of the source becomes one of the glyphs " .:-=+*#%@" ---- */

enum { XN_MAX_ASCII_CELL_SIDE = 240 };

typedef enum xn_ascii_mode {
    XN_ASCII_COLOR,      /* the cell's mean colour on a quarter of it */
    XN_ASCII_BLACK_WHITE /* white on black */
} xn_ascii_mode;

typedef struct xn_ascii_settings {
    int cell_width, cell_height; /* in the source's pixels: 1 to XN_MAX_ASCII_CELL_SIDE */
    xn_ascii_mode mode;
} xn_ascii_settings;

XN_API extern const xn_ascii_settings XN_ASCII_DEFAULT; /* 8x8, in colour */

/* Make the effect, and change and read its settings. On a renderer without shaders it reads the source back,
 * and gives the same picture. */
XN_API xn_effect xn_ascii_effect_create(xn_device *device, const xn_ascii_settings *settings);
XN_API xn_result xn_ascii_effect_set(xn_device *device, xn_effect effect, const xn_ascii_settings *settings);
XN_API xn_result xn_ascii_effect_get(xn_device *device, xn_effect effect, xn_ascii_settings *settings);

typedef struct xn_ascii_grid {
    int columns, rows;
} xn_ascii_grid;

/* The cells that the effect cuts `source` into, rounded up. All zero on failure. */
XN_API xn_ascii_grid xn_ascii_effect_get_grid(xn_device *device, xn_effect effect, xn_texture source);

/* ---- CRT: scanlines, a bulging screen, dark corners and a phosphor mask ---- */

typedef enum xn_crt_mask { XN_CRT_APERTURE_GRILLE, XN_CRT_SHADOW_MASK, XN_CRT_NO_MASK } xn_crt_mask;

typedef struct xn_crt_settings {
    float scanlines, curvature, vignette, mask; /* strengths, clamped to 0 to 1; NaN is refused */
    xn_crt_mask mask_type;
} xn_crt_settings;

XN_API extern const xn_crt_settings XN_CRT_DEFAULT; /* 0.30, 0.08, 0.25, 0.35, aperture grille */

/* Make the effect, and change and read its settings. In a batch, it is meant for one sprite that holds the
 * whole frame. */
XN_API xn_effect xn_crt_effect_create(xn_device *device, const xn_crt_settings *settings);
XN_API xn_result xn_crt_effect_set(xn_device *device, xn_effect effect, const xn_crt_settings *settings);
XN_API xn_result xn_crt_effect_get(xn_device *device, xn_effect effect, xn_crt_settings *settings);

/* ---- Colour depth: fewer colours, with ordered dithering ---- */

typedef enum xn_color_depth {
    XN_COLOR_16_BIT, /* 32, 64 and 32 levels of red, green and blue */
    XN_COLOR_8_BIT,  /* 8, 8 and 4 */
    XN_GRAYSCALE_4_BIT,
    XN_GRAYSCALE_2_BIT,
    XN_GRAYSCALE_1_BIT,
    XN_PALETTE_256, /* the 216 web colours */
    XN_PALETTE_16   /* the colours of CGA */
} xn_color_depth;

typedef enum xn_dither { XN_DITHER_NONE, XN_DITHER_BAYER_4X4, XN_DITHER_BAYER_8X8 } xn_dither;

/* The defaults are the zeros. */
typedef struct xn_color_depth_settings {
    xn_color_depth mode;
    xn_dither dither;
} xn_color_depth_settings;

/* Make the effect, and change and read its settings. */
XN_API xn_effect xn_color_depth_effect_create(xn_device *device, const xn_color_depth_settings *settings);
XN_API xn_result xn_color_depth_effect_set(xn_device *device, xn_effect effect,
                                           const xn_color_depth_settings *settings);
XN_API xn_result xn_color_depth_effect_get(xn_device *device, xn_effect effect,
                                           xn_color_depth_settings *settings);

/* ---- Colour matrix: clamp(m * (r, g, b, a) + offset, 0, 1), on straight colour, after the tint ---- */

/* Row 0 makes red, and row 3 alpha. Every number must be finite. */
typedef struct xn_color_matrix {
    float m[4][4], offset[4];
} xn_color_matrix;

XN_API extern const xn_color_matrix XN_COLOR_MATRIX_IDENTITY; /* the default, so NULL resets */
XN_API extern const xn_color_matrix XN_COLOR_MATRIX_GRAYSCALE;
XN_API extern const xn_color_matrix XN_COLOR_MATRIX_SEPIA;
XN_API extern const xn_color_matrix XN_COLOR_MATRIX_INVERT;

/* Make the effect, and change and read its matrix. */
XN_API xn_effect xn_color_matrix_effect_create(xn_device *device, const xn_color_matrix *matrix);
XN_API xn_result xn_color_matrix_effect_set(xn_device *device, xn_effect effect,
                                            const xn_color_matrix *matrix);
XN_API xn_result xn_color_matrix_effect_get(xn_device *device, xn_effect effect, xn_color_matrix *matrix);

/* ---- Drawing ---- */

typedef struct xn_post_options {
    const xn_rect *destination;      /* in the viewport's units; all of the viewport if NULL */
    const xn_blend_state *blend;     /* of the result with what is there; XN_BLEND_OPAQUE if NULL */
    const xn_sampler_state *sampler; /* for each effect's input; XN_SAMPLER_LINEAR_CLAMP if NULL */
} xn_post_options;

/* Draws all of a 2D texture through one effect: a post effect, or a sprite effect of your own, of which
 * each pass works on the result of the pass before. A zero handle draws it as it is. The rest of the
 * target and the device's states stay as they were, but no effect is applied afterwards. */
XN_API xn_result xn_post_draw(xn_device *device, xn_texture source, xn_effect effect,
                              const xn_post_options *options);

/* Owns the target that a scene is drawn into, and those between its effects. It does not own effects. */
typedef struct xn_post_chain xn_post_chain;

typedef struct xn_post_chain_desc {
    int width, height;            /* of the scene, in pixels; if both are 0, it follows the viewport */
    xn_format format;             /* of the scene, and of the pictures between effects */
    xn_depth_format depth_format; /* of the scene; if none, that of the target bound at the begin call */
} xn_post_chain_desc;

/* Makes a chain, or returns NULL. `desc` may be NULL. */
XN_API xn_post_chain *xn_post_chain_create(xn_device *device, const xn_post_chain_desc *desc);

/* Destroys a chain and its targets. If it is open, binds again what its begin call found. NULL is ignored. */
XN_API void xn_post_chain_destroy(xn_post_chain *chain);

/* Binds the scene's target, cleared to opaque black, and multisampled like the target that was bound. Unless
 * its size is fixed, it has the viewport's logical units and the viewport's resolution. */
XN_API xn_result xn_post_chain_begin(xn_post_chain *chain);

/* Puts back the target, viewport and scissor rectangle that the begin call found, and draws the scene
 * there through `count` effects in order, as xn_post_draw does with one. Zero handles are passed over.
 * It closes the chain even if drawing fails. A call out of order gives XN_INVALID_OPERATION. */
XN_API xn_result xn_post_chain_end(xn_post_chain *chain, const xn_effect *effects, int count,
                                   const xn_post_options *options);

/* The same for a picture that you already have, with no begin or end call. */
XN_API xn_result xn_post_chain_draw(xn_post_chain *chain, xn_texture source, const xn_effect *effects,
                                    int count, const xn_post_options *options);

XN_END_DECLS

#endif
