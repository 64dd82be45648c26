/* A libwebsockets client stands in for a browser. It writes the protocol's bytes out by hand, so
 * that a change to them shows here. */
#include "relayed.h"
#include "sockets.h"

#include <libwebsockets.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define HEADER_SIZE 5
#define LONGEST 4000
enum {
    DROPPED = 4001,
    STOPPED,
    VERSION = 4004,
    BAD_MESSAGE,
    WRONG_CODE = 4009,
    HOST_GONE = 4012
};
enum {
    ADDRESS_FULL = 4008
};

typedef struct browser {
    struct lws *socket;
    const char *forwarded_for;
    bool open, closed, writable;
    int close_code;
    size_t received, size;
    uint8_t last[LONGEST]; /* The last message, of `size` bytes. */
} browser;

static struct lws_context *context;
static browser browsers[8];
static size_t browser_count;

static int handle(struct lws *socket, enum lws_callback_reasons reason, void *user, void *in,
                  size_t size)
{
    browser *self = user;
    uint8_t *bytes = in;
    if (reason == LWS_CALLBACK_CLIENT_APPEND_HANDSHAKE_HEADER && self->forwarded_for) {
        uint8_t **at = in;
        return lws_add_http_header_by_name(
            socket, (const uint8_t *)"X-Forwarded-For:", (const uint8_t *)self->forwarded_for,
            (int)strlen(self->forwarded_for), at, *at + size);
    }
    if (reason == LWS_CALLBACK_CLIENT_ESTABLISHED) {
        self->open = true;
    } else if (reason == LWS_CALLBACK_CLIENT_WRITEABLE) {
        self->writable = true;
    } else if (reason == LWS_CALLBACK_CLIENT_RECEIVE) {
        if (lws_is_first_fragment(socket))
            self->size = 0;
        memcpy(self->last + self->size, bytes, size);
        self->size += size;
        self->received += lws_is_final_fragment(socket) != 0;
    } else if (reason == LWS_CALLBACK_WS_PEER_INITIATED_CLOSE && size >= 2) {
        self->close_code = bytes[0] << 8 | bytes[1];
    } else if (reason == LWS_CALLBACK_CLIENT_CLOSED ||
               reason == LWS_CALLBACK_CLIENT_CONNECTION_ERROR) {
        self->closed = true;
    }
    return 0;
}

static void open_context(void)
{
    static const struct lws_protocols protocols[] = {{"tern-relay", handle}, {0}};
    lws_set_log_level(0, NULL);
    memset(browsers, 0, sizeof browsers);
    browser_count = 0;
    context = lws_create_context(&(struct lws_context_creation_info){.port = CONTEXT_PORT_NO_LISTEN,
                                                                     .protocols = protocols,
                                                                     .gid = -1,
                                                                     .uid = -1,
                                                                     .http_proxy_address = ""});
    ck_assert_ptr_nonnull(context);
}

static void close_context(void)
{
    lws_context_destroy(context);
    close_all();
}

TEST_FIXTURE(open_context, close_context)

static void run_browsers(void)
{
    lws_cancel_service(context); /* So that it does not wait. */
    lws_service(context, 0);
}

#define BROWSE_UNTIL(condition) RUN_UNTIL((run_browsers(), (condition)))

static browser *connect_for(const char *forwarded_for)
{
    browser *self = &browsers[browser_count++];
    self->forwarded_for = forwarded_for;
    self->socket = lws_client_connect_via_info(
        &(struct lws_client_connect_info){.context = context,
                                          .address = "127.0.0.1",
                                          .port = ntohs(place_of(relay.address).sin_port),
                                          .path = "/",
                                          .host = relay.address,
                                          .protocol = "tern-relay",
                                          .userdata = self});
    BROWSE_UNTIL(self->open || self->closed);
    return self;
}

static void write_frame(browser *self, const void *bytes, size_t size, int how)
{
    uint8_t frame[LWS_PRE + LONGEST];
    self->writable = false;
    lws_callback_on_writable(self->socket);
    BROWSE_UNTIL(self->writable);
    memcpy(frame + LWS_PRE, bytes, size);
    ck_assert_int_ge(lws_write(self->socket, frame + LWS_PRE, size, how), 0);
}

