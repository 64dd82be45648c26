#include "ends.h"
#include "support/allocator.h"

#include <string.h>

static end *host, *guest;

static end *open_guest(void)
{
    return open_end((tern_transport_desc){.join = host->transport->address});
}

static void open_pair(void)
{
    host = open_end((tern_transport_desc){.host = "127.0.0.1:0"});
    guest = open_guest();
}

TEST_FIXTURE(open_pair, close_ends)

TEST(a_host_knows_the_port_that_it_was_given)
{
    ck_assert(host->transport->hosts && !guest->transport->hosts);
    assert_contains(host->transport->address, "127.0.0.1:");
    ck_assert_str_ne(host->transport->address, "127.0.0.1:0");
    ck_assert_str_eq(guest->transport->address, host->transport->address);
}

TEST(packets_of_every_size_cross_unchanged)
{
    check_every_size_crosses(host, guest);
}

TEST(bursts_of_full_packets_cross_whole)
{
    check_bursts_cross_whole(host, guest);
}

TEST(a_dropped_guest_hears_the_last_packet_and_comes_back_as_a_new_peer)
{
    check_a_drop_follows_what_was_sent(host, guest);
}

TEST(each_of_fifteen_guests_gets_only_its_own_packets)
{
    end *guests[15];
    tern_peer peers[15];
    for (size_t i = 0; i < 15; i++) {
        guests[i] = open_guest();
        peers[i] = introduce(guests[i], host);
    }
    send_text(host, (tern_peer){0}, "nobody");
    send_text(host, (tern_peer){9999}, "nobody");
    for (size_t i = 0; i < 15; i++)
        send_text(host, peers[i], (char[]){(char)('a' + i), 0});
    for (size_t i = 0; i < 15; i++) {
        RUN_UNTIL(last_says(guests[i], (char[]){(char)('a' + i), 0}));
        ck_assert_uint_eq(guests[i]->received, 1);
    }
    ck_assert_uint_eq(guest->received, 0);
}

TEST(what_was_sent_just_before_closing_arrives)
{
    send_text(host, introduce(guest, host), "bye");
    close_end(host);
    RUN_UNTIL(last_says(guest, "bye"));
}

TEST_LOOP(a_guest_waits_for_a_host_that_is_not_there, 2)
{
    if (_i)
        introduce(guest, host);
    close_end(host);
    pass_seconds(20);
    ck_assert_int_eq(guest->transport->error.status, TERN_OK);
    host = open_end((tern_transport_desc){.host = guest->transport->address});
    introduce(guest, host);
}

TEST(a_guest_redials_a_host_that_fell_silent)
{
    const tern_peer before = introduce(guest, host);
    host->paused = true;
    pass_seconds(5);
    host->paused = false;
    ck_assert_uint_gt(introduce(guest, host).slot, before.slot);
}

TEST(one_address_has_24_connections_and_silent_ones_make_way)
{
    end *silent[24] = {guest};
    for (size_t i = 1; i < 24; i++)
        silent[i] = open_guest();
    pass_seconds(1);
    for (size_t i = 0; i < 24; i++)
        silent[i]->paused = true;
    end *late = open_guest();
    for (int i = 0; i < 8; i++) {
        send_text(late, (tern_peer){0}, "me too");
        pass_seconds(0.25);
    }
    ck_assert_uint_eq(host->received, 0);
    pass_seconds(12);
    introduce(late, host);
}

TEST(a_host_is_not_a_relay)
{
    end *lost = open_end((tern_transport_desc){.relay = host->transport->address});
    expect_failure(lost, TERN_ERROR_ARGUMENT, "is a host, not a relay");
}

TEST(a_relay_that_does_not_answer_is_an_error)
{
    const char *address = host->transport->address;
    host->paused = true;
    end *it = open_end((tern_transport_desc){.relay = address});
    pass_seconds(7);
    ck_assert_int_eq(it->transport->error.status, TERN_OK);
    pass_seconds(2);
    expect_failure(it, TERN_ERROR_UNAVAILABLE, "does not answer");
    assert_contains(it->transport->error.message, address);
    send_text(it, (tern_peer){1}, "lost");
    run_ends();
}

