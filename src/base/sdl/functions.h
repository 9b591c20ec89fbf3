/* The functions of SDL 3.2 that Xenna calls. */
#ifndef XN_BASE_SDL_FUNCTIONS_H
#define XN_BASE_SDL_FUNCTIONS_H

/* clang-format off */
#define XN_SDL_FUNCTIONS(X)                                                                                  \
    X(AcquireGPUCommandBuffer) X(AddEventWatch) X(BeginGPUComputePass) X(BeginGPUCopyPass)                   \
    X(BeginGPURenderPass) X(BindGPUComputePipeline) X(BindGPUComputeSamplers) X(BindGPUFragmentSamplers)     \
    X(BindGPUFragmentStorageBuffers) X(BindGPUGraphicsPipeline) X(BindGPUIndexBuffer)                        \
    X(BindGPUVertexBuffers) X(BindGPUVertexSamplers) X(BindGPUVertexStorageBuffers) X(BlitGPUTexture)        \
    X(ClaimWindowForGPUDevice) X(CloseGamepad) X(ComposeCustomBlendMode) X(ConvertPixels)                    \
    X(CopyGPUBufferToBuffer) X(CopyGPUTextureToTexture) X(CreateGPUBuffer) X(CreateGPUComputePipeline)       \
    X(CreateGPUDeviceWithProperties) X(CreateGPUGraphicsPipeline) X(CreateGPUSampler) X(CreateGPUShader)     \
    X(CreateGPUTexture) X(CreateGPUTransferBuffer) X(CreateProperties) X(CreateRenderer) X(CreateTexture)    \
    X(CreateWindow) X(DestroyGPUDevice) X(DestroyProperties) X(DestroyRenderer) X(DestroySurface)            \
    X(DestroyTexture) X(DestroyWindow) X(DispatchGPUCompute) X(DownloadFromGPUBuffer)                        \
    X(DownloadFromGPUTexture) X(DrawGPUIndexedPrimitives) X(DrawGPUIndexedPrimitivesIndirect)                \
    X(DrawGPUPrimitives) X(DrawGPUPrimitivesIndirect) X(EndGPUComputePass) X(EndGPUCopyPass)                 \
    X(EndGPURenderPass) X(FlushRenderer) X(GL_CreateContext) X(GL_DestroyContext) X(GL_GetAttribute)         \
    X(GL_GetCurrentContext) X(GL_GetCurrentWindow) X(GL_GetProcAddress) X(GL_LoadLibrary) X(GL_MakeCurrent)  \
    X(GL_ResetAttributes) X(GL_SetAttribute) X(GL_SetSwapInterval) X(GL_SwapWindow)                          \
    X(GPUSupportsProperties) X(GPUTextureSupportsFormat) X(GPUTextureSupportsSampleCount)                    \
    X(GetBooleanProperty) X(GetCurrentDisplayMode) X(GetCurrentVideoDriver) X(GetDisplayForWindow)           \
    X(GetError) X(GetGPUDeviceDriver) X(GetGPUShaderFormats) X(GetGamepadID) X(GetGlobalProperties)          \
    X(GetHint) X(GetNumberProperty) X(GetPointerProperty) X(GetRenderVSync) X(GetRendererName)               \
    X(GetRendererProperties) X(GetStringProperty) X(GetTextureScaleMode) X(GetVersion)                       \
    X(GetWindowDisplayScale) X(GetWindowFlags) X(GetWindowFromID) X(GetWindowID) X(GetWindowPixelDensity)    \
    X(GetWindowProperties) X(GetWindowSizeInPixels) X(GetWindowSurface) X(InitSubSystem)                     \
    X(MapGPUTransferBuffer) X(OpenGamepad) X(PollEvent) X(PushGPUComputeUniformData)                         \
    X(PushGPUFragmentUniformData) X(PushGPUVertexUniformData) X(QueryGPUFence) X(QuitSubSystem)              \
    X(ReleaseGPUBuffer) X(ReleaseGPUComputePipeline) X(ReleaseGPUFence) X(ReleaseGPUGraphicsPipeline)        \
    X(ReleaseGPUSampler) X(ReleaseGPUShader) X(ReleaseGPUTexture) X(ReleaseGPUTransferBuffer)                \
    X(ReleaseWindowFromGPUDevice) X(RemoveEventWatch) X(RenderClear) X(RenderGeometryRaw) X(RenderPresent)   \
    X(RenderReadPixels) X(ResetHint) X(SetBooleanProperty) X(SetGPUBlendConstants) X(SetGPUScissor)          \
    X(SetGPUStencilReference) X(SetGPUSwapchainParameters) X(SetGPUViewport) X(SetHintWithPriority)          \
    X(SetPointerProperty) X(SetRenderClipRect) X(SetRenderDrawBlendMode) X(SetRenderDrawColorFloat)          \
    X(SetRenderTarget) X(SetRenderVSync) X(SetTextureBlendMode) X(SetTextureScaleMode)                       \
    X(SetWindowFullscreen) X(SetWindowSize) X(StartTextInput) X(SubmitGPUCommandBuffer)                      \
    X(SubmitGPUCommandBufferAndAcquireFence) X(SyncWindow) X(UnmapGPUTransferBuffer) X(UpdateTexture)        \
    X(UpdateWindowSurface) X(UploadToGPUBuffer) X(UploadToGPUTexture) X(Vulkan_CreateSurface)                \
    X(Vulkan_DestroySurface) X(Vulkan_GetInstanceExtensions) X(WaitAndAcquireGPUSwapchainTexture)            \
    X(WaitForGPUFences) X(WasInit) X(WindowSupportsGPUPresentMode)
/* clang-format on */

#endif
