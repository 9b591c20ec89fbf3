/* Reads uniforms, tables and single texels. No index, however wild, leaves its memory. */
#include "renderers/software/engine/kernels/addressing.h"
#include "renderers/software/engine/kernels/forms.h"
#include "renderers/software/texel_lanes.h"

enum { MOST_UNIFORMS = 4 };

XN_INLINE const xn_sw_bytes *block_of(const xn_sw_span *span, uint32_t address) {
    return &span->resources->uniforms[address >> XN_UNIFORM_SLOT_SHIFT];
}

XN_INLINE uint32_t read_uniform(const xn_sw_bytes *block, uint64_t offset) {
    return offset + 4 <= block->size ? xn_word_at((const char *)block->data + offset) : 0;
}

/* Runs `count` instructions that read one block, and spreads each span's values over its lanes. */
XN_INLINE const xn_instruction *spread_uniforms(const xn_instruction *instruction, int count, char *registers,
                                                const xn_machine *machine) {
    xn_i32 *results[MOST_UNIFORMS], carried[MOST_UNIFORMS] = {0};
    uint32_t address = instruction->immediate, offsets[MOST_UNIFORMS], lane = 0;
    XN_UNROLLED(i, count) {
        results[i] = (xn_i32 *)(registers + instruction->operands[0]);
        offsets[i] = instruction->immediate & XN_UNIFORM_OFFSET_MASK;
        instruction = xn_next_instruction(instruction);
    }
    for (const xn_sw_span *span = machine->spans, *end = span + machine->span_count; span < end; span++) {
        const xn_sw_bytes block = *block_of(span, address);
        xn_i32 values[MOST_UNIFORMS], is_earlier = xn_lane_numbers() < (int32_t)(lane % XN_WIDTH);
        size_t vector = lane / XN_WIDTH;
        XN_UNROLLED(i, count) {
            values[i] = (xn_i32)xn_splat_u32(read_uniform(&block, offsets[i]));
            results[i][vector] = carried[i] = xn_select_i32(is_earlier, carried[i], values[i]);
        }
        for (lane += (uint32_t)span->lane_count; ++vector * XN_WIDTH < lane;)
            XN_UNROLLED(i, count) results[i][vector] = carried[i] = values[i];
    }
    return instruction;
}

/* Walking the spans is most of the work, so neighbouring instructions share a walk. */
XN_DEFINE_KERNEL(XN_KERNEL(xn_run_uniform)) {
    int count = 1;
    for (const xn_instruction *next = xn_next_instruction(instruction);
         count < MOST_UNIFORMS && next->op == XN_OP_UNIFORM &&
         !((next->immediate ^ instruction->immediate) >> XN_UNIFORM_SLOT_SHIFT);
         next = xn_next_instruction(next))
        count++;
    return count == MOST_UNIFORMS ? spread_uniforms(instruction, MOST_UNIFORMS, registers, machine)
           : count == 3           ? spread_uniforms(instruction, 3, registers, machine)
                                  : spread_uniforms(instruction, 1, registers, machine);
}

XN_DEFINE_KERNEL(XN_KERNEL(xn_run_scalar_uniform_at)) {
    uint64_t offset = (uint64_t)xn_word_at(registers + instruction->operands[1]) / 4 * 4;
    uint32_t word = read_uniform(block_of(machine->spans, instruction->immediate),
                                 offset + (instruction->immediate & XN_UNIFORM_OFFSET_MASK));
    xn_set_word(registers + instruction->operands[0], word);
    return xn_next_instruction(instruction);
}

XN_INLINE xn_i32 gather_uniforms(const xn_sw_bytes *block, uint32_t start, xn_u32 shift) {
    if (block->size < (size_t)start + 4) return (xn_i32){0};
    xn_i32 inside = shift / 4 < (uint32_t)XN_MIN((block->size - start) / 4, UINT32_MAX);
    return (xn_i32)xn_gather_words(block->data + start, shift / 4 & (xn_u32)inside) & inside;
}

XN_DEFINE_KERNEL(XN_KERNEL(xn_run_uniform_at)) {
    xn_u32 spare;
    xn_source shifts = xn_source_of(instruction, registers, 1, 0, &spare);
    uint32_t address = instruction->immediate;
    const xn_sw_span *span = machine->spans, *last = span + machine->span_count - 1;
    int span_start = 0;
    XN_FOR_VECTORS(at, machine) {
        int first = (int)(at / sizeof(float));
        xn_i32 value = {0};
        for (;; span_start += span++->lane_count) {
            int span_end = span_start + span->lane_count;
            if (span_end > first) {
                xn_i32 read = gather_uniforms(block_of(span, address), address & XN_UNIFORM_OFFSET_MASK,
                                              (xn_u32)xn_read(shifts, at));
                value = xn_select_i32(xn_lane_numbers() < span_start - first, value, read);
            }
            if (span == last || span_end >= first + XN_WIDTH) break;
        }
        xn_write(registers + instruction->operands[0], at, (xn_f32)value);
    }
    return xn_next_instruction(instruction);
}

