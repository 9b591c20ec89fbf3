#include "device/buffers/index_range.h"

#include "base/common.h"

XN_INLINE xn_index_range join(xn_index_range a, xn_index_range b) {
    return (xn_index_range){XN_MIN(a.lowest, b.lowest), XN_MAX(a.highest, b.highest)};
}

XN_INLINE xn_index_range scan_as(xn_index_type type, const void *indices, size_t first, size_t end) {
    uint32_t lowest = UINT32_MAX, highest = 0;
    for (size_t at = first; at < end; at++) {
        uint32_t index = xn_index_at(type, indices, at);
        lowest = XN_MIN(lowest, index);
        highest = XN_MAX(highest, index);
    }
    return (xn_index_range){lowest, highest};
}

static xn_index_range scan(xn_index_type type, const void *indices, size_t first, size_t end) {
    return type == XN_INDEX_32 ? scan_as(XN_INDEX_32, indices, first, end)
                               : scan_as(XN_INDEX_16, indices, first, end);
}

xn_index_range xn_find_index_range(xn_index_type type, const void *indices, const xn_index_range *summary,
                                   size_t first, size_t end) {
    size_t first_chunk = (first + XN_INDEX_CHUNK - 1) / XN_INDEX_CHUNK, end_chunk = end / XN_INDEX_CHUNK;
    if (!summary || first_chunk >= end_chunk) return scan(type, indices, first, end);
    xn_index_range range = join(scan(type, indices, first, first_chunk * XN_INDEX_CHUNK),
                                scan(type, indices, end_chunk * XN_INDEX_CHUNK, end));
    for (size_t chunk = first_chunk; chunk < end_chunk; chunk++) range = join(range, summary[chunk]);
    return range;
}

void xn_summarize_indices(xn_index_type type, const void *indices, size_t count, size_t first, size_t end,
                          xn_index_range *summary) {
    for (size_t at = first / XN_INDEX_CHUNK * XN_INDEX_CHUNK; at < end && at + XN_INDEX_CHUNK <= count;
         at += XN_INDEX_CHUNK)
        summary[at / XN_INDEX_CHUNK] = scan(type, indices, at, at + XN_INDEX_CHUNK);
}
