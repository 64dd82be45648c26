/* Plays a match in which the bytes forge packets, and garble true ones, in either direction.
 *
 * Each step is a byte of flags, a length and that many bytes. A forged packet is given the link's
 * key, so that it is read. */
#include <stdlib.h>
#include <string.h>
#include <tern/tern.h>

enum {
    FROM_GUEST = 1,
    GARBLES = 2,
    TICKS_SHIFT = 5,
    KEY_AT = 1,
    KEY_SIZE = 4,
    MOST_STEPS = 24
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void (*true_send)(tern_transport *transport, const tern_packet *packet);
static uint8_t key[KEY_SIZE];
static struct {
    const uint8_t *bytes;
    size_t size;
} garble[2];

/* Pairs of a place and a byte change the next packet. */
static void send_garbled(tern_transport *transport, const tern_packet *packet)
{
    tern_packet copy = *packet;
    const int side = !transport->hosts;
    memcpy(key, copy.bytes + KEY_AT, KEY_SIZE);
    for (size_t i = 0; i + 1 < garble[side].size; i += 2)
        copy.bytes[garble[side].bytes[i] % copy.size] ^= garble[side].bytes[i + 1];
    garble[side].size = 0;
    true_send(transport, &copy);
}

static void forge(tern_transport *transport, const uint8_t *bytes, size_t size)
{
    tern_packet packet = {{transport->hosts}, size + KEY_SIZE, {bytes[0]}};
    memcpy(packet.bytes + KEY_AT, key, KEY_SIZE);
    memcpy(packet.bytes + KEY_AT + KEY_SIZE, bytes + 1, size - 1);
    true_send(transport, &packet);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    tern_virtual_network *network = tern_virtual_network_create(1, NULL, NULL);
    tern_world *worlds[2];
    tern_transport *ends[2];
    tern_net *nets[2];
    memset(garble, 0, sizeof garble);
    for (int side = 0; side < 2; side++) {
        worlds[side] = tern_world_create(NULL, NULL);
        TERN_SET(worlds[side], tern_spawn(worlds[side], "player"), tern_controller, 1);
        ends[side] = tern_virtual_network_open(network, side == 0, NULL);
        true_send = ends[side]->send;
        ends[side]->send = send_garbled;
        nets[side] = tern_net_create(worlds[side], ends[side],
                                     &(tern_net_desc){.check_interval = 2, .state_limit = 1 << 20});
    }
    for (int step = 0; step < MOST_STEPS && size > 2; step++) {
        const int flags = data[0], side = flags & FROM_GUEST;
        const size_t length = data[1] < size - 2 ? data[1] : size - 2;
        if (flags & GARBLES) {
            garble[side].bytes = data + 2;
            garble[side].size = length;
        } else if (length > 0) {
            forge(ends[side], data + 2, length);
        }
        for (int tick = 0; tick <= flags >> TICKS_SHIFT; tick++) {
            tern_virtual_network_advance(network, 0.05);
            for (int each = 0; each < 2; each++)
                tern_net_tick(nets[each], &(tern_controls){.held = (uint32_t)tick});
        }
        data += 2 + length;
        size -= 2 + length;
    }
    for (int side = 0; side < 2; side++) {
        tern_net_info info = tern_net_describe(nets[side]);
        if (info.confirmed > info.tick || info.player >= TERN_MAX_PLAYERS)
            abort();
        tern_net_destroy(nets[side]);
        tern_world_destroy(worlds[side]);
    }
    tern_virtual_network_destroy(network);
    return 0;
}
