/* WebGPU's names for formats and comparisons. */
#include "renderers/webgpu/wg.h"

WGPUTextureFormat xn_wg_format(xn_format format) {
    static const uint32_t formats[XN_FORMAT_COUNT] = {
        [XN_FORMAT_COLOR] = WGPUTextureFormat_RGBA8Unorm,
        [XN_FORMAT_DXT1] = WGPUTextureFormat_BC1RGBAUnorm,
        [XN_FORMAT_DXT3] = WGPUTextureFormat_BC2RGBAUnorm,
        [XN_FORMAT_DXT5] = WGPUTextureFormat_BC3RGBAUnorm,
        [XN_FORMAT_NORMALIZED_BYTE2] = WGPUTextureFormat_RG8Snorm,
        [XN_FORMAT_NORMALIZED_BYTE4] = WGPUTextureFormat_RGBA8Snorm,
        [XN_FORMAT_RGBA1010102] = WGPUTextureFormat_RGB10A2Unorm,
        [XN_FORMAT_RG32] = WGPUNativeTextureFormat_Rg16Unorm,
        [XN_FORMAT_RGBA64] = WGPUNativeTextureFormat_Rgba16Unorm,
        [XN_FORMAT_SINGLE] = WGPUTextureFormat_R32Float,
        [XN_FORMAT_VECTOR2] = WGPUTextureFormat_RG32Float,
        [XN_FORMAT_VECTOR4] = WGPUTextureFormat_RGBA32Float,
        [XN_FORMAT_HALF_SINGLE] = WGPUTextureFormat_R16Float,
        [XN_FORMAT_HALF_VECTOR2] = WGPUTextureFormat_RG16Float,
        [XN_FORMAT_HALF_VECTOR4] = WGPUTextureFormat_RGBA16Float,
        [XN_FORMAT_HDR_BLENDABLE] = WGPUTextureFormat_RGBA16Float,
        [XN_FORMAT_COLOR_BGRA] = WGPUTextureFormat_BGRA8Unorm,
        [XN_FORMAT_COLOR_SRGB] = WGPUTextureFormat_RGBA8UnormSrgb,
        [XN_FORMAT_DXT5_SRGB] = WGPUTextureFormat_BC3RGBAUnormSrgb,
        [XN_FORMAT_BC7] = WGPUTextureFormat_BC7RGBAUnorm,
        [XN_FORMAT_BC7_SRGB] = WGPUTextureFormat_BC7RGBAUnormSrgb,
        [XN_FORMAT_BYTE] = WGPUTextureFormat_R8Unorm,
        [XN_FORMAT_USHORT] = WGPUNativeTextureFormat_R16Unorm};
    return (WGPUTextureFormat)formats[format];
}

WGPUTextureFormat xn_wg_depth_format(xn_depth_format format) {
    static const WGPUTextureFormat formats[] = {[XN_DEPTH_FORMAT_16] = WGPUTextureFormat_Depth16Unorm,
                                                [XN_DEPTH_FORMAT_24] = WGPUTextureFormat_Depth24Plus,
                                                [XN_DEPTH_FORMAT_24_STENCIL_8] =
                                                    WGPUTextureFormat_Depth24PlusStencil8};
    return formats[format];
}

WGPUVertexFormat xn_wg_vertex_format(const xn_attribute *attribute) {
    static const WGPUVertexFormat formats[][4] = {
        [XN_FLOAT32] = {WGPUVertexFormat_Float32, WGPUVertexFormat_Float32x2, WGPUVertexFormat_Float32x3,
                        WGPUVertexFormat_Float32x4},
        [XN_UNORM8] = {[3] = WGPUVertexFormat_Unorm8x4},
        [XN_UINT8] = {[3] = WGPUVertexFormat_Uint8x4},
        [XN_INT16] = {[1] = WGPUVertexFormat_Sint16x2, [3] = WGPUVertexFormat_Sint16x4},
        [XN_SNORM16] = {[1] = WGPUVertexFormat_Snorm16x2, [3] = WGPUVertexFormat_Snorm16x4},
        [XN_FLOAT16] = {[1] = WGPUVertexFormat_Float16x2, [3] = WGPUVertexFormat_Float16x4},
        [XN_UINT32] = {WGPUVertexFormat_Uint32, WGPUVertexFormat_Uint32x2, WGPUVertexFormat_Uint32x3,
                       WGPUVertexFormat_Uint32x4}};
    return formats[attribute->type][attribute->components - 1];
}

WGPUCompareFunction xn_wg_comparison(xn_compare compare) {
    static const WGPUCompareFunction comparisons[] = {[XN_COMPARE_ALWAYS] = WGPUCompareFunction_Always,
                                                      [XN_COMPARE_NEVER] = WGPUCompareFunction_Never,
                                                      [XN_COMPARE_LESS] = WGPUCompareFunction_Less,
                                                      [XN_COMPARE_LESS_EQUAL] = WGPUCompareFunction_LessEqual,
                                                      [XN_COMPARE_EQUAL] = WGPUCompareFunction_Equal,
                                                      [XN_COMPARE_GREATER_EQUAL] =
                                                          WGPUCompareFunction_GreaterEqual,
                                                      [XN_COMPARE_GREATER] = WGPUCompareFunction_Greater,
                                                      [XN_COMPARE_NOT_EQUAL] = WGPUCompareFunction_NotEqual};
    return comparisons[compare];
}
