#include "content/xnb_writer.h"

#include <string.h>

#define XNA "Microsoft.Xna.Framework."
#define READER(name) XNA "Content." name "Reader"
#define LIST(item) READER("List") "`1[[" item ", Version=4.0.0.0, Culture=neutral]]"

static const char *const readers[] = {
    READER("Texture2D") ", " XNA "Graphics, Version=4.0.0.0",
    READER("TextureCube"),
    READER("SpriteFont") ", MonoGame.Framework",
    LIST(XNA "Rectangle, MonoGame.Framework"),
    LIST("System.Char, mscorlib"),
    LIST(XNA "Vector3, MonoGame.Framework"),
    READER("String"),
    READER("Model"),
    READER("VertexBuffer"),
    READER("IndexBuffer"),
    READER("BasicEffect"),
    READER("AlphaTestEffect"),
    READER("DualTextureEffect"),
    READER("EnvironmentMapEffect"),
    READER("SkinnedEffect"),
    READER("Texture3D"),
    READER("Effect"),
    READER("EffectMaterial"),
    READER("Dictionary") "`2[[System.String, mscorlib, Version=4.0.0.0],[System.Object, mscorlib]]",
    READER("ExternalReference"),
    READER("Int32"),
    READER("Vector4"),
    READER("Array") "`1[[" XNA "Matrix, MonoGame.Framework]]",
    READER("Double"),
    LIST(XNA "Color, MonoGame.Framework"),
    "Game.LevelReader, Game",
};

void put_string(file *xnb, const char *text) {
    size_t length = strlen(text);
    if (length >= 0x80) put_byte(xnb, (unsigned)length | 0x80);
    put_byte(xnb, (unsigned)(length >= 0x80 ? length >> 7 : length));
    put(xnb, text, length);
}

file begin_xnb(int shared_resources) {
    file xnb = {0};
    PUT_BYTES(&xnb, 'X', 'N', 'B', 'w', 5, 0, 0, 0, 0, 0, COUNT_OF(readers));
    for (int i = 0; i < COUNT_OF(readers); i++) {
        put_string(&xnb, readers[i]);
        put_int(&xnb, 0);
    }
    put_byte(&xnb, (unsigned)shared_resources);
    return xnb;
}

file end_xnb(file xnb) {
    if (xnb.size >= XNB_SIZE_AT + 4) memcpy(xnb.bytes + XNB_SIZE_AT, &(uint32_t){(uint32_t)xnb.size}, 4);
    return xnb;
}

file cut_xnb(file xnb, size_t size) {
    file part = {0};
    put(&part, xnb.bytes, size);
    return end_xnb(part);
}

void put_level(file *xnb, picture level) {
    size_t size = xn_format_size(XN_FORMAT_COLOR, level.width, level.height);
    put_int(xnb, (uint32_t)size);
    put(xnb, level.pixels, size);
}

void put_texture(file *xnb, picture picture) {
    put_byte(xnb, TEXTURE_2D);
    PUT_INTS(xnb, XN_FORMAT_COLOR, picture.width, picture.height, 1);
    put_level(xnb, picture);
}

file texture_xnb(picture picture) {
    file xnb = begin_xnb(0);
    put_texture(&xnb, picture);
    return end_xnb(xnb);
}

file cube_xnb(void) {
    file xnb = begin_xnb(0);
    put_byte(&xnb, TEXTURE_CUBE);
    PUT_INTS(&xnb, XN_FORMAT_COLOR, 1, 1);
    for (const char *face = "RGBYCM"; *face; face++) put_level(&xnb, art_picture((const char[]){*face, 0}));
    return end_xnb(xnb);
}
