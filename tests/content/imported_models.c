/* glTF, OBJ and FBX models, and their clips. */
#include <stdio.h>
#include <string.h>

#include "content/command.h"
#include "content/import_support.h"

static const char *save_obj(const char *material) {
    save_text("obj/square.mtl", material);
    return save_text("obj/Square.OBJ", "\xef\xbb\xbfmtllib SQUARE.mtl\r\nusemtl paint\r\n" SQUARE);
}

TEST(an_obj_has_its_material_and_an_upright_texture) {
    require_import();
    uint64_t before = xn_device_get_stats(device).live_resources;
    save_art("obj/paint.png", "W/W/C/C");
    xn_model model =
        xn_model_load(device, save_obj("newmtl paint\nKd 1 1 0\nmap_Kd C:\\art\\Paint.png\n"), NULL);
    picture picture = drawn(model);
    assert_area(picture, RECT(16, 2, 16, 4), YELLOW);
    assert_area(picture, RECT(16, 10, 16, 4), GREEN);
    xn_model_destroy(device, model);
    assert_int_equal(xn_device_get_stats(device).live_resources, before);
}

TEST(an_imported_model_takes_files_only_from_its_content_folder) {
    require_import();
    uint64_t before = xn_device_get_stats(device).live_resources;
    save_art("beyond.png", "R");
    const char *path = save_obj("newmtl paint\nKd 1 1 1\nmap_Kd ../beyond.png\n");
    assert_not_made(xn_model_load(device, path, NULL), XN_BAD_DATA, "outside");
    save_text("beyond.mtl", "newmtl paint\n");
    assert_not_made(xn_model_load(device, save_text("obj/b.obj", "mtllib ../beyond.mtl\n" SQUARE), NULL),
                    XN_BAD_DATA, "outside");
    assert_int_equal(xn_device_get_stats(device).live_resources, before);
    assert_only(drawn(xn_content_model(device, xn_content_create(device, test_path("")), "obj\\square")),
                RECT(16, 0, 16, 16), RED);

    save_obj("newmtl paint\nKd 0 0 1\nmap_Kd absent.png\n");
    assert_not_made(xn_model_load(device, path, NULL), XN_IO_ERROR, "absent.png");
    assert_only(drawn(xn_model_load(device, path, &(xn_model_options){.skip_missing_textures = true})),
                RECT(16, 0, 16, 16), BLUE);
}

TEST(a_gltf_texture_is_turned_about_its_corner_and_moved) {
    require_import();
    const float floats[] = {0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0, 0, 1, 1, 1, 0, 0, 1, 0};
    save_file("turned.bin", (file){(uint8_t *)floats, sizeof floats, 0});
    save_art("turned.png", "RRGG/RRGG/BBYY/BBYY");
    char text[] =
        "{'asset':{'version':'2.0'},'extensionsUsed':['KHR_texture_transform'],"
        "'scene':0,'scenes':[{'nodes':[0]}],'nodes':[{'mesh':0}],"
        "'meshes':[{'primitives':[{'mode':5,'material':0,'attributes':{'POSITION':0,'TEXCOORD_0':1}}]}],"
        "'materials':[{'pbrMetallicRoughness':{'baseColorTexture':{'index':0,'extensions':"
        "{'KHR_texture_transform':{'rotation':1.5707963,'offset':[0.5,1.0]}}}}}],"
        "'textures':[{'source':0}],'images':[{'uri':'turned.png'}],"
        "'accessors':[{'bufferView':0,'componentType':5126,'count':4,'type':'VEC3'},"
        "{'bufferView':0,'byteOffset':48,'componentType':5126,'count':4,'type':'VEC2'}],"
        "'bufferViews':[{'buffer':0,'byteLength':80}],'buffers':[{'uri':'turned.bin','byteLength':80}]}";
    picture turned = drawn(xn_model_load(device, save_json("turned.gltf", text), NULL));
    assert_pixel(turned, 20, 4, YELLOW);
    assert_pixel(turned, 28, 4, GREEN);
    assert_pixel(turned, 20, 12, BLUE);
}

