/* Learning when GL has done its work, and how long that took. */
#include "renderers/driver_limits.h"
#include "renderers/gl/gl.h"

#include <string.h>

xn_result xn_gl_end_submission(xn_gl *gl, const xn_submission *submission) {
    /* Without a fence, the only way to know that the work is complete is to complete it. */
    GLsync sync = NULL;
    if (XN_RESERVE(&gl->context, &gl->fences, 1) == XN_OK)
        sync = gl->api.FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    if (sync) {
        gl->fences.items[gl->fences.count++] = (xn_gl_fence){.serial = submission->serial, .sync = sync};
        gl->api.Flush();
    } else {
        gl->api.Finish();
        gl->completed = submission->serial;
    }
    XN_TRY(xn_gl_check_reset(gl));
    return xn_gl_check(gl, "drawing");
}

xn_result xn_gl_wait(void *renderer, uint64_t serial, uint64_t *completed) {
    const GLuint64 second = 1000000000;
    xn_gl *gl = renderer;
    *completed = gl->completed;
    if (!gl->fences.count) return XN_OK;
    XN_TRY(xn_gl_enter(gl));

    size_t done = 0;
    GLenum status = GL_ALREADY_SIGNALED;
    xn_result alive = gl->was_reset ? xn_gl_check_reset(gl) : XN_OK;
    while (done < gl->fences.count && status != GL_WAIT_FAILED && alive == XN_OK) {
        const xn_gl_fence *fence = &gl->fences.items[done];
        bool needed = fence->serial <= serial;
        status = gl->api.ClientWaitSync(fence->sync, 0, needed ? second : 0);
        if (status == GL_TIMEOUT_EXPIRED && !needed) break;
        if (status == GL_TIMEOUT_EXPIRED) alive = xn_gl_check_reset(gl); /* a lost fence may never signal */
        if (status == GL_TIMEOUT_EXPIRED || status == GL_WAIT_FAILED) continue;
        gl->api.DeleteSync(fence->sync);
        gl->completed = XN_MAX(gl->completed, fence->serial);
        done++;
    }
    gl->fences.count -= done;
    memmove(gl->fences.items, gl->fences.items + done, gl->fences.count * sizeof *gl->fences.items);
    *completed = gl->completed;
    if (status != GL_WAIT_FAILED) return alive;
    return XN_FAIL(&gl->context, XN_DEVICE_LOST, "GL cannot wait for the GPU");
}

void xn_gl_drop_fences(xn_gl *gl) {
    if (gl->fences.count && xn_gl_enter(gl) == XN_OK)
        for (size_t i = 0; i < gl->fences.count; i++) gl->api.DeleteSync(gl->fences.items[i].sync);
}

void xn_gl_report_timers(xn_gl *gl, xn_renderer_caps *caps) {
    enum { NANOSECOND = 1000 };
    bool has_timers = gl->es ? xn_gl_has_extension(gl, "GL_EXT_disjoint_timer_query") &&
                                   XN_GL_LOAD_AS(gl, QueryCounter, "glQueryCounterEXT") &&
                                   XN_GL_LOAD_AS(gl, GetQueryObjectui64v, "glGetQueryObjectui64vEXT")
                             : XN_GL_LOAD_AS(gl, QueryCounter, "glQueryCounter") != NULL;
    if (has_timers && XN_GL_LOAD_AS(gl, GetQueryiv, gl->es ? "glGetQueryivEXT" : "glGetQueryiv"))
        gl->api.GetQueryiv(GL_TIMESTAMP, GL_QUERY_COUNTER_BITS, &gl->clock_bits);
    if (gl->clock_bits) caps->limits[XN_LIMIT_TIMESTAMP_PERIOD] = NANOSECOND;
}

xn_result xn_gl_write_timestamp(xn_gl *gl, xn_gl_query *query) {
    xn_gl_watch_clock(gl, query);
    gl->api.QueryCounter(query->name, GL_TIMESTAMP);
    return XN_OK;
}

xn_result xn_gl_read_query(void *renderer, void *query, uint64_t *samples) {
    xn_gl *gl = renderer;
    XN_TRY(xn_gl_enter(gl));
    xn_gl_query *asked = query;
    gl->api.GetQueryObjectui64v(asked->name, GL_QUERY_RESULT, samples);
    XN_TRY(xn_gl_check(gl, "reading a query"));
    if (!asked->is_timestamp) return XN_OK;
    XN_TRY(xn_gl_check_clock(gl, asked));
    *samples = xn_unwrap_clock(&gl->last_time, *samples, (uint32_t)gl->clock_bits);
    return XN_OK;
}
