/* Drives a relay's rooms with a few callers. Each step is a byte for who does what, and for a
 * message its size and bytes. What the rooms send is checked against what each caller has been
 * told. */
#include "rooms.c" /* NOLINT(bugprone-suspicious-include): it is in no library that targets link. */

#include "base/codec.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define CALLERS 32
enum {
    SAY,
    SAY_LONG,
    HANG_UP,
    WAIT,
    CALL_BY_PROXY,
    JOIN_FIRST,
    STOP
}; /* Any other is SAY. */

typedef struct caller {
    relay_line line;
    relay_member *member;
    bool closed, hosts;
    tn_room_code code; /* Of its room, once it has been welcomed. */
} caller;

static caller *speaker;
static tn_relay_message spoken;
static size_t bytes_allowed;
static uint32_t draws;

static void require(bool condition)
{
    if (!condition)
        abort();
}

/* Few enough codes that they collide, and can be guessed. */
static bool draw(void *bytes, size_t size)
{
    memcpy(bytes, &(uint32_t){draws++ % 4}, size);
    return draws % 16 != 0;
}

static void check_sent(relay_line *line, const uint8_t *bytes, size_t size)
{
    caller *self = (caller *)line;
    const tn_relay_message message = tn_relay_read(bytes, size);
    require(speaker && self->member && !self->closed && size <= bytes_allowed);
    bytes_allowed -= size;
    if (message.kind == TN_RELAY_WELCOME) {
        require(self == speaker);
        if (!self->code.text[0]) {
            self->code = message.code;
            self->hosts = spoken.kind == TN_RELAY_OPEN;
        }
    } else {
        require(message.kind == TN_RELAY_DATA && self->hosts != speaker->hosts);
        require(self->hosts == (message.peer.slot != 0));
        require(message.size == spoken.size &&
                memcmp(message.packet, spoken.packet, spoken.size) == 0);
    }
    require(strcmp(self->code.text, speaker->code.text) == 0);
}

/* Only its own host can end another's connection. */
static void check_closed(relay_line *line, tn_close_reason reason)
{
    caller *self = (caller *)line;
    require(!self->closed && reason < TN_CLOSE_REASON_COUNT);
    require(!speaker || speaker == self ||
            (speaker->hosts && strcmp(self->code.text, speaker->code.text) == 0));
    self->closed = true;
}

static void call(relay_rooms *rooms, caller *self, relay_origin origin)
{
    *self = (caller){{check_sent, check_closed}};
    self->member = relay_admit(rooms, &self->line, origin);
}

static void say(relay_rooms *rooms, relay_origin origin, const uint8_t *bytes, size_t size)
{
    if (!speaker->member)
        call(rooms, speaker, origin);
    spoken = tn_relay_read(bytes, size);
    bytes_allowed = size;
    if (speaker->member)
        relay_receive(rooms, speaker->member, bytes, size);
}

static void hang_up(relay_rooms *rooms)
{
    if (speaker->member)
        relay_leave(rooms, speaker->member);
    speaker->member = NULL;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    relay_rooms *rooms = relay_rooms_create(&(relay_limits){20, 6, 3, 2, 1000, 60}, draw);
    caller callers[CALLERS] = {0};
    double now = 0;
    draws = 0;
    for (tn_reader reader = tn_reader_of(data, size); tn_reader_left(&reader) && !reader.failed;) {
        const unsigned step = (unsigned)tn_read_fixed(&reader, 1), action = step / CALLERS;
        const relay_origin origin = {step % CALLERS / 8};
        uint8_t bytes[TN_MAX_MESSAGE + 1] = {0};
        speaker = action == WAIT || action == STOP ? NULL : &callers[step % CALLERS];
        if (action == WAIT) {
            relay_rooms_advance(rooms, now += step % CALLERS);
        } else if (action == STOP) {
            if (step % CALLERS == 0)
                relay_rooms_stop(rooms);
        } else if (action == HANG_UP) {
            hang_up(rooms);
        } else if (action == CALL_BY_PROXY) {
            hang_up(rooms);
            call(rooms, speaker, RELAY_PROXY);
            if (speaker->member)
                relay_identify(rooms, speaker->member, (relay_origin){tn_read_fixed(&reader, 1)});
        } else if (action == JOIN_FIRST) {
            const tn_relay_message join = {TN_RELAY_JOIN, tn_room_code_of(0)};
            say(rooms, origin, bytes, tn_relay_write(&join, bytes));
        } else {
            const size_t length = tn_read_fixed(&reader, 1);
            tn_read_raw(&reader, bytes, length);
            say(rooms, origin, bytes, action == SAY_LONG ? sizeof bytes - length % 2 : length);
        }
    }
    for (speaker = callers; speaker < callers + CALLERS; speaker++)
        hang_up(rooms);
    require(relay_rooms_are_empty(rooms));
    for (size_t i = 0; i < address_count(rooms); i++)
        require(!rooms->addresses[i].connections && !rooms->addresses[i].rooms);
    relay_rooms_destroy(rooms);
    return 0;
}
