#version 450
// Means writes one pixel for each cell of the source. Glyphs then draws those. ascii_readback.c gives the
// same bytes, so no result here may hang on a GPU's last bit.
#pragma pass name=Means pixel=average
#pragma pass name=Glyphs pixel=draw_glyphs
#include "sprite_stage.glsl"

layout(binding = 1) uniform sampler2D glyphs; // ten of 8x8, one below the other

uniform ivec4 settings; // an xn_ascii_settings: the cell's sides and the mode
uniform vec2 source_size;
uniform vec2 origin;    // the destination's corner in the target
uniform vec2 dots_per_pixel; // a glyph has 8x8 dots
uniform vec2 per_cell;  // the size of a texel of the means
uniform vec3 bands;     // the means lie in bands of rows: 1 / the pitch, 1 / the height, and the gap

// Every cell makes the same rounds, which is faster than stopping at the source's edge.
void average() {
    vec2 cell = floor(gl_FragCoord.xy) - vec2(0.0, floor(gl_FragCoord.y * bands.x) * bands.z);
    // XN_MAX_ASCII_CELL_SIDE, as shader model 3 needs nested loops to have a bound.
    vec2 side = min(vec2(settings.xy), 240.0), first = cell * side;
    vec2 real = min(side, source_size - first), texel = 1.0 / source_size, corner = (first + 0.5) * texel;
    vec4 total = vec4(0.0);
    for (float y = 0.0; y < side.y; y++) {
        vec4 row = vec4(0.0);
        for (float x = 0.0; x < side.x; x++)
            row += textureLod(sprite, corner + vec2(x, y) * texel, 0.0) * (1.0 - step(real.x, x));
        total += floor(row * 255.0 + 0.5) * (1.0 - step(real.y, y));
    }
    int count = int(real.x * real.y);
    color = vec4((ivec4(total) + count / 2) / count) * (1.0 / 255.0);
}

void draw_glyphs() {
    vec2 cells = floor((gl_FragCoord.xy - origin) * dots_per_pixel) * 0.125 + 0.0625;
    vec4 mean = textureLod(sprite, vec2(cells.x, cells.y + floor(cells.y * bands.y) * bands.z) * per_cell, 0.0);
    float glyph = floor(dot(mean.rgb, vec3(0.299, 0.587, 0.114) * 9.0) + 0.50001);
    float ink = textureLod(glyphs, vec2(fract(cells.x), (glyph + fract(cells.y)) * 0.1), 0.0).r;
    // The eighth of a level keeps a quarter clear of the halves.
    vec3 shade = settings.z != 0 ? vec3(ink * mean.a) : mean.rgb * (0.25 + 0.75 * ink) + 0.125 / 255.0;
    color = vec4(shade, mean.a);
}
