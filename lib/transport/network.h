/* What a build's network gives to tern_transport_open(). The build chooses one of network_enet.c,
 * network_browser.c and network_none.c. */
#ifndef TN_TRANSPORT_NETWORK_H
#define TN_TRANSPORT_NETWORK_H

#include "transport/link.h"

/* A host's or a guest's end, with no relay between them. */
tern_transport *tn_network_open_direct(const tern_transport_desc *desc, tern_error *error);

/* A link to `desc->relay`, which gives a connection up after `patience` seconds of silence. */
tn_link *tn_network_dial_relay(const tern_transport_desc *desc, double patience, tern_error *error);

#endif
