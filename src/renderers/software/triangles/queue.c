/* Records draws, and cuts them into chunks. */
#include "renderers/software/triangles/queue.h"
#include "base/indices.h"

#include <string.h>

enum { MAX_VERTEX_BYTES = 64 << 20, LARGE_OBJECT = XN_SW_CHUNK_PRIMITIVES / 4 };

/* Workers read the queue last, so its memory is asked back this many bytes early. */
enum { AHEAD = 1024 };

static int lowest_slot(uint32_t slots) { return __builtin_ctz(slots); }
static size_t slot_end(uint32_t slots) { return slots ? 32 - (size_t)__builtin_clz(slots) : 0; }

static bool same_bytes(xn_sw_bytes a, xn_sw_bytes b) { return a.data == b.data && a.size == b.size; }

static bool same_uniforms(const xn_sw_interface *stage, const xn_sw_resources *a, const xn_sw_resources *b) {
    for (uint32_t slots = stage->uniform_slots; slots; slots &= slots - 1)
        if (!same_bytes(a->uniforms[lowest_slot(slots)], b->uniforms[lowest_slot(slots)])) return false;
    return true;
}

/* And storage buffers, which the spans of a run share too. */
static bool same_textures(const xn_sw_interface *stage, const xn_sw_resources *a, const xn_sw_resources *b) {
    for (uint32_t slots = stage->storage_slots; slots; slots &= slots - 1)
        if (!same_bytes(a->storage[lowest_slot(slots)], b->storage[lowest_slot(slots)])) return false;
    for (uint32_t slots = stage->texture_slots; slots; slots &= slots - 1) {
        int slot = lowest_slot(slots);
        if (a->textures[slot].texture != b->textures[slot].texture ||
            a->textures[slot].sampler != b->textures[slot].sampler)
            return false;
    }
    return true;
}

static bool same_geometry_state(const xn_sw_material *material, const xn_sw_draw_state *state) {
    const xn_viewport *a = &material->viewport, *b = &state->viewport;
    return &material->pipeline->desc == state->pipeline &&
           !memcmp(&material->scissor, &state->scissor, sizeof state->scissor) && a->x == b->x &&
           a->y == b->y && a->width == b->width && a->height == b->height && a->min_depth == b->min_depth &&
           a->max_depth == b->max_depth;
}

static bool same_pixel_state(const xn_sw_material *material, const xn_sw_draw_state *state) {
    return material->query == state->query && material->stencil_reference == state->stencil_reference &&
           !memcmp(&material->blend_factor, &state->blend_factor, sizeof state->blend_factor);
}

static void classify(xn_sw_material *material) {
    const xn_pipeline_desc *desc = &material->pipeline->desc;
    bool discards = material->stage->discarded != XN_SW_NO_OUTPUT;
    bool sets_depth = material->stage->frag_depth != XN_SW_NO_OUTPUT;
    bool has_effects = (desc->depth_test && desc->depth_write) || desc->stencil_test || material->query;
    material->tests_late = (discards && has_effects) || (sets_depth && desc->depth_test);
    material->keeps_nearer =
        desc->depth_test && !desc->stencil_test && !sets_depth &&
        (desc->depth_function == XN_COMPARE_LESS || desc->depth_function == XN_COMPARE_LESS_EQUAL);
    material->is_opaque =
        !desc->blend && material->pipeline->writes_all && !discards && !material->tests_late;
    material->is_solid = material->is_opaque && material->keeps_nearer && desc->depth_write &&
                         !material->query && desc->slope_scale_depth_bias == 0;
}

/* Numbers a look by the first draw that had it, which may be the next. */
static uint32_t find_look(xn_sw_triangles *path, const xn_sw_pixel_stage *stage, const xn_sw_interface *ports,
                          const xn_sw_resources *resources) {
    const uint64_t mixer = 0x9e3779b97f4a7c15;
    uint64_t hash = (uintptr_t)stage * mixer;
    for (uint32_t slots = ports->texture_slots; slots; slots &= slots - 1) {
        xn_sw_texture_binding binding = resources->textures[lowest_slot(slots)];
        hash = (hash + (uintptr_t)binding.texture + (uintptr_t)binding.sampler) * mixer;
    }
    uint32_t *look = &path->looks[hash / (UINT64_MAX / XN_SW_LOOK_CACHE + 1)];
    const xn_sw_draw *draws = path->draws.items;
    if (*look >= path->draws.count || path->materials.items[draws[*look].material].stage != stage ||
        !same_textures(ports, draws[*look].fragment_resources, resources))
        *look = (uint32_t)path->draws.count;
    return *look;
}

