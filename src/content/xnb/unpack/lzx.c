/* libmspack offers LZX only inside cabinets, so the XNB's frames are wrapped in one, in memory. */
#include <mspack.h>
#include <string.h>

#include "content/xnb/unpack/unpack.h"

enum { FRAME_SIZE = 32768, SHORT_FRAME = 0xff, HEADERS_SIZE = 62 };

typedef struct stream {
    uint8_t *bytes;
    size_t size, position;
} stream;

typedef struct memory_system {
    struct mspack_system calls;
    xn_unpacking *job;
    stream cabinet, output;
    bool ran_out;
} memory_system;

/* libmspack calls the allocator on a copy of `calls`, which leads back to nothing of ours. */
static _Thread_local memory_system *running;

/* Without `bytes` it only measures. */
static void put_bytes(stream *out, const void *bytes, size_t size) {
    if (out->bytes) memcpy(out->bytes + out->size, bytes, size);
    out->size += size;
}

static void put_number(stream *out, size_t number, int size) {
    for (int i = 0; i < size; i++) put_bytes(out, &(uint8_t){(uint8_t)(number >> 8 * i)}, 1);
}

static void put_headers(stream *out, size_t cabinet_size, size_t blocks, size_t unpacked_size) {
    enum { FILE_AT = 44, VERSION = 0x103, LZX_64K_WINDOW = 3 | 16 << 8 };
    put_bytes(out, "MSCF\0\0\0\0", 8);
    put_number(out, cabinet_size, 8);
    put_number(out, FILE_AT, 8);
    put_number(out, VERSION, 2);
    put_number(out, 1, 2); /* one folder */
    put_number(out, 1, 8); /* one file, and no flags or set */
    put_number(out, HEADERS_SIZE, 4);
    put_number(out, blocks, 2);
    put_number(out, LZX_64K_WINDOW, 2);
    put_number(out, unpacked_size, 8);
    put_number(out, 0, 8); /* the file's folder, date and attributes */
    put_bytes(out, "x", 2);
}

static size_t big_endian(const uint8_t *bytes) { return (size_t)bytes[0] << 8 | bytes[1]; }

/* Gives the number of blocks, or 0 unless the frames add up to the stated size. */
static size_t put_blocks(stream *out, const xn_unpacking *job) {
    const uint8_t *next = job->packed, *end = next + job->packed_size;
    size_t blocks = 0, total = 0;
    for (; total < job->size; blocks++) {
        if (end - next < 2 || (*next == SHORT_FRAME && end - next < 5)) return 0;
        size_t frame = FRAME_SIZE;
        if (*next == SHORT_FRAME) {
            frame = big_endian(next + 1);
            next += 3;
        }
        size_t packed = big_endian(next);
        next += 2;
        if (!packed || !frame || packed > (size_t)(end - next) || blocks == UINT16_MAX) return 0;
        put_number(out, 0, 4); /* no checksum */
        put_number(out, packed, 2);
        put_number(out, frame, 2);
        put_bytes(out, next, packed);
        next += packed;
        total += frame;
    }
    return total == job->size ? blocks : 0;
}

static struct mspack_file *open_stream(struct mspack_system *self, const char *name, int mode) {
    (void)name;
    memory_system *system = (memory_system *)self;
    stream *opened = mode == MSPACK_SYS_OPEN_READ ? &system->cabinet : &system->output;
    opened->position = 0;
    return (struct mspack_file *)opened;
}

static void close_stream(struct mspack_file *file) { (void)file; }

static int read_stream(struct mspack_file *file, void *buffer, int bytes) {
    stream *in = (stream *)file;
    size_t size = XN_MIN((size_t)bytes, in->size - in->position);
    memcpy(buffer, in->bytes + in->position, size);
    in->position += size;
    return (int)size;
}

static int write_stream(struct mspack_file *file, void *buffer, int bytes) {
    stream *out = (stream *)file;
    if ((size_t)bytes > out->size - out->position) return -1;
    memcpy(out->bytes + out->position, buffer, (size_t)bytes);
    out->position += (size_t)bytes;
    return bytes;
}

static int seek_stream(struct mspack_file *file, off_t offset, int mode) {
    stream *in = (stream *)file;
    size_t from = mode == MSPACK_SYS_SEEK_START ? 0 : mode == MSPACK_SYS_SEEK_CUR ? in->position : in->size;
    if (from + (size_t)offset > in->size) return -1;
    in->position = from + (size_t)offset;
    return 0;
}

static off_t tell_stream(struct mspack_file *file) { return (off_t)((stream *)file)->position; }

static void ignore_message(struct mspack_file *file, const char *format, ...) { (void)file, (void)format; }

/* libmspack releases a block without saying whose it is, so all of them go with the arena. */
static void *allocate(struct mspack_system *self, size_t size) {
    (void)self;
    memory_system *system = running;
    void *block = system->ran_out ? NULL : xn_arena_take(system->job->context, system->job->arena, size);
    system->ran_out = !block;
    /* Zeroed, since damaged data can copy from parts of the window that were never written. */
    return block ? memset(block, 0, size) : NULL;
}

static void release(void *block) { (void)block; }

static void copy(void *from, void *to, size_t size) { memcpy(to, from, size); }

static xn_result extract(xn_unpacking *job, stream cabinet) {
    memory_system system = {.calls = {open_stream, close_stream, read_stream, write_stream, seek_stream,
                                      tell_stream, ignore_message, allocate, release, copy, NULL},
                            .job = job,
                            .cabinet = cabinet,
                            .output = {.bytes = job->unpacked, .size = job->size}};
    running = &system;
    struct mscab_decompressor *decompressor = mspack_create_cab_decompressor(&system.calls);
    /* It learns that the last frame is short only on reading its block, so it must read them all at once. */
    if (decompressor) decompressor->set_param(decompressor, MSCABD_PARAM_DECOMPBUF, (int)cabinet.size);
    struct mscabd_cabinet *opened = decompressor ? decompressor->open(decompressor, "cabinet") : NULL;
    bool extracted = opened && decompressor->extract(decompressor, opened->files, "payload") == MSPACK_ERR_OK;
    running = NULL;
    if (system.ran_out) return XN_OUT_OF_MEMORY;
    return extracted && system.output.position == job->size ? XN_OK : XN_BAD_DATA;
}

xn_result xn_unpack_lzx(xn_unpacking *job) {
    enum { BEST_RATIO = 257 * 8 }; /* the longest match for each bit */
    if (job->size / BEST_RATIO > job->packed_size) return XN_BAD_DATA;
    stream measured = {.size = HEADERS_SIZE};
    size_t blocks = put_blocks(&measured, job);
    if (!blocks) return XN_BAD_DATA;
    stream cabinet = {.bytes = xn_arena_take(job->context, job->arena, measured.size)};
    job->unpacked = cabinet.bytes ? xn_arena_take(job->context, job->arena, job->size) : NULL;
    if (!job->unpacked) return XN_OUT_OF_MEMORY;
    put_headers(&cabinet, measured.size, blocks, job->size);
    put_blocks(&cabinet, job);
    return extract(job, cabinet);
}
