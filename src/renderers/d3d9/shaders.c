/* Shaders, which come as finished tokens. */
#include "renderers/d3d9/d9.h"

#include <stdio.h>

static xn_result keep_stage(xn_d9 *d9, const xn_stage_desc *desc, xn_d9_stage *stage) {
    *stage = (xn_d9_stage){.uniform_slots = desc->uniform_slots,
                           .texture_slots = desc->texture_slots,
                           .constants = xn_duplicate(&d9->context, desc->constants,
                                                     desc->constant_count * sizeof *desc->constants),
                           .constant_count = desc->constant_count};
    return stage->constants ? XN_OK : XN_OUT_OF_MEMORY;
}

/* Direct3D is told no size: it steps from one instruction to the next until it finds the end token. */
static bool is_whole(const xn_stage_desc *stage, DWORD version) {
    const DWORD *tokens = stage->code;
    size_t count = stage->size / sizeof *tokens, at = 1;
    if (!count || tokens[0] != version) return false;
    while (at < count && (tokens[at] & D3DSI_OPCODE_MASK) != D3DSIO_END) {
        DWORD token = tokens[at];
        at += 1 + ((token & D3DSI_OPCODE_MASK) == D3DSIO_COMMENT
                       ? (token & D3DSI_COMMENTSIZE_MASK) >> D3DSI_COMMENTSIZE_SHIFT
                       : (token & D3DSI_INSTLENGTH_MASK) >> D3DSI_INSTLENGTH_SHIFT);
    }
    return at == count - 1 && tokens[at] == D3DSIO_END;
}

static xn_result fill_shader(xn_d9 *d9, const xn_shader_desc *desc, xn_d9_shader *shader) {
    if (!is_whole(&desc->vertex, D3DVS_VERSION(3, 0)) || !is_whole(&desc->fragment, D3DPS_VERSION(3, 0)))
        return XN_FAIL(&d9->context, XN_BAD_DATA,
                       "effect '%s' is damaged: its Direct3D 9 bytecode does not run from a version token to "
                       "an end token",
                       desc->name);
    /* The compiler refuses more, but a damaged effect file may state them. */
    int vertex_textures = __builtin_popcount(desc->vertex.texture_slots);
    if (vertex_textures > XN_D9_VERTEX_SAMPLERS)
        return XN_FAIL(&d9->context, XN_NOT_SUPPORTED,
                       "the vertex shader of '%s' reads %d textures, over Direct3D 9's limit of %d",
                       desc->name, vertex_textures, XN_D9_VERTEX_SAMPLERS);
    char action[256];
    snprintf(action, sizeof action, "taking a shader model 3 stage of effect '%s'", desc->name);
    XN_TRY(xn_d9_check(
        d9, XN_D9_CALL(d9->device, CreateVertexShader, desc->vertex.code, &shader->vertex_code), action));
    XN_TRY(xn_d9_check(
        d9, XN_D9_CALL(d9->device, CreatePixelShader, desc->fragment.code, &shader->pixel_code), action));
    shader->reads_vertex_index = desc->vertex.input_locations >> XN_MAX_ATTRIBUTES & 1;
    shader->reads_instance_index = desc->vertex.input_locations >> XN_MAX_ATTRIBUTES & 2;
    XN_TRY(keep_stage(d9, &desc->vertex, &shader->vertex));
    return keep_stage(d9, &desc->fragment, &shader->pixel);
}

xn_result xn_d9_create_shader(void *renderer, const xn_shader_desc *desc, void **shader) {
    xn_d9 *d9 = renderer;
    xn_d9_shader *made = xn_allocate_zeroed(&d9->context, sizeof *made);
    if (!made) return XN_OUT_OF_MEMORY;
    xn_result result = fill_shader(d9, desc, made);
    if (result == XN_OK)
        *shader = made;
    else
        xn_d9_destroy_shader(d9, made);
    return result;
}

void xn_d9_destroy_shader(void *renderer, void *shader) {
    const xn_context *context = &((xn_d9 *)renderer)->context;
    xn_d9_shader *dying = shader;
    xn_com_release(dying->vertex_code);
    xn_com_release(dying->pixel_code);
    xn_release(context, dying->vertex.constants);
    xn_release(context, dying->pixel.constants);
    xn_release(context, dying);
}
