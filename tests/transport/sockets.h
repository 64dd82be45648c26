/* POSIX sockets, for the tests that go under a transport. */
#ifndef TESTS_TRANSPORT_SOCKETS_H
#define TESTS_TRANSPORT_SOCKETS_H

#include <netinet/in.h>
#include <tern/transport.h>

/* A plain socket at a free port of 127.0.0.1, and the same place as text. */
int open_socket(int type, char address[TERN_ADDRESS_SIZE]);
struct sockaddr_in place_of(const char *address);

#endif
