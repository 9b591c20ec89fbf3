/* The assets of XNB files. Each call gives a zero handle after logging why, and leaves nothing behind. */
#ifndef XN_CONTENT_XNB_ASSETS_H
#define XN_CONTENT_XNB_ASSETS_H

#include <xenna/texture.h>

#include "content/cache.h"
#include "content/xnb/reader.h"

bool xn_is_xnb(const xn_source *source);

/* Whole files. With `mipmaps`, levels that the file lacks are made. With `takes_textures`, the model owns
 * those in the cache. */
xn_texture xn_xnb_load_texture(xn_device *device, const xn_source *source, bool mipmaps);
xn_font xn_xnb_load_font(xn_device *device, const xn_source *source);
xn_model xn_xnb_load_model(xn_device *device, const xn_source *source, xn_cache *cache, bool takes_textures);
xn_effect xn_xnb_load_effect(xn_device *device, const xn_source *source, xn_cache *cache);

/* The body of a texture object. */
xn_texture xn_xnb_read_atlas(xn_xnb *xnb);

/* The bodies of buffer objects. */
xn_vertex_buffer xn_xnb_read_vertex_buffer(xn_xnb *xnb);
xn_index_buffer xn_xnb_read_index_buffer(xn_xnb *xnb);

/* Loads the asset of another file into the cache. An empty name gives 0, and is no failure. */
uint64_t xn_xnb_load_reference(xn_xnb *xnb, xn_cache *cache, xn_asset_kind kind, const char *name);
xn_texture xn_xnb_read_texture_reference(xn_xnb *xnb, xn_cache *cache);

/* The body of an effect of any type, or of one of the five stock ones. */
enum { XN_XNB_EFFECT_TYPES = XN_XNB_BIT(XN_XNB_SKINNED_EFFECT + 1) - XN_XNB_BIT(XN_XNB_EFFECT) };
xn_effect xn_xnb_read_effect(xn_xnb *xnb, xn_xnb_type type, xn_cache *cache);
xn_effect xn_xnb_read_stock_effect(xn_xnb *xnb, xn_xnb_type type, xn_cache *cache);

/* All zero for null or a string. */
typedef struct xn_xnb_value {
    const char *reference;
    const double *numbers; /* `count` items of `width` each; NULL for a type that no shader takes */
    int width, count;
} xn_xnb_value;

xn_xnb_value xn_xnb_read_value(xn_xnb *xnb, const char *wanted);

/* A Model here has no tags, but only an object that we can read can be stepped over. */
void xn_xnb_skip_tag(xn_xnb *xnb);

#endif
