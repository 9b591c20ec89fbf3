/* Compiled Direct3D 9 effects, which the tests build themselves. */
#include "effect_support.h"
#include "fxb_writer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOVE = 0x100, COSINE = 0x109, ADD = 0x204, SCALAR_TIMES = 0xa05, DOT = 0x500 };
enum { CULL_MODE = 8, STENCIL_REFERENCE = 27, COLOR_WRITE = 73, ADDRESS_U = 165, MAG_FILTER = 169 };

#define BOTH_STAGES(vertex, pixel)                                                                           \
    .techniques = {{"Only", {{FXB_VERTEX_SHADER, .shader = (vertex)}, {FXB_PIXEL_SHADER, .shader = (pixel)}}}}

TEST(a_compiled_effect_loads_from_a_path_and_converts_to_an_effect_file) {
    require_capability(XN_CAP_COMPILED_EFFECTS);
    fxb_file file = inverting_fxb();
    const char *path = scratch_file("invert.FXB", file.bytes, file.size);
    xn_compiled_effect converted;
    xn_effect_compile(&(xn_effect_desc){.path = path}, test_hooks(), &converted);
    xn_effect effects[] = {xn_effect_load(device, path),
                           xn_effect_load_memory(device, converted.data, converted.size)};
    assert_memory_equal(converted.data, "XNFX", 4);
    xn_compiled_effect_free(&converted, test_hooks());
    for (int i = 0; i < 2; i++) assert_all(shade_sprite(batch, effects[i], solid_texture(1, 1, RED)), CYAN);
}

TEST(parameters_start_with_their_values_and_fill_each_kind_of_register) {
    fxb_shader pixel = {
        .assembly = "ps_3_0\n def c9, 0.5, 0, 0, 0\n mov r0, c0\n rep i0\n add r0.y, r0.y, c9.x\n endrep\n"
                    "if b1\n mov r0.z, c1.x\n endif\n mov oC0, r0\n",
        {{"Tint", 'c', 0, 1}, {"Blue", 'c', 1, 1}, {"Times", 'i', 0, 1}, {"On", 'b', 0, 2}}};
    xn_effect effect = load_fxb(&(fxb_effect){{{"Tint", FXB_FLOAT, 1, 4, .values = (float[]){1, 0, 0, 1}},
                                               {"Blue", FXB_INT, 1, 1, .values = (int[]){1}},
                                               {"Times", FXB_INT, 1, 1, .values = NULL},
                                               {"On", FXB_BOOL, 1, 2, .values = (int[]){1, 0}}},
                                              PIXEL_PASS(&pixel)});
    assert_all(shade_white(batch, effect), RED);
    xn_effect_set_int(device, effect, "Times", 2);
    assert_all(shade_white(batch, effect), YELLOW);
    xn_effect_set_ints(device, effect, "On", (int32_t[]){0, 1}, 2);
    assert_all(shade_white(batch, effect), WHITE);
}

TEST(a_constant_may_be_any_float) {
    fxb_shader pixel = {.assembly =
                            "ps_2_0\n def c0, 3e38, 1e-30, 1e30, 1\n mov r0, c0\n mul r0.y, r0.y, r0.z\n"
                            "mov r0.z, -r0.z\n mov oC0, r0\n"};
    assert_all(shade_white(batch, load_fxb(&(fxb_effect){PIXEL_PASS(&pixel)})), YELLOW);
}

static const fxb_shader show_color = {.assembly = "ps_2_0\n dcl v0\n mov oC0, v0\n"};

TEST(a_compare_reads_all_its_sources_before_it_writes) {
    fxb_shader pixel = {.assembly = "ps_3_0\n def c0, 1, -1, 0, 1\n mov r0, c0\n"
                                    "cmp r0.xy, r0.yxzw, c0.x, c0.y\n mov oC0, r0\n"};
    assert_all(shade_white(batch, load_fxb(&(fxb_effect){PIXEL_PASS(&pixel)})), GREEN);
}

