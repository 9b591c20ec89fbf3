/* SpriteBatch's projection. */
#include "device/device.h"
#include "device/draw/sprite_draw.h"

#include <math.h>

bool xn_transform_is_flat(const xn_matrix *transform) {
    const float(*m)[4] = transform->m;
    return m[0][2] == 0 && m[1][2] == 0 && m[2][0] == 0 && m[2][1] == 0 && m[0][3] == 0 && m[1][3] == 0 &&
           m[2][3] == 0 && m[3][3] == 1;
}

xn_sprite_view xn_make_sprite_view(const xn_device *device, const xn_matrix *transform,
                                   xn_vec2 projected_size, bool clamp_to_source) {
    const float(*m)[4] = transform->m;
    xn_sprite_view view = {.is_flat = xn_transform_is_flat(transform), .clamp_to_source = clamp_to_source};
    /* XNA's projection moves sprites back by the half pixel that its pixel centres move them. */
    double shift = device->xna_exact ? 0.5 : 0, width = projected_size.x, height = projected_size.y;
    xn_viewport area = xn_physical_viewport(device), logical = device->states.viewport;
    double shift_x = shift * logical.width / area.width, shift_y = shift * logical.height / area.height;
    for (int row = 0; row < 4; row++) {
        double w = m[row][3];
        view.to_clip.m[row][0] = (float)((m[row][0] - shift_x * w) * 2 / width - w);
        view.to_clip.m[row][1] = (float)(w - (m[row][1] - shift_y * w) * 2 / height);
        view.to_clip.m[row][2] = m[row][2];
        view.to_clip.m[row][3] = m[row][3];
    }
    /* Zooming a camera should not change the sprites' depth, though in XNA it does. */
    if (view.is_flat && !device->xna_exact) view.to_clip.m[2][2] = 1;

    double across = area.width / width, down = area.height / height;
    view.x_axis = (xn_vec2){(float)(m[0][0] * across), (float)(m[0][1] * down)};
    view.y_axis = (xn_vec2){(float)(m[1][0] * across), (float)(m[1][1] * down)};
    view.translation = (xn_vec2){(float)(area.x + shift + (m[3][0] - shift_x) * across),
                                 (float)(area.y + shift + (m[3][1] - shift_y) * down)};
    view.pixels_per_unit = sqrtf(fabsf(view.x_axis.x * view.y_axis.y - view.x_axis.y * view.y_axis.x));
    return view;
}
