#include "content/import/assimp/convert.h"

#include "base/array.h"

static xn_matrix to_matrix(struct aiMatrix4x4 m) {
    return (xn_matrix){{{m.a1, m.b1, m.c1, m.d1},
                        {m.a2, m.b2, m.c2, m.d2},
                        {m.a3, m.b3, m.c3, m.d3},
                        {m.a4, m.b4, m.c4, m.d4}}};
}

static xn_vec3 to_vec3(struct aiVector3D v) { return (xn_vec3){v.x, v.y, v.z}; }

static int bone_named(const xn_converter *converter, const struct aiString *name) {
    const xn_model_bone *bone = xn_map_find(&converter->bones, name->data, strlen(name->data) + 1);
    return bone ? (int)(bone - converter->job->scene.bones) : XN_NO_BONE;
}

typedef struct listed_node {
    const struct aiNode *node;
    int parent;
} listed_node;

static void convert_node(xn_converter *converter, listed_node listed, size_t index) {
    xn_imported_scene *scene = &converter->job->scene;
    const struct aiNode *node = listed.node;
    const char *name = xn_converter_keep_name(converter, &node->mName);
    scene->bones[index] = (xn_model_bone){name, listed.parent, to_matrix(node->mTransformation)};
    scene->nodes[index] =
        (xn_imported_node){xn_converter_keep(converter, node->mMeshes, node->mNumMeshes, sizeof(unsigned)),
                           (int)node->mNumMeshes};
    if (!converter->ran_out && bone_named(converter, &node->mName) == XN_NO_BONE)
        converter->ran_out = xn_map_add(converter->job->context, &converter->bones, name, strlen(name) + 1,
                                        &scene->bones[index]) != XN_OK;
}

/* Breadth first, so that parents come first however deep the tree is. */
static void convert_nodes(xn_converter *converter) {
    xn_context *context = converter->job->context;
    xn_imported_scene *scene = &converter->job->scene;
    XN_ARRAY(listed_node) list = {0};
    xn_result result = XN_PUSH(context, &list, (listed_node){converter->source->mRootNode, XN_NO_BONE});
    for (size_t i = 0; i < list.count; i++)
        for (unsigned child = 0; result == XN_OK && child < list.items[i].node->mNumChildren; child++)
            result = XN_PUSH(context, &list, (listed_node){list.items[i].node->mChildren[child], (int)i});
    converter->ran_out = result != XN_OK;
    scene->bone_count = (int)list.count;
    scene->bones = xn_converter_keep(converter, NULL, list.count, sizeof *scene->bones);
    scene->nodes = xn_converter_keep(converter, NULL, list.count, sizeof *scene->nodes);
    for (size_t i = 0; !converter->ran_out && i < list.count; i++) convert_node(converter, list.items[i], i);
    XN_ARRAY_FREE(context, &list);
}

static void add_weight(xn_imported_vertex *vertex, unsigned joint, float weight) {
    int lightest = 0;
    for (int i = 1; i < 4; i++)
        if (vertex->weights[i] < vertex->weights[lightest]) lightest = i;
    if (!(weight > vertex->weights[lightest])) return;
    vertex->weights[lightest] = weight;
    vertex->joints[lightest] = (uint8_t)joint;
}

static void convert_skin(xn_converter *converter, const struct aiMesh *source, xn_imported_mesh *mesh) {
    mesh->joint_count = (int)source->mNumBones;
    mesh->joints = xn_converter_keep(converter, NULL, source->mNumBones + 1, sizeof *mesh->joints);
    if (!mesh->joints) return;
    for (unsigned joint = 0; joint < source->mNumBones; joint++) {
        const struct aiBone *bone = source->mBones[joint];
        mesh->joints[joint] =
            (xn_model_joint){bone_named(converter, &bone->mName), to_matrix(bone->mOffsetMatrix)};
        for (unsigned i = 0; i < bone->mNumWeights; i++)
            if (bone->mWeights[i].mVertexId < source->mNumVertices)
                add_weight(&mesh->vertices[bone->mWeights[i].mVertexId], joint, bone->mWeights[i].mWeight);
    }
    mesh->joints[source->mNumBones].bone = XN_NO_BONE;
    for (xn_imported_vertex *vertex = mesh->vertices; vertex < mesh->vertices + mesh->vertex_count;
         vertex++) {
        float *weights = vertex->weights, total = weights[0] + weights[1] + weights[2] + weights[3];
        if (total == 0) {
            add_weight(vertex, source->mNumBones, total = 1);
            mesh->joint_count = (int)source->mNumBones + 1;
        }
        for (int i = 0; i < 4; i++) weights[i] /= total;
    }
}

static xn_imported_vertex convert_vertex(const struct aiMesh *source, const xn_uv_mapping *map, unsigned i) {
    xn_imported_vertex vertex = {
        .position = to_vec3(source->mVertices[i]), .normal = {0, 1, 0}, .color = {255, 255, 255, 255}};
    if (source->mNormals) vertex.normal = to_vec3(source->mNormals[i]);
    if (map->coordinates) {
        float u = map->coordinates[i].x, v = 1 - map->coordinates[i].y;
        vertex.uv = (xn_vec2){map->origin.x + u * map->across.x + v * map->down.x,
                              map->origin.y + u * map->across.y + v * map->down.y};
    }
    return vertex;
}

