/* Running Assimp, which sees only the files that the job gives it. */
#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <stdio.h>
#include <stdlib.h>
#include <xenna/stock_effects.h>

#include "content/import/assimp/convert.h"
#include "content/import/assimp/screen.h"

static FILE *stream_of(struct aiFile *file) { return (FILE *)file->UserData; }

static size_t read_file(struct aiFile *file, char *buffer, size_t size, size_t count) {
    return fread(buffer, size, count, stream_of(file));
}

static size_t tell_file(struct aiFile *file) { return (size_t)ftell(stream_of(file)); }

static enum aiReturn seek_file(struct aiFile *file, size_t offset, enum aiOrigin origin) {
    int whence = origin == aiOrigin_SET ? SEEK_SET : origin == aiOrigin_CUR ? SEEK_CUR : SEEK_END;
    return fseek(stream_of(file), (long)offset, whence) ? aiReturn_FAILURE : aiReturn_SUCCESS;
}

static size_t size_of_file(struct aiFile *file) {
    size_t position = tell_file(file);
    seek_file(file, 0, aiOrigin_END);
    size_t size = tell_file(file);
    seek_file(file, position, aiOrigin_SET);
    return size;
}

static struct aiFile *open_file(struct aiFileIO *system, const char *name, const char *mode) {
    (void)mode;
    xn_import *job = (xn_import *)system->UserData;
    char path[XN_PATH_SIZE];
    FILE *stream = !strcmp(name, job->file_name)      ? fmemopen((void *)job->data, job->size, "rb")
                   : job->find(job->user, name, path) ? fopen(path, "rb")
                                                      : NULL;
    if (!stream) return NULL;
    struct aiFile *file = malloc(sizeof *file); /* as the rest of Assimp's memory */
    if (file)
        *file = (struct aiFile){.ReadProc = read_file,
                                .TellProc = tell_file,
                                .FileSizeProc = size_of_file,
                                .SeekProc = seek_file,
                                .UserData = (char *)stream};
    else
        fclose(stream);
    return file;
}

static void close_file(struct aiFileIO *system, struct aiFile *file) {
    (void)system;
    fclose(stream_of(file));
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
