/* Draws one tile: lists its sprites, brings its pixels into the thread's buffer, and runs the kernels. */
#include "renderers/software/sprites/small.h"
#include "renderers/software/sprites/solid.h"
#include "renderers/software/sprites/turned.h"
#include "renderers/software/sprites/unscaled.h"
#include "renderers/software/sprites/upright.h"

enum { PREFETCH_DISTANCE = 12, WORDS_A_VECTOR = XN_WIDTH / 2, WORDS_A_GROUP = 32 };

_Static_assert(2 * PREFETCH_DISTANCE <= XN_SPRITE_LIST_SLACK, "the list is read that far past its end");

/* Two bits for each word of a group, of which one or both are set where the sets have a sprite in common. */
XN_INLINE uint64_t find_shared_words(const uint64_t *first, const uint64_t *second, uint32_t count) {
    uint64_t found = 0;
    for (uint32_t word = 0; word < count; word += WORDS_A_VECTOR)
        found |= (uint64_t)xn_mask_bits((xn_load(first + word) & xn_load(second + word)) != 0) << 2 * word;
    return found & UINT64_MAX >> (64 - 2 * count);
}

static size_t list_sprites(const xn_sprite_round *round, int column, int row, uint32_t *list) {
    const uint64_t *in_row = round->sets + (size_t)row * round->set_words,
                   *in_column = round->sets + (size_t)(round->rows + column) * round->set_words;
    uint32_t *next = list;
    for (uint32_t group = 0, words = (uint32_t)(round->count + 63) / 64; group < words;
         group += WORDS_A_GROUP) {
        uint64_t found =
            find_shared_words(in_row + group, in_column + group, XN_MIN(words - group, WORDS_A_GROUP));
        for (found = (found | found >> 1) & UINT64_MAX / 3; found; found &= found - 1) {
            uint32_t word = group + (uint32_t)__builtin_ctzll(found) / 2, first = word * 64;
            uint64_t bits = in_row[word] & in_column[word];
            /* Most words hold few, which are written without asking whether they are there. */
            for (int i = 0; i < 3; i++, bits &= bits - 1) {
                *next = first + (uint32_t)__builtin_ctzll(bits | (uint64_t)1 << 63);
                next += bits != 0;
            }
            for (; bits; bits &= bits - 1) *next++ = first + (uint32_t)__builtin_ctzll(bits);
        }
    }
    for (int i = 0; i < 2 * PREFETCH_DISTANCE; i++) next[i] = *list;
    return (size_t)(next - list);
}

/* Copies to `to` unless that is NULL, and then fills `from` unless the colour is NULL. Rows are padded to
 * whole vectors, in the target too. */
XN_INLINE void move_rows(uint32_t *to, ptrdiff_t to_pitch, uint32_t *from, ptrdiff_t from_pitch,
                         const uint32_t *color, xn_i32x4 box) {
    xn_u32 filling = xn_splat_u32(color ? *color : 0);
    for (ptrdiff_t y = 0; y < box[3] - box[1]; y++)
        for (ptrdiff_t x = 0; x < box[2] - box[0]; x += XN_WIDTH) {
            if (to) xn_store(to + y * to_pitch + x, xn_load(from + y * from_pitch + x));
            if (color) xn_store(from + y * from_pitch + x, filling);
            __asm__(""); /* keeps this a loop of vectors, and not a call for each short row */
        }
}

/* The piece comes in parts, so that it travels in registers. */
XN_NOINLINE void draw_mapped(const xn_sw_run *run, const xn_placed_sprite *sprite, uint32_t *pixels, int x,
                             int y, uint32_t size) {
    xn_piece piece = {pixels, x, y, (int)(size & UINT16_MAX), (int)(size >> 16)};
    const xn_sprite_record *record = &run->sprites->records[sprite->record];
    xn_coordinate map[2];
    xn_quad quad = xn_sprite_corners(record, run->sprites);
    if (xn_kind_of(sprite) == XN_SPRITE_UPRIGHT)
        xn_map_upright(run, record, quad, piece, map);
    else
        xn_map_turned(run, record, quad, piece, map);

    xn_detail detail = xn_choose_detail(run, map);
    xn_level_sampler samplers[2];
    samplers[0] = xn_make_level_sampler(run, map, detail.level, detail.linear, piece);
    if (detail.next_share)
        samplers[1] = xn_make_level_sampler(run, map, detail.level + 1, detail.linear, piece);
    if (xn_kind_of(sprite) == XN_SPRITE_TURNED || detail.next_share)
        xn_draw_turned(run->blend, detail, sprite->tint, samplers, quad, piece);
    else if (detail.linear)
        xn_draw_upright(run->blend, true, sprite->tint, samplers, piece);
    else
        xn_draw_upright(run->blend, false, sprite->tint, samplers, piece);
}