TEST(vector_instructions_keep_to_their_masks_and_expp_gives_a_fraction) {
    static const char *const bodies[] = {
        "vs_2_0\n def c0, 0, 0, 0, 1\n def c1, 1, 1, 0, 2\n mov r0, c0\n lit r0.yz, c1\n",
        "vs_2_0\n def c0, 0, 1, 0, 1\n mov r0, c0\n mov r1, c0.y\n dst r0.z, r1, c0\n",
        "vs_2_0\n def c0, 0, 1, 0, 1\n mov r0, c0\n mov r1, c0.yxxx\n crs r0.z, r1, c0\n",
        ("vs_1_1\n def c0, -0.75, 4, 2, 1\n expp r1, c0.x\n mad r0.x, r1.x, c0.z, -c0.w\n"
         "mul r0.y, r1.y, c0.y\n mov r0.zw, r1.w\n")};
    for (int i = 0; i < COUNT_OF(bodies); i++) {
        char assembly[512];
        in_case("%s", bodies[i]);
        snprintf(assembly, sizeof assembly, "%.7s dcl_position v0\n%s mov oPos, v0\n mov oD0, r0\n",
                 bodies[i], bodies[i] + 7);
        fxb_shader vertex = {.assembly = assembly};
        assert_all(shade_square(load_fxb(&(fxb_effect){BOTH_STAGES(&vertex, &show_color)}), (rich_vertex){0}),
                   CYAN);
    }
}

TEST(matrices_go_by_columns_and_arrays_take_an_index) {
    fxb_shader vertex = {
        .assembly =
            "vs_2_0\n def c20, 2, 0, 0, 0\n dcl_position v0\n dcl_blendindices v1\n m4x4 oPos, v0, c0\n"
            "mul r0.x, v1.x, c20.x\n mova a0.x, r0.x\n mov r0, c5[a0.x]\n mov oD0, r0.xyzz\n",
        {{"Place", 'c', 0, 4}, {"Colors", 'c', 4, 4}}};
    static const float colors[2][3][2] = {{{0, 1}, {1, 0}, {1, 0}}, {{1, 0}, {0, 1}, {0, 1}}};
    xn_effect effect = load_fxb(&(fxb_effect){
        {{"Place", FXB_FLOAT, 4, 4, .values = NULL}, {"Colors", FXB_FLOAT, 3, 2, 2, .values = colors}},
        BOTH_STAGES(&vertex, &show_color)});
    xn_matrix shift = xn_matrix_identity();
    shift.m[3][0] = 1;
    xn_effect_set_matrix(device, effect, "Place", &shift);
    picture drawn = shade_square(effect, (rich_vertex){.bones = {1}});
    assert_area(drawn, RECT(0, 0, SIDE / 2, SIDE), BLACK);
    assert_area(drawn, RECT(SIDE / 2, 0, SIDE / 2, SIDE), CYAN);
    assert_pixel(shade_square(effect, (rich_vertex){0}), SIDE - 1, 0, ((xn_color){255, 0, 0, 0}));
}

TEST(a_loop_steps_through_an_array_of_structs) {
    static const fxb_parameter lamp[] = {{"level", FXB_INT, 1, 1, .values = NULL},
                                         {"color", FXB_FLOAT, 1, 4, .values = NULL}};
    fxb_shader vertex = {
        .assembly = "vs_2_0\n def c20, 0, 0, 0, 0\n defi i0, 2, 0, 2, 0\n dcl_position v0\n mov oPos, v0\n "
                    "mov r0, c20\n"
                    "loop aL, i0\n mov r1, c0[aL]\n mad r0, r1.x, c1[aL], r0\n endloop\n mov oD0, r0\n",
        {{"Lamps", 'c', 0, 4}}};
    xn_effect effect = load_fxb(
        &(fxb_effect){{{"Lamps", FXB_STRUCT, 1, 2, 2, .members = lamp}}, BOTH_STAGES(&vertex, &show_color)});
    xn_effect_set_vec4(device, effect, "Lamps[0].color", (xn_vec4){1, 0, 0, 1});
    xn_effect_set_vec4(device, effect, "Lamps[1].color", (xn_vec4){0, 0, 0.5f, 0});
    xn_effect_set_int(device, effect, "Lamps[0].level", 1);
    xn_effect_set_int(device, effect, "Lamps[1].level", 2);
    assert_all(shade_square(effect, (rich_vertex){0}), MAGENTA);
}

