/* Two ways of drawing random scenes agree, up to what rounding explains.
 *
 * Where a pixel centre lies on an edge, a texel's border or the crossing of two depths, either outcome
 * is right. So the reference also draws the scene shifted a little each way. A pixel that jumps between
 * those pictures is left out, and any other must lie within their range, give or take the rounding of
 * one draw. Every canvas then takes the reference's colours, so that differences do not pile up. */
#include "canvas.h"
#include "seeds.h"
#include "support/picture.h"

enum { REFERENCES = 9, TESTED = REFERENCES, CANVASES, JUMP = 8 };

/* Several times the 1/256 of a pixel or texel that vertices and filter weights are rounded to. */
#define SHIFT (1.0f / 64)

static bool reads_source(xn_blend_factor factor) {
    return (factor >= XN_FACTOR_SOURCE_COLOR && factor <= XN_FACTOR_INVERSE_SOURCE_ALPHA) ||
           factor == XN_FACTOR_SOURCE_ALPHA_SATURATION;
}

/* How far two renderers can be apart after blending colours that were `source` apart. */
static int blended_tolerance(xn_blend_equation equation, int source) {
    bool replaces = equation.source == XN_FACTOR_ONE && equation.destination == XN_FACTOR_ZERO;
    if (replaces || equation.function >= XN_FUNCTION_MIN) return source;
    /* Each use of the source passes its error on, and each side may round two products. */
    return source * (1 + reads_source(equation.source) + reads_source(equation.destination)) + 2;
}

static int tolerance_of(const scene_step *step, int channel) {
    /* Each side rounds the tinted texel, and with linear filtering also each of two interpolations. */
    int source = step->sampler.filter == XN_FILTER_POINT ? 1 : 3;
    return blended_tolerance(channel == 3 ? step->blend.alpha : step->blend.color, source);
}

typedef struct tally {
    long changed, left_out;
} tally;

static void compare_pixel(const scene_step *step, const picture pictures[CANVASES], int x, int y,
                          tally *tally) {
    int low[4] = {255, 255, 255, 255}, high[4] = {0};
    for (int i = 0; i < REFERENCES; i++)
        for (int c = 0; c < 4; c++) {
            int value = ((const uint8_t *)pixel_at(pictures[i], x, y))[c];
            if (value < low[c]) low[c] = value;
            if (value > high[c]) high[c] = value;
            if (high[c] - low[c] <= JUMP) continue;
            tally->left_out++;
            return;
        }
    for (int c = 0; c < 4; c++) {
        int value = ((const uint8_t *)pixel_at(pictures[TESTED], x, y))[c], tolerance = tolerance_of(step, c);
        if (value < low[c] - tolerance || value > high[c] + tolerance)
            fail_at(HERE, "channel %d of (%d,%d) is %d, but the reference has %d to %d, give or take %d", c,
                    x, y, value, low[c], high[c], tolerance);
    }
}

static void compare_step(const canvas canvases[CANVASES], const scene_step *step,
                         const picture pictures[CANVASES], picture before, tally *tally) {
    read_canvas(&canvases[0], step->target, before.pixels);
    for (int i = 0; i < CANVASES; i++) {
        draw_step(&canvases[i], step);
        read_canvas(&canvases[i], step->target, pictures[i].pixels);
        write_canvas(&canvases[i], step->target, pictures[0].pixels);
    }
    assert_ok(XN_OK);
    for (int y = 0; y < before.height; y++)
        for (int x = 0; x < before.width; x++) {
            tally->changed += color_distance(*pixel_at(before, x, y), *pixel_at(pictures[0], x, y)) > 0;
            compare_pixel(step, pictures, x, y, tally);
        }
}

static void compare_scene(xn_device *reference, const scene *scene, scene_kind kind, uint32_t seed,
                          tally *tally) {
    const float shifts[] = {0, SHIFT, -SHIFT};
    canvas canvases[CANVASES] = {[TESTED] = {.device = test_device(), .scene = scene}};
    for (int i = 0; i < REFERENCES; i++)
        canvases[i] = (canvas){reference, scene, .shift = {shifts[i % 3], shifts[i / 3]},
                               .avoids_kernels = kind == SCENE_PLAIN_SPRITES};
    picture pictures[CANVASES], before = solid_picture(scene->width, scene->height, CLEAR);
    for (int i = 0; i < CANVASES; i++) {
        open_canvas(&canvases[i]);
        pictures[i] = solid_picture(scene->width, scene->height, CLEAR);
    }
    for (int i = 0; i < SCENE_STEPS; i++) {
        const scene_step *step = &scene->steps[i];
        in_case("seed %u, step %d (%d %s)", seed, i, step->count, step->is_sprites ? "sprites" : "triangles");
        compare_step(canvases, step, pictures, before, tally);
    }
    for (int i = 0; i < CANVASES; i++) close_canvas(&canvases[i]);
}

static void assert_agrees(xn_device *reference, scene_kind kind, uint32_t usual_rounds) {
    scene *scene = scratch(sizeof *scene);
    tally tally = {0};
    seeds seeds = choose_seeds(usual_rounds);
    for (uint32_t i = 0; i < seeds.count; i++) {
        make_scene(scene, kind, seeds.first + i);
        compare_scene(reference, scene, kind, seeds.first + i, &tally);
    }
    printf("%ld pixels were drawn, and %ld left out\n", tally.changed, tally.left_out);
    assert_true(tally.left_out < tally.changed / 2);
}

static bool tests_software(void) { return test_renderer() == xn_renderer_find("software"); }

TEST(the_renderer_draws_what_software_draws) {
    if (tests_software()) skip_because("is the reference");
    require_readback();
    require_targets();
    scene_kind kind = xn_device_supports(device, XN_CAP_THREE_D) ? SCENE_PORTABLE : SCENE_PLAIN_SPRITES;
    assert_agrees(another_device((xn_device_desc){.renderer = "software"}), kind, 8);
}

TEST(the_sprite_kernels_draw_what_the_triangle_path_draws) {
    if (!tests_software()) skip_because("has no sprite kernels");
    assert_agrees(device, SCENE_PLAIN_SPRITES, 60);
}
