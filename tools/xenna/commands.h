/* The subcommands of `xenna`. Each gets its own name as argv[0], and returns the exit status. */
#ifndef XN_TOOLS_XENNA_COMMANDS_H
#define XN_TOOLS_XENNA_COMMANDS_H

#include <xenna/effect.h>

enum { XN_EXIT_USAGE = 2 };

int xn_info_command(int argc, char **argv);
int xn_post_command(int argc, char **argv);
int xn_shader_command(int argc, char **argv);

/* The option that getopt_long has just refused. */
const char *xn_unknown_option(char **argv, char space[3]);

/* `xenna info FILE`. `content_folder` may be NULL. */
int xn_describe_file(const char *path, const char *content_folder);

/* Its part for effects. False for a zero handle. */
bool xn_print_effect(xn_device *device, xn_effect effect);

#endif