static const xn_sw_resources *keep_resources(xn_sw_triangles *path, const xn_sw_interface *stage,
                                             const xn_sw_resources *resources) {
    size_t uniforms = slot_end(stage->uniform_slots), textures = slot_end(stage->texture_slots);
    size_t size = textures ? offsetof(xn_sw_resources, textures) + textures * sizeof *resources->textures
                           : uniforms * sizeof *resources->uniforms;
    if (stage->storage_slots) size = offsetof(xn_sw_resources, images);
    void *kept = xn_arena_take(path->context, &path->bindings, size);
    if (!kept) return NULL;
    /* A word at a time, as they were just written. */
    for (size_t byte = 0; byte < size; byte += sizeof(void *)) {
        xn_sw_prefetch_to_write((char *)kept + byte + AHEAD);
        memcpy((char *)kept + byte, (const char *)resources + byte, sizeof(void *));
    }
    return kept;
}

static const xn_sw_bytes *keep_streams(xn_sw_triangles *path, const xn_sw_draw_state *state, int count,
                                       const xn_sw_bytes *previous) {
    size_t size = (size_t)count * sizeof *state->streams;
    for (int i = 0; previous && i < count; i++)
        if (!same_bytes(previous[i], state->streams[i])) previous = NULL;
    if (previous) return previous;
    void *kept = xn_arena_take(path->context, &path->bindings, size);
    return kept ? memcpy(kept, state->streams, size) : NULL;
}

/* Shares all that it can with the draw before, because draws that share bindings share vectors. */
static xn_result record_draw(xn_sw_triangles *path, const xn_sw_draw_state *state,
                             const xn_draw_command *command) {
    const xn_sw_pipeline *pipeline = (const xn_sw_pipeline *)state->pipeline;
    const xn_sw_interface *vertex = pipeline->shader->vertex_ports,
                          *fragment = pipeline->shader->fragment_ports;
    const xn_sw_resources *resources = &state->resources;
    xn_sw_draw draw = path->draws.count ? path->draws.items[path->draws.count - 1] : (xn_sw_draw){0};
    const xn_sw_material *last = path->draws.count ? &path->materials.items[draw.material] : NULL;
    bool same_geometry = path->draws.count && same_geometry_state(last, state) &&
                         same_textures(vertex, draw.vertex_resources, resources);
    bool same_material = same_geometry && same_pixel_state(last, state) &&
                         same_textures(fragment, draw.fragment_resources, resources);
    if (!same_material) {
        xn_sw_material material = {.pipeline = pipeline,
                                   .stage = xn_sw_shader_pixel_stage(pipeline->desc.shader, resources),
                                   .viewport = state->viewport,
                                   .scissor = state->scissor,
                                   .blend_factor = state->blend_factor,
                                   .stencil_reference = state->stencil_reference,
                                   .query = state->query,
                                   .geometry_group =
                                       same_geometry ? last->geometry_group : (uint32_t)path->draws.count};
        material.look = find_look(path, material.stage, fragment, resources);
        classify(&material);
        path->depths_may_rise |=
            pipeline->desc.depth_test && pipeline->desc.depth_write && !material.keeps_nearer;
        draw.material = (uint16_t)path->materials.count;
        XN_TRY(XN_PUSH(path->context, &path->materials, material));
    }
    if (!same_geometry || !same_uniforms(vertex, draw.vertex_resources, resources))
        if (!(draw.vertex_resources = keep_resources(path, vertex, resources))) return XN_OUT_OF_MEMORY;
    if (!same_material || !same_uniforms(fragment, draw.fragment_resources, resources))
        if (!(draw.fragment_resources = keep_resources(path, fragment, resources))) return XN_OUT_OF_MEMORY;
    draw.streams = keep_streams(path, state, pipeline->stream_count, same_geometry ? draw.streams : NULL);
    if (!draw.streams) return XN_OUT_OF_MEMORY;
    draw.indices = command->indexed
                       ? state->indices.data + (size_t)command->first * xn_index_size(command->index_type)
                       : NULL;
    draw.wide_indices = command->index_type == XN_INDEX_32;
    draw.first = command->indexed ? state->base_vertex : command->first;
    XN_TRY(XN_PUSH(path->context, &path->draws, draw));
    xn_sw_prefetch_to_write((char *)&path->draws.items[path->draws.count] + AHEAD);
    return XN_OK;
}

