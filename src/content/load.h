/* Loading the assets that may name other files, which go into a cache. */
#ifndef XN_CONTENT_LOAD_H
#define XN_CONTENT_LOAD_H

#include <xenna/content.h>

#include "content/cache.h"

xn_model xn_load_cached_model(xn_device *device, const xn_source *source, xn_cache *cache);

/* Includes must lie under `folder`. Without a cache, an effect that could name an asset is refused. */
xn_effect xn_load_cached_effect(xn_device *device, const xn_source *source, const char *folder,
                                xn_cache *cache);

#endif
