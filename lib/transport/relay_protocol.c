#include "transport/relay_protocol.h"

#include "base/codec.h"
#include "base/text.h"

/* Digits and capitals, less the four letters that are taken for another. */
static const char alphabet[] = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
#define ALPHABET_SIZE (sizeof alphabet - 1)

tn_room_code tn_room_code_of(uint32_t bits)
{
    tn_room_code code = {""};
    for (int i = 0; i < TN_CODE_LENGTH; i++, bits /= ALPHABET_SIZE)
        code.text[i] = alphabet[bits % ALPHABET_SIZE];
    return code;
}

/* The character of the alphabet that was meant, or 0. */
static char character_meant(char typed)
{
    static const char mistaken[] = "oilu", meant[] = "011V";
    const char *mistake = strchr(mistaken, tn_lower_case(typed));
    if (mistake)
        return meant[mistake - mistaken];
    for (const char *letter = alphabet; *letter; letter++)
        if (tn_lower_case(*letter) == tn_lower_case(typed))
            return *letter;
    return 0;
}

tern_status tn_room_code_parse(const char *text, tn_room_code *code, tern_error *error)
{
    tn_room_code read = {""};
    size_t length = 0;
    const char *at = text;
    for (; *at; at++) {
        if (strchr(" -\t\r\n", *at))
            continue;
        if (length == TN_CODE_LENGTH || !character_meant(*at))
            break;
        read.text[length++] = character_meant(*at);
    }
    if (*at || length < TN_CODE_LENGTH)
        return tern_error_set(error, TERN_ERROR_ARGUMENT,
                              "\"%.80s\" is not a room's code, which is %d letters and digits",
                              text, TN_CODE_LENGTH);
    *code = read;
    return TERN_OK;
}

tn_relay_message tn_relay_read(const uint8_t *bytes, size_t size)
{
    const tn_relay_message malformed = {TN_RELAY_MALFORMED};
    tn_reader reader = tn_reader_of(bytes, size);
    const uint64_t kind = tn_read_fixed(&reader, 1);
    if (kind < TN_RELAY_OPEN || kind > TN_RELAY_DROP)
        return malformed;

    tn_relay_message message = {(tn_relay_kind)kind};
    if (kind == TN_RELAY_DATA || kind == TN_RELAY_DROP) {
        message.peer.slot = (uint32_t)tn_read_fixed(&reader, sizeof message.peer.slot);
    } else {
        if (tn_read_fixed(&reader, 1) != TN_RELAY_VERSION && !reader.failed)
            return (tn_relay_message){TN_RELAY_OTHER_VERSION};
        tn_read_raw(&reader, message.code.text, TN_CODE_LENGTH);
        if (kind != TN_RELAY_OPEN && strspn(message.code.text, alphabet) != TN_CODE_LENGTH)
            return malformed;
    }
    message.packet = reader.at;
    message.size = tn_reader_left(&reader);
    const bool has_packet = message.size > 0;
    if (reader.failed || has_packet != (kind == TN_RELAY_DATA) || message.size > TERN_MAX_PACKET)
        return malformed;
    return message;
}

size_t tn_relay_write(const tn_relay_message *message, uint8_t bytes[TN_MAX_MESSAGE])
{
    tern_bytes written = {0};
    tn_writer writer = tn_writer_into(&written, bytes, TN_MAX_MESSAGE);
    tn_write_fixed(&writer, message->kind, 1);
    if (message->kind == TN_RELAY_DATA || message->kind == TN_RELAY_DROP) {
        tn_write_fixed(&writer, message->peer.slot, sizeof message->peer.slot);
    } else {
        tn_write_fixed(&writer, TN_RELAY_VERSION, 1);
        tn_write_raw(&writer, message->code.text, TN_CODE_LENGTH);
    }
    if (message->kind == TN_RELAY_DATA)
        tn_write_raw(&writer, message->packet, message->size);
    return written.size;
}
