/* The limits on files, images and XNB files. */
#include "content/samples.h"
#include "content/xnb_writer.h"
#include "limits/capped.h"

#include <string.h>
#include <unistd.h>

static xn_texture load(file data) {
    return xn_texture_load_memory(test_device(), data.bytes, data.size, NULL);
}

static file padded(file data, size_t size) {
    put(&data, scratch(size), size);
    return data;
}

CAPPED_TEST(a_file_over_1_gib_is_refused_unread) {
    const char *path = save_file("huge.png", (file){0});
    assert_int_equal(truncate(path, (1 << 30) + 1), 0);
    assert_not_made(xn_texture_load(device, path, NULL), XN_BAD_DATA, "1 GiB");
    assert_not_made(xn_model_load(device, path, NULL), XN_BAD_DATA, "1 GiB");
    assert_not_made(xn_font_load(device, path, NULL), XN_BAD_DATA, "1 GiB");
}

static uint8_t *find_marker(file jpeg, uint8_t kind) {
    uint8_t *found = memmem(jpeg.bytes, jpeg.size, (uint8_t[]){0xff, kind}, 2);
    assert_non_null(found);
    return found;
}

CAPPED_TEST(an_image_larger_than_its_bytes_can_make_is_refused) {
    file jpeg = padded(image_file(JPEG, solid_picture(8, 8, RED)), 32768);
    memcpy(find_marker(jpeg, 0xc0) + 5, (uint8_t[]){0x40, 0, 0x40, 0}, 4);
    assert_not_made(load(jpeg), XN_BAD_DATA, "cut off");
    assert_not_made(load(png_from_parts((png_parts){16384, 16384, 8, PNG_RGBA, .rows = {0}})), XN_BAD_DATA,
                    "cut off");
}

CAPPED_TEST(a_jpeg_with_too_many_scans_is_refused) {
    file one = image_file(JPEG, solid_picture(8, 8, RED)), many = {0};
    const uint8_t *scan = find_marker(one, 0xda), *end = one.bytes + one.size - 2;
    put(&many, one.bytes, (size_t)(scan - one.bytes));
    for (int i = 0; i < 257; i++) put(&many, scan, (size_t)(end - scan));
    put(&many, end, 2);
    assert_not_made(load(many), XN_BAD_DATA, "scans than the limit of 256");
}

CAPPED_TEST(lzx_frames_that_claim_more_than_their_bytes_can_make_are_refused) {
    if (!HAS_UNPACK) skip_because("cannot decompress in this build");
    enum { FRAMES = 30000, FRAME_SIZE = 32768 };
    file xnb = {0};
    PUT_BYTES(&xnb, 'X', 'N', 'B', 'w', 5, 0x80);
    PUT_INTS(&xnb, 0, FRAMES * FRAME_SIZE);
    for (int i = 0; i < FRAMES; i++) PUT_BYTES(&xnb, 0, 1, 0);
    assert_not_made(load(end_xnb(xnb)), XN_BAD_DATA, "does not make the stated");
}

CAPPED_TEST(an_xnb_with_too_many_of_anything_is_refused) {
    file types = {0}, shared = begin_xnb(0), texture = begin_xnb(0), model = begin_xnb(0);
    PUT_BYTES(&types, 'X', 'N', 'B', 'w', 5, 0, 0, 0, 0, 0, 0x81, 0x20);
    assert_not_made(load(end_xnb(types)), XN_BAD_DATA, "limit is 4096");
    shared.size--;
    PUT_BYTES(&shared, 0x81, 0x80, 0x40);
    assert_not_made(load(end_xnb(padded(shared, 2 << 20))), XN_BAD_DATA, "limit is 1048576");
    put_byte(&texture, TEXTURE_2D);
    PUT_INTS(&texture, XN_FORMAT_VECTOR4, 16384, 16384, 1, 0);
    assert_not_made(load(end_xnb(texture)), XN_BAD_DATA, "level 0");
    put_byte(&model, MODEL);
    PUT_INTS(&model, 0, (1 << 20) + 1);
    assert_not_made(xn_model_load(device, save_file("a.xnb", end_xnb(padded(model, 24 << 20))), NULL),
                    XN_BAD_DATA, "limit is 1048576");
}
