/* Walks every capability: what is claimed draws correctly, and the rest is refused. A claim that has no case
 * here fails. claimed_limits.c and claimed_formats.c do the same for limits and formats. */
#include "claims.h"

#include "compute_support.h"
#include "fxb_writer.h"
#include "shapes.h"
#include "target_support.h"

/* Uses a feature. It returns the first failure at once, and otherwise checks the picture. */
typedef xn_result attempt(xn_device *device, xn_sprite_batch *batch);

static const vertex square[] = {{{0, 0, 0}, {255, 0, 0, 255}},
                                {{4, 0, 0}, {255, 0, 0, 255}},
                                {{0, 4, 0}, {255, 0, 0, 255}},
                                {{4, 4, 0}, {255, 0, 0, 255}}};

static xn_draw_desc square_draw(void) {
    if (xn_device_supports(test_device(), XN_CAP_THREE_D)) apply_vertex_colors();
    return (xn_draw_desc){XN_TRIANGLE_STRIP, 2, .streams = {stream_of(square, 4)}};
}

static xn_result draw_in_3d(xn_device *device, xn_sprite_batch *batch) {
    (void)batch;
    xn_draw_desc draw = square_draw();
    TRY(xn_draw_primitives(device, &draw));
    assert_only(screen(), RECT(0, 0, 4, 4), RED);
    return XN_OK;
}

static xn_result hide_by(xn_depth_format format, const xn_depth_stencil_state *state,
                         xn_sprite_batch *batch) {
    xn_device *device = test_device();
    xn_texture target =
        xn_target_create(device, &(xn_target_desc){.width = 2, .height = 1, .depth_format = format});
    TRY_TO_MAKE(target);
    brush sprites = sprite_brush(batch);
    xn_set_target(device, target);
    xn_set_depth_stencil_state(device, state);
    paint_at_depth(&sprites, RECT(0, 0, 1, 1), RED, 0.25f);
    paint_at_depth(&sprites, RECT(0, 0, 2, 1), GREEN, 0.5f);
    assert_art(leave_and_read(target), 0, 0, "RG");
    return XN_OK;
}

static xn_result test_depth(xn_device *device, xn_sprite_batch *batch) {
    (void)device;
    return hide_by(XN_DEPTH_FORMAT_24, &XN_DEPTH_DEFAULT, batch);
}

static xn_result test_stencil(xn_device *device, xn_sprite_batch *batch) {
    (void)device;
    xn_depth_stencil_state once = XN_DEPTH_NONE;
    once.stencil_enable = true;
    once.stencil.function = XN_COMPARE_EQUAL;
    once.stencil.pass = XN_STENCIL_INCREMENT;
    return hide_by(XN_DEPTH_FORMAT_24_STENCIL_8, &once, batch);
}

static xn_result multisample(xn_device *device, xn_sprite_batch *batch) {
    xn_texture target = xn_target_create(device, &(xn_target_desc){.width = 8, .height = 8, .samples = 4});
    TRY_TO_MAKE(target);
    xn_set_target(device, target);
    paint_slant(batch);
    picture result = leave_and_read(target);
    if (result.pixels) assert_in_range(count_greys(result), 4, 16);
    return XN_OK;
}

xn_result draw_to_targets(xn_device *device, xn_sprite_batch *batch, int count) {
    xn_target_binding bindings[XN_MAX_TARGETS + 1] = {0};
    for (int i = 0; i < count; i++) {
        bindings[i].target = xn_target_create(device, &(xn_target_desc){.width = 2, .height = 2});
        TRY_TO_MAKE(bindings[i].target);
    }
    TRY(xn_set_targets(device, bindings, count));
    shade(batch, "layout(location = 1) out vec4 more[3];",
          "color = vec4(0); more[0] = vec4(0.2); more[1] = vec4(0.4); more[2] = vec4(0.6);");
    for (int i = 0; i < count; i++) {
        uint8_t level = (uint8_t)(51 * i);
        assert_all(leave_and_read(bindings[i].target), RGBA(level, level, level, level));
    }
    return XN_OK;
}

static xn_result draw_to_two_targets(xn_device *device, xn_sprite_batch *batch) {
    return draw_to_targets(device, batch, 2);
}

/* Stripes that are squashed along their length stay apart. */
static xn_result filter_anisotropically(xn_device *device, xn_sprite_batch *batch) {
    TRY(xn_set_sampler_state(device, 0, &XN_SAMPLER_ANISOTROPIC_WRAP));
    picture stripes = solid_picture(16, 16, BLACK);
    for (int x = 0; x < 16; x += 4) fill_picture(stripes, RECT(x, 0, 2, 16), WHITE);
    xn_texture texture = texture_with_mips(stripes);
    brush sprites = sprite_brush(batch);
    paint_texture(&sprites, RECT(0, 0, 16, 4), texture, NULL);
    picture result = screen();
    if (result.pixels) assert_true(pixel_at(result, 4, 1)->r > pixel_at(result, 6, 1)->r + 64);
    return XN_OK;
}

