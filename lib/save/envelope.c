#include "save/save.h"

#include <inttypes.h>
#include <string.h>

enum {
    SIGNATURE_SIZE = 8,
    VERSION_SIZE = 4,
    LENGTH_SIZE = 8,
    HEADER_SIZE = SIGNATURE_SIZE + VERSION_SIZE + LENGTH_SIZE,
};

/* The remainders of each four bits, worked out by the compiler from the polynomial. */
#define DIVIDE_BIT(bits) ((bits) >> 1 ^ ((bits) % 2 ? 0xedb88320U : 0))
#define DIVIDE(bits) DIVIDE_BIT(DIVIDE_BIT(DIVIDE_BIT(DIVIDE_BIT(bits))))
#define DIVIDE_FOUR(bits) DIVIDE(bits), DIVIDE((bits) + 1), DIVIDE((bits) + 2), DIVIDE((bits) + 3)

uint32_t tn_checksum(uint32_t checksum, const uint8_t *data, size_t size)
{
    static const uint32_t remainders[16] = {DIVIDE_FOUR(0U), DIVIDE_FOUR(4U), DIVIDE_FOUR(8U),
                                            DIVIDE_FOUR(12U)};
    checksum = ~checksum;
    for (size_t i = 0; i < size; i++) {
        checksum ^= data[i];
        checksum = checksum >> 4 ^ remainders[checksum % 16];
        checksum = checksum >> 4 ^ remainders[checksum % 16];
    }
    return ~checksum;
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
