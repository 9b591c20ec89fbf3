#version 450
// Colours are whole numbers to 255 here, so that no choice hangs on a GPU's last bit.
#pragma pass technique=Levels
#pragma pass technique=Grays define=GRAYS
#pragma pass technique=Palette16 define=PALETTE_16
#include "sprite_stage.glsl"

uniform ivec4 settings; // the bytes of an xn_color_depth_settings, for the C side alone
uniform vec3 steps;     // between a channel's levels
uniform vec3 per_step;  // their reciprocals
uniform int bayer_mask; // the matrix's side less 1
uniform vec2 nudge;     // takes a Bayer entry to what is added: a factor and a term

// The pixel's entry in 256ths: the low bits of x ^ y and y, reversed and interleaved. Each product lays
// three copies of the bits side by side, and the mask picks one bit from each.
float bayer_entry() {
#ifdef MODEL_3 // has no integers, and takes each bit apart
    const vec3 BITS = vec3(1.0, 2.0, 4.0);
    vec3 counts = step(BITS, vec3(bayer_mask));
    vec3 x = mod(floor(gl_FragCoord.x / BITS), 2.0) * counts, y = mod(floor(gl_FragCoord.y / BITS), 2.0) * counts;
    return dot(abs(x - y) * 2.0 + y, vec3(64.0, 16.0, 4.0));
#else
    ivec2 pixel = ivec2(gl_FragCoord.xy) & bayer_mask;
    return float(((pixel.x ^ pixel.y) * 0x92 & 0xa8) | (pixel.y * 0x49 & 0x54));
#endif
}

#if defined(PALETTE_16)
// A cost is the squared distance less that to black, over 170. It adds up by channel, so each cube of
// eight mixes is searched a channel at a time.
vec3 reduce(vec3 straight, float added) {
    vec3 value = straight + added;
    vec3 dark_costs = 170.0 - 2.0 * value;
    bool green = dark_costs.g < 0.0;
    // Dark yellow is missing: it takes blue too, or drops red.
    bool blue = dark_costs.b + (green ? min(dark_costs.r, 0.0) : 0.0) < 0.0;
    bool red = dark_costs.r < 0.0 && (blue || !green);
    vec3 dark = vec3(red, green, blue);
    float dark_cost = dot(dark, dark_costs);
    float brown_cost = dark_costs.r + 42.5 - value.g;
    vec3 bright_costs = min(42.5 - value, 382.5 - 3.0 * value);

    vec3 bright = mix(vec3(85.0), vec3(255.0), greaterThan(value, vec3(170.0)));
    vec3 dim = mix(dark * 170.0, vec3(170.0, 85.0, 0.0), bvec3(brown_cost < dark_cost));
    return mix(dim, bright, bvec3(bright_costs.r + bright_costs.g + bright_costs.b < min(dark_cost, brown_cost)));
}
#elif defined(GRAYS)
// Whole steps are taken out first, which leaves a float enough bits to tell thousandths of luma apart.
vec3 reduce(vec3 straight, float added) {
    float luma = dot(straight, vec3(299.0, 587.0, 114.0)), per_luma = per_step.x * 0.001;
    float whole = floor(luma * per_luma);
    float rest = luma - whole * (steps.x * 1000.0);
    return vec3((whole + floor(rest * per_luma + (added + 5e-7))) * steps.x);
}
#else
vec3 reduce(vec3 straight, float added) { return floor(straight * per_step + added) * steps; }
#endif

void main() {
    vec4 texel = texture(sprite, uv) * tint;
    vec3 straight = clamp(floor(texel.rgb * (255.0 * unpremultiplier(texel.a)) + 0.501), 0.0, 255.0);
    float added = nudge.y;
    if (bayer_mask != 0) added += bayer_entry() * nudge.x;
    color = vec4(floor(reduce(straight, added) * texel.a + 0.5) * (1.0 / 255.0), texel.a);
}
