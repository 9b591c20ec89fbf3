/* The samplerCube functions of GLSL ES 3.00, held to a cube of noise. */
#include "glsl_checks.h"

#include <stdio.h>

enum { CUBE_SIDE = 4, CUBE_LEVELS = 3 };

/* GPUs may round weights and sums to 8 bits. */
static const double TOLERANCE = 2.5 / 255;

typedef struct cube {
    picture faces[CUBE_LEVELS][6];
} cube;

/* The direction of a point of a face, which runs from -1 to 1, as the GL specification lays faces out. */
#define DIRECTIONS(s, t)                                                                                     \
    {1, -(t), -(s)}, {-1, -(t), s}, {s, 1, t}, {s, -1, -(t)}, {s, -(t), 1}, {-(s), -(t), -1}

/* The green of the texel whose centre is nearest to a direction, among all faces but `except`. */
static double nearest_green(const picture *faces, const double *direction, int except) {
    double least = INFINITY, green = 0;
    int side = faces->width;
    for (int i = 0; i < 6 * side * side; i++) {
        int face = i / (side * side), x = i % side, y = i / side % side;
        double s = (2 * x + 1.0) / side - 1, t = (2 * y + 1.0) / side - 1, centres[6][3] = {DIRECTIONS(s, t)},
               gap = 0;
        for (int k = 0; k < 3; k++) gap += pow(centres[face][k] - direction[k], 2);
        if (face != except && gap < least) least = gap, green = pixel_at(faces[face], x, y)->g / 255.0;
    }
    return green;
}

static void expect_on_face(glsl_checks *c, int face, const char *call, const char *place, double expected) {
    char *expression = scratch(160), direction[80];
    snprintf(direction, sizeof direction, "toward(%d, %s)", face, place);
    snprintf(expression, 160, call, direction);
    expect_within(c, expression, expected, TOLERANCE);
}

static void cube_functions(glsl_checks *c, glsl_inputs in) {
    static const char *const edges[] = {"vec2(-0.875, along())", "vec2(0.875, along())",
                                        "vec2(along(), -0.875)", "vec2(along(), 0.875)"};
    const cube *sky = user_of(c);
    bool has_seams = is_restricted(XN_CAP_THREE_D, "across a cube's edges");
    for (int face = 0; face < 6; face++) {
        const picture *full = sky->faces[0];
        expect_on_face(c, face, "textureLod(sky, %s * 3.0, 0.0).g",
                       "vec2(along(), float(column / 4) / 2.0 - 0.75)",
                       full[face].pixels[in.column].g / 255.0);
        expect_on_face(c, face, "textureLod(sky, %s, 1.0).g", "vec2(0.5, -0.5)",
                       pixel_at(sky->faces[1][face], 1, 0)->g / 255.0);
        /* A quarter of the weight lies on the next face. */
        for (int edge = 0; edge < 4; edge++) {
            double out = edge % 2 ? 1 : -1, along = in.column % 4 / 2.0 - 0.75;
            double s = edge < 2 ? out : along, t = edge < 2 ? along : out, points[6][3] = {DIRECTIONS(s, t)};
            double own = pixel_at(full[face], (int)((s + 1) * 1.99), (int)((t + 1) * 1.99))->g / 255.0;
            double next = has_seams ? own : nearest_green(full, points[face], face);
            expect_on_face(c, face, "textureLod(sky, %s, 0.0).g", edges[edge], 0.75 * own + 0.25 * next);
        }
    }
    double coarsest = sky->faces[2][3].pixels->g / 255.0;
    /* Some GPUs step along the gradients in place of differentiating, so these stay within the face. */
    expect_on_face(c, 3, "textureGrad(sky, %s, vec3(1, 0, 0), vec3(0, 0, -1)).g", "vec2(-0.5)",
                   sky->faces[1][3].pixels->g / 255.0);
    expect_on_face(c, 3, "texture(sky, %s, 15.0).g", "p / 4096.0 - vec2(0.002, 0.009)", coarsest);
    expect_on_face(c, 0, "texture(sky, %s).g", "p / 65536.0 + 0.25",
                   pixel_at(sky->faces[0][0], 2, 2)->g / 255.0);
    expect_exactly(c, "textureSize(sky, 1).y", CUBE_SIDE / 2);
}

/* clang-format off */
static const char sky_source[] = GLSL(
    uniform samplerCube sky;
    float along() { return float(column % 4) / 2.0 - 0.75; }
    vec3 toward(int face, vec2 v) {
        return vec3[](vec3(1, -v.y, -v.x), vec3(-1, -v.y, v.x), vec3(v.x, 1, v.y), vec3(v.x, -1, -v.y),
                      vec3(v.x, -v.y, 1), vec3(-v.x, -v.y, -1))[face];
    });
/* clang-format on */

GLSL_TEST(cube_texture_functions_filter_across_edges) {
    require_capability(XN_CAP_CUSTOM_EFFECTS);
    cube sky;
    xn_texture texture = xn_texture_create(
        device, &(xn_texture_desc){CUBE_SIDE, CUBE_SIDE, .kind = XN_TEXTURE_CUBE, .mipmaps = true});
    for (int i = 0; i < 6 * CUBE_LEVELS; i++) {
        int side = CUBE_SIDE >> i / 6;
        picture face = sky.faces[i / 6][i % 6] = noise_picture(side, side, (uint32_t)i + 1);
        xn_texture_set_data(device, texture, &(xn_region){.level = i / 6, .face = (xn_cube_face)(i % 6)},
                            face.pixels, sizeof(xn_color) * (size_t)(side * side));
    }
    xn_set_texture(device, 1, texture);
    check_glsl(cube_functions, (glsl_options){.user = &sky, .declarations = sky_source});
}
