#include <stdio.h>
#include <xenna/xenna.h>

enum { WIDTH = 320, HEIGHT = 180, SPEED = 90 };

static void update(xn_game *game, xn_vec2 *position) {
    float step = SPEED * xn_game_get_time(game).elapsed;
    if (xn_key_down(game, XN_KEY_LEFT)) position->x -= step;
    if (xn_key_down(game, XN_KEY_RIGHT)) position->x += step;
    if (xn_key_down(game, XN_KEY_UP)) position->y -= step;
    if (xn_key_down(game, XN_KEY_DOWN)) position->y += step;
    if (xn_key_pressed(game, XN_KEY_ESCAPE)) xn_game_quit(game);
}

int main(void) {
    xn_game *game =
        xn_game_create(&(xn_game_desc){.title = "My game",
                                       .device = {.width = 3 * WIDTH,
                                                  .height = 3 * HEIGHT,
                                                  .virtual_width = WIDTH,
                                                  .virtual_height = HEIGHT},
                                       .resizable = true,
                                       .capture = {.path = "frame.png", .only_without_display = true}});
    if (!game) return 1;
    if (xn_game_capture_path(game)) printf("Drawing to %s, with no window\n", xn_game_capture_path(game));
    xn_device *device = xn_game_device(game);
    xn_sprite_batch *batch = xn_sprite_batch_create(device);
    xn_texture player = xn_texture_load(device, xn_game_path(game, "content/submarine.png"), NULL);
    xn_vec2 position = {148, 82};

    while (player.id && xn_game_next_frame(game)) {
        while (xn_game_next_update(game)) update(game, &position);

        xn_clear(device, XN_CORNFLOWER_BLUE);
        xn_sprite_batch_begin(batch, &(xn_batch_desc){.sampler = &XN_SAMPLER_POINT_CLAMP});
        xn_draw(batch, player, position, XN_WHITE);
        xn_draw_string(batch, xn_font_builtin(device), "Arrows: move", (xn_vec2){6, 4}, XN_WHITE);
        xn_sprite_batch_end(batch);
    }
    return xn_game_destroy(game) != XN_OK || !player.id;
}
