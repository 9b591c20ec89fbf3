#pragma once
#include "b.glsl"
out vec4 color;