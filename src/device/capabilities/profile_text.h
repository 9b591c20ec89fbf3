/* A capability profile as text. */
#ifndef XN_DEVICE_CAPABILITIES_PROFILE_TEXT_H
#define XN_DEVICE_CAPABILITIES_PROFILE_TEXT_H

#include "base/context.h"
#include <xenna/profile.h>

typedef enum xn_profile_style {
    XN_PROFILE_AS_ENGLISH,
    XN_PROFILE_AS_JSON,
    XN_PROFILE_STYLE_COUNT
} xn_profile_style;

/* Free the text with xn_release. NULL on failure. */
char *xn_write_profile(xn_context *context, const xn_capability_profile *profile, xn_profile_style style);

#endif
