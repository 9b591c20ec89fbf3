/* A model's parts name their buffers and effects by number. Those come after the model in the file. */
#include <xenna/buffers.h>
#include <xenna/effect.h>
#include <xenna/model.h>

#include "content/xnb/assets.h"

/* The least that each takes in a file. */
enum { BONE_SIZE = 70, MESH_SIZE = 23, PART_SIZE = 20 };

typedef struct shared_resource {
    xn_xnb_type type;
    uint64_t id;
    bool used;
} shared_resource;

static int read_count(xn_xnb *xnb, size_t item_size, const char *what) {
    int count = xn_xnb_count(xnb, item_size);
    if (count <= XN_MAX_MODEL_ITEMS) return count;
    xn_xnb_fail(xnb, XN_BAD_DATA, "has %d %s; the limit is %d", count, what, XN_MAX_MODEL_ITEMS);
    return 0;
}

static const char *read_optional_string(xn_xnb *xnb, const char *what) {
    xn_xnb_type type = xn_xnb_object(xnb, XN_XNB_BIT(XN_XNB_NULL) | XN_XNB_BIT(XN_XNB_STRING), what);
    return type == XN_XNB_STRING ? xn_xnb_string(xnb) : NULL;
}

/* Files count bones from 1, with 0 for none. */
static int read_bone_number(xn_xnb *xnb, int bone_count) {
    return (int)((bone_count < 255 ? xn_xnb_byte(xnb) : xn_xnb_uint(xnb)) - 1u);
}

static void read_bones(xn_xnb *xnb, xn_model_desc *desc) {
    int count = read_count(xnb, BONE_SIZE, "bones");
    xn_model_bone *bones = xn_xnb_allocate(xnb, (size_t)count, sizeof *bones);
    if (!bones) return;
    for (int i = 0; i < count; i++) {
        bones[i].name = read_optional_string(xnb, "a bone's name");
        for (int element = 0; element < 16; element++)
            bones[i].transform.m[element / 4][element % 4] = xn_xnb_float(xnb);
    }
    for (int i = 0; i < count; i++) {
        bones[i].parent = read_bone_number(xnb, count);
        for (int children = xn_xnb_count(xnb, 1); children > 0; children--) read_bone_number(xnb, count);
    }
    desc->bones = bones;
    desc->bone_count = count;
}

/* Leaves each resource's number in place of its handle. */
static void read_part(xn_xnb *xnb, xn_model_part *part) {
    part->vertex_offset = xn_xnb_int(xnb);
    xn_xnb_int(xnb); /* the number of vertices, a hint to Direct3D 9 */
    part->start_index = xn_xnb_int(xnb);
    part->primitive_count = xn_xnb_int(xnb);
    xn_xnb_skip_tag(xnb);
    part->vertices.id = xn_xnb_varint(xnb);
    part->indices.id = xn_xnb_varint(xnb);
    part->effect.id = xn_xnb_varint(xnb);
}

static void read_mesh(xn_xnb *xnb, int bone_count, xn_model_mesh *mesh) {
    mesh->name = read_optional_string(xnb, "a mesh's name");
    mesh->bone = read_bone_number(xnb, bone_count);
    mesh->bounds.center = xn_xnb_vec3(xnb);
    mesh->bounds.radius = xn_xnb_float(xnb);
    xn_xnb_skip_tag(xnb);
    int count = read_count(xnb, PART_SIZE, "parts in a mesh");
    xn_model_part *parts = xn_xnb_allocate(xnb, (size_t)count, sizeof *parts);
    for (; parts && count > 0; count--) {
        xn_model_part *part = &parts[mesh->part_count];
        read_part(xnb, part);
        /* Geometry with no vertices is built as a part with no buffers. */
        if (part->primitive_count || part->vertices.id || part->indices.id) mesh->part_count++;
    }
    mesh->parts = parts;
}

static void read_model(xn_xnb *xnb, xn_model_desc *desc) {
    xn_xnb_object(xnb, XN_XNB_BIT(XN_XNB_MODEL), "a model");
    read_bones(xnb, desc);
    int count = read_count(xnb, MESH_SIZE, "meshes");
    xn_model_mesh *meshes = xn_xnb_allocate(xnb, (size_t)count, sizeof *meshes);
    for (; meshes && desc->mesh_count < count; desc->mesh_count++)
        read_mesh(xnb, desc->bone_count, &meshes[desc->mesh_count]);
    desc->meshes = meshes;
    read_bone_number(xnb, desc->bone_count); /* the root, which comes first anyway */
    xn_xnb_skip_tag(xnb);
}

