/* Scaled copies, for mips and the window. WebGPU has none, so they are drawn. */
#include "renderers/webgpu/wg.h"

/* One triangle covers the viewport. The instance is the slice of a volume that is drawn. */
static const char SOURCE[] =
    "struct Corner { @builtin(position) place: vec4f, @location(0) uv: vec2f,"
    "                @location(1) @interpolate(flat) slice: u32 }\n"
    "@group(0) @binding(0) var picture: texture_2d<f32>;\n"
    "@group(0) @binding(0) var volume: texture_3d<f32>;\n"
    "@group(0) @binding(1) var reader: sampler;\n"
    "@vertex fn main(@builtin(vertex_index) i: u32, @builtin(instance_index) slice: u32) -> Corner {\n"
    "    let uv = vec2f(f32(i & 1) * 2, f32(i & 2));\n"
    "    return Corner(vec4f(uv.x * 2 - 1, 1 - uv.y * 2, 0, 1), uv, slice);\n"
    "}\n"
    "@fragment fn fill() -> @location(0) vec4f { return vec4f(1); }\n"
    "@fragment fn copy(at: Corner) -> @location(0) vec4f {\n"
    "    return textureSampleLevel(picture, reader, at.uv, 0);\n"
    "}\n"
    "@fragment fn halve(at: Corner) -> @location(0) vec4f {\n"
    "    let w = f32(2 * at.slice + 1) / f32(textureDimensions(volume).z);\n"
    "    return textureSampleLevel(volume, reader, vec3f(at.uv, w), 0);\n"
    "}\n";

xn_result xn_wg_open_blitter(xn_wg *wg) {
    const WGPUShaderSourceWGSL source = {{.sType = WGPUSType_ShaderSourceWGSL}, {SOURCE, sizeof SOURCE - 1}};
    wg->blitter.module = wg->api.DeviceCreateShaderModule(
        wg->device, &(WGPUShaderModuleDescriptor){.nextInChain = &source.chain});
    for (int linear = 0; linear < 2; linear++)
        wg->blitter.samplers[linear] =
            xn_wg_make_sampler(wg, &(xn_sampler_desc){{XN_ADDRESS_CLAMP, XN_ADDRESS_CLAMP, XN_ADDRESS_CLAMP},
                                                      .linear_min = linear,
                                                      .linear_mag = linear});
    return xn_wg_check(wg, "making the shader that scales");
}

static void release_pipeline(void *renderer, void *pipeline) {
    ((xn_wg *)renderer)->api.RenderPipelineRelease(pipeline);
}

void xn_wg_free_blitter(xn_wg *wg) {
    xn_map_free(&wg->context, &wg->blitter.pipelines, release_pipeline, wg);
    XN_WG_RELEASE(wg, ShaderModule, wg->blitter.module);
    for (int linear = 0; linear < 2; linear++) XN_WG_RELEASE(wg, Sampler, wg->blitter.samplers[linear]);
}

static WGPURenderPipeline make_pipeline(xn_wg *wg, const char *entry, const WGPUColorTargetState *target) {
    const WGPUFragmentState fragment = {.module = wg->blitter.module,
                                        .entryPoint = {entry, WGPU_STRLEN},
                                        .targetCount = 1,
                                        .targets = target};
    const WGPURenderPipelineDescriptor info = {
        .vertex = {.module = wg->blitter.module, .entryPoint = XN_WG_MAIN},
        .primitive = {.topology = WGPUPrimitiveTopology_TriangleList,
                      .frontFace = WGPUFrontFace_CW,
                      .cullMode = WGPUCullMode_None},
        .multisample = {.count = 1, .mask = UINT32_MAX},
        .fragment = &fragment};
    return wg->api.DeviceCreateRenderPipeline(wg->device, &info);
}

WGPURenderPipeline xn_wg_make_fill(xn_wg *wg, const WGPUColorTargetState *target) {
    return make_pipeline(wg, "fill", target);
}

