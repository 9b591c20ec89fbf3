/* `xenna info`: the renderers of this build, and what one of them can do here. */
#include "commands.h"

#include <stdio.h>
#include <string.h>
#include <xenna/profile.h>
#include <xenna/registry.h>

static const char usage[] =
    "Usage: xenna info --list                       list the renderers of this build\n"
    "       xenna info [--json] [--renderer NAME]   describe one, a plug-in's path, or the default\n"
    "       xenna info FILE [CONTENT_FOLDER]        describe an XNB, effect, model, font or image\n";

static int list_renderers(void) {
    for (int i = 0; i < xn_renderer_count(); i++) {
        const xn_renderer_desc *renderer = xn_renderer_at(i);
        xn_availability here = renderer->probe ? renderer->probe() : (xn_availability){.available = true};
        printf("%-13s %s", renderer->name, renderer->summary);
        if (!here.available) printf(" (unavailable: %s)", here.reason);
        if (here.emulated) printf(" (emulated on the CPU here)");
        putchar('\n');
    }
    return 0;
}

static int describe_renderer(const char *name, bool as_json) {
    xn_device *device = xn_device_create(&(xn_device_desc){.width = 1, .height = 1, .renderer = name});
    if (!device) return 1;
    const char *report = as_json ? xn_device_get_report_json(device) : xn_device_get_report(device);
    if (report) fputs(report, stdout);
    xn_device_destroy(device);
    return !report;
}

int xn_info_command(int argc, char **argv) {
    if (argc == 2 && !strcmp(argv[1], "--list")) return list_renderers();
    if ((argc == 2 || argc == 3) && *argv[1] != '-' && *argv[argc - 1] != '-')
        return xn_describe_file(argv[1], argv[2]);
    const char *renderer = NULL;
    bool as_json = false;
    int next = 1;
    for (; next < argc; next++) {
        if (!strcmp(argv[next], "--json"))
            as_json = true;
        else if (!strcmp(argv[next], "--renderer") && next + 1 < argc)
            renderer = argv[++next];
        else
            break;
    }
    if (next == argc) return describe_renderer(renderer, as_json);
    bool asked = argc == 2 && (!strcmp(argv[1], "--help") || !strcmp(argv[1], "-h"));
    fputs(usage, asked ? stdout : stderr);
    return asked ? 0 : XN_EXIT_USAGE;
}
