/* The way in for native games: each connection over UDP becomes a member of the rooms. */
#ifndef RELAY_UDP_DOOR_H
#define RELAY_UDP_DOOR_H

#include "rooms.h"
#include "transport/udp.h"

typedef struct udp_door udp_door;

udp_door *udp_door_open(relay_rooms *rooms, const relay_limits *limits, const tn_address *address,
                        tern_error *error);
void udp_door_destroy(udp_door *door);
const tn_udp *udp_door_socket(const udp_door *door);

/* Reads what has come, and sends what is waiting. */
void udp_door_run(udp_door *door, double now);

#endif
