/* Reads and writes storage buffers and shared memory. Outside them, a read gives zero and a write is dropped.
 */
#include "renderers/software/engine/kernels/kernel.h"
#include "renderers/software/texel_lanes.h"

enum { WORDS = XN_CHUNK_SIZE / 4, ALL_WORDS = (1 << WORDS) - 1 };

/* The part of a block from the instruction's offset on. */
typedef struct reach {
    uint8_t *start;
    uint32_t size;
} reach;

XN_INLINE reach reach_of(const xn_instruction *instruction, const xn_machine *machine) {
    uint32_t slot = instruction->immediate >> XN_UNIFORM_SLOT_SHIFT;
    xn_sw_bytes block = slot == XN_SHARED_SLOT ? machine->shared : machine->spans->resources->storage[slot];
    static const uint8_t unbound[XN_SW_SLACK];
    if (!block.data) block = (xn_sw_bytes){unbound, 0};
    size_t offset = XN_MIN(instruction->immediate & XN_UNIFORM_OFFSET_MASK, block.size);
    return (reach){(uint8_t *)block.data + offset, (uint32_t)(block.size - offset)};
}

XN_INLINE void unzip(xn_u32 low, xn_u32 high, xn_u32 *even, xn_u32 *odd) {
    *even = (xn_u32)xn_even_lanes((xn_i32)low, (xn_i32)high);
    *odd = (xn_u32)xn_odd_lanes((xn_i32)low, (xn_i32)high);
}

XN_INLINE void read_chunks(const uint8_t *chunks, xn_u32 words[WORDS]) {
    xn_u32 even[2], odd[2];
    for (size_t i = 0; i < 2; i++)
        unzip(xn_load(chunks + 2 * i * XN_VECTOR_SIZE), xn_load(chunks + (2 * i + 1) * XN_VECTOR_SIZE),
              &even[i], &odd[i]);
    unzip(even[0], even[1], &words[0], &words[2]);
    unzip(odd[0], odd[1], &words[1], &words[3]);
}

XN_INLINE void write_chunks(uint8_t *chunks, const xn_u32 words[WORDS]) {
    xn_u32 even[2], odd[2], low, high;
    xn_zip(words[0], words[2], &even[0], &even[1]);
    xn_zip(words[1], words[3], &odd[0], &odd[1]);
    for (size_t i = 0; i < 2; i++) {
        xn_zip(even[i], odd[i], &low, &high);
        xn_store(chunks + 2 * i * XN_VECTOR_SIZE, low);
        xn_store(chunks + (2 * i + 1) * XN_VECTOR_SIZE, high);
    }
}

/* Whether the lanes' shifts are `stride` apart, with `size` bytes within reach at each. */
XN_INLINE bool is_row(reach block, xn_u32 shifts, uint32_t stride, uint32_t size) {
    return xn_mask_bits(shifts == shifts[0] + (xn_u32)xn_lane_numbers() * stride) == XN_ALL_LANES &&
           (uint64_t)shifts[0] + (uint64_t)stride * (XN_WIDTH - 1) + size <= block.size;
}

/* Reading may run a chunk past the block's end, which its slack allows. */
XN_INLINE void gather_chunks(reach block, xn_u32 shifts, unsigned wanted, xn_u32 words[WORDS]) {
    xn_lanes safe = {shifts & (xn_u32)(shifts < block.size)};
    if (wanted & (wanted - 1)) {
        _Alignas(XN_VECTOR_SIZE) uint8_t chunks[XN_WIDTH][XN_CHUNK_SIZE];
        __asm__("" : "+m"(safe));
        for (int lane = 0; lane < XN_WIDTH; lane++)
            memcpy(chunks[lane], block.start + safe.at[lane], XN_CHUNK_SIZE);
        read_chunks(chunks[0], words);
    } else {
        xn_u32 only = xn_gather_words(block.start + (size_t)__builtin_ctz(wanted) * 4, safe.vector / 4);
        XN_FOR_CHANNELS(i) words[i] = only;
    }
    XN_FOR_CHANNELS(i) words[i] &= (xn_u32)(shifts < block.size - XN_MIN(block.size, 4 * (uint32_t)i));
}

/* Whole chunks are read, also for idle lanes, so another thread may be writing words that are then dropped.
 */
