/* A pipeline is a vertex declaration and a list of render states. */
#include "base/texels.h"
#include "renderers/d3d9/d9.h"

#include <string.h>

static const D3DBLEND factors[] = {[XN_FACTOR_ONE] = D3DBLEND_ONE,
                                   [XN_FACTOR_ZERO] = D3DBLEND_ZERO,
                                   [XN_FACTOR_SOURCE_COLOR] = D3DBLEND_SRCCOLOR,
                                   [XN_FACTOR_INVERSE_SOURCE_COLOR] = D3DBLEND_INVSRCCOLOR,
                                   [XN_FACTOR_SOURCE_ALPHA] = D3DBLEND_SRCALPHA,
                                   [XN_FACTOR_INVERSE_SOURCE_ALPHA] = D3DBLEND_INVSRCALPHA,
                                   [XN_FACTOR_DESTINATION_COLOR] = D3DBLEND_DESTCOLOR,
                                   [XN_FACTOR_INVERSE_DESTINATION_COLOR] = D3DBLEND_INVDESTCOLOR,
                                   [XN_FACTOR_DESTINATION_ALPHA] = D3DBLEND_DESTALPHA,
                                   [XN_FACTOR_INVERSE_DESTINATION_ALPHA] = D3DBLEND_INVDESTALPHA,
                                   [XN_FACTOR_BLEND_FACTOR] = D3DBLEND_BLENDFACTOR,
                                   [XN_FACTOR_INVERSE_BLEND_FACTOR] = D3DBLEND_INVBLENDFACTOR,
                                   [XN_FACTOR_SOURCE_ALPHA_SATURATION] = D3DBLEND_SRCALPHASAT};

static const D3DCMPFUNC comparisons[] = {
    [XN_COMPARE_ALWAYS] = D3DCMP_ALWAYS,   [XN_COMPARE_NEVER] = D3DCMP_NEVER,
    [XN_COMPARE_LESS] = D3DCMP_LESS,       [XN_COMPARE_LESS_EQUAL] = D3DCMP_LESSEQUAL,
    [XN_COMPARE_EQUAL] = D3DCMP_EQUAL,     [XN_COMPARE_GREATER_EQUAL] = D3DCMP_GREATEREQUAL,
    [XN_COMPARE_GREATER] = D3DCMP_GREATER, [XN_COMPARE_NOT_EQUAL] = D3DCMP_NOTEQUAL};

static const D3DSTENCILOP operations[] = {[XN_STENCIL_KEEP] = D3DSTENCILOP_KEEP,
                                          [XN_STENCIL_ZERO] = D3DSTENCILOP_ZERO,
                                          [XN_STENCIL_REPLACE] = D3DSTENCILOP_REPLACE,
                                          [XN_STENCIL_INCREMENT] = D3DSTENCILOP_INCR,
                                          [XN_STENCIL_DECREMENT] = D3DSTENCILOP_DECR,
                                          [XN_STENCIL_INCREMENT_SATURATION] = D3DSTENCILOP_INCRSAT,
                                          [XN_STENCIL_DECREMENT_SATURATION] = D3DSTENCILOP_DECRSAT,
                                          [XN_STENCIL_INVERT] = D3DSTENCILOP_INVERT};

_Static_assert((int)XN_FUNCTION_ADD == D3DBLENDOP_ADD && (int)XN_FUNCTION_MAX == D3DBLENDOP_MAX &&
                   (int)XN_CULL_CLOCKWISE == D3DCULL_CW && XN_CHANNEL_BLUE == D3DCOLORWRITEENABLE_BLUE,
               "blend functions, cull modes and channels are numbered as Direct3D's");

