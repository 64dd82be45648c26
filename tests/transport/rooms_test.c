/* The relay's rules, with no sockets and a clock that the test sets. */
#include "rooms.h"
#include "support/test.h"

#include <string.h>

#define STILL_OPEN TN_CLOSE_REASON_COUNT
#define RATE 1164 /* One full packet a second. */
#define IDLE_SECONDS 100

typedef struct caller {
    relay_line line;
    relay_member *member;
    tn_close_reason closed;
    size_t packets, welcomes;
    tn_relay_message last;
} caller;

static relay_rooms *rooms;
static caller callers[128], *host, *guest;
static size_t caller_count;
static uint32_t next_bits, bits_step;

static bool count_up(void *bytes, size_t size)
{
    memcpy(bytes, &next_bits, size);
    next_bits += bits_step;
    return true;
}

static void note_message(relay_line *line, const uint8_t *bytes, size_t size)
{
    caller *self = (caller *)line;
    self->last = tn_relay_read(bytes, size);
    self->packets += self->last.kind == TN_RELAY_DATA;
    self->welcomes += self->last.kind == TN_RELAY_WELCOME;
}

static void note_close(relay_line *line, tn_close_reason reason)
{
    ck_assert_int_eq(((caller *)line)->closed, STILL_OPEN);
    ((caller *)line)->closed = reason;
}

static caller *call_from(uint32_t address)
{
    caller *self = &callers[caller_count++];
    *self = (caller){{note_message, note_close}, .closed = STILL_OPEN};
    self->member = relay_admit(rooms, &self->line, relay_origin_of_ipv4(address));
    return self;
}

static caller *say(caller *self, tn_relay_message message)
{
    uint8_t bytes[TN_MAX_MESSAGE];
    relay_receive(rooms, self->member, bytes, tn_relay_write(&message, bytes));
    return self;
}

static caller *open_from(uint32_t address)
{
    return say(call_from(address), (tn_relay_message){TN_RELAY_OPEN});
}

static tn_room_code code;

static caller *join_from(uint32_t address, tn_room_code wanted)
{
    return say(call_from(address), (tn_relay_message){TN_RELAY_JOIN, wanted});
}

static void send_packets(caller *self, uint32_t to, size_t size, int count)
{
    static const uint8_t zeros[TERN_MAX_PACKET];
    for (int i = 0; i < count; i++)
        say(self, (tn_relay_message){TN_RELAY_DATA, .peer = {to}, .packet = zeros, .size = size});
}

static void open_pair(void)
{
    caller_count = 0;
    next_bits = bits_step = 1;
    rooms = relay_rooms_create(&(relay_limits){.connections = 24,
                                               .connections_per_address = 4,
                                               .rooms = 4,
                                               .rooms_per_address = 2,
                                               .bytes_per_second = RATE,
                                               .idle_seconds = IDLE_SECONDS},
                               count_up);
    host = open_from(1);
    code = host->last.code;
    guest = join_from(2, code);
}

static void destroy_rooms(void)
{
    relay_rooms_destroy(rooms);
}

TEST_FIXTURE(open_pair, destroy_rooms)

TEST(a_guest_reaches_only_its_host_and_only_as_itself)
{
    caller *second = join_from(3, code), *other_host = open_from(4);
    send_packets(guest, 2, 1, 1);
    ck_assert_uint_eq(host->packets, 1);
    ck_assert_uint_eq(host->last.peer.slot, 1);
    ck_assert_uint_eq(second->packets + other_host->packets + guest->packets, 0);
}

