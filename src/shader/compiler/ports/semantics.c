#include "shader/compiler/ports/semantics.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_LOCATION = 64, LOCATION_STEP = 16, MAX_SEMANTICS = 240 };

xn_semantic xn_parse_semantic(xn_compile_job *job, const char *text) {
    size_t length = strlen(text), kept = 0;
    while (length && isdigit((unsigned char)text[length - 1])) length--;
    char *name = xn_job_take(job, length + 1);
    for (size_t i = 0; i < length; i++)
        if (text[i] != '_') name[kept++] = (char)toupper((unsigned char)text[i]);
    unsigned long index = strtoul(text + length, NULL, 10);
    return (xn_semantic){name, (uint32_t)XN_MIN(index, UINT16_MAX)};
}

xn_vertex_usage xn_semantic_usage(xn_semantic semantic) {
    static const struct {
        const char *name;
        xn_vertex_usage usage;
    } usages[] = {{"POSITION", XN_USAGE_POSITION},
                  {"POSITIONT", XN_USAGE_POSITION},
                  {"SVPOSITION", XN_USAGE_POSITION},
                  {"POS", XN_USAGE_POSITION},
                  {"COLOR", XN_USAGE_COLOR},
                  {"TEXCOORD", XN_USAGE_TEXCOORD},
                  {"UV", XN_USAGE_TEXCOORD},
                  {"NORMAL", XN_USAGE_NORMAL},
                  {"BINORMAL", XN_USAGE_BINORMAL},
                  {"TANGENT", XN_USAGE_TANGENT},
                  {"BLENDINDICES", XN_USAGE_BLEND_INDICES},
                  {"BLENDWEIGHT", XN_USAGE_BLEND_WEIGHT},
                  {"DEPTH", XN_USAGE_DEPTH},
                  {"FOG", XN_USAGE_FOG},
                  {"PSIZE", XN_USAGE_POINT_SIZE},
                  {"SAMPLE", XN_USAGE_SAMPLE},
                  {"TESSFACTOR", XN_USAGE_TESSELLATE_FACTOR}};
    for (size_t i = 0; i < XN_COUNT_OF(usages); i++)
        if (!strcmp(usages[i].name, semantic.name)) return usages[i].usage;
    return 0;
}

uint32_t xn_semantic_to_location(xn_compile_job *job, xn_semantic semantic) {
    uint32_t location = FIRST_LOCATION;
    for (xn_semantic known; xn_semantic_from_location(job, location, &known); location += LOCATION_STEP)
        if (known.index == semantic.index && !strcmp(known.name, semantic.name)) return location;
    if (job->semantics.size == MAX_SEMANTICS * sizeof semantic)
        xn_job_fail(job, XN_BAD_DATA, "there are over %d different semantics", MAX_SEMANTICS);
    xn_append(job, &job->semantics, &semantic, sizeof semantic);
    return location;
}

bool xn_semantic_from_location(const xn_compile_job *job, uint32_t location, xn_semantic *semantic) {
    size_t index = (location - FIRST_LOCATION) / LOCATION_STEP;
    if (location < FIRST_LOCATION || index >= job->semantics.size / sizeof *semantic) return false;
    *semantic = ((const xn_semantic *)job->semantics.bytes)[index];
    semantic->index += location % LOCATION_STEP;
    return true;
}
