#include "renderers/software/sprites/sprites.h"

#include "base/array.h"
#include "renderers/software/sprites/round.h"

#include <string.h>

/* A round's placed sprites and bins stay in the last-level cache. */
enum { SPRITES_A_ROUND = 128 * XN_SPRITES_A_JOB, WORDS_A_LINE = XN_CACHE_LINE / sizeof(uint64_t) };

extern xn_job XN_KERNELS(, xn_sw_place_sprites), XN_KERNELS(, xn_sw_draw_sprite_tile);

struct xn_sw_sprites {
    xn_context *context;
    xn_thread_pool *pool;
    int threads;
    xn_job *place, *draw_tile;

    XN_ARRAY(xn_sw_run) runs;
    size_t count;
    XN_ARRAY(xn_placed_sprite) placed;
    XN_ARRAY(uint64_t) sets;
    XN_ARRAY(uint32_t) scratch;
    xn_i32x4 job_bounds[SPRITES_A_ROUND / XN_SPRITES_A_JOB];
};

xn_result xn_sw_sprites_create(xn_context *context, xn_thread_pool *pool, int threads, xn_instruction_set set,
                               xn_sw_sprites **created) {
    static xn_job *const place[XN_SET_COUNT] = {XN_KERNELS(&, xn_sw_place_sprites)};
    static xn_job *const draw_tile[XN_SET_COUNT] = {XN_KERNELS(&, xn_sw_draw_sprite_tile)};
    xn_sw_sprites made = {.context = context,
                          .pool = pool,
                          .threads = threads,
                          .place = place[set],
                          .draw_tile = draw_tile[set]};
    *created = xn_duplicate(context, &made, sizeof made);
    return *created ? XN_OK : XN_OUT_OF_MEMORY;
}

void xn_sw_sprites_destroy(xn_sw_sprites *sprites) {
    if (!sprites) return;
    XN_ARRAY_FREE(sprites->context, &sprites->runs);
    XN_ARRAY_FREE(sprites->context, &sprites->placed);
    XN_ARRAY_FREE(sprites->context, &sprites->sets);
    XN_ARRAY_FREE(sprites->context, &sprites->scratch);
    xn_release(sprites->context, sprites);
}

/* XN_SPRITE_BLEND_COUNT if no kernel has it. */
static xn_sprite_blend blend_of(const xn_pipeline_desc *pipeline) {
    if (!pipeline->blend) return XN_SPRITE_OPAQUE;
    xn_blend_equation color = pipeline->color_blend;
    if (color.function != XN_FUNCTION_ADD || memcmp(&color, &pipeline->alpha_blend, sizeof color) != 0)
        return XN_SPRITE_BLEND_COUNT;
    if (color.source == XN_FACTOR_ONE && color.destination == XN_FACTOR_INVERSE_SOURCE_ALPHA)
        return XN_SPRITE_ALPHA;
    if (color.source != XN_FACTOR_SOURCE_ALPHA) return XN_SPRITE_BLEND_COUNT;
    if (color.destination == XN_FACTOR_ONE) return XN_SPRITE_ADDITIVE;
    return color.destination == XN_FACTOR_INVERSE_SOURCE_ALPHA ? XN_SPRITE_NON_PREMULTIPLIED
                                                               : XN_SPRITE_BLEND_COUNT;
}

bool xn_sw_sprites_accept(const xn_sw_draw_state *state) {
    const xn_pipeline_desc *pipeline = state->pipeline;
    if (pipeline->color_count > 1 || pipeline->samples > 1 || pipeline->color_formats[0] != XN_FORMAT_COLOR ||
        !xn_sw_is_plain_color(state->resources.textures[0].texture))
        return false;
    return !pipeline->depth_test && !pipeline->stencil_test && !pipeline->wireframe && !state->query &&
           pipeline->write_channels[0] == XN_CHANNEL_ALL && blend_of(pipeline) != XN_SPRITE_BLEND_COUNT &&
           state->resources.textures[0].sampler->anisotropy == 1;
}