/* The same square, and an embedded green texture. Its right edge follows the joint "hand", which rests at
 * (1, 0), and which the clip "reach" takes to (0.5, 0) in two seconds. */
static const char *save_painted_gltf(const char *mesh_node, const char *material) {
    const float floats[] = {0, 0, 0, 1, 0, 0,    0, 1, 0, 1, 1, 0,             /* positions */
                            1, 0, 0, 0, 0, 1,    0, 0, 1, 0, 0, 0, 0, 1, 0, 0, /* weights */
                            0, 2, 1, 0, 0, 0.5f, 0, 0};                        /* times and places */
    const xn_matrix unbind[] = {xn_matrix_identity(), xn_matrix_translation(-1, 0, 0)};
    file bin = {0};
    put(&bin, floats, sizeof floats);
    put(&bin, unbind, sizeof unbind);
    for (int i = 0; i < 4; i++) PUT_BYTES(&bin, 0, 1, 0, 0);
    save_art("gltf/green.png", "G");
    file png = read_file(test_path("gltf/green.png"));
    put(&bin, png.bytes, png.size);
    save_file("gltf/my arm.bin", bin);
    char text[2048];
    snprintf(text, sizeof text,
             "{'asset':{'version':'2.0'},'scene':0,'scenes':[{'nodes':[0,1]}],"
             "'nodes':[{'mesh':0,%s},{'name':'arm','children':[2]},{'name':'hand','translation':[1,0,0]}],"
             "'meshes':[{'primitives':[{'mode':5,'material':0,'attributes':{'POSITION':0%s}}]}],"
             "'materials':[{%s}],'extensionsUsed':['KHR_materials_unlit'],"
             "'textures':[{'source':0}],'images':[{'bufferView':1,'mimeType':'image/png'}],"
             "'skins':[{'joints':[1,2],'inverseBindMatrices':4}],"
             "'animations':[{'name':'reach','samplers':[{'input':2,'output':3}],"
             "'channels':[{'sampler':0,'target':{'node':2,'path':'translation'}}]}],"
             "'accessors':[{'bufferView':0,'componentType':5126,'count':4,'type':'VEC3'},"
             "{'bufferView':0,'byteOffset':48,'componentType':5126,'count':4,'type':'VEC4'},"
             "{'bufferView':0,'byteOffset':112,'componentType':5126,'count':2,'type':'SCALAR'},"
             "{'bufferView':0,'byteOffset':120,'componentType':5126,'count':2,'type':'VEC3'},"
             "{'bufferView':0,'byteOffset':144,'componentType':5126,'count':2,'type':'MAT4'},"
             "{'bufferView':0,'byteOffset':272,'componentType':5121,'count':4,'type':'VEC4'}],"
             "'bufferViews':[{'buffer':0,'byteLength':288},{'buffer':0,'byteOffset':288,'byteLength':%zu}],"
             "'buffers':[{'uri':'my%%20arm.bin','byteLength':%zu}]}",
             mesh_node, strstr(mesh_node, "skin") ? ",'WEIGHTS_0':1,'JOINTS_0':5" : "", material, png.size,
             bin.size);
    return save_json("gltf/arm.gltf", text);
}

#define TEXTURED "'pbrMetallicRoughness':{'baseColorTexture':{'index':0}}"

static const char *save_gltf(const char *mesh_node, bool is_two_sided) {
    return save_painted_gltf(mesh_node, is_two_sided ? TEXTURED ",'doubleSided':true" : TEXTURED);
}

TEST(a_clip_moves_a_skinned_mesh_and_loops) {
    require_import();
    xn_model model = xn_model_load(device, save_gltf("'skin':0,'translation':[9,9,0]", false), NULL);
    assert_only(drawn(model), RECT(16, 0, 16, 16), GREEN);
    int reach = xn_model_find_clip(device, model, "reach");
    assert_true(xn_model_get_desc(device, model).clips[reach].duration == 2);
    xn_model_play(device, model, reach, 5);
    assert_only(drawn(model), RECT(16, 0, 12, 16), GREEN);
    assert_fails(xn_model_play(device, model, 1, 0), XN_INVALID_ARGUMENT, "clip 1");

    const xn_clip_layer layers[] = {{.seconds = 9, .weight = 3}, {.seconds = 0, .weight = 1}};
    xn_model_blend_clips(device, model, layers, 2);
    assert_only(drawn(model), RECT(16, 0, 10, 16), GREEN);
    xn_model_blend_clips(device, model, NULL, 0);
    assert_only(drawn(model), RECT(16, 0, 16, 16), GREEN);
}

