/* Lowers a SPIR-V module, and runs it on noise. An effect file's word on its textures need not be true, so
 * each slot gets any kind. */
#include "base/memory.h"
#include "fuzz/target.h"
#include "renderers/software/engine/engine.h"

#include <string.h>

enum { LANES = 8, BUFFER_SIZE = 256, KINDS = 4 };

static void fill_with_noise(void *words, size_t size, uint32_t seed) {
    static const float common[] = {0, 1, 0.5f, -1, 3, 1e30f, 0.25f};
    for (size_t i = 0; i < size / sizeof seed; i++) {
        seed = seed * 1664525 + 1013904223;
        uint32_t word = seed >> 30 ? seed >> 29 : seed * 5;
        if (seed >> 31) memcpy(&word, &common[(seed >> 8) % XN_COUNT_OF(common)], sizeof word);
        memcpy((uint32_t *)words + i, &word, sizeof word);
    }
}

static void run_stage(const xn_sw_program *program, const xn_sw_resources *resources, uint32_t seed) {
    const xn_sw_interface *ports = xn_sw_program_interface(program);
    size_t group = (size_t)ports->group_size[0] * ports->group_size[1] * ports->group_size[2];
    size_t parts = XN_MAX((group + XN_SW_LANES - 1) / XN_SW_LANES, 1), count = ports->register_count;
    xn_sw_register *registers = xn_allocate_zeroed(fuzz_context(), parts * count * sizeof *registers);
    uint8_t *shared = xn_allocate_zeroed(fuzz_context(), ports->shared_size + XN_SW_SLACK);
    for (const xn_sw_port *port = ports->inputs; port < ports->inputs + ports->input_count; port++) {
        EXPECT(port->register_index < count);
        if (port->kind != XN_SW_PORT_SHARED_START)
            fill_with_noise(&registers[port->register_index], LANES * sizeof seed, seed++);
    }
    for (int i = 0; i < ports->output_count; i++) EXPECT(ports->outputs[i].register_index < count);
    if (group) {
        xn_sw_program_run_groups(program, registers, resources, (int)group,
                                 (xn_sw_bytes){shared, ports->shared_size});
    } else {
        xn_sw_resources other = *resources;
        for (int slot = 0; slot < XN_MAX_UNIFORM_SLOTS; slot++) other.uniforms[slot].size /= 3 + seed % 16;
        xn_sw_program_run(program, registers, (xn_sw_span[]){{resources, LANES / 2}, {&other, LANES / 2}},
                          seed & 2 ? 2 : 1);
    }
    xn_release(fuzz_context(), shared);
    xn_release(fuzz_context(), registers);
}

static void bind_and_run(const xn_sw_program *program, uint32_t choice) {
    static const xn_renderer_texture_desc kinds[KINDS] = {
        {XN_TEXTURE_2D, 4, 2, 3, 1, 1, .is_sampled = true, .is_storage = true},
        {XN_TEXTURE_CUBE, 2, 2, 2, 1, 1, .is_sampled = true},
        {XN_TEXTURE_VOLUME, 2, 2, 2, 2, 1, XN_FORMAT_HALF_VECTOR4, .is_sampled = true},
        {XN_TEXTURE_2D, 2, 2, 1, 1, 1, XN_FORMAT_VECTOR4, .is_sampled = true, .is_storage = true}};
    const xn_address_mode address = (xn_address_mode)(XN_ADDRESS_WRAP + choice % 3);
    const xn_sampler_desc sampler = {.address = {address, address, address},
                                     .anisotropy = choice & 8 ? 4 : 1,
                                     .linear_min = choice & 16,
                                     .linear_mag = choice & 16,
                                     .linear_mip = choice & 32};
    xn_sw_texture *textures[KINDS + 1] = {0};
    for (int i = 0; i < KINDS; i++) xn_sw_texture_create(fuzz_context(), &kinds[i], &textures[i]);
    uint8_t *buffer = xn_allocate(fuzz_context(), BUFFER_SIZE + XN_SW_SLACK);
    fill_with_noise(buffer, BUFFER_SIZE, choice);
    xn_sw_resources resources = {0};
    for (uint32_t slot = 0; slot < XN_MAX_TEXTURE_SLOTS; slot++) {
        const xn_sw_texture *texture = textures[(slot + choice) % (KINDS + 1)];
        resources.textures[slot] = (xn_sw_texture_binding){texture, texture ? &sampler : NULL};
        resources.images[slot % XN_MAX_IMAGE_SLOTS] = texture && texture->desc.is_storage ? texture : NULL;
        resources.uniforms[slot % XN_MAX_UNIFORM_SLOTS] =
            resources.storage[slot % XN_MAX_COMPUTE_STORAGE_SLOTS] =
                choice & 64 ? (xn_sw_bytes){0} : (xn_sw_bytes){buffer, BUFFER_SIZE};
    }
    run_stage(xn_sw_program_for(program, &resources), &resources, choice);
    xn_release(fuzz_context(), buffer);
    for (int i = 0; i < KINDS; i++) xn_sw_texture_destroy(fuzz_context(), textures[i]);
}

/* The header's word for the generator picks the resources. */
void fuzz_spirv(uint8_t *data, size_t size) {
    enum { GENERATOR_AT = 8 };
    xn_sw_program *program = NULL;
    if (!worked(xn_sw_program_create(fuzz_context(), XN_SET_PORTABLE, "input",
                                     &(xn_stage_desc){.code = data, .size = size}, NULL, &program) == XN_OK))
        return;
    bind_and_run(program, data[GENERATOR_AT]);
    xn_sw_program_destroy(fuzz_context(), program);
}
