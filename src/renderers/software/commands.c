/* Runs a submission. A pass is cut into segments: runs of draws that one drawing path queues, and then
 * bins and shades together. */
#include "renderers/software/software.h"

#include "base/float_mode.h"
#include "base/time.h"
#include "renderers/software/compute.h"
#include "renderers/submission.h"
#include <string.h>
#include <xenna/compute.h>
#include <xenna/target.h>

/* Workers can wake up in the time that queueing this many commands takes. */
enum { LONG_SUBMISSION = 2048 };

typedef struct walker {
    xn_sw_renderer *renderer;
    xn_sw_target target;
    xn_sw_draw_state state;
    xn_sw_query *query;
    const uint8_t *arguments;
    bool has_sprites; /* the segment is the sprite kernels' */
} walker;

static xn_result end_segment(walker *walk) {
    walk->renderer->segment++;
    xn_sw_target *target = &walk->target;
    if (!walk->has_sprites) return xn_sw_triangles_flush(walk->renderer->triangles, target);
    walk->has_sprites = false;
    XN_TRY(xn_sw_sprites_flush(walk->renderer->sprites, &target->color,
                               target->clear_pending ? &target->planes[0].clear_word : NULL));
    target->clear_pending = false;
    return XN_OK;
}

static void begin_pass(walker *walk, const xn_pass *pass) {
    walk->state = (xn_sw_draw_state){0};
    xn_sw_target_begin(walk->renderer->pool, &walk->target, pass);
}

static xn_result end_pass(walker *walk) {
    xn_result result = end_segment(walk);
    xn_sw_target_end(walk->renderer->pool, &walk->target);
    return result;
}

static xn_result draw(walker *walk, const xn_draw_command *command) {
    bool is_sprites = command->sprites && xn_sw_sprites_accept(&walk->state);
    if (is_sprites != walk->has_sprites) XN_TRY(end_segment(walk));
    if (is_sprites) {
        XN_TRY(xn_sw_sprites_add(walk->renderer->sprites, &walk->state, command->sprites));
        walk->has_sprites = true;
        return XN_OK;
    }
    if (walk->query) walk->query->segment = walk->renderer->segment;
    return xn_sw_triangles_add(walk->renderer->triangles, &walk->target, &walk->state, command);
}

static xn_indexed_draw_arguments read_arguments(const uint8_t *bytes, bool indexed) {
    xn_indexed_draw_arguments all;
    xn_draw_arguments plain;
    if (indexed) return memcpy(&all, bytes, sizeof all), all;
    memcpy(&plain, bytes, sizeof plain);
    return (xn_indexed_draw_arguments){plain.vertex_count, plain.instance_count, plain.first_vertex, 0,
                                       plain.first_instance};
}

XN_NOINLINE xn_result draw_indirect(walker *walk, xn_draw_command command) {
    XN_REQUIRE(&walk->renderer->context, walk->arguments);
    xn_indexed_draw_arguments given = read_arguments(walk->arguments, command.indexed);
    if ((uint64_t)given.index_count * given.instance_count > INT32_MAX)
        return XN_FAIL(
            &walk->renderer->context, XN_INVALID_OPERATION,
            "an indirect draw of %u vertices and %u instances is over the limit of %d vertices a draw",
            given.index_count, given.instance_count, INT32_MAX);
    command.first = given.first_index;
    command.count = given.index_count;
    command.instances = given.instance_count;
    const xn_sw_draw_state bound = walk->state;
    walk->state.base_vertex = (uint32_t)given.base_vertex;
    for (int slot = 0; slot < XN_MAX_VERTEX_STREAMS; slot++) {
        xn_stream_layout layout = bound.pipeline->streams[slot];
        if (!layout.instance_step) continue;
        xn_sw_bytes all = bound.streams[slot];
        size_t skipped = (size_t)XN_MIN((uint64_t)given.first_instance * layout.stride, all.size);
        walk->state.streams[slot] = (xn_sw_bytes){all.data + skipped, all.size - skipped};
    }
    xn_result result = draw(walk, &command);
    walk->state = bound;
    return result;
}

static xn_result begin_query(walker *walk, xn_sw_query *query) {
    /* Queued draws from the query's last use must not add to the new count. */
    xn_result result = query->segment == walk->renderer->segment ? end_segment(walk) : XN_OK;
    query->count = 0;
    walk->query = query;
    walk->state.query = &query->count;
    return result;
}

