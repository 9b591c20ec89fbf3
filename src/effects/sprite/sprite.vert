// Makes a sprite's corner from its record. BY_INDEX reads the record from a storage buffer.

#ifdef BY_INDEX
layout(std430, binding = 0) readonly buffer xn_records { uvec2 words[]; };
#else
layout(location = 0) in vec4 corner_right;
layout(location = 1) in vec3 down_depth;
layout(location = 2) in vec4 record_tint;
layout(location = 3) in vec4 source;
#endif

void main() {
#ifdef BY_INDEX
    uint at = uint(gl_VertexIndex >> 2) * 5u;
    vec4 corner_right = uintBitsToFloat(uvec4(words[at], words[at + 1u]));
    uvec2 depth_tint = words[at + 3u];
    vec3 down_depth = uintBitsToFloat(uvec3(words[at + 2u], depth_tint.x));
    vec4 record_tint = unpackUnorm4x8(depth_tint.y);
    vec4 source = vec4(ivec4(words[at + 4u].xxyy << uvec4(16, 0, 16, 0)) >> 16);
#endif
    vec2 along = vec2(gl_VertexIndex & 1, (gl_VertexIndex >> 1) & 1);
    vec2 point = corner_right.xy + along.x * corner_right.zw + along.y * down_depth.xy;
    // XN_TRIANGLE_MARK: the record holds three points, and the fourth corner folds onto the third.
    if (source.x == -32768.0)
        point = along.y != 0.0 ? down_depth.xy : along.x != 0.0 ? corner_right.zw : corner_right.xy;
    vec4 clip = to_clip * vec4(point, down_depth.z, 1.0);
    if (clamp_depth != 0.0 && clip.w > 0.0) clip.z = clamp(clip.z, 0.0, clip.w);
    gl_Position = clip;

#ifdef IN_TEXELS
    vec2 first = source.xy - 0.5, last = source.zw - 0.5;
#else
    vec2 first = source.xy * source_scale + source_offset;
    vec2 last = source.zw * source_scale + source_offset;
#endif
#ifdef PACKED
    tint_bytes = depth_tint.y;
#else
    tint = record_tint;
#endif
    vec2 sampled = mix(first, last, along);
    // No branch here is on uniforms alone: lavapipe 22.3 would compile the shader again for each frame, and leak it.
    vec2 further = (last - first) * nudge;
    if (further != vec2(0.0)) sampled += further / max(vec2(length(corner_right.zw), length(down_depth.xy)), 1e-20);
    uv = sampled;
#ifdef IN_TEXELS
    uvec4 ends = uvec4(vec4(min(source.xy, source.zw), max(source.xy, source.zw)) + 32768.0);
    source_ends = ends.xz | ends.yw << 16;
#elif defined(CLAMP_TO_SOURCE)
    uv_bounds = vec4(min(first, last) + half_texel, max(first, last) - half_texel);
#endif
}
