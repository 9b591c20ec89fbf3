/* Programs for what a shader's own cannot do under ES: drawing wireframes, and reading signed integers from
 * unsigned data or the reverse, which ES leaves undefined and WebGL refuses. */
#include "renderers/gl/gl.h"

#include <stdio.h>
#include <string.h>

enum { RETYPING_SIZE = 64 }; /* the most that retyping one input adds */

typedef struct integer_input {
    const char *type, *end; /* of the declaration, from its type on */
    bool is_signed;
    int components;
} integer_input;

/* `type` is NULL if the code has no such input. */
static integer_input find_input(const char *code, int location) {
    char ending[32];
    int length = snprintf(ending, sizeof ending, " xn_input%d;", location);
    const char *name = strstr(code, ending), *type = name;
    if (!name) return (integer_input){0};
    while (type > code && type[-1] != ' ') type--;
    bool is_vector = name[-1] >= '2' && name[-1] <= '4';
    return (integer_input){type, name + length, *type == 'i', is_vector ? name[-1] - '0' : 1};
}

static uint32_t find_retyped_inputs(const xn_pipeline_desc *desc, const char *code) {
    uint32_t retyped = 0;
    for (int i = 0; i < desc->attribute_count; i++) {
        const xn_attribute *attribute = &desc->attributes[i];
        if (!attribute->as_integer) continue;
        integer_input input = find_input(code, attribute->location);
        if (input.type && input.is_signed != (attribute->type == XN_INT16))
            retyped |= 1u << attribute->location;
    }
    return retyped;
}

/* Declares the input with the other signedness, and converts it back at each use. */
static void retype(char *code, int location) {
    static const char *const types[2][4] = {{"uint", "uvec2", "uvec3", "uvec4"},
                                            {"int", "ivec2", "ivec3", "ivec4"}};
    integer_input input = find_input(code, location);
    char text[RETYPING_SIZE + 32], *place = code + (input.type - code);
    size_t size = (size_t)snprintf(text, sizeof text, "%s xn_input%d;\n#define xn_input%d %s(xn_input%d)\n",
                                   types[!input.is_signed][input.components - 1], location, location,
                                   types[input.is_signed][input.components - 1], location);
    memmove(place + size, input.end, strlen(input.end) + 1);
    memcpy(place, text, size);
}

static xn_result link_variant(xn_gl *gl, const xn_gl_shader *shader, xn_gl_variant *variant) {
    XN_TRY(xn_gl_enter(gl));
    xn_shader_desc source = shader->source;
    size_t size = strlen(source.vertex.code) + 1;
    char *code = xn_allocate(&gl->context, size + (size_t)XN_MAX_ATTRIBUTES * RETYPING_SIZE);
    if (!code) return XN_OUT_OF_MEMORY;
    source.vertex.code = memcpy(code, source.vertex.code, size);
    for (int location = 0; location < XN_MAX_ATTRIBUTES; location++)
        if (variant->retyped_inputs >> location & 1) retype(code, location);
    xn_result result = xn_gl_make_program(gl, &source, variant->draws_wireframe, &variant->program);
    xn_release(&gl->context, code);
    XN_TRY(result);
    variant->first_instance = gl->api.GetUniformLocation(variant->program, "xn_first_instance");
    variant->front_facing = gl->api.GetUniformLocation(variant->program, "xn_front_facing");
    return XN_OK;
}

xn_result xn_gl_find_variant(xn_gl *gl, const xn_pipeline_desc *desc, const xn_gl_variant **variant) {
    xn_gl_shader *shader = desc->shader;
    bool has_triangles = desc->primitive == XN_TRIANGLE_LIST || desc->primitive == XN_TRIANGLE_STRIP;
    xn_gl_variant wanted = {.draws_wireframe = desc->wireframe && has_triangles,
                            .retyped_inputs = find_retyped_inputs(desc, shader->source.vertex.code)};
    *variant = NULL;
    if (!wanted.draws_wireframe && !wanted.retyped_inputs) return XN_OK;
    for (*variant = shader->variants; *variant; *variant = (*variant)->next)
        if ((*variant)->draws_wireframe == wanted.draws_wireframe &&
            (*variant)->retyped_inputs == wanted.retyped_inputs)
            return XN_OK;

    wanted.next = shader->variants;
    xn_gl_variant *made = xn_duplicate(&gl->context, &wanted, sizeof wanted);
    if (!made) return XN_OUT_OF_MEMORY;
    xn_result result = link_variant(gl, shader, made);
    if (result == XN_OK)
        *variant = shader->variants = made;
    else
        xn_release(&gl->context, made);
    return result;
}
