#include "relayed.h"

#include <signal.h>

relay_process relay;

void close_all(void)
{
    close_ends();
    ck_assert_int_eq(stop_relay(&relay, SIGTERM), 0);
}

end *open_room(void)
{
    end *host = open_end((tern_transport_desc){.relay = relay.address});
    ck_assert_str_eq(host->transport->address, "");
    RUN_UNTIL(host->transport->address[0]);
    return host;
}

end *join_room(const char *code)
{
    return open_end((tern_transport_desc){.relay = relay.address, .join = code});
}
