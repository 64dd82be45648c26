#include "transport/address.h"

#include "base/text.h"

static bool fits_a_name(char c)
{
    const int lower = tn_lower_case(c);
    return tn_is_digit(c) || (lower >= 'a' && lower <= 'z') || c == '.' || c == '-' || c == '_';
}

static tern_status refuse(const char *text, const char *cause, tern_error *error)
{
    return tern_error_set(error, TERN_ERROR_ARGUMENT, "\"%.80s\" is not an address: %s", text,
                          cause);
}

tern_status tn_address_parse(const char *text, bool listens, tn_address *address, tern_error *error)
{
    const char *colon = strchr(text, ':');
    if (!colon || colon == text)
        return refuse(text, "write ADDRESS:PORT, as in 127.0.0.1:7777", error);
    if (strstr(text, "://"))
        return refuse(text, "write ADDRESS:PORT, with nothing before it", error);
    if (strchr(colon + 1, ':'))
        return refuse(text, "it has more than one colon, and IPv6 is not supported", error);

    const size_t length = (size_t)(colon - text);
    if (length > TN_MAX_HOST_NAME)
        return refuse(text, "the name is too long", error);
    for (size_t i = 0; i < length; i++)
        if (!fits_a_name(text[i]))
            return refuse(text, "a name has only letters, digits, dots and hyphens", error);

    uint64_t port;
    if (!tn_text_read_count(colon + 1, '\0', &port) || port > UINT16_MAX || (!port && !listens))
        return refuse(
            text, listens ? "the port must be from 0 to 65535" : "the port must be from 1 to 65535",
            error);

    *address = (tn_address){.port = (uint16_t)port};
    memcpy(address->name, text, length);
    return TERN_OK;
}
