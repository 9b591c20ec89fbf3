/* The device's own state, for this folder and for the hot paths of sprites and stock effects. */
#ifndef XN_DEVICE_DEVICE_H
#define XN_DEVICE_DEVICE_H

#include "base/map.h"
#include "base/this_thread.h"
#include "device/ahead.h"
#include "device/call.h"
#include "device/capabilities/xna_profiles.h"
#include "device/command_list.h"
#include "device/draw/bindings.h"
#include "device/draw/derived.h"
#include "device/presenting/present.h"
#include "device/stream.h"
#include "device/textures/targets.h"
#include <xenna/profile.h>

typedef struct xn_query_object xn_query_object;

typedef struct xn_shared_object {
    const xn_object_type *type;
    void *object;
} xn_shared_object;

struct xn_device {
    const void *thread;
    int nesting;
    bool xna_exact, is_submitting, has_surface;
    bool restates_draws; /* the renderer lacks something that draw/restating.c makes up for */

    const xn_renderer_desc *renderer_desc;
    const xn_renderer_functions *functions;
    void *renderer;
    xn_renderer_caps caps;
    bool takes_color_only; /* the renderer states no format, so none is held in Color */
    xn_xna_profile xna_profile;
    xn_capability_profile *profile; /* NULL until it is asked for */
    xn_recovery recovery;

    xn_surface surface;
    xn_presentation_info presentation;
    xn_target_usage back_buffer_usage;
    int wanted_swap_interval;

    xn_handle_table handles;
    XN_ARRAY(xn_shared_object) shared;
    xn_resource *retired;
    xn_stream stream;
    xn_device_stats stats;
    xn_frame_stats counted_before_frame;

    /* As the user set them. */
    xn_states states;
    xn_texture_object *back_buffer, *target; /* the second is the first of `targets` */
    xn_target_list targets;
    xn_program *program; /* or NULL */
    uint32_t ignored_inputs;
    xn_uniform_slot uniforms[XN_MAX_UNIFORM_SLOTS];
    uint64_t uniform_changes; /* counts them */
    xn_storage_buffer storage[XN_MAX_STORAGE_SLOTS];
    xn_query_object *query; /* the open one, or NULL */

    xn_derived_state derived;
    xn_bound_state bound;
    xn_map samplers, layouts;
    xn_arena restated;

    xn_ahead ahead;
    xn_command_list list;
    xn_context context;
};

/* Call after changing `states` or the target. */
static inline void xn_states_changed(xn_device *device) { device->derived.is_current = false; }

/* Fails with XN_NOT_SUPPORTED, naming the capability, if the renderer lacks it. */
xn_result xn_require_capability(xn_device *device, xn_capability capability);

/* Fills in the least that any renderer has, and drops claims that the front end could not honour. */
void xn_settle_capabilities(xn_device *device);

/* Chooses a renderer, or loads the plug-in that `name` is the path of. */
xn_result xn_choose_renderer(xn_context *context, const char *name, const xn_renderer_desc **chosen);

/* `origin` names the renderer in messages. */
xn_result xn_check_renderer(xn_context *context, const xn_renderer_desc *renderer, const char *origin);

/* Checks that the renderer can draw with the surface, which may be NULL. */
xn_result xn_check_surface(xn_context *context, const xn_renderer_desc *renderer, const xn_surface *surface);

/* Starts the renderer of `renderer_desc`, and settles its capabilities. */
xn_result xn_create_renderer(xn_device *device);

void xn_forget_profile(xn_device *device);

void xn_reset_states(xn_device *device);

/* Starts the open query's count in the open pass, if it is not counting there yet. */
xn_result xn_query_resume(xn_device *device);

#endif
