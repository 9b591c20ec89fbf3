#include "device/draw/samplers.h"

#include "device/device.h"

enum { DEEPEST_LEVEL = 15 };

static xn_sampler_desc describe_sampler(const xn_sampler_state *state) {
    enum { MIN = 1, MAG = 2, MIP = 4 };
    static const uint8_t linear[] = {[XN_FILTER_LINEAR] = MIN | MAG | MIP,
                                     [XN_FILTER_POINT] = 0,
                                     [XN_FILTER_ANISOTROPIC] = MIN | MAG | MIP,
                                     [XN_FILTER_LINEAR_MIP_POINT] = MIN | MAG,
                                     [XN_FILTER_POINT_MIP_LINEAR] = MIP,
                                     [XN_FILTER_MIN_LINEAR_MAG_POINT_MIP_LINEAR] = MIN | MIP,
                                     [XN_FILTER_MIN_LINEAR_MAG_POINT_MIP_POINT] = MIN,
                                     [XN_FILTER_MIN_POINT_MAG_LINEAR_MIP_LINEAR] = MAG | MIP,
                                     [XN_FILTER_MIN_POINT_MAG_LINEAR_MIP_POINT] = MAG};
    return (xn_sampler_desc){.address = {state->address_u, state->address_v, state->address_w},
                             .anisotropy = state->filter == XN_FILTER_ANISOTROPIC ? state->max_anisotropy : 1,
                             .min_level = XN_MIN(state->max_mip_level, DEEPEST_LEVEL),
                             .linear_min = linear[state->filter] & MIN,
                             .linear_mag = linear[state->filter] & MAG,
                             .linear_mip = linear[state->filter] & MIP};
}

xn_result xn_derive_sampler(xn_device *device, int entry) {
    const xn_sampler_state *state = &device->states.samplers[entry % XN_MAX_TEXTURE_SLOTS];
    xn_sampler_desc desc = describe_sampler(state);
    if (entry >= XN_MAX_TEXTURE_SLOTS) desc.compare = state->compare ? state->compare : XN_COMPARE_LESS_EQUAL;
    const int key[] = {(int)desc.compare,    (int)state->filter, (int)desc.address[0], (int)desc.address[1],
                       (int)desc.address[2], desc.anisotropy,    desc.min_level};
    void *sampler = xn_map_find(&device->samplers, key, sizeof key);
    if (!sampler) {
        XN_TRY(device->functions->create_sampler(device->renderer, &desc, &sampler));
        if (xn_map_add(&device->context, &device->samplers, key, sizeof key, sampler) != XN_OK) {
            device->functions->destroy_sampler(device->renderer, sampler);
            return XN_OUT_OF_MEMORY;
        }
    }
    device->derived.samplers[entry] = sampler;
    device->derived.known_samplers |= 1u << entry;
    return XN_OK;
}

static void destroy_sampler(void *user, void *sampler) {
    xn_device *device = user;
    device->functions->destroy_sampler(device->renderer, sampler);
}

void xn_drop_samplers(xn_device *device) {
    xn_map_free(&device->context, &device->samplers, destroy_sampler, device);
}
