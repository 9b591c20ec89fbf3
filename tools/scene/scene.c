#include "scene.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "values.h"

enum { MAX_SCENE_SIZE = 64 << 20 };

#ifdef _WIN32
#define SEPARATORS "/\\:"
#else
#define SEPARATORS "/"
#endif

typedef struct scratch_block {
    _Alignas(max_align_t) struct scratch_block *next;
} scratch_block;

static void say(const scene *scene, const char *verdict, const char *message) {
    fprintf(stderr, "xenna-scene: %s: %s%s%s\n", scene->path, verdict, scene->step, message);
}

void fail(scene *scene, const char *format, ...) {
    char message[PATH_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    say(scene, "", message);
    longjmp(scene->way_out, 1);
}

void refuse_scene(scene *scene, const char *message) {
    say(scene, "refused: ", message);
    longjmp(scene->way_out, 1);
}

static void log_error(void *user, const xn_message *message) {
    scene *scene = user;
    if (message->level != XN_LOG_ERROR) return;
    say(scene, message->result == XN_NOT_SUPPORTED ? "refused: " : "", message->text);
    scene->library_failed = true;
}

void check_library(scene *scene) {
    if (scene->library_failed) longjmp(scene->way_out, 1);
}

void *scratch(scene *scene, size_t size) {
    scratch_block *block = calloc(1, sizeof *block + size);
    if (!block) fail(scene, "cannot allocate %lu bytes", (unsigned long)size);
    block->next = scene->scratch;
    scene->scratch = block;
    return block + 1;
}

const char *file_name(const char *path) {
    for (const char *mark; (mark = strpbrk(path, SEPARATORS));) path = mark + 1;
    return path;
}

static void parse(scene *scene) {
    struct stat status;
    if (stat(scene->path, &status)) fail(scene, "%s", strerror(errno));
    if (!S_ISREG(status.st_mode) || status.st_size > MAX_SCENE_SIZE)
        fail(scene, "a scene must be a file of at most 64 MiB");
    char *text = scratch(scene, (size_t)status.st_size + 1);
    FILE *file = fopen(scene->path, "rb");
    if (!file) fail(scene, "%s", strerror(errno));
    text[fread(text, 1, (size_t)status.st_size, file)] = '\0';
    fclose(file);

    scene->json = parse_json(scene, text);
    if (!json_is(scene->json, JSON_OBJECT)) fail(scene, "a scene must be a JSON object");
}

static void run_each(scene *scene, const json *list, const char *noun, command *run) {
    int number = 0;
    for (json *fields = list->child; fields; fields = fields->next) {
        snprintf(scene->step, sizeof scene->step, "%s %d: ", noun, ++number);
        run(scene, fields);
        check_library(scene);
        refuse_leftovers(scene, fields);
    }
    scene->step[0] = '\0';
}

static void run(scene *scene, const char *renderer, bool xna_exact, const char *output_path) {
    parse(scene);
    int version = as_int(scene, take_required(scene, scene->json, "version"), 0);
    if (version != 1) fail(scene, "version %d is unknown; this tool reads version 1", version);
    xn_target_desc output = take_target_shape(scene, scene->json, XN_TEXTURE_2D);
    const json *resources = take_required(scene, scene->json, "resources");
    const json *commands = take_required(scene, scene->json, "commands");
    refuse_leftovers(scene, scene->json);
    list_length(scene, commands, 1);
    scene->resources =
        scratch(scene, (size_t)(list_length(scene, resources, 1) + BUILT_IN_STATE_COUNT) * sizeof(resource));

    /* The back buffer is never drawn to. */
    scene->device = xn_device_create(&(xn_device_desc){.width = 1,
                                                       .height = 1,
                                                       .renderer = renderer,
                                                       .xna_exact = xna_exact,
                                                       .hooks = {.log = log_error, .user = scene}});
    check_library(scene);
    scene->batch = xn_sprite_batch_create(scene->device);
    scene->output = create_target(scene, output);
    check_library(scene);

    add_built_in_states(scene);
    run_each(scene, resources, "resource", add_resource);
    xn_set_target(scene->device, scene->output);
    run_each(scene, commands, "command", run_command);
    xn_set_target(scene->device, XN_BACK_BUFFER);
    check_library(scene);
    xn_save_png_raw(scene->device, scene->output, output_path);
    check_library(scene);
}

__attribute__((noinline)) static bool try_run(scene *scene, const char *renderer, bool xna_exact,
                                              const char *output_path) {
    if (setjmp(scene->way_out)) return false;
    run(scene, renderer, xna_exact, output_path);
    return true;
}

bool draw_scene(const char *path, const char *renderer, bool xna_exact, const char *output_path) {
    scene scene = {.path = path};
    bool drawn = try_run(&scene, renderer, xna_exact, output_path);
    xn_device_destroy(scene.device);
    while (scene.scratch) {
        scratch_block *block = scene.scratch;
        scene.scratch = block->next;
        free(block);
    }
    return drawn;
}
