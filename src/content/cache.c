#include "content/cache.h"

#include <stdio.h>
#include <string.h>
#include <xenna/effect.h>
#include <xenna/image.h>
#include <xenna/model.h>

#include "content/load.h"
#include "device/call.h"

/* In the order in which they are tried. An effect's source comes first, since MonoGame's XNB of it cannot
 * run. */
static const struct {
    const char *name, *extensions[11];
} kinds[] = {
    [XN_ASSET_TEXTURE] = {"texture", {".xnb", ".png", ".dds", ".jpg", ".jpeg", ".bmp", ".tga", ".gif", ""}},
    [XN_ASSET_FONT] = {"font", {".xnb", ".ttf", ".otf", ".ttc", ""}},
    [XN_ASSET_MODEL] = {"model", {".xnb", ".glb", ".gltf", ".fbx", ".obj", ""}},
    [XN_ASSET_EFFECT] = {"effect", {".xnfx", ".fxb", ".fx", ".xnb", ".hlsl", ".glsl", ".frag", ""}},
};

static xn_result find(xn_context *context, const xn_place *place, xn_request request,
                      char real[XN_PATH_SIZE]) {
    const xn_source *by = request.named_by;
    xn_asset_kind kind = XN_MIN(request.kind, XN_ASSET_EFFECT);
    xn_lookup lookup = XN_ABSENT;
    for (const char *const *extension = kinds[kind].extensions; lookup == XN_ABSENT && *extension;
         extension++)
        lookup = xn_place_find(place, request.name, *extension, real);
    if (lookup == XN_FOUND) return XN_OK;
    if (lookup == XN_ABSENT)
        return XN_FAIL(context, XN_IO_ERROR,
                       "%s%sthere is no %s '%s.xnb', or loose file of that name, in '%s'", by ? by->name : "",
                       by ? " cannot be loaded: " : "", kinds[kind].name, request.name, place->folder);
    if (!by) return XN_FAIL(context, XN_INVALID_ARGUMENT, "'%s' is outside '%s'", request.name, place->root);
    return XN_FAIL(context, XN_BAD_DATA, "%s names the %s '%s', which is outside the content folder '%s'",
                   by->name, kinds[kind].name, request.name, place->root);
}

uint64_t *xn_handle_slot_for(xn_context *context, xn_arena *arena, xn_map *map, const void *key,
                             size_t size) {
    uint64_t *slot = xn_map_find(map, key, size);
    if (slot || !(slot = xn_arena_take(context, arena, sizeof *slot))) return slot;
    *slot = 0;
    return xn_map_add(context, map, key, size, slot) == XN_OK ? slot : NULL;
}

static uint64_t *slot_for(xn_context *context, xn_cache *cache, xn_request request, bool is_file,
                          const char *text) {
    struct {
        uint32_t kind;
        float font_size;
        char text[XN_PATH_SIZE];
    } key;
    key.kind = 2 * request.kind + is_file;
    key.font_size = request.font_size;
    size_t length = strnlen(text, XN_PATH_SIZE), size = sizeof key - XN_PATH_SIZE + length;
    memcpy(key.text, text, length);
    return xn_handle_slot_for(context, &cache->arena, &cache->ids, &key, size);
}

static void destroy(xn_device *device, xn_asset asset) {
    if (!asset.id || !xn_handle_is_live(device, asset.id)) return;
    if (asset.kind == XN_ASSET_TEXTURE)
        xn_texture_destroy(device, (xn_texture){asset.id});
    else if (asset.kind == XN_ASSET_FONT)
        xn_font_destroy(device, (xn_font){asset.id});
    else if (asset.kind == XN_ASSET_MODEL)
        xn_model_destroy(device, (xn_model){asset.id});
    else
        xn_effect_destroy(device, (xn_effect){asset.id});
}

static uint64_t load_file(xn_device *device, xn_cache *cache, xn_request request, const char *path,
                          const char *root) {
    if (request.kind == XN_ASSET_TEXTURE) return xn_texture_load(device, path, NULL).id;
    if (request.kind == XN_ASSET_FONT)
        return xn_font_load(device, path, &(xn_font_options){.size = request.font_size}).id;
    xn_source source;
    if (xn_source_from_file(xn_device_context(device), path, &source) != XN_OK) return 0;
    uint64_t id =
        request.kind == XN_ASSET_MODEL
            ? xn_load_cached_model(device, &source, cache).id
            : xn_load_cached_effect(device, &source, root, request.kind == XN_ASSET_EFFECT ? cache : NULL).id;
    xn_source_free(xn_device_context(device), &source);
    return id;
}

static bool is_loaded(xn_device *device, const uint64_t *slot) {
    return *slot && xn_handle_is_live(device, *slot);
}

static uint64_t find_and_load(xn_device *device, xn_cache *cache, xn_request request) {
    xn_context *context = xn_device_context(device);
    char path[XN_PATH_SIZE];
    xn_place place;
    if (xn_place_init(context, &place, cache->root, request.named_by ? request.named_by->path : NULL) !=
            XN_OK ||
        find(context, &place, request, path) != XN_OK)
        return 0;
    uint64_t *slot = slot_for(context, cache, request, true, path);
    if (!slot) return 0;
    if (is_loaded(device, slot)) return *slot;
    xn_asset asset = {request.kind, load_file(device, cache, request, path, place.root)};
    if (!asset.id) return 0;
    xn_result kept = XN_PUSH(context, &cache->assets, asset);
    if (kept == XN_OK) return *slot = asset.id;
    destroy(device, asset);
    return 0;
}

uint64_t xn_cache_load(xn_device *device, xn_cache *cache, xn_request request) {
    if (request.named_by) return find_and_load(device, cache, request);
    /* Games ask for the same name in every frame, which must not touch the disk. */
    uint64_t *slot = slot_for(xn_device_context(device), cache, request, false, request.name);
    if (slot && !is_loaded(device, slot)) *slot = find_and_load(device, cache, request);
    return slot ? *slot : 0;
}

void xn_cache_unload(xn_device *device, xn_cache *cache, size_t kept) {
    while (cache->assets.count > kept) destroy(device, cache->assets.items[--cache->assets.count]);
}

void xn_cache_free(xn_context *context, xn_cache *cache) {
    xn_map_free(context, &cache->ids, NULL, NULL);
    xn_arena_free(context, &cache->arena);
    XN_ARRAY_FREE(context, &cache->assets);
    *cache = (xn_cache){.root = cache->root};
}
