/* Running Assimp, which sees only the files that the job gives it. */
#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <xenna/stock_effects.h>

#include "content/import/assimp/convert.h"
#include "content/import/assimp/screen.h"

/* The model itself is in memory, and the files that it names are read as Assimp asks. */
typedef struct stream {
    struct aiFile calls;
    FILE *file;
    const char *bytes;
    size_t size, position;
} stream;

static size_t read_file(struct aiFile *file, char *buffer, size_t size, size_t count) {
    stream *self = (stream *)file;
    if (!size) return 0;
    size_t left = self->size - self->position, wanted = count <= left / size ? size * count : left;
    if (self->file)
        wanted = fread(buffer, 1, wanted, self->file);
    else
        memcpy(buffer, self->bytes + self->position, wanted);
    self->position += wanted;
    return wanted / size;
}

static size_t tell_file(struct aiFile *file) { return ((stream *)file)->position; }
static size_t size_of_file(struct aiFile *file) { return ((stream *)file)->size; }

static enum aiReturn seek_file(struct aiFile *file, size_t offset, enum aiOrigin origin) {
    stream *self = (stream *)file;
    size_t to = offset + (origin == aiOrigin_SET ? 0 : origin == aiOrigin_CUR ? self->position : self->size);
    if (to > self->size || (self->file && fseek(self->file, (long)to, SEEK_SET))) return aiReturn_FAILURE;
    self->position = to;
    return aiReturn_SUCCESS;
}

static struct aiFile *open_file(struct aiFileIO *system, const char *name, const char *mode) {
    (void)mode;
    xn_import *job = (xn_import *)system->UserData;
    stream opened = {.calls = {.ReadProc = read_file,
                               .TellProc = tell_file,
                               .FileSizeProc = size_of_file,
                               .SeekProc = seek_file},
                     .bytes = (const char *)job->data,
                     .size = job->size};
    if (strcmp(name, job->file_name) != 0) {
        char path[XN_PATH_SIZE];
        if (!job->find(job->user, name, path) || !(opened.file = xn_open_file(path, "rb"))) return NULL;
        opened.size = (size_t)xn_status_of(path).size;
    }
    stream *kept = malloc(sizeof *kept); /* as the rest of Assimp's memory */
    if (kept) return memcpy(kept, &opened, sizeof opened);
    if (opened.file) fclose(opened.file);
    return NULL;
}

static void close_file(struct aiFileIO *system, struct aiFile *file) {
    (void)system;
    if (((stream *)file)->file) fclose(((stream *)file)->file);
    free(file);
}

/* Assimp takes a glTF file that it cannot parse for a file of an unknown format. */
static const char *last_fault(void) {
    const char *fault = aiGetErrorString();
    if (!strstr(fault, "No suitable reader")) return fault;
    return "its JSON is faulty, as with a comment, a spare comma or a NaN, or it states no glTF version";
}

static xn_result import(xn_import *job) {
    XN_TRY(xn_screen_model(job));
    const unsigned steps = aiProcess_ValidateDataStructure | aiProcess_Triangulate | aiProcess_SortByPType |
                           aiProcess_GenNormals | aiProcess_JoinIdenticalVertices |
                           aiProcess_LimitBoneWeights | aiProcess_SplitByBoneCount;
    struct aiPropertyStore *settings = aiCreatePropertyStore();
    aiSetImportPropertyInteger(settings, AI_CONFIG_PP_SBBC_MAX_BONES, XN_MAX_SKIN_BONES - 1);
    aiSetImportPropertyInteger(settings, AI_CONFIG_PP_SBP_REMOVE,
                               aiPrimitiveType_POINT | aiPrimitiveType_LINE);
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, 0);
    struct aiFileIO files = {open_file, close_file, (char *)job};
    const struct aiScene *scene = aiImportFileExWithProperties(job->file_name, steps, &files, settings);
    aiReleasePropertyStore(settings);
    if (!scene || !scene->mRootNode)
        snprintf(job->fault, sizeof job->fault, "%s", scene ? "it has no scene" : last_fault());
    xn_result result = scene && scene->mRootNode ? xn_convert_scene(job, scene) : XN_BAD_DATA;
    aiReleaseImport(scene);
    return result;
}

XN_EXPORT const xn_importer xn_import_module = {import};
