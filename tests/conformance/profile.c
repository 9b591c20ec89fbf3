/* The capability profile, its reports, frame statistics, and XNA's opt-in profiles. */
#include <string.h>

#include "effect_support.h"
#include "shapes.h"
#include "target_support.h"

static bool works(xn_feature_info feature) {
    return feature.support == XN_SUPPORTED || feature.support == XN_RESTRICTED;
}

TEST(the_profile_agrees_with_each_query_and_the_report_names_it_all) {
    const xn_capability_profile *profile = xn_device_get_profile(device);
    const char *report = xn_device_get_report(device);
    assert_true(XN_FEATURE_COUNT == 32 && XN_LIMIT_COUNT == 22);
    assert_true(profile == xn_device_get_profile(device) && report == xn_device_get_report(device));
    assert_true(strstr(report, test_renderer()->name) && !xn_feature_name(999));
    for (int i = 0; i < XN_FEATURE_COUNT; i++) {
        if (i < XN_CAP_COUNT)
            assert_int_equal(works(profile->features[i]), xn_device_supports(device, (xn_capability)i));
        assert_true(strstr(report, xn_feature_name((xn_feature)i)) &&
                    strstr(report, profile->features[i].note));
    }
    for (xn_limit i = 0; i < XN_LIMIT_COUNT; i++) {
        assert_int_equal(profile->limits[i].value, xn_device_limit(device, i));
        assert_true(strstr(report, xn_limit_name(i)) &&
                    (profile->limits[i].known || !profile->limits[i].value));
    }
    for (xn_format i = 0; i < XN_FORMAT_COUNT; i++) {
        unsigned can = profile->formats[i].supported;
        assert_true(strstr(report, xn_format_name(i)) && !(can & ~profile->formats[i].known));
        assert_int_equal(!!(can & XN_CAN_SAMPLE), xn_device_supports_format(device, i, XN_USE_TEXTURE));
        assert_int_equal(!!(can & XN_CAN_RENDER), xn_device_supports_format(device, i, XN_USE_TARGET));
        assert_int_equal(!!(can & XN_CAN_COPY_FROM), (can & XN_CAN_STORE) && has_readback());
    }
    assert_int_equal(works(profile->features[XN_FEATURE_EFFECT_EXECUTION]),
                     xn_device_supports(device, XN_CAP_CUSTOM_EFFECTS) && has_readback());
}

static xn_result create_wordy(const xn_renderer_args *args, xn_renderer_caps *caps, void **renderer) {
    xn_result result = test_renderer()->create(args, caps, renderer);
    strcpy(caps->adapter, "\"A\"\\\t\xc3\xa9\xff%s");
    caps->caveats = "First.\r\nSecond.\n";
    caps->features[XN_FEATURE_SOURCE_WGSL].support = XN_SUPPORTED;
    caps->capabilities[XN_CAP_ADDITIVE_BLENDING] = true;
    caps->features[XN_CAP_ADDITIVE_BLENDING] = (xn_feature_info){XN_RESTRICTED, "only on Sundays"};
    return result;
}

TEST(a_renderers_words_reach_the_reports_as_text) {
    static xn_renderer_desc wordy;
    wordy = *test_renderer();
    wordy.create = create_wordy;
    xn_device *other = another_device((xn_device_desc){.custom_renderer = &wordy});
    const char *report = xn_device_get_report(other), *json = xn_device_get_report_json(other);
    assert_true(strstr(report, "restricted: only on Sundays") &&
                strstr(report, "Caveats\n  First.\n  Second.\n"));
    assert_non_null(strstr(json, "\"adapter\": \"\\\"A\\\"\\\\\\u0009\xc3\xa9?%s\","));
    assert_non_null(strstr(json, "\"caveats\": [\"First.\", \"Second.\"]"));
    assert_int_equal(xn_device_get_profile(other)->features[XN_FEATURE_SOURCE_WGSL].support, XN_UNSUPPORTED);
}

static xn_frame_stats draw_frame(xn_sprite_batch *batch, xn_texture first, xn_texture second) {
    xn_sprite_batch_begin(batch, NULL);
    xn_draw_at(batch, first, 0, 0), xn_draw_at(batch, first, 1, 0), xn_draw_at(batch, second, 2, 0);
    xn_sprite_batch_end(batch);
    xn_present(test_device());
    return xn_device_get_stats(test_device()).last_frame;
}

TEST(statistics_cover_the_last_frame_and_the_total) {
    xn_texture red = solid_texture(2, 2, RED), blue = solid_texture(1, 1, BLUE);
    xn_frame_stats mixed = draw_frame(batch, red, blue), plain = draw_frame(batch, red, red);
    assert_true(mixed.draws == 2 && mixed.sprites == 3 && mixed.bytes_uploaded == 20);
    assert_true(plain.draws == 1 && plain.sprites == 3 && plain.bytes_uploaded == 0 && plain.passes == 1);
    assert_true(plain.state_changes > 0 && mixed.state_changes > plain.state_changes);
    xn_device_stats total = xn_device_get_stats(device);
    assert_true(total.frames == 2 && total.draws == 3 && total.sprites == 6);
    assert_int_equal(total.state_changes, mixed.state_changes + plain.state_changes);
}

static xn_texture make(xn_texture_desc desc) { return xn_texture_create(test_device(), &desc); }

TEST(without_a_profile_only_the_renderers_limits_apply) {
    assert_true(make((xn_texture_desc){.width = 2049, .height = 3, .mipmaps = true}).id);
}

TEST_WITH(reach_judges_a_texture_by_the_sampler_that_reads_it, .xna_profile = XN_PROFILE_REACH) {
    xn_effect effect =
        hlsl_effect("Texture2D art : register(t0); SamplerState other : register(s1);"
                    "float4 main(float2 uv : TEXCOORD0) : SV_Target { return art.Sample(other, uv); }",
                    NULL);
    xn_sprite_batch_begin(batch, &(xn_batch_desc){.effect = effect});
    xn_draw_at(batch, art_texture("RGB"), 0, 0);
    assert_fails(xn_sprite_batch_end(batch), XN_NOT_SUPPORTED, "clamp");
}

TEST_WITH(reach_refuses_what_it_did_in_xna, .xna_profile = XN_PROFILE_REACH) {
    assert_int_equal(xn_device_limit(device, XN_LIMIT_TEXTURE_SIDE), 2048);
    assert_true(make((xn_texture_desc){.width = 2048, .height = 1, .mipmaps = true}).id);
    assert_not_made(make((xn_texture_desc){.width = 2049, .height = 1}), XN_NOT_SUPPORTED, "Reach");
    assert_not_made(make((xn_texture_desc){.width = 3, .height = 4, .mipmaps = true}), XN_NOT_SUPPORTED,
                    "mips");
    assert_not_made(xn_index_buffer_create(device, &(xn_index_buffer_desc){.count = 3, .type = XN_INDEX_32}),
                    XN_NOT_SUPPORTED, "Reach");
    assert_not_made(xn_query_create(device), XN_NOT_SUPPORTED, "Reach");
    assert_false(xn_device_supports_format(device, XN_FORMAT_ALPHA8, XN_USE_TEXTURE));
    assert_false(xn_device_supports(device, XN_CAP_MULTIPLE_RENDER_TARGETS));

    xn_texture odd = art_texture("RGB");
    xn_sprite_batch_begin(batch, NULL), xn_draw_at(batch, odd, 0, 0);
    assert_ok(xn_sprite_batch_end(batch));
    xn_sprite_batch_begin(batch, &(xn_batch_desc){.sampler = &XN_SAMPLER_LINEAR_WRAP}),
        xn_draw_at(batch, odd, 0, 1);
    assert_fails(xn_sprite_batch_end(batch), XN_NOT_SUPPORTED, "clamp");
    assert_art(screen(), 0, 0, "RGB/...");

    require_targets();
    const xn_target_desc small = {.width = 2, .height = 2};
    xn_target_binding two[] = {{.target = xn_target_create(device, &small)},
                               {.target = xn_target_create(device, &small)}};
    assert_fails(xn_set_targets(device, two, 2), XN_NOT_SUPPORTED, "Reach");
    assert_not_made(xn_target_create(device, &(xn_target_desc){.width = 2049, .height = 1}), XN_NOT_SUPPORTED,
                    "Reach");
    assert_ok(xn_device_resize(device, 2560, 2)); /* the window is not the game's to limit */
    apply_vertex_colors();
    assert_fails(draw_vertices(XN_TRIANGLE_STRIP, 65536, scratch(65538 * sizeof(vertex)), 65538),
                 XN_NOT_SUPPORTED, "65535");
}

TEST_WITH(hidef_allows_more_than_reach_and_less_than_the_renderer, .xna_profile = XN_PROFILE_HIDEF) {
    assert_true(make((xn_texture_desc){.width = 4095, .height = 1, .mipmaps = true}).id);
    assert_not_made(make((xn_texture_desc){.width = 4097, .height = 1}), XN_NOT_SUPPORTED, "HiDef");
    assert_false(xn_device_supports_format(device, XN_FORMAT_BC7, XN_USE_TEXTURE));
    assert_false(xn_device_supports(device, XN_CAP_COMPUTE_SHADERS));
}

TEST(a_profile_keeps_xnas_formats_of_those_that_the_renderer_has) {
    const xn_format last_of[] = {
        [XN_PROFILE_REACH] = XN_FORMAT_NORMALIZED_BYTE4, [XN_PROFILE_HIDEF] = XN_FORMAT_HDR_BLENDABLE};
    for (xn_xna_profile profile = XN_PROFILE_REACH; profile <= XN_PROFILE_HIDEF; profile++) {
        xn_device *held = another_device((xn_device_desc){.xna_profile = profile});
        for (xn_format format = 0; format < XN_FORMAT_COUNT; format++) {
            in_case("profile %d, %s", profile, xn_format_name(format));
            bool has =
                format <= last_of[profile] && xn_device_supports_format(device, format, XN_USE_TEXTURE);
            bool filters = has && format < XN_FORMAT_SINGLE &&
                           xn_device_supports_format(device, format, XN_USE_LINEAR_FILTER);
            assert_int_equal(xn_device_supports_format(held, format, XN_USE_TEXTURE), has);
            assert_int_equal(xn_device_supports_format(held, format, XN_USE_LINEAR_FILTER), filters);
            xn_texture texture =
                xn_texture_create(held, &(xn_texture_desc){.width = 4, .height = 4, .format = format});
            if (!has) assert_not_made(texture, XN_NOT_SUPPORTED, xn_format_name(format));
        }
        assert_string_equal(xn_device_get_profile(held)->features[XN_CAP_COMPUTE_SHADERS].note,
                            "the device's XNA profile leaves it out");
    }
}

TEST_WITH(hidef_samples_floats_only_with_a_point_filter, .xna_profile = XN_PROFILE_HIDEF) {
    require_format(XN_FORMAT_VECTOR4, XN_USE_TEXTURE);
    const xn_vec4 green = {0, 1, 0, 1};
    xn_texture texture = make((xn_texture_desc){
        .width = 1, .height = 1, .format = XN_FORMAT_VECTOR4, .pixels = &green, .size = sizeof green});
    xn_sprite_batch_begin(batch, NULL), xn_draw_at(batch, texture, 0, 0);
    assert_fails(xn_sprite_batch_end(batch), XN_NOT_SUPPORTED, "point");
    xn_sprite_batch_begin(batch, &(xn_batch_desc){.sampler = &XN_SAMPLER_POINT_CLAMP});
    xn_draw_at(batch, texture, 1, 0);
    xn_sprite_batch_end(batch);
    assert_art(screen(), 0, 0, ".G");
}
