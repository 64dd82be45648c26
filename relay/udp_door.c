#include "udp_door.h"

/* ENet lets in this many more than the rooms do, so that those can be told why they are refused. */
#define SPARE_CONNECTIONS 8

typedef struct udp_line {
    relay_line line;
    tn_udp *udp;
    uint32_t connection;
    relay_member *member;
} udp_line;

struct udp_door {
    relay_rooms *rooms;
    tn_udp *udp;
    size_t size;
    udp_line lines[];
};

static void line_send(relay_line *line, const uint8_t *bytes, size_t size)
{
    const udp_line *self = (udp_line *)line;
    tn_udp_send(self->udp, self->connection, bytes, size);
}

static void line_close(relay_line *line, tn_close_reason reason)
{
    const udp_line *self = (udp_line *)line;
    tn_udp_close(self->udp, self->connection, reason);
}

udp_door *udp_door_open(relay_rooms *rooms, const relay_limits *limits, const tn_address *address,
                        tern_error *error)
{
    const tn_udp_desc desc = {
        .address = *address,
        .service = TN_UDP_RELAY,
        .connections = limits->connections + SPARE_CONNECTIONS,
        .connections_per_address = limits->connections_per_address + SPARE_CONNECTIONS,
        .patience = TN_HOST_PATIENCE_SECONDS,
    };
    const size_t size = sizeof(udp_door) + desc.connections * sizeof(udp_line);
    udp_door *door = tern_allocate(NULL, size);
    if (!door) {
        tern_error_set(error, TERN_ERROR_MEMORY, "out of memory for UDP connections");
        return NULL;
    }
    *door = (udp_door){rooms, tn_udp_open(&desc, error), size};
    if (door->udp)
        return door;
    udp_door_destroy(door);
    return NULL;
}

void udp_door_destroy(udp_door *door)
{
    if (!door)
        return;
    tn_udp_destroy(door->udp);
    tern_free(NULL, door, door->size);
}

const tn_udp *udp_door_socket(const udp_door *door)
{
    return door->udp;
}

void udp_door_run(udp_door *door, double now)
{
    for (tn_link_event event; tn_udp_next(door->udp, now, &event);) {
        udp_line *it = &door->lines[event.connection];
        if (event.kind == TN_LINK_OPENED) {
            const uint32_t from = tn_udp_remote_address(door->udp, event.connection);
            *it = (udp_line){{line_send, line_close}, door->udp, event.connection};
            it->member = relay_admit(door->rooms, &it->line, relay_origin_of_ipv4(from));
        } else if (it->member && event.kind == TN_LINK_MESSAGE) {
            relay_receive(door->rooms, it->member, event.bytes, event.size);
        } else if (it->member) {
            relay_leave(door->rooms, it->member);
            it->member = NULL;
        }
    }
    tn_udp_flush(door->udp);
}
