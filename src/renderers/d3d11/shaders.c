/* Shaders, compiled from HLSL. */
#include "renderers/d3d11/d11.h"

static HRESULT create_stage(const xn_d11 *d11, xn_d11_stage stage, ID3D10Blob *bytecode, void **handle) {
    const void *code = ID3D10Blob_GetBufferPointer(bytecode);
    size_t size = ID3D10Blob_GetBufferSize(bytecode);
    if (stage == XN_D11_VERTEX)
        return ID3D11Device_CreateVertexShader(d11->device, code, size, NULL, (ID3D11VertexShader **)handle);
    if (stage == XN_D11_PIXEL)
        return ID3D11Device_CreatePixelShader(d11->device, code, size, NULL, (ID3D11PixelShader **)handle);
    return ID3D11Device_CreateComputeShader(d11->device, code, size, NULL, (ID3D11ComputeShader **)handle);
}

static xn_result fill_stage(xn_d11 *d11, const char *name, const xn_stage_desc *desc, xn_d11_stage stage,
                            xn_d11_shader *shader) {
    static const char *const profiles[XN_D11_STAGES] = {"vs_5_0", "ps_5_0", "cs_5_0"};
    if (!desc->code) return XN_OK;
    shader->stages[stage] = (xn_d11_shader_stage){NULL,
                                                  desc->uniform_slots,
                                                  desc->texture_slots,
                                                  desc->storage_slots,
                                                  desc->written_storage_slots,
                                                  desc->image_slots};
    ID3D10Blob *bytecode;
    XN_TRY(xn_d11_compile(&d11->context, name, desc->code, profiles[stage], &bytecode));
    HRESULT status = create_stage(d11, stage, bytecode, &shader->stages[stage].handle);
    if (stage == XN_D11_VERTEX)
        shader->vertex_code = bytecode;
    else
        xn_com_release(bytecode);
    return xn_d11_check(d11, status, "making a shader");
}

static xn_result check_writable(xn_d11 *d11, const xn_shader_desc *desc) {
    int count = __builtin_popcount(desc->compute.written_storage_slots) +
                __builtin_popcount(desc->compute.image_slots);
    if (count <= D3D11_PS_CS_UAV_REGISTER_COUNT ||
        ID3D11Device_GetFeatureLevel(d11->device) > D3D_FEATURE_LEVEL_11_0)
        return XN_OK;
    return XN_FAIL(
        &d11->context, XN_NOT_SUPPORTED,
        "effect '%s' has %d images and written storage buffers, over feature level 11_0's limit of %d",
        desc->name, count, D3D11_PS_CS_UAV_REGISTER_COUNT);
}

/* Every adapter reads Single images, and most since 2015 the others. */
static xn_result check_readable(xn_d11 *d11, const xn_shader_desc *desc) {
    for (uint32_t slots = desc->compute.read_image_slots; slots; slots &= slots - 1) {
        xn_format format = desc->compute.image_formats[__builtin_ctz(slots)];
        D3D11_FEATURE_DATA_FORMAT_SUPPORT2 has = {.InFormat = xn_d11_format(format)};
        if (SUCCEEDED(ID3D11Device_CheckFeatureSupport(d11->device, D3D11_FEATURE_FORMAT_SUPPORT2, &has,
                                                       sizeof has)) &&
            !(has.OutFormatSupport2 & D3D11_FORMAT_SUPPORT2_UAV_TYPED_LOAD))
            return XN_FAIL(&d11->context, XN_NOT_SUPPORTED,
                           "effect '%s' reads a %s image, which this adapter can only write", desc->name,
                           xn_format_name(format));
    }
    return XN_OK;
}

static xn_result fill_shader(xn_d11 *d11, const xn_shader_desc *desc, xn_d11_shader *shader) {
    XN_TRY(check_writable(d11, desc));
    XN_TRY(check_readable(d11, desc));
    XN_TRY(fill_stage(d11, desc->name, &desc->vertex, XN_D11_VERTEX, shader));
    XN_TRY(fill_stage(d11, desc->name, &desc->fragment, XN_D11_PIXEL, shader));
    return fill_stage(d11, desc->name, &desc->compute, XN_D11_COMPUTE, shader);
}

xn_result xn_d11_create_shader(void *renderer, const xn_shader_desc *desc, void **shader) {
    xn_d11 *d11 = renderer;
    xn_d11_shader *made = xn_allocate_zeroed(&d11->context, sizeof *made);
    xn_result result = made ? fill_shader(d11, desc, made) : XN_OUT_OF_MEMORY;
    if (result == XN_OK)
        *shader = made;
    else if (made)
        xn_d11_destroy_shader(d11, made);
    return result;
}

void xn_d11_destroy_shader(void *renderer, void *shader) {
    xn_d11_shader *dying = shader;
    for (xn_d11_stage stage = 0; stage < XN_D11_STAGES; stage++) xn_com_release(dying->stages[stage].handle);
    xn_com_release(dying->vertex_code);
    xn_release(&((xn_d11 *)renderer)->context, dying);
}
