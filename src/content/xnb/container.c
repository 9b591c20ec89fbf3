/* An XNB file's header, its compression and its list of types. */
#include <string.h>
#include <xenna/content.h>

#include "base/file.h"
#include "base/module.h"
#include "content/xnb/assets.h"
#include "content/xnb/unpack/unpack.h"
#include "device/call.h"

enum { VERSION = 5, FLAG_LZ4 = 0x40, FLAG_LZX = 0x80, MAX_TYPES = 4096, MAX_SHARED = 1 << 20 };

bool xn_is_xnb(const xn_source *source) { return source->size >= 3 && !memcmp(source->data, "XNB", 3); }

static void unpack(xn_xnb *xnb, bool is_lzx) {
    xn_unpacking job = {.context = xnb->context, .arena = &xnb->arena, .size = xn_xnb_uint(xnb)};
    if (job.size > XN_MAX_FILE_SIZE)
        xn_xnb_fail(xnb, XN_BAD_DATA, "would unpack to %zu bytes; the limit is 1 GiB", job.size);
    if (!xn_xnb_ok(xnb)) return;
    const xn_unpacker *module = xn_module_symbol(XN_UNPACK_MODULE, "xn_unpack_module");
    if (!module) {
        xn_xnb_fail(xnb, XN_NOT_SUPPORTED, "needs the decompression component for %s, which is missing (%s)",
                    xnb->compression, xn_library_error());
        return;
    }
    job.packed = xnb->next;
    job.packed_size = (size_t)(xnb->end - xnb->next);
    xn_result result = is_lzx ? module->lzx(&job) : module->lz4(&job);
    if (result == XN_BAD_DATA)
        xn_xnb_fail(xnb, XN_BAD_DATA, "is cut off or damaged: its %s data does not make the stated %zu bytes",
                    xnb->compression, job.size);
    xnb->result = result;
    if (result != XN_OK) return;
    xnb->next = job.unpacked;
    xnb->end = job.unpacked + job.size;
}

/* Leaves `next` and `end` around the payload. */
static void read_header(xn_xnb *xnb) {
    xn_xnb_bytes(xnb, 3);
    xnb->platform = (char)xn_xnb_byte(xnb);
    uint8_t version = xn_xnb_byte(xnb), flags = xn_xnb_byte(xnb);
    size_t size = xn_xnb_uint(xnb);
    if (size > xnb->source->size || xnb->source->data + size < xnb->next)
        xn_xnb_fail(xnb, XN_BAD_DATA, "is cut off or damaged: it has %zu bytes, and its header says %zu",
                    xnb->source->size, size);
    if (version != VERSION)
        xn_xnb_fail(xnb, XN_NOT_SUPPORTED, "is XNB version %d, not XNA 4.0's version %d", version, VERSION);
    if (xnb->platform == 'x')
        xn_xnb_fail(xnb, XN_NOT_SUPPORTED, "was built for the Xbox 360; build it for Windows");
    if (!xn_xnb_ok(xnb)) return;
    xnb->end = xnb->source->data + size;
    xnb->compression = flags & FLAG_LZX ? "LZX" : flags & FLAG_LZ4 ? "LZ4" : NULL;
    if (xnb->compression) unpack(xnb, flags & FLAG_LZX);
    xnb->payload = xnb->next;
}

static void read_types(xn_xnb *xnb) {
    uint32_t count = xn_xnb_varint(xnb);
    if (count > MAX_TYPES) xn_xnb_fail(xnb, XN_BAD_DATA, "lists %u types; the limit is %d", count, MAX_TYPES);
    xnb->types = xn_xnb_allocate(xnb, count, sizeof *xnb->types);
    while (xn_xnb_ok(xnb) && xnb->type_count < count) {
        char *name = (char *)xn_xnb_string(xnb);
        xn_xnb_int(xnb); /* the reader's version, which is 0 for all of XNA's */
        if (xn_xnb_ok(xnb)) xnb->types[xnb->type_count++] = xn_xnb_type_named(name);
    }
}

static xn_xnb open_file(xn_context *context, const xn_source *source) {
    xn_xnb xnb = {.context = context, .source = source};
    if (!xn_is_xnb(source)) {
        xn_xnb_fail(&xnb, XN_BAD_DATA, "is not an XNB file");
        return xnb;
    }
    xnb.next = source->data;
    xnb.end = source->data + source->size;
    read_header(&xnb);
    read_types(&xnb);
    xnb.shared_count = xn_xnb_varint(&xnb);
    if (xnb.shared_count >= (size_t)(xnb.end - xnb.next)) xn_xnb_fail(&xnb, XN_BAD_DATA, "is cut off");
    if (xnb.shared_count > MAX_SHARED)
        xn_xnb_fail(&xnb, XN_BAD_DATA, "has %u shared resources; the limit is %d", xnb.shared_count,
                    MAX_SHARED);
    return xnb;
}

xn_xnb xn_xnb_open(xn_device *device, const xn_source *source) {
    xn_xnb xnb = open_file(xn_device_context(device), source);
    xnb.device = device;
    return xnb;
}

void xn_xnb_close(xn_xnb *xnb) { xn_arena_free(xnb->context, &xnb->arena); }

/* One block holds the list of readers, the payload and the readers' names. */
static xn_result copy_out(xn_xnb *xnb, xn_xnb_file *file) {
    xn_xnb_type type = xn_xnb_object(xnb, ~0u, "an asset");
    XN_TRY(xnb->result);
    size_t size = (size_t)(xnb->end - xnb->payload), names_size = 0;
    for (uint32_t i = 0; i < xnb->type_count; i++) names_size += strlen(xnb->types[i].name) + 1;
    const char **readers =
        (const char **)xn_allocate(xnb->context, xnb->type_count * sizeof(char *) + size + names_size);
    if (!readers) return XN_OUT_OF_MEMORY;
    uint8_t *payload = memcpy((void *)(readers + xnb->type_count), xnb->payload, size);
    char *name = (char *)payload + size;
    for (uint32_t i = 0; i < xnb->type_count; i++) {
        size_t name_size = strlen(xnb->types[i].name) + 1;
        readers[i] = memcpy(name, xnb->types[i].name, name_size);
        name += name_size;
    }
    *file = (xn_xnb_file){.platform = xnb->platform,
                          .compression = xnb->compression,
                          .readers = readers,
                          .reader_count = (int)xnb->type_count,
                          .asset_reader = type == XN_XNB_NULL ? "" : readers[xnb->current - xnb->types],
                          .shared_resource_count = (int)xnb->shared_count,
                          .payload = payload,
                          .payload_size = size,
                          .asset_offset = (size_t)(xnb->next - xnb->payload),
                          .hooks = xnb->context->hooks};
    return XN_OK;
}

xn_result xn_xnb_file_load(const char *path, const xn_hooks *hooks, xn_xnb_file *file) {
    xn_context context;
    xn_context_init(&context, hooks, __func__);
    XN_REQUIRE(&context, file);
    xn_source source;
    XN_TRY(xn_source_from_file(&context, path, &source));
    xn_xnb xnb = open_file(&context, &source);
    xn_result result = copy_out(&xnb, file);
    xn_xnb_close(&xnb);
    xn_source_free(&context, &source);
    return result;
}

void xn_xnb_file_free(xn_xnb_file *file) {
    if (!file) return;
    if (file->readers) file->hooks.release(file->hooks.user, (void *)file->readers);
    *file = (xn_xnb_file){0};
}
