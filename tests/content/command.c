#include "content/command.h"

#include <fcntl.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

void check_described(place place, const char *path, const char *content_folder, const char *ending) {
    if (!*XENNA_COMMAND) skip_because("has no `xenna` command in this build");
    const char *output = test_path("described.txt");
    const char *const arguments[] = {XENNA_COMMAND, "info", path, content_folder, NULL};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, output, O_WRONLY | O_CREAT | O_TRUNC, 0666);
    pid_t child;
    int status = posix_spawn(&child, XENNA_COMMAND, &actions, NULL, (char *const *)arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (status || waitpid(child, &status, 0) != child || status) fail_at(place, "xenna info %s failed", path);

    file printed = read_file(output);
    size_t start = printed.size > strlen(ending) ? printed.size - strlen(ending) : 0;
    put_byte(&printed, 0);
    check_strings(place, (const char *)printed.bytes + start, ending, true);
}
