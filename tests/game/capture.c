/* Games without a window: captures, and scripted input. */
#include "support/folder.h"
#include "support/picture.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
#include <xenna/game.h>

static const char path[] = "capture.png";

static xn_game *capture(int frame, const char *script) {
    remove(path);
    return xn_game_create(
        &(xn_game_desc){.device = {.width = 4, .height = 2, .renderer = "software", .hooks = *test_hooks()},
                        .capture = {.path = path, .frame = frame},
                        .input_script = script});
}

static void show_frame_number(xn_game *game) {
    xn_clear(xn_game_device(game), RGBA((uint8_t)xn_game_get_time(game).frame, 0, 0, 255));
}

static int frame_shown_in(const char *file) {
    xn_image image;
    assert_ok(xn_image_load(file, NULL, test_hooks(), &image));
    int frame = image.pixels[0].r;
    xn_image_free(&image);
    return frame;
}

TEST(a_capture_takes_one_step_a_frame_and_saves_the_frame_asked_for) {
    xn_game *game = capture(120, NULL);
    int updates = 0;
    assert_null(xn_game_window(game));
    assert_string_equal(xn_game_capture_path(game), path);
    while (xn_game_next_frame(game)) {
        while (xn_game_next_update(game)) updates++;
        show_frame_number(game);
    }
    assert_int_equal(updates, 120);
    assert_float_equal(xn_game_get_time(game).total, 2, 1e-5);
    assert_false(xn_game_next_frame(game));
    assert_ok(xn_game_destroy(game));
    assert_int_equal(frame_shown_in(path), 120);
}

TEST(a_game_that_ends_early_saves_its_last_frame) {
    for (int by_break = 0; by_break < 2; by_break++) {
        xn_game *game = capture(100, NULL);
        while (xn_game_next_frame(game)) {
            show_frame_number(game);
            if (xn_game_get_time(game).frame < 7) continue;
            if (by_break) break;
            xn_game_quit(game);
        }
        assert_ok(xn_game_destroy(game));
        assert_int_equal(frame_shown_in(path), 7);
    }
}

TEST(the_environment_turns_any_game_into_a_scripted_capture) {
    FILE *script = fopen("script.txt", "wb");
    if (!script) fail_at(HERE, "script.txt cannot be written");
    fputs("\xef\xbb\xbf# as Notepad saves it\r\n\r\n3 PRESS space # jump\r\n", script);
    fclose(script);
    setenv("XN_CAPTURE", "other.png", 1), setenv("XN_CAPTURE_FRAME", "4", 1);
    setenv("XN_INPUT_SCRIPT", "script.txt", 1);
    xn_game *game =
        xn_game_create(&(xn_game_desc){.device = {.renderer = "software", .hooks = *test_hooks()}});
    unsetenv("XN_CAPTURE"), unsetenv("XN_CAPTURE_FRAME"), unsetenv("XN_INPUT_SCRIPT");

    while (xn_game_next_frame(game)) {
        assert_int_equal(xn_key_down(game, XN_KEY_SPACE), xn_game_get_time(game).frame >= 3);
        show_frame_number(game);
    }
    assert_ok(xn_game_destroy(game));
    assert_int_equal(frame_shown_in("other.png"), 4);
}

TEST(a_capture_that_cannot_be_saved_is_the_games_result) {
    xn_game *game = xn_game_create(&(xn_game_desc){.device = {.renderer = "software", .hooks = *test_hooks()},
                                                   .capture.path = "no/such/folder.png"});
    while (xn_game_next_frame(game)) continue;
    assert_fails(xn_game_destroy(game), XN_IO_ERROR, "folder.png");
}

TEST(a_script_presses_holds_releases_and_taps) {
    xn_game *game = capture(9, "1 press Left\n3 release Left\n3 tap MouseRight");
    xn_game_next_frame(game);
    assert_true(xn_key_pressed(game, XN_KEY_LEFT) && xn_key_down(game, XN_KEY_LEFT));
    xn_game_next_frame(game);
    assert_true(!xn_key_pressed(game, XN_KEY_LEFT) && xn_key_down(game, XN_KEY_LEFT));
    xn_game_next_frame(game);
    assert_true(xn_key_released(game, XN_KEY_LEFT) && !xn_key_down(game, XN_KEY_LEFT));
    assert_true(xn_mouse_pressed(game, XN_MOUSE_RIGHT) && xn_mouse_released(game, XN_MOUSE_RIGHT));
    assert_false(xn_mouse_down(game, XN_MOUSE_RIGHT));
    xn_game_destroy(game);
}