TEST(a_custom_effect_gets_a_matrix_for_each_joint_of_the_skin) {
    require_import();
    const char source[] =
        "float4x3 Bones[2]; float4x4 WorldViewProjection;"
        "float4 place(float4 at : POSITION, int4 joints : BLENDINDICES, float4 weights : BLENDWEIGHT)"
        "    : POSITION {"
        "    float3 bent = 0;"
        "    for (int i = 0; i < 4; i++) bent += mul(at, Bones[joints[i]]) * weights[i];"
        "    return mul(float4(bent, 1), WorldViewProjection);"
        "}"
        "float4 main() : COLOR { return float4(0, 0, 1, 1); }";
    xn_effect effect = make_effect(
        device, &(xn_effect_desc){.source = source, .language = XN_LANGUAGE_HLSL, .vertex_entry = "place"});
    xn_model model = xn_model_load(device, save_gltf("'skin':0,'translation':[9,9,0]", false), NULL);
    xn_model_set_part_effect(device, model, 0, 0, effect);
    xn_model_play(device, model, 0, 1);
    assert_only(drawn_as_it_is(model), RECT(16, 0, 12, 16), BLUE);
}

TEST(an_unlit_material_shows_its_base_colour_alone) {
    require_import();
    const char material[] = "'extensions':{'KHR_materials_unlit':{}},'emissiveFactor':[0,1,0],"
                            "'pbrMetallicRoughness':{'baseColorFactor':[0.2,0,1,1],'roughnessFactor':0}";
    const char *const nodes[] = {"'name':'rigid'", "'skin':0"};
    for (int i = 0; i < COUNT_OF(nodes); i++) {
        in_case("%s", nodes[i]);
        xn_model model = xn_model_load(device, save_painted_gltf(nodes[i], material), NULL);
        const xn_matrix to_the_light =
            xn_matrix_multiply(xn_matrix_rotation_x(-0.5f), xn_matrix_translation(0, 0, 0.5f));
        xn_model_set_bone_transforms(device, model, 0, 1, &to_the_light);
        assert_pixel(drawn_as_it_is(model), 20, 12, RGBA(124, 0, 255, 255));
    }
}

TEST(the_command_describes_a_gltf) {
    require_import();
    assert_described(save_gltf("'skin':0", true), NULL,
                     "  4 triangles with SkinnedEffect\n"
                     "Clip \"reach\": 2 s\n"
                     "Texture: 2D, 1x1, Color, levels: 1\n");
}

TEST(a_back_side_whose_indices_pass_16_bits_is_whole) {
    require_import();
    enum { COLUMNS = 20000 };
    file bin = {0}; /* a strip that faces away */
    for (int i = 0; i <= COLUMNS; i++) PUT_FLOATS(&bin, (float)i / COLUMNS, 0, 0, (float)i / COLUMNS, 1, 0);
    save_file("strip.bin", bin);
    char text[512];
    snprintf(
        text, sizeof text,
        "{'asset':{'version':'2.0'},'scene':0,'scenes':[{'nodes':[0]}],'nodes':[{'mesh':0}],"
        "'meshes':[{'primitives':[{'mode':5,'material':0,'attributes':{'POSITION':0}}]}],"
        "'materials':[{'doubleSided':true}],"
        "'accessors':[{'bufferView':0,'componentType':5126,'count':%zu,'type':'VEC3'}],"
        "'bufferViews':[{'buffer':0,'byteLength':%zu}],'buffers':[{'uri':'strip.bin','byteLength':%zu}]}",
        bin.size / sizeof(xn_vec3), bin.size, bin.size);
    assert_only(drawn(xn_model_load(device, save_json("strip.gltf", text), NULL)), RECT(16, 0, 16, 16),
                WHITE);
}

