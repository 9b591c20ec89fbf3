#include "device/capabilities/profile_text.h"

#include "base/array.h"
#include "base/utf8.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* After a failure, further writes do nothing. */
typedef struct writer {
    xn_context *context;
    XN_ARRAY(char) text;
    bool failed;
} writer;

static const char *const support_names[] = {"unknown", "unsupported", "supported", "restricted"};

/* In the order of the XN_CAN_ flags. */
static const char *const ability_names[] = {
    "store",        "sample",        "filter",        "render",      "blend",
    "copy-from",    "copy-to",       "mip",           "multisample", "transfer-as-color",
    "storage-read", "storage-write", "generate-mips", "cube",        "volume"};
_Static_assert(XN_CAN_ALL == (1 << XN_COUNT_OF(ability_names)) - 1, "every ability has a name");

XN_PRINTF(2, 3) static void put(writer *out, const char *format, ...) {
    va_list measured, written;
    va_start(measured, format);
    va_copy(written, measured);
    size_t length = (size_t)vsnprintf(NULL, 0, format, measured);
    out->failed = out->failed || XN_RESERVE(out->context, &out->text, length + 1) != XN_OK;
    if (!out->failed)
        out->text.count += (size_t)vsnprintf(out->text.items + out->text.count, length + 1, format, written);
    va_end(written);
    va_end(measured);
}

static void put_abilities(writer *out, unsigned abilities, const char *quote) {
    const char *separator = "";
    for (size_t bit = 0; bit < XN_COUNT_OF(ability_names); bit++) {
        if (!(abilities >> bit & 1)) continue;
        put(out, "%s%s%s%s", separator, quote, ability_names[bit], quote);
        separator = ", ";
    }
}

/* Calls `put_line` on each line that is not empty, and gives their number. */
static int put_lines(writer *out, const char *text,
                     void (*put_line)(writer *out, int number, const char *line, size_t length)) {
    int count = 0;
    for (size_t length; *(text += strspn(text, "\r\n")); text += length) {
        length = strcspn(text, "\r\n");
        put_line(out, count++, text, length);
    }
    return count;
}

static void put_english_caveat(writer *out, int number, const char *line, size_t length) {
    (void)number;
    put(out, "  %.*s\n", (int)length, line);
}

static void put_english(writer *out, const xn_capability_profile *profile) {
    put(out, "Xenna:    %s\nRenderer: %s\nAdapter:  %s\nShaders:  %s\n\nFeatures\n", xn_version(),
        profile->renderer, profile->adapter, profile->dialect);
    for (xn_feature i = 0; i < XN_FEATURE_COUNT; i++) {
        xn_feature_info feature = profile->features[i];
        put(out, "  %-32s %s%s%s\n", xn_feature_name(i), support_names[feature.support],
            *feature.note ? ": " : "", feature.note);
    }
    put(out, "\nLimits\n");
    for (xn_limit i = 0; i < XN_LIMIT_COUNT; i++) {
        if (profile->limits[i].known)
            put(out, "  %-32s %lld\n", xn_limit_name(i), (long long)profile->limits[i].value);
        else
            put(out, "  %-32s unknown\n", xn_limit_name(i));
    }
    put(out, "\nFormats\n");
    for (xn_format i = 0; i < XN_FORMAT_COUNT; i++) {
        put(out, "  %-16s %s", xn_format_name(i), profile->formats[i].supported ? "" : "unsupported");
        put_abilities(out, profile->formats[i].supported, "");
        put(out, "\n");
    }
    put(out, "\nCaveats\n");
    if (!put_lines(out, profile->caveats, put_english_caveat)) put(out, "  none\n");
}

/* Drivers' strings are not always UTF-8, which JSON must be; what is malformed becomes '?'. */
static void put_json_string(writer *out, const char *text, size_t length) {
    put(out, "\"");
    for (const unsigned char *next = (const unsigned char *)text, *end = next + length; next < end;) {
        const char *start = (const char *)next;
        uint32_t code_point = xn_utf8_next(&next, end);
        if (code_point < ' ')
            put(out, "\\u%04x", code_point);
        else if (code_point < 0x80)
            put(out, "%s%c", code_point == '"' || code_point == '\\' ? "\\" : "", (char)code_point);
        else
            put(out, "%.*s", (int)((const char *)next - start), start);
    }
    put(out, "\"");
}

static void put_json_member(writer *out, const char *name, const char *text, const char *after) {
    put(out, "\"%s\": ", name);
    put_json_string(out, text, strlen(text));
    put(out, "%s", after);
}

static void put_json_caveat(writer *out, int number, const char *line, size_t length) {
    put(out, "%s", number ? ", " : "");
    put_json_string(out, line, length);
}

static void put_json(writer *out, const xn_capability_profile *profile) {
    put(out, "{\n  ");
    put_json_member(out, "xenna", xn_version(), ",\n  ");
    put_json_member(out, "renderer", profile->renderer, ",\n  ");
    put_json_member(out, "adapter", profile->adapter, ",\n  ");
    put_json_member(out, "shaders", profile->dialect, ",\n  \"features\": {");
    for (xn_feature i = 0; i < XN_FEATURE_COUNT; i++) {
        put(out, "%s\n    \"%s\": {\"support\": \"%s\", ", i ? "," : "", xn_feature_name(i),
            support_names[profile->features[i].support]);
        put_json_member(out, "note", profile->features[i].note, "}");
    }
    put(out, "\n  },\n  \"limits\": {");
    for (xn_limit i = 0; i < XN_LIMIT_COUNT; i++) {
        put(out, "%s\n    \"%s\": ", i ? "," : "", xn_limit_name(i));
        if (profile->limits[i].known)
            put(out, "%lld", (long long)profile->limits[i].value);
        else
            put(out, "null");
    }
    put(out, "\n  },\n  \"formats\": {");
    for (xn_format i = 0; i < XN_FORMAT_COUNT; i++) {
        put(out, "%s\n    \"%s\": {\"supported\": [", i ? "," : "", xn_format_name(i));
        put_abilities(out, profile->formats[i].supported, "\"");
        put(out, "], \"unknown\": [");
        put_abilities(out, ~profile->formats[i].known, "\"");
        put(out, "]}");
    }
    put(out, "\n  },\n  \"caveats\": [");
    put_lines(out, profile->caveats, put_json_caveat);
    put(out, "]\n}\n");
}

char *xn_write_profile(xn_context *context, const xn_capability_profile *profile, xn_profile_style style) {
    writer out = {.context = context};
    (style == XN_PROFILE_AS_JSON ? put_json : put_english)(&out, profile);
    if (out.failed) XN_ARRAY_FREE(context, &out.text);
    return out.text.items;
}