TEST(a_struct_gives_its_members_to_a_shader_and_to_a_state) {
    static const fxb_parameter lamp[] = {{"level", FXB_INT, 1, 1, .values = NULL},
                                         {"color", FXB_FLOAT, 1, 4, .values = NULL}};
    fxb_shader pixel = {.assembly = "ps_2_0\n mov r0, c3\n mul r0, r0, c2.x\n mov oC0, r0\n",
                        {{"Lamp", 'c', 2, 2}}};
    xn_effect effect = load_fxb(&(fxb_effect){
        {{"Lamp", FXB_STRUCT, 1, 2, .members = lamp}},
        .techniques = {
            {"Only", {{FXB_PIXEL_SHADER, .shader = &pixel}, {COLOR_WRITE, .parameter = "Lamp.level"}}}}});
    xn_effect_set_vec4(device, effect, "Lamp.color", (xn_vec4){0.2f, 0.2f, 0.2f, 0.2f});
    xn_effect_set_int(device, effect, "Lamp.level", XN_CHANNEL_RED | XN_CHANNEL_BLUE);
    assert_all(shade_white(batch, effect), MAGENTA);
}

TEST(defined_constants_take_an_index_beside_an_array_of_parameters) {
    fxb_shader vertex = {.assembly = "vs_2_0\n def c4, 1, 0, 0, 1\n def c5, 0, 1, 0, 1\n def c6, 1, 1, 0, 1\n"
                                     "def c9, 0, 0, -1, 0\n def c10, 0, 0, 0, 0\n def c11, 0, 0, -1, 0\n"
                                     "dcl_position v0\n dcl_blendindices v1\n mov oPos, v0\n mova a0.xy, v1\n"
                                     "mov r0, c4[a0.x]\n add r0, r0, c10[a0.y]\n add r0, r0, c0[a0.y]\n add "
                                     "r0, r0, c10\n mov oD0, r0\n",
                         {{"Blues", 'c', 0, 2}}};
    xn_effect effect =
        load_fxb(&(fxb_effect){{{"Blues", FXB_FLOAT, 1, 4, 2, .values = (float[8]){[2] = 1, [6] = 1}}},
                               BOTH_STAGES(&vertex, &show_color)});
    for (uint8_t i = 0; i < 6; i++) {
        in_case("%d", i);
        int color = i / 2, dimmed = i % 2;
        assert_all(shade_square(effect, (rich_vertex){.bones = {(uint8_t)color, (uint8_t)dimmed}}),
                   RGBA(color != 1 ? 255 : 0, color ? 255 : 0, dimmed ? 0 : 255, 255));
    }
}

TEST(each_sampler_of_an_array_has_its_own_texture_and_states) {
    static const fxb_parameter readers[] = {{.states = {{.state = MAG_FILTER, 1}, {.state = ADDRESS_U, 1}}},
                                            {.states = {{FXB_SAMPLER_TEXTURE, .parameter = "Image"},
                                                        {.state = MAG_FILTER, 1},
                                                        {.state = ADDRESS_U, 3}}}};
    fxb_shader pixel = {.assembly = "ps_2_0\n def c0, 1.4, 0, 0, 0\n dcl_2d s2\n dcl_2d s3\n mov r0, c0\n"
                                    "texld r1, r0, s2\n texld r0, r0, s3\n add r0, r0, r1\n mov oC0, r0\n",
                        {{"Readers", 's', 2, 2}}};
    xn_effect effect = load_fxb(&(fxb_effect){
        {{.name = "Image", FXB_TEXTURE}, {"Readers", FXB_SAMPLER, .elements = 2, .members = readers}},
        PIXEL_PASS(&pixel)});
    xn_effect_set_texture(device, effect, "Readers[0]", art_texture("RG"));
    xn_effect_set_texture(device, effect, "Image", art_texture("GB"));
    assert_all(shade_white(batch, effect), MAGENTA);
}

TEST(colors_are_clamped_and_a_missing_varying_reads_as_zero) {
    fxb_shader vertex = {.assembly =
                             "vs_1_1\n def c0, 2, 1, 1, 1\n dcl_position v0\n mov oPos, v0\n mov oD0, c0\n"};
    fxb_shader pixel = {.assembly = "ps_2_0\n def c0, -1, 0, -1, 0\n dcl v0\n dcl t3.xyz\n add r0, v0, c0\n "
                                    "add r0.xyz, r0, t3\n mov oC0, r0\n"};
    assert_all(shade_square(load_fxb(&(fxb_effect){BOTH_STAGES(&vertex, &pixel)}), (rich_vertex){0}), GREEN);
}

TEST(vpos_counts_whole_pixels_and_a_kill_looks_at_w) {
    fxb_shader pixel = {.assembly = "ps_3_0\n def c0, 0, 1, -3.25, 0\n dcl vPos.xy\n mov r0, c0.y\n add "
                                    "r0.w, vPos.y, c0.z\n texkill r0\n mov oC0, c0.xyxy\n"};
    picture drawn = shade_white(batch, load_fxb(&(fxb_effect){PIXEL_PASS(&pixel)}));
    assert_area(drawn, RECT(0, 0, SIDE, 4), BLACK);
    assert_area(drawn, RECT(0, 4, SIDE, SIDE - 4), GREEN);
}

