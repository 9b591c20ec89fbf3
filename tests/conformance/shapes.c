#include "shapes.h"

#include "states.h"

xn_matrix pixel_projection(void) {
    xn_viewport viewport = current_states().viewport;
    return xn_matrix_orthographic_off_center(0, (float)viewport.width, (float)viewport.height, 0, 0, -1);
}

xn_effect apply_vertex_colors(void) {
    require_capability(XN_CAP_THREE_D);
    xn_device *device = test_device();
    xn_effect effect = xn_stock_effect_create(device, XN_BASIC_EFFECT);
    xn_stock_properties properties;
    assert_ok(xn_stock_effect_get(device, effect, &properties));
    properties.vertex_color_enabled = true;
    properties.projection = pixel_projection();
    xn_stock_effect_set(device, effect, &properties);
    assert_ok(xn_effect_apply(device, effect, 0));
    return effect;
}

xn_effect apply_shaders(const char *vertex_source, const char *pixel_source) {
    require_capability(XN_CAP_CUSTOM_EFFECTS);
    xn_device *device = test_device();
    xn_effect effect =
        make_effect(device, &(xn_effect_desc){.source = pixel_source, .vertex_source = vertex_source});
    assert_ok(xn_effect_apply(device, effect, 0));
    return effect;
}

xn_result draw_vertices(xn_primitive primitive, int primitives, const vertex *vertices, int count) {
    return xn_draw_primitives(test_device(), &(xn_draw_desc){.primitive = primitive,
                                                             .count = primitives,
                                                             .streams = {stream_of(vertices, count)}});
}

xn_vertex_buffer buffer_of(const vertex *vertices, int count, bool dynamic) {
    require_capability(XN_CAP_THREE_D);
    return xn_vertex_buffer_create(test_device(), &(xn_vertex_buffer_desc){.format = &XN_POSITION_COLOR,
                                                                           .count = count,
                                                                           .vertices = vertices,
                                                                           .dynamic = dynamic});
}

xn_result draw_buffer(xn_vertex_buffer buffer, int triangles) {
    return xn_draw_primitives(test_device(),
                              &(xn_draw_desc){.count = triangles, .streams = {{.buffer = buffer}}});
}
