/* The frames that run shaders: many lit spheres, and a full-screen custom effect. */
#include "frame.h"

#include <math.h>
#include <stdlib.h>

enum { MAX_SLICES = 32, MAX_STACKS = MAX_SLICES / 2 };

typedef struct scene {
    xn_effect effect;
    xn_draw_desc sphere;
} scene;

/* Barrel distortion, colour fringes, scan lines, a vignette and gamma. */
static const char post_source[] =
    "#version 450\n"
    "layout(location = 1) in vec2 uv;\n"
    "layout(location = 0) out vec4 color;\n"
    "layout(binding = 0) uniform sampler2D sprite;\n"
    "void main() {\n"
    "    vec2 outward = uv - 0.5;\n"
    "    vec2 bent = uv + outward * dot(outward, outward) * 0.2;\n"
    "    vec2 fringe = outward * 0.004;\n"
    "    vec3 rgb = vec3(texture(sprite, bent + fringe).r, texture(sprite, bent).g,\n"
    "                    texture(sprite, bent - fringe).b);\n"
    "    float scan_line = 0.85 + 0.15 * sin(gl_FragCoord.y * 2.1);\n"
    "    float vignette = 1.0 - smoothstep(0.3, 0.8, length(outward));\n"
    "    color = vec4(pow(rgb * (scan_line * vignette), vec3(1.0 / 1.2)), 1.0);\n"
    "}\n";

xn_draw_desc make_sphere(xn_device *device, const spheres *settings) {
    const int slices = settings->slices;
    xn_vertex_position_normal_texture vertices[(MAX_SLICES + 1) * (MAX_STACKS + 1)];
    uint16_t indices[6 * MAX_SLICES * MAX_STACKS];
    const int stacks = slices / 2, below = slices + 1, quad[6] = {0, 1, below, below, 1, below + 1};
    int vertex_count = 0, index_count = 0;
    for (int stack = 0; stack <= stacks; stack++)
        for (int slice = 0; slice <= slices; slice++, vertex_count++) {
            xn_vec2 uv = {(float)slice / (float)slices, (float)stack / (float)stacks};
            float latitude = uv.y * (float)M_PI, longitude = uv.x * 2 * (float)M_PI;
            xn_vec3 point = {sinf(latitude) * cosf(longitude), cosf(latitude),
                             sinf(latitude) * sinf(longitude)};
            vertices[vertex_count] = (xn_vertex_position_normal_texture){point, point, uv};
            for (int i = 0; i < 6 && slice < slices && stack < stacks; i++)
                indices[index_count++] = (uint16_t)(vertex_count + quad[i]);
        }

    xn_draw_desc sphere = {.primitive = XN_TRIANGLE_LIST, .count = index_count / 3};
    sphere.streams[0].buffer = xn_vertex_buffer_create(
        device, &(xn_vertex_buffer_desc){
                    .format = &XN_POSITION_NORMAL_TEXTURE, .count = vertex_count, .vertices = vertices});
    sphere.indices.buffer = xn_index_buffer_create(
        device, &(xn_index_buffer_desc){.type = XN_INDEX_16, .count = index_count, .indices = indices});
    return sphere;
}

static xn_directional_light light(xn_vec3 direction, xn_vec3 color) {
    return (xn_directional_light){true, direction, color, color};
}

static bool prepare_spheres(bench *self) {
    xn_device *device = self->device;
    scene *made = self->state = calloc(1, sizeof *made);
    if (!made) return false;
    made->effect = xn_stock_effect_create(device, XN_BASIC_EFFECT);
    xn_stock_properties properties = {0};
    xn_stock_effect_get(device, made->effect, &properties);
    properties.projection =
        (xn_matrix){{{1.125f, 0, 0, 0}, {0, 2, 0, 0}, {0, 0, -1.01f, -1}, {0, 0, -1.01f, 0}}};
    properties.texture = self->atlas;
    properties.texture_enabled = properties.lighting_enabled = properties.prefer_per_pixel_lighting = true;
    properties.ambient_light_color = (xn_vec3){0.1f, 0.1f, 0.1f};
    properties.lights[0] = light((xn_vec3){-0.58f, -0.58f, -0.58f}, (xn_vec3){0.8f, 0.7f, 0.6f});
    properties.lights[1] = light((xn_vec3){0.8f, 0, -0.6f}, (xn_vec3){0.2f, 0.3f, 0.4f});
    properties.lights[2] = light((xn_vec3){0, 0.8f, -0.6f}, (xn_vec3){0.2f, 0.1f, 0.1f});
    xn_stock_effect_set(device, made->effect, &properties);
    xn_set_rasterizer_state(device, &XN_RASTERIZER_CULL_CLOCKWISE);
    xn_set_sampler_state(device, 0, &XN_SAMPLER_LINEAR_CLAMP);
    made->sphere = make_sphere(device, self->settings);
    return true;
}

void scatter_spheres(const bench *self, const spheres *settings, xn_effect effect,
                     const xn_draw_desc *sphere) {
    uint32_t seed = self->seed;
    float radius = settings->radius;
    for (int i = 0, count = loaded(self, settings->count); i < count; i++) {
        float distance = 10 + 20 * next_unit(&seed);
        float x = (2 * next_unit(&seed) - 1) * distance * 16 / 18;
        float y = (2 * next_unit(&seed) - 1) * distance / 2;
        xn_matrix world = {{{radius, 0, 0, 0}, {0, radius, 0, 0}, {0, 0, radius, 0}, {x, y, -distance, 1}}};
        xn_effect_set_transforms(self->device, effect, &world, NULL, NULL);
        xn_effect_apply(self->device, effect, 0);
        xn_draw_primitives(self->device, sphere);
    }
}

static void draw_spheres(bench *self) {
    const scene *made = self->state;
    scatter_spheres(self, self->settings, made->effect, &made->sphere);
}

static bool prepare_post(bench *self) {
    scene *made = self->state = calloc(1, sizeof *made);
    if (made) made->effect = xn_effect_create(self->device, &(xn_effect_desc){.source = post_source});
    return made;
}

static void draw_post(bench *self) { cover_frame(self, ((const scene *)self->state)->effect); }

const spheres MESH_SPHERES = {400, MAX_SLICES, 1.2f};
static const spheres draws = {10000, 4, 0.15f};

const frame SHADER_FRAMES[] = {
    {.name = "mesh",
     .depth_format = XN_DEPTH_FORMAT_24_STENCIL_8,
     .settings = &MESH_SPHERES,
     .prepare = prepare_spheres,
     .draw = draw_spheres},
    {.name = "draws",
     .depth_format = XN_DEPTH_FORMAT_24_STENCIL_8,
     .settings = &draws,
     .prepare = prepare_spheres,
     .draw = draw_spheres},
    {.name = "post",
     .depth_format = XN_DEPTH_FORMAT_NONE,
     .settings = NULL,
     .prepare = prepare_post,
     .draw = draw_post},
    {0},
};
