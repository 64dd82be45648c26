#include "save/save.h"

#include <inttypes.h>
#include <string.h>
#include <zlib.h>

enum {
    SIGNATURE_SIZE = 8,
    VERSION_SIZE = 4,
    LENGTH_SIZE = 8,
    HEADER_SIZE = SIGNATURE_SIZE + VERSION_SIZE + LENGTH_SIZE,
};

/* Compressed contents end with their plain size and a zero, where plain ones end with the size of
 * their tables, which is never zero. */
enum {
    PLAIN_SIZE_SIZE = 4,
    COMPRESSED_END_SIZE = PLAIN_SIZE_SIZE + TN_TABLES_SIZE_SIZE,
    LEAST_TO_COMPRESS = 64 * 1024,
    BEST_DEFLATE_RATIO = 1032,
};

uint32_t tn_checksum(uint32_t checksum, const uint8_t *data, size_t size)
{
    return (uint32_t)crc32_z(checksum, data, size);
}

void tn_envelope_begin(tn_writer *writer, const tn_envelope *format)
{
    writer->bytes->size = 0;
    tn_write_raw(writer, format->signature, SIGNATURE_SIZE);
    tn_write_fixed(writer, format->version, VERSION_SIZE);
    tn_write_fixed(writer, 0, LENGTH_SIZE);
}

void tn_envelope_seal(tn_writer *writer)
{
    if (writer->failed)
        return;
    tern_bytes *bytes = writer->bytes;
    tn_store_fixed(bytes->data + SIGNATURE_SIZE + VERSION_SIZE, bytes->size - HEADER_SIZE,
                   LENGTH_SIZE);
    tn_write_fixed(writer, tn_checksum(0, bytes->data, bytes->size), TN_CHECKSUM_SIZE);
}

tern_status tn_envelope_open(tn_reader *file, const tn_envelope *format, tn_reader *contents,
                             uint32_t *version_read, tern_error *error)
{
    const uint8_t *start = file->at;
    size_t size = tn_reader_left(file);
    if (size == 0)
        return tern_error_set(error, TERN_ERROR_FORMAT, "it is empty");
    if (memcmp(start, format->signature, size < SIGNATURE_SIZE ? size : SIGNATURE_SIZE) != 0)
        return tern_error_set(error, TERN_ERROR_FORMAT, "it is not a Tern %s", format->noun);

    (void)tn_read_fixed(file, SIGNATURE_SIZE);
    uint64_t version = tn_read_fixed(file, VERSION_SIZE);
    uint64_t length = tn_read_fixed(file, LENGTH_SIZE);
    size_t left = tn_reader_left(file);
    if (left < TN_CHECKSUM_SIZE || length > left - TN_CHECKSUM_SIZE)
        return tern_error_set(error, TERN_ERROR_FORMAT, "it is cut short after %zu bytes", size);

    *contents = (tn_reader){file->at, file->at + length, false};
    file->at += length;
    if (tn_read_fixed(file, TN_CHECKSUM_SIZE) != tn_checksum(0, start, HEADER_SIZE + length))
        return tern_error_set(error, TERN_ERROR_FORMAT, "it is damaged: its checksum is wrong");
    *version_read = (uint32_t)version;
    if (version < 1 || version > format->version)
        return tern_error_set(error, TERN_ERROR_VERSION,
                              "it is a version %" PRIu64
                              " %s, and this Tern reads up to version %" PRIu32,
                              version, format->noun, format->version);
    return TERN_OK;
}

void tn_envelope_compress(tn_writer *writer)
{
    tern_bytes *bytes = writer->bytes;
    if (writer->failed || bytes->size < HEADER_SIZE + LEAST_TO_COMPRESS)
        return;
    size_t size = bytes->size - HEADER_SIZE;
    uLongf compressed_size = (uLongf)(size - COMPRESSED_END_SIZE);
    uint8_t *compressed = tern_allocate(&bytes->allocator, size);
    int result = compressed ? compress2(compressed, &compressed_size, bytes->data + HEADER_SIZE,
                                        (uLong)size, Z_BEST_SPEED)
                            : Z_MEM_ERROR;
    writer->failed = result == Z_MEM_ERROR;
    /* The other failure is contents that would grow, and those stay plain. */
    if (result == Z_OK) {
        bytes->size = HEADER_SIZE;
        tn_write_raw(writer, compressed, compressed_size);
        tn_write_fixed(writer, size, PLAIN_SIZE_SIZE);
        tn_write_fixed(writer, 0, TN_TABLES_SIZE_SIZE);
    }
    tern_free(&bytes->allocator, compressed, size);
}

tern_status tn_envelope_expand(tn_reader *contents, size_t limit, tern_bytes *plain,
                               tern_error *error)
{
    if (tn_reader_left(contents) <= COMPRESSED_END_SIZE)
        return TERN_OK;
    tn_reader end = {contents->end - COMPRESSED_END_SIZE, contents->end, false};
    size_t compressed_size = (size_t)(end.at - contents->at);
    uint64_t size = tn_read_fixed(&end, PLAIN_SIZE_SIZE);
    if (tn_read_fixed(&end, TN_TABLES_SIZE_SIZE) != 0)
        return TERN_OK;
    if (size > limit && limit < TERN_MAX_SAVE_SIZE)
        return tern_error_set(error, TERN_ERROR_LIMIT, "it is over the limit of %zu bytes", limit);
    int result = Z_DATA_ERROR;
    uLongf expanded = (uLongf)size;
    if (size > 0 && size <= TERN_MAX_SAVE_SIZE && size / BEST_DEFLATE_RATIO <= compressed_size)
        result = tern_bytes_extend(plain, (size_t)size)
                     ? uncompress(plain->data, &expanded, contents->at, (uLong)compressed_size)
                     : Z_MEM_ERROR;
    if (result == Z_MEM_ERROR)
        return tern_error_set(error, TERN_ERROR_MEMORY, "there is no memory to expand it");
    if (result != Z_OK || expanded != size)
        return tern_error_set(error, TERN_ERROR_FORMAT, "it is damaged: it does not expand");
    *contents = tn_reader_of(plain->data, plain->size);
    return TERN_OK;
}