static const fxb_shader constant_colors[] = {
    {.assembly = "ps_2_0\n def c0, 1, 0, 0, 1\n mov oC0, c0\n"},
    {.assembly = "ps_2_0\n mov oC0, c2\n",
     .preshader = &(const fxb_preshader){{{"Level", 'c', 0, 1}},
                                         {0, 0.5, 0, 0.5},
                                         3,
                                         {OPERATION(SCALAR_TIMES, 4, 2), INPUT(0), LITERAL(0), TEMPORARY(0),
                                          OPERATION(DOT, 4, 2), LITERAL(0), TEMPORARY(0), OUTPUT(9),
                                          OPERATION(COSINE, 1, 1), LITERAL(0), OUTPUT(11)}}}};

static const fxb_preshader look_up = {
    {{"Index", 'c', 0, 1}, {"Order", 'c', 1, 3}}, {0}, 1, {OPERATION(MOVE, 1, 1), INPUT_AT(4, 0), OUTPUT(0)}};
static const fxb_preshader one_more = {
    {{"Index", 'c', 0, 1}}, {1}, 1, {OPERATION(ADD, 1, 2), INPUT(0), LITERAL(0), OUTPUT(0)}};
static const fxb_shader sample_far = {
    .assembly = "ps_2_0\n def c0, 1.4, 0, 0, 0\n dcl_2d s1\n mov r0, c0\n texld r0, r0, s1\n mov oC0, r0\n",
    {{"Reader", 's', 1, 1}}};

static const fxb_effect rich_effect = {
    {{"Level", FXB_FLOAT, 1, 1, .values = (const float[]){2}},
     {"Index", FXB_INT, 1, 1, .values = NULL},
     {"Order", FXB_INT, 1, 1, 3, .values = (const int[]){1, 0, 5}},
     {"Shaders", FXB_SHADER, .elements = 2, .values = constant_colors},
     {.name = "Image", FXB_TEXTURE},
     {"Reader", FXB_SAMPLER,
      .states = {{FXB_SAMPLER_TEXTURE, .parameter = "Image"},
                 {ADDRESS_U, .expression = &one_more},
                 {.state = MAG_FILTER, 1}}}},
    .techniques = {{"Select", {{FXB_PIXEL_SHADER, .parameter = "Shaders", .expression = &look_up}}},
                   {"Sample",
                    {{FXB_PIXEL_SHADER, .shader = &sample_far},
                     {.state = CULL_MODE, 1},
                     {STENCIL_REFERENCE, .parameter = "Order[2]"},
                     {.state = COLOR_WRITE, 13}}}}};

TEST(a_preshader_fills_registers_and_an_index_selects_the_shader) {
    xn_effect effect = load_fxb(&rich_effect);
    assert_all(shade_white(batch, effect), GREEN);
    xn_effect_set_float(device, effect, "Level", 0);
    assert_all(shade_white(batch, effect), BLACK);
    xn_effect_set_int(device, effect, "Index", 1);
    assert_all(shade_white(batch, effect), RED);
    xn_effect_set_int(device, effect, "Index", 2);
    assert_fails(xn_effect_apply(device, effect, 0), XN_INVALID_OPERATION, "none of its 2 pixel shaders");
}

TEST(passes_name_the_elements_of_one_array_of_shaders) {
    xn_effect effect =
        load_fxb(&(fxb_effect){{rich_effect.parameters[0], rich_effect.parameters[3]},
                               .techniques = {{"Second", {{FXB_PIXEL_SHADER, .parameter = "Shaders[1]"}}},
                                              {"First", {{FXB_PIXEL_SHADER, .parameter = "Shaders[0]"}}}}});
    assert_all(shade_white(batch, effect), GREEN);
    xn_effect_set_technique(device, effect, "First");
    assert_all(shade_white(batch, effect), RED);
}

TEST(a_pass_sets_its_render_and_sampler_states) {
    xn_effect effect = load_fxb(&rich_effect);
    xn_effect_set_technique(device, effect, "Sample");
    xn_effect_set_texture(device, effect, "Image", art_texture("YC"));
    assert_all(shade_white(batch, effect), RED);
    xn_effect_set_int(device, effect, "Index", 2);
    assert_all(shade_white(batch, effect), BLUE);
    xn_states states;
    xn_get_states(device, &states);
    assert_true(states.rasterizer.cull_mode == XN_CULL_NONE && states.depth_stencil.reference_stencil == 5);
}

