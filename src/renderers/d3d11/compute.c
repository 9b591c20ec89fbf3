/* Dispatches. */
#include "renderers/d3d11/d11.h"

#include <string.h>

enum { MOST_WRITABLE = XN_MAX_COMPUTE_STORAGE_SLOTS + XN_MAX_IMAGE_SLOTS };

static xn_result bind_inputs(xn_d11 *d11, const xn_dispatch_command *dispatch) {
    xn_d11_bindings *bound = &d11->bound;
    memcpy(bound->uniforms, dispatch->uniforms, sizeof bound->uniforms);
    memcpy(bound->storage, dispatch->storage, sizeof bound->storage);
    for (int slot = 0; slot < XN_MAX_TEXTURE_SLOTS; slot++) {
        bound->textures[slot] = dispatch->textures[slot];
        bound->samplers[slot] = dispatch->samplers[slot];
    }
    return xn_d11_bind_stage(d11, dispatch->shader, XN_D11_COMPUTE);
}

static void run(xn_d11 *d11, const xn_dispatch_command *dispatch) {
    static ID3D11UnorderedAccessView *const none[MOST_WRITABLE];
    const xn_d11_shader_stage *used = &((const xn_d11_shader *)dispatch->shader)->stages[XN_D11_COMPUTE];
    ID3D11UnorderedAccessView *views[MOST_WRITABLE] = {0};
    UINT count = 0;
    for (uint32_t slots = used->written_storage_slots; slots; slots &= slots - 1)
        views[count++] = ((const xn_d11_buffer *)dispatch->storage[__builtin_ctz(slots)].buffer)->writable;
    for (uint32_t slots = used->image_slots; slots; slots &= slots - 1)
        views[count++] = ((const xn_d11_texture *)dispatch->images[__builtin_ctz(slots)])->image;
    ID3D11DeviceContext1_CSSetShader(d11->commands, used->handle, NULL, 0);
    ID3D11DeviceContext1_CSSetUnorderedAccessViews(d11->commands, 0, count, views, NULL);
    ID3D11DeviceContext1_Dispatch(d11->commands, dispatch->groups[0], dispatch->groups[1],
                                  dispatch->groups[2]);
    ID3D11DeviceContext1_CSSetUnorderedAccessViews(d11->commands, 0, count, none, NULL);
}

xn_result xn_d11_dispatch(xn_d11 *d11, const xn_dispatch_command *dispatch) {
    xn_result result = bind_inputs(d11, dispatch);
    if (result == XN_OK) run(d11, dispatch);
    xn_d11_unbind(d11);
    return result;
}
