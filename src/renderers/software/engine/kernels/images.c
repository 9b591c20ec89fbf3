/* Reads and writes a compute shader's images. Outside them, a read gives zero and a write is dropped. */
#include "renderers/software/engine/kernels/kernel.h"
#include "renderers/software/texel_lanes.h"

/* Gives the lanes that are inside the image; the others' places are 0. */
XN_INLINE xn_i32 find_texels(const xn_sw_level *level, const xn_source *sources, size_t at, xn_u32 *places) {
    xn_u32 x = (xn_u32)xn_read(sources[0], at), y = (xn_u32)xn_read(sources[1], at);
    xn_i32 inside = (x < (uint32_t)level->width) & (y < (uint32_t)level->height);
    *places = (y * (uint32_t)level->pitch + x) & (xn_u32)inside;
    return inside;
}

XN_DEFINE_KERNEL(XN_KERNEL(xn_run_image_load)) {
    const xn_sw_texture *image = machine->spans->resources->images[instruction->immediate];
    if (!image) return xn_next_instruction(instruction);
    const xn_format_layout *layout = &xn_format_layouts[image->desc.format];
    const xn_sw_level *level = image->levels;
    xn_u32 spare[2];
    xn_source sources[2];
    for (int i = 0; i < 2; i++) sources[i] = xn_source_of(instruction, registers, 4, i, &spare[i]);
    XN_FOR_VECTORS(at, machine) {
        xn_u32 places, words[XN_SW_MAX_WORDS] = {0};
        xn_f32 color[4];
        xn_i32 inside = find_texels(level, sources, at, &places);
        XN_FOR_WORDS(word, layout)
        words[word] = xn_gather_words(level->texels + word * level->plane_pitch, places);
        xn_decode_lanes(layout, words, color);
        /* Unlike sampling, an image's missing green and blue are 0 in every API. */
        XN_FOR_CHANNELS(i)
        if (instruction->operands[i] != XN_UNUSED_RESULT)
            xn_write(registers + instruction->operands[i], at,
                     (xn_f32)((xn_i32)color[i] & inside & -(layout->bits[i] || i == 3)));
    }
    return xn_next_instruction(instruction);
}

XN_DEFINE_KERNEL(XN_KERNEL(xn_run_image_store)) {
    enum { MASK, X, Y, RED, ARGUMENTS = RED + 4 };
    const xn_sw_texture *image = machine->spans->resources->images[instruction->immediate];
    if (!image) return xn_next_instruction(instruction);
    const xn_format_layout *layout = &xn_format_layouts[image->desc.format];
    const xn_sw_level *level = image->levels;
    xn_u32 spare[ARGUMENTS];
    xn_source sources[ARGUMENTS];
    for (int i = 0; i < ARGUMENTS; i++) sources[i] = xn_source_of(instruction, registers, 0, i, &spare[i]);
    XN_FOR_VECTORS(at, machine) {
        xn_lanes places;
        xn_u32 words[XN_SW_MAX_WORDS] = {0};
        xn_f32 color[4];
        uint32_t active = xn_active_lanes(sources[MASK], at, machine) &
                          xn_mask_bits(find_texels(level, sources + X, at, &places.vector));
        XN_FOR_CHANNELS(i) color[i] = xn_read(sources[RED + i], at);
        xn_encode_lanes(layout, color, words);
        for (int word = 0; word < xn_sw_word_count(layout); word++) {
            uint32_t *plane = level->texels + word * level->plane_pitch;
            xn_lanes values = {words[word]};
            for (uint32_t lanes = active; lanes; lanes &= lanes - 1)
                plane[places.at[__builtin_ctz(lanes)]] = values.at[__builtin_ctz(lanes)];
        }
    }
    return xn_next_instruction(instruction);
}
