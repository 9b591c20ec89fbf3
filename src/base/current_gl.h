/* A thread has one current GL context. Contexts come from libraries that know nothing of each other (EGL, GLX
 * through SDL), so one must let go before another takes over, or before a GLX window opens. */
#ifndef XN_BASE_CURRENT_GL_H
#define XN_BASE_CURRENT_GL_H

#include <xenna/surface.h>

/* The surface through whose GL service a device last made its context current on this thread, or NULL. */
extern _Thread_local const xn_surface *xn_current_gl;

/* The device takes its context back when it needs it. */
void xn_release_current_gl(void);

#endif
