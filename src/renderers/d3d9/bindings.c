/* Giving the device a draw's states, constants and textures. */
#include "base/texels.h"
#include "renderers/d3d9/d9.h"

#include <string.h>

enum { VERTEX_STAGE, PIXEL_STAGE };

void xn_d9_set_state(xn_d9 *d9, D3DRENDERSTATETYPE name, DWORD value) {
    if (d9->applied.states[name] == value + UINT64_C(1)) return;
    d9->applied.states[name] = value + UINT64_C(1);
    XN_D9_CALL(d9->device, SetRenderState, name, value);
}

void xn_d9_set_pipeline(xn_d9 *d9, const xn_d9_pipeline *pipeline) {
    xn_d9_bindings *bound = &d9->bound;
    for (const xn_d9_state *state = pipeline->states; state->name; state++)
        xn_d9_set_state(d9, state->name, state->value);
    XN_D9_CALL(d9->device, SetVertexDeclaration, pipeline->declaration);
    if (!bound->pipeline || bound->pipeline->shader != pipeline->shader) {
        XN_D9_CALL(d9->device, SetVertexShader, pipeline->shader->vertex_code);
        XN_D9_CALL(d9->device, SetPixelShader, pipeline->shader->pixel_code);
        bound->new_uniforms = bound->new_textures = UINT32_MAX;
    }
    bound->pipeline = pipeline;
}

static void copy_run(const xn_constant_run *run, xn_buffer_range block, float *registers) {
    size_t words = block.size / sizeof(float);
    size_t count = run->source < words ? XN_MIN(run->count, words - run->source) : 0;
    if (!count) return;
    const int32_t *source = (const int32_t *)xn_d9_bytes(block) + run->source;
    if (!run->is_integer) memcpy(registers + run->target, source, count * sizeof(float));
    for (size_t i = 0; run->is_integer && i < count; i++) registers[run->target + i] = (float)source[i];
}

static void set_constants(xn_d9 *d9, const xn_d9_stage *stage, int which) {
    float *registers = d9->applied.registers[which];
    UINT first = XN_D9_REGISTERS, end = 0;
    for (const xn_constant_run *run = stage->constants; run < stage->constants + stage->constant_count;
         run++) {
        if (!(d9->bound.new_uniforms >> run->slot & 1)) continue;
        copy_run(run, d9->bound.uniforms[run->slot], registers);
        first = XN_MIN(first, run->target / 4);
        end = XN_MAX(end, (run->target + run->count + 3) / 4);
    }
    const IDirect3DDevice9ExVtbl *calls = d9->device->lpVtbl;
    if (end)
        (which == VERTEX_STAGE ? calls->SetVertexShaderConstantF : calls->SetPixelShaderConstantF)(
            d9->device, first, registers + (size_t)first * 4, end - first);
}

static DWORD device_sampler(int number) {
    return (DWORD)(number < XN_MAX_TEXTURE_SLOTS ? number
                                                 : D3DVERTEXTEXTURESAMPLER0 + number - XN_MAX_TEXTURE_SLOTS);
}

static DWORD filter(bool linear) { return linear ? D3DTEXF_LINEAR : D3DTEXF_POINT; }

static void set_sampler_states(xn_d9 *d9, DWORD at, const xn_sampler_desc *sampler) {
    static const D3DTEXTUREADDRESS modes[] = {[XN_ADDRESS_WRAP] = D3DTADDRESS_WRAP,
                                              [XN_ADDRESS_CLAMP] = D3DTADDRESS_CLAMP,
                                              [XN_ADDRESS_MIRROR] = D3DTADDRESS_MIRROR};
    IDirect3DDevice9Ex *device = d9->device;
    DWORD anisotropy = XN_MIN((DWORD)sampler->anisotropy, d9->caps.MaxAnisotropy);
    for (int axis = 0; axis < 3; axis++)
        XN_D9_CALL(device, SetSamplerState, at, (D3DSAMPLERSTATETYPE)(D3DSAMP_ADDRESSU + axis),
                   modes[sampler->address[axis]]);
    XN_D9_CALL(device, SetSamplerState, at, D3DSAMP_MINFILTER,
               anisotropy > 1 ? D3DTEXF_ANISOTROPIC : filter(sampler->linear_min));
    XN_D9_CALL(device, SetSamplerState, at, D3DSAMP_MAGFILTER, filter(sampler->linear_mag));
    XN_D9_CALL(device, SetSamplerState, at, D3DSAMP_MIPFILTER, filter(sampler->linear_mip));
    XN_D9_CALL(device, SetSamplerState, at, D3DSAMP_MAXANISOTROPY, XN_MAX(anisotropy, 1));
    XN_D9_CALL(device, SetSamplerState, at, D3DSAMP_MAXMIPLEVEL, (DWORD)sampler->min_level);
}

