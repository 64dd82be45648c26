/* Reading UTF-8 that may be damaged. It is inline so that both libraries can use it. */
#ifndef TN_BASE_UTF8_H
#define TN_BASE_UTF8_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Reads the character at `text`, within `size` bytes and never past a terminator. Returns its
 * length in bytes, which is zero if it is not whole and well formed. */
static inline size_t tn_utf8_read(const char *text, size_t size, uint32_t *code)
{
    static const uint32_t lowest[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char first = (unsigned char)*text;
    size_t length = first < 0x80 ? 1 : first < 0xc0 ? 0 : first < 0xe0 ? 2 : first < 0xf0 ? 3 : 4;
    *code = length == 1 ? first : first & 0x7fU >> length;
    if (!length || length > size || first > 0xf4)
        return 0;
    for (size_t i = 1; i < length; i++) {
        if (((unsigned char)text[i] & 0xc0) != 0x80)
            return 0;
        *code = *code << 6 | ((unsigned char)text[i] & 0x3fU);
    }
    bool surrogate = *code >= 0xd800 && *code <= 0xdfff;
    return *code < lowest[length] || *code > 0x10ffff || surrogate ? 0 : length;
}

/* Whether a byte is in the middle of a character. */
static inline bool tn_utf8_continues(char byte)
{
    return ((unsigned char)byte & 0xc0) == 0x80;
}

/* Whether a character could end a line or drive a terminal. */
static inline bool tn_utf8_is_control(uint32_t code)
{
    return code < ' ' || (code >= 0x7f && code < 0xa0) || code == 0x2028 || code == 0x2029;
}

/* The length of the character at `text` if it is safe to print within a line, and otherwise 0. */
static inline size_t tn_utf8_printable(const char *text)
{
    uint32_t code;
    size_t length = tn_utf8_read(text, SIZE_MAX, &code);
    return length && !tn_utf8_is_control(code) ? length : 0;
}

#endif