TEST(time_in_which_a_game_was_not_listening_is_not_held_against_the_relay)
{
    host->paused = true;
    end *it = open_end((tern_transport_desc){.relay = host->transport->address});
    run_ends();
    it->paused = true;
    pass_seconds(20);
    it->paused = false;
    run_ends();
    ck_assert_int_eq(it->transport->error.status, TERN_OK);
}

TEST(a_port_in_use_is_refused)
{
    tern_error error;
    ck_assert(!tern_transport_open(&(tern_transport_desc){host->transport->address}, &error));
    ck_assert_int_eq(error.status, TERN_ERROR_IO);
    assert_contains(error.message, host->transport->address);
    assert_contains(error.message, "in use");
}

static const struct {
    tern_transport_desc desc;
    const char *cause;
} mistakes[] = {
    {{0}, "needs one of"},
    {{.host = "127.0.0.1:0", .join = "127.0.0.1:1"}, "needs one of"},
    {{.host = "127.0.0.1:0", .relay = "127.0.0.1:1"}, "needs one of"},
    {{.host = ""}, "ADDRESS:PORT"},
    {{.host = "127.0.0.1"}, "ADDRESS:PORT"},
    {{.host = ":7777"}, "ADDRESS:PORT"},
    {{.host = "127.0.0.1:"}, "from 0 to 65535"},
    {{.host = "127.0.0.1:65536"}, "from 0 to 65535"},
    {{.host = "127.0.0.1:-1"}, "from 0 to 65535"},
    {{.host = "127.0.0.1:77x"}, "from 0 to 65535"},
    {{.join = "127.0.0.1:0"}, "from 1 to 65535"},
    {{.join = "127.0.0.256:1"}, "four numbers"},
    {{.join = "127.1:1"}, "four numbers"},
    {{.join = "0.0.0.0:1"}, "one machine"},
    {{.join = "[::1]:1"}, "IPv6"},
    {{.join = "my machine:1"}, "only letters"},
    {{.relay = "ws://127.0.0.1:1"}, "nothing before it"},
    {{.relay = "127.0.0.1:1", .join = "ABC12"}, "6 letters and digits"},
    {{.relay = "127.0.0.1:1", .join = "ABC1234"}, "6 letters and digits"},
    {{.relay = "127.0.0.1:1", .join = "ABC12!"}, "6 letters and digits"},
};

TEST(a_bad_description_is_refused_with_its_cause)
{
    for (size_t i = 0; i < TERN_COUNT(mistakes); i++) {
        tern_error error;
        ck_assert_ptr_null(tern_transport_open(&mistakes[i].desc, &error));
        assert_contains(error.message, mistakes[i].cause);
        ck_assert_int_eq(error.status, TERN_ERROR_ARGUMENT);
    }
}

TEST(a_code_is_read_as_it_was_meant)
{
    const char *relay = host->transport->address;
    end *it = open_end((tern_transport_desc){.relay = relay, .join = " oIl-uz9\n"});
    ck_assert_str_eq(it->transport->address, "011VZ9");
}

TEST_LOOP(opening_survives_each_allocation_failing, 3)
{
    const char *address = host->transport->address;
    tern_transport_desc desc =
        (tern_transport_desc[]){{.host = "127.0.0.1:0"}, {.join = address}, {.relay = address}}[_i];
    tern_transport *transport = NULL;
    for (size_t successes = 0; !transport; successes++) {
        test_allocator memory;
        test_allocator_init(&memory);
        test_allocator_fail_after(&memory, successes);
        desc.allocator = memory.allocator;
        tern_error error = {0};
        transport = tern_transport_open(&desc, &error);
        ck_assert_int_eq(error.status, memory.failures ? TERN_ERROR_MEMORY : TERN_OK);
        ck_assert(successes > 0 || !transport);
        tern_transport_destroy(transport);
        ck_assert_uint_eq(memory.live_blocks, 0);
    }
}
