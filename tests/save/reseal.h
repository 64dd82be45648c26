/* Mends the sizes and checksums of a changed save or replay, so that a reader must rely on its own
 * checks. Written from the documented formats, and sharing no code with the library. */
#ifndef TESTS_RESEAL_H
#define TESTS_RESEAL_H

#include <stddef.h>
#include <stdint.h>

enum {
    VERSION_AT = 8,
    LENGTH_AT = 12,
    CONTENTS_AT = 20,
    CHECKSUM_SIZE = 4,
    ENVELOPE_SIZE = CONTENTS_AT + CHECKSUM_SIZE,
    HASH_SIZE = 8,
    ENTRY_UNDO = 0x80,
    ENTRY_NOTE = 0x81,
};

/* Writes the CRC-32 of `size` bytes after them, going on from `sum`, and returns it. */
static inline uint32_t seal(uint32_t sum, uint8_t *bytes, size_t size)
{
    sum = ~sum;
    for (size_t i = 0; i < size; i++) {
        sum ^= bytes[i];
        for (int bit = 0; bit < 8; bit++)
            sum = sum >> 1 ^ (sum & 1 ? 0xedb88320U : 0);
    }
    sum = ~sum;
    for (size_t i = 0; i < CHECKSUM_SIZE; i++)
        bytes[size + i] = (uint8_t)(sum >> (8 * i));
    return sum;
}

/* For a save, or the start of a replay. */
static inline uint32_t reseal_envelope(uint8_t *bytes, size_t size)
{
    if (size < ENVELOPE_SIZE)
        return 0;
    for (size_t i = 0; i < sizeof(uint64_t); i++)
        bytes[LENGTH_AT + i] = (uint8_t)((uint64_t)(size - ENVELOPE_SIZE) >> (8 * i));
    return seal(0, bytes, size - CHECKSUM_SIZE);
}

/* Reads the low 28 bits of a number, which are enough for any size in a test. */
static inline size_t take_number(const uint8_t *bytes, size_t size, size_t *at)
{
    size_t number = 0;
    for (int shift = 0; *at < size; shift += 7) {
        uint8_t byte = bytes[(*at)++];
        number |= shift < 28 ? (size_t)(byte & 0x7f) << shift : 0;
        if (byte < 0x80)
            break;
    }
    return number;
}

/* Where the entry that begins at `at` has its checksum, which may be past the end. */
static inline size_t end_of_entry(const uint8_t *bytes, size_t size, size_t at)
{
    unsigned flags = bytes[at++];
    if (flags >= ENTRY_UNDO) {
        size_t number = take_number(bytes, size, &at);
        return at + (flags == ENTRY_NOTE ? number : 0);
    }
    for (unsigned player = 0; player < 4; player++)
        for (size_t changed = flags >> player & 1 ? take_number(bytes, size, &at) : 0; changed;
             changed &= changed - 1)
            take_number(bytes, size, &at);
    return at + (flags & 0x10 ? HASH_SIZE : 0);
}

static inline void reseal_replay(uint8_t *bytes, size_t size)
{
    size_t at = CONTENTS_AT;
    for (int rules_then_setup = 0; rules_then_setup < 2; rules_then_setup++) {
        size_t length = take_number(bytes, size, &at);
        at += length;
    }
    at += HASH_SIZE;
    size_t save_size = take_number(bytes, size, &at);
    if (at + save_size + CHECKSUM_SIZE > size)
        return;
    reseal_envelope(bytes + at, save_size);
    at += save_size + CHECKSUM_SIZE;
    for (uint32_t sum = reseal_envelope(bytes, at); at < size;) {
        size_t end = end_of_entry(bytes, size, at);
        if (end + CHECKSUM_SIZE <= size)
            sum = seal(sum, bytes + at, end - at);
        at = end + CHECKSUM_SIZE;
    }
}

#endif
