/* `xenna`: hands the command line to a subcommand. */
#include "commands.h"

#include <getopt.h>
#include <stdio.h>
#include <string.h>
#include <xenna/base.h>

static const struct command {
    const char *name, *summary;
    int (*run)(int argc, char **argv);
} commands[] = {
    {"info", "describe the renderers, or a file", xn_info_command},
    {"post", "run an image through post effects", xn_post_command},
    {"shader", "compile an effect ahead of time", xn_shader_command},
    {NULL, NULL, NULL},
};

static void print_usage(FILE *out) {
    fputs("Usage: xenna COMMAND [ARGUMENT...]\n       xenna --version\n\n", out);
    for (const struct command *command = commands; command->name; command++)
        fprintf(out, "  %-8s %s\n", command->name, command->summary);
    fputs("\n`xenna COMMAND --help` describes a command.\n", out);
}

/* Within a word such as -xo, optind has not moved on yet. A value for --help sets optopt too. */
const char *xn_unknown_option(char **argv, char space[3]) {
    if (!optopt || optopt == 'h') return argv[optind - 1];
    snprintf(space, 3, "-%c", optopt);
    return space;
}

static int run(int argc, char **argv) {
    const char *name = argc > 1 ? argv[1] : "";
    for (const struct command *command = commands; command->name; command++)
        if (!strcmp(name, command->name)) return command->run(argc - 1, argv + 1);

    if (!strcmp(name, "--version")) {
        printf("xenna %s\n", xn_version());
        return 0;
    }
    if (!strcmp(name, "--help") || !strcmp(name, "-h")) {
        print_usage(stdout);
        return 0;
    }
    if (argc > 1) fprintf(stderr, "xenna: there is no command '%s'\n", name);
    print_usage(stderr);
    return XN_EXIT_USAGE;
}

int main(int argc, char **argv) {
    int status = run(argc, argv);
    if (status || (!fflush(stdout) && !ferror(stdout))) return status;
    fputs("xenna: cannot write to standard output\n", stderr);
    return 1;
}
