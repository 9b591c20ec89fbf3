/* Devices that draw with an EGL context and surface of the program's own. */
#include "support/high_index.h"
#include "support/picture.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glcorearb.h>
#include <string.h>

#define GL(type, name) ((PFNGL##type##PROC)eglGetProcAddress("gl" #name))

enum { WIDTH = 8, HEIGHT = 4, GPU_DISJOINT = 0x8FBB };

static struct {
    EGLDisplay display;
    EGLSurface surface;
    EGLContext context;
    /* No driver here does these things, so the test answers in its place. */
    bool was_reset, never_signals, is_disjoint;
    GLuint64 clock;
    GLint max_index;
    EGLint samples;
} own;

static bool make_current(void *user, void *context) {
    (void)user;
    return eglMakeCurrent(own.display, context ? own.surface : NULL, context ? own.surface : NULL, context);
}

static GLenum get_reset_status(void) { return own.was_reset ? GL_UNKNOWN_CONTEXT_RESET : GL_NO_ERROR; }

static GLenum wait_for_fence(GLsync fence, GLbitfield flags, GLuint64 timeout) {
    if (!own.never_signals) return GL(CLIENTWAITSYNC, ClientWaitSync)(fence, flags, timeout);
    if (timeout) assert_false(own.was_reset);
    own.was_reset = timeout;
    return GL_TIMEOUT_EXPIRED;
}

static void get_integer(GLenum name, GLint *value) {
    GL(GETINTEGERV, GetIntegerv)(name, value);
    if (name == GL_MAX_ELEMENT_INDEX && own.max_index) *value = own.max_index;
    if (name == GPU_DISJOINT) *value = own.is_disjoint, own.is_disjoint = false;
}

enum { CLOCK_BITS = 30, CLOCK_STEP = 400000000 };

static void get_clock_bits(GLenum target, GLenum name, GLint *bits) {
    assert_true(target == GL_TIMESTAMP && name == GL_QUERY_COUNTER_BITS);
    *bits = CLOCK_BITS;
}

static void get_time(GLuint query, GLenum name, GLuint64 *time) {
    assert_true(query && name == GL_QUERY_RESULT);
    *time = (own.clock += CLOCK_STEP) % (1 << CLOCK_BITS);
}

static xn_gl_function get_function(void *user, const char *name) {
    (void)user;
    if (!strcmp(name, "glClientWaitSync")) return (xn_gl_function)wait_for_fence;
    if (!strcmp(name, "glGetIntegerv")) return (xn_gl_function)get_integer;
    if (!strcmp(name, "glGetQueryiv")) return (xn_gl_function)get_clock_bits;
    if (!strcmp(name, "glGetQueryObjectui64v")) return (xn_gl_function)get_time;
    return strstr(name, "ResetStatus") ? (xn_gl_function)get_reset_status : eglGetProcAddress(name);
}

static bool set_swap_interval(void *user, int interval) {
    (void)user;
    return interval < 2;
}

static xn_surface make_surface(bool es) {
    static const xn_gl_service service = {
        .make_current = make_current, .get_function = get_function, .set_swap_interval = set_swap_interval};
    const EGLint wanted[] = {EGL_SURFACE_TYPE,
                             EGL_PBUFFER_BIT,
                             EGL_RENDERABLE_TYPE,
                             EGL_OPENGL_BIT | EGL_OPENGL_ES3_BIT,
                             EGL_RED_SIZE,
                             8,
                             EGL_ALPHA_SIZE,
                             8,
                             EGL_SAMPLES,
                             own.samples,
                             EGL_NONE};
    EGLConfig config;
    EGLint count;
    own.display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    if (!eglInitialize(own.display, NULL, NULL)) skip_because("has no surfaceless EGL display here");
    own.samples = 0;
    assert_true(eglChooseConfig(own.display, wanted, &config, 1, &count));
    if (!count) skip_because("has no such EGL configuration here");
    if (own.context) eglDestroyContext(own.display, own.context), eglDestroySurface(own.display, own.surface);
    eglBindAPI(es ? EGL_OPENGL_ES_API : EGL_OPENGL_API);
    own.surface = eglCreatePbufferSurface(own.display, config,
                                          (EGLint[]){EGL_WIDTH, WIDTH, EGL_HEIGHT, HEIGHT, EGL_NONE});
    own.context = eglCreateContext(
        own.display, config, NULL,
        (EGLint[]){EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, es ? 0 : 3, EGL_NONE});
    own.was_reset = own.never_signals = false;
    return (xn_surface){.gl = &service, .gl_context = own.context, .width = WIDTH, .height = HEIGHT};
}

