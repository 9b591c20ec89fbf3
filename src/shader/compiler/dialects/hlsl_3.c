#include "shader/compiler/dialects/dialects.h"

const char *xn_write_hlsl_3(xn_translation *self) { xn_refuse(self, "the compiler does not write it yet"); }
