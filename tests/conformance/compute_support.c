#include "compute_support.h"

#include <stdio.h>

static void require_compute(void) {
    require_capability(XN_CAP_COMPUTE_SHADERS);
    require_effects();
}

xn_effect compute_effect(const char *source) {
    require_compute();
    return make_effect(test_device(), &(xn_effect_desc){.source = source, .compute_entry = "main"});
}

void require_barriers_and_atomics(void) {
    xn_effect effect =
        compute_effect(COMPUTE_GLSL("local_size_x = 2") "void main() { barrier(); atomicAdd(data[0], 1u); }");
    if (!is_restricted(XN_CAP_COMPUTE_SHADERS, "barriers and atomics")) return;
    assert_not_made(effect, XN_NOT_SUPPORTED, "compiler refuses");
    skip_because("refuses barriers and atomics here");
}

xn_storage_buffer storage_of(const void *data, size_t size) {
    require_compute();
    return xn_storage_buffer_create(test_device(), size, data);
}

void *storage_contents(xn_storage_buffer buffer) {
    size_t size = xn_storage_buffer_size(test_device(), buffer);
    void *data = scratch(size);
    xn_result result = xn_storage_buffer_get_data(test_device(), buffer, 0, data, size);
    if (has_readback())
        assert_ok(result);
    else
        assert_fails(result, XN_NOT_SUPPORTED, "back");
    return result == XN_OK ? data : NULL;
}

uint32_t *run_compute(const char *source, int count, int x, int y, int z) {
    xn_effect effect = compute_effect(source);
    xn_storage_buffer buffer = storage_of(NULL, (size_t)count * sizeof(uint32_t));
    xn_effect_set_storage_buffer(test_device(), effect, "Data", buffer);
    assert_ok(xn_dispatch(test_device(), effect, 0, x, y, z));
    return storage_contents(buffer);
}

xn_texture image_filled_with(xn_format format, xn_vec4 value) {
    xn_device *device = test_device();
    xn_texture image = xn_texture_create(
        device, &(xn_texture_desc){.width = 4, .height = 4, .format = format, .storage = true});
    if (!image.id) return image;
    char source[256];
    snprintf(source, sizeof source,
             "#version 450\nlayout(local_size_x = 4, local_size_y = 4) in; layout(%s) uniform image2D image; "
             "uniform vec4 value;"
             "void main() { imageStore(image, ivec2(gl_GlobalInvocationID), value); }",
             format == XN_FORMAT_COLOR     ? "rgba8"
             : format == XN_FORMAT_SINGLE  ? "r32f"
             : format == XN_FORMAT_VECTOR4 ? "rgba32f"
                                           : "rgba16f");
    xn_effect effect = compute_effect(source);
    xn_effect_set_texture(device, effect, "image", image);
    xn_effect_set_vec4(device, effect, "value", value);
    xn_dispatch(device, effect, 0, 1, 1, 1);
    return image;
}
