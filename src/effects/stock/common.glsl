// What the stock effects share. The blocks mirror the structs in stock_uniforms.h.
//
// An effect defines any of TEXTURE, VERTEX_COLOR, FOG and one of VERTEX_LIGHTING and PIXEL_LIGHTING.

#if defined(VERTEX_LIGHTING) || defined(PIXEL_LIGHTING)
#define LIGHTING
#endif

layout(binding = 0) uniform xn_system {
    vec2 position_shift;
    float depth_bias;
    float screen_position;
    vec4 pixel_to_clip;
    vec4 mip_bias[4];
    vec2 missing_channels;
};

layout(binding = 3) uniform xn_material {
    vec4 diffuse;
    vec4 emissive; // with the ambient light
    vec4 unlit;
};

layout(binding = 4) uniform xn_settings {
    vec4 to_light[3]; // w is 1 plus its length squared
    vec4 light_diffuse[3];
    vec4 light_specular[3]; // times the material's
    vec4 fog_color;
    vec4 kind_settings; // each effect gives these its own meaning
    float specular_power;
    float uses_vertex_color;
    int light_count;
};

#ifdef XN_VERTEX
#define VARYING out
#else
#define VARYING in
#endif

#if !defined(PIXEL_LIGHTING) || defined(VERTEX_COLOR)
#define TINT
VARYING vec4 tint;
#endif
#ifdef TEXTURE
VARYING vec2 uv;
#endif
#ifdef FOG
VARYING float fog;
#endif
#ifdef VERTEX_LIGHTING
VARYING vec3 highlight;
#endif
#ifdef PIXEL_LIGHTING
VARYING vec3 world_normal;
VARYING vec3 toward_eye;
#endif

struct Light {
    vec3 diffuse;
    vec3 specular;
};

// Gives its diffuse and specular strengths. The half vector is eye + light; its products are expanded, so that
// it is never formed.
vec2 strengths(vec4 light, vec3 normal, vec3 eye) {
    float eye_facing = dot(eye, normal), facing = dot(light.xyz, normal), lit = max(facing, 0.0);
    float half_facing = step(0.0, facing) * eye_facing + lit;
    float half_square = max(dot(eye, light.xyz) * 2.0 + light.w, 1e-7);
    float glint = clamp(half_facing / sqrt(half_square), 0.0, 1.0);
    return vec2(lit, pow(glint, specular_power));
}

// Both vectors are of unit length.
Light light_surface(vec3 normal, vec3 eye) {
    vec2 first = strengths(to_light[0], normal, eye);
    Light sum = Light(light_diffuse[0].rgb * first.x, light_specular[0].rgb * first.y);
    if (light_count > 1) {
        vec2 second = strengths(to_light[1], normal, eye), third = strengths(to_light[2], normal, eye);
        sum.diffuse = mat3(light_diffuse[0].rgb, light_diffuse[1].rgb, light_diffuse[2].rgb) *
                      vec3(first.x, second.x, third.x);
        sum.specular = mat3(light_specular[0].rgb, light_specular[1].rgb, light_specular[2].rgb) *
                       vec3(first.y, second.y, third.y);
    }
    sum.diffuse = sum.diffuse * diffuse.rgb + emissive.rgb;
    bvec3 is_unlit = bvec3(screen_position != 0.0);
    return Light(mix(sum.diffuse, unlit.rgb, is_unlit), mix(sum.specular, vec3(0.0), is_unlit));
}

#ifdef XN_VERTEX

layout(binding = 2) uniform xn_placement {
    mat4 to_clip;
    vec4 to_fog;
#ifdef LIGHTING
    mat3x4 to_eye;
    mat3x4 to_world_normal;
#endif
};

in vec4 position;
#ifdef LIGHTING
in vec3 normal;
#endif
#ifdef TEXTURE
in vec2 texcoord;
#endif
#ifdef VERTEX_COLOR
in vec4 color;
#endif

#ifdef LIGHTING
vec3 unit_world_normal(vec3 direction) { return normalize(direction * mat3(to_world_normal)); }
#endif

// Direct3D 9 clamps the colours that leave a vertex shader, so these are clamped too.
void shade_vertex(vec4 point, vec3 direction) {
    gl_Position = to_clip * point;
    if (screen_position != 0.0)
        gl_Position = vec4(position.xy * pixel_to_clip.xy + pixel_to_clip.zw, position.z, 1.0) /
                      (position.w != 0.0 ? position.w : 1.0);
#ifdef FOG
    fog = screen_position != 0.0 ? 0.0 : clamp(dot(point, to_fog), 0.0, 1.0);
#endif
#ifdef TEXTURE
    uv = texcoord;
#endif

#if defined(VERTEX_LIGHTING)
    Light light = light_surface(unit_world_normal(direction), normalize(point * to_eye));
    vec4 surface = vec4(light.diffuse, diffuse.a);
    highlight = clamp(light.specular, 0.0, 1.0);
#elif defined(PIXEL_LIGHTING)
    world_normal = unit_world_normal(direction);
    toward_eye = point * to_eye;
    vec4 surface = vec4(1.0, 1.0, 1.0, diffuse.a);
#else
    vec4 surface = unlit;
#endif
#ifdef VERTEX_COLOR
    if (uses_vertex_color != 0.0) surface *= color;
#endif
#ifdef TINT
    tint = clamp(surface, 0.0, 1.0);
#endif
}

#else

#ifdef TEXTURE
layout(binding = 0) uniform sampler2D surface_texture;
#endif
out vec4 result;

vec4 surface_color() {
#ifdef TINT
    vec4 color = tint;
#else
    vec4 color = vec4(1.0, 1.0, 1.0, clamp(diffuse.a, 0.0, 1.0));
#endif
#ifdef TEXTURE
    color *= texture(surface_texture, uv);
#endif
    return color;
}

vec4 lit_surface_color() {
    vec4 color = surface_color();
#if defined(VERTEX_LIGHTING)
    color.rgb += highlight * color.a;
#elif defined(PIXEL_LIGHTING)
    Light light = light_surface(normalize(world_normal), normalize(toward_eye));
    color.rgb = color.rgb * light.diffuse + light.specular * color.a;
#endif
    return color;
}

vec4 in_fog(vec4 color) {
#ifdef FOG
    color.rgb = mix(color.rgb, fog_color.rgb * color.a, fog);
#endif
    return color;
}

#endif
