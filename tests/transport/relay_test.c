#include "relayed.h"

#include <ctype.h>
#include <signal.h>
#include <string.h>

static end *host, *guest;

static void open_pair(void)
{
    START_RELAY("--rooms-per-address", "2", "--connections-per-address", "20");
    host = open_room();
    guest = join_room(host->transport->address);
}

TEST_FIXTURE(open_pair, close_all)

TEST(packets_of_every_size_cross_a_relay_unchanged)
{
    ck_assert(host->transport->hosts && !guest->transport->hosts);
    check_every_size_crosses(host, guest);
}

TEST(bursts_of_full_packets_cross_a_relay_whole)
{
    check_bursts_cross_whole(host, guest);
}

TEST(a_guest_dropped_at_a_relay_hears_the_last_packet_and_comes_back_as_a_new_peer)
{
    check_a_drop_follows_what_was_sent(host, guest);
}

TEST(a_code_works_in_lower_case)
{
    char code[TERN_ADDRESS_SIZE] = "";
    ck_assert_uint_eq(strlen(host->transport->address), 6);
    for (size_t i = 0; i < 6; i++)
        code[i] = (char)tolower(host->transport->address[i]);
    introduce(join_room(code), host);
}

TEST(rooms_do_not_hear_each_other)
{
    end *other_host = open_room(), *other_guest = join_room(other_host->transport->address);
    ck_assert_str_ne(other_host->transport->address, host->transport->address);
    send_text(other_host, introduce(other_guest, other_host), "other");
    RUN_UNTIL(last_says(other_guest, "other"));
    ck_assert_uint_eq(host->received + guest->received, 0);
}

TEST(a_wrong_code_is_an_error)
{
    char code[TERN_ADDRESS_SIZE];
    memcpy(code, host->transport->address, sizeof code);
    code[0] = code[0] == 'A' ? 'B' : 'A';
    end *lost = join_room(code);
    expect_failure(lost, TERN_ERROR_NOT_FOUND, "there is no room with the code");
    assert_contains(lost->transport->error.message, code);
}

static void fill_room(void)
{
    introduce(guest, host);
    for (int i = 1; i < 15; i++)
        introduce(join_room(host->transport->address), host);
}

TEST(a_full_room_is_an_error)
{
    fill_room();
    expect_failure(join_room(host->transport->address), TERN_ERROR_LIMIT, "is full");
}

TEST(a_guest_whose_seat_was_taken_waits_for_another)
{
    fill_room();
    host->transport->drop(host->transport, introduce(guest, host));
    guest->paused = true;
    end *usurper = join_room(host->transport->address);
    introduce(usurper, host);
    guest->paused = false;
    pass_seconds(3);
    close_end(usurper);
    introduce(guest, host);
}

TEST(an_address_has_only_so_many_rooms)
{
    open_room();
    expect_failure(open_end((tern_transport_desc){.relay = relay.address}), TERN_ERROR_LIMIT,
                   "no more rooms or connections from this address");
}

TEST(an_address_has_only_so_many_connections)
{
    fill_room();
    end *other_host = open_room();
    for (int i = 17; i < 20; i++)
        introduce(join_room(other_host->transport->address), other_host);
    expect_failure(join_room(other_host->transport->address), TERN_ERROR_LIMIT, "this address");
}

TEST(a_guest_hears_the_last_packet_and_then_that_the_host_has_gone)
{
    send_text(host, introduce(guest, host), "bye");
    close_end(host);
    expect_failure(guest, TERN_ERROR_UNAVAILABLE, "has gone");
    ck_assert(last_says(guest, "bye"));
}

TEST(a_guest_that_comes_back_to_no_room_hears_that_the_host_has_gone)
{
    host->transport->drop(host->transport, introduce(guest, host));
    close_end(host);
    expect_failure(guest, TERN_ERROR_UNAVAILABLE, "has gone");
}

TEST(a_guest_that_loses_the_relay_comes_back_as_a_new_peer)
{
    const tern_peer before = introduce(guest, host);
    host->paused = true;
    kill(relay.id, SIGSTOP);
    pass_seconds(30);
    kill(relay.id, SIGCONT);
    host->paused = false;
    const tern_peer after = introduce(guest, host);
    ck_assert_uint_gt(after.slot, before.slot);
    send_text(host, after, "welcome back");
    RUN_UNTIL(last_says(guest, "welcome back"));
}

TEST(a_host_that_loses_the_relay_is_told)
{
    stop_relay(&relay, SIGKILL);
    pass_seconds(11);
    expect_failure(host, TERN_ERROR_UNAVAILABLE, "can no longer be reached");
}

TEST(a_relay_that_is_stopped_tells_everyone)
{
    introduce(guest, host);
    kill(relay.id, SIGTERM);
    expect_failure(host, TERN_ERROR_UNAVAILABLE, "has shut down");
    expect_failure(guest, TERN_ERROR_UNAVAILABLE, "has shut down");
}

TEST(a_relay_is_not_a_host)
{
    expect_failure(open_end((tern_transport_desc){.join = relay.address}), TERN_ERROR_ARGUMENT,
                   "is a relay, not a host");
}
