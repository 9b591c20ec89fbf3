#include "base/current_gl.h"

_Thread_local const xn_surface *xn_current_gl;

void xn_release_current_gl(void) {
    if (xn_current_gl) xn_current_gl->gl->make_current(xn_current_gl->user, NULL);
    xn_current_gl = NULL;
}