/* A tile's list, on its way into the buffer. */
typedef struct walk {
    const uint32_t *next, *end;
    const xn_placed_sprite *placed;
    const xn_sw_run *runs;
    uint32_t *pixels;
    int left, top, right, bottom;
} walk;

XN_INLINE void prefetch_record(const walk *self, uint32_t number) {
    const xn_placed_sprite *sprite = &self->placed[number];
    if (xn_kind_of(sprite) < XN_SPRITE_UPRIGHT) return;
    const xn_sprite_record *record = &self->runs[xn_run_of(sprite)].sprites->records[sprite->record];
    __builtin_prefetch(record);
    __builtin_prefetch(&record->source[3]);
}

XN_INLINE xn_piece take_piece(walk *self, const xn_placed_sprite *sprite) {
    __builtin_prefetch(&self->placed[self->next[2 * PREFETCH_DISTANCE - 1]]);
    self->next++;
    int left = XN_MAX(sprite->box[0], self->left), top = XN_MAX(sprite->box[1], self->top);
    return (xn_piece){self->pixels + ((top - self->top) * XN_SPRITE_TILE_PITCH + (left - self->left)), left,
                      top, XN_MIN(sprite->box[2], self->right) - left,
                      XN_MIN(sprite->box[3], self->bottom) - top};
}

/* Draws sprites for as long as they have this kind and run, so that the loop keeps its constants. */
XN_INLINE void draw_alike(xn_sprite_kind kind, xn_sprite_blend blend, walk *shared) {
    walk self = *shared;
    const xn_placed_sprite *sprite = &self.placed[*self.next];
    const uint32_t style = sprite->style;
    const xn_sw_level level = self.runs[xn_run_of(sprite)].texture->levels[0];
    do {
        xn_piece piece = take_piece(&self, sprite);
        if (kind == XN_SPRITE_COPIED) xn_draw_copied(blend, sprite, &level, piece);
        if (kind == XN_SPRITE_SHIFTED) xn_draw_shifted(blend, sprite, &level, piece);
        if (kind == XN_SPRITE_SMALL) xn_draw_small(blend, sprite, &level, piece);
        sprite = &self.placed[*self.next];
    } while (sprite->style == style && self.next < self.end);
    shared->next = self.next;
}

XN_NOINLINE void draw_copied(xn_sprite_blend mode, walk *self) {
    XN_FOR_BLEND(mode, draw_alike(XN_SPRITE_COPIED, blend, self));
}

XN_NOINLINE void draw_shifted(xn_sprite_blend mode, walk *self) {
    XN_FOR_BLEND(mode, draw_alike(XN_SPRITE_SHIFTED, blend, self));
}

XN_NOINLINE void draw_small(xn_sprite_blend mode, walk *self) {
    XN_FOR_BLEND(mode, draw_alike(XN_SPRITE_SMALL, blend, self));
}

XN_INLINE void draw_other(const xn_placed_sprite *sprite, walk *self) {
    prefetch_record(self, self->next[PREFETCH_DISTANCE]);
    xn_piece piece = take_piece(self, sprite);
    const xn_sw_run *run = &self->runs[xn_run_of(sprite)];
    if (xn_is_solid(run))
        xn_draw_solid(run, sprite, piece);
    else
        draw_mapped(run, sprite, piece.pixels, piece.x, piece.y,
                    (uint32_t)(piece.width | piece.height << 16));
}

