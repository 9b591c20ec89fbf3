/* version-1.xnfx was written by the first version of the format, and is never made again. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <string.h>

#include "base/file.h"
#include "shader/effect_file.h"

typedef struct sample {
    xn_context context;
    uint8_t *bytes;
    size_t size;
} sample;

static void ignore_message(void *user, const xn_message *message) { (void)user, (void)message; }

static int load(void **state) {
    sample *loaded = *state = test_malloc(sizeof *loaded);
    xn_context_init(&loaded->context, &(xn_hooks){.log = ignore_message}, NULL);
    return (int)xn_read_file(&loaded->context, VERSION_1_FILE, &loaded->bytes, &loaded->size);
}

static int unload(void **state) {
    sample *loaded = *state;
    xn_release(&loaded->context, loaded->bytes);
    test_free(loaded);
    return 0;
}

/* Makes the header agree with the first `size` bytes, so that the checks behind it are reached. */
static void seal(uint8_t *bytes, size_t size) {
    xn_effect_file_header *header = (xn_effect_file_header *)bytes;
    header->size = (uint32_t)size;
    header->checksum = xn_effect_file_checksum(bytes + sizeof *header, size - sizeof *header);
}

/* The copy has the exact size, so that a sanitizer sees any read past its end. */
static xn_result read_copy(sample *loaded, size_t size, xn_effect_file *file) {
    void *copy = memcpy(test_malloc(size), loaded->bytes, size);
    xn_result result = xn_effect_file_read(&loaded->context, "sample", copy, size, file);
    test_free(copy);
    return result;
}

static void assert_whole(sample *loaded) {
    xn_effect_file file;
    assert_int_equal(read_copy(loaded, loaded->size, &file), XN_OK);
    assert_string_equal(file.data + file.techniques[0].name, "Lit");
    assert_string_equal(file.data + file.passes[0].name, "Only");
    assert_int_equal(file.passes[0].bindings.count, 3);
    const xn_parameter_record *weights = &file.parameters[2];
    assert_string_equal(file.data + weights->name, "weights");
    assert_memory_equal(file.values + weights->offset + weights->stride, ((float[]){3, 4}), 8);
    xn_stage vertex, pixel;
    static const char *const starts[XN_DIALECT_COUNT] = {NULL, "\x03\x02\x23\x07", "#version 330\n",
                                                         "#version 300 es\n"};
    for (xn_dialect dialect = XN_DIALECT_SPIRV; dialect < XN_DIALECT_COUNT; dialect++) {
        assert_true(xn_effect_file_stage(&file, 0, XN_STAGE_VERTEX, dialect, &vertex));
        assert_true(xn_effect_file_stage(&file, 0, XN_STAGE_PIXEL, dialect, &pixel));
        assert_true(vertex.input_count == 1 && vertex.inputs[0].usage == XN_USAGE_POSITION);
        assert_true(pixel.desc.texture_slots == 8 && pixel.desc.cube_slots == 8);
        if (starts[dialect])
            assert_memory_equal(pixel.desc.code, starts[dialect], strlen(starts[dialect]));
        else
            assert_true(!pixel.desc.code && !pixel.refusal);
    }
    xn_effect_file_free(&loaded->context, &file);
}

static void a_version_1_file_opens_whole(void **state) { assert_whole(*state); }

static xn_table_header *table_header(uint8_t *bytes, xn_table table) {
    return (xn_table_header *)(bytes + sizeof(xn_effect_file_header)) + table;
}

static void longer_records_and_unknown_dialects_are_passed_over(void **state) {
    sample *loaded = *state;
    table_header(loaded->bytes, XN_TABLE_TECHNIQUES)->record_size += 8;
    ((xn_code_record *)(loaded->bytes + table_header(loaded->bytes, XN_TABLE_CODE)->offset))->dialect = 99;
    seal(loaded->bytes, loaded->size);
    assert_whole(loaded);
}

static void a_file_cut_at_any_length_is_bad_data(void **state) {
    sample *loaded = *state;
    xn_effect_file file;
    for (size_t size = 0; size < loaded->size; size++)
        assert_int_equal(read_copy(loaded, size, &file), XN_BAD_DATA);
    for (size_t size = loaded->size - 1; size >= sizeof(xn_effect_file_header); size--) {
        seal(loaded->bytes, size);
        assert_int_equal(read_copy(loaded, size, &file), XN_BAD_DATA);
    }
}

