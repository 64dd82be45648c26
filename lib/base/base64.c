#include "base/base64.h"

#include <string.h>

enum {
    DIGIT_BITS = 6,
    LETTERS = 26,
    NOT_A_DIGIT = -1
};

static int digit_of(char c)
{
    if (c >= 'A' && c <= 'Z')
        return c - 'A';
    if (c >= 'a' && c <= 'z')
        return LETTERS + c - 'a';
    if (c >= '0' && c <= '9')
        return 2 * LETTERS + c - '0';
    return c == '+' ? 62 : c == '/' ? 63 : NOT_A_DIGIT;
}

tern_status tn_base64_decode(const char *text, size_t length, tern_bytes *bytes)
{
    uint8_t *out = tern_bytes_extend(bytes, length / 4 * 3 + 3);
    if (!out)
        return TERN_ERROR_MEMORY;
    uint32_t pending = 0, pending_bits = 0;
    size_t at = 0;
    for (; at < length; at++) {
        int digit = digit_of(text[at]);
        if (digit == NOT_A_DIGIT && text[at] && strchr("= \t\r\n", text[at]))
            continue;
        if (digit == NOT_A_DIGIT)
            break;
        pending = pending << DIGIT_BITS | (uint32_t)digit;
        pending_bits += DIGIT_BITS;
        if (pending_bits >= 8)
            *out++ = (uint8_t)(pending >> (pending_bits -= 8));
    }
    bytes->size = (size_t)(out - bytes->data);
    return at == length ? TERN_OK : TERN_ERROR_FORMAT;
}
