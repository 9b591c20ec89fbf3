/* Fences and timers, which WebGL answers only after the program has returned to the browser. Nothing needs
 * to wait for them: WebGL copies all that it is given, and a read of a buffer waits by itself. So a
 * submission is complete at once, unless it holds a timestamp, or a download that is to be read without a
 * stall. */
#include "renderers/gl/gl.h"

#include <string.h>

/* A program that asks this often between two submissions is not going to return to the browser. */
enum { MOST_POLLS = 1000 };

static bool has_download(const xn_submission *submission) {
    for (size_t i = 0; i < submission->command_count; i++)
        if (submission->commands[i].kind == XN_COMMAND_DOWNLOAD_TEXTURE) return true;
    return false;
}

xn_result xn_gl_end_submission(xn_gl *gl, const xn_submission *submission) {
    if (has_download(submission) && XN_RESERVE(&gl->context, &gl->fences, 1) == XN_OK)
        gl->fences.items[gl->fences.count++] = (xn_gl_fence){
            .serial = submission->serial, .sync = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0)};
    glFlush();
    gl->web.submitted = submission->serial;
    gl->web.polls = 0;
    /* Asking for errors waits for another process, so a frame like the one before does not ask. */
    if (!gl->web.has_new_pipeline) return xn_gl_check_reset(gl);
    gl->web.has_new_pipeline = false;
    return xn_gl_check(gl, "drawing");
}

static void delete_fence(const xn_gl_fence *fence) {
    if (fence->sync) glDeleteSync(fence->sync);
    if (fence->span) glDeleteQueries(1, &fence->span);
}

static bool is_signalled(GLsync sync) {
    GLint status = GL_SIGNALED;
    glGetSynciv(sync, GL_SYNC_STATUS, 1, NULL, &status);
    return status == GL_SIGNALED;
}

static bool take_time(xn_gl *gl, const xn_gl_fence *fence) {
    if (fence->span) {
        GLuint64 answer = 0;
        glGetQueryObjectui64vEXT(fence->span, GL_QUERY_RESULT_AVAILABLE, &answer);
        if (!answer) return false;
        glGetQueryObjectui64vEXT(fence->span, GL_QUERY_RESULT, &answer);
        gl->web.clock += answer;
    }
    if (fence->timestamp) fence->timestamp->time = gl->web.clock;
    return true;
}

static void take_answers(xn_gl *gl, uint64_t needed) {
    size_t done = 0;
    for (; done < gl->fences.count; done++) {
        const xn_gl_fence *fence = &gl->fences.items[done];
        if (!(fence->sync ? fence->serial <= needed || is_signalled(fence->sync) : take_time(gl, fence)))
            break;
        delete_fence(fence);
    }
    gl->fences.count -= done;
    if (done) memmove(gl->fences.items, gl->fences.items + done, gl->fences.count * sizeof *gl->fences.items);
}

/* Browsers take glFinish as a flush, but do wait for a pixel that is written after all else. */
static xn_result finish(xn_gl *gl) {
    XN_TRY(xn_webgl_check_alive(gl));
    if (!gl->web.last_pixel) {
        glGenRenderbuffers(1, &gl->web.last_pixel);
        glBindRenderbuffer(GL_RENDERBUFFER, gl->web.last_pixel);
        glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, 1, 1);
    }
    const xn_gl_texture target = {.name = gl->web.last_pixel, .target = GL_RENDERBUFFER};
    uint8_t pixel[4];
    xn_gl_set_state(gl, &(xn_gl_state){.write_channels = XN_GL_ALL_CHANNELS});
    xn_gl_attach(gl, GL_DRAW_FRAMEBUFFER, &target, 0, 0);
    xn_gl_attach(gl, GL_READ_FRAMEBUFFER, &target, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT);
    glReadPixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel);
    return xn_gl_check(gl, "drawing");
}

xn_result xn_gl_wait(void *renderer, uint64_t serial, uint64_t *completed) {
    xn_gl *gl = renderer;
    bool finishes = serial && serial == gl->web.submitted;
    *completed = gl->completed;
    if (gl->fences.count || finishes) XN_TRY(xn_gl_enter(gl));
    gl->web.polls = XN_MIN(gl->web.polls + 1, MOST_POLLS);
    if (gl->web.polls == MOST_POLLS) serial = gl->web.submitted;
    take_answers(gl, serial);
    uint64_t answered = gl->fences.count ? gl->fences.items[0].serial - 1 : gl->web.submitted;
    *completed = gl->completed = XN_MAX(gl->completed, answered);
    return finishes ? finish(gl) : XN_OK;
}

void xn_gl_drop_fences(xn_gl *gl) {
    if (!gl->web.submitted || xn_gl_enter(gl) != XN_OK) return;
    glDeleteRenderbuffers(1, &gl->web.last_pixel);
    for (size_t i = 0; i < gl->fences.count; i++) delete_fence(&gl->fences.items[i]);
    if (!gl->web.open_span) return;
    glEndQuery(GL_TIME_ELAPSED);
    glDeleteQueries(1, &gl->web.open_span);
}

void xn_gl_report_timers(xn_gl *gl, xn_renderer_caps *caps) {
    enum { NANOSECOND = 1000 };
    if (!xn_gl_has_extension(gl, "GL_EXT_disjoint_timer_query_webgl2")) return;
    caps->limits[XN_LIMIT_TIMESTAMP_PERIOD] = NANOSECOND;
    caps->features[XN_FEATURE_GPU_TIMERS] =
        (xn_feature_info){XN_RESTRICTED, "a timer cannot be waited for, and completes in a later frame"};
}

/* Browsers give no timestamps, so the clock is the sum of the spans from each one to the next. */
xn_result xn_gl_write_timestamp(xn_gl *gl, xn_gl_query *query) {
    XN_TRY(XN_PUSH(
        &gl->context, &gl->fences,
        (xn_gl_fence){.serial = gl->web.submitted + 1, .timestamp = query, .span = gl->web.open_span}));
    xn_gl_watch_clock(gl, query);
    if (gl->web.open_span) glEndQuery(GL_TIME_ELAPSED);
    glGenQueries(1, &gl->web.open_span);
    glBeginQuery(GL_TIME_ELAPSED, gl->web.open_span);
    return XN_OK;
}

xn_result xn_gl_read_query(void *renderer, void *query, uint64_t *samples) {
    xn_gl *gl = renderer;
    for (size_t i = 0; i < gl->fences.count; i++)
        if (gl->fences.items[i].timestamp == query)
            return XN_FAIL(&gl->context, XN_INVALID_OPERATION,
                           "a browser answers a timer only in a later frame: wait for xn_timer_is_complete");
    XN_TRY(xn_gl_enter(gl));
    *samples = ((const xn_gl_query *)query)->time;
    return xn_gl_check_clock(gl, query);
}
