/* xenna-scene: draws scene files into PNGs, through the public API alone. */
#include <errno.h>
#include <getopt.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "scene.h"

enum { EXIT_SCENE_FAILED = 1, EXIT_USAGE = 2 };

static const char usage[] =
    "usage: xenna-scene [--renderer NAME] [--plain] --out DIR SCENE.json...\n"
    "\n"
    "Draws each scene into DIR/SCENE.png. It goes on past one that fails, and then exits with 1.\n"
    "\n"
    "  --renderer NAME  one that `xenna info --list` names; otherwise the best that works\n"
    "  --plain          use a default device in place of an xna_exact one\n"
    "  --out DIR        made if it is missing\n";

static int make_folder(const char *path) {
#ifdef _WIN32
    return mkdir(path);
#else
    return mkdir(path, 0777);
#endif
}

static bool make_folders(char *path) {
    for (char *slash = path + 1; (slash = strchr(slash, '/')); slash++) {
        *slash = '\0';
        make_folder(path);
        *slash = '/';
    }
    return !make_folder(path) || errno == EEXIST;
}

static bool draw_into(const char *folder, const char *path, const char *renderer, bool xna_exact) {
    const char *name = file_name(path), *dot = strrchr(name, '.');
    int stem = (int)(dot ? (size_t)(dot - name) : strlen(name));
    char output[PATH_SIZE];
    if (snprintf(output, sizeof output, "%s/%.*s.png", folder, stem, name) < PATH_SIZE)
        return draw_scene(path, renderer, xna_exact, output);
    fprintf(stderr, "xenna-scene: %s: the output's path is too long\n", path);
    return false;
}

int main(int argc, char **argv) {
    static const struct option options[] = {{"renderer", required_argument, NULL, 'r'},
                                            {"out", required_argument, NULL, 'o'},
                                            {"plain", no_argument, NULL, 'p'},
                                            {"help", no_argument, NULL, 'h'},
                                            {0}};
    const char *renderer = NULL;
    char *folder = NULL;
    bool xna_exact = true;
    for (int option; (option = getopt_long(argc, argv, "h", options, NULL)) != -1;) {
        switch (option) {
        case 'r': renderer = optarg; break;
        case 'o': folder = optarg; break;
        case 'p': xna_exact = false; break;
        case 'h': fputs(usage, stdout); return 0;
        default: fputs(usage, stderr); return EXIT_USAGE;
        }
    }
    if (!folder || !*folder || optind == argc) {
        fputs(usage, stderr);
        return EXIT_USAGE;
    }
    if (!make_folders(folder)) {
        fprintf(stderr, "xenna-scene: cannot make the folder '%s': %s\n", folder, strerror(errno));
        return EXIT_SCENE_FAILED;
    }

    int failed = 0;
    for (int i = optind; i < argc; i++) failed += !draw_into(folder, argv[i], renderer, xna_exact);
    printf("%d drawn, %d failed\n", argc - optind - failed, failed);
    return failed ? EXIT_SCENE_FAILED : 0;
}
