/* Opening a real transport. Nothing else in the library calls this, so a static program that does
 * not either needs no ENet. */
#include "transport/network.h"
#include "transport/relay_client.h"

static tern_transport *open_through_relay(const tern_transport_desc *desc, tern_error *error)
{
    tn_room_code code;
    if (desc->join && tn_room_code_parse(desc->join, &code, error))
        return NULL;
    tn_link *link = tn_network_dial_relay(
        desc, desc->join ? TN_GUEST_PATIENCE_SECONDS : TN_HOST_PATIENCE_SECONDS, error);
    return link ? tn_relay_client_create(desc, desc->join ? &code : NULL, link, error) : NULL;
}

tern_transport *tern_transport_open(const tern_transport_desc *desc, tern_error *error)
{
    if (!desc || (desc->host != NULL) == (desc->join || desc->relay)) {
        tern_error_set(error, TERN_ERROR_ARGUMENT,
                       "a transport needs one of host, join and relay, or else relay and join");
        return NULL;
    }
    return desc->relay ? open_through_relay(desc, error) : tn_network_open_direct(desc, error);
}
