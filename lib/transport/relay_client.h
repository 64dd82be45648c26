/* A host's or a guest's end of a room at a relay, over any link. */
#ifndef TN_TRANSPORT_RELAY_CLIENT_H
#define TN_TRANSPORT_RELAY_CLIENT_H

#include "transport/relay_protocol.h"

/* Joins the room with `code`, or opens one if that is NULL. It takes the link, even if it fails. */
tern_transport *tn_relay_client_create(const tern_transport_desc *desc, const tn_room_code *code,
                                       tn_link *link, tern_error *error);

#endif
