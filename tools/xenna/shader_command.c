/* `xenna shader`: compiles an effect to an effect file or to a C header. */
#include "base/file.h"
#include "commands.h"
#include "shader/effect_file.h"

#include <ctype.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <xenna/effect.h>

static const char usage[] =
    "Usage: xenna shader SOURCE -o OUTPUT [OPTION...]\n"
    "       xenna shader SOURCE --dialect NAME --print STAGE [--pass NUMBER] [OPTION...]\n\n"
    "Compiles GLSL, HLSL, an .fx file or a compiled Direct3D 9 effect for every renderer. OUTPUT is an\n"
    "effect file for xn_effect_load, or, if its name ends in .h, a C header with an array for\n"
    "xn_effect_load_memory.\n\n"
    "  -o, --output FILE      where to write; a failed run leaves it as it was\n"
    "  -D NAME[=VALUE]        define a macro\n"
    "  -I FOLDER              also look for includes there\n"
    "  --vertex FILE          the vertex shader, if it is not in SOURCE\n"
    "  --vertex-entry NAME    the vertex shader's function\n"
    "  --compute-entry NAME   the compute shader's function; main if SOURCE ends in .comp\n"
    "  --pixel-entry NAME     the pixel shader's function (default: main)\n"
    "  --language glsl|hlsl   (default: hlsl for .hlsl and .fx, else glsl)\n"
    "  --name NAME            the header's array (default: from OUTPUT)\n"
    "  --dialect NAME         make only this dialect; may repeat: spirv, glsl, glsl-es, sdl-spirv,\n"
    "                         sdl-msl, webgpu-spirv, hlsl-5 or d3d9-bytecode\n"
    "  --print STAGE          write the code of the vertex, pixel or compute stage to standard output;\n"
    "                         SOURCE may then be an effect file\n"
    "  --pass NUMBER          the pass to print, counting from 0 through all techniques\n";

static const char *const stage_names[XN_STAGE_KINDS] = {"vertex", "pixel", "compute"};

enum { CONTINUE = -1, BYTES_PER_LINE = 24 };

typedef struct request {
    xn_effect_desc desc;
    const char *output, *array_name;
    xn_stage_kind printed; /* XN_STAGE_KINDS for none */
    unsigned long pass;
} request;

static int misuse(const char *problem, const char *detail) {
    fprintf(stderr, "xenna shader: %s%s\n\n%s", problem, detail, usage);
    return XN_EXIT_USAGE;
}

static bool is_same_file(const char *first, const char *second) {
    if (!first) return false;
    xn_file_status a = xn_status_of(first), b = xn_status_of(second);
    return a.kind && b.kind && a.volume == b.volume && a.number == b.number;
}

static bool add_dialect(request *asked, const char *name) {
    xn_dialect dialect = XN_DIALECT_SPIRV;
    while (dialect < XN_DIALECT_COUNT && strcasecmp(name, xn_dialect_name(dialect)) != 0) dialect++;
    asked->desc.dialects |= 1u << dialect;
    return dialect < XN_DIALECT_COUNT;
}

static bool choose_stage(request *asked, const char *name) {
    asked->printed = XN_STAGE_VERTEX;
    while (asked->printed < XN_STAGE_KINDS && strcasecmp(name, stage_names[asked->printed]) != 0)
        asked->printed++;
    return asked->printed < XN_STAGE_KINDS;
}

static bool choose_pass(request *asked, const char *number) {
    char *end;
    asked->pass = strtoul(number, &end, 10);
    return isdigit((unsigned char)*number) && !*end;
}

static int parse(int argc, char **argv, request *asked, const char **defines, const char **folders) {
    static const struct option options[] = {{"output", required_argument, NULL, 'o'},
                                            {"vertex", required_argument, NULL, 'v'},
                                            {"vertex-entry", required_argument, NULL, 'V'},
                                            {"compute-entry", required_argument, NULL, 'C'},
                                            {"pixel-entry", required_argument, NULL, 'P'},
                                            {"language", required_argument, NULL, 'l'},
                                            {"name", required_argument, NULL, 'n'},
                                            {"dialect", required_argument, NULL, 'd'},
                                            {"print", required_argument, NULL, 'p'},
                                            {"pass", required_argument, NULL, 's'},
                                            {"help", no_argument, NULL, 'h'},
                                            {NULL, 0, NULL, 0}};
    asked->desc = (xn_effect_desc){.defines = defines, .include_folders = folders};
    for (int option; (option = getopt_long(argc, argv, ":ho:D:I:", options, NULL)) != -1;) {
        switch (option) {
        case 'o': asked->output = optarg; break;
        case 'D': *defines++ = optarg; break;
        case 'I': *folders++ = optarg; break;
        case 'v': asked->desc.vertex_path = optarg; break;
        case 'V': asked->desc.vertex_entry = optarg; break;
        case 'P': asked->desc.pixel_entry = optarg; break;
        case 'C': asked->desc.compute_entry = optarg; break;
        case 'n': asked->array_name = optarg; break;
        case 'l':
            if (!strcasecmp(optarg, "glsl"))
                asked->desc.language = XN_LANGUAGE_GLSL;
            else if (!strcasecmp(optarg, "hlsl"))
                asked->desc.language = XN_LANGUAGE_HLSL;
            else
                return misuse("there is no language ", optarg);
            break;
        case 'd':
            if (!add_dialect(asked, optarg)) return misuse("there is no dialect ", optarg);
            break;
        case 'p':
            if (!choose_stage(asked, optarg)) return misuse("there is no stage ", optarg);
            break;
        case 's':
            if (!choose_pass(asked, optarg)) return misuse("--pass takes a number, not ", optarg);
            break;
        case 'h': fputs(usage, stdout); return 0;
        case ':': return misuse("a value must follow ", argv[optind - 1]);
        default: return misuse("there is no option ", xn_unknown_option(argv, (char[3]){0}));
        }
    }
    bool prints = asked->printed != XN_STAGE_KINDS;
    if (optind != argc - 1 || prints == !!asked->output)
        return misuse("give one SOURCE, and -o OUTPUT or --print STAGE", "");
    asked->desc.path = argv[optind];
    if (prints)
        return __builtin_popcount(asked->desc.dialects) == 1 ? CONTINUE
                                                             : misuse("--print takes one --dialect", "");
    if (is_same_file(asked->desc.path, asked->output) || is_same_file(asked->desc.vertex_path, asked->output))
        return misuse("the output would replace the source ", asked->output);
    return CONTINUE;
}

