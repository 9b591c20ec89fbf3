/* For the tests of glTF, OBJ and FBX models. */
#ifndef TESTS_CONTENT_IMPORT_SUPPORT_H
#define TESTS_CONTENT_IMPORT_SUPPORT_H

#include "content/samples.h"

/* Over the top right quarter of clip space. */
#define SQUARE "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nvt 0 1\nf 1/1 2/1 3/2 4/2\n"

void require_import(void);

/* With single quotes for double ones. */
const char *save_json(const char *name, char *text);

picture drawn_as_it_is(xn_model model);

/* With ambient light alone, so that colours are exact. */
picture drawn(xn_model model);

#endif
