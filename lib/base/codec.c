#include "base/codec.h"

#include <string.h>

enum {
    NUMBER_BITS = 7,
    NUMBER_GOES_ON = 1 << NUMBER_BITS,
};

/* Adds `size` bytes for the caller to fill. NULL if they are only counted, or without memory. */
static uint8_t *extend(tn_writer *writer, size_t size)
{
    tern_bytes *bytes = writer->bytes;
    if (writer->failed || size == 0)
        return NULL;
    if (writer->fixed || bytes->size + size <= bytes->capacity) {
        bytes->size += size;
        return bytes->size <= bytes->capacity ? bytes->data + bytes->size - size : NULL;
    }
    uint8_t *room = tern_bytes_extend(bytes, size);
    writer->failed = !room;
    return room;
}

void tn_write_raw(tn_writer *writer, const void *data, size_t size)
{
    uint8_t *room = extend(writer, size);
    if (room)
        memcpy(room, data, size);
}

void tn_write_fixed(tn_writer *writer, uint64_t number, size_t size)
{
    uint8_t *room = extend(writer, size);
    if (room)
        tn_store_fixed(room, number, size);
}

void tn_write_words(tn_writer *writer, const void *words, size_t size)
{
    uint8_t *room = extend(writer, size);
    for (size_t at = 0; room && at < size; at += sizeof(uint32_t)) {
        uint32_t word;
        memcpy(&word, (const char *)words + at, sizeof word);
        tn_store_fixed(room + at, word, sizeof word);
    }
}

void tn_write_number(tn_writer *writer, uint64_t number)
{
    for (; number >= NUMBER_GOES_ON; number >>= NUMBER_BITS)
        tn_write_fixed(writer, number | NUMBER_GOES_ON, 1);
    tn_write_fixed(writer, number, 1);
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

void tn_read_raw(tn_reader *reader, void *data, size_t size)
{
    if (tn_reader_left(reader) < size) {
        give_up(reader);
    } else if (size) {
        memcpy(data, reader->at, size);
        reader->at += size;
    }
}

void tn_read_words(tn_reader *reader, void *words, size_t size)
{
    if (tn_reader_left(reader) < size)
        give_up(reader);
    for (size_t at = 0; at < size && !reader->failed; at += sizeof(uint32_t))
        memcpy((char *)words + at, &(uint32_t){(uint32_t)tn_read_fixed(reader, 4)}, 4);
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

void tn_read_name(tn_reader *reader, char *name, size_t capacity)
{
    tn_reader text = tn_read_blob(reader);
    size_t length = tn_reader_left(&text);
    if (length >= capacity || memchr(text.at, '\0', length))
        length = give_up(reader);
    memcpy(name, text.at, length);
    name[length] = '\0';
}
