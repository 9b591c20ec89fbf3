/* `xenna info FILE`. */
#include "commands.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <xenna/xenna.h>

static bool print_texture(xn_device *device, const char *label, xn_texture texture) {
    if (!texture.id) return false;
    static const char *const kinds[] = {"2D", "cube", "volume"};
    xn_texture_info info = xn_texture_get_info(device, texture);
    printf("%s: %s, %dx%d", label, kinds[info.kind], info.width, info.height);
    if (info.kind == XN_TEXTURE_VOLUME) printf("x%d", info.depth);
    printf(", %s, levels: %d\n", xn_format_name(info.format), info.levels);
    return true;
}

static bool print_font(xn_device *device, xn_font font) {
    if (!font.id) return false;
    xn_font_desc desc = xn_font_get_desc(device, font);
    printf("Font: %d glyphs, line spacing %d, spacing %g\n", desc.glyph_count, desc.line_spacing,
           desc.spacing);
    if (desc.default_character) printf("Default character: U+%04X\n", desc.default_character);
    return print_texture(device, "Atlas", desc.atlas);
}

static bool print_outline_font(xn_device *device, xn_font font) {
    if (!font.id) return false;
    printf("Outline font: line spacing %d at the default size\n",
           xn_font_get_desc(device, font).line_spacing);
    return true;
}

static const char *effect_kind(xn_device *device, xn_effect effect) {
    static const char *const names[] = {"a custom effect",   "BasicEffect",          "AlphaTestEffect",
                                        "DualTextureEffect", "EnvironmentMapEffect", "SkinnedEffect"};
    return names[xn_stock_effect_kind(device, effect)];
}

static bool print_model(xn_device *device, xn_model model) {
    if (!model.id) return false;
    xn_model_desc desc = xn_model_get_desc(device, model);
    for (int i = 0; i < desc.bone_count; i++)
        printf("Bone %d: \"%s\", parent %d\n", i, desc.bones[i].name, desc.bones[i].parent);
    for (const xn_model_mesh *mesh = desc.meshes; mesh < desc.meshes + desc.mesh_count; mesh++) {
        printf("Mesh \"%s\": bone %d, radius %g\n", mesh->name, mesh->bone, mesh->bounds.radius);
        for (int i = 0; i < mesh->part_count; i++)
            printf("  %d triangle%s with %s\n", mesh->parts[i].primitive_count,
                   mesh->parts[i].primitive_count == 1 ? "" : "s",
                   effect_kind(device, mesh->parts[i].effect));
    }
    for (int i = 0; i < desc.clip_count; i++)
        printf("Clip \"%s\": %g s\n", desc.clips[i].name, desc.clips[i].duration);
    for (int i = 0; i < desc.texture_count; i++) print_texture(device, "Texture", desc.textures[i]);
    return true;
}

/* `names` has a space on both sides of each. */
static bool has_reader(const xn_xnb_file *xnb, const char *names) {
    static const char prefix[] = "Microsoft.Xna.Framework.Content.";
    if (strncmp(xnb->asset_reader, prefix, strlen(prefix)) != 0) return false;
    char wanted[64];
    int length = snprintf(wanted, sizeof wanted, " %s ", xnb->asset_reader + strlen(prefix));
    return length < (int)sizeof wanted && strstr(names, wanted);
}

static bool print_asset(xn_device *device, const char *path, const xn_xnb_file *xnb,
                        const xn_model_options *options) {
    if (has_reader(xnb, " Texture2DReader TextureCubeReader Texture3DReader "))
        return print_texture(device, "Texture", xn_texture_load(device, path, NULL));
    if (has_reader(xnb, " SpriteFontReader ")) return print_font(device, xn_font_load(device, path, NULL));
    if (has_reader(xnb, " ModelReader ")) return print_model(device, xn_model_load(device, path, options));
    if (has_reader(xnb, " EffectReader ")) return xn_print_effect(device, xn_effect_load_xnb(device, path));
    if (!has_reader(xnb, " EffectMaterialReader BasicEffectReader AlphaTestEffectReader "
                         "DualTextureEffectReader EnvironmentMapEffectReader SkinnedEffectReader "))
        puts("Xenna has no reader for this asset; xn_xnb_file_load gives its bytes.");
    return true;
}

static bool print_xnb(xn_device *device, const char *path, const xn_model_options *options) {
    xn_xnb_file xnb;
    if (xn_xnb_file_load(path, NULL, &xnb) != XN_OK) return false;
    printf("XNB for platform '%c', %s, with a payload of %zu bytes\n", xnb.platform,
           xnb.compression ? xnb.compression : "uncompressed", xnb.payload_size);
    printf("Asset: %s\nShared resources: %d\nReaders:\n", xnb.asset_reader, xnb.shared_resource_count);
    for (int i = 0; i < xnb.reader_count; i++) printf("  %s\n", xnb.readers[i]);
    fflush(stdout);
    bool printed = print_asset(device, path, &xnb, options);
    xn_xnb_file_free(&xnb);
    return printed;
}

static bool is_xnb(const char *path) {
    char start[4] = "";
    FILE *file = fopen(path, "rb");
    bool matches = file && fread(start, 1, 3, file) == 3 && !strcmp(start, "XNB");
    if (file) fclose(file);
    return matches;
}

/* `extensions` ends each one with a space. */
static bool ends_in_one_of(const char *path, const char *extensions) {
    const char *dot = strrchr(path, '.');
    char wanted[16];
    snprintf(wanted, sizeof wanted, "%s ", dot ? dot : path);
    for (char *letter = wanted; *letter; letter++) *letter = (char)tolower((unsigned char)*letter);
    return dot && strstr(extensions, wanted);
}

static bool print_file(xn_device *device, const char *path, const xn_model_options *options) {
    if (is_xnb(path) || ends_in_one_of(path, ".xnb ")) return print_xnb(device, path, options);
    if (ends_in_one_of(path, ".gltf .glb .obj .fbx "))
        return print_model(device, xn_model_load(device, path, options));
    if (ends_in_one_of(path, ".ttf .otf .ttc "))
        return print_outline_font(device, xn_font_load(device, path, NULL));
    if (ends_in_one_of(path, ".dds .png .jpg .jpeg .bmp .tga .gif "))
        return print_texture(device, "Texture",
                             xn_texture_load(device, path, &(xn_load_options){.alpha = XN_ALPHA_RAW}));
    return xn_print_effect(device, xn_effect_load(device, path));
}

int xn_describe_file(const char *path, const char *content_folder) {
    xn_device *device = xn_device_create(&(xn_device_desc){.width = 1, .height = 1, .renderer = "software"});
    bool printed = device && print_file(device, path, &(xn_model_options){.content_folder = content_folder});
    xn_device_destroy(device);
    return !printed;
}
