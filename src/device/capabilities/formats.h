/* Which formats a device takes, and the renderer's format that each is held in. */
#ifndef XN_DEVICE_CAPABILITIES_FORMATS_H
#define XN_DEVICE_CAPABILITIES_FORMATS_H

#include "base/texels.h"

/* Makes the renderer's format claims and the capabilities that go with them agree. */
void xn_settle_formats(xn_device *device);

/* The XN_USE_ flags that users get, with formats that are held in others. */
unsigned xn_format_uses(const xn_device *device, xn_format format);

/* The next format that holds every value of this one, or XN_FORMAT_COUNT. */
xn_format xn_stand_in(xn_format format);

/* The first of the format and its wider stand-ins that the renderer has for all of `uses`, or else
 * XN_FORMAT_COUNT. */
xn_format xn_held_format(const xn_device *device, xn_format format, unsigned uses);

/* The format in which the renderer gives back what it holds as `held`. */
xn_format xn_download_format(const xn_device *device, xn_format held);

/* Whether some of the format's bytes would come back as others that mean the same. */
bool xn_download_is_lossy(const xn_device *device, xn_format format, xn_format held);

/* Fails, naming the use, unless the device takes the format for all of `uses`. */
xn_result xn_check_format(xn_device *device, xn_format format, unsigned uses);

#endif