static void convert_mesh(xn_converter *converter, const struct aiMesh *source, xn_imported_mesh *mesh) {
    mesh->vertex_count = (int)source->mNumVertices;
    mesh->material = (int)source->mMaterialIndex;
    mesh->has_colors = source->mColors[0];
    mesh->vertices = xn_converter_keep(converter, NULL, source->mNumVertices, sizeof *mesh->vertices);
    mesh->indices = xn_converter_keep(converter, NULL, source->mNumFaces, 3 * sizeof *mesh->indices);
    if (converter->ran_out) return;
    const struct aiMaterial *material = converter->source->mMaterials[mesh->material];
    const xn_uv_mapping map = xn_find_uv_mapping(material, source);
    for (unsigned i = 0; i < source->mNumVertices; i++) mesh->vertices[i] = convert_vertex(source, &map, i);
    if (mesh->has_colors) xn_convert_vertex_colors(material, source, mesh->vertices);
    for (unsigned i = 0; i < source->mNumFaces; i++) {
        if (source->mFaces[i].mNumIndices != 3) continue;
        uint32_t *clockwise = mesh->indices + 3 * (size_t)mesh->triangle_count++;
        for (int corner = 0; corner < 3; corner++) clockwise[corner] = source->mFaces[i].mIndices[2 - corner];
    }
    if (source->mNumBones) convert_skin(converter, source, mesh);
}

static xn_model_key convert_key(const struct aiNodeAnim *channel, xn_track_kind kind, unsigned i,
                                double rate) {
    if (kind == XN_TRACK_ROTATION) {
        struct aiQuaternion q = channel->mRotationKeys[i].mValue;
        return (xn_model_key){(float)(channel->mRotationKeys[i].mTime / rate), {q.x, q.y, q.z, q.w}};
    }
    struct aiVectorKey key = kind == XN_TRACK_SCALE ? channel->mScalingKeys[i] : channel->mPositionKeys[i];
    return (xn_model_key){(float)(key.mTime / rate), {key.mValue.x, key.mValue.y, key.mValue.z, 0}};
}

static void convert_clip(xn_converter *converter, const struct aiAnimation *source, xn_model_clip *clip) {
    double rate = source->mTicksPerSecond > 0 ? source->mTicksPerSecond : 25;
    xn_model_track *tracks =
        xn_converter_keep(converter, NULL, source->mNumChannels, XN_TRACK_KINDS * sizeof *tracks);
    *clip = (xn_model_clip){.name = xn_converter_keep_name(converter, &source->mName),
                            .duration = (float)XN_MAX(source->mDuration / rate, 0),
                            .tracks = tracks};
    for (unsigned i = 0; i < source->mNumChannels; i++) {
        const struct aiNodeAnim *channel = source->mChannels[i];
        const unsigned counts[] = {[XN_TRACK_TRANSLATION] = channel->mNumPositionKeys,
                                   [XN_TRACK_ROTATION] = channel->mNumRotationKeys,
                                   [XN_TRACK_SCALE] = channel->mNumScalingKeys};
        int bone = bone_named(converter, &channel->mNodeName);
        for (xn_track_kind kind = 0; bone != XN_NO_BONE && kind < XN_TRACK_KINDS; kind++) {
            xn_model_key *keys = xn_converter_keep(converter, NULL, counts[kind], sizeof *keys);
            if (!keys || !counts[kind]) continue;
            for (unsigned key = 0; key < counts[kind]; key++)
                keys[key] = convert_key(channel, kind, key, rate);
            tracks[clip->track_count++] = (xn_model_track){bone, kind, keys, (int)counts[kind]};
        }
    }
}

xn_result xn_convert_scene(xn_import *job, const struct aiScene *source) {
    xn_converter converter = {.job = job, .source = source};
    xn_imported_scene *scene = &job->scene;
    convert_nodes(&converter);
    scene->meshes = xn_converter_keep(&converter, NULL, source->mNumMeshes, sizeof *scene->meshes);
    scene->materials = xn_converter_keep(&converter, NULL, source->mNumMaterials, sizeof *scene->materials);
    scene->clips = xn_converter_keep(&converter, NULL, source->mNumAnimations, sizeof *scene->clips);
    for (int *i = &scene->mesh_count; !converter.ran_out && *i < (int)source->mNumMeshes; ++*i)
        convert_mesh(&converter, source->mMeshes[*i], &scene->meshes[*i]);
    for (int *i = &scene->material_count; !converter.ran_out && *i < (int)source->mNumMaterials; ++*i)
        xn_convert_material(&converter, source->mMaterials[*i], &scene->materials[*i]);
    for (int *i = &scene->clip_count; !converter.ran_out && *i < (int)source->mNumAnimations; ++*i)
        convert_clip(&converter, source->mAnimations[*i], &scene->clips[*i]);
    xn_map_free(job->context, &converter.bones, NULL, NULL);
    return converter.ran_out ? XN_OUT_OF_MEMORY : XN_OK;
}
