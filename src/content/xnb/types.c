/* Telling a type from the name of its reader. */
#include <stdio.h>
#include <string.h>

#include "content/xnb/reader.h"

#define XNA "Microsoft.Xna.Framework."

static const char *const reader_names[XN_XNB_UNKNOWN] = {
    [XN_XNB_STRING] = "StringReader",
    [XN_XNB_REFERENCE] = "ExternalReferenceReader",
    [XN_XNB_CHAR_LIST] = "ListReader`1[[System.Char]]",
    [XN_XNB_RECTANGLE_LIST] = "ListReader`1[[Microsoft.Xna.Framework.Rectangle]]",
    [XN_XNB_VECTOR3_LIST] = "ListReader`1[[Microsoft.Xna.Framework.Vector3]]",
    [XN_XNB_DICTIONARY] = "DictionaryReader`2[[System.String],[System.Object]]",
    [XN_XNB_TEXTURE_2D] = "Texture2DReader",
    [XN_XNB_TEXTURE_CUBE] = "TextureCubeReader",
    [XN_XNB_TEXTURE_3D] = "Texture3DReader",
    [XN_XNB_SPRITE_FONT] = "SpriteFontReader",
    [XN_XNB_MODEL] = "ModelReader",
    [XN_XNB_VERTEX_BUFFER] = "VertexBufferReader",
    [XN_XNB_INDEX_BUFFER] = "IndexBufferReader",
    [XN_XNB_EFFECT] = "EffectReader",
    [XN_XNB_EFFECT_MATERIAL] = "EffectMaterialReader",
    [XN_XNB_BASIC_EFFECT] = "BasicEffectReader",
    [XN_XNB_ALPHA_TEST_EFFECT] = "AlphaTestEffectReader",
    [XN_XNB_DUAL_TEXTURE_EFFECT] = "DualTextureEffectReader",
    [XN_XNB_ENVIRONMENT_MAP_EFFECT] = "EnvironmentMapEffectReader",
    [XN_XNB_SKINNED_EFFECT] = "SkinnedEffectReader",
};

static const struct {
    const char *space, *name;
    char scalar;
    int width;
} number_types[] = {
    {"System.", "Boolean", 'b', 1},  {"System.", "Int32", 'i', 1},    {"System.", "Single", 'f', 1},
    {XNA, "Vector2", 'f', 2},        {XNA, "Vector3", 'f', 3},        {XNA, "Vector4", 'f', 4},
    {XNA, "Quaternion", 'f', 4},     {XNA, "Matrix", 'f', 16},        {XNA, "BoundingSphere", 'f', 4},
    {XNA, "BoundingBox", 'f', 6},    {"System.", "Byte", 'x', 1},     {"System.", "SByte", 'x', 1},
    {"System.", "Int16", 'x', 2},    {"System.", "UInt16", 'x', 2},   {"System.", "UInt32", 'x', 4},
    {"System.", "Int64", 'x', 8},    {"System.", "UInt64", 'x', 8},   {"System.", "Double", 'x', 8},
    {"System.", "Decimal", 'x', 16}, {"System.", "TimeSpan", 'x', 8}, {"System.", "DateTime", 'x', 8},
    {XNA, "Color", 'x', 4},          {XNA, "Point", 'x', 8},          {XNA, "Rectangle", 'x', 16},
    {XNA, "Plane", 'x', 16},         {XNA, "Ray", 'x', 24},
};

/* Assemblies differ between XNA and MonoGame. Each runs from a comma to its closing bracket, or to the end.
 */
static void remove_assemblies(char *name) {
    char *kept = name;
    for (const char *next = name; *next;)
        if (*next == ',' && next[1] != '[')
            next += strcspn(next, "]");
        else
            *kept++ = *next++;
    *kept = '\0';
}

static xn_xnb_numbers numbers_named(const char *name) {
    for (size_t i = 0; i < XN_COUNT_OF(number_types); i++) {
        char single[32], list[80];
        snprintf(single, sizeof single, "%sReader", number_types[i].name);
        snprintf(list, sizeof list, "Reader`1[[%s%s]]", number_types[i].space, number_types[i].name);
        bool is_list = (!strncmp(name, "List", 4) && !strcmp(name + 4, list)) ||
                       (!strncmp(name, "Array", 5) && !strcmp(name + 5, list));
        if (is_list || !strcmp(name, single))
            return (xn_xnb_numbers){number_types[i].scalar, number_types[i].width, is_list};
    }
    return (xn_xnb_numbers){0};
}

xn_xnb_listed_type xn_xnb_type_named(char *name) {
    static const char prefix[] = XNA "Content.";
    remove_assemblies(name);
    xn_xnb_listed_type listed = {.type = XN_XNB_UNKNOWN, .name = name};
    if (strncmp(name, prefix, strlen(prefix)) != 0) return listed;
    name += strlen(prefix);
    listed.numbers = numbers_named(name);
    if (listed.numbers.width) listed.type = XN_XNB_NUMBERS;
    for (int type = 0; type < XN_XNB_UNKNOWN; type++)
        if (reader_names[type] && !strcmp(name, reader_names[type])) listed.type = (xn_xnb_type)type;
    return listed;
}
