/* XNA's Reach and HiDef limits, which a device checks only if it is asked to. */
#ifndef XN_DEVICE_CAPABILITIES_XNA_PROFILES_H
#define XN_DEVICE_CAPABILITIES_XNA_PROFILES_H

#include <xenna/capabilities.h>
#include <xenna/device.h>
#include <xenna/states.h>

/* "Reach" or "HiDef"; NULL for anything else. */
const char *xn_xna_profile_name(xn_xna_profile profile);

bool xn_xna_profile_allows(xn_xna_profile profile, xn_capability capability);
unsigned xn_xna_profile_format_uses(xn_xna_profile profile, xn_format format);
int64_t xn_xna_profile_limit(xn_xna_profile profile, xn_limit limit);

/* For a device that has a profile. Each fails with XN_NOT_SUPPORTED, naming the profile and its rule. */
xn_result xn_xna_profile_check_texture(xn_device *device, const xn_texture_info *info);
xn_result xn_xna_profile_check_sampling(xn_device *device, const xn_texture_info *info,
                                        const xn_sampler_state *sampler);
xn_result xn_xna_profile_check_primitives(xn_device *device, int count);

#endif
