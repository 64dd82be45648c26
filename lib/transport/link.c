#include "transport/link.h"

#include "os/os.h"

#define LONGEST_GAP_SECONDS 1.0

double tn_link_clock_read(tn_link_clock *clock, tern_transport *transport)
{
    const double reading = transport->now ? transport->now(transport) : tn_clock_seconds();
    const double gap = reading - clock->last_reading;
    if (clock->started && gap > 0)
        clock->seconds += gap < LONGEST_GAP_SECONDS ? gap : LONGEST_GAP_SECONDS;
    clock->started = true;
    clock->last_reading = reading;
    return clock->seconds;
}

void tern_transport_destroy(tern_transport *transport)
{
    if (transport && transport->destroy)
        transport->destroy(transport);
}