static xn_result draw_wireframe(xn_device *device, xn_sprite_batch *batch) {
    (void)batch;
    xn_rasterizer_state wires = XN_RASTERIZER_CULL_NONE;
    wires.fill_mode = XN_FILL_WIREFRAME;
    TRY(xn_set_rasterizer_state(device, &wires));
    apply_vertex_colors();
    draw_vertices(XN_TRIANGLE_LIST, 1,
                  (vertex[]){VERTEX(1.5f, 1.5f, RED), VERTEX(20.5f, 1.5f, RED), VERTEX(1.5f, 20.5f, RED)}, 3);
    assert_art(screen(), 0, 4, ".R...");
    return XN_OK;
}

static xn_result count_pixels_drawn(xn_device *device, xn_sprite_batch *batch) {
    xn_query query = xn_query_create(device);
    TRY_TO_MAKE(query);
    brush sprites = sprite_brush(batch);
    uint64_t count = 0;
    xn_query_begin(device, query);
    paint(&sprites, RECT(0, 0, 5, 3), RED);
    xn_query_end(device, query);
    xn_query_pixel_count(device, query, &count);
    assert_int_equal(count, 15);
    return XN_OK;
}

xn_result shade_green(xn_device *device, xn_sprite_batch *batch, const char *source) {
    xn_effect effect = make_effect(device, &(xn_effect_desc){.source = source});
    TRY_TO_MAKE(effect);
    TRY(xn_sprite_batch_begin(batch, &(xn_batch_desc){.effect = effect}));
    xn_draw_rect(batch, solid_texture(1, 1, MAGENTA), EVERYWHERE, WHITE, NULL);
    TRY(xn_sprite_batch_end(batch));
    assert_all(screen(), GREEN);
    return XN_OK;
}

static xn_result run_compiled_effect(xn_device *device, xn_sprite_batch *batch) {
    fxb_file file = inverting_fxb();
    xn_effect effect = xn_effect_load_memory(device, file.bytes, file.size);
    TRY_TO_MAKE(effect);
    assert_all(shade_sprite(batch, effect, solid_texture(1, 1, MAGENTA)), GREEN);
    return XN_OK;
}

static xn_result run_custom_effect(xn_device *device, xn_sprite_batch *batch) {
    return shade_green(device, batch,
                       SPRITE_GLSL "void main() { color = vec4(1.0 - texture(sprite, uv).rgb, 1); }");
}

static xn_result sample_volume(xn_device *device, xn_sprite_batch *batch) {
    xn_texture volume = xn_texture_create(device, &(xn_texture_desc){.width = 1,
                                                                     .height = 1,
                                                                     .depth = 2,
                                                                     .kind = XN_TEXTURE_VOLUME,
                                                                     .pixels = art_picture("RG").pixels,
                                                                     .size = 8});
    TRY_TO_MAKE(volume);
    xn_set_texture(device, 1, volume);
    return shade_green(
        device, batch,
        SPRITE_GLSL
        "layout(binding = 1) uniform sampler3D v; void main() { color = texture(v, vec3(0.75)); }");
}

/* Only the last stream has the colour. */
xn_result draw_from_streams(xn_device *device, int count) {
    const xn_color colors[4] = {GREEN, GREEN, GREEN, GREEN};
    xn_vertex_format *formats = scratch(XN_MAX_VERTEX_STREAMS * sizeof *formats);
    xn_draw_desc draw = square_draw();
    formats[0] = (xn_vertex_format){.elements = {{.usage = XN_USAGE_POSITION, .components = 3}},
                                    .stride = sizeof(vertex)};
    if (count > 1) draw.streams[0].format = formats;
    for (int i = 1; i < count; i++) {
        formats[i].elements[0] = (xn_vertex_element){XN_USAGE_COLOR, 4, XN_UNORM8, count - 1 - i, 0};
        draw.streams[i] = (xn_vertex_stream){.vertices = colors, .format = &formats[i], .count = 4};
    }
    TRY(xn_draw_primitives(device, &draw));
    assert_only(screen(), RECT(0, 0, 4, 4), count > 1 ? GREEN : RED);
    return XN_OK;
}

static xn_result draw_from_two_streams(xn_device *device, xn_sprite_batch *batch) {
    (void)batch;
    return draw_from_streams(device, 2);
}

static xn_result draw_instances(xn_device *device, xn_sprite_batch *batch) {
    (void)batch;
    xn_blend_state fade = XN_BLEND_OPAQUE;
    fade.color.source = XN_FACTOR_ZERO;
    fade.color.destination = XN_FACTOR_BLEND_FACTOR;
    fade.blend_factor = RGBA(153, 153, 153, 255);
    xn_draw_desc draw = square_draw();
    xn_set_blend_state(device, &fade);
    xn_clear(device, RED);
    TRY(xn_draw_instanced(device, &draw, 3));
    assert_pixel_near(screen(), 1, 2, RGBA(55, 0, 0, 255), 1);
    return XN_OK;
}

static xn_result blend_additively(xn_device *device, xn_sprite_batch *batch) {
    TRY(xn_set_blend_state(device, &XN_BLEND_ADDITIVE));
    brush sprites = sprite_brush(batch);
    paint(&sprites, EVERYWHERE, RED);
    paint(&sprites, EVERYWHERE, GREEN);
    assert_all(screen(), YELLOW);
    return XN_OK;
}

static xn_result keep_wide_values(xn_device *device, xn_sprite_batch *batch, xn_format format) {
    xn_texture target =
        xn_target_create(device, &(xn_target_desc){.width = 2, .height = 2, .format = format});
    TRY_TO_MAKE(target);
    xn_set_target(device, target);
    shade(batch, "", "color = vec4(-3, 1000, 0.5, 2);");
    xn_set_target(device, XN_BACK_BUFFER);
    xn_set_texture(device, 1, target);
    xn_set_sampler_state(device, 1, &XN_SAMPLER_POINT_CLAMP);
    return shade_green(device, batch,
                       SPRITE_GLSL
                       "layout(binding = 1) uniform sampler2D t;"
                       "void main() { color = vec4(0, texture(t, uv) == vec4(-3, 1000, 0.5, 2), 0, 1); }");
}

static xn_result draw_floats(xn_device *device, xn_sprite_batch *batch) {
    return keep_wide_values(device, batch, XN_FORMAT_VECTOR4);
}
static xn_result draw_halves(xn_device *device, xn_sprite_batch *batch) {
    return keep_wide_values(device, batch, XN_FORMAT_HALF_VECTOR4);
}

static xn_result filter_halves(xn_device *device, xn_sprite_batch *batch) {
    const uint16_t texels[] = {0xBC00, 0,      0, 0x3C00,
                               0x3C00, 0x4000, 0, 0x3C00}; /* (-1, 0, 0, 1) and (1, 2, 0, 1) */
    xn_texture texture = xn_texture_create(device, &(xn_texture_desc){.width = 2,
                                                                      .height = 1,
                                                                      .format = XN_FORMAT_HALF_VECTOR4,
                                                                      .pixels = texels,
                                                                      .size = sizeof texels});
    TRY_TO_MAKE(texture);
    xn_sprite_batch_begin(batch, NULL);
    xn_draw_rect(batch, texture, RECT(0, 0, 1, 1), WHITE, NULL);
    TRY(xn_sprite_batch_end(batch));
    assert_pixel(screen(), 0, 0, GREEN);
    return XN_OK;
}

static attempt *const capability_cases[XN_CAP_COUNT] = {
    [XN_CAP_THREE_D] = draw_in_3d,
    [XN_CAP_DEPTH_STENCIL_BUFFER] = test_depth,
    [XN_CAP_STENCIL_BUFFER] = test_stencil,
    [XN_CAP_MULTISAMPLE_ANTIALIASING] = multisample,
    [XN_CAP_MULTIPLE_RENDER_TARGETS] = draw_to_two_targets,
    [XN_CAP_ANISOTROPIC_FILTERING] = filter_anisotropically,
    [XN_CAP_WIREFRAME] = draw_wireframe,
    [XN_CAP_OCCLUSION_QUERY] = count_pixels_drawn,
    [XN_CAP_CUSTOM_EFFECTS] = run_custom_effect,
    [XN_CAP_COMPILED_EFFECTS] = run_compiled_effect,
    [XN_CAP_TEXTURE_3D] = sample_volume,
    [XN_CAP_MULTI_STREAM_VERTEX_INPUT] = draw_from_two_streams,
    [XN_CAP_INSTANCING] = draw_instances,
    [XN_CAP_ADDITIVE_BLENDING] = blend_additively,
    [XN_CAP_FLOAT_RENDER_TARGETS] = draw_floats,
    [XN_CAP_HALF_FLOAT_RENDER_TARGETS] = draw_halves,
    [XN_CAP_HALF_FLOAT_TEXTURE_LINEAR_FILTERING] = filter_halves,
    [XN_CAP_COMPUTE_SHADERS] = paint_by_compute,
    [XN_CAP_INDIRECT_DRAW] = paint_indirectly,
};

void start_afresh(xn_device *device, const xn_states *states) {
    xn_set_target(device, XN_BACK_BUFFER);
    xn_set_states(device, states);
    xn_clear(device, BLACK);
}

TEST(every_capability_works_or_is_refused) {
    xn_states states = current_states();
    for (xn_capability capability = 0; capability < XN_CAP_COUNT; capability++) {
        in_case("%s", xn_capability_name(capability));
        attempt *use = capability_cases[capability];
        start_afresh(device, &states);
        if (!xn_device_supports(device, capability)) {
            if (use) assert_fails(use(device, batch), XN_NOT_SUPPORTED, "");
        } else if (use) {
            assert_ok(use(device, batch));
        } else {
            fail_at(HERE, "it is claimed, but has no case here");
        }
    }
}
