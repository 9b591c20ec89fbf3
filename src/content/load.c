/* The public calls that load an asset onto a device, from a file or from memory. */
#include "content/load.h"

#include <xenna/effect.h>

#include "content/dds/dds.h"
#include "content/image/image.h"
#include "content/import/import.h"
#include "content/xnb/assets.h"
#include "device/call.h"
#include "sprites/text/outline_font.h"

/* Gives the asset's handle, or 0 after logging why. */
typedef uint64_t asset_loader(xn_device *device, const xn_source *source, const void *options);

static uint64_t load_nested(xn_device *device, xn_source *source, asset_loader *loader, const void *options) {
    xn_device_begin_nested(device);
    uint64_t id = loader(device, source, options);
    xn_device_end_nested(device);
    xn_source_free(xn_device_context(device), source);
    return id;
}

static uint64_t load_file(xn_device *device, const char *call, const char *path, asset_loader *loader,
                          const void *options) {
    xn_source source;
    if (xn_device_enter(device, call) != XN_OK) return 0;
    if (xn_source_from_file(xn_device_context(device), path, &source) != XN_OK) return 0;
    return load_nested(device, &source, loader, options);
}

static uint64_t load_memory(xn_device *device, const char *call, const void *data, size_t size,
                            asset_loader *loader, const void *options) {
    xn_source source;
    if (xn_device_enter(device, call) != XN_OK) return 0;
    if (xn_source_from_memory(xn_device_context(device), data, size, &source) != XN_OK) return 0;
    return load_nested(device, &source, loader, options);
}

static uint64_t load_texture(xn_device *device, const xn_source *source, const void *options) {
    const xn_load_options chosen = options ? *(const xn_load_options *)options : (xn_load_options){0};
    if (xn_is_dds(source)) return xn_dds_load_texture(device, source, &chosen).id;
    if (!xn_is_xnb(source)) return xn_load_image_texture(device, source, &chosen).id;
    if (!chosen.width && !chosen.height) return xn_xnb_load_texture(device, source, chosen.mipmaps).id;
    xn_report(xn_device_context(device), XN_NOT_SUPPORTED,
              "%s is an XNB file, which cannot be scaled into a box", source->name);
    return 0;
}

static uint64_t load_font(xn_device *device, const xn_source *source, const void *options) {
    const xn_font_options chosen = options ? *(const xn_font_options *)options : (xn_font_options){0};
    xn_context *context = xn_device_context(device);
    if (xn_is_outline_font(source->data, source->size))
        return xn_outline_font_create(device, source->name, source->data, source->size, chosen).id;
    if (!xn_is_xnb(source))
        xn_report(context, XN_BAD_DATA, "%s is not an XNB, TrueType or OpenType file", source->name);
    else if (chosen.size != 0)
        xn_report(context, XN_NOT_SUPPORTED, "%s is an XNB font, which has only its own size", source->name);
    else
        return xn_xnb_load_font(device, source).id;
    return 0;
}

xn_model xn_load_cached_model(xn_device *device, const xn_source *source, xn_cache *cache) {
    if (xn_is_xnb(source)) return xn_xnb_load_model(device, source, cache, false);
    return xn_import_model(device, source, &(xn_model_options){.content_folder = cache->root});
}

xn_effect xn_load_cached_effect(xn_device *device, const xn_source *source, const char *folder,
                                xn_cache *cache) {
    bool is_built = xn_is_xnb(source) || xn_source_has_extension(source, ".xnb");
    if (is_built) return xn_xnb_load_effect(device, source, cache);
    return xn_effect_create(device, &(xn_effect_desc){.path = source->path, .content_folder = folder});
}

static uint64_t load_model(xn_device *device, const xn_source *source, const void *options) {
    const xn_model_options chosen = options ? *(const xn_model_options *)options : (xn_model_options){0};
    if (!xn_is_xnb(source)) return xn_import_model(device, source, &chosen).id;
    xn_cache cache = {.root = chosen.content_folder};
    xn_model model = xn_xnb_load_model(device, source, &cache, true);
    /* The model has taken the textures, and its materials are clones. */
    for (size_t i = 0; model.id && i < cache.assets.count; i++)
        if (cache.assets.items[i].kind == XN_ASSET_TEXTURE) cache.assets.items[i].id = 0;
    xn_cache_unload(device, &cache, 0);
    xn_cache_free(xn_device_context(device), &cache);
    return model.id;
}

static uint64_t load_effect(xn_device *device, const xn_source *source, const void *options) {
    (void)options;
    return xn_xnb_load_effect(device, source, NULL).id;
}

xn_effect xn_effect_load_xnb(xn_device *device, const char *path) {
    return (xn_effect){load_file(device, __func__, path, load_effect, NULL)};
}

xn_texture xn_texture_load(xn_device *device, const char *path, const xn_load_options *options) {
    return (xn_texture){load_file(device, __func__, path, load_texture, options)};
}

xn_texture xn_texture_load_memory(xn_device *device, const void *data, size_t size,
                                  const xn_load_options *options) {
    return (xn_texture){load_memory(device, __func__, data, size, load_texture, options)};
}

xn_font xn_font_load(xn_device *device, const char *path, const xn_font_options *options) {
    return (xn_font){load_file(device, __func__, path, load_font, options)};
}

xn_font xn_font_load_memory(xn_device *device, const void *data, size_t size,
                            const xn_font_options *options) {
    return (xn_font){load_memory(device, __func__, data, size, load_font, options)};
}

xn_model xn_model_load(xn_device *device, const char *path, const xn_model_options *options) {
    return (xn_model){load_file(device, __func__, path, load_model, options)};
}