/* A value that is switched off may be 0, which Direct3D does not take. */
static void list_states(const xn_pipeline_desc *desc, xn_d9_state *states) {
    DWORD slope_bias;
    memcpy(&slope_bias, &desc->slope_scale_depth_bias, sizeof slope_bias);
    const xn_stencil_face *front = &desc->front_stencil, *back = &desc->back_stencil;
    const xn_d9_state always[] = {{D3DRS_CULLMODE, desc->cull_mode},
                                  {D3DRS_FILLMODE, desc->wireframe ? D3DFILL_WIREFRAME : D3DFILL_SOLID},
                                  {D3DRS_SLOPESCALEDEPTHBIAS, slope_bias},
                                  {D3DRS_MULTISAMPLEANTIALIAS, !desc->covers_whole_pixels},
                                  {D3DRS_MULTISAMPLEMASK, desc->sample_mask},
                                  {D3DRS_SRGBWRITEENABLE, xn_format_layouts[desc->color_formats[0]].is_srgb},
                                  {D3DRS_COLORWRITEENABLE, desc->write_channels[0]},
                                  {D3DRS_COLORWRITEENABLE1, desc->write_channels[1]},
                                  {D3DRS_COLORWRITEENABLE2, desc->write_channels[2]},
                                  {D3DRS_COLORWRITEENABLE3, desc->write_channels[3]},
                                  {D3DRS_ZENABLE, desc->depth_test},
                                  {D3DRS_STENCILENABLE, desc->stencil_test},
                                  {D3DRS_ALPHABLENDENABLE, desc->blend}};
    const xn_d9_state depth[] = {{D3DRS_ZWRITEENABLE, desc->depth_write},
                                 {D3DRS_ZFUNC, comparisons[desc->depth_function]}};
    const xn_d9_state stencil[] = {{D3DRS_STENCILMASK, desc->stencil_mask},
                                   {D3DRS_STENCILWRITEMASK, desc->stencil_write_mask},
                                   {D3DRS_STENCILFUNC, comparisons[front->function]},
                                   {D3DRS_STENCILPASS, operations[front->pass]},
                                   {D3DRS_STENCILFAIL, operations[front->fail]},
                                   {D3DRS_STENCILZFAIL, operations[front->depth_fail]},
                                   {D3DRS_TWOSIDEDSTENCILMODE, memcmp(front, back, sizeof *front) != 0},
                                   {D3DRS_CCW_STENCILFUNC, comparisons[back->function]},
                                   {D3DRS_CCW_STENCILPASS, operations[back->pass]},
                                   {D3DRS_CCW_STENCILFAIL, operations[back->fail]},
                                   {D3DRS_CCW_STENCILZFAIL, operations[back->depth_fail]}};
    const xn_d9_state blend[] = {{D3DRS_SEPARATEALPHABLENDENABLE, TRUE},
                                 {D3DRS_SRCBLEND, factors[desc->color_blend.source]},
                                 {D3DRS_DESTBLEND, factors[desc->color_blend.destination]},
                                 {D3DRS_BLENDOP, desc->color_blend.function},
                                 {D3DRS_SRCBLENDALPHA, factors[desc->alpha_blend.source]},
                                 {D3DRS_DESTBLENDALPHA, factors[desc->alpha_blend.destination]},
                                 {D3DRS_BLENDOPALPHA, desc->alpha_blend.function}};
    _Static_assert(sizeof always + sizeof depth + sizeof stencil + sizeof blend <
                       XN_D9_PIPELINE_STATES * sizeof *states,
                   "all fit, and so does the end");
    states = mempcpy(states, always, sizeof always);
    if (desc->depth_test) states = mempcpy(states, depth, sizeof depth);
    if (desc->stencil_test) states = mempcpy(states, stencil, sizeof stencil);
    if (desc->blend) memcpy(states, blend, sizeof blend);
}

static xn_result check_states(xn_d9 *d9, const xn_pipeline_desc *desc) {
    for (int i = 1; i < desc->color_count; i++)
        if (xn_format_layouts[desc->color_formats[i]].is_srgb !=
            xn_format_layouts[desc->color_formats[0]].is_srgb)
            return XN_FAIL(&d9->context, XN_NOT_SUPPORTED,
                           "Direct3D 9 cannot draw into an sRGB target and another kind at once");
    bool saturates = desc->color_blend.destination == XN_FACTOR_SOURCE_ALPHA_SATURATION ||
                     desc->alpha_blend.destination == XN_FACTOR_SOURCE_ALPHA_SATURATION;
    if (desc->blend && saturates && !(d9->caps.DestBlendCaps & D3DPBLENDCAPS_SRCALPHASAT))
        return XN_FAIL(&d9->context, XN_NOT_SUPPORTED,
                       "this adapter lacks SourceAlphaSaturation as a destination factor");
    return XN_OK;
}

static xn_result find_type(xn_d9 *d9, const xn_attribute *attribute, BYTE *type) {
    bool is_pair = attribute->components == 2;
    DWORD needs = 0;
    switch (attribute->type) {
    case XN_FLOAT32: *type = (BYTE)(D3DDECLTYPE_FLOAT1 + attribute->components - 1); break;
    case XN_UNORM8: *type = D3DDECLTYPE_UBYTE4N, needs = D3DDTCAPS_UBYTE4N; break;
    case XN_UINT8: *type = D3DDECLTYPE_UBYTE4, needs = D3DDTCAPS_UBYTE4; break;
    case XN_INT16: *type = is_pair ? D3DDECLTYPE_SHORT2 : D3DDECLTYPE_SHORT4; break;
    case XN_SNORM16:
        *type = is_pair ? D3DDECLTYPE_SHORT2N : D3DDECLTYPE_SHORT4N;
        needs = is_pair ? D3DDTCAPS_SHORT2N : D3DDTCAPS_SHORT4N;
        break;
    case XN_FLOAT16:
        *type = is_pair ? D3DDECLTYPE_FLOAT16_2 : D3DDECLTYPE_FLOAT16_4;
        needs = is_pair ? D3DDTCAPS_FLOAT16_2 : D3DDTCAPS_FLOAT16_4;
        break;
    default:
        return XN_FAIL(&d9->context, XN_NOT_SUPPORTED,
                       "shader model 3 has no 32-bit integer vertex elements");
    }
    if (d9->caps.DeclTypes & needs || !needs) return XN_OK;
    return XN_FAIL(&d9->context, XN_NOT_SUPPORTED,
                   "this adapter lacks the type of the vertex input at location %d", attribute->location);
}

