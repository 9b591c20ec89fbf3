/* One job of placing: reads records a vector at a time, writes the placed sprites, and bins them. */
#include "renderers/software/sprites/placing.h"

enum {
    MOST_ROWS = XN_SW_MAX_SIDE / XN_SPRITE_TILE_HEIGHT,
    MOST_COLUMNS = XN_SW_MAX_SIDE / XN_SPRITE_TILE_WIDTH,
    RECORD_WORDS = sizeof(xn_sprite_record) / 4,
    PLACED_WORDS = sizeof(xn_placed_sprite) / 4
};

_Static_assert((XN_WIDTH - 1) * sizeof(xn_sprite_record) <= XN_SW_SLACK, "a vector is read past a run's end");

XN_INLINE xn_i32 low_halves(xn_u32 words) { return (xn_i32)(words << 16) >> 16; }

/* Gives the tints. */
XN_INLINE xn_u32 load_records(const xn_sprite_record *records, xn_placing *lanes) {
    xn_u32 first[4], middle[4], last[4];
    xn_load_spaced_records((const uint32_t *)&records->corner, RECORD_WORDS, first);
    xn_load_spaced_records((const uint32_t *)&records->down, RECORD_WORDS, middle);
    xn_load_spaced_records((const uint32_t *)&records->depth, RECORD_WORDS, last);
    lanes->corner = (xn_points){(xn_f32)first[0], (xn_f32)first[1]};
    lanes->right = (xn_points){(xn_f32)first[2], (xn_f32)first[3]};
    lanes->down = (xn_points){(xn_f32)middle[0], (xn_f32)middle[1]};
    lanes->source[0] = (xn_range){low_halves(last[2]), low_halves(last[3])};
    lanes->source[1] = (xn_range){(xn_i32)last[2] >> 16, (xn_i32)last[3] >> 16};
    return last[1];
}

XN_INLINE void store_placed(xn_placing *lanes, size_t run, xn_u32 tints, xn_placed_sprite *placed) {
    xn_u32 head[4] = {(xn_u32)(lanes->box[0].start | lanes->box[1].start << 16),
                      (xn_u32)(lanes->box[0].end | lanes->box[1].end << 16),
                      (uint32_t)run << XN_KIND_BITS | (xn_u32)lanes->kind, tints};
    xn_store_records((uint32_t *)placed->box, PLACED_WORDS, head);
    xn_store_records((uint32_t *)placed->axes, PLACED_WORDS, lanes->for_kernel);
}

/* For each axis, the first tile that each sprite of a job reaches, and in the high half the one past its
 * last. */
typedef struct tile_ranges {
    _Alignas(XN_CACHE_LINE) uint32_t spans[2][XN_WIDTH + XN_SPRITES_A_JOB + XN_WIDTH]; /* from XN_WIDTH on */
    xn_range reach[2];                                                                 /* in pixels */
} tile_ranges;

XN_INLINE void note_tiles(const xn_range box[2], size_t at, tile_ranges *tiles) {
    for (int axis = 0; axis < 2; axis++) {
        int bits = axis ? XN_SPRITE_TILE_HEIGHT_BITS : XN_SPRITE_TILE_WIDTH_BITS;
        xn_store(
            &tiles->spans[axis][XN_WIDTH + at],
            (xn_u32)(box[axis].start >> bits | (box[axis].end + xn_splat_i32(1 << bits) - 1) >> bits << 16));
        xn_range shown = {box[axis].start | ((box[axis].end == 0) & INT16_MAX), box[axis].end};
        tiles->reach[axis] = xn_join_ranges(tiles->reach[axis], shown);
    }
}

/* Places the run's sprites from number `at` of the round up to `end`. */
static void place_run(const xn_sprite_round *round, size_t number, size_t at, size_t end,
                      tile_ranges *tiles) {
    const xn_sw_run *run = &round->runs[number];
    const xn_placer placer = xn_make_placer(run);
    for (size_t record = round->first + at - run->first; at < end; at += XN_WIDTH, record += XN_WIDTH) {
        const xn_sprite_record *records = &placer.sprites.records[record];
        xn_placed_sprite *placed = &round->placed[at], spare[XN_WIDTH];
        /* Both were last touched by other cores, which the hardware's prefetching does not make up for. */
        for (size_t byte = 0; byte < XN_WIDTH * sizeof *records; byte += XN_CACHE_LINE)
            XN_PREFETCH_AHEAD((const char *)records + byte, false);
        for (size_t byte = 0; byte < XN_WIDTH * sizeof *placed; byte += XN_CACHE_LINE)
            XN_PREFETCH_AHEAD((char *)placed + byte, true);

        int count = (int)XN_MIN(end - at, XN_WIDTH);
        xn_placing lanes = {.for_kernel = {(xn_u32)xn_lane_numbers() + (uint32_t)record}};
        xn_u32 tints = load_records(records, &lanes);
        xn_place(&placer, xn_lane_numbers() < count, &lanes);
        note_tiles(lanes.box, at % XN_SPRITES_A_JOB, tiles);
        /* What runs over is placed again with the next run, unless it is another job's. */
        bool fits = at % XN_SPRITES_A_JOB <= XN_SPRITES_A_JOB - XN_WIDTH;
        store_placed(&lanes, number, tints, fits ? placed : spare);
        if (!fits) memcpy(placed, spare, (size_t)count * sizeof *spare);
    }
}

/* Up to 64 sprites flip their bits in their first set and after their last. Neighbours that reach the same
 * sets, as in a tile map or a line of text, flip together. */
XN_INLINE void flip_bits(const uint32_t *spans, size_t count, uint64_t *flips) {
    uint64_t changes = 1, present = UINT64_MAX >> (64 - count);
    for (size_t at = 0; at < count; at += XN_WIDTH)
        changes |= (uint64_t)xn_mask_bits(xn_load(spans + at) != xn_load(spans + at - 1)) << at;
    changes &= present;
    for (uint64_t left = present, after; changes; left = after) {
        uint32_t span = spans[__builtin_ctzll(changes)];
        changes &= changes - 1;
        after = (changes | -changes) & present;
        flips[span & UINT16_MAX] ^= left ^ after;
        flips[span >> 16] ^= left ^ after;
    }
}

/* A running xor of the flips gives each set's word. */
static void bin(uint32_t *spans, size_t count, size_t set_count, uint64_t *words, size_t set_words) {
    uint64_t flips[XN_MAX(MOST_ROWS, MOST_COLUMNS) + 1];
    memset(flips, 0, (set_count + 1) * sizeof *flips);
    spans[-1] = 0;
    xn_store(spans + count, xn_splat_u32(0));
    for (size_t first = 0; first < count; first += 64, words++) {
        flip_bits(spans + first, XN_MIN(count - first, 64), flips);
        uint64_t bits = 0;
        for (size_t set = 0; set < set_count; set++) {
            words[set * set_words] = bits ^= flips[set];
            flips[set] = 0;
        }
    }
}

static size_t find_run(const xn_sprite_round *round, size_t sprite) {
    size_t low = 0, high = round->run_count;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        if (round->runs[middle].first <= sprite)
            low = middle;
        else
            high = middle;
    }
    return low;
}

xn_job XN_KERNEL(xn_sw_place_sprites);

void XN_KERNEL(xn_sw_place_sprites)(void *user, uint32_t index, int thread) {
    (void)thread;
    const xn_sprite_round *round = user;
    size_t first = (size_t)index * XN_SPRITES_A_JOB, end = XN_MIN(first + XN_SPRITES_A_JOB, round->count);
    tile_ranges tiles;
    tiles.reach[0] = tiles.reach[1] = (xn_range){xn_splat_i32(INT16_MAX), {0}};
    for (size_t number = find_run(round, round->first + first), at = first, run_end; at < end;
         number++, at = run_end) {
        const xn_sw_run *run = &round->runs[number];
        run_end = XN_MIN(end, run->first + run->sprites->count - round->first);
        place_run(round, number, at, run_end, &tiles);
    }
    uint64_t *rows = round->sets + first / 64, *columns = rows + (size_t)round->rows * round->set_words;
    bin(tiles.spans[1] + XN_WIDTH, end - first, (size_t)round->rows, rows, round->set_words);
    bin(tiles.spans[0] + XN_WIDTH, end - first, (size_t)round->columns, columns, round->set_words);

    xn_i32x4 reach = {INT16_MAX, INT16_MAX, 0, 0};
    for (int lane = 0; lane < XN_WIDTH; lane++)
        reach = xn_join_boxes(reach, (xn_i32x4){tiles.reach[0].start[lane], tiles.reach[1].start[lane],
                                                tiles.reach[0].end[lane], tiles.reach[1].end[lane]});
    round->job_bounds[index] = reach;
}
