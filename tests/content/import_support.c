#include "content/import_support.h"

#include <string.h>

const char *save_json(const char *name, char *text) {
    for (char *quote = text; (quote = strchr(quote, '\''));) *quote = '"';
    return save_text(name, text);
}

void require_import(void) {
    xn_model model = xn_model_load(test_device(), save_text("square.obj", SQUARE), NULL);
    xn_model_destroy(test_device(), model);
    if (model.id) return;
    assert_logged(XN_NOT_SUPPORTED, "import component");
    skip_because("cannot import models in this build");
}

picture drawn_as_it_is(xn_model model) {
    const xn_matrix identity = xn_matrix_identity();
    xn_clear(test_device(), BLACK);
    xn_model_draw(test_device(), model, &identity, &identity, &identity);
    return screen();
}

picture drawn(xn_model model) {
    xn_device *device = test_device();
    int count;
    const xn_effect *effects = xn_model_get_effects(device, model, &count);
    for (int i = 0; i < count; i++) {
        xn_stock_properties properties;
        xn_stock_effect_get(device, effects[i], &properties);
        for (int light = 0; light < XN_STOCK_LIGHTS; light++) properties.lights[light].enabled = false;
        properties.ambient_light_color = (xn_vec3){1, 1, 1};
        xn_stock_effect_set(device, effects[i], &properties);
    }
    return drawn_as_it_is(model);
}
