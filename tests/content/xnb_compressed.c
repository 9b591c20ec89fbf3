/* XNB files that are compressed with LZX or LZ4. */
#include <string.h>

#include "content/corpus.h"
#include "content/xnb_writer.h"

enum { HEADER_SIZE = 10, LZ4 = 0x40, LZX = 0x80, FRAME = 32768 };

static file begin_packed(file plain, uint8_t flag) {
    file xnb = cut_xnb(plain, HEADER_SIZE);
    xnb.bytes[XNB_FLAGS_AT] = flag;
    put_int(&xnb, (uint32_t)(plain.size - HEADER_SIZE));
    return xnb;
}

/* One run of literals. */
static file as_lz4(file plain) {
    file xnb = begin_packed(plain, LZ4);
    size_t size = plain.size - HEADER_SIZE, left = size - 15;
    for (put_byte(&xnb, 0xf0); left >= 255; left -= 255) put_byte(&xnb, 255);
    put_byte(&xnb, (unsigned)left);
    put(&xnb, plain.bytes + HEADER_SIZE, size);
    return end_xnb(xnb);
}

/* The stream's first block has one more bit before it. */
static void begin_stored_block(file *stream, size_t size, bool is_first) {
    uint32_t bits = (3u << 24 | (uint32_t)size) << (is_first ? 4 : 5);
    PUT_INTS(stream, (int32_t)(bits << 16 | bits >> 16), 1, 1, 1);
}

/* So many stored blocks of two bytes, and then one across as many frames as it takes. */
static file as_lzx_blocks(file plain, size_t short_blocks) {
    file xnb = begin_packed(plain, LZX);
    const uint8_t *payload = plain.bytes + HEADER_SIZE;
    size_t size = plain.size - HEADER_SIZE;
    for (size_t done = 0; done < size; done += FRAME) {
        size_t frame = size - done < FRAME ? size - done : FRAME, at = done;
        file packed = {0};
        for (; at < 2 * short_blocks; at += 2) {
            begin_stored_block(&packed, 2, !at);
            put(&packed, payload + at, 2);
        }
        if (!done) begin_stored_block(&packed, size - at, !at);
        put(&packed, payload + at, done + frame - at);
        if (frame < FRAME) PUT_BYTES(&xnb, 0xff, (uint8_t)(frame >> 8), (uint8_t)frame);
        PUT_BYTES(&xnb, (uint8_t)(packed.size >> 8), (uint8_t)packed.size);
        put(&xnb, packed.bytes, packed.size);
    }
    return end_xnb(xnb);
}

static file as_lzx(file plain) { return as_lzx_blocks(plain, 0); }

static xn_texture load(file xnb) { return xn_texture_load_memory(test_device(), xnb.bytes, xnb.size, NULL); }

static file small_xnb(void) { return texture_xnb(art_picture("RG")); }

static void require_decompression(void) {
    if (load(as_lz4(small_xnb())).id) return;
    assert_logged(XN_NOT_SUPPORTED, "decompression component");
    skip_because("cannot decompress in this build");
}

TEST(a_compressed_xnb_gives_the_plain_ones_texels) {
    require_decompression();
    picture noise = noise_picture(150, 150, 1);
    assert_picture(picture_of(load(as_lz4(texture_xnb(noise)))), noise, 0);
    assert_picture(picture_of(load(as_lzx(texture_xnb(noise)))), noise, 0);
}

TEST(lzx_loads_wherever_its_frames_end) {
    require_decompression();
    picture noise = noise_picture(100, 100, 1);
    file plain = texture_xnb(noise);
    in_case("a last frame that starts at a multiple of 4,096 packed bytes");
    assert_picture(picture_of(load(as_lzx_blocks(plain, 255))), noise, 0);
    in_case("a last frame that is whole");
    while (plain.size < HEADER_SIZE + 2 * FRAME) put_byte(&plain, 0);
    assert_picture(picture_of(load(as_lzx(plain))), noise, 0);
}

static void assert_cuts_are_refused(file whole, size_t padding) {
    for (size_t size = 0; size < whole.size - padding; size++) {
        in_case("%zu bytes", size);
        assert_not_made(load((file){whole.bytes, size, 0}), XN_BAD_DATA, "the data");
        assert_not_made(load(cut_xnb(whole, size)), XN_BAD_DATA, "the data");
    }
}

TEST(a_compressed_xnb_cut_off_at_any_length_is_bad_data) {
    require_decompression();
    assert_cuts_are_refused(as_lz4(small_xnb()), 0);
    assert_cuts_are_refused(as_lzx(small_xnb()), 0);
}

TEST(a_size_that_the_data_cannot_make_is_refused_before_any_allocation) {
    require_decompression();
    const file files[] = {as_lz4(small_xnb()), as_lzx(small_xnb())};
    for (int i = 0; i < COUNT_OF(files); i++) {
        long before = test_watch()->total;
        memcpy(files[i].bytes + HEADER_SIZE, &(uint32_t){(1u << 30) + 1}, 4);
        assert_not_made(load(files[i]), XN_BAD_DATA, "limit");
        memcpy(files[i].bytes + HEADER_SIZE, &(uint32_t){1u << 29}, 4);
        assert_not_made(load(files[i]), XN_BAD_DATA, "stated");
        assert_int_equal(test_watch()->total, before);
    }
}

static bool load_xnb(const void *xnb) { return load(*(const file *)xnb).id; }

TEST(running_out_of_memory_while_unpacking_leaves_nothing) {
    require_decompression();
    file xnb = as_lzx(small_xnb());
    fail_each_allocation(load_xnb, &xnb);
}

TEST(a_game_can_read_its_own_type_from_the_payload) {
    require_decompression();
    file own = begin_xnb(0);
    PUT_BYTES(&own, GAMES_OWN_TYPE, 42);
    xn_xnb_file read;
    assert_ok(xn_xnb_file_load(save_file("level.xnb", as_lz4(own)), test_hooks(), &read));
    assert_string_equal(read.asset_reader, "Game.LevelReader");
    assert_string_equal(read.compression, "LZ4");
    assert_int_equal(read.payload[read.asset_offset], 42);
    xn_xnb_file_free(&read);
}

static void assert_payload_sum(const char *name, const char *sum) {
    xn_xnb_file read;
    assert_ok(xn_xnb_file_load(corpus_path(name), test_hooks(), &read));
    char command[256];
    snprintf(command, sizeof command, "sha256sum %s | grep -q ^%s",
             save_file("payload", (file){(uint8_t *)read.payload, read.payload_size, 0}), sum);
    xn_xnb_file_free(&read);
    assert_int_equal(system(command), 0); // NOLINT(cert-env33-c)
}

TEST(the_compressed_samples_of_the_corpus_load) {
    require_decompression();
    assert_payload_sum("samples/lzx-texture.xnb",
                       "cbc0d0139b27fb29d8eadfaf26b7c6c0400d8f13254e9588916af9ee08ab69d0");
    assert_payload_sum("samples/lzx-font.xnb",
                       "08566cfa81c048dc8b5851f7d4898787df4e2ed9e171af2d08c1220b343b5722");
    xn_content content = xn_content_create(device, corpus_path(""));
    assert_int_equal(picture_of(xn_content_texture(device, content, "samples/lzx-texture")).width, 64);
    assert_true(xn_content_font(device, content, "samples/lzx-font", 0).id);
    assert_picture(picture_of(xn_content_texture(device, content, "samples/lz4-texture")),
                   picture_of(xn_content_texture(device, content, "textures/surge")), 0);
    assert_cuts_are_refused(read_file(corpus_path("samples/lzx-texture.xnb")), 5);
}