static shared_resource read_shared(xn_xnb *xnb, xn_cache *cache) {
    unsigned allowed =
        XN_XNB_BIT(XN_XNB_VERTEX_BUFFER) | XN_XNB_BIT(XN_XNB_INDEX_BUFFER) | XN_XNB_EFFECT_TYPES;
    shared_resource shared = {.type = xn_xnb_object(xnb, allowed, "a buffer or an effect")};
    if (shared.type == XN_XNB_VERTEX_BUFFER)
        shared.id = xn_xnb_read_vertex_buffer(xnb).id;
    else if (shared.type == XN_XNB_INDEX_BUFFER)
        shared.id = xn_xnb_read_index_buffer(xnb).id;
    else if (xn_xnb_ok(xnb))
        shared.id = xn_xnb_read_effect(xnb, shared.type, cache).id;
    return shared;
}

static void destroy_shared(xn_device *device, shared_resource shared) {
    if (shared.type == XN_XNB_VERTEX_BUFFER)
        xn_vertex_buffer_destroy(device, (xn_vertex_buffer){shared.id});
    else if (shared.type == XN_XNB_INDEX_BUFFER)
        xn_index_buffer_destroy(device, (xn_index_buffer){shared.id});
    else
        xn_effect_destroy(device, (xn_effect){shared.id});
}

static void number_to_handle(xn_xnb *xnb, shared_resource *shared, unsigned allowed, uint64_t *id) {
    if (*id < 1 || *id > xnb->shared_count || !(allowed & XN_XNB_BIT(shared[*id - 1].type))) {
        xn_xnb_fail(xnb, XN_BAD_DATA, "is damaged: a part's resource %u is missing or of another kind",
                    (unsigned)*id);
        return;
    }
    shared[*id - 1].used = true;
    *id = shared[*id - 1].id;
}

static void link_parts(xn_xnb *xnb, const xn_model_desc *desc, shared_resource *shared) {
    for (int mesh = 0; mesh < desc->mesh_count; mesh++)
        for (int i = 0; i < desc->meshes[mesh].part_count; i++) {
            xn_model_part *part = (xn_model_part *)&desc->meshes[mesh].parts[i];
            number_to_handle(xnb, shared, XN_XNB_BIT(XN_XNB_VERTEX_BUFFER), &part->vertices.id);
            number_to_handle(xnb, shared, XN_XNB_BIT(XN_XNB_INDEX_BUFFER), &part->indices.id);
            number_to_handle(xnb, shared, XN_XNB_EFFECT_TYPES, &part->effect.id);
        }
}

static void list_textures(xn_xnb *xnb, const xn_cache *cache, xn_model_desc *desc) {
    xn_texture *textures = xn_xnb_allocate(xnb, cache->assets.count, sizeof *textures);
    for (size_t i = 0; textures && i < cache->assets.count; i++)
        if (cache->assets.items[i].kind == XN_ASSET_TEXTURE)
            textures[desc->texture_count++].id = cache->assets.items[i].id;
    desc->textures = textures;
}

xn_model xn_xnb_load_model(xn_device *device, const xn_source *source, xn_cache *cache, bool takes_textures) {
    xn_xnb xnb = xn_xnb_open(device, source);
    xn_model_desc desc = {.owns_resources = true};
    read_model(&xnb, &desc);
    shared_resource *shared = xn_xnb_allocate(&xnb, xnb.shared_count, sizeof *shared);
    uint32_t made = 0;
    while (shared && xn_xnb_ok(&xnb) && made < xnb.shared_count) shared[made++] = read_shared(&xnb, cache);
    if (shared) link_parts(&xnb, &desc, shared);
    if (takes_textures) list_textures(&xnb, cache, &desc);
    xn_model model = xn_xnb_ok(&xnb) ? xn_model_create(device, &desc) : (xn_model){0};
    xn_xnb_check(&xnb, model.id);

    for (uint32_t i = 0; i < made; i++)
        if (!model.id || !shared[i].used) destroy_shared(device, shared[i]);
    xn_xnb_close(&xnb);
    return model;
}