static void set_buffer(walker *walk, xn_binding_kind kind, int slot, xn_buffer_range range) {
    xn_sw_draw_state *state = &walk->state;
    if (kind == XN_BIND_STORAGE) state->resources.storage[slot] = xn_sw_bytes_of(range);
    if (kind == XN_BIND_ARGUMENTS) walk->arguments = xn_sw_bytes_of(range).data;
    if (kind == XN_BIND_UNIFORMS) state->resources.uniforms[slot] = xn_sw_bytes_of(range);
    if (kind == XN_BIND_VERTICES) state->streams[slot] = xn_sw_bytes_of(range);
    if (kind == XN_BIND_INDICES) state->indices = xn_sw_bytes_of(range);
}

static xn_result run_command(void *user, const xn_command *command) {
    walker *walk = user;
    xn_thread_pool *pool = walk->renderer->pool;
    xn_sw_draw_state *state = &walk->state;
    switch (command->kind) {
    case XN_COMMAND_UPLOAD_TEXTURE:
        xn_sw_texture_write(pool, command->upload_texture.texture, &command->upload_texture.region,
                            xn_sw_bytes_of(command->upload_texture.source).data);
        break;
    case XN_COMMAND_UPLOAD_BUFFER:
        memcpy((uint8_t *)command->upload_buffer.buffer + command->upload_buffer.offset,
               (uint8_t *)command->upload_buffer.source.buffer + command->upload_buffer.source.offset,
               command->upload_buffer.source.size);
        break;
    case XN_COMMAND_DOWNLOAD_TEXTURE:
        xn_sw_texture_read(pool, command->download_texture.texture, &command->download_texture.region,
                           command->download_texture.destination.buffer);
        break;
    case XN_COMMAND_DISPATCH: return xn_sw_dispatch(walk->renderer, command->dispatch);
    case XN_COMMAND_TIMESTAMP: ((xn_sw_query *)command->query)->count = (uint64_t)xn_now(); break;
    case XN_COMMAND_RESOLVE:
        xn_sw_texture_resolve(pool, walk->renderer->set, command->resolve.source,
                              command->resolve.destination, command->resolve.face);
        break;
    case XN_COMMAND_GENERATE_MIPS:
        xn_sw_texture_generate_mips(pool, walk->renderer->set, command->mip_texture);
        break;
    case XN_COMMAND_BEGIN_PASS: begin_pass(walk, command->pass); break;
    case XN_COMMAND_SET_PIPELINE: state->pipeline = command->pipeline; break;
    case XN_COMMAND_SET_VIEWPORT: state->viewport = command->viewport; break;
    case XN_COMMAND_SET_SCISSOR: state->scissor = command->scissor; break;
    case XN_COMMAND_SET_CONSTANTS:
        state->blend_factor = command->constants.blend_factor;
        state->stencil_reference = command->constants.stencil_reference;
        break;
    case XN_COMMAND_SET_TEXTURE:
        state->resources.textures[command->texture.slot] =
            (xn_sw_texture_binding){command->texture.texture, command->texture.sampler};
        break;
    case XN_COMMAND_SET_BUFFER:
        set_buffer(walk, command->buffer.kind, command->buffer.slot, command->buffer.range);
        break;
    case XN_COMMAND_DRAW:
        return command->draw.indirect ? draw_indirect(walk, command->draw) : draw(walk, &command->draw);
    case XN_COMMAND_BEGIN_QUERY: return begin_query(walk, command->query);
    case XN_COMMAND_END_QUERY:
        walk->query = NULL;
        state->query = NULL;
        break;
    case XN_COMMAND_END_PASS: return end_pass(walk);
    }
    return XN_OK;
}

xn_result xn_sw_submit(void *renderer, const xn_submission *submission) {
    xn_float_mode callers = xn_enter_standard_float_mode();
    walker walk = {.renderer = renderer};
    if (submission->command_count > LONG_SUBMISSION) xn_thread_pool_rouse(walk.renderer->pool);
    xn_result result = xn_run_commands(&walk, submission, run_command);
    xn_leave_standard_float_mode(callers);
    return result;
}
