/* A real tern-relay, at a free port of loopback. It is found in $top_builddir, or else here. */
#ifndef TESTS_TRANSPORT_PROCESS_H
#define TESTS_TRANSPORT_PROCESS_H

#include <sys/types.h>
#include <tern/transport.h>

typedef struct relay_process {
    pid_t id;
    char address[TERN_ADDRESS_SIZE];
} relay_process;

/* Returns once it is listening, or false if it did not start. `options` ends with NULL. */
bool start_relay(relay_process *relay, const char *const *options);
/* Signals it, and returns its exit status, or -1 if the signal killed it. */
int stop_relay(relay_process *relay, int signal_number);

#endif
