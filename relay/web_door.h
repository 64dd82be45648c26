/* The way in for browsers. libwebsockets' loop is also the one place where the relay waits. */
#ifndef RELAY_WEB_DOOR_H
#define RELAY_WEB_DOOR_H

#include "rooms.h"
#include "transport/udp.h"

typedef struct web_door web_door;

/* Listens for TCP at the address and port that `udp` has. With `behind_proxy`, connections from
 * this machine say whom they are for. Fails with TERN_ERROR_IO if the port is taken. */
web_door *web_door_open(relay_rooms *rooms, const relay_limits *limits, const tn_udp *udp,
                        bool behind_proxy, tern_error *error);
void web_door_destroy(web_door *door);

/* Sleeps until there is something to do here or at `udp`, a signal comes, or a tenth of a second
 * has passed, and does what there is to do here. Returns false if it can no longer wait. */
bool web_door_run(web_door *door, double now);

#endif