TEST(the_last_name_of_each_list_is_its_button) {
    xn_game *game = capture(1, "1 press Backslash\n1 press NumPeriod\n1 press RightSuper\n"
                               "1 press MouseX2\n1 press GamepadRight");
    xn_game_next_frame(game);
    assert_true(xn_key_down(game, XN_KEY_BACKSLASH) && xn_key_down(game, XN_KEY_NUM_PERIOD));
    assert_true(xn_key_down(game, XN_KEY_RIGHT_SUPER) && xn_mouse_down(game, XN_MOUSE_X2));
    assert_true(xn_gamepad_down(game, 0, XN_GAMEPAD_RIGHT) && xn_gamepad_get(game, 0).connected);
    /* Out of range, these would land on the buttons above. */
    assert_false(xn_key_down(game, XN_KEY_COUNT + XN_MOUSE_X2));
    assert_false(xn_gamepad_down(game, -1, XN_GAMEPAD_RIGHT));
    xn_game_destroy(game);
}

TEST(a_script_moves_the_mouse_and_the_sticks) {
    xn_game *game = capture(9, "1 mouse 10 20\n2 mouse 12.5 17\n2 wheel 0 -1\n"
                               "2 left-stick 0.1 0.1\n2 right-stick 1 -1\n2 triggers 0.25 1");
    xn_game_next_frame(game), xn_game_next_frame(game);
    assert_true(xn_vec2_equal(xn_mouse_position(game), VEC2(12.5f, 17)));
    assert_true(xn_vec2_equal(xn_mouse_motion(game), VEC2(2.5f, -3)));
    assert_true(xn_vec2_equal(xn_mouse_wheel(game), VEC2(0, -1)));
    xn_gamepad pad = xn_gamepad_get(game, 0);
    assert_true(xn_vec2_equal(pad.left_stick, VEC2(0, 0)));
    assert_float_equal(pad.right_stick.y, -0.7071, 1e-4);
    assert_float_equal(pad.left_trigger, 0.25, 0);
    xn_game_next_frame(game);
    assert_true(xn_vec2_equal(xn_mouse_wheel(game), VEC2(0, 0)));
    xn_game_destroy(game);
}

TEST(a_faulty_script_is_refused_by_line_and_word) {
    static const char *const cases[][2] = {
        {"1 press A\n2 press Banana", "line 2 of the input script has 'Banana'"},
        {"# each kind of line end\r1 tap A\r\n\n2 fly", "line 4 of the input script has 'fly'"},
        {"5 tap A\n4 tap A", "'4'"},
        {"0 tap A", "'0'"},
        {"1.5 tap A", "'1.5'"},
        {"1 jump", "'jump'"},
        {"1 mouse 3", "a second number"},
        {"1 mouse 1 2 3", "the end of the line"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        assert_null(capture(1, cases[i][0]));
        assert_logged(XN_BAD_DATA, cases[i][1]);
    }
}

TEST(a_path_counts_from_the_executable_and_not_the_working_folder) {
    xn_game *game = capture(1, NULL);
    const char *self = xn_game_path(game, "test-game"), *other = xn_game_path(game, "/art/ship.png");
    assert_int_equal(self[0], '/');
    assert_int_equal(access(self, X_OK), 0);
    assert_string_equal(other, "/art/ship.png");
    assert_null(xn_game_path(game, NULL));
    assert_logged(XN_INVALID_ARGUMENT, "name");
    assert_ok(xn_game_destroy(game));
}

TEST(a_game_that_was_not_made_ends_its_loop_at_once) {
    xn_game *game = xn_game_create(&(xn_game_desc){.device.hooks = *test_hooks(), .step = -1});
    assert_logged(XN_INVALID_ARGUMENT, "step");
    assert_false(xn_game_next_frame(game) || xn_game_next_update(game) || xn_key_down(game, XN_KEY_A));
    assert_int_equal(xn_game_destroy(game), XN_INVALID_ARGUMENT);
}

int main(void) { return chdir(test_folder()) ? EXIT_FAILURE : run_tests_on("software", NULL); }
