/* Succeeds if a shader compiles and draws, which takes a module that the library must find. */
#include <xenna/xenna.h>

int main(void) {
    xn_device *device = xn_device_create(&(xn_device_desc){.renderer = "software", .width = 1, .height = 1});
    if (!device) return 1;
    xn_effect green = xn_effect_create(
        device, &(xn_effect_desc){.source = "#version 450\nlayout(location = 0) out vec4 color;\n"
                                            "void main() { color = vec4(0, 1, 0, 1); }"});
    xn_sprite_batch *batch = xn_sprite_batch_create(device);
    xn_sprite_batch_begin(batch, &(xn_batch_desc){.effect = green});
    xn_fill_rect(batch, (xn_rectf){0, 0, 1, 1}, XN_RED, NULL);
    xn_sprite_batch_end(batch);
    xn_color shown = {0};
    xn_texture_get_data(device, XN_BACK_BUFFER, NULL, &shown, sizeof shown);
    xn_device_destroy(device);
    return shown.r != 0 || shown.g != 255;
}