xn_result xn_sw_sprites_add(xn_sw_sprites *sprites, const xn_sw_draw_state *state, const xn_sprite_run *run) {
    xn_rect clip = state->scissor;
    XN_TRY(XN_PUSH(sprites->context, &sprites->runs,
                   (xn_sw_run){.clip = {clip.x, clip.y, clip.x + clip.width, clip.y + clip.height},
                               .sprites = run,
                               .texture = state->resources.textures[0].texture,
                               .sampler = state->resources.textures[0].sampler,
                               .first = sprites->count,
                               .blend = blend_of(state->pipeline),
                               .cull_mode = state->pipeline->cull_mode}));
    sprites->count += run->count;
    return XN_OK;
}

static xn_result start_rounds(xn_sw_sprites *sprites, xn_sprite_round *round) {
    size_t most = xn_align(XN_MIN(sprites->count, SPRITES_A_ROUND), XN_SPRITES_A_JOB);
    round->rows = (round->target.height + XN_SPRITE_TILE_HEIGHT - 1) / XN_SPRITE_TILE_HEIGHT;
    round->columns = (round->target.width + XN_SPRITE_TILE_WIDTH - 1) / XN_SPRITE_TILE_WIDTH;
    /* An odd number of lines, so that sets do not alias in cache. */
    round->set_words = most / 64 + WORDS_A_LINE;
    round->scratch_pitch = XN_SPRITE_TILE_PIXELS + most + XN_SPRITE_LIST_SLACK;
    XN_TRY(XN_RESERVE(sprites->context, &sprites->placed, most));
    XN_TRY(XN_RESERVE(sprites->context, &sprites->sets,
                      round->set_words * (size_t)(round->rows + round->columns)));
    XN_TRY(XN_RESERVE(sprites->context, &sprites->scratch, round->scratch_pitch * (size_t)sprites->threads));
    round->placed = sprites->placed.items;
    round->sets = sprites->sets.items;
    round->scratch = sprites->scratch.items;
    round->job_bounds = sprites->job_bounds;
    return XN_OK;
}

static xn_i32x4 tiles_to_draw(const xn_sprite_round *round, uint32_t jobs) {
    if (round->clear_color) return (xn_i32x4){0, 0, round->columns, round->rows};
    int left = INT16_MAX, top = INT16_MAX, right = 0, bottom = 0;
    for (uint32_t job = 0; job < jobs; job++) {
        xn_i32x4 bounds = round->job_bounds[job];
        left = XN_MIN(left, bounds[0]);
        top = XN_MIN(top, bounds[1]);
        right = XN_MAX(right, bounds[2]);
        bottom = XN_MAX(bottom, bounds[3]);
    }
    if (!right) return (xn_i32x4){0};
    return (xn_i32x4){left / XN_SPRITE_TILE_WIDTH, top / XN_SPRITE_TILE_HEIGHT,
                      (right - 1) / XN_SPRITE_TILE_WIDTH + 1, (bottom - 1) / XN_SPRITE_TILE_HEIGHT + 1};
}

/* Moves on to the sprites after the round's, and the runs that hold them. */
static void advance(const xn_sw_sprites *sprites, xn_sprite_round *round) {
    const xn_sw_run *end = sprites->runs.items + sprites->runs.count;
    round->first += round->count;
    while (round->runs + 1 < end && round->runs[1].first <= round->first) round->runs++;
    round->run_count = (size_t)(end - round->runs);
    round->count = XN_MIN(sprites->count - round->first, SPRITES_A_ROUND);
}

xn_result xn_sw_sprites_flush(xn_sw_sprites *sprites, const xn_sw_level *target,
                              const uint32_t *clear_color) {
    xn_sprite_round round = {.runs = sprites->runs.items, .target = *target, .clear_color = clear_color};
    xn_result result = start_rounds(sprites, &round);
    while (result == XN_OK && round.first + round.count < sprites->count) {
        advance(sprites, &round);
        uint32_t jobs = (uint32_t)((round.count + XN_SPRITES_A_JOB - 1) / XN_SPRITES_A_JOB);
        xn_parallel_for(sprites->pool, jobs, sprites->place, &round);
        xn_i32x4 tiles = round.tiles = tiles_to_draw(&round, jobs);
        xn_parallel_for(sprites->pool, (uint32_t)((tiles[2] - tiles[0]) * (tiles[3] - tiles[1])),
                        sprites->draw_tile, &round);
        round.clear_color = NULL;
    }
    sprites->runs.count = sprites->count = 0;
    return result;
}