/* Whatever cannot stand in a C name becomes an underscore. */
static char *print_array_name(char *out, const request *asked) {
    const char *name = asked->array_name ? asked->array_name : xn_file_name(asked->output);
    size_t length = strlen(name) - (asked->array_name ? 0 : strlen(".h"));
    if (!length || isdigit((unsigned char)*name)) out += sprintf(out, "effect_");
    for (size_t i = 0; i < length; i++) *out++ = isalnum((unsigned char)name[i]) ? name[i] : '_';
    return asked->array_name ? out : out + sprintf(out, "_effect");
}

static xn_result write_header(xn_context *context, const request *asked, xn_compiled_effect compiled) {
    enum { FIXED_TEXT = 256, MOST_PER_BYTE = sizeof "\n    255," };
    size_t name_size = strlen(asked->array_name ? asked->array_name : asked->output);
    char *text = xn_allocate(context, FIXED_TEXT + name_size + compiled.size * MOST_PER_BYTE), *out = text;
    if (!text) return XN_OUT_OF_MEMORY;
    out += sprintf(out,
                   "/* An effect file for xn_effect_load_memory, made by `xenna shader`. */\n#pragma once\n\n"
                   "static const unsigned char ");
    out = print_array_name(out, asked);
    out += sprintf(out, "[] = {");
    for (size_t i = 0; i < compiled.size; i++)
        out += sprintf(out, "%s%d,", i % BYTES_PER_LINE ? "" : "\n    ", ((const uint8_t *)compiled.data)[i]);
    out += sprintf(out, "\n};\n");
    xn_result result = xn_write_file(context, asked->output, text, (size_t)(out - text));
    xn_release(context, text);
    return result;
}

static xn_result print_stage(xn_context *context, const request *asked, const xn_effect_file *file) {
    const char *path = asked->desc.path;
    xn_dialect dialect = (xn_dialect)__builtin_ctz(asked->desc.dialects);
    unsigned long skipped = asked->pass;
    const xn_technique_record *technique = file->techniques,
                              *end = technique + file->counts[XN_TABLE_TECHNIQUES];
    for (; technique < end && skipped >= technique->passes.count; technique++)
        skipped -= technique->passes.count;
    xn_stage stage;
    if (technique == end || !xn_effect_file_stage(file, technique->passes.first + (uint32_t)skipped,
                                                  asked->printed, dialect, &stage))
        return XN_FAIL(context, XN_INVALID_ARGUMENT, "%s has no pass %lu with a %s stage", path, asked->pass,
                       stage_names[asked->printed]);
    if (!stage.desc.code)
        return XN_FAIL(context, XN_NOT_SUPPORTED, "%s has no code in %s, because %s", path,
                       xn_dialect_name(dialect),
                       stage.refusal ? stage.refusal : "it was compiled without that dialect");
    fwrite(stage.desc.code, 1, stage.desc.size, stdout);
    return XN_OK;
}

static xn_result write_output(xn_context *context, const request *asked, xn_compiled_effect compiled) {
    if (asked->output) {
        const char *extension = strrchr(asked->output, '.');
        return extension && !strcasecmp(extension, ".h")
                   ? write_header(context, asked, compiled)
                   : xn_write_file(context, asked->output, compiled.data, compiled.size);
    }
    xn_effect_file file;
    XN_TRY(xn_effect_file_read(context, asked->desc.path, compiled.data, compiled.size, &file));
    xn_result result = print_stage(context, asked, &file);
    xn_effect_file_free(context, &file);
    return result;
}

/* Bare, so that an editor finds the file and the line. */
static void print_message(void *user, const xn_message *message) {
    (void)user;
    const char *end_of_call = strstr(message->text, ": ");
    fprintf(stderr, "%s\n", end_of_call ? end_of_call + 2 : message->text);
}

static xn_result compile(const request *asked) {
    xn_context context;
    xn_context_init(&context, &(xn_hooks){.log = print_message}, "xenna shader");
    xn_compiled_effect compiled;
    XN_TRY(xn_effect_compile(&asked->desc, &context.hooks, &compiled));
    xn_result result = write_output(&context, asked, compiled);
    xn_compiled_effect_free(&compiled, &context.hooks);
    return result;
}

int xn_shader_command(int argc, char **argv) {
    const char **lists = (const char **)calloc(2 * (size_t)argc, sizeof *lists);
    if (!lists) return 1;
    request asked = {.printed = XN_STAGE_KINDS};
    int status = parse(argc, argv, &asked, lists, lists + argc);
    if (status == CONTINUE) status = compile(&asked) != XN_OK;
    free((void *)lists);
    return status;
}
