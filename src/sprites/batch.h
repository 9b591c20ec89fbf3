/* The sprite batch's queue, for the files that add to it and draw it. */
#ifndef XN_SPRITES_BATCH_H
#define XN_SPRITES_BATCH_H

#include "base/array.h"
#include "base/float_mode.h"
#include "device/draw/sprite_draw.h"
#include "sprites/shapes/sweep.h"
#include <string.h>
#include <xenna/sprite_batch.h>

enum { XN_MAX_BATCH_SPRITES = 1 << 24 };

/* Neighbouring sprites with one source. It holds a reference to the texture. */
typedef struct xn_queued_run {
    xn_sprite_source source;
    xn_stream_block *block; /* where its records are, or NULL for the batch's own array */
    size_t first, count;    /* the last run's count is settled when it is closed */
} xn_queued_run;

struct xn_sprite_batch {
    /* A sprite that goes on with the last run needs only these. `next` equals `end` whenever more has to
     * be done for it. */
    const void *thread;
    xn_sprite_record *next, *end;
    const xn_texture_object *texture; /* never NULL */
    float least_depth, most_depth;    /* sprites outside these are clipped */

    xn_device *device;
    uint64_t id;
    bool is_open, has_standard_float_mode;
    xn_sort_mode sort;
    xn_effect effect;
    xn_blend_state blend;
    xn_sampler_state sampler;
    xn_depth_stencil_state depth_stencil;
    xn_rasterizer_state rasterizer;
    xn_matrix transform;
    bool clamp_to_source;
    xn_vec2 projected_size; /* of the viewport that the projection is made for */

    /* Records that will be drawn as they are go straight into the stream, and others into `records`. */
    XN_ARRAY(xn_queued_run) runs;
    XN_ARRAY(xn_stream_block *) blocks;
    XN_ARRAY(xn_sprite_record) records;
    xn_sprite_record *room_start, *room_end; /* of the memory that `next` points into */
    size_t closed_count;                     /* the sprites in all runs but the open one */
    bool has_open_run;
    bool has_left_stream; /* the context was lost, so the queue goes on in `records` */
    xn_recoverable recoverable;

    size_t next_ahead; /* the count of sprites at which to draw ahead */
    size_t drawn_runs; /* those that were drawn ahead */
    bool was_taken_back;

    XN_ARRAY(uint64_t) sort_keys;
    XN_ARRAY(uint32_t) run_numbers;
    XN_ARRAY(xn_sprite_record) scratch;

    xn_texture white; /* of shapes, made on first use */
    xn_sweep sweep;
};

/* Pass the result to xn_leave_standard_float_mode. */
static inline xn_float_mode xn_batch_enter_float_mode(const xn_sprite_batch *batch) {
    return batch->has_standard_float_mode ? XN_STANDARD_FLOAT_MODE : xn_enter_standard_float_mode();
}

/* Whether the two can be one draw. */
static inline bool xn_same_source(const xn_sprite_source *a, const xn_sprite_source *b) {
    return a == b ||
           (a->texture == b->texture && !a->is_wide && !b->is_wide && a->is_clamped == b->is_clamped);
}

/* Checks the batch, the thread and that the batch is open, and names the call in messages. */
xn_result xn_batch_enter(xn_sprite_batch *batch, const char *call);

/* Queues records of one depth, or in immediate mode draws them: all of them, or none on failure. */
xn_result xn_batch_add(xn_sprite_batch *batch, const xn_sprite_source *source,
                       const xn_sprite_record *records, size_t count);

/* Draws records under the device's states, once for each pass of the batch's effect. */
xn_result xn_batch_draw_now(xn_sprite_batch *batch, const xn_sprite_source *source,
                            const xn_sprite_record *records, size_t count);

/* Draws the queue, sorted, but for `drawn_runs`, and leaves it as it is. */
xn_result xn_batch_draw_queue(xn_sprite_batch *batch);

