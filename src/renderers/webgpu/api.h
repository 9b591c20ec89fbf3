/* The functions of wgpu-native, which is loaded at run time. */
#ifndef XN_RENDERERS_WEBGPU_API_H
#define XN_RENDERERS_WEBGPU_API_H

#include <wgpu.h>

/* Each major version lays the structs out anew, and its headers do not give its number. */
enum { XN_WG_MAJOR_VERSION = 27 };
#ifdef WGPU_INSTANCE_DESCRIPTOR_INIT
#error "these headers are from a later version of wgpu-native than 27"
#endif

/* clang-format off */
#define XN_WG_FUNCTIONS(X)                                                                                   \
    X(AdapterGetInfo) X(AdapterGetLimits) X(AdapterHasFeature) X(AdapterInfoFreeMembers) X(AdapterRelease)   \
    X(AdapterRequestDevice) X(BindGroupLayoutRelease) X(BindGroupRelease) X(BufferGetConstMappedRange)       \
    X(BufferMapAsync) X(BufferRelease) X(BufferUnmap) X(CommandBufferRelease)                                \
    X(CommandEncoderBeginComputePass) X(CommandEncoderBeginRenderPass) X(CommandEncoderCopyBufferToBuffer)   \
    X(CommandEncoderCopyTextureToBuffer) X(CommandEncoderCopyTextureToTexture) X(CommandEncoderFinish)       \
    X(CommandEncoderRelease) X(CommandEncoderResolveQuerySet) X(ComputePassEncoderDispatchWorkgroups)        \
    X(ComputePassEncoderEnd) X(ComputePassEncoderRelease) X(ComputePassEncoderSetBindGroup)                  \
    X(ComputePassEncoderSetPipeline) X(ComputePipelineRelease) X(CreateInstance) X(DeviceCreateBindGroup)    \
    X(DeviceCreateBindGroupLayout) X(DeviceCreateBuffer) X(DeviceCreateCommandEncoder)                       \
    X(DeviceCreateComputePipeline) X(DeviceCreatePipelineLayout) X(DeviceCreateQuerySet)                     \
    X(DeviceCreateRenderPipeline) X(DeviceCreateSampler) X(DeviceCreateShaderModule) X(DeviceCreateTexture)  \
    X(DeviceGetQueue) X(DevicePoll) X(DeviceRelease) X(InstanceCreateSurface) X(InstanceRequestAdapter)      \
    X(PipelineLayoutRelease) X(QuerySetRelease) X(QueueGetTimestampPeriod) X(QueueOnSubmittedWorkDone)       \
    X(QueueRelease) X(QueueSubmitForIndex) X(QueueWriteBuffer) X(QueueWriteTexture)                          \
    X(RenderPassEncoderBeginOcclusionQuery) X(RenderPassEncoderDraw) X(RenderPassEncoderDrawIndexed)         \
    X(RenderPassEncoderDrawIndexedIndirect) X(RenderPassEncoderDrawIndirect) X(RenderPassEncoderEnd)         \
    X(RenderPassEncoderEndOcclusionQuery) X(RenderPassEncoderRelease) X(RenderPassEncoderSetBindGroup)       \
    X(RenderPassEncoderSetBlendConstant) X(RenderPassEncoderSetIndexBuffer) X(RenderPassEncoderSetPipeline)  \
    X(RenderPassEncoderSetScissorRect) X(RenderPassEncoderSetStencilReference)                               \
    X(RenderPassEncoderSetVertexBuffer) X(RenderPassEncoderSetViewport) X(RenderPipelineGetBindGroupLayout)  \
    X(RenderPipelineRelease) X(SamplerRelease) X(ShaderModuleRelease) X(SurfaceCapabilitiesFreeMembers)      \
    X(SurfaceConfigure) X(SurfaceGetCapabilities) X(SurfaceGetCurrentTexture) X(SurfacePresent)              \
    X(SurfaceRelease) X(TextureCreateView) X(TextureRelease) X(TextureViewRelease)
/* clang-format on */

typedef struct xn_wg_api {
#define XN_WG_MEMBER(name) __typeof__(wgpu##name) *name; /* NOLINT(bugprone-macro-parentheses) */
    XN_WG_FUNCTIONS(XN_WG_MEMBER)
#undef XN_WG_MEMBER
} xn_wg_api;

#endif