/* Asks for a room, or for a seat if there is a code, and waits for the answer. */
static browser *ask(browser *self, const char *code)
{
    uint8_t request[8] = {code ? 2 : 1, 1};
    if (code)
        memcpy(request + 2, code, 6);
    write_frame(self, request, sizeof request, LWS_WRITE_BINARY);
    BROWSE_UNTIL(self->received || self->closed);
    return self;
}

static void expect_close(browser *self, int code)
{
    BROWSE_UNTIL(self->closed);
    ck_assert_int_eq(self->close_code, code);
}

static end *host;
static tern_peer peer;

static browser *join_native_host(void)
{
    START_RELAY("--rate", "100000000");
    host = open_room();
    browser *guest = ask(connect_for(NULL), host->transport->address);
    write_frame(guest, "\4\0\0\0\0hello", HEADER_SIZE + 5, LWS_WRITE_BINARY);
    BROWSE_UNTIL(last_says(host, "hello"));
    peer = last_packet(host)->peer;
    return guest;
}

static bool got(const browser *self, const char *text)
{
    return self->size == HEADER_SIZE + strlen(text) &&
           memcmp(self->last + HEADER_SIZE, text, strlen(text)) == 0;
}

TEST(a_browser_joins_a_native_host)
{
    browser *guest = join_native_host();
    tern_packet packet = {peer, TERN_MAX_PACKET};
    for (size_t i = 0; i < packet.size; i++)
        packet.bytes[i] = (uint8_t)i;
    for (int i = 0; i < 32; i++)
        host->transport->send(host->transport, &packet);
    BROWSE_UNTIL(guest->received == 1 + 32);
    ck_assert_uint_eq(guest->size, HEADER_SIZE + TERN_MAX_PACKET);
    ck_assert_mem_eq(guest->last, "\4\0\0\0\0", HEADER_SIZE);

    write_frame(guest, guest->last, 3, LWS_WRITE_BINARY | LWS_WRITE_NO_FIN);
    write_frame(guest, guest->last + 3, guest->size - 3, LWS_WRITE_CONTINUATION);
    BROWSE_UNTIL(last_packet(host)->size == TERN_MAX_PACKET);
    ck_assert_mem_eq(last_packet(host)->bytes, packet.bytes, TERN_MAX_PACKET);
}

TEST(a_native_guest_joins_a_browser_and_hears_when_it_goes)
{
    START_RELAY(NULL);
    browser *web_host = ask(connect_for(NULL), NULL);
    ck_assert_uint_eq(web_host->size, 8);
    ck_assert_mem_eq(web_host->last, "\3\1", 2);
    end *guest = join_room((const char *)web_host->last + 2);
    BROWSE_UNTIL((send_text(guest, (tern_peer){0}, "hello"), got(web_host, "hello")));
    ck_assert_mem_eq(web_host->last, "\4\1\0\0\0", HEADER_SIZE);
    write_frame(web_host, "\4\1\0\0\0hi", HEADER_SIZE + 2, LWS_WRITE_BINARY);
    BROWSE_UNTIL(last_says(guest, "hi"));
    shutdown(lws_get_socket_fd(web_host->socket), SHUT_RDWR);
    expect_failure(guest, TERN_ERROR_UNAVAILABLE, "has gone");
}

TEST_LOOP(a_browser_gets_the_last_packet_and_then_the_reason, 2)
{
    browser *guest = join_native_host();
    send_text(host, peer, "bye");
    if (_i)
        close_end(host);
    else
        host->transport->drop(host->transport, peer);
    expect_close(guest, _i ? HOST_GONE : DROPPED);
    ck_assert(got(guest, "bye"));
}

TEST(a_browser_is_told_when_the_relay_stops)
{
    browser *guest = join_native_host();
    kill(relay.id, SIGTERM);
    expect_close(guest, STOPPED);
}

