/* The numbers, text and envelopes that saves and replays are made of. */
#include "store/wire.h"

#include <inttypes.h>
#include <string.h>

enum {
    NUMBER_BITS = 7,
    NUMBER_GOES_ON = 1 << NUMBER_BITS,
    MAX_NUMBER_SIZE = 10,
    SIGNATURE_SIZE = 8,
    VERSION_SIZE = 4,
    LENGTH_SIZE = 8,
    HEADER_SIZE = SIGNATURE_SIZE + VERSION_SIZE + LENGTH_SIZE,
};

/* Room for `size` more bytes, which are not yet in use; or NULL. */
static uint8_t *make_room(tn_writer *writer, size_t size)
{
    tern_bytes *bytes = writer->bytes;
    if (!writer->failed && size > bytes->capacity - bytes->size) {
        writer->failed = !tern_bytes_extend(bytes, size);
        bytes->size -= writer->failed ? 0 : size;
    }
    return writer->failed ? NULL : bytes->data + bytes->size;
}

void tn_write_raw(tn_writer *writer, const void *data, size_t size)
{
    uint8_t *room = size ? make_room(writer, size) : NULL;
    if (!room)
        return;
    memcpy(room, data, size);
    writer->bytes->size += size;
}

static void store_fixed(uint8_t *bytes, uint64_t number, size_t size)
{
    for (size_t i = 0; i < size; i++)
        bytes[i] = (uint8_t)(number >> (8 * i));
}

void tn_write_fixed(tn_writer *writer, uint64_t number, size_t size)
{
    uint8_t *room = make_room(writer, size);
    if (!room)
        return;
    store_fixed(room, number, size);
    writer->bytes->size += size;
}

void tn_write_number(tn_writer *writer, uint64_t number)
{
    uint8_t *bytes = make_room(writer, MAX_NUMBER_SIZE);
    if (!bytes)
        return;
    size_t size = 0;
    for (; number >= NUMBER_GOES_ON; number >>= NUMBER_BITS)
        bytes[size++] = (uint8_t)(number | NUMBER_GOES_ON);
    bytes[size++] = (uint8_t)number;
    writer->bytes->size += size;
}

void tn_write_blob(tn_writer *writer, const void *data, size_t size)
{
    tn_write_number(writer, size);
    tn_write_raw(writer, data, size);
}

void tn_write_name(tn_writer *writer, const char *name)
{
    tn_write_blob(writer, name, strlen(name));
}

static uint64_t give_up(tn_reader *reader)
{
    reader->failed = true;
    reader->at = reader->end;
    return 0;
}

uint64_t tn_read_fixed(tn_reader *reader, size_t size)
{
    if (tn_reader_left(reader) < size)
        return give_up(reader);
    uint64_t number = 0;
    for (size_t i = 0; i < size; i++)
        number |= (uint64_t)*reader->at++ << (8 * i);
    return number;
}

uint64_t tn_read_number(tn_reader *reader, uint64_t limit)
{
    uint64_t number = 0;
    for (int shift = 0; shift < 64 && reader->at < reader->end; shift += NUMBER_BITS) {
        uint8_t byte = *reader->at++;
        number |= (uint64_t)(byte & (NUMBER_GOES_ON - 1)) << shift;
        if (byte < NUMBER_GOES_ON)
            return number <= limit ? number : give_up(reader);
    }
    return give_up(reader);
}

uint32_t tn_read_u32(tn_reader *reader)
{
    return (uint32_t)tn_read_number(reader, UINT32_MAX);
}

uint32_t tn_read_count(tn_reader *reader)
{
    uint32_t count = tn_read_u32(reader);
    return count <= tn_reader_left(reader) ? count : (uint32_t)give_up(reader);
}

tn_reader tn_read_blob(tn_reader *reader)
{
    size_t size = tn_read_count(reader);
    reader->at += size;
    return (tn_reader){reader->at - size, reader->at, reader->failed};
}

void tn_read_name(tn_reader *reader, char name[TERN_NAME_SIZE])
{
    tn_reader text = tn_read_blob(reader);
    size_t length = tn_reader_left(&text);
    if (length >= TERN_NAME_SIZE || memchr(text.at, '\0', length))
        length = give_up(reader);
    memcpy(name, text.at, length);
    name[length] = '\0';
}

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
    store_fixed(bytes->data + SIGNATURE_SIZE + VERSION_SIZE, bytes->size - HEADER_SIZE,
                LENGTH_SIZE);
    tn_write_fixed(writer, tn_checksum(0, bytes->data, bytes->size), TN_CHECKSUM_SIZE);
}

tern_status tn_envelope_open(tn_reader *file, const tn_envelope *format, tn_reader *contents,
                             tern_error *error)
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
    if (version != format->version)
        return tern_error_set(error, TERN_ERROR_VERSION,
                              "it is a version %" PRIu64
                              " %s, and this Tern reads version %" PRIu32,
                              version, format->noun, format->version);
    return TERN_OK;
}
