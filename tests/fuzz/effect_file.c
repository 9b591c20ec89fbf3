/* Loads an effect file whose size and checksum were put right, sets its parameters and runs its passes. */
#include "shader/effect_file.h"
#include "fuzz/target.h"

#include <string.h>

enum { MOST_PASSES = 4, MOST_PARAMETERS = 32, TEXTURE_KINDS = 3, STORAGE_SIZE = 256 };

typedef struct resources {
    xn_texture textures[TEXTURE_KINDS], image;
    xn_storage_buffer storage;
} resources;

static resources make_resources(xn_device *device) {
    resources made = {.storage = xn_storage_buffer_create(device, STORAGE_SIZE, NULL)};
    xn_texture_desc desc = {.width = 2, .height = 2, .storage = true};
    made.image = xn_texture_create(device, &desc);
    for (xn_texture_kind kind = 0; kind < (int)TEXTURE_KINDS; kind++) {
        desc = (xn_texture_desc){2, 2, .kind = kind, .mipmaps = true, .depth = kind == XN_TEXTURE_VOLUME};
        made.textures[kind] = xn_texture_create(device, &desc);
    }
    return made;
}

static void destroy_resources(xn_device *device, const resources *made) {
    for (int kind = 0; kind < TEXTURE_KINDS; kind++) xn_texture_destroy(device, made->textures[kind]);
    xn_texture_destroy(device, made->image);
    xn_storage_buffer_destroy(device, made->storage);
}

/* The numbers are read whole and written back, so the file chooses them. */
static void set_parameter(xn_device *device, xn_effect effect, int index, const resources *made) {
    enum { MOST_NUMBERS = 256 };
    xn_parameter_info info = xn_effect_parameter_info(device, effect, index);
    xn_parameter parameter = xn_effect_parameter(device, effect, info.name);
    EXPECT(parameter.effect.id);
    int each = info.rows * info.columns, count = XN_MIN(info.elements, MOST_NUMBERS / each) * each;
    float floats[MOST_NUMBERS];
    int32_t ints[MOST_NUMBERS];
    if (info.type == XN_PARAMETER_FLOAT) {
        EXPECT(xn_parameter_get_floats(device, parameter, floats, count) == XN_OK);
        EXPECT(xn_parameter_set_floats(device, parameter, floats, count) == XN_OK);
    } else if (info.type == XN_PARAMETER_INT) {
        EXPECT(xn_parameter_get_ints(device, parameter, ints, count) == XN_OK);
        EXPECT(xn_parameter_set_ints(device, parameter, ints, count) == XN_OK);
    } else if (info.type == XN_PARAMETER_STORAGE_BUFFER) {
        xn_parameter_set_storage_buffer(device, parameter, made->storage);
    } else {
        xn_parameter_set_texture(device, parameter,
                                 info.type == XN_PARAMETER_IMAGE
                                     ? made->image
                                     : made->textures[xn_parameter_texture_kind(info.type)]);
    }
}

static void draw_triangle(xn_device *device) {
    enum { ELEMENTS = 6 };
    static const xn_vertex_format format = {.elements = {{XN_USAGE_POSITION, .components = 4},
                                                         {XN_USAGE_COLOR, .components = 4},
                                                         {XN_USAGE_TEXCOORD, .components = 4},
                                                         {XN_USAGE_NORMAL, .components = 4},
                                                         {XN_USAGE_BLEND_INDICES, .components = 4},
                                                         {XN_USAGE_BLEND_WEIGHT, .components = 4}}};
    static const xn_vec4 vertices[3][ELEMENTS] = {{{-1, 1, 0, 1}}, {{1, 1, 0, 1}}, {{0, -1, 0, 1}}};
    xn_draw_primitives(
        device,
        &(xn_draw_desc){.count = 1, .streams = {{.vertices = vertices, .format = &format, .count = 3}}});
}

static void run_technique(rig on, xn_effect effect, xn_texture sprite) {
    int passes = xn_effect_get_info(on.device, effect).pass_count;
    for (int pass = 0; pass < XN_MIN(passes, MOST_PASSES); pass++) {
        EXPECT(xn_effect_pass_name(on.device, effect, pass));
        if (worked(xn_effect_apply(on.device, effect, pass) == XN_OK)) draw_triangle(on.device);
        xn_dispatch(on.device, effect, pass, 2, 1, 1);
    }
    if (passes > MOST_PASSES || xn_sprite_batch_begin(on.batch, &(xn_batch_desc){.effect = effect}) != XN_OK)
        return;
    xn_draw(on.batch, sprite, (xn_vec2){0}, XN_WHITE);
    xn_sprite_batch_end(on.batch);
}

static void use_effect(rig on, xn_effect effect) {
    xn_device *device = on.device;
    resources made = make_resources(device);
    xn_states states;
    xn_get_states(device, &states);
    xn_effect_info info = xn_effect_get_info(device, effect);
    for (int i = 0; i < XN_MIN(info.parameter_count, MOST_PARAMETERS); i++)
        set_parameter(device, effect, i, &made);
    const xn_matrix identity = xn_matrix_identity();
    xn_effect_set_transforms(device, effect, &identity, &identity, &identity);
    xn_effect clone = xn_effect_clone(device, effect);
    for (int i = 0; i < XN_MIN(info.technique_count, MOST_PASSES); i++) {
        EXPECT(xn_effect_set_technique(device, clone, xn_effect_technique_name(device, clone, i)) == XN_OK);
        run_technique(on, clone, made.textures[XN_TEXTURE_2D]);
    }
    xn_device_finish(device);
    xn_set_states(device, &states);
    xn_effect_destroy(device, clone);
    destroy_resources(device, &made);
}

/* The checksum as given picks the renderer. Software is the slower by far, as it lowers the code. */
void fuzz_effect_file(uint8_t *data, size_t size) {
    xn_effect_file_header header;
    if (size < sizeof header || !xn_is_effect_file(data, size)) return;
    memcpy(&header, data, sizeof header);
    rig on = header.checksum & 1 ? software_rig() : headless_rig();
    header.size = (uint32_t)size;
    header.checksum = xn_effect_file_checksum(data + sizeof header, size - sizeof header);
    xn_effect effect = xn_effect_load_memory(on.device, memcpy(data, &header, sizeof header), size);
    if (worked(effect.id)) use_effect(on, effect);
    xn_effect_destroy(on.device, effect);
}
