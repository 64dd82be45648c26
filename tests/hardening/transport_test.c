#include "sweep.h"

TEST_FIXTURE(sweep_open, sweep_close)

/* A build without ENet refuses even a good description. */
static bool has_a_network(void)
{
    tern_error error = {0};
    tern_transport_destroy(tern_transport_open(&(tern_transport_desc){"127.0.0.1:0"}, &error));
    return error.status != TERN_ERROR_UNAVAILABLE;
}

#define TRANSPORT(...) \
    NEEDED(&(tern_transport_desc){__VA_ARGS__, .allocator = stage.memory.allocator})

TEST(transports_refuse_bad_arguments)
{
    SURVIVES(tern_transport_destroy(OPTIONAL(&(tern_transport){0})));
    if (!has_a_network())
        return;
    tern_transport *host = tern_transport_open(&(tern_transport_desc){"127.0.0.1:0"}, NULL);
    ck_assert_ptr_nonnull(host);
    const char *address = host->address;
    MAKES(tern_transport_open(TRANSPORT(.host = TEXT("127.0.0.1:0")), ERROR),
          tern_transport_destroy);
    MAKES(tern_transport_open(TRANSPORT(.join = TEXT(address)), ERROR), tern_transport_destroy);
    MAKES(tern_transport_open(TRANSPORT(.relay = TEXT(address), .join = TEXT_OR_NULL("ABC123")),
                              ERROR),
          tern_transport_destroy);
    tern_transport_destroy(host);
}
