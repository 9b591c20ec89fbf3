/* `xenna info FILE` for an effect. */
#include "commands.h"

#include <stdio.h>
#include <xenna/xenna.h>

static void print_parameter(xn_parameter_info parameter) {
    static const char *const types[] = {[XN_PARAMETER_FLOAT] = "float",
                                        [XN_PARAMETER_INT] = "int",
                                        [XN_PARAMETER_TEXTURE] = "texture",
                                        [XN_PARAMETER_CUBE_TEXTURE] = "cube texture",
                                        [XN_PARAMETER_VOLUME_TEXTURE] = "volume texture",
                                        [XN_PARAMETER_SHADOW_TEXTURE] = "shadow texture",
                                        [XN_PARAMETER_CUBE_SHADOW_TEXTURE] = "cube shadow texture",
                                        [XN_PARAMETER_IMAGE] = "image",
                                        [XN_PARAMETER_STORAGE_BUFFER] = "storage buffer"};
    printf("parameter %s: %s", parameter.name, types[parameter.type]);
    if (parameter.rows > 1) printf("%dx", parameter.rows);
    if (parameter.rows * parameter.columns > 1) printf("%d", parameter.columns);
    if (parameter.elements > 1) printf("[%d]", parameter.elements);
    putchar('\n');
}

bool xn_print_effect(xn_device *device, xn_effect effect) {
    if (!effect.id) return false;
    xn_effect_info info = xn_effect_get_info(device, effect);
    for (int i = 0; i < info.technique_count; i++) {
        const char *name = xn_effect_technique_name(device, effect, i);
        xn_effect_set_technique(device, effect, name);
        printf("technique %s:", name);
        for (int pass = 0; pass < xn_effect_get_info(device, effect).pass_count; pass++)
            printf("%s %s", pass ? "," : "", xn_effect_pass_name(device, effect, pass));
        putchar('\n');
    }
    for (int i = 0; i < info.parameter_count; i++)
        print_parameter(xn_effect_parameter_info(device, effect, i));
    return true;
}
