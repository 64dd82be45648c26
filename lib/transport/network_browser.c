/* The network of an Emscripten build: a link to a relay over a WebSocket. Link with -lwebsocket.js.
 *
 * The browser calls back between frames, and what it brings waits here to be asked for. A
 * connection's events are always its opening, its messages and its end, and the next is not dialled
 * until those have been given, so only the messages need a queue. */
#include "transport/address.h"
#include "transport/network.h"
#include "transport/relay_protocol.h"

#include <emscripten/emscripten.h>
#include <emscripten/websocket.h>
#include <stdio.h>
#include <string.h>

#define QUEUE_LENGTH 256              /* Messages that have come. More are lost. */
#define MAX_UNSENT_BYTES (128 * 1024) /* In the browser. More are lost. */
#define DIAL_SECONDS 6.0              /* For TCP, TLS and the upgrade. */
#define NORMAL_CLOSE_CODE 1000

typedef struct message {
    size_t size;
    uint8_t bytes[TN_MAX_MESSAGE];
} message;

typedef struct web_link {
    tn_link link;
    tern_allocator allocator;
    char url[sizeof "wss:///" + TERN_ADDRESS_SIZE];
    double patience;
    double deadline; /* To dial, or with a socket to give it up. */

    EMSCRIPTEN_WEBSOCKET_T socket; /* Or 0. */
    bool opened, opening_given, closed;
    tn_close_reason reason;
    size_t first, count;
    message queue[QUEUE_LENGTH];
} web_link;

/* clang-format off */
EM_JS(int, tn_page_is_secure, (void), {
    return typeof location == 'object' && location.protocol == 'https:';
})

/* A WebSocket with a bad address throws, which would unwind the whole program. */
EM_JS(int, tn_url_is_valid, (const char *url), {
    try {
        return !!new URL(UTF8ToString(url));
    } catch (error) {
        return false;
    }
})
/* clang-format on */

static EM_BOOL on_open(int type, const EmscriptenWebSocketOpenEvent *event, void *user)
{
    (void)type, (void)event;
    web_link *self = user;
    self->opened = true;
    return EM_TRUE;
}

static EM_BOOL on_message(int type, const EmscriptenWebSocketMessageEvent *event, void *user)
{
    (void)type;
    web_link *self = user;
    if (!event->isText && event->numBytes <= TN_MAX_MESSAGE && self->count < QUEUE_LENGTH) {
        message *last = &self->queue[(self->first + self->count++) % QUEUE_LENGTH];
        last->size = event->numBytes;
        memcpy(last->bytes, event->data, last->size);
    }
    return EM_TRUE;
}

static EM_BOOL on_close(int type, const EmscriptenWebSocketCloseEvent *event, void *user)
{
    (void)type;
    web_link *self = user;
    self->closed = true;
    self->reason = tn_close_reason_of((unsigned)event->code - TN_RELAY_FIRST_CLOSE_CODE);
    return EM_TRUE;
}

static void dial(web_link *self, double now)
{
    EmscriptenWebSocketCreateAttributes attributes = {self->url, TN_RELAY_SUBPROTOCOL};
    const EMSCRIPTEN_WEBSOCKET_T socket = emscripten_websocket_new(&attributes);
    self->deadline = now + DIAL_SECONDS;
    if (socket <= 0)
        return;
    self->socket = socket;
    emscripten_websocket_set_onopen_callback(socket, self, on_open);
    emscripten_websocket_set_onmessage_callback(socket, self, on_message);
    emscripten_websocket_set_onclose_callback(socket, self, on_close);
}

static void hang_up(web_link *self)
{
    if (self->socket) {
        emscripten_websocket_close(self->socket, NORMAL_CLOSE_CODE, "");
        emscripten_websocket_delete(self->socket);
    }
    self->socket = 0;
    self->opened = self->opening_given = self->closed = false;
    self->reason = TN_CLOSE_LOST;
}

static bool link_next(tn_link *link, double now, tn_link_event *event)
{
    web_link *self = (web_link *)link;
    if (self->opened && !self->opening_given) {
        self->opening_given = true;
        self->deadline = now + self->patience;
        *event = (tn_link_event){TN_LINK_OPENED};
        return true;
    }
    if (self->count) {
        const message *first = &self->queue[self->first];
        self->first = (self->first + 1) % QUEUE_LENGTH;
        self->count--;
        self->deadline = now + self->patience;
        *event = (tn_link_event){TN_LINK_MESSAGE, .bytes = first->bytes, .size = first->size};
        return true;
    }
    if (self->socket && (self->closed || now >= self->deadline)) {
        *event = (tn_link_event){TN_LINK_CLOSED, .reason = self->reason};
        hang_up(self);
        self->deadline = now + TN_REDIAL_SECONDS;
        return true;
    }
    if (!self->socket && now >= self->deadline)
        dial(self, now);
    return false;
}

static void link_send(tn_link *link, const uint8_t *bytes, size_t size)
{
    web_link *self = (web_link *)link;
    if (!self->opened || self->closed)
        return;
    /* Versions of Emscripten differ on whether this has 32 bits or 64. */
    uint64_t unsent = 0;
    emscripten_websocket_get_buffered_amount(self->socket, (void *)&unsent);
    if (unsent + size <= MAX_UNSENT_BYTES)
        emscripten_websocket_send_binary(self->socket, (void *)bytes, size);
}

static void link_flush(tn_link *link)
{
    (void)link;
}

static void link_destroy(tn_link *link)
{
    web_link *self = (web_link *)link;
    const tern_allocator allocator = self->allocator;
    hang_up(self);
    tern_free(&allocator, self, sizeof *self);
}

tn_link *tn_network_dial_relay(const tern_transport_desc *desc, double patience, tern_error *error)
{
    tn_address address;
    if (tn_address_parse(desc->relay, false, &address, error))
        return NULL;
    if (!emscripten_websocket_is_supported()) {
        tern_error_set(error, TERN_ERROR_UNAVAILABLE, "this browser has no WebSocket");
        return NULL;
    }
    web_link *self = tern_allocate(&desc->allocator, sizeof *self);
    if (!self) {
        tern_error_set(error, TERN_ERROR_MEMORY, "out of memory for a WebSocket");
        return NULL;
    }
    self->link = (tn_link){link_next, link_send, link_flush, link_destroy};
    self->allocator = desc->allocator;
    self->patience = patience;
    /* A secure page may open only secure sockets. */
    snprintf(self->url, sizeof self->url, "%s://%s:%u/", tn_page_is_secure() ? "wss" : "ws",
             address.name, address.port);
    if (tn_url_is_valid(self->url))
        return &self->link;
    link_destroy(&self->link);
    tern_error_set(error, TERN_ERROR_ARGUMENT, "%s is not an address", address.name);
    return NULL;
}

tern_transport *tn_network_open_direct(const tern_transport_desc *desc, tern_error *error)
{
    (void)desc;
    tern_error_set(error, TERN_ERROR_UNAVAILABLE,
                   "a browser cannot host or join by an address: it needs a relay");
    return NULL;
}
