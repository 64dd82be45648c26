/* Plays a relay that may say anything to a host's or a guest's end. The first byte chooses which,
 * and each after it an event. The same bytes are also typed as a room's code and as an address. */
#include "transport/relay_client.h"

#include "base/codec.h"
#include "transport/address.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

enum {
    OPENS,
    CLOSES,
    SAYS,
    SAYS_MUCH,
    WAITS,
    ACTION_COUNT
};

static tn_reader script;
static double seconds;
static int links;

static void require(bool condition)
{
    if (!condition)
        abort();
}

static bool next_event(tn_link *link, double now, tn_link_event *event)
{
    (void)link, (void)now;
    static uint8_t bytes[2 * TN_MAX_MESSAGE];
    const uint64_t action = tn_read_fixed(&script, 1) % ACTION_COUNT;
    const size_t number = tn_read_fixed(&script, 1);
    const size_t size = action == SAYS_MUCH ? TN_MAX_MESSAGE - 100 + number : number;
    uint8_t *start = bytes + sizeof bytes - size; /* So that a read past its end is caught. */
    if (action == OPENS) {
        *event = (tn_link_event){TN_LINK_OPENED};
    } else if (action == CLOSES) {
        *event = (tn_link_event){TN_LINK_CLOSED, .reason = tn_close_reason_of((unsigned)number)};
    } else if (action == WAITS) {
        seconds += (double)number / 100;
    } else {
        memset(start, 0, size);
        tn_read_raw(&script, start, number);
        *event = (tn_link_event){TN_LINK_MESSAGE, .bytes = start, .size = size};
    }
    return !script.failed && action != WAITS;
}

static void check_sent(tn_link *link, const uint8_t *bytes, size_t size)
{
    (void)link;
    const tn_relay_kind kind = tn_relay_read(bytes, size).kind;
    require(links == 1 && kind != TN_RELAY_MALFORMED && kind != TN_RELAY_OTHER_VERSION);
}

static void flush(tn_link *link)
{
    (void)link;
    require(links == 1);
}

static void destroy(tn_link *link)
{
    (void)link;
    links--;
}

static double read_clock(tern_transport *transport)
{
    (void)transport;
    return seconds;
}

static void type_in(const uint8_t *data, size_t size)
{
    char text[300] = "";
    tn_reader reader = tn_reader_of(data, size);
    tn_read_raw(&reader, text, size < sizeof text ? size : sizeof text - 1);
    tn_room_code code, again;
    if (!tn_room_code_parse(text, &code, NULL))
        require(!tn_room_code_parse(code.text, &again, NULL) && strcmp(code.text, again.text) == 0);
    tn_address address;
    if (!tn_address_parse(text, false, &address, NULL))
        require(address.port && address.name[0]);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    type_in(data, size);
    script = tn_reader_of(data, size);
    seconds = 0;
    links = 1;
    tn_link link = {next_event, check_sent, flush, destroy};
    const tn_room_code code = tn_room_code_of(0);
    tern_transport *end =
        tn_relay_client_create(&(tern_transport_desc){.relay = "relay:1"},
                               tn_read_fixed(&script, 1) % 2 ? &code : NULL, &link, NULL);
    end->now = read_clock;
    while (!script.failed && !end->error.status) {
        for (tern_packet packet; end->receive(end, &packet);) {
            require(tn_packet_is_sendable(&packet) && end->hosts == (packet.peer.slot != 0));
            end->send(end, &packet);
            if (packet.bytes[0] == 'd')
                end->drop(end, packet.peer);
        }
        end->send(end, &(tern_packet){{1}, 1});
        end->flush(end);
        require(!end->address[0] || strlen(end->address) == TN_CODE_LENGTH);
    }
    tern_transport_destroy(end);
    require(links == 0);
    return 0;
}
