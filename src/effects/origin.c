#include "effects/origin.h"

#include <string.h>

static xn_result copy_text(xn_context *context, xn_arena *arena, const char **text) {
    if (!*text) return XN_OK;
    size_t size = strlen(*text) + 1;
    char *copy = xn_arena_take(context, arena, size);
    if (!copy) return XN_OUT_OF_MEMORY;
    *text = memcpy(copy, *text, size);
    return XN_OK;
}

static xn_result copy_list(xn_context *context, xn_arena *arena, const char *const **list) {
    if (!*list) return XN_OK;
    size_t count = 0;
    while ((*list)[count++]) continue;
    const char **copy = (const char **)xn_arena_take(context, arena, count * sizeof *copy);
    if (!copy) return XN_OUT_OF_MEMORY;
    for (size_t i = 0; i < count; i++) {
        copy[i] = (*list)[i];
        XN_TRY(copy_text(context, arena, &copy[i]));
    }
    *list = copy;
    return XN_OK;
}

static xn_result fill(xn_context *context, xn_effect_origin *origin, const xn_file_watch *watch) {
    xn_effect_desc *desc = &origin->desc;
    const char **texts[] = {&desc->path,          &desc->source,        &desc->vertex_path,
                            &desc->vertex_source, &desc->pixel_entry,   &desc->vertex_entry,
                            &desc->compute_entry, &desc->content_folder};
    for (size_t i = 0; i < XN_COUNT_OF(texts); i++) XN_TRY(copy_text(context, &origin->arena, texts[i]));
    XN_TRY(copy_list(context, &origin->arena, &desc->defines));
    XN_TRY(copy_list(context, &origin->arena, &desc->include_folders));
    for (size_t i = 0; i < watch->count; i++) {
        XN_TRY(xn_file_watch_add(context, &origin->watch, watch->items[i].path));
        origin->watch.items[i].stamp = watch->items[i].stamp;
    }
    return XN_OK;
}

xn_effect_origin *xn_effect_origin_create(xn_context *context, const xn_effect_desc *desc,
                                          const xn_file_watch *watch) {
    xn_effect_origin *origin = xn_allocate(context, sizeof *origin);
    if (!origin) return NULL;
    *origin = (xn_effect_origin){.desc = *desc};
    if (fill(context, origin, watch) == XN_OK) return origin;
    xn_effect_origin_free(context, origin);
    return NULL;
}

void xn_effect_origin_free(const xn_context *context, xn_effect_origin *origin) {
    if (!origin) return;
    xn_file_watch_free(context, &origin->watch);
    xn_arena_free(context, &origin->arena);
    xn_release(context, origin);
}