/* The copy has no byte to spare, so that a sanitizer sees a read past its end. */
static xn_effect load_start(fxb_file file, size_t size) {
    void *copy = malloc(size + !size);
    xn_effect effect =
        copy ? xn_effect_load_memory(test_device(), memcpy(copy, file.bytes, size), size) : (xn_effect){0};
    free(copy);
    return effect;
}

TEST(a_compiled_effect_cut_at_any_length_is_bad_data) {
    require_capability(XN_CAP_COMPILED_EFFECTS);
    fxb_file files[] = {inverting_fxb(), write_fxb(&rich_effect)};
    for (int i = 0; i < COUNT_OF(files); i++)
        for (size_t size = 0; size < files[i].size; size++)
            assert_not_made(load_start(files[i], size), XN_BAD_DATA, "");
}

TEST(an_xnb_holds_a_compiled_effect_and_is_bad_data_if_cut) {
    require_capability(XN_CAP_COMPILED_EFFECTS);
    static const char start[] = "XNBw\5\0SIZE\1\54Microsoft.Xna.Framework.Content.EffectReader\0\0\0\0\0\1";
    fxb_file effect = inverting_fxb();
    uint32_t size = (uint32_t)(sizeof start + 3 + effect.size);
    uint8_t *bytes = memcpy(scratch(size), start, sizeof start);
    memcpy(bytes + 6, &size, 4);
    memcpy(bytes + sizeof start - 1, &(uint32_t){(uint32_t)effect.size}, 4);
    memcpy(bytes + sizeof start + 3, effect.bytes, effect.size);
    const char *path = scratch_file("invert", bytes, size);
    assert_all(shade_sprite(batch, xn_effect_load_xnb(device, path), solid_texture(1, 1, RED)), CYAN);
    while (size--) {
        memcpy(bytes + 6, &size, 4);
        scratch_file("invert", bytes, size);
        assert_not_made(xn_effect_load_xnb(device, path), XN_BAD_DATA, "");
    }
}

TEST(what_cannot_run_is_refused_by_name) {
    fxb_shader old = {.assembly = "ps_1_1\n mov r0, c0\n"};
    assert_not_made(load_fxb(&(fxb_effect){PIXEL_PASS(&old)}), XN_NOT_SUPPORTED, "model 1");
    assert_not_made(load_fxb(&(fxb_effect){.techniques = {{"Fog", {{.state = 14, 1}}}}}), XN_NOT_SUPPORTED,
                    "FogEnable");
    assert_not_made(load_fxb(&(fxb_effect){BOTH_STAGES(&show_color, &show_color)}), XN_BAD_DATA,
                    "wrong kind");
    static const fxb_preshader noise = {.instructions = 1, {OPERATION(0x110, 1, 1), LITERAL(0), OUTPUT(0)}},
                               swizzled = {.instructions = 1, {OPERATION(0x70e, 1, 6)}},
                               cosine = {.instructions = 1, {OPERATION(COSINE, 1, 1), LITERAL(0), OUTPUT(0)}};
    static const struct {
        fxb_state state;
        const char *words;
    } cases[] = {{{CULL_MODE, .expression = &noise}, "instruction 0x110"},
                 {{CULL_MODE, .expression = &swizzled}, "6 operands"},
                 {{CULL_MODE, .expression = &cosine}, "no other function"},
                 {{CULL_MODE, .value = 9}, "CullMode = 9"},
                 {{.state = 16, 1}, "number 16"},
                 {{ADDRESS_U, 1, .slot = 16}, "past 15"},
                 {{CULL_MODE, .parameter = "Order", .expression = &one_more}, "picked from an array"},
                 {{FXB_SAMPLER_TEXTURE, .parameter = "Image"}, "to a texture"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        fxb_effect effect = rich_effect;
        effect.techniques[0].states[1] = cases[i].state;
        assert_not_made(load_fxb(&effect), XN_NOT_SUPPORTED, cases[i].words);
    }
    fxb_effect picking = rich_effect;
    picking.parameters[5].states[0].expression = &one_more;
    assert_not_made(load_fxb(&picking), XN_NOT_SUPPORTED, "picks its texture");
    assert_not_made(xn_effect_load_memory(device, "MGFX\n\0", 6), XN_NOT_SUPPORTED, "MGFX");
}