TEST(mirrored_and_two_sided_meshes_face_the_right_way) {
    require_import();
    assert_only(drawn(xn_model_load(device, save_gltf("'scale':[-1,1,1]", false), NULL)), RECT(0, 0, 16, 16),
                GREEN);
    assert_all(drawn(xn_model_load(device, save_gltf("'rotation':[0,1,0,0]", false), NULL)), BLACK);
    assert_only(drawn(xn_model_load(device, save_gltf("'rotation':[0,1,0,0]", true), NULL)),
                RECT(0, 0, 16, 16), GREEN);
}

/* The square again. Accessors 1 and 5 have vertex colours, without alpha and with a half. Over a second, 3
 * turns it by a right angle and 4 halves it. Texture 0 is white, and a quarter opaque. */
static xn_model load_square(const char *material, const char *attributes, const char *path, int keys) {
    file bin = {0};
    PUT_FLOATS(&bin, 0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0);
    for (int i = 0; i < 4; i++) PUT_FLOATS(&bin, 1, 0.2f, 0);
    PUT_FLOATS(&bin, 0, 1);
    PUT_FLOATS(&bin, 0, 0, 0, 1, 0, 0, 0.70710678f, 0.70710678f);
    PUT_FLOATS(&bin, 1, 1, 1, 0.5f, 0.5f, 1);
    for (int i = 0; i < 4; i++) PUT_FLOATS(&bin, 1, 0.2f, 0, 0.5f);
    save_file("square.bin", bin);
    save_file("veil.png", image_file(PNG, solid_picture(1, 1, RGBA(255, 255, 255, 64))));
    char text[2048];
    snprintf(
        text, sizeof text,
        "{'asset':{'version':'2.0'},'scene':0,'scenes':[{'nodes':[0]}],'nodes':[{'mesh':0,'name':'a'}],"
        "'meshes':[{'primitives':[{'mode':5,'material':0,'attributes':{'POSITION':0%s}}]}],"
        "'materials':[{%s}],'textures':[{'source':0}],'images':[{'uri':'veil.png'}],"
        "'animations':[{'samplers':[{'input':2,'output':%d}],"
        "'channels':[{'sampler':0,'target':{'node':0,'path':'%s'}}]}],"
        "'accessors':[{'bufferView':0,'componentType':5126,'count':4,'type':'VEC3'},"
        "{'bufferView':0,'byteOffset':48,'componentType':5126,'count':4,'type':'VEC3'},"
        "{'bufferView':0,'byteOffset':96,'componentType':5126,'count':2,'type':'SCALAR'},"
        "{'bufferView':0,'byteOffset':104,'componentType':5126,'count':2,'type':'VEC4'},"
        "{'bufferView':0,'byteOffset':136,'componentType':5126,'count':2,'type':'VEC3'},"
        "{'bufferView':0,'byteOffset':160,'componentType':5126,'count':4,'type':'VEC4'}],"
        "'bufferViews':[{'buffer':0,'byteLength':224}],'buffers':[{'uri':'square.bin','byteLength':224}]}",
        attributes, material, keys, path);
    return xn_model_load(test_device(), save_json("square.gltf", text), NULL);
}

static picture painted(const char *material, const char *attributes) {
    return drawn(load_square(material, attributes, "scale", 4));
}

TEST(a_gltfs_colours_are_linear_light) {
    require_import();
    assert_only(painted("", ",'COLOR_0':1"), RECT(16, 0, 16, 16), RGBA(255, 124, 0, 255));
    assert_only(painted("'pbrMetallicRoughness':{'baseColorFactor':[0.2,0,1,1]}", ""), RECT(16, 0, 16, 16),
                RGBA(124, 0, 255, 255));
}

#define BLENDED "'alphaMode':'BLEND'"

