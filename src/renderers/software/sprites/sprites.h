/* Draws runs of stock sprites with 16-bit integer kernels, in place of the triangle path. */
#ifndef XN_RENDERERS_SOFTWARE_SPRITES_SPRITES_H
#define XN_RENDERERS_SOFTWARE_SPRITES_SPRITES_H

#include "base/thread_pool.h"
#include "renderers/software/draw_state.h"
#include "renderers/software/instruction_set.h"

typedef struct xn_sw_sprites xn_sw_sprites;

xn_result xn_sw_sprites_create(xn_context *context, xn_thread_pool *pool, int threads, xn_instruction_set set,
                               xn_sw_sprites **created);
void xn_sw_sprites_destroy(xn_sw_sprites *sprites);

/* Whether the kernels can draw a sprite run under this state. */
bool xn_sw_sprites_accept(const xn_sw_draw_state *state);

/* The run, its records and its texture must last until the flush. XN_SW_SLACK bytes must follow the records,
 * as they do in a stream buffer. */
xn_result xn_sw_sprites_add(xn_sw_sprites *sprites, const xn_sw_draw_state *state, const xn_sprite_run *run);

/* Draws the queue, which must not be empty, over `clear_color` if that is given, and empties it even on
 * failure. */
xn_result xn_sw_sprites_flush(xn_sw_sprites *sprites, const xn_sw_level *target, const uint32_t *clear_color);

#endif
