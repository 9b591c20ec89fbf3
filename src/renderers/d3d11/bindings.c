/* Giving Direct3D what a draw or a dispatch uses. */
#include "renderers/d3d11/d11.h"

/* Each stage has a method of its own, with the same arguments. */
#define CALL_FOR_STAGE(d11, stage, method, ...)                                                              \
    ((stage) == XN_D11_VERTEX  ? (d11)->commands->lpVtbl->VS##method                                         \
     : (stage) == XN_D11_PIXEL ? (d11)->commands->lpVtbl->PS##method                                         \
                               : (d11)->commands->lpVtbl->CS##method)((d11)->commands, __VA_ARGS__)

static xn_result bind_uniforms(xn_d11 *d11, xn_d11_stage stage, UINT slot) {
    const xn_buffer_range *range = &d11->bound.uniforms[slot];
    xn_d11_buffer *buffer = range->buffer;
    XN_TRY(xn_d11_prepare_buffer(d11, buffer, XN_D11_UNIFORMS));
    const UINT first = (UINT)(range->offset / sizeof(xn_vec4)),
               count = (UINT)(xn_align(range->size, XN_D11_UNIFORM_ALIGNMENT) / sizeof(xn_vec4));
    CALL_FOR_STAGE(d11, stage, SetConstantBuffers1, slot, 1, &buffer->handles[XN_D11_UNIFORMS], &first,
                   &count);
    return XN_OK;
}

static xn_result bind_texture(xn_d11 *d11, xn_d11_stage stage, UINT slot) {
    ID3D11SamplerState *sampler;
    XN_TRY(xn_d11_get_sampler(d11, d11->bound.samplers[slot], &sampler));
    CALL_FOR_STAGE(d11, stage, SetSamplers, slot, 1, &sampler);
    CALL_FOR_STAGE(d11, stage, SetShaderResources, slot, 1, &d11->bound.textures[slot]->view);
    return XN_OK;
}

static xn_result bind_storage(xn_d11 *d11, xn_d11_stage stage, UINT slot) {
    xn_d11_buffer *buffer = d11->bound.storage[slot].buffer;
    XN_TRY(xn_d11_prepare_buffer(d11, buffer, XN_D11_GEOMETRY));
    CALL_FOR_STAGE(d11, stage, SetShaderResources, XN_D11_FIRST_STORAGE + slot, 1, &buffer->view);
    return XN_OK;
}

static xn_result bind_stream(xn_d11 *d11, xn_d11_stage stage, UINT slot) {
    (void)stage;
    const xn_buffer_range *range = &d11->bound.streams[slot];
    xn_d11_buffer *buffer = range->buffer;
    XN_TRY(xn_d11_prepare_buffer(d11, buffer, XN_D11_GEOMETRY));
    ID3D11DeviceContext1_IASetVertexBuffers(d11->commands, slot, 1, &buffer->handles[XN_D11_GEOMETRY],
                                            &d11->bound.pipeline->desc.streams[slot].stride,
                                            &(UINT){(UINT)range->offset});
    return XN_OK;
}

XN_INLINE xn_result bind_missing(xn_d11 *d11, xn_d11_stage stage, uint32_t used, uint32_t *given,
                                 xn_result (*bind)(xn_d11 *, xn_d11_stage, UINT)) {
    for (uint32_t slots = used & ~*given; slots; slots &= slots - 1) {
        XN_TRY(bind(d11, stage, (UINT)__builtin_ctz(slots)));
        *given |= slots & -slots;
    }
    return XN_OK;
}

xn_result xn_d11_bind_stage(xn_d11 *d11, const xn_d11_shader *shader, xn_d11_stage stage) {
    const xn_d11_shader_stage *used = &shader->stages[stage];
    __typeof__(*d11->bound.given) *given = &d11->bound.given[stage];
    XN_TRY(bind_missing(d11, stage, used->uniform_slots, &given->uniforms, bind_uniforms));
    XN_TRY(bind_missing(d11, stage, used->texture_slots, &given->textures, bind_texture));
    return bind_missing(d11, stage, used->storage_slots & ~used->written_storage_slots, &given->storage,
                        bind_storage);
}

static xn_result bind_pipeline(xn_d11 *d11) {
    static const D3D11_PRIMITIVE_TOPOLOGY topologies[] = {
        [XN_TRIANGLE_LIST] = D3D11_PRIMITIVE_TOPOLOGY_TRIANGLELIST,
        [XN_TRIANGLE_STRIP] = D3D11_PRIMITIVE_TOPOLOGY_TRIANGLESTRIP,
        [XN_LINE_LIST] = D3D11_PRIMITIVE_TOPOLOGY_LINELIST,
        [XN_LINE_STRIP] = D3D11_PRIMITIVE_TOPOLOGY_LINESTRIP,
        [XN_POINT_LIST] = D3D11_PRIMITIVE_TOPOLOGY_POINTLIST};
    const xn_d11_pipeline *pipeline = d11->bound.pipeline;
    const xn_d11_shader *shader = pipeline->desc.shader;
    XN_TRY(xn_d11_set_states(d11));
    ID3D11DeviceContext1_IASetPrimitiveTopology(d11->commands, topologies[pipeline->desc.primitive]);
    ID3D11DeviceContext1_IASetInputLayout(d11->commands, pipeline->layout);
    ID3D11DeviceContext1_VSSetShader(d11->commands, shader->stages[XN_D11_VERTEX].handle, NULL, 0);
    ID3D11DeviceContext1_PSSetShader(d11->commands, shader->stages[XN_D11_PIXEL].handle, NULL, 0);
    d11->bound.given_streams = 0; /* their strides are the pipeline's */
    d11->bound.is_pipeline_stale = false;
    return XN_OK;
}

static xn_result bind_indices(xn_d11 *d11, xn_index_type type) {
    xn_d11_bindings *bound = &d11->bound;
    DXGI_FORMAT format = type == XN_INDEX_32 ? DXGI_FORMAT_R32_UINT : DXGI_FORMAT_R16_UINT;
    if (bound->given_index_format == format) return XN_OK;
    xn_d11_buffer *buffer = bound->indices.buffer;
    XN_TRY(xn_d11_prepare_buffer(d11, buffer, XN_D11_GEOMETRY));
    ID3D11DeviceContext1_IASetIndexBuffer(d11->commands, buffer->handles[XN_D11_GEOMETRY], format,
                                          (UINT)bound->indices.offset);
    bound->given_index_format = format;
    return XN_OK;
}

xn_result xn_d11_bind_for_draw(xn_d11 *d11, const xn_draw_command *draw) {
    xn_d11_bindings *bound = &d11->bound;
    const xn_d11_shader *shader = bound->pipeline->desc.shader;
    if (bound->is_pipeline_stale) XN_TRY(bind_pipeline(d11));
    XN_TRY(
        bind_missing(d11, XN_D11_VERTEX, bound->pipeline->stream_slots, &bound->given_streams, bind_stream));
    if (draw->indexed) XN_TRY(bind_indices(d11, draw->index_type));
    XN_TRY(xn_d11_bind_stage(d11, shader, XN_D11_VERTEX));
    return xn_d11_bind_stage(d11, shader, XN_D11_PIXEL);
}

/* Uniforms too: Wine 10 keeps a stage on a buffer's old memory if another stage first reads the new. */
static void unbind_stage(xn_d11 *d11, xn_d11_stage stage) {
    static ID3D11ShaderResourceView *const no_views[XN_D11_RESOURCES];
    static ID3D11Buffer *const no_uniforms[XN_MAX_UNIFORM_SLOTS];
    CALL_FOR_STAGE(d11, stage, SetShaderResources, 0, XN_D11_RESOURCES, no_views);
    CALL_FOR_STAGE(d11, stage, SetConstantBuffers, 0, XN_MAX_UNIFORM_SLOTS, no_uniforms);
}

void xn_d11_unbind(xn_d11 *d11) {
    static ID3D11Buffer *const no_buffers[XN_D11_STREAMS];
    static const UINT zeros[XN_D11_STREAMS];
    if (!d11->bound.pipeline) {
        unbind_stage(d11, XN_D11_COMPUTE);
    } else {
        unbind_stage(d11, XN_D11_VERTEX);
        unbind_stage(d11, XN_D11_PIXEL);
        ID3D11DeviceContext1_IASetVertexBuffers(d11->commands, 0, XN_D11_STREAMS, no_buffers, zeros, zeros);
        ID3D11DeviceContext1_IASetIndexBuffer(d11->commands, NULL, DXGI_FORMAT_UNKNOWN, 0);
    }
    d11->bound = (xn_d11_bindings){0};
}
