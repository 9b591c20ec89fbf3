/* The limits on glTF and FBX files. */
#include "content/xnb_writer.h"
#include "limits/capped.h"

#include <string.h>

#define GLTF "{\"asset\":{\"version\":\"2.0\"},\"scene\":0,\"scenes\":[{\"nodes\":[0]}],"
#define FBX "; FBX 7.4.0 project file\nFBXHeaderExtension: {\n FBXVersion: 7400\n}\n"
#define FBX_NODES(count)                                                                                     \
    {FBX "Objects: {\n", 1}, {"Model: 1$, \"Model::m$\", \"Null\" {\n Version: 232\n}\n", count},            \
        {"}\nConnections: {\nC: \"OO\",10,0\n", 1}

static xn_model load(file model) {
    if (!HAS_IMPORT) skip_because("cannot import models in this build");
    return xn_model_load(test_device(), save_file("model", model), NULL);
}

CAPPED_TEST(a_model_that_nests_loops_or_multiplies_is_refused) {
    static const struct {
        const char *words;
        piece text[6];
    } cases[] = {
        {"limit of 64", {{"{\"a\":", 1}, {"[", 200000}, {"]", 200000}, {"}", 1}}},
        {"limit of 1024", {{GLTF "\"nodes\":[", 1}, {"{\"children\":[^]},", 100000}, {"{}]}", 1}}},
        {"limit of 1048576", {{GLTF "\"nodes\":[", 1}, {"{\"children\":[^,^]},", 40}, {"{}]}", 1}}},
        {"33554432 items", {{GLTF "\"accessors\":[{\"count\":90000000,\"sparse\":{\"count\":1}}]}", 1}}},
        {"limit of 64", {{FBX, 1}, {"A: {\n", 200000}}},
        {"loop", {FBX_NODES(2), {"C: \"OO\",11,10\nC: \"OO\",10,11\n}\n", 1}}},
        {"limit of 1048576", {FBX_NODES(41), {"C: \"OO\",1^,1$\nC: \"OO\",1^,1$\n", 40}, {"}\n", 1}}}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        in_case("%d", i);
        assert_not_made(load(text_of(cases[i].text)), XN_BAD_DATA, cases[i].words);
    }
}

CAPPED_TEST(a_chain_of_a_thousand_nodes_loads) {
    xn_model model =
        load(text_of((piece[]){{GLTF "\"nodes\":[", 1}, {"{\"children\":[^]},", 1000}, {"{}]}", 1}, {0}}));
    assert_int_equal(xn_model_get_desc(device, model).bone_count, 1001);
}

static file binary_fbx(void) {
    file fbx = {0};
    put(&fbx, "Kaydara FBX Binary  \0\x1a", 23);
    put_int(&fbx, 7400);
    return fbx;
}

CAPPED_TEST(a_binary_fbx_that_nests_or_claims_a_huge_array_is_refused) {
    enum { DEPTH = 100000, RECORD_SIZE = 13 };
    file fbx = binary_fbx();
    int end = (int)fbx.size + DEPTH * RECORD_SIZE;
    for (int i = 0; i < DEPTH; i++) PUT_INTS(&fbx, end, 0, 0), put_byte(&fbx, 0);
    assert_not_made(load(fbx), XN_BAD_DATA, "limit of 64");

    fbx = binary_fbx();
    PUT_INTS(&fbx, (int)fbx.size + RECORD_SIZE + 17, 1, 17);
    PUT_BYTES(&fbx, 0, 'd');
    PUT_INTS(&fbx, 400000000, 1, 4, 0);
    assert_not_made(load(fbx), XN_BAD_DATA, "more items than its bytes");
}
