/* Refuses the files on which Assimp would overflow its stack, or take memory out of all proportion. Other
 * damage is left for it to find. Each gives XN_OK, a logged XN_OUT_OF_MEMORY, or XN_BAD_DATA and a fault. */
#ifndef XN_CONTENT_IMPORT_ASSIMP_SCREEN_H
#define XN_CONTENT_IMPORT_ASSIMP_SCREEN_H

#include "base/map.h"
#include "content/import/scene.h"

enum { XN_MAX_FILE_NESTING = 64 };

typedef struct xn_screen {
    xn_import *job;
    xn_arena arena;
    xn_map nodes; /* by their ids */
} xn_screen;

xn_result xn_screen_model(xn_import *job);

/* ---- For each format ---- */

xn_result xn_screen_gltf(xn_screen *screen);
xn_result xn_screen_fbx(xn_screen *screen);

XN_PRINTF(2, 3) xn_result xn_screen_refuse(xn_screen *self, const char *format, ...);
xn_result xn_screen_check_nesting(xn_screen *self, int depth);

xn_result xn_screen_add_node(xn_screen *self, int64_t id);

/* Passed over unless both were added. */
xn_result xn_screen_add_child(xn_screen *self, int64_t parent, int64_t child);

#endif