XN_DEFINE_KERNEL(XN_KERNEL(xn_run_table)) {
    xn_u32 spare;
    xn_source indices = xn_source_of(instruction, registers, 1, 0, &spare);
    xn_i32 last = (xn_i32)xn_splat_u32(xn_word_at(registers + instruction->operands[2]));
    const uint32_t *table = machine->tables + instruction->immediate;
    XN_FOR_VECTORS(at, machine) {
        xn_i32 index = xn_clamp_i32((xn_i32)xn_read(indices, at), (xn_i32){0}, last);
        xn_write(registers + instruction->operands[0], at, (xn_f32)xn_gather_words(table, (xn_u32)index));
    }
    return xn_next_instruction(instruction);
}

XN_INLINE void set_result(const xn_instruction *instruction, char *registers, int which, size_t at,
                          xn_f32 value) {
    if (instruction->operands[which] != XN_UNUSED_RESULT)
        xn_write(registers + instruction->operands[which], at, value);
}

static const xn_sw_texture *texture_of(const xn_instruction *instruction, const xn_machine *machine) {
    return machine->spans->resources->textures[instruction->immediate].texture;
}

/* `place` is x, y, z and the level. Returns the lanes that lie inside the texture. */
XN_INLINE xn_i32 fetch_words(const xn_sw_texture *texture, bool is_depth, int word_count,
                             const xn_u32 place[4], xn_u32 *words) {
    xn_i32 found = {0};
    for (uint32_t left = xn_mask_bits(place[3] < (uint32_t)texture->desc.levels); left;) {
        uint32_t number = place[3][__builtin_ctz(left)];
        const xn_sw_level *level = &texture->levels[number];
        xn_i32 inside = place[3] == number;
        xn_u32 index = {0};
        left &= ~xn_mask_bits(inside);

#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++) {
            inside &= place[axis] < (uint32_t)xn_level_side(level, axis);
            index += xn_axis_offset(level, is_depth, axis, place[axis]);
        }
        for (int i = 0; i < word_count; i++)
            words[i] |= xn_gather_words(level->texels + i * level->plane_pitch, index & (xn_u32)inside) &
                        (xn_u32)inside;
        found |= inside;
    }
    return found;
}

/* Zero outside the texture. */
XN_INLINE void fetch_texels(const xn_sw_texture *texture, const xn_u32 place[4], xn_f32 color[4]) {
    xn_u32 words[XN_SW_MAX_WORDS] = {0};
    xn_i32 inside;
    if (texture->depth) {
        inside = fetch_words(texture, true, 1, place, words);
        XN_FOR_CHANNELS(channel)
        color[channel] = channel ? xn_splat_f32(1) : xn_decode_depth(texture->depth, words[0]);
    } else if (texture->desc.format == XN_FORMAT_COLOR) {
        const xn_format_layout bytes = {.bytes = 4, .bits = {8, 8, 8, 8}, .shift = {0, 8, 16, 24}};
        inside = fetch_words(texture, false, 1, place, words);
        xn_decode_lanes(&bytes, words, color);
    } else {
        inside = fetch_words(texture, false, texture->plane_count, place, words);
        XN_WITH_LAYOUT(texture->desc.format, xn_decode_lanes(&layout, words, color));
    }
    XN_FOR_CHANNELS(channel) color[channel] = (xn_f32)((xn_i32)color[channel] & inside);
}

XN_DEFINE_KERNEL(XN_KERNEL(xn_run_fetch)) {
    const xn_sw_texture *texture = texture_of(instruction, machine);
    xn_u32 spare[4];
    xn_source sources[4];
    for (int i = 0; i < 4; i++) sources[i] = xn_source_of(instruction, registers, 4, i, &spare[i]);
    XN_FOR_VECTORS(at, machine) {
        xn_u32 place[4];
        xn_f32 color[4] = {[3] = xn_splat_f32(1)};
        for (int i = 0; i < 4; i++) place[i] = (xn_u32)xn_read(sources[i], at);
        if (texture) fetch_texels(texture, place, color);
        for (int i = 0; i < 4; i++) set_result(instruction, registers, i, at, color[i]);
    }
    return xn_next_instruction(instruction);
}

XN_DEFINE_KERNEL(XN_KERNEL(xn_run_texture_size)) {
    const xn_sw_texture *texture = texture_of(instruction, machine);
    int sides[3] = {texture ? texture->desc.width : 1, texture ? texture->desc.height : 1,
                    texture ? texture->desc.depth : 1};
    xn_u32 spare;
    xn_source levels = xn_source_of(instruction, registers, 3, 0, &spare);
    XN_FOR_VECTORS(at, machine) {
        xn_i32 level = xn_clamp_i32((xn_i32)xn_read(levels, at), (xn_i32){0}, xn_splat_i32(31));
        for (int i = 0; i < 3; i++)
            set_result(instruction, registers, i, at,
                       (xn_f32)xn_max_i32(xn_splat_i32(sides[i]) >> level, xn_splat_i32(1)));
    }
    return xn_next_instruction(instruction);
}
