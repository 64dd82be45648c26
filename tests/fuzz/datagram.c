/* Reads a datagram as a socket's gate does, before ENet sees it. This needs ENet. */
#include "transport/udp_gate.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const tn_datagram datagram = tn_datagram_read(data, size);
    if (datagram.kind == TN_DATAGRAM_CALL && size <= TN_CHALLENGE_SIZE)
        abort();
    if (datagram.kind == TN_DATAGRAM_CHALLENGE) {
        uint8_t again[TN_CHALLENGE_SIZE];
        tn_challenge_write(&datagram, again);
        if (size != sizeof again || memcmp(again, data, size) != 0)
            abort();
    }
    return 0;
}
