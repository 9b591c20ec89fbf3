/* Making and freeing a renderer, and resources that are plain memory. Each of these needs the renderer's
 * struct to begin with its xn_context. */
#ifndef XN_RENDERERS_LIFETIME_H
#define XN_RENDERERS_LIFETIME_H

#include "base/memory.h"
#include <xenna/renderer.h>

/* Gets a renderer that is zeroed but for its context. */
typedef xn_result xn_renderer_starter(void *renderer, const xn_surface *surface, xn_renderer_caps *caps);

/* The contract's `create`. If `start` fails, `destroy` gets what it left. */
xn_result xn_make_renderer(size_t size, xn_renderer_starter *start, void (*destroy)(void *renderer),
                           const xn_renderer_args *args, xn_renderer_caps *caps, void **renderer);

/* The last step of `destroy`. */
void xn_free_renderer(void *renderer);

/* These fit the contract's table, for a sampler that is a copy of its desc, and a buffer that is its bytes.
 */
xn_result xn_create_plain_sampler(void *renderer, const xn_sampler_desc *desc, void **sampler);
xn_result xn_read_plain_buffer(void *renderer, void *buffer, size_t offset, size_t size, void *data);
void xn_destroy_plain_resource(void *renderer, void *resource);

#endif
