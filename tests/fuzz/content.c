/* The targets of src/content. */
#include "content/dds/dds.h"
#include "content/image/image.h"
#include "content/import/assimp/screen.h"
#include "content/load.h"
#include "content/xnb/assets.h"
#include "device/call.h"
#include "fuzz/target.h"

#include <stdlib.h>
#include <string.h>

static void use_texture(rig on, xn_texture texture) {
    if (!worked(texture.id)) return;
    xn_sprite_batch_begin(on.batch, NULL);
    xn_draw(on.batch, texture, (xn_vec2){0.5f, 0}, XN_WHITE);
    xn_sprite_batch_end(on.batch);
    xn_texture_destroy(on.device, texture);
}

static void use_font(rig on, xn_font font) {
    if (!worked(font.id)) return;
    xn_sprite_batch_begin(on.batch, NULL);
    for (int width = 0; width < 8; width += 4)
        xn_draw_string_ex(on.batch, font, "A€ A\nA", XN_ZERO_TERMINATED, (xn_vec2){0}, (xn_vec2){1, 1},
                          XN_WHITE, &(xn_text_options){.wrap_width = (float)width});
    xn_sprite_batch_end(on.batch);
    xn_font_destroy(on.device, font);
}

static void use_model(rig on, xn_model model) {
    if (!worked(model.id)) return;
    const xn_matrix identity = xn_matrix_identity();
    xn_model_draw(on.device, model, &identity, &identity, &identity);
    xn_model_destroy(on.device, model);
}

/* These may name the files in the content folder. */
static void load_with_references(rig on, const xn_source *source, xn_xnb_type type) {
    xn_cache cache = {.root = CONTENT_FOLDER};
    if (type == XN_XNB_MODEL) {
        use_model(on, xn_xnb_load_model(on.device, source, &cache, false));
    } else {
        xn_effect effect = xn_xnb_load_effect(on.device, source, &cache);
        if (worked(effect.id)) xn_effect_apply(on.device, effect, 0);
        xn_effect_destroy(on.device, effect);
    }
    xn_cache_unload(on.device, &cache, 0);
    xn_cache_free(xn_device_context(on.device), &cache);
}

/* The platform's letter picks the renderer and the options. */
void fuzz_xnb(uint8_t *data, size_t size) {
    enum { PLATFORM_AT = 3, SIZE_AT = 6, HEADER_SIZE = 10 };
    uint8_t choice = size >= HEADER_SIZE ? data[PLATFORM_AT] : 0;
    if (choice & 1) memcpy(data + SIZE_AT, &(uint32_t){(uint32_t)size}, sizeof(uint32_t));
    rig on = choice == 'w' ? software_rig() : headless_rig();
    const xn_source source = {.data = data, .size = size};
    xn_xnb xnb = xn_xnb_open(on.device, &source);
    xn_xnb_type type = xn_xnb_object(&xnb, ~0u, "an asset");
    xn_xnb_close(&xnb);
    if (!worked(xn_xnb_ok(&xnb))) return;
    if (type == XN_XNB_SPRITE_FONT)
        use_font(on, xn_font_load_memory(on.device, data, size, NULL));
    else if (type >= XN_XNB_MODEL)
        load_with_references(on, &source, type);
    else
        use_texture(on,
                    xn_texture_load_memory(on.device, data, size, &(xn_load_options){.mipmaps = choice & 2}));
    xn_device_finish(on.device);
}

static xn_load_options options_from(uint8_t choice) {
    return (xn_load_options){.alpha = (xn_alpha_mode)(choice % 3),
                             .width = choice & 4 ? 5 : 0,
                             .height = choice & 4 ? 3 : 0,
                             .zoom = choice & 8,
                             .mipmaps = choice & 16};
}

/* A reserved byte of the header picks the options. */
void fuzz_dds(uint8_t *data, size_t size) {
    enum { RESERVED_AT = 32 };
    if (!xn_is_dds(&(xn_source){.data = data, .size = size})) return;
    xn_load_options options = options_from(size > RESERVED_AT ? data[RESERVED_AT] : 0);
    rig on = software_rig();
    use_texture(on, xn_texture_load_memory(on.device, data, size, &options));
    xn_device_finish(on.device);
}

/* Our checks, with stb_image behind them. */
void fuzz_image(uint8_t *data, size_t size) {
    allow_huge_allocations();
    xn_load_options options = options_from((uint8_t)size);
    xn_image image;
    if (worked(xn_image_load_memory(data, size, &options, &fuzz_context()->hooks, &image) == XN_OK))
        xn_image_free(&image);
}

#if HAS_IMPORT
/* What we check before Assimp sees a file. */
void fuzz_model(uint8_t *data, size_t size) {
    bool is_gltf = size && (*data == '{' || *data == 'g');
    xn_import job = {
        .context = fuzz_context(), .file_name = is_gltf ? ".gltf" : ".fbx", .data = data, .size = size};
    EXPECT(xn_screen_model(&job) == XN_OK || *job.fault);
}
#endif

void fuzz_asset_name(uint8_t *data, size_t size) {
    xn_place place;
    EXPECT(xn_place_init(fuzz_context(), &place, CONTENT_FOLDER, NULL) == XN_OK);
    char *name = as_text(data, size), real[sizeof place.root];
    if (xn_place_find(&place, name, size % 2 ? ".xnb" : "", real) == XN_FOUND)
        EXPECT(strstr(real, CONTENT_FOLDER "/") && !strstr(real, ".."));
    free(name);
}
