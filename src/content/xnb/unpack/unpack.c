#include "content/xnb/unpack/unpack.h"

#include <lz4.h>

static xn_result unpack_lz4(xn_unpacking *job) {
    enum { BEST_RATIO = 255 };
    if (job->size / BEST_RATIO > job->packed_size) return XN_BAD_DATA;
    if (!(job->unpacked = xn_arena_take(job->context, job->arena, job->size))) return XN_OUT_OF_MEMORY;
    int made = LZ4_decompress_safe((const char *)job->packed, (char *)job->unpacked, (int)job->packed_size,
                                   (int)job->size);
    return made == (int)job->size ? XN_OK : XN_BAD_DATA;
}

XN_EXPORT const xn_unpacker xn_unpack_module = {xn_unpack_lzx, unpack_lz4};