/* The same, after closing the run and applying the batch's states. */
xn_result xn_batch_draw_deferred(xn_sprite_batch *batch);

void xn_batch_plan_ahead(xn_sprite_batch *batch);
void xn_batch_draw_ahead(xn_sprite_batch *batch);
/* Whether what was drawn ahead still stands. If so, the caller must keep it or take it back. */
bool xn_batch_resume_ahead(xn_sprite_batch *batch);

void xn_batch_close_run(xn_sprite_batch *batch);

/* Moves the queue out of stream memory, or drops it if there is no memory for that. */
void xn_batch_leave_stream(xn_sprite_batch *batch);

/* Gives back the queue's textures and stream memory. */
void xn_batch_clear_queue(xn_sprite_batch *batch);

/* Destroys a texture that a batch or a font made, unless it is gone already. */
void xn_destroy_own_texture(xn_device *device, xn_texture texture);

/* Fails, naming the first that is wrong, unless all are finite and the flip is known. */
xn_result xn_check_placement(xn_context *context, xn_vec2 position, xn_vec2 scale, xn_vec2 origin,
                             float rotation, float depth, unsigned flip);

/* Whether a record can hold the rectangle. The range is a power of two long, for one quick test, and leaves
 * out XN_TRIANGLE_MARK. */
static inline bool xn_source_fits(xn_rect source) {
    const int64_t least = -8192;
    uint64_t x = (uint64_t)(source.x - least), y = (uint64_t)(source.y - least);
    return (x | y | (x + (uint64_t)source.width) | (y + (uint64_t)source.height)) <= INT16_MAX;
}

/* Each corner has x in its low half and y in its high one. */
static inline void xn_set_record_corners(xn_sprite_record *record, uint32_t first, uint32_t last,
                                         unsigned flip) {
    static const uint32_t flipped_halves[] = {0, 0x0000ffff, 0xffff0000, 0xffffffff};
    uint32_t swap = flip ? (first ^ last) & flipped_halves[flip] : 0;
    uint64_t ends = (first ^ swap) | (uint64_t)(last ^ swap) << 32;
    memcpy(record->source, &ends, sizeof ends);
}

static inline void xn_set_record_source(xn_sprite_record *record, xn_rect source, unsigned flip) {
    xn_set_record_corners(record, (uint16_t)source.x | (uint32_t)source.y << 16,
                          (uint16_t)(source.x + source.width) | (uint32_t)(source.y + source.height) << 16,
                          flip);
}

/* Two x, y pairs. */
typedef float xn_vec2_pair __attribute__((vector_size(16)));

/* Each pair moves as one number, or compilers take it apart and put it together again. */
static inline xn_vec2_pair xn_pair(xn_vec2 first, xn_vec2 second) {
    typedef double halves __attribute__((vector_size(16)));
    double low, high;
    memcpy(&low, &first, sizeof low);
    memcpy(&high, &second, sizeof high);
    return (xn_vec2_pair)(halves){low, high};
}

/* Places a rectangle, given the offset of its corner from the pivot and its size, before it is turned.
 * The pivot is the first pair, and `turn` is the rotation's cosine and sine. Returns the corner's x and y. */
static inline xn_vec2_pair xn_place_record(xn_sprite_record *record, xn_vec2_pair pivot, xn_vec2_pair box,
                                           xn_vec2 turn) {
    xn_vec2_pair across = {turn.x, turn.y, turn.x, turn.y},
                 down = __builtin_shufflevector(across, -across, 5, 0, 5, 0);
    across *= __builtin_shufflevector(box, box, 0, 0, 2, 2);
    down *= __builtin_shufflevector(box, box, 1, 1, 3, 3);
    xn_vec2_pair corner = pivot + (across + down),
                 corner_right = __builtin_shufflevector(corner, across, 0, 1, 6, 7);
    memcpy(record, &corner_right, sizeof corner_right);
    record->down = (xn_vec2){down[2], down[3]};
    return corner;
}

#endif