TEST(a_browser_is_told_what_it_did_wrong)
{
    static const uint8_t too_long[LONGEST] = {4};
    browser *guest = join_native_host();
    write_frame(guest, too_long, HEADER_SIZE + TERN_MAX_PACKET + 1, LWS_WRITE_BINARY);
    expect_close(guest, BAD_MESSAGE);

    write_frame(guest = connect_for(NULL), too_long, sizeof too_long, LWS_WRITE_BINARY);
    expect_close(guest, BAD_MESSAGE);
    write_frame(guest = connect_for(NULL), "\1\1AAAAAA", 8, LWS_WRITE_TEXT);
    expect_close(guest, BAD_MESSAGE);
    write_frame(guest = connect_for(NULL), "\1\2", 2, LWS_WRITE_BINARY);
    expect_close(guest, VERSION);
    expect_close(ask(connect_for(NULL), "000000"), WRONG_CODE);
    ck_assert(last_says(host, "hello"));
}

TEST(a_slow_reader_loses_packets_and_holds_nobody_up)
{
    browser *slow = join_native_host();
    setsockopt(lws_get_socket_fd(slow->socket), SOL_SOCKET, SO_RCVBUF, &(int){65536}, sizeof(int));
    end *quick = join_room(host->transport->address);
    const tern_peer quick_peer = introduce(quick, host);
    for (size_t tick = 1; tick <= 100; tick++) {
        for (int i = 0; i < 32; i++)
            host->transport->send(host->transport, &(tern_packet){peer, TERN_MAX_PACKET});
        send_text(host, quick_peer, "tick");
        RUN_UNTIL(quick->received == tick);
    }
    for (int round = 0; !got(slow, "caught up"); round++) {
        for (int i = 0; i < 100; i++)
            run_browsers();
        send_text(host, peer, "caught up");
        run_round(round, "caught up");
    }
    /* The queue's 128 KiB, and what the two sockets held, of the 3200 that were sent. */
    ck_assert_uint_gt(slow->received, 100);
    ck_assert_uint_lt(slow->received, 600);
}

static int connect_plainly(void)
{
    char own[TERN_ADDRESS_SIZE];
    const int file = open_socket(SOCK_STREAM, own);
    const struct sockaddr_in place = place_of(relay.address);
    ck_assert_int_eq(connect(file, (const struct sockaddr *)&place, sizeof place), 0);
    return file;
}

TEST(a_connection_counts_from_before_its_handshake_until_it_is_gone)
{
    START_RELAY("--connections-per-address", "1");
    const int first = connect_plainly();
    ck_assert(!connect_for(NULL)->open);

    static const char request[] = "GET / HTTP/1.1\r\nHost: relay\r\n\r\n";
    char answer[1];
    ck_assert_int_eq(write(first, request, sizeof request - 1), sizeof request - 1);
    ck_assert_int_le(read(first, answer, sizeof answer), 0);
    close(first);
    open_room();
}

TEST(behind_a_proxy_limits_follow_the_address_that_it_names)
{
    START_RELAY("--behind-proxy", "--rooms-per-address", "1");
    ck_assert(ask(connect_for("192.0.2.1"), NULL)->received);
    ck_assert(ask(connect_for("192.0.2.1, 192.0.2.2"), NULL)->received);
    ck_assert(ask(connect_for("2001:db8::1"), NULL)->received);
    expect_close(ask(connect_for("192.0.2.3, 192.0.2.1"), NULL), ADDRESS_FULL);
    expect_close(ask(connect_for("::ffff:192.0.2.2"), NULL), ADDRESS_FULL);
    expect_close(ask(connect_for("2001:db8::2"), NULL), ADDRESS_FULL);
}

TEST(without_a_proxy_a_browser_cannot_name_its_own_address)
{
    START_RELAY("--rooms-per-address", "1");
    ck_assert(ask(connect_for("192.0.2.1"), NULL)->received);
    expect_close(ask(connect_for("192.0.2.2"), NULL), ADDRESS_FULL);
}
