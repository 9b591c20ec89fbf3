#include "errands.h"

#include <limits.h>
#include <math.h>

#include "compute_support.h"

int below(world *w, int count) { return (int)((uint64_t)next_random(&w->random) * (uint64_t)count >> 24); }

void see(world *w, uint64_t value) { w->seen = (w->seen ^ value) * 0x100000001b3u; }

void see_bytes(world *w, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) see(w, ((const uint8_t *)bytes)[i]);
}

void after_call(world *w, uint64_t result) {
    see(w, result);
    if (w->finishes_each_call) w->has_broken |= xn_device_finish(w->device) != XN_OK;
}

int number(world *w, int right) {
    const int wrong[] = {-1, 0, right + 1, 1 << 30, INT_MAX, INT_MIN};
    return slips(w) ? wrong[below(w, COUNT_OF(wrong))] : right;
}

int fewer(world *w, int right) { return slips(w) ? below(w, right + 1) - 1 : right; }

float real(world *w, float right) {
    const float wrong[] = {NAN, INFINITY, -INFINITY, -right, 0, 1e30f};
    return slips(w) ? wrong[below(w, COUNT_OF(wrong))] : right;
}

xn_texture texture_or_other(world *w, xn_texture right) {
    const xn_texture wrong[] = {{0}, XN_BACK_BUFFER, {xn_font_builtin(w->device).id}};
    return slips(w) ? wrong[below(w, COUNT_OF(wrong))] : right;
}

xn_texture new_texture(world *w) {
    uint8_t bytes[4 * 4 * 4];
    for (size_t i = 0; i < sizeof bytes; i++) bytes[i] = (uint8_t)below(w, 256);
    return xn_texture_create(
        w->device,
        &(xn_texture_desc){
            .width = number(w, 4), .height = 4, .mipmaps = true, .pixels = bytes, .size = sizeof bytes});
}

static int count_of(const errand *list) {
    int count = 0;
    while (list[count].name) count++;
    return count;
}

int errand_count(void) { return count_of(device_errands) + count_of(drawing_errands); }

const errand *errand_at(int index) {
    int first_count = count_of(device_errands);
    return index < first_count ? &device_errands[index] : &drawing_errands[index - first_count];
}

const supplies *make_supplies(void) {
    static const char effect[] = SPRITE_GLSL
        "uniform float level; uniform vec2 pair; uniform vec3 triple; uniform vec4 four; uniform int steps;"
        "uniform bool on; uniform mat4 World, turns[2]; uniform sampler2D other;"
        "void main() { color = World * turns[1] * texture(other, uv + pair) * level + four * float(steps);"
        "  if (on) color.rgb += triple * texture(sprite, uv).rgb; }";
    static const char kernel[] =
        COMPUTE_GLSL("local_size_x = 4") "void main() { data[gl_LocalInvocationIndex] += 1u; }";
    static const uint8_t one_texel_tga[22] = {[2] = 2, [12] = 1, [14] = 1, [16] = 32, 8, 10, 20, 30, 255};
    supplies *made = scratch(sizeof *made);
    made->effect = effect_file_of(&(xn_effect_desc){.source = effect});
    made->kernel = effect_file_of(&(xn_effect_desc){.source = kernel, .compute_entry = "main"});
    made->effect_path = scratch_file("effect.xnfx", made->effect.data, made->effect.size);
    made->image_path = scratch_file("image.tga", one_texel_tga, sizeof one_texel_tga);
    made->output_path = scratch_file("output.png", "", 0);
    return made;
}