TEST(only_its_own_host_can_drop_or_reach_a_guest)
{
    const tn_relay_message drop = {TN_RELAY_DROP, .peer = {1}};
    caller *other_host = say(open_from(4), drop), *stranger = call_from(5);
    send_packets(other_host, 1, 1, 1);
    send_packets(stranger, 1, 1, 1);
    ck_assert_int_eq(stranger->closed, TN_CLOSE_BAD_MESSAGE);
    ck_assert_int_eq(say(call_from(5), drop)->closed, TN_CLOSE_BAD_MESSAGE);
    ck_assert_int_eq(say(join_from(3, code), drop)->closed, TN_CLOSE_BAD_MESSAGE);
    ck_assert(guest->closed == STILL_OPEN && host->closed == STILL_OPEN && !guest->packets);
    say(host, drop);
    ck_assert_int_eq(guest->closed, TN_CLOSE_DROPPED);
}

TEST(knowing_a_code_does_not_make_anyone_its_host)
{
    caller *rival = say(call_from(3), (tn_relay_message){TN_RELAY_OPEN, code});
    ck_assert_str_ne(rival->last.code.text, code.text);
    say(guest, (tn_relay_message){TN_RELAY_OPEN, code});
    relay_leave(rooms, rival->member);
    send_packets(guest, 0, 1, 1);
    relay_leave(rooms, guest->member);
    ck_assert(host->closed == STILL_OPEN && host->packets == 1);
}

TEST(a_repeated_request_changes_nothing_and_gets_ten_answers_a_second)
{
    for (int i = 0; i < 100; i++)
        say(host, (tn_relay_message){TN_RELAY_OPEN});
    ck_assert_str_eq(host->last.code.text, code.text);
    ck_assert_uint_eq(host->welcomes, 10);
    ck_assert_int_eq(open_from(1)->closed, STILL_OPEN);
}

TEST(a_code_in_use_is_not_given_again)
{
    next_bits = 1;
    ck_assert_str_eq(open_from(3)->last.code.text, "200000");
    next_bits = 1;
    bits_step = 0;
    ck_assert_int_eq(open_from(3)->closed, TN_CLOSE_RELAY_FULL);
}

TEST(rooms_are_limited_in_all_and_by_address)
{
    ck_assert_int_eq(open_from(1)->closed, STILL_OPEN);
    ck_assert_int_eq(open_from(1)->closed, TN_CLOSE_ADDRESS_FULL);
    ck_assert_int_eq(open_from(3)->closed, STILL_OPEN);
    ck_assert_int_eq(open_from(4)->closed, STILL_OPEN);
    ck_assert_int_eq(open_from(5)->closed, TN_CLOSE_RELAY_FULL);
    relay_leave(rooms, host->member);
    ck_assert_int_eq(guest->closed, TN_CLOSE_HOST_GONE);
    ck_assert_int_eq(open_from(1)->closed, STILL_OPEN);
}

TEST(connections_are_limited_in_all_and_by_address)
{
    for (int i = 0; i < 4; i++)
        ck_assert_ptr_nonnull(call_from(3)->member);
    ck_assert_int_eq(call_from(3)->closed, TN_CLOSE_ADDRESS_FULL);
    for (uint32_t i = 6; i < 24; i++)
        ck_assert_ptr_nonnull(call_from(i)->member);
    ck_assert_int_eq(call_from(99)->closed, TN_CLOSE_RELAY_FULL);
    relay_leave(rooms, guest->member);
    ck_assert_ptr_nonnull(call_from(99)->member);
}

TEST(a_room_seats_fifteen_and_never_uses_a_number_twice)
{
    for (uint32_t i = 1; i < 15; i++)
        ck_assert_int_eq(join_from(10 + i, code)->closed, STILL_OPEN);
    ck_assert_int_eq(join_from(3, code)->closed, TN_CLOSE_ROOM_FULL);
    relay_leave(rooms, guest->member);
    send_packets(join_from(3, code), 0, 1, 1);
    ck_assert_uint_eq(host->last.peer.slot, 16);
}

static tn_close_reason try_code(uint32_t address, tn_room_code wanted)
{
    const caller *it = join_from(address, wanted);
    relay_leave(rooms, it->member);
    return it->closed;
}

