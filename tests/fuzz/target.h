/* A fuzz target gives one input to one parser, and uses what that makes. It aborts on a finding. */
#ifndef FUZZ_TARGET_H
#define FUZZ_TARGET_H

#include "base/context.h"

#include <xenna/xenna.h>

/* It may change the bytes, as to put a checksum right. */
typedef void fuzz_target(uint8_t *data, size_t size);

fuzz_target fuzz_xnb, fuzz_dds, fuzz_image, fuzz_model, fuzz_asset_name, fuzz_effect_file, fuzz_spirv,
    fuzz_fx, fuzz_d3d9, fuzz_text, fuzz_script;

/* By the name of its folder of inputs. NULL if this build lacks it. */
fuzz_target *find_target(const char *name);

/* Runs it on a copy with no byte to spare. */
void run_target(fuzz_target *target, const uint8_t *data, size_t size);

/* ---- For the targets ---- */

#define EXPECT(condition) ((condition) ? (void)0 : report_finding(#condition))
__attribute__((noreturn)) void report_finding(const char *what);

/* Its hooks count memory, and take a huge allocation for a finding. */
xn_context *fuzz_context(void);

/* For a format that may honestly unpack to a huge size: until the input ends, that runs out of memory. */
void allow_huge_allocations(void);

/* Passes on whether a call worked. One that did not must have logged why. */
bool worked(bool succeeded);

/* These are kept between inputs, as making one costs more than most inputs do. Each has a batch. */
typedef struct rig {
    xn_device *device;
    xn_sprite_batch *batch;
} rig;
rig headless_rig(void), software_rig(void);

/* Destroys the rigs. Any memory that is left then is a finding. */
void check_for_leaks(void);

/* A zero-terminated copy, from malloc. */
char *as_text(const uint8_t *data, size_t size);

#endif