__attribute__((no_sanitize("thread"))) XN_DEFINE_KERNEL(XN_KERNEL(xn_run_load)) {
    reach block = reach_of(instruction, machine);
    xn_u32 spare;
    xn_source source = xn_source_of(instruction, registers, WORDS, 0, &spare);
    uint32_t results[WORDS];
    unsigned wanted = 0;
    XN_FOR_CHANNELS(i) wanted |= (unsigned)((results[i] = instruction->operands[i]) != XN_UNUSED_RESULT) << i;
    XN_FOR_VECTORS(at, machine) {
        xn_u32 shifts = (xn_u32)xn_read(source, at), words[WORDS];
        uint32_t stride = shifts[1] - shifts[0];
        bool is_dense =
            stride <= XN_CHUNK_SIZE && stride != 12 && is_row(block, shifts, stride, XN_CHUNK_SIZE);
        const uint8_t *first = block.start + (is_dense ? shifts[0] : 0);
        if (!is_dense) {
            gather_chunks(block, shifts, wanted, words);
        } else if (stride == XN_CHUNK_SIZE) {
            for (size_t i = 0; i < (size_t)XN_WIDTH * XN_CHUNK_SIZE; i += XN_CACHE_LINE)
                XN_PREFETCH_AHEAD(first + 2048 + i, 0);
            read_chunks(first, words);
        } else if (stride == 8) {
            for (size_t i = 0; i < WORDS; i += 2)
                unzip(xn_load(first + 4 * i), xn_load(first + 4 * i + XN_VECTOR_SIZE), &words[i],
                      &words[i + 1]);
        } else {
            XN_FOR_CHANNELS(i) {
                const char *word = (const char *)first + 4 * (size_t)i;
                words[i] = stride ? xn_load(word) : xn_splat_u32(xn_word_at(word));
            }
        }
        XN_FOR_CHANNELS(i) if (wanted >> i & 1) xn_write(registers + results[i], at, (xn_f32)words[i]);
    }
    return xn_next_instruction(instruction);
}

XN_INLINE void scatter_chunks(reach block, xn_u32 shifts, uint32_t lanes, unsigned written,
                              const xn_u32 words[WORDS]) {
    _Alignas(XN_VECTOR_SIZE) uint8_t chunks[XN_WIDTH][XN_CHUNK_SIZE];
    xn_lanes places = {shifts};
    write_chunks(chunks[0], words);
    for (; lanes; lanes &= lanes - 1) {
        int lane = __builtin_ctz(lanes);
        size_t place = places.at[lane];
        if (written == ALL_WORDS && place + XN_CHUNK_SIZE <= block.size) {
            memcpy(block.start + place, chunks[lane], XN_CHUNK_SIZE);
            continue;
        }
        for (size_t i = 0; i < WORDS; i++)
            if (written >> i & 1 && place + 4 * i + 4 <= block.size)
                memcpy(block.start + place + 4 * i, chunks[lane] + 4 * i, 4);
    }
}

XN_DEFINE_KERNEL(XN_KERNEL(xn_run_store)) {
    reach block = reach_of(instruction, machine);
    xn_u32 spare[XN_STORE_ARGUMENTS];
    xn_source sources[XN_STORE_ARGUMENTS];
    for (int i = 0; i < XN_STORE_ARGUMENTS; i++)
        sources[i] = xn_source_of(instruction, registers, 0, i, &spare[i]);
    uint32_t flags = xn_word_at(sources[XN_STORE_FLAGS].start), written = flags & ALL_WORDS;
    uint32_t size = written == ALL_WORDS ? XN_CHUNK_SIZE : written == 3 ? 8 : written == 1 ? 4 : 0;
    XN_FOR_VECTORS(at, machine) {
        uint32_t lanes = xn_active_lanes(sources[0], at, machine);
        if (!lanes) continue;
        xn_u32 shifts = (xn_u32)xn_read(sources[XN_STORE_SHIFT], at), words[WORDS];
        XN_FOR_CHANNELS(i) {
            xn_f32 value = xn_read(sources[XN_STORE_VALUES + i], at);
            words[i] = flags >> i & XN_STORE_FLOAT ? (xn_u32)xn_plain_nan(value) : (xn_u32)value;
        }
        if (lanes != XN_ALL_LANES || !size || !is_row(block, shifts, size, size)) {
            scatter_chunks(block, shifts, lanes, written, words);
        } else if (size == XN_CHUNK_SIZE) {
            write_chunks(block.start + shifts[0], words);
        } else {
            if (size == 8) xn_zip(words[0], words[1], &words[0], &words[1]);
            xn_store(block.start + shifts[0], words[0]);
            if (size == 8) xn_store(block.start + shifts[0] + XN_VECTOR_SIZE, words[1]);
        }
    }
    return xn_next_instruction(instruction);
}