typedef struct declaration {
    D3DVERTEXELEMENT9 elements[XN_MAX_ATTRIBUTES + 3]; /* with the counters, and the end */
    int count;
} declaration;

/* Direct3D wants elements in the order of their streams and offsets. */
static void add_element(declaration *list, D3DVERTEXELEMENT9 element) {
    D3DVERTEXELEMENT9 *at = &list->elements[list->count++];
    for (; at > list->elements && at[-1].Stream == element.Stream && at[-1].Offset > element.Offset; at--)
        *at = at[-1];
    *at = element;
}

static void add_counter(xn_d9_pipeline *pipeline, declaration *list, bool is_per_instance) {
    add_element(list, (D3DVERTEXELEMENT9){.Stream = (WORD)pipeline->stream_count,
                                          .Type = D3DDECLTYPE_FLOAT1,
                                          .Usage = D3DDECLUSAGE_BLENDINDICES,
                                          .UsageIndex = is_per_instance});
    pipeline->streams[pipeline->stream_count++] =
        (xn_d9_stream){XN_D9_VERTEX_COUNTER + is_per_instance, sizeof(float), is_per_instance};
}

static xn_result add_streams(xn_d9 *d9, const xn_pipeline_desc *desc, bool per_instance,
                             xn_d9_pipeline *pipeline, declaration *list) {
    for (int slot = 0; slot <= XN_MAX_VERTEX_STREAMS; slot++) {
        xn_stream_layout layout = desc->streams[slot];
        if ((layout.instance_step && layout.stride) != per_instance) continue;
        int before = list->count;
        for (const xn_attribute *at = desc->attributes; at < desc->attributes + desc->attribute_count; at++) {
            if (at->stream != slot) continue;
            D3DVERTEXELEMENT9 element = {(WORD)pipeline->stream_count, at->offset,
                                         .Usage = D3DDECLUSAGE_TEXCOORD, .UsageIndex = at->location};
            XN_TRY(find_type(d9, at, &element.Type));
            add_element(list, element);
        }
        if (list->count == before) continue;
        if (layout.stride > d9->caps.MaxStreamStride)
            return XN_FAIL(&d9->context, XN_NOT_SUPPORTED, "the vertex stride is %u, over this adapter's %lu",
                           layout.stride, d9->caps.MaxStreamStride);
        pipeline->streams[pipeline->stream_count++] = (xn_d9_stream){slot, layout.stride, per_instance};
    }
    return XN_OK;
}

/* Instancing needs stream 0 to step with each vertex, so the counter stands there if nothing else does. */
static xn_result declare_vertices(xn_d9 *d9, const xn_pipeline_desc *desc, xn_d9_pipeline *pipeline) {
    declaration list = {0};
    XN_TRY(add_streams(d9, desc, false, pipeline, &list));
    if (pipeline->shader->reads_vertex_index || !list.count) add_counter(pipeline, &list, false);
    UINT per_vertex = pipeline->stream_count;
    XN_TRY(add_streams(d9, desc, true, pipeline, &list));
    if (pipeline->shader->reads_instance_index) add_counter(pipeline, &list, true);
    pipeline->has_instance_streams = pipeline->stream_count > per_vertex;
    add_element(&list, (D3DVERTEXELEMENT9)D3DDECL_END());
    return xn_d9_check(d9,
                       XN_D9_CALL(d9->device, CreateVertexDeclaration, list.elements, &pipeline->declaration),
                       "declaring vertices");
}

xn_result xn_d9_create_pipeline(void *renderer, const xn_pipeline_desc *desc, void **pipeline) {
    xn_d9 *d9 = renderer;
    xn_d9_pipeline made = {.shader = desc->shader, .primitive = desc->primitive};
    XN_TRY(check_states(d9, desc));
    list_states(desc, made.states);
    XN_TRY(declare_vertices(d9, desc, &made));
    if ((*pipeline = xn_duplicate(&d9->context, &made, sizeof made))) return XN_OK;
    xn_com_release(made.declaration);
    return XN_OUT_OF_MEMORY;
}

void xn_d9_destroy_pipeline(void *renderer, void *pipeline) {
    xn_com_release(((xn_d9_pipeline *)pipeline)->declaration);
    xn_release(&((xn_d9 *)renderer)->context, pipeline);
}