static xn_device *use_own_context(bool es) {
    replace_test_device((xn_device_desc){0}); /* before the context of an earlier device goes */
    xn_surface surface = make_surface(es);
    return replace_test_device((xn_device_desc){.renderer = es ? "gles" : "opengl",
                                                .surface = &surface,
                                                .virtual_width = 2,
                                                .virtual_height = 2,
                                                .swap_interval = 2});
}

static void assert_shows(xn_device *device, xn_texture texture, const char *art) {
    xn_sprite_batch *batch = xn_sprite_batch_create(device);
    xn_sprite_batch_begin(batch, &(xn_batch_desc){.sampler = &XN_SAMPLER_POINT_CLAMP});
    xn_draw_at(batch, texture, 0, 0);
    xn_sprite_batch_end(batch);
    assert_ok(xn_present(device));
    picture shown = solid_picture(WIDTH, HEIGHT, CLEAR);
    for (int y = 0; y < HEIGHT; y++)
        GL(READPIXELS, ReadPixels)(0, HEIGHT - 1 - y, WIDTH, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                                   pixel_at(shown, 0, y));
    assert_picture(shown, art_picture(art), 0);
}

static const char letterboxed[] = "..RRGG../..RRGG../..BBWW../..BBWW..";

static void disturb_the_context(void) {
    GL(CLEARCOLOR, ClearColor)(1, 0, 1, 1);
    GL(CLEAR, Clear)(GL_COLOR_BUFFER_BIT);
    GL(ENABLE, Enable)(GL_RASTERIZER_DISCARD);
    GL(FRONTFACE, FrontFace)(GL_CW);
    GL(COLORMASK, ColorMask)(0, 0, 0, 0);
    GL(PIXELSTOREI, PixelStorei)(GL_UNPACK_ROW_LENGTH, 7);
    if (eglQueryAPI() == EGL_OPENGL_API) {
        GL(CLIPCONTROL, ClipControl)(GL_UPPER_LEFT, GL_ZERO_TO_ONE);
        GL(ENABLE, Enable)(GL_CLIP_DISTANCE0);
    }
    GL(ENABLE, Enable)(0); /* leaves an error behind */
}

TEST(the_program_and_the_device_take_turns_with_one_context) {
    for (int es = 0; es < 2; es++) {
        xn_device *guest = use_own_context(es);
        assert_int_equal(xn_device_get_presentation(guest).swap_interval, 1);
        for (int turn = 0; turn < 2; turn++) {
            disturb_the_context();
            assert_shows(guest, art_texture("RG/BW"), letterboxed);
        }
        replace_test_device((xn_device_desc){0});
        assert_ptr_equal(eglGetCurrentContext(), own.context);
        assert_int_equal(GL(GETERROR, GetError)(), GL_NO_ERROR);
    }
}

TEST(gl_shows_each_mode_and_back_buffer_format) {
    const xn_format formats[] = {XN_FORMAT_BGR565, XN_FORMAT_RGBA1010102, XN_FORMAT_HALF_VECTOR4,
                                 XN_FORMAT_COLOR_SRGB};
    for (int es = 0; es < 2; es++) {
        xn_device *guest = use_own_context(es);
        xn_texture art = art_texture("RG/BW");
        xn_device_set_virtual_size(guest, 2, 2, XN_PRESENT_OVERSCAN);
        assert_shows(guest, art, "RRRRGGGG/RRRRGGGG/BBBBWWWW/BBBBWWWW");
        xn_device_set_virtual_size(guest, 2, 2, XN_PRESENT_NATIVE_BACK_BUFFER);
        assert_shows(guest, art, "RG....../BW....../......../........");
        xn_device_set_virtual_size(guest, 2, 2, XN_PRESENT_INTEGER_SCALE);
        for (int i = 0; i < COUNT_OF(formats); i++) {
            in_case("%s", xn_format_name(formats[i]));
            xn_device_set_back_buffer_format(guest, formats[i], XN_DEPTH_FORMAT_NONE, 4);
            assert_shows(guest, art, letterboxed);
        }
        assert_int_equal(xn_device_get_presentation(guest).format, XN_FORMAT_COLOR);
    }
}