xn_result xn_d9_set_sampler(xn_d9 *d9, int number, xn_d9_sampling sampling) {
    xn_d9_texture *texture = sampling.texture;
    if (texture->copy_is_newer) {
        XN_TRY(xn_d9_check(d9, XN_D9_CALL(d9->device, UpdateTexture, texture->copy, texture->sampled),
                           "sending a texture to the GPU"));
        texture->copy_is_newer = false;
    }
    DWORD at = device_sampler(number);
    XN_D9_CALL(d9->device, SetTexture, at, texture->sampled);
    XN_D9_CALL(d9->device, SetSamplerState, at, D3DSAMP_SRGBTEXTURE,
               xn_format_layouts[texture->desc.format].is_srgb);
    if (d9->applied.sampler_states[number] != sampling.sampler) set_sampler_states(d9, at, sampling.sampler);
    d9->applied.sampler_states[number] = sampling.sampler;
    d9->applied.samplers |= 1u << number;
    return XN_OK;
}

static xn_result set_vertex_textures(xn_d9 *d9, uint32_t slots) {
    for (int number = XN_MAX_TEXTURE_SLOTS; slots; slots &= slots - 1, number++) {
        xn_d9_sampling sampling = d9->bound.textures[__builtin_ctz(slots)];
        xn_format format = sampling.texture->desc.format;
        if (!(d9->vertex_texture_formats >> format & 1))
            return XN_FAIL(&d9->context, XN_NOT_SUPPORTED,
                           "this adapter's vertex shaders cannot sample format %s", xn_format_name(format));
        XN_TRY(xn_d9_set_sampler(d9, number, sampling));
    }
    return XN_OK;
}

xn_result xn_d9_apply_bindings(xn_d9 *d9) {
    xn_d9_bindings *bound = &d9->bound;
    const xn_d9_stage *vertex = &bound->pipeline->shader->vertex, *pixel = &bound->pipeline->shader->pixel;
    if (bound->new_uniforms) {
        set_constants(d9, vertex, VERTEX_STAGE);
        set_constants(d9, pixel, PIXEL_STAGE);
    }
    if (bound->new_textures & vertex->texture_slots) XN_TRY(set_vertex_textures(d9, vertex->texture_slots));
    for (uint32_t slots = bound->new_textures & pixel->texture_slots; slots; slots &= slots - 1)
        XN_TRY(xn_d9_set_sampler(d9, __builtin_ctz(slots), bound->textures[__builtin_ctz(slots)]));
    bound->new_uniforms = bound->new_textures = 0;
    return XN_OK;
}

/* So that no texture is both sampled and drawn, and the device keeps nothing alive that was destroyed. */
void xn_d9_unbind(xn_d9 *d9) {
    xn_d9_applied *applied = &d9->applied;
    for (; applied->samplers; applied->samplers &= applied->samplers - 1)
        XN_D9_CALL(d9->device, SetTexture, device_sampler(__builtin_ctz(applied->samplers)), NULL);
    for (UINT i = 0; i < XN_D9_STREAMS; i++) xn_d9_set_stream(d9, i, (xn_d9_source){.frequency = 1});
    if (applied->indices) XN_D9_CALL(d9->device, SetIndices, applied->indices = NULL);
    d9->bound = (xn_d9_bindings){0};
}

void xn_d9_set_stream(xn_d9 *d9, UINT number, xn_d9_source source) {
    xn_d9_source *held = &d9->applied.streams[number];
    if (held->buffer != source.buffer || held->offset != source.offset || held->stride != source.stride)
        XN_D9_CALL(d9->device, SetStreamSource, number, source.buffer, source.offset, source.stride);
    if (held->frequency != source.frequency)
        XN_D9_CALL(d9->device, SetStreamSourceFreq, number, source.frequency);
    *held = source;
}
