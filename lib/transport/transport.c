#include <tern/transport.h>

void tern_transport_destroy(tern_transport *transport)
{
    if (transport && transport->destroy)
        transport->destroy(transport);
}
