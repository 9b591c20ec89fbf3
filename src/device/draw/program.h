/* What effects hand to the device: a linked pair of stages, and uniform data. */
#ifndef XN_DEVICE_DRAW_PROGRAM_H
#define XN_DEVICE_DRAW_PROGRAM_H

#include "base/map.h"
#include "shader/stage.h"

typedef struct xn_program xn_program;

xn_dialect xn_device_dialect(const xn_device *device);

/* The stages need not outlive the call. The caller holds one reference. `outline` is the vertex stage's
 * outline form, and may have no code. */
xn_result xn_program_create(xn_device *device, const char *name, const xn_stage *vertex,
                            const xn_stage *outline, const xn_stage *fragment, xn_program **created);

/* Gives the program that draws its lines as triangles, which lives as long as it does. */
xn_result xn_program_get_outline(xn_device *device, const xn_program *program, xn_program **outline);

xn_result xn_compute_program_create(xn_device *device, const char *name, const xn_stage *compute,
                                    xn_program **created);
bool xn_program_is_compute(const xn_program *program);

/* Marks a program whose vertex stage is the sprite one. It serves sprite batches and no other draw. */
void xn_program_set_takes_sprites(xn_program *program);

/* The program lives on while it is applied, or used by a submission. NULL is ignored. */
void xn_program_release(xn_device *device, xn_program *program);

/* Makes it the program of later draws. Inputs whose location has a bit in `ignored_inputs` need not be
 * in the vertex format, and read as zeros. */
void xn_device_set_program(xn_device *device, xn_program *program, uint32_t ignored_inputs);

/* Copies the data of a uniform slot, from 1 on, for later draws. Unchanged data costs a comparison. */
xn_result xn_device_set_uniforms(xn_device *device, int slot, const void *data, size_t size);

/* The same without the comparison, for data that is known to be new. */
xn_result xn_device_replace_uniforms(xn_device *device, int slot, const void *data, size_t size);

xn_result xn_check_uniform_size(xn_device *device, size_t size);

#endif
