/* An effect file and the programs made from it, which an effect shares with its clones. */
#ifndef XN_EFFECTS_CODE_H
#define XN_EFFECTS_CODE_H

#include "device/call.h"
#include "device/draw/program.h"
#include "effects/embedded.h"
#include "shader/effect_file.h"

typedef struct xn_effect_code {
    size_t references;
    xn_effect_file file;
    char *name;
    const char *only_drawn_by; /* for a message, if no batch can draw it */
    xn_program **programs;     /* one for each pass, once it is made */
    uint32_t *parameters;      /* the first record of each name */
    uint32_t parameter_count;
} xn_effect_code;

xn_result xn_effect_code_create(xn_device *device, const char *name, const void *bytes, size_t size,
                                xn_effect_code **created);

/* Takes an xn_effect_code, as the destroy function of an xn_object_type does. NULL is ignored. */
void xn_effect_code_release(xn_device *device, void *object);

/* One of the library's own effects. It is its own key among the device's shared objects. */
typedef struct xn_built_in_effect {
    xn_object_type type;
    const xn_embedded_file *file;
} xn_built_in_effect;

#define XN_BUILT_IN_EFFECT(name, file) {{name, xn_effect_code_release}, &(file)}

/* Read on first use. The device keeps the reference. */
xn_result xn_built_in_code(xn_device *device, const xn_built_in_effect *effect, xn_effect_code **code);

/* Made on first use. A pass without a vertex stage gets the sprite one. */
xn_result xn_effect_code_program(xn_device *device, xn_effect_code *code, uint32_t pass,
                                 xn_program **program);

#endif
