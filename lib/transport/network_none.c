/* The network of a build without ENet. */
#include "transport/network.h"

static void refuse(tern_error *error)
{
    tern_error_set(error, TERN_ERROR_UNAVAILABLE,
                   "this Tern cannot play online: it was built without ENet (libenet-dev)");
}

tern_transport *tn_network_open_direct(const tern_transport_desc *desc, tern_error *error)
{
    (void)desc;
    refuse(error);
    return NULL;
}

tn_link *tn_network_dial_relay(const tern_transport_desc *desc, double patience, tern_error *error)
{
    (void)desc;
    (void)patience;
    refuse(error);
    return NULL;
}
