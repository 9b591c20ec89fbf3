/* The SpriteBatch commands. */
#include "values.h"

void sprite_begin(scene *scene, json *fields) {
    xn_batch_desc desc = take_states(scene, fields);
    desc.sort = (xn_sort_mode)as_enum(scene, take(scene, fields, "sort"),
                                      "Deferred Immediate Texture BackToFront FrontToBack", 0, 0);
    const json *effect = take_not_null(scene, fields, "effect"),
               *transform = take(scene, fields, "transform");
    if (effect) desc.effect = as_resource(scene, effect, EFFECT)->effect;
    xn_matrix matrix;
    if (transform) {
        matrix = as_matrix(scene, transform);
        desc.transform = &matrix;
    }
    xn_sprite_batch_begin(scene->batch, &desc);
}

void sprite_end(scene *scene, json *fields) {
    (void)fields;
    xn_sprite_batch_end(scene->batch);
}

static xn_color take_tint(scene *scene, json *fields) {
    return as_color(scene, take(scene, fields, "color"), XN_WHITE);
}

static xn_vec2 take_scale(scene *scene, json *fields) {
    return as_vec2(scene, take(scene, fields, "scale"), (xn_vec2){1, 1});
}

static xn_vec2 take_position(scene *scene, json *fields) {
    return as_vec2(scene, take_required(scene, fields, "position"), (xn_vec2){0});
}

static xn_sprite_options take_options(scene *scene, json *fields) {
    return (xn_sprite_options){
        .origin = as_vec2(scene, take(scene, fields, "origin"), (xn_vec2){0}),
        .rotation = as_float(scene, take(scene, fields, "rotation"), 0),
        .depth = as_float(scene, take(scene, fields, "depth"), 0),
        .flip = as_flags(scene, take(scene, fields, "flip"), "FlipHorizontally FlipVertically", 0)};
}

void sprite_draw(scene *scene, json *fields) {
    xn_texture texture = as_resource(scene, take_required(scene, fields, "texture"), TEXTURE)->texture;
    xn_color tint = take_tint(scene, fields);
    xn_sprite_options options = take_options(scene, fields);
    const json *source = take_not_null(scene, fields, "source"), *destinations = take(scene, fields, "dest");
    xn_rect source_rect;
    if (source) {
        source_rect = as_rect(scene, source);
        options.source = &source_rect;
    }
    if (!destinations) {
        xn_draw_ex(scene->batch, texture, take_position(scene, fields), take_scale(scene, fields), tint,
                   &options);
        return;
    }
    list_length(scene, destinations, 4);
    for (const json *item = destinations->child; item && !scene->library_failed;)
        xn_draw_rect(scene->batch, texture, next_rect(scene, &item), tint, &options);
}

void sprite_string(scene *scene, json *fields) {
    xn_font font = as_resource(scene, take_required(scene, fields, "font"), FONT)->font;
    const char *text = as_text(scene, take_required(scene, fields, "text"));
    xn_sprite_options sprite = take_options(scene, fields);
    xn_text_options options = {
        .origin = sprite.origin, .rotation = sprite.rotation, .depth = sprite.depth, .flip = sprite.flip};
    xn_draw_string_ex(scene->batch, font, text, XN_ZERO_TERMINATED, take_position(scene, fields),
                      take_scale(scene, fields), take_tint(scene, fields), &options);
}
