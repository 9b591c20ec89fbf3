/* The table of commands, and those that need only the device. */
#include <string.h>

#include "values.h"

static void clear(scene *scene, json *fields) {
    xn_color color = as_color(scene, take_required(scene, fields, "color"), XN_BLACK);
    unsigned planes =
        as_flags(scene, take(scene, fields, "options"), "Target DepthBuffer Stencil", XN_CLEAR_ALL);
    float depth = as_float(scene, take(scene, fields, "depth"), 1);
    xn_clear_ex(scene->device, planes, color, depth,
                (uint8_t)as_int(scene, take(scene, fields, "stencil"), 0));
}

static void set_viewport(scene *scene, json *fields) {
    xn_rect rect = as_rect(scene, take_required(scene, fields, "rect"));
    float min_depth = as_float(scene, take(scene, fields, "min_depth"), 0);
    float max_depth = as_float(scene, take(scene, fields, "max_depth"), 1);
    xn_set_viewport(scene->device,
                    (xn_viewport){rect.x, rect.y, rect.width, rect.height, min_depth, max_depth});
}

static void set_scissor(scene *scene, json *fields) {
    xn_set_scissor(scene->device, as_rect(scene, take_required(scene, fields, "rect")));
}

static const struct {
    const char *op;
    command *run;
} commands[] = {
    {"clear", clear},
    {"set_targets", set_targets},
    {"set_viewport", set_viewport},
    {"set_scissor", set_scissor},
    {"set_state", set_state},
    {"set_effect", set_effect},
    {"apply", apply},
    {"draw", draw},
    {"set_bone", set_bone},
    {"draw_model", draw_model},
    {"sprite_begin", sprite_begin},
    {"sprite_draw", sprite_draw},
    {"sprite_string", sprite_string},
    {"sprite_end", sprite_end},
    {"copy_pixels", copy_pixels},
};

void run_command(scene *scene, json *fields) {
    const char *op = as_text(scene, take_required(scene, fields, "op"));
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (!strcmp(commands[i].op, op)) {
            commands[i].run(scene, fields);
            return;
        }
    fail(scene, "the op \"%s\" is unknown", op);
}
