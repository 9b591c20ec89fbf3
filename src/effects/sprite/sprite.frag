// CLAMP_TO_SOURCE keeps the sample inside the sprite's source rectangle.
// ONE_LEVEL is for a texture without mips, whose level need not be worked out. It takes no wide source.

layout(location = 0) out vec4 color;
layout(binding = 0) uniform sampler2D sprite;

#ifdef PACKED
// For numbers below 2^23. A conversion would run on the same slow unit as interpolation.
vec4 to_floats(uvec4 numbers, vec4 offset) { return uintBitsToFloat(numbers | 0x4b000000u) - (8388608.0 - offset); }
#endif

void main() {
#ifdef PACKED
    vec4 tint = to_floats(uvec4(tint_bytes) >> uvec4(0, 8, 16, 24) & 255u, vec4(0.0)) * (1.0 / 255.0);
#endif
#if defined(IN_TEXELS)
    vec4 texels = to_floats(source_ends.xxyy >> uvec4(0, 16, 0, 16) & 65535u, vec4(0.0, 0.0, -1.0, -1.0) - 32768.0);
    vec2 at = (min(max(uv, texels.xy), texels.zw) + 0.5) * source_scale;
#elif defined(CLAMP_TO_SOURCE)
    vec2 at = min(max(uv, uv_bounds.xy), uv_bounds.zw);
#else
    vec2 at = uv;
#endif
#if defined(ONE_LEVEL)
    color = textureLod(sprite, at, 0.0) * tint;
#elif defined(CLAMP_TO_SOURCE)
    // Clamping flattens the coordinates at the edges, so the mip level comes from the unclamped ones.
    color = textureGrad(sprite, at, dFdx(uv), dFdy(uv)) * tint;
#else
    color = texture(sprite, at) * tint;
#endif
}