static xn_result get_pipeline(xn_wg *wg, const xn_wg_blit *blit, WGPURenderPipeline *pipeline) {
    const uint32_t key[] = {blit->format, blit->is_volume, blit->is_opaque};
    if ((*pipeline = xn_map_find(&wg->blitter.pipelines, key, sizeof key))) return XN_OK;
    const WGPUColorTargetState target = {.format = blit->format,
                                         .writeMask = WGPUColorWriteMask_All &
                                                      ~(blit->is_opaque ? WGPUColorWriteMask_Alpha : 0)};
    *pipeline = make_pipeline(wg, blit->is_volume ? "halve" : "copy", &target);
    xn_result result = xn_wg_check(wg, "making a pipeline that scales");
    if (result == XN_OK)
        result = xn_map_add(&wg->context, &wg->blitter.pipelines, key, sizeof key, *pipeline);
    if (result != XN_OK) wg->api.RenderPipelineRelease(*pipeline);
    return result;
}

xn_result xn_wg_draw_blit(xn_wg *wg, const xn_wg_blit *blit) {
    const xn_wg_api *api = &wg->api;
    WGPURenderPipeline pipeline;
    XN_TRY(get_pipeline(wg, blit, &pipeline));
    const WGPUBindGroupEntry entries[] = {{.textureView = blit->source},
                                          {.binding = 1, .sampler = wg->blitter.samplers[blit->is_linear]}};
    WGPUBindGroupLayout layout = api->RenderPipelineGetBindGroupLayout(pipeline, 0);
    WGPUBindGroup group = api->DeviceCreateBindGroup(
        wg->device,
        &(WGPUBindGroupDescriptor){.layout = layout, .entryCount = XN_COUNT_OF(entries), .entries = entries});
    const WGPURenderPassColorAttachment target = {.view = blit->target,
                                                  .depthSlice = blit->is_volume ? blit->slice
                                                                                : WGPU_DEPTH_SLICE_UNDEFINED,
                                                  .loadOp = WGPULoadOp_Clear,
                                                  .storeOp = WGPUStoreOp_Store,
                                                  .clearValue.a = 1};
    WGPURenderPassEncoder pass = api->CommandEncoderBeginRenderPass(
        xn_wg_encoder(wg),
        &(WGPURenderPassDescriptor){.colorAttachmentCount = 1, .colorAttachments = &target});
    api->RenderPassEncoderSetPipeline(pass, pipeline);
    api->RenderPassEncoderSetBindGroup(pass, 0, group, 0, NULL);
    api->RenderPassEncoderSetViewport(pass, blit->area.x, blit->area.y, blit->area.z, blit->area.w, 0, 1);
    api->RenderPassEncoderDraw(pass, 3, 1, 0, blit->slice);
    api->RenderPassEncoderEnd(pass);
    api->RenderPassEncoderRelease(pass);
    api->BindGroupRelease(group);
    api->BindGroupLayoutRelease(layout);
    return XN_OK;
}

/* Half of an odd side sticks out of the level, which leaves the last texel out of the average. */
static xn_result draw_level(xn_wg *wg, const xn_wg_texture *texture, int level, int face) {
    xn_rect above = xn_whole_level(&texture->desc, level - 1, face).rect;
    xn_wg_blit blit = {.source = xn_wg_view_level(wg, texture, level - 1, face),
                       .target = xn_wg_view_level(wg, texture, level, face),
                       .format = xn_wg_format(texture->desc.format),
                       .is_volume = texture->desc.kind == XN_TEXTURE_VOLUME,
                       .is_linear = true,
                       .area = {0, 0, (float)XN_MAX(above.width, 2) / 2, (float)XN_MAX(above.height, 2) / 2}};
    xn_result result = XN_OK;
    for (; (int)blit.slice < xn_whole_level(&texture->desc, level, face).depth && result == XN_OK;
         blit.slice++)
        result = xn_wg_draw_blit(wg, &blit);
    wg->api.TextureViewRelease(blit.source);
    wg->api.TextureViewRelease(blit.target);
    return result;
}

xn_result xn_wg_generate_mips(xn_wg *wg, xn_wg_texture *texture) {
    texture->used_in = wg->batch;
    for (int level = 1; level < texture->desc.levels; level++)
        for (int face = 0; face < xn_faces_of(&texture->desc); face++)
            XN_TRY(draw_level(wg, texture, level, face));
    return XN_OK;
}
