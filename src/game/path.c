/* Finding the files that ship with a game. */
#include "game/game.h"

#include "base/file_system.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

static xn_result find_path(xn_game *game, const char *name, char **path) {
    XN_REQUIRE(&game->context, name);
    char program[XN_PATH_SIZE] = "";
    int folder_length = 0;
    if (!xn_path_is_absolute(name)) {
        if (!xn_program_path(program))
            return XN_FAIL(&game->context, XN_IO_ERROR, "cannot find the executable: %s", strerror(errno));
        folder_length = (int)(xn_file_name(program) - program);
    }
    size_t size = (size_t)folder_length + strlen(name) + 1;
    if (!(*path = xn_arena_take(&game->context, &game->paths, size))) return XN_OUT_OF_MEMORY;
    snprintf(*path, size, "%.*s%s", folder_length, program, name);
    return XN_OK;
}

const char *xn_game_path(xn_game *game, const char *name) {
    if (!game) return NULL;
    game->context.call = __func__;
    char *path = NULL;
    return find_path(game, name, &path) == XN_OK ? path : NULL;
}
