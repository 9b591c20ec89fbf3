/* What is newer than GLSL ES 3.00 and runs wherever compute shaders do. */
#include "compute_support.h"

#include <math.h>

enum { COUNT = 256 };

/* Word i gets `result`. The shader also has m, which is noise(i). */
#define WORDS_OF(statements)                                                                                 \
    run_compute(COMPUTE_GLSL("local_size_x = 64") "void main() { uint i = gl_GlobalInvocationID.x, result;"  \
                                                  "uint m = i * 0x9e3779b1u;" statements                     \
                                                  "data[i] = result; }",                                     \
                COUNT, COUNT / 64, 1, 1)

static uint32_t noise(uint32_t i) { return i * 0x9e3779b1u; }

static int signed_byte(uint32_t word, int part) { return (int)((word >> 8 * part & 255) ^ 128) - 128; }

/* Each byte of the word, as a signed number, is scaled and clamped. */
static uint32_t scaled_bytes(uint32_t word, int scale, int low, int high) {
    uint32_t result = 0;
    for (int part = 0; part < 4; part++)
        result |= ((uint32_t)(int)fmin(fmax(scale * signed_byte(word, part), low), high) & 255) << 8 * part;
    return result;
}

#define SIGNED_BYTES "vec4(ivec4(uvec4(m) << uvec4(24, 16, 8, 0)) >> 24)"
#define FROM_BYTES "result = b.x | b.y << 8 | b.z << 16 | b.w << 24;"

TEST(four_numbers_pack_into_bytes_rounded_and_clamped) {
    assert_words(WORDS_OF("result = packUnorm4x8((" SIGNED_BYTES " * 3.0 - 0.4) / 255.0);"), COUNT,
                 scaled_bytes(noise(i), 3, 0, 255));
    assert_words(WORDS_OF("result = packSnorm4x8((" SIGNED_BYTES " * 2.0 - 0.4) / 127.0);"), COUNT,
                 scaled_bytes(noise(i), 2, -127, 127));
}

TEST(four_bytes_unpack_and_the_lowest_signed_one_is_minus_one) {
    assert_words(WORDS_OF("uvec4 b = uvec4(round(unpackUnorm4x8(m) * 255.0));" FROM_BYTES), COUNT, noise(i));
    assert_words(WORDS_OF("uvec4 b = uvec4(ivec4(round(unpackSnorm4x8(m) * 127.0)) & 255);" FROM_BYTES),
                 COUNT, scaled_bytes(noise(i), 1, -127, 127));
}

/* Word i works on a field of its own, of 0 to 32 bits. */
#define FIELD "int bits = int(i % 33u), offset = int(i / 33u % (33u - i % 33u));"

static uint32_t offset_of(uint32_t i) { return i / 33 % (33 - i % 33); }
static int64_t size_of(uint32_t i) { return (int64_t)1 << i % 33; }
static int64_t field_of(uint32_t word, uint32_t i) { return (word >> offset_of(i)) % size_of(i); }

static int64_t signed_field_of(uint32_t word, uint32_t i) {
    return field_of(word, i) - (2 * field_of(word, i) >= size_of(i) ? size_of(i) : 0);
}

TEST(a_bit_field_of_any_width_is_extracted_with_its_sign_or_without) {
    assert_words(WORDS_OF(FIELD "result = uint(bitfieldExtract(int(m), offset, bits));"), COUNT,
                 signed_field_of(noise(i), i));
    assert_words(
        WORDS_OF(FIELD "uvec2 v = bitfieldExtract(uvec2(m, ~m), offset, bits); result = 3u * v.x + v.y;"),
        COUNT, 3 * field_of(noise(i), i) + field_of(~noise(i), i));
}

static uint32_t with_field(uint32_t word, uint32_t value, uint32_t i) {
    return word + ((uint32_t)(value % size_of(i) - field_of(word, i)) << offset_of(i));
}

TEST(a_bit_field_of_any_width_is_inserted) {
    assert_words(WORDS_OF(FIELD "ivec2 v = bitfieldInsert(ivec2(m, i), ivec2(~i, m), offset, bits);"
                                "result = uint(3 * v.x + v.y);"),
                 COUNT, 3 * with_field(noise(i), ~i, i) + with_field(i, noise(i), i));
}

/* The square of 1 + k / 8192 has 27 bits, of which a fused subtraction would keep all. */
TEST(a_precise_product_is_rounded_before_it_is_added) {
    assert_words(WORDS_OF("float a = float(8192u + i) / 8192.0; precise float rest = a * a - 1.0;"
                          "result = uint(rest * 67108864.0);"),
                 COUNT, (uint32_t)(float)((8192 + i) * (8192 + i)) - 8192 * 8192);
}

TEST(an_element_that_a_loop_found_is_written_after_it) {
    assert_words(
        run_compute(
            COMPUTE_GLSL("local_size_x = 32") "void main() { uint i = gl_GlobalInvocationID.x, k = 8u * i;"
                                              "while (data[k] + k % 8u < i % 8u) k++; data[k] = 7u; }",
            COUNT, 1, 1, 1),
        COUNT, i % 8 == i / 8 % 8 ? 7 : 0);
}