static uint32_t count_primitives(const xn_sw_draw_state *state, const xn_draw_command *command) {
    const xn_sw_pipeline *pipeline = (const xn_sw_pipeline *)state->pipeline;
    size_t count = command->count;
    if (command->indexed) {
        size_t bound = state->indices.size / xn_index_size(command->index_type);
        count = bound > command->first ? XN_MIN(count, bound - command->first) : 0;
    }
    return count < pipeline->corners ? 0 : (uint32_t)(count - pipeline->corners) / pipeline->corner_step + 1;
}

static bool is_full(const xn_sw_triangles *path) {
    return path->chunk_count == XN_SW_MAX_CHUNKS || path->vertex_bytes >= MAX_VERTEX_BYTES ||
           path->materials.count == XN_SW_MAX_DRAWS || path->draws.count == XN_SW_MAX_DRAWS;
}

/* Takes as much of `piece` as a chunk holds. It splits an instance only if no chunk could hold it whole,
 * since the vertices along a cut are shaded twice. */
static xn_result add_piece(xn_sw_triangles *path, xn_sw_piece *piece) {
    bool is_cut = piece->first_primitive || piece->primitive_count > XN_SW_CHUNK_PRIMITIVES;
    XN_TRY(XN_RESERVE(path->context, &path->pieces, 1));
    piece->primitive_count = XN_MIN(piece->primitive_count, XN_SW_CHUNK_PRIMITIVES);
    /* A chunk of one object has tight bounds, by which tiles can order and skip it. */
    if (piece->primitive_count > path->chunk_room || piece->primitive_count >= LARGE_OBJECT) {
        path->chunks[path->chunk_count++].first_piece = (uint32_t)path->pieces.count;
        path->chunk_room = XN_SW_CHUNK_PRIMITIVES;
    }
    if (is_cut) piece->instance_count = 1;
    if (piece->instance_count > 1)
        piece->instance_count = XN_MIN(piece->instance_count, path->chunk_room / piece->primitive_count);
    path->chunk_room -= piece->primitive_count * piece->instance_count;
    xn_sw_prefetch_to_write((char *)&path->pieces.items[path->pieces.count] + AHEAD);
    path->pieces.items[path->pieces.count++] = *piece;
    path->chunks[path->chunk_count - 1].piece_end = (uint32_t)path->pieces.count;
    return XN_OK;
}

static size_t bound_vertex_bytes(const xn_sw_pipeline *pipeline, const xn_draw_command *command,
                                 const xn_sw_piece *piece) {
    size_t vertices = XN_MIN(piece->primitive_count * pipeline->corners,
                             command->vertex_count ? command->vertex_count : UINT32_MAX);
    /* A line or a point becomes a quadrilateral with vertices of its own. */
    if (!pipeline->fills_triangles)
        vertices += (size_t)piece->primitive_count * (pipeline->corners == 3 ? 12 : 4);
    return vertices * piece->instance_count * pipeline->shader->vertex_words * 4;
}

xn_result xn_sw_triangles_add(xn_sw_triangles *path, xn_sw_target *target, const xn_sw_draw_state *state,
                              const xn_draw_command *command) {
    uint32_t primitives = count_primitives(state, command);
    bool is_recorded = false;
    for (uint32_t instance = 0, primitive = 0; primitives && instance < command->instances;) {
        if (is_full(path)) {
            XN_TRY(xn_sw_triangles_flush(path, target));
            is_recorded = false;
        }
        if (!is_recorded) XN_TRY(record_draw(path, state, command));
        is_recorded = true;
        xn_sw_piece piece = {(uint32_t)path->draws.count - 1, primitive, primitives - primitive, instance,
                             command->instances - instance};
        XN_TRY(add_piece(path, &piece));
        path->vertex_bytes += bound_vertex_bytes((const xn_sw_pipeline *)state->pipeline, command, &piece);
        primitive += piece.primitive_count;
        if (primitive == primitives) {
            primitive = 0;
            instance += piece.instance_count;
        }
    }
    return XN_OK;
}