XN_INLINE uint32_t combine(xn_atomic kind, uint32_t old, uint32_t value, uint32_t expected) {
    switch (kind) {
    case XN_ATOMIC_ADD: return old + value;
    case XN_ATOMIC_IMIN: return (int32_t)value < (int32_t)old ? value : old;
    case XN_ATOMIC_UMIN: return XN_MIN(old, value);
    case XN_ATOMIC_IMAX: return (int32_t)value > (int32_t)old ? value : old;
    case XN_ATOMIC_UMAX: return XN_MAX(old, value);
    case XN_ATOMIC_AND: return old & value;
    case XN_ATOMIC_OR: return old | value;
    case XN_ATOMIC_XOR: return old ^ value;
    case XN_ATOMIC_EXCHANGE: return value;
    default: return old == expected ? value : old;
    }
}

/* The lanes of a vector that share a word change it in one step. */
XN_DEFINE_KERNEL(XN_KERNEL(xn_run_atomic)) {
    enum { MASK, SHIFT, KIND, VALUE, EXPECTED, ARGUMENTS };
    reach block = reach_of(instruction, machine);
    bool is_private = instruction->immediate >> XN_UNIFORM_SLOT_SHIFT == XN_SHARED_SLOT;
    xn_u32 spare[ARGUMENTS];
    xn_source sources[ARGUMENTS];
    for (int i = 0; i < ARGUMENTS; i++) sources[i] = xn_source_of(instruction, registers, 1, i, &spare[i]);
    xn_atomic kind = xn_word_at(sources[KIND].start);
    XN_FOR_VECTORS(at, machine) {
        xn_lanes shifts = {(xn_u32)xn_read(sources[SHIFT], at) & ~3u},
                 values = {(xn_u32)xn_read(sources[VALUE], at)};
        xn_lanes expected = {(xn_u32)xn_read(sources[EXPECTED], at)}, found = {{0}};
        uint32_t left =
            xn_active_lanes(sources[MASK], at, machine) & xn_mask_bits(shifts.vector < block.size);
        while (left) {
            uint32_t shift = shifts.at[__builtin_ctz(left)],
                     together = left & xn_mask_bits(shifts.vector == shift);
            uint32_t *word = (uint32_t *)(block.start + shift),
                     before = __atomic_load_n(word, __ATOMIC_RELAXED), after;
            do {
                after = before;
                for (uint32_t lanes = together; lanes; lanes &= lanes - 1) {
                    int lane = __builtin_ctz(lanes);
                    after = combine(kind, found.at[lane] = after, values.at[lane], expected.at[lane]);
                }
            } while (!is_private && !__atomic_compare_exchange_n(word, &before, after, true, __ATOMIC_ACQ_REL,
                                                                 __ATOMIC_RELAXED));
            if (is_private) *word = after;
            left &= ~together;
        }
        xn_write(registers + instruction->operands[0], at, (xn_f32)found.vector);
    }
    return xn_next_instruction(instruction);
}

XN_DEFINE_KERNEL(XN_KERNEL(xn_run_extent)) {
    const xn_sw_resources *resources = machine->spans->resources;
    uint32_t slot = instruction->immediate & ~(uint32_t)XN_EXTENT_OF_IMAGE, sides[2] = {0};
    if (!(instruction->immediate & XN_EXTENT_OF_IMAGE)) {
        sides[0] = (uint32_t)resources->storage[slot].size;
    } else if (resources->images[slot]) {
        sides[0] = (uint32_t)resources->images[slot]->desc.width;
        sides[1] = (uint32_t)resources->images[slot]->desc.height;
    }
    for (int i = 0; i < 2; i++)
        if (instruction->operands[i] != XN_UNUSED_RESULT) XN_FOR_VECTORS(at, machine)
    xn_write(registers + instruction->operands[i], at, (xn_f32)xn_splat_u32(sides[i]));
    return xn_next_instruction(instruction);
}
