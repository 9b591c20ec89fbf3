/* The software renderer's bytes depend on the scene alone. */
#include <fenv.h>

#include "canvas.h"
#include "seeds.h"
#include "support/fixture.h"
#include "support/platform.h"

/* A device made while an environment variable has a value. */
static xn_device *device_under(const char *variable, const char *value) {
    const char *before = swap_variable(variable, value);
    xn_device *probe = xn_device_create(
        &(xn_device_desc){.width = 1, .height = 1, .renderer = "software", .hooks = *test_hooks()});
    xn_device *device = probe ? another_device((xn_device_desc){0}) : NULL;
    xn_device_destroy(probe);
    swap_variable(variable, before);
    if (device) return device;
    assert_logged(XN_NOT_SUPPORTED, value);
    skip_because("cannot run with %s=%s here", variable, value);
}

static canvas canvas_on(xn_device *device, const scene *scene) {
    xn_effect effect = make_effect(device, &(xn_effect_desc){.path = SPRITE_EFFECT});
    return (canvas){.device = device, .scene = scene, .sprite_effect = effect};
}

typedef struct variation {
    xn_device *device;
    int rounding;
    bool stepwise;
} variation;

static void assert_same_bytes(xn_device *device, variation varied) {
    scene *scene = scratch(sizeof *scene);
    canvas plain = canvas_on(device, scene), other = canvas_on(varied.device, scene);
    seeds seeds = choose_seeds(24);
    for (uint32_t i = 0; i < seeds.count; i++) {
        in_case("seed %u", seeds.first + i);
        make_scene(scene, (seeds.first + i) % 2 ? SCENE_ANY_TARGET : SCENE_ANYTHING, seeds.first + i);
        uint64_t expected = hash_scene(plain, false);
        fesetround(varied.rounding);
        uint64_t hash = hash_scene(other, varied.stepwise);
        int rounding_after = fegetround();
        fesetround(FE_TONEAREST);
        assert_ok(XN_OK);
        assert_int_equal(rounding_after, varied.rounding);
        assert_int_equal(hash, expected);
    }
}

TEST(one_two_and_five_threads_give_the_same_bytes) {
    require_threads();
    xn_device *single = device_under("XN_THREADS", "1");
    assert_same_bytes(single, (variation){device_under("XN_THREADS", "2"), FE_TONEAREST, false});
    assert_same_bytes(single, (variation){device_under("XN_THREADS", "5"), FE_TONEAREST, false});
}

TEST(avx512_and_avx2_give_the_same_bytes) {
    xn_device *wide = device_under("XN_SIMD", "avx512"), *narrow = device_under("XN_SIMD", "avx2");
    assert_string_not_equal(xn_device_get_info(wide).adapter, xn_device_get_info(narrow).adapter);
    assert_same_bytes(wide, (variation){narrow, FE_TONEAREST, false});
}

TEST(the_callers_rounding_mode_neither_leaks_in_nor_is_lost) {
#ifndef FE_UPWARD
    skip_because("is on a machine with one rounding mode");
#else
    fesetround(FE_UPWARD);
    if (fegetround() != FE_UPWARD) skip_because("is on a machine with one rounding mode");
    fesetround(FE_TONEAREST);
    const int modes[] = {FE_UPWARD, FE_TOWARDZERO};
    for (int i = 0; i < COUNT_OF(modes); i++) {
        /* Workers inherit the mode that the device is made under. */
        fesetround(modes[i]);
        xn_device *other = another_device((xn_device_desc){0});
        fesetround(FE_TONEAREST);
        assert_same_bytes(device, (variation){other, modes[i], false});
    }
#endif
}

TEST(waiting_after_each_draw_gives_the_same_bytes) {
    assert_same_bytes(device, (variation){another_device((xn_device_desc){0}), FE_TONEAREST, true});
}
