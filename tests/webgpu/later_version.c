/* Stands for a later wgpu-native, whose structs would be laid out otherwise. */
#include <stdint.h>

__attribute__((visibility("default"))) uint32_t wgpuGetVersion(void) { return 28u << 24; }
