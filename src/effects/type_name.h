/* A parameter's type in words, such as "float4x3". */
#ifndef XN_EFFECTS_TYPE_NAME_H
#define XN_EFFECTS_TYPE_NAME_H

#include <stdio.h>
#include <xenna/effect.h>

typedef struct xn_type_name {
    char text[48];
} xn_type_name;

static inline xn_type_name xn_name_type(xn_parameter_type type, int rows, int columns) {
    static const char *const types[] = {[XN_PARAMETER_FLOAT] = "float",
                                        [XN_PARAMETER_INT] = "int",
                                        [XN_PARAMETER_TEXTURE] = "2D texture",
                                        [XN_PARAMETER_CUBE_TEXTURE] = "cube texture",
                                        [XN_PARAMETER_VOLUME_TEXTURE] = "volume texture",
                                        [XN_PARAMETER_SHADOW_TEXTURE] = "shadow texture",
                                        [XN_PARAMETER_CUBE_SHADOW_TEXTURE] = "cube shadow texture",
                                        [XN_PARAMETER_IMAGE] = "image",
                                        [XN_PARAMETER_STORAGE_BUFFER] = "storage buffer"};
    xn_type_name name;
    if (rows > 1)
        snprintf(name.text, sizeof name.text, "%s%dx%d", types[type], rows, columns);
    else if (columns > 1)
        snprintf(name.text, sizeof name.text, "%s%d", types[type], columns);
    else
        snprintf(name.text, sizeof name.text, "%s", types[type]);
    return name;
}

#endif