TEST(a_gltfs_vertex_colours_are_opaque_unless_they_and_the_material_have_alpha) {
    require_import();
    assert_pixel(painted(BLENDED, ",'COLOR_0':1"), 20, 4, RGBA(255, 124, 0, 255));
    assert_pixel(painted("", ",'COLOR_0':5"), 20, 4, RGBA(255, 124, 0, 255));
    assert_pixel_near(painted(BLENDED, ",'COLOR_0':5"), 20, 4, RGBA(128, 62, 0, 128), 1);
}

#define VEILED "'pbrMetallicRoughness':{'baseColorTexture':{'index':0},'baseColorFactor':[1,1,1,0.5]}"

TEST(a_gltf_material_has_alpha_only_if_its_mode_says_so) {
    require_import();
    assert_only(painted(VEILED, ""), RECT(16, 0, 16, 16), WHITE);
    assert_only(painted(VEILED "," BLENDED, ""), RECT(16, 0, 16, 16), RGBA(32, 32, 32, 32));
}

static picture at_the_clips_end(xn_model model) {
    xn_model_blend_clips(test_device(), model, &(xn_clip_layer){.seconds = 1, .weight = 1}, 1);
    return drawn(model);
}

TEST(a_clip_turns_and_scales) {
    require_import();
    assert_only(at_the_clips_end(load_square("", "", "rotation", 3)), RECT(0, 0, 16, 16), WHITE);
    assert_only(at_the_clips_end(load_square("", "", "scale", 4)), RECT(16, 8, 8, 8), WHITE);
}

TEST(a_vertex_with_no_weight_stays_with_its_mesh) {
    require_import();
    const char *path = save_gltf("'skin':0", false);
    file bin = read_file(test_path("gltf/my arm.bin"));
    float *weights = (float *)bin.bytes + 12;
    weights[0] = weights[8] = 0; /* the left edge */
    save_file("gltf/my arm.bin", bin);
    xn_model model = xn_model_load(device, path, NULL);
    const xn_matrix moved = xn_matrix_translation(-0.5f, 0, 0);
    xn_model_set_bone_transforms(device, model, xn_model_find_bone(device, model, "arm"), 1, &moved);
    assert_only(drawn(model), RECT(16, 0, 8, 16), GREEN);
    assert_int_equal(xn_model_get_desc(device, model).meshes[0].parts[0].joint_count, 3);
}

TEST(an_fbx_is_told_by_its_bytes) {
    require_import();
    const char *path =
        save_text("square.model", "; FBX 7.4.0 project file\n"
                                  "FBXHeaderExtension: {\n FBXVersion: 7400\n}\n"
                                  "Objects: {\n Geometry: 1, \"Geometry::\", \"Mesh\" {\n"
                                  "  Vertices: *12 {\n a: 0,0,0,1,0,0,1,1,0,0,1,0\n}\n"
                                  "  PolygonVertexIndex: *4 {\n a: 0,1,2,-4\n}\n }\n"
                                  " Model: 2, \"Model::square\", \"Mesh\" {\n Version: 232\n}\n}\n"
                                  "Connections: {\n C: \"OO\",2,0\n C: \"OO\",1,2\n}\n");
    xn_model model = xn_model_load(device, path, NULL);
    assert_int_equal(xn_model_find_mesh(device, model, "square"), 0);
    assert_int_equal(count_pixels(drawn(model), BLACK), 3 * 16 * 16);
    assert_not_made(xn_model_load(device, save_text("cut.gltf", "{\"asset\":"), NULL), XN_BAD_DATA,
                    "cut.gltf");
}

TEST(a_gltf_with_faulty_json_says_so) {
    require_import();
    char text[] = "{'asset':{'version':'2.0',}}";
    assert_not_made(xn_model_load(device, save_json("comma.gltf", text), NULL), XN_BAD_DATA,
                    "JSON is faulty");
}

static bool import_at(const void *path) { return xn_model_load(test_device(), path, NULL).id; }

TEST(running_out_of_memory_while_importing_leaves_nothing) {
    require_import();
    fail_each_allocation(import_at, save_gltf("'skin':0", true));
}