static void draw_sprites(const xn_sprite_round *round, const uint32_t *list, size_t count, xn_i32x4 tile,
                         uint32_t *pixels) {
    walk self = {list, list + count, round->placed, round->runs, pixels, tile[0], tile[1], tile[2], tile[3]};
    for (int i = 0; i < PREFETCH_DISTANCE; i++) prefetch_record(&self, list[i]);
    while (self.next < self.end) {
        const xn_placed_sprite *sprite = &self.placed[*self.next];
        xn_sprite_blend blend = self.runs[xn_run_of(sprite)].blend;
        if (xn_kind_of(sprite) == XN_SPRITE_COPIED)
            draw_copied(blend, &self);
        else if (xn_kind_of(sprite) == XN_SPRITE_SHIFTED)
            draw_shifted(blend, &self);
        else if (xn_kind_of(sprite) == XN_SPRITE_SMALL)
            draw_small(blend, &self);
        else
            draw_other(sprite, &self);
    }
}

/* Where a few sprites go over what is there, only what they reach is copied in and out. */
static xn_i32x4 changed_box(const xn_sprite_round *round, const uint32_t *list, size_t count, xn_i32x4 tile) {
    if (round->clear_color || count > 16) return tile;
    xn_i32x4 box = xn_box_of(&round->placed[list[0]]);
    for (size_t i = 1; i < count; i++) box = xn_join_boxes(box, xn_box_of(&round->placed[list[i]]));
    box[0] &= -XN_WIDTH;
    return xn_intersect_boxes(box, tile);
}

xn_job XN_KERNEL(xn_sw_draw_sprite_tile);

void XN_KERNEL(xn_sw_draw_sprite_tile)(void *user, uint32_t index, int thread) {
    xn_sprite_round *round = user;
    const xn_sw_level *target = &round->target;
    int across = round->tiles[2] - round->tiles[0], column = round->tiles[0] + (int)index % across,
        row = round->tiles[1] + (int)index / across;
    int left = column * XN_SPRITE_TILE_WIDTH, top = row * XN_SPRITE_TILE_HEIGHT;
    xn_i32x4 tile = {left, top, XN_MIN(left + XN_SPRITE_TILE_WIDTH, target->width),
                     XN_MIN(top + XN_SPRITE_TILE_HEIGHT, target->height)};
    uint32_t *pixels = round->scratch + (size_t)thread * round->scratch_pitch,
             *list = pixels + XN_SPRITE_TILE_PIXELS;
    size_t count = list_sprites(round, column, row, list);
    if (!count && !round->clear_color) return;

    for (int i = 0; i < 2 * PREFETCH_DISTANCE && count; i++) __builtin_prefetch(&round->placed[list[i]]);
    xn_i32x4 box = changed_box(round, list, count, tile);
    uint32_t *in_target = target->texels + (ptrdiff_t)box[1] * target->pitch + box[0];
    uint32_t *in_buffer = pixels + (ptrdiff_t)(box[1] - top) * XN_SPRITE_TILE_PITCH + (box[0] - left);
    if (!count) {
        move_rows(NULL, 0, in_target, target->pitch, round->clear_color, box);
    } else if (!round->clear_color) {
        move_rows(in_buffer, XN_SPRITE_TILE_PITCH, in_target, target->pitch, NULL, box);
        draw_sprites(round, list, count, tile, pixels);
        move_rows(in_target, target->pitch, in_buffer, XN_SPRITE_TILE_PITCH, NULL, box);
    } else {
        /* Each tile clears the buffer for the next on its way out, while the lines are at hand. */
        if (!round->has_cleared[thread]) {
            xn_i32x4 largest = {0, 0, XN_MIN(XN_SPRITE_TILE_WIDTH, target->width),
                                XN_MIN(XN_SPRITE_TILE_HEIGHT, target->height)};
            move_rows(NULL, 0, pixels, XN_SPRITE_TILE_PITCH, round->clear_color, largest);
            round->has_cleared[thread] = true;
        }
        draw_sprites(round, list, count, tile, pixels);
        move_rows(in_target, target->pitch, pixels, XN_SPRITE_TILE_PITCH, round->clear_color, box);
    }
}
