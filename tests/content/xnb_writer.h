/* Writing XNB files. */
#ifndef TESTS_CONTENT_XNB_WRITER_H
#define TESTS_CONTENT_XNB_WRITER_H

#include "content/files.h"

/* Every file lists all of these, so an object starts with one of them as a byte. */
enum {
    NULL_OBJECT,
    TEXTURE_2D,
    TEXTURE_CUBE,
    SPRITE_FONT,
    RECTANGLE_LIST,
    CHAR_LIST,
    VECTOR3_LIST,
    STRING,
    MODEL,
    VERTEX_BUFFER,
    INDEX_BUFFER,
    BASIC_EFFECT,
    ALPHA_TEST_EFFECT,
    DUAL_TEXTURE_EFFECT,
    ENVIRONMENT_MAP_EFFECT,
    SKINNED_EFFECT,
    TEXTURE_3D,
    EFFECT,
    EFFECT_MATERIAL,
    DICTIONARY,
    REFERENCE,
    INT32,
    VECTOR4,
    MATRIX_ARRAY,
    DOUBLE,
    COLOR_LIST,
    GAMES_OWN_TYPE
};

enum { XNB_VERSION_AT = 4, XNB_FLAGS_AT = 5, XNB_SIZE_AT = 6 };

file begin_xnb(int shared_resources);

/* Sets the size in the header, if there is room for one. */
file end_xnb(file xnb);

/* A copy of the first `size` bytes, whose header agrees. */
file cut_xnb(file xnb, size_t size);

void put_string(file *xnb, const char *text);

/* A level's size and texels; a Color texture object with one level. */
void put_level(file *xnb, picture level);
void put_texture(file *xnb, picture picture);

file texture_xnb(picture picture);

/* One texel a face: red, green, blue, yellow, cyan and magenta. */
file cube_xnb(void);

#endif
