/* Which texture each material of an imported model gets. */
#include <stdio.h>

#include "content/import_support.h"

/* A PNG of one texel, in base 64. */
static const char *embedded(xn_color color) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    file png = image_file(PNG, solid_picture(1, 1, color)), text = {0};
    while (png.size % 3) put_byte(&png, 0);
    for (const uint8_t *at = png.bytes; at < png.bytes + png.size; at += 3)
        for (int shift = 18; shift >= 0; shift -= 6)
            put(&text, &digits[(at[0] << 16 | at[1] << 8 | at[2]) >> shift & 63], 1);
    put_byte(&text, 0);
    return (const char *)text.bytes;
}

/* Each model has two squares, which fill the top half of clip space. */
static void assert_squares(const char *path, xn_color left, xn_color right, int textures) {
    xn_model model = xn_model_load(test_device(), path, NULL);
    picture shown = drawn(model);
    assert_area(shown, RECT(0, 0, 16, 16), left);
    assert_area(shown, RECT(16, 0, 16, 16), right);
    assert_int_equal(xn_model_get_desc(test_device(), model).texture_count, textures);
}

/* Image 0 is the cyan file "skin.png". Image 1 is embedded, white, and has that name too. The left material
 * is yellow, and the right one magenta. */
static const char *save_gltf(int left_image, int right_image) {
    file bin = {0};
    PUT_FLOATS(&bin, 0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0);
    save_file("pair.bin", bin);
    save_art("skin.png", "C");
    char text[2048];
    snprintf(text, sizeof text,
             "{'asset':{'version':'2.0'},'scene':0,'scenes':[{'nodes':[0,1]}],"
             "'nodes':[{'mesh':0,'translation':[-1,0,0]},{'mesh':1}],"
             "'meshes':[{'primitives':[{'mode':5,'material':0,'attributes':{'POSITION':0}}]},"
             "{'primitives':[{'mode':5,'material':1,'attributes':{'POSITION':0}}]}],'materials':["
             "{'pbrMetallicRoughness':{'baseColorTexture':{'index':0},'baseColorFactor':[1,1,0,1]}},"
             "{'pbrMetallicRoughness':{'baseColorTexture':{'index':1},'baseColorFactor':[1,0,1,1]}}],"
             "'textures':[{'source':%d},{'source':%d}],"
             "'images':[{'uri':'skin.png'},{'name':'skin.png','uri':'data:image/png;base64,%s'}],"
             "'accessors':[{'bufferView':0,'componentType':5126,'count':4,'type':'VEC3'}],"
             "'bufferViews':[{'buffer':0,'byteLength':48}],'buffers':[{'uri':'pair.bin','byteLength':48}]}",
             left_image, right_image, embedded(WHITE));
    return save_json("pair.gltf", text);
}

TEST(two_materials_share_one_texture) {
    require_import();
    assert_squares(save_gltf(0, 0), GREEN, BLUE, 1);
    assert_squares(save_gltf(1, 1), YELLOW, MAGENTA, 1);
}

TEST(a_gltfs_file_is_not_taken_for_an_embedded_image_of_that_name) {
    require_import();
    assert_squares(save_gltf(0, 1), GREEN, MAGENTA, 2);
}

/* The objects and connections of one square, whose numbers start with the digit. */
#define FBX_OBJECTS(digit, left, right)                                                                      \
    "Geometry: " digit "1, 'Geometry::', 'Mesh' {\n"                                                         \
    " Vertices: *12 {\n a: " left ",0,0," right ",0,0," right ",1,0," left ",1,0\n}\n"                       \
    " PolygonVertexIndex: *4 {\n a: 0,1,2,-4\n}\n"                                                           \
    " LayerElementMaterial: 0 {\n MappingInformationType: 'AllSame'\n"                                       \
    "  ReferenceInformationType: 'IndexToDirect'\n Materials: *1 {\n a: 0\n}\n}\n"                           \
    " Layer: 0 {\n LayerElement: {\n Type: 'LayerElementMaterial'\n TypedIndex: 0\n}\n}\n}\n"                \
    "Model: " digit "2, 'Model::" digit "', 'Mesh' {\n Version: 232\n}\n"                                    \
    "Material: " digit "3, 'Material::', '' {\n ShadingModel: 'lambert'\n}\n"                                \
    "Texture: " digit "4, 'Texture::', '' {\n RelativeFilename: '%s'\n}\n"                                   \
    "Video: " digit "5, 'Video::', 'Clip' {\n RelativeFilename: '%s'\n Content: ,\n'%s'\n}\n"
#define FBX_CONNECTIONS(digit)                                                                               \
    "C: 'OO'," digit "2,0\nC: 'OO'," digit "1," digit "2\nC: 'OO'," digit "3," digit "2\n"                   \
    "C: 'OP'," digit "4," digit "3,'DiffuseColor'\nC: 'OO'," digit "5," digit "4\n"

typedef struct fbx_texture {
    const char *wanted, *held; /* the names that the material and the embedded file have */
} fbx_texture;

/* The left one's embedded file is red, and the right one's green. */
static const char *save_fbx(fbx_texture left, fbx_texture right) {
    char text[4096];
    snprintf(text, sizeof text,
             "; FBX 7.4.0 project file\nFBXHeaderExtension: {\n FBXVersion: 7400\n}\n"
             "Objects: {\n" FBX_OBJECTS("1", "-1", "0")
                 FBX_OBJECTS("2", "0", "1") "}\nConnections: {\n" FBX_CONNECTIONS("1")
                     FBX_CONNECTIONS("2") "}\n",
             left.wanted, left.held, embedded(RED), right.wanted, right.held, embedded(GREEN));
    return save_json("pair.fbx", text);
}

TEST(an_fbxs_embedded_textures_are_found_by_their_paths_or_else_their_bare_names) {
    require_import();
    assert_squares(save_fbx((fbx_texture){"art\\hull.png", "pair.fbm\\hull.png"},
                            (fbx_texture){"sail.png", "pair.fbm/sail.png"}),
                   RED, GREEN, 2);
    assert_squares(save_fbx((fbx_texture){"hull\\paint.png", "hull\\paint.png"},
                            (fbx_texture){"sail\\paint.png", "sail\\paint.png"}),
                   RED, GREEN, 2);
}
