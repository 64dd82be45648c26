/* The browser's side of browser_test.c. It joins the room that the page's address names, and sends
 * every packet back, but for those that start with '!'. Those it takes as a transport to open, and
 * it answers with the new room's code or with the error. */
#include <emscripten/emscripten.h>
#include <stdio.h>
#include <string.h>
#include <tern/transport.h>

static char relay[TERN_ADDRESS_SIZE];
static tern_transport *guest, *other;
static bool answered;

static void say(const char *text)
{
    tern_packet packet = {.size = strlen(text)};
    memcpy(packet.bytes, text, packet.size);
    guest->send(guest, &packet);
}

static void obey(const char *order)
{
    tern_transport_desc desc = {.relay = relay};
    if (strcmp(order, "direct") == 0)
        desc = (tern_transport_desc){.join = relay};
    else if (strcmp(order, "bad address") == 0)
        desc.relay = "127.0.0.256:1";
    else if (strcmp(order, "host") != 0)
        desc.join = order;

    tern_error error;
    tern_transport_destroy(other);
    other = tern_transport_open(&desc, &error);
    answered = false;
    if (!other)
        say(error.message);
}

static void echo(tern_transport *transport)
{
    for (tern_packet packet; transport->receive(transport, &packet);) {
        if (transport == guest && packet.bytes[0] == '!' && packet.size < TERN_MAX_PACKET) {
            packet.bytes[packet.size] = '\0';
            obey((const char *)packet.bytes + 1);
        } else {
            transport->send(transport, &packet);
        }
    }
    transport->flush(transport);
}

static void frame(void)
{
    static unsigned frames;
    echo(guest);
    if (frames++ % 10 == 0)
        say("?"); /* So that the host learns of each new connection. */
    if (!other)
        return;
    echo(other);
    if (!answered && (other->error.status || (other->hosts && other->address[0]))) {
        say(other->error.status ? other->error.message : other->address);
        answered = true;
    }
}

int main(void)
{
    char code[16];
    if (sscanf(emscripten_run_script_string("location.hash"), "#%64[^/]/%15s", relay, code) != 2)
        return 1;
    guest = tern_transport_open(&(tern_transport_desc){.relay = relay, .join = code}, NULL);
    if (guest)
        emscripten_set_main_loop(frame, 100, false);
    return !guest;
}