TEST(a_reset_is_noticed_and_the_device_moves_to_a_new_context) {
    xn_device *guest = use_own_context(false);
    if (strstr(xn_device_get_info(guest).adapter, "3.3 (Core"))
        skip_because("is held to GL 3.3, where robustness is optional");
    xn_texture art = art_texture("RG/BW");
    own.was_reset = true;
    assert_fails(xn_present(guest), XN_DEVICE_LOST, "reset");
    xn_surface fresh = make_surface(false);
    assert_ok(xn_device_set_surface(guest, &fresh));
    assert_ok(xn_present(guest));
    assert_shows(guest, art, letterboxed);
}

TEST(a_reset_ends_the_wait_for_a_fence_that_never_signals) {
    xn_device *guest = use_own_context(false);
    if (strstr(xn_device_get_info(guest).adapter, "3.3 (Core"))
        skip_because("is held to GL 3.3, where robustness is optional");
    xn_timer timer = xn_timer_create(guest);
    xn_timer_begin(guest, timer);
    xn_timer_end(guest, timer);
    own.never_signals = true;
    assert_fails(xn_timer_nanoseconds(guest, timer, &(uint64_t){0}), XN_DEVICE_LOST, "reset");
    assert_fails(xn_present(guest), XN_DEVICE_LOST, "reset");
    xn_surface fresh = make_surface(false);
    assert_ok(xn_device_set_surface(guest, &fresh));
    assert_ok(xn_present(guest));
}

TEST(a_timer_spans_the_end_of_a_short_clock) {
    xn_device *guest = use_own_context(false);
    xn_timer timer = xn_timer_create(guest);
    for (int turn = 0; turn < 3; turn++) {
        uint64_t nanoseconds = 0;
        xn_timer_begin(guest, timer);
        xn_timer_end(guest, timer);
        assert_ok(xn_timer_nanoseconds(guest, timer, &nanoseconds));
        assert_int_equal(nanoseconds, CLOCK_STEP);
    }
}

TEST(a_change_of_the_clock_spoils_the_timers_that_were_not_yet_read) {
    xn_device *guest = use_own_context(true);
    if (!xn_device_limit(guest, XN_LIMIT_TIMESTAMP_PERIOD)) skip_because("has no timers");
    xn_timer read = xn_timer_create(guest), unread = xn_timer_create(guest), later = xn_timer_create(guest);
    uint64_t nanoseconds;
    xn_timer_begin(guest, read), xn_timer_end(guest, read), xn_timer_begin(guest, unread);
    assert_ok(xn_timer_nanoseconds(guest, read, &nanoseconds));
    own.is_disjoint = true;
    xn_timer_end(guest, unread), xn_timer_begin(guest, later), xn_timer_end(guest, later);
    assert_ok(xn_timer_nanoseconds(guest, later, &nanoseconds));
    assert_ok(xn_timer_nanoseconds(guest, read, &nanoseconds));
    assert_fails(xn_timer_nanoseconds(guest, unread, &nanoseconds), XN_INVALID_OPERATION, "measure again");
    xn_timer_begin(guest, unread), xn_timer_end(guest, unread);
    assert_ok(xn_timer_nanoseconds(guest, unread, &nanoseconds));
}

TEST(an_index_past_the_drivers_limit_is_refused) {
    own.max_index = 10;
    xn_device *guest = use_own_context(true);
    own.max_index = 0;
    draw_up_to_index_11(guest);
    assert_fails(xn_present(guest), XN_NOT_SUPPORTED, "limit of 10");
}

TEST(a_multisampled_window_is_named_as_the_fault) {
    own.samples = 4;
    assert_fails(xn_present(use_own_context(true)), XN_NOT_SUPPORTED, "multisampled window");
}

TEST(a_context_of_the_other_kind_is_refused) {
    xn_surface surface = make_surface(true);
    assert_null(xn_device_create(
        &(xn_device_desc){.renderer = "opengl", .surface = &surface, .hooks = *test_hooks()}));
    assert_logged(XN_NOT_SUPPORTED, "OpenGL ES");
}

int main(void) { return run_tests_on("stub", NULL); }
