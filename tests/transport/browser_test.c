/* Native ends against page.c in a real browser. browser.sh gives the command that opens the page.
 */
#include "relayed.h"

#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define START_ROUNDS 1200

static end *host;
static pid_t browser;

static void open_page(void)
{
    START_RELAY(NULL);
    host = open_room();
    char place[2 * TERN_ADDRESS_SIZE];
    snprintf(place, sizeof place, "%s/%s", relay.address, host->transport->address);
    const char *command = getenv("OPEN_PAGE");
    ck_assert_msg(command, "run this with make check-browser");
    browser = fork();
    ck_assert_int_ge(browser, 0);
    if (browser == 0) {
        execl("/bin/sh", "sh", command, place, (char *)NULL);
        _exit(EXIT_FAILURE);
    }
    for (int round = 0; round < START_ROUNDS && !host->received; round++) {
        poll(NULL, 0, 50);
        run_round(0, "");
    }
    ck_assert_msg(host->received, "the browser never joined");
}

static void close_page(void)
{
    kill(browser, SIGTERM);
    waitpid(browser, NULL, 0);
    close_all();
}

TEST_FIXTURE(open_page, close_page)

/* The next packet after the first `*read` that is not the page's call. */
static const tern_packet *await_packet(const end *it, size_t *read)
{
    for (;;) {
        RUN_UNTIL(it->received > *read);
        const tern_packet *packet = &it->inbox[(*read)++ % INBOX_SIZE];
        if (packet->bytes[0] != '?')
            return packet;
    }
}

static void check_echoes(end *it, tern_peer peer)
{
    size_t read = it->received;
    tern_packet packet = {peer};
    for (size_t i = 0; i < TERN_MAX_PACKET; i++)
        packet.bytes[i] = (uint8_t)(i * 7);
    for (size_t largest = TERN_MAX_PACKET; largest; largest -= 20) {
        for (packet.size = largest; packet.size > largest - 20; packet.size--)
            it->transport->send(it->transport, &packet);
        for (size_t size = largest; size > largest - 20; size--) {
            const tern_packet *echo = await_packet(it, &read);
            ck_assert_uint_eq(echo->size, size);
            ck_assert_mem_eq(echo->bytes, packet.bytes, size);
        }
    }
}

static const char *order(const char *text)
{
    static char answer[TERN_MAX_PACKET + 1];
    size_t read = host->received;
    send_text(host, last_packet(host)->peer, text);
    const tern_packet *packet = await_packet(host, &read);
    snprintf(answer, sizeof answer, "%.*s", (int)packet->size, (const char *)packet->bytes);
    return answer;
}

/* One test, since a browser is slow to start. */
TEST(a_browser_joins_comes_back_hosts_and_reports_errors)
{
    const tern_peer first = last_packet(host)->peer;
    check_echoes(host, first);
    host->transport->drop(host->transport, first);
    RUN_UNTIL(last_packet(host)->peer.slot > first.slot);

    end *guest = join_room(order("!host"));
    RUN_UNTIL((send_text(guest, (tern_peer){0}, "?"), guest->received));
    send_text(guest, (tern_peer){0}, "?done");
    RUN_UNTIL(last_says(guest, "?done"));
    check_echoes(guest, (tern_peer){0});

    assert_contains(order("!direct"), "it needs a relay");
    expect_failure(guest, TERN_ERROR_UNAVAILABLE, "has gone");
    assert_contains(order("!bad address"), "is not an address");
    assert_contains(order("!oooooo"), "there is no room with the code 000000");
}
