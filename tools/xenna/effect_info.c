/* `xenna info FILE` for an effect. */
#include "commands.h"

#include <stdio.h>
#include <xenna/xenna.h>

#include "effects/type_name.h"

static void print_parameter(xn_parameter_info parameter) {
    xn_type_name type = xn_name_type(parameter.type, parameter.rows, parameter.columns);
    printf("parameter %s: %s", parameter.name, type.text);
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
