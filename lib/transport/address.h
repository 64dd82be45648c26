/* ADDRESS:PORT, as people write it. */
#ifndef TN_TRANSPORT_ADDRESS_H
#define TN_TRANSPORT_ADDRESS_H

#include <tern/error.h>

#define TN_MAX_HOST_NAME 253

typedef struct tn_address {
    char name[TN_MAX_HOST_NAME + 1]; /* A machine's name, or its IPv4 address. */
    uint16_t port;
} tn_address;

/* Looks nothing up. Port 0 is for listening only. */
tern_status tn_address_parse(const char *text, bool listens, tn_address *address,
                             tern_error *error);

#endif
