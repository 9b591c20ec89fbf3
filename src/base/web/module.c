/* A page is one static program, so the modules that are switched on are linked into it. */
#include "base/module.h"

#include <string.h>

#define XN_MODULE(file_name, declaration, symbol) declaration;
#include "linked_modules.inc"
#undef XN_MODULE

static const struct {
    const char *file_name;
    const void *symbol;
} modules[] = {
#define XN_MODULE(file_name, declaration, symbol) {file_name, (const void *)(symbol)},
#include "linked_modules.inc"
#undef XN_MODULE
    {NULL, NULL}};

/* Each module has one symbol. */
void *xn_module_symbol(const char *file_name, const char *symbol) {
    (void)symbol;
    for (size_t i = 0; modules[i].file_name; i++)
        if (strstr(file_name, modules[i].file_name)) return (void *)modules[i].symbol;
    return NULL;
}

bool xn_module_exists(const char *file_name) { return xn_module_symbol(file_name, NULL); }
