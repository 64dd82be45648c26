/* A fixture of a real relay and the native ends that use it. */
#ifndef TESTS_TRANSPORT_RELAYED_H
#define TESTS_TRANSPORT_RELAYED_H

#include "ends.h"
#include "process.h"

extern relay_process relay;

#define START_RELAY(...) ck_assert(start_relay(&relay, (const char *[]){__VA_ARGS__, NULL}))
/* Closes the ends, and checks that the relay stops cleanly. */
void close_all(void);

/* Waits for the room's code. */
end *open_room(void);
end *join_room(const char *code);

#endif
