/* `xenna post`: runs an image through post effects. */
#include "commands.h"
#include "post_effects.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const char usage[] = "Usage: xenna post IN -o OUT --effect NAME[:KEY=VALUE,...] [--effect ...]\n\n"
                            "Runs an image (PNG, JPEG, BMP, TGA, GIF or DDS) through effects, in order, and "
                            "writes a PNG of its size.\n\n"
                            "  -o, --output FILE   where to write; a failed run leaves it as it was\n"
                            "  -e, --effect NAME   one of the effects below\n"
                            "  --renderer NAME     (default: XN_RENDERER, or else software)\n\n";

enum { CONTINUE = -1 };

typedef struct request {
    const char *input, *output, *renderer;
    char **arguments; /* of --effect */
    xn_effect *effects;
    int count;
} request;

static int misuse(const char *problem, const char *detail) {
    fprintf(stderr, "xenna post: %s%s\nSee `xenna post --help`.\n", problem, detail);
    return XN_EXIT_USAGE;
}

static bool names_another_format(const char *path) {
    static const char *const endings[] = {".jpg",  ".jpeg", ".bmp",  ".tga", ".gif",
                                          ".webp", ".tif",  ".tiff", ".dds"};
    const char *ending = strrchr(path, '.');
    for (size_t i = 0; ending && i < sizeof endings / sizeof endings[0]; i++)
        if (!strcasecmp(ending, endings[i])) return true;
    return false;
}

static int parse(int argc, char **argv, request *asked) {
    static const struct option options[] = {{"effect", required_argument, NULL, 'e'},
                                            {"renderer", required_argument, NULL, 'r'},
                                            {"output", required_argument, NULL, 'o'},
                                            {"help", no_argument, NULL, 'h'},
                                            {NULL, 0, NULL, 0}};
    for (int option; (option = getopt_long(argc, argv, ":ho:e:", options, NULL)) != -1;) {
        switch (option) {
        case 'o': asked->output = optarg; break;
        case 'e': asked->arguments[asked->count++] = optarg; break;
        case 'r': asked->renderer = optarg; break;
        case 'h':
            fputs(usage, stdout);
            xn_print_post_effects(stdout);
            return EXIT_SUCCESS;
        case ':': return misuse("a value must follow ", argv[optind - 1]);
        default: return misuse("there is no option ", xn_unknown_option(argv, (char[3]){0}));
        }
    }
    if (optind != argc - 1 || !asked->output) return misuse("give one IN and -o OUT", "");
    if (!asked->count) return misuse("give at least one --effect", "");
    if (names_another_format(asked->output))
        return misuse("the output is a PNG, so it cannot be named ", asked->output);
    asked->input = argv[optind];
    /* For one picture, starting a GPU takes longer than drawing does. */
    const char *from_environment = getenv("XN_RENDERER");
    if (!asked->renderer && !(from_environment && *from_environment)) asked->renderer = "software";
    return CONTINUE;
}

/* The command's name in place of the call's. */
static void print_error(void *user, const xn_message *message) {
    (void)user;
    if (message->level != XN_LOG_ERROR) return;
    const char *end_of_call = strstr(message->text, ": ");
    fprintf(stderr, "xenna post: %s\n", end_of_call ? end_of_call + 2 : message->text);
}

static int process(xn_device *device, const request *asked) {
    for (int i = 0; i < asked->count; i++) {
        int status = xn_make_post_effect(device, asked->arguments[i], &asked->effects[i]);
        if (status != EXIT_SUCCESS) return status;
    }
    xn_texture source = xn_texture_load(device, asked->input, NULL);
    if (!source.id) return EXIT_FAILURE;
    xn_texture_info info = xn_texture_get_info(device, source);
    xn_post_chain *chain = xn_post_chain_create(device, NULL);
    bool is_done = chain && xn_device_resize(device, info.width, info.height) == XN_OK &&
                   xn_clear(device, (xn_color){0}) == XN_OK &&
                   xn_post_chain_draw(chain, source, asked->effects, asked->count, NULL) == XN_OK &&
                   xn_save_png(device, XN_BACK_BUFFER, asked->output) == XN_OK;
    return is_done ? EXIT_SUCCESS : EXIT_FAILURE;
}

int xn_post_command(int argc, char **argv) {
    request asked = {.arguments = (char **)calloc((size_t)argc, sizeof(char *)),
                     .effects = calloc((size_t)argc, sizeof(xn_effect))};
    int status = asked.arguments && asked.effects ? parse(argc, argv, &asked) : EXIT_FAILURE;
    if (status == CONTINUE) {
        xn_device *device = xn_device_create(
            &(xn_device_desc){.width = 1, .height = 1, .renderer = asked.renderer, .hooks.log = print_error});
        status = device ? process(device, &asked) : EXIT_FAILURE;
        xn_device_destroy(device);
    }
    free((void *)asked.arguments);
    free(asked.effects);
    return status;
}
