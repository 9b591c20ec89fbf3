#include "a.glsl"
#define ONE 1