/* Checking a model's description, copying it, and destroying the copy. */
#include "base/sizes.h"
#include <math.h>
#include <string.h>
#include <xenna/buffers.h>
#include <xenna/effect.h>
#include <xenna/matrix.h>
#include <xenna/stock_effects.h>
#include <xenna/texture.h>

#include "geometry/model.h"

void xn_model_destroy_resources(xn_device *device, const xn_model_part *parts, size_t part_count,
                                const xn_texture *textures, size_t texture_count) {
    for (size_t i = 0; i < part_count; i++) {
        if (xn_handle_is_live(device, parts[i].effect.id)) xn_effect_destroy(device, parts[i].effect);
        if (xn_handle_is_live(device, parts[i].vertices.id))
            xn_vertex_buffer_destroy(device, parts[i].vertices);
        if (xn_handle_is_live(device, parts[i].indices.id)) xn_index_buffer_destroy(device, parts[i].indices);
    }
    for (size_t i = 0; i < texture_count; i++)
        if (xn_handle_is_live(device, textures[i].id)) xn_texture_destroy(device, textures[i]);
}

static void destroy_model(xn_device *device, void *object) {
    xn_model_object *model = object;
    xn_device_begin_nested(device);
    if (model->desc.owns_resources)
        xn_model_destroy_resources(device, model->owned_parts, model->part_count, model->desc.textures,
                                   (size_t)model->desc.texture_count);
    xn_device_end_nested(device);
    xn_arena_free(xn_device_context(device), &model->arena);
    xn_release(xn_device_context(device), model);
}

static const xn_object_type model_type = {"model", destroy_model};

xn_model_object *xn_model_enter(xn_device *device, const char *call, xn_model model, xn_result *result) {
    if ((*result = xn_device_enter(device, call)) != XN_OK) return NULL;
    xn_model_object *object = xn_handle_resolve(device, model.id, &model_type);
    if (!object) *result = xn_device_context(device)->last_error;
    return object;
}

xn_result xn_model_check_index(xn_device *device, const char *what, int index, int count) {
    if (index >= 0 && index < count) return XN_OK;
    return XN_FAIL(xn_device_context(device), XN_INVALID_ARGUMENT, "%s %d does not exist: there are %d", what,
                   index, count);
}

xn_result xn_model_check_list(xn_context *context, const char *name, const void *items, int64_t count) {
    if (count < 0 || count > XN_MAX_MODEL_ITEMS)
        return XN_FAIL(context, XN_INVALID_ARGUMENT, "there are %lld %s; the limit is 0 to %d",
                       (long long)count, name, XN_MAX_MODEL_ITEMS);
    return items || !count ? XN_OK : XN_FAIL(context, XN_INVALID_ARGUMENT, "%s is NULL", name);
}

static xn_result check_part(xn_device *device, const xn_model_part *part, int mesh, int number) {
    xn_context *context = xn_device_context(device);
    if (!part->vertices.id || !part->indices.id || !part->effect.id)
        return XN_FAIL(context, XN_INVALID_ARGUMENT,
                       "part %d of mesh %d needs vertices, indices and an effect", number, mesh);
    int vertices = xn_vertex_buffer_get_info(device, part->vertices).count;
    int indices = vertices ? xn_index_buffer_get_info(device, part->indices).count : 0;
    if (!indices || !xn_effect_get_info(device, part->effect).pass_count) return context->last_error;
    if (part->vertex_offset < 0 || part->vertex_offset > vertices)
        return XN_FAIL(context, XN_INVALID_ARGUMENT,
                       "part %d of mesh %d has vertex_offset %d, but %d vertices", number, mesh,
                       part->vertex_offset, vertices);
    if (part->start_index < 0 || part->primitive_count < 0 ||
        part->start_index + 3 * (int64_t)part->primitive_count > indices)
        return XN_FAIL(context, XN_INVALID_ARGUMENT,
                       "part %d of mesh %d has %d triangles from index %d on, but %d indices", number, mesh,
                       part->primitive_count, part->start_index, indices);
    return XN_OK;
}

static xn_result check_joints(xn_device *device, const xn_model_part *part, int bone_count) {
    xn_context *context = xn_device_context(device);
    if (part->joint_count > XN_MAX_SKIN_BONES)
        return XN_FAIL(context, XN_INVALID_ARGUMENT, "a part has %d joints; the limit is %d",
                       part->joint_count, XN_MAX_SKIN_BONES);
    XN_TRY(xn_model_check_list(context, "joints", part->joints, part->joint_count));
    for (int i = 0; i < part->joint_count; i++)
        XN_TRY(xn_model_check_index(device, "a joint's bone", part->joints[i].bone, bone_count));
    return XN_OK;
}

static xn_result check_clip(xn_device *device, const xn_model_clip *clip, int bone_count) {
    xn_context *context = xn_device_context(device);
    if (!(clip->duration >= 0 && isfinite(clip->duration)))
        return XN_FAIL(context, XN_INVALID_ARGUMENT, "a clip's duration is %g", clip->duration);
    XN_TRY(xn_model_check_list(context, "tracks", clip->tracks, clip->track_count));
    for (int i = 0; i < clip->track_count; i++) {
        const xn_model_track *track = &clip->tracks[i];
        XN_TRY(xn_model_check_index(device, "a track's bone", track->bone, bone_count));
        XN_TRY(xn_model_check_index(device, "a track's kind", (int)track->kind, XN_TRACK_KINDS));
        XN_TRY(xn_model_check_list(context, "keys", track->keys, track->key_count));
        bool in_order = track->key_count;
        for (int key = 1; key < track->key_count; key++)
            in_order &= track->keys[key].time >= track->keys[key - 1].time;
        if (!in_order)
            return XN_FAIL(context, XN_INVALID_ARGUMENT, "track %d needs keys, in order of time", i);
    }
    return XN_OK;
}

static xn_result check_desc(xn_device *device, const xn_model_desc *desc, size_t *part_count) {
    xn_context *context = xn_device_context(device);
    XN_REQUIRE(context, desc);
    XN_TRY(xn_model_check_list(context, "bones", desc->bones, desc->bone_count));
    XN_TRY(xn_model_check_list(context, "meshes", desc->meshes, desc->mesh_count));
    XN_TRY(xn_model_check_list(context, "textures", desc->textures, desc->texture_count));
    for (int i = 1; i < desc->bone_count; i++)
        if (desc->bones[i].parent < XN_NO_BONE || desc->bones[i].parent >= i)
            return XN_FAIL(context, XN_INVALID_ARGUMENT,
                           "bone %d has parent %d, which is not an earlier bone", i, desc->bones[i].parent);
    for (int i = 0; i < desc->texture_count; i++)
        if (!xn_texture_get_info(device, desc->textures[i]).width) return context->last_error;
    for (int i = 0; i < desc->mesh_count; i++) {
        const xn_model_mesh *mesh = &desc->meshes[i];
        XN_TRY(xn_model_check_index(device, "a mesh's bone", mesh->bone, XN_MAX(desc->bone_count, 1)));
        XN_TRY(xn_model_check_list(context, "parts", mesh->parts, mesh->part_count));
        *part_count += (size_t)mesh->part_count;
        XN_TRY(xn_model_check_list(context, "parts in all", desc, (int64_t)*part_count));
        for (int part = 0; part < mesh->part_count; part++) {
            XN_TRY(check_part(device, &mesh->parts[part], i, part));
            XN_TRY(check_joints(device, &mesh->parts[part], XN_MAX(desc->bone_count, 1)));
        }
    }
    XN_TRY(xn_model_check_list(context, "clips", desc->clips, desc->clip_count));
    for (int i = 0; i < desc->clip_count; i++)
        XN_TRY(check_clip(device, &desc->clips[i], XN_MAX(desc->bone_count, 1)));
    return XN_OK;
}

typedef struct copier {
    xn_context *context;
    xn_arena *arena;
    bool failed;
} copier;

/* NULL items only make room. */
static void *copy(copier *copier, const void *items, size_t count, size_t item_size) {
    void *memory = copier->failed ? NULL
                                  : xn_arena_take(copier->context, copier->arena,
                                                  xn_fit_size((uint64_t)count * item_size));
    if (!memory) copier->failed = true;
    return memory && items ? memcpy(memory, items, count * item_size) : memory;
}

static const char *copy_name(copier *copier, const char *name) {
    return name ? copy(copier, name, strlen(name) + 1, 1) : "";
}

static const xn_model_clip *copy_clips(copier *to, const xn_model_desc *desc) {
    xn_model_clip *clips = copy(to, desc->clips, (size_t)desc->clip_count, sizeof *clips);
    for (int clip = 0; clips && clip < desc->clip_count; clip++) {
        xn_model_track *tracks =
            copy(to, clips[clip].tracks, (size_t)clips[clip].track_count, sizeof *tracks);
        for (int i = 0; tracks && i < clips[clip].track_count; i++)
            tracks[i].keys = copy(to, tracks[i].keys, (size_t)tracks[i].key_count, sizeof(xn_model_key));
        clips[clip].tracks = tracks;
        clips[clip].name = copy_name(to, clips[clip].name);
    }
    return clips;
}

static bool copy_desc(xn_context *context, const xn_model_desc *desc, xn_model_object *model) {
    copier to = {context, &model->arena, false};
    const xn_model_bone root = {.transform = xn_matrix_identity()};
    size_t bone_count = (size_t)XN_MAX(desc->bone_count, 1);
    xn_model_mesh *meshes = copy(&to, desc->meshes, (size_t)desc->mesh_count, sizeof *meshes);
    const xn_texture *textures = copy(&to, desc->textures, (size_t)desc->texture_count, sizeof *textures);
    model->bones = copy(&to, desc->bone_count ? desc->bones : &root, bone_count, sizeof root);
    model->absolute = copy(&to, NULL, bone_count, sizeof *model->absolute);
    model->parts = copy(&to, NULL, model->part_count, sizeof *model->parts);
    model->effects = copy(&to, NULL, model->part_count, sizeof *model->effects);
    if (to.failed) return false;

    model->bones[0].parent = XN_NO_BONE;
    for (size_t i = 0; i < bone_count; i++) model->bones[i].name = copy_name(&to, model->bones[i].name);
    xn_model_part *next = model->parts;
    for (int i = 0; i < desc->mesh_count; i++) {
        meshes[i].name = copy_name(&to, meshes[i].name);
        meshes[i].parts = next;
        for (int part = 0; part < meshes[i].part_count; part++) *next++ = desc->meshes[i].parts[part];
    }
    for (xn_model_part *part = model->parts; part < next; part++)
        if (part->joint_count)
            part->joints = copy(&to, part->joints, (size_t)part->joint_count, sizeof(xn_model_joint));
    if (desc->owns_resources)
        model->owned_parts = copy(&to, model->parts, model->part_count, sizeof *model->parts);
    model->desc = (xn_model_desc){.bones = model->bones,
                                  .bone_count = (int)bone_count,
                                  .meshes = meshes,
                                  .mesh_count = desc->mesh_count,
                                  .textures = textures,
                                  .texture_count = desc->texture_count,
                                  .clips = copy_clips(&to, desc),
                                  .clip_count = desc->clip_count};
    if (desc->clip_count) model->poses = copy(&to, NULL, bone_count, sizeof *model->poses);
    if (model->poses) xn_model_find_rest_poses(model);
    return !to.failed;
}

xn_model xn_model_create(xn_device *device, const xn_model_desc *desc) {
    if (XN_ENTER(device) != XN_OK) return (xn_model){0};
    size_t part_count = 0;
    xn_device_begin_nested(device);
    xn_result checked = check_desc(device, desc, &part_count);
    xn_device_end_nested(device);
    xn_model_object *model =
        checked == XN_OK ? xn_allocate_zeroed(xn_device_context(device), sizeof *model) : NULL;
    if (!model) return (xn_model){0};
    model->part_count = part_count;
    if (!copy_desc(xn_device_context(device), desc, model)) {
        destroy_model(device, model);
        return (xn_model){0};
    }
    xn_model handle = {xn_handle_create(device, &model_type, model)};
    /* Only now, so that a failure leaves the caller's resources alone. */
    if (handle.id) model->desc.owns_resources = desc->owns_resources;
    return handle;
}

xn_result xn_model_destroy(xn_device *device, xn_model model) {
    XN_TRY(XN_ENTER(device));
    return xn_handle_destroy(device, model.id, &model_type);
}