static void a_changed_byte_is_noticed(void **state) {
    sample *loaded = *state;
    xn_effect_file file;
    loaded->bytes[loaded->size / 2] ^= 1;
    assert_int_equal(read_copy(loaded, loaded->size, &file), XN_BAD_DATA);
    assert_non_null(strstr(loaded->context.last_message, "checksum"));
    ((xn_effect_file_header *)loaded->bytes)->version = 2;
    assert_int_equal(read_copy(loaded, loaded->size, &file), XN_NOT_SUPPORTED);
}

/* Only a dialect, a flag and the stride of a lone element may be anything. */
static bool is_free_word(xn_table table, const uint32_t *record, size_t word) {
    if (table == XN_TABLE_CODE) return word == offsetof(xn_code_record, dialect) / 4;
    if (table == XN_TABLE_INPUTS) return word == offsetof(xn_input_record, is_integer) / 4;
    return table == XN_TABLE_PARAMETERS && word == offsetof(xn_parameter_record, stride) / 4 &&
           ((const xn_parameter_record *)record)->elements == 1;
}

static void every_offset_and_count_is_checked(void **state) {
    sample *loaded = *state;
    for (xn_table table = XN_TABLE_TECHNIQUES; table <= XN_TABLE_PARAMETERS; table++) {
        xn_table_header header = *table_header(loaded->bytes, table);
        uint32_t *words = (uint32_t *)(loaded->bytes + header.offset);
        size_t length = header.record_size / 4;
        for (size_t i = 0; i < header.count * length; i++) {
            if (is_free_word(table, words + i - i % length, i % length)) continue;
            uint32_t sound = words[i];
            words[i] = 0xfffffffc;
            seal(loaded->bytes, loaded->size);
            xn_effect_file file;
            assert_int_equal(read_copy(loaded, loaded->size, &file), XN_BAD_DATA);
            words[i] = sound;
        }
    }
}

/* Moves a table to the file's end, as `count` copies of one record. */
static xn_result read_with_copies(sample *loaded, xn_table table, const void *record, uint32_t count) {
    size_t each = xn_table_record_size(table), size = loaded->size + count * each;
    uint8_t *bytes = memcpy(test_malloc(size), loaded->bytes, loaded->size);
    for (size_t at = loaded->size; at < size; at += each) memcpy(bytes + at, record, each);
    *table_header(bytes, table) = (xn_table_header){(uint32_t)loaded->size, count, (uint32_t)each};
    if (table == XN_TABLE_CODE)
        ((xn_stage_record *)(bytes + table_header(bytes, XN_TABLE_STAGES)->offset))->code =
            (xn_span){0, count};
    seal(bytes, size);
    xn_effect_file file;
    xn_result result = xn_effect_file_read(&loaded->context, "file", bytes, size, &file);
    xn_effect_file_free(&loaded->context, &file);
    test_free(bytes);
    return result;
}

/* Each is walked for every pass, so their product would take minutes. */
static void techniques_and_dialects_are_limited(void **state) {
    sample *loaded = *state;
    xn_code_record code = {0};
    memcpy(&code, loaded->bytes + table_header(loaded->bytes, XN_TABLE_CODE)->offset,
           offsetof(xn_code_record, added_uniform_slots));
    const xn_technique_record technique = {.passes = {0, 1}};
    for (uint32_t over = 0; over < 2; over++) {
        xn_result expected = over ? XN_BAD_DATA : XN_OK;
        assert_int_equal(read_with_copies(loaded, XN_TABLE_TECHNIQUES, &technique, XN_MAX_PASSES + over),
                         expected);
        assert_int_equal(read_with_copies(loaded, XN_TABLE_CODE, &code, XN_MAX_STAGE_CODES + over), expected);
    }
}

#define FILE_TEST(name) cmocka_unit_test_setup_teardown(name, load, unload)

int main(void) {
    const struct CMUnitTest tests[] = {FILE_TEST(a_version_1_file_opens_whole),
                                       FILE_TEST(techniques_and_dialects_are_limited),
                                       FILE_TEST(longer_records_and_unknown_dialects_are_passed_over),
                                       FILE_TEST(a_file_cut_at_any_length_is_bad_data),
                                       FILE_TEST(a_changed_byte_is_noticed),
                                       FILE_TEST(every_offset_and_count_is_checked)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
