/* Direct3D 9 is told no size with a shader, so the renderer must see that the bytecode ends. */
#include "device/device.h"
#include "support/fixture.h"

enum { NOP, END = 0xffff, COMMENT = 0xfffe };

TEST(bytecode_that_does_not_end_where_its_size_says_is_refused) {
    static const uint32_t vertex[] = {0xfffe0300, END}, version = 0xffff0300;
    const uint32_t cases[][3] = {{version, NOP, NOP},
                                 {version, END, NOP},
                                 {version, NOP | 1 << 24, END},
                                 {version, COMMENT | 1 << 16, END},
                                 {version, COMMENT | 0x7fff << 16, END},
                                 {vertex[0], NOP, END}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        in_case("%d", i);
        const xn_shader_desc desc = {"damaged", .vertex = {.code = vertex, .size = sizeof vertex},
                                     .fragment = {.code = cases[i], .size = sizeof cases[i]}};
        void *shader;
        assert_fails(device->functions->create_shader(device->renderer, &desc, &shader), XN_BAD_DATA,
                     "end token");
    }
}