TEST(after_ten_wrong_codes_an_address_gets_one_try_in_six_seconds)
{
    const tn_room_code wrong = {"ZZZZZZ"};
    for (int i = 0; i < 10; i++) {
        ck_assert_int_eq(try_code(3, code), STILL_OPEN);
        ck_assert_int_eq(try_code(3, wrong), TN_CLOSE_WRONG_CODE);
    }
    for (uint32_t other = 100; other < 160; other++)
        ck_assert_int_eq(try_code(other, code), STILL_OPEN);
    relay_rooms_advance(rooms, 5);
    ck_assert_int_eq(try_code(3, wrong), TN_CLOSE_TOO_MANY_CODES);
    ck_assert_int_eq(try_code(3, code), TN_CLOSE_TOO_MANY_CODES);
    relay_rooms_advance(rooms, 6);
    ck_assert_int_eq(try_code(3, wrong), TN_CLOSE_WRONG_CODE);
    ck_assert_int_eq(try_code(3, code), TN_CLOSE_TOO_MANY_CODES);
}

TEST(each_seat_has_its_own_rate_each_way)
{
    caller *second = join_from(3, code);
    send_packets(host, 1, TERN_MAX_PACKET, 100);
    send_packets(host, 2, TERN_MAX_PACKET, 100);
    send_packets(guest, 0, TERN_MAX_PACKET, 100);
    ck_assert(guest->packets == 16 && second->packets == 16 && host->packets == 16);

    relay_leave(rooms, guest->member);
    guest = join_from(2, code);
    relay_rooms_advance(rooms, 3);
    send_packets(guest, 0, TERN_MAX_PACKET, 100);
    ck_assert_uint_eq(host->packets, 16 + 3);
}

TEST(small_packets_count_for_more_than_their_size)
{
    send_packets(guest, 0, 1, 1000);
    ck_assert_uint_eq(host->packets, 16 * RATE / 65);
}

TEST(a_connection_that_asks_for_nothing_is_closed)
{
    caller *idler = call_from(3);
    relay_rooms_advance(rooms, 4.5);
    ck_assert_int_eq(idler->closed, STILL_OPEN);
    relay_rooms_advance(rooms, 5);
    ck_assert_int_eq(idler->closed, TN_CLOSE_IDLE);
    ck_assert_uint_eq(say(idler, (tn_relay_message){TN_RELAY_OPEN})->welcomes, 0);
    ck_assert(host->closed == STILL_OPEN && guest->closed == STILL_OPEN);
}

TEST(a_room_without_packets_is_closed)
{
    relay_rooms_advance(rooms, 50);
    send_packets(guest, 0, 1, 1);
    relay_rooms_advance(rooms, 49 + IDLE_SECONDS);
    ck_assert_int_eq(say(host, (tn_relay_message){TN_RELAY_OPEN})->closed, STILL_OPEN);
    relay_rooms_advance(rooms, 50 + IDLE_SECONDS);
    ck_assert(host->closed == TN_CLOSE_IDLE && guest->closed == TN_CLOSE_IDLE);
}

TEST_LOOP(a_packet_that_is_empty_or_too_long_ends_its_sender, 2)
{
    const uint8_t bytes[TN_MAX_MESSAGE + 1] = {TN_RELAY_DATA};
    relay_receive(rooms, guest->member, bytes, _i ? sizeof bytes : 5);
    ck_assert_int_eq(guest->closed, TN_CLOSE_BAD_MESSAGE);
    ck_assert(host->closed == STILL_OPEN && !host->packets);
}

TEST(stopped_rooms_close_everyone_and_admit_nobody)
{
    caller *idler = call_from(3);
    relay_rooms_stop(rooms);
    call_from(4);
    for (size_t i = 0; i < caller_count; i++)
        ck_assert_int_eq(callers[i].closed, TN_CLOSE_STOPPED);
    relay_leave(rooms, host->member);
    relay_leave(rooms, guest->member);
    ck_assert(!relay_rooms_are_empty(rooms));
    relay_leave(rooms, idler->member);
    ck_assert(relay_rooms_are_empty(rooms));
}
