/* Pipelines and their input layouts. */
#include "renderers/d3d11/d11.h"

static xn_result make_layout(xn_d11 *d11, xn_d11_pipeline *pipeline) {
    const xn_pipeline_desc *desc = &pipeline->desc;
    D3D11_INPUT_ELEMENT_DESC elements[XN_MAX_ATTRIBUTES];
    for (int i = 0; i < desc->attribute_count; i++) {
        const xn_attribute *attribute = &desc->attributes[i];
        uint32_t step = desc->streams[attribute->stream].instance_step;
        elements[i] =
            (D3D11_INPUT_ELEMENT_DESC){"TEXCOORD",
                                       attribute->location,
                                       xn_d11_vertex_format(attribute),
                                       attribute->stream,
                                       attribute->offset,
                                       step ? D3D11_INPUT_PER_INSTANCE_DATA : D3D11_INPUT_PER_VERTEX_DATA,
                                       step};
    }
    ID3D10Blob *code = ((const xn_d11_shader *)desc->shader)->vertex_code;
    return xn_d11_check(d11,
                        ID3D11Device_CreateInputLayout(d11->device, elements, (UINT)desc->attribute_count,
                                                       ID3D10Blob_GetBufferPointer(code),
                                                       ID3D10Blob_GetBufferSize(code), &pipeline->layout),
                        "making an input layout");
}

xn_result xn_d11_create_pipeline(void *renderer, const xn_pipeline_desc *desc, void **pipeline) {
    xn_d11 *d11 = renderer;
    if (desc->covers_whole_pixels && !xn_draws_lines(desc))
        return XN_FAIL(
            &d11->context, XN_NOT_SUPPORTED,
            "Direct3D 11 cannot switch multisampling off for triangles or points in a multisampled target");
    xn_d11_pipeline made = {.desc = *desc, .stream_slots = xn_stream_slots(desc)};
    if (desc->attribute_count) XN_TRY(make_layout(d11, &made));
    if ((*pipeline = xn_duplicate(&d11->context, &made, sizeof made))) return XN_OK;
    xn_com_release(made.layout);
    return XN_OUT_OF_MEMORY;
}

void xn_d11_destroy_pipeline(void *renderer, void *pipeline) {
    xn_com_release(((xn_d11_pipeline *)pipeline)->layout);
    xn_release(&((xn_d11 *)renderer)->context, pipeline);
}
