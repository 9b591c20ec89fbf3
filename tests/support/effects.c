#include "support/effects.h"

#include <string.h>

#include "support/pack.h"
#include "support/runner.h"

static uint64_t hash_text(uint64_t hash, const char *text) {
    return text ? hash_bytes(hash, text, strlen(text) + 1) : hash_bytes(hash, "\xff", 1);
}

/* A path counts by its name: the pack is made anew whenever a shader file changes. */
static uint64_t hash_request(const xn_effect_desc *desc) {
    const char *const texts[] = {desc->path,          desc->source,      desc->vertex_path,
                                 desc->vertex_source, desc->pixel_entry, desc->vertex_entry,
                                 desc->compute_entry};
    const char *const *const lists[] = {desc->defines, desc->include_folders};
    uint64_t hash = (uint64_t)desc->language;
    for (int i = 0; i < COUNT_OF(texts); i++) hash = hash_text(hash, texts[i]);
    for (int i = 0; i < COUNT_OF(lists); i++) {
        for (const char *const *item = lists[i]; item && *item; item++) hash = hash_text(hash, *item);
        hash = hash_text(hash, NULL);
    }
    return hash;
}

static void ignore(void *user, const xn_message *message) { (void)user, (void)message; }

void require_compiler(void) {
    if (!HAS_SHADER_COMPILER || pack_is_read()) skip_because("has no shader compiler here");
}

/* No bytes for source that does not compile. */
static packed compile(const xn_effect_desc *desc, uint64_t key) {
    require_compiler();
    const xn_hooks quiet = {.log = ignore};
    xn_compiled_effect compiled = {0};
    xn_effect_compile(desc, &quiet, &compiled);
    packed file = {compiled.size ? memcpy(scratch(compiled.size), compiled.data, compiled.size) : NULL,
                   compiled.size};
    xn_compiled_effect_free(&compiled, &quiet);
    if (pack_is_written()) pack_add(key, file);
    return file;
}

/* What the compiler refused has no bytes, and only the compiler could say why. */
static packed find(uint64_t key) {
    packed file = pack_find(key);
    if (!file.size) require_compiler();
    return file;
}

static xn_effect load_kept(xn_device *device, uint64_t key) {
    packed file = find(key);
    return xn_effect_load_memory(device, file.data, file.size);
}

xn_compiled_effect effect_file_of(const xn_effect_desc *desc) {
    packed file = pack_is_read() ? find(hash_request(desc)) : compile(desc, hash_request(desc));
    return (xn_compiled_effect){(void *)file.data, file.size};
}

xn_effect make_effect(xn_device *device, const xn_effect_desc *desc) {
    if (pack_is_read()) return load_kept(device, hash_request(desc));
    require_compiler();
    if (pack_is_written()) compile(desc, hash_request(desc));
    return xn_effect_create(device, desc);
}

xn_effect convert_effect(xn_device *device, const void *bytes, size_t size) {
    uint64_t key = hash_bytes(0, bytes, size);
    if (pack_is_read()) return load_kept(device, key);
    if (pack_is_written()) compile(&(xn_effect_desc){.path = scratch_file("kept.fxb", bytes, size)}, key);
    return xn_effect_load_memory(device, bytes, size);
}
