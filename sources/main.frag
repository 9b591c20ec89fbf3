#include "bibliothèque\a.glsl"
  #  include <A.Glsl>
#if 0
#include "absent"
#endif
/*
#include "absent"
*/void main() { color = vec4(ONE * TWO); }