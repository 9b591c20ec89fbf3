/* Posing a model's bones from its clips. */
#include <math.h>
#include <string.h>
#include <xenna/quaternion.h>
#include <xenna/vector.h>

#include "base/float_mode.h"
#include "geometry/model.h"

static xn_vec3 xyz(xn_vec4 v) { return (xn_vec3){v.x, v.y, v.z}; }
static xn_quat as_quat(xn_vec4 v) { return (xn_quat){v.x, v.y, v.z, v.w}; }
static xn_vec4 from_quat(xn_quat q) { return (xn_vec4){q.x, q.y, q.z, q.w}; }

static xn_vec4 mix(int track, xn_vec4 a, xn_vec4 b, float amount) {
    if (track != XN_TRACK_ROTATION) return xn_vec4_lerp(a, b, amount);
    return from_quat(xn_quat_normalize(xn_quat_slerp(as_quat(a), as_quat(b), amount)));
}

void xn_model_find_rest_poses(xn_model_object *model) {
    for (int i = 0; i < model->desc.bone_count; i++) {
        xn_vec3 scale, move;
        xn_quat turn;
        xn_matrix_decompose(model->bones[i].transform, &scale, &turn, &move);
        model->poses[i] = (xn_bone_pose){.rest = {[XN_TRACK_TRANSLATION] = {move.x, move.y, move.z, 0},
                                                  [XN_TRACK_ROTATION] = from_quat(turn),
                                                  [XN_TRACK_SCALE] = {scale.x, scale.y, scale.z, 0}}};
    }
    for (int clip = 0; clip < model->desc.clip_count; clip++)
        for (int i = 0; i < model->desc.clips[clip].track_count; i++)
            model->poses[model->desc.clips[clip].tracks[i].bone].is_animated = true;
}

static xn_vec4 sample(const xn_model_track *track, float time) {
    int after = 0;
    for (int end = track->key_count; after < end;) {
        int middle = (after + end) / 2;
        if (track->keys[middle].time <= time)
            after = middle + 1;
        else
            end = middle;
    }
    const xn_model_key *a = &track->keys[XN_MAX(after - 1, 0)];
    const xn_model_key *b = &track->keys[XN_MIN(after, track->key_count - 1)];
    return mix((int)track->kind, a->value, b->value, a == b ? 0 : (time - a->time) / (b->time - a->time));
}

/* `share` is this layer's part of all the weight so far. */
static void add_layer(xn_model_object *model, const xn_clip_layer *layer, float share) {
    const xn_model_clip *clip = &model->desc.clips[layer->clip];
    double time = layer->seconds;
    if (layer->loop && clip->duration > 0) time -= floor(time / clip->duration) * clip->duration;
    xn_bone_pose *poses = model->poses, *end = poses + model->desc.bone_count;
    for (xn_bone_pose *pose = poses; pose < end; pose++) memcpy(pose->sampled, pose->rest, sizeof pose->rest);
    for (const xn_model_track *track = clip->tracks; track < clip->tracks + clip->track_count; track++)
        poses[track->bone].sampled[track->kind] = sample(track, (float)XN_CLAMP(time, 0, clip->duration));
    for (xn_bone_pose *pose = poses; pose < end; pose++)
        for (int kind = 0; pose->is_animated && kind < XN_TRACK_KINDS; kind++)
            pose->mixed[kind] =
                share < 1 ? mix(kind, pose->mixed[kind], pose->sampled[kind], share) : pose->sampled[kind];
}

static void pose_bones(xn_model_object *model, const xn_clip_layer *layers, int count) {
    float total = 0;
    for (int i = 0; i < count; i++) {
        total += layers[i].weight;
        if (layers[i].weight > 0) add_layer(model, &layers[i], layers[i].weight / total);
    }
    for (int i = 0; model->poses && i < model->desc.bone_count; i++) {
        const xn_vec4 *pose = total > 0 ? model->poses[i].mixed : model->poses[i].rest;
        if (model->poses[i].is_animated)
            model->bones[i].transform = xn_matrix_compose(
                xyz(pose[XN_TRACK_SCALE]), as_quat(pose[XN_TRACK_ROTATION]), xyz(pose[XN_TRACK_TRANSLATION]));
    }
}

static xn_result blend(xn_device *device, const char *call, xn_model model, const xn_clip_layer *layers,
                       int count) {
    xn_result result;
    xn_model_object *object = xn_model_enter(device, call, model, &result);
    if (!object) return result;
    xn_context *context = xn_device_context(device);
    XN_TRY(xn_model_check_list(context, "layers", layers, count));
    for (int i = 0; i < count; i++) {
        XN_TRY(xn_model_check_index(device, "clip", layers[i].clip, object->desc.clip_count));
        if (!__builtin_isfinite(layers[i].seconds) || !(layers[i].weight >= 0 && isfinite(layers[i].weight)))
            return XN_FAIL(context, XN_INVALID_ARGUMENT,
                           "seconds is %g and weight %g; both must be finite, and the weight at least 0",
                           layers[i].seconds, layers[i].weight);
    }
    xn_float_mode callers = xn_enter_standard_float_mode();
    pose_bones(object, layers, count);
    xn_leave_standard_float_mode(callers);
    return XN_OK;
}

xn_result xn_model_blend_clips(xn_device *device, xn_model model, const xn_clip_layer *layers, int count) {
    return blend(device, __func__, model, layers, count);
}

xn_result xn_model_play(xn_device *device, xn_model model, int clip, double seconds) {
    return blend(device, __func__, model,
                 &(xn_clip_layer){.clip = clip, .seconds = seconds, .weight = 1, .loop = true}, 1);
}
