/* For a build without ENet. */
#include "support/test.h"

#include <tern/transport.h>

TEST_LOOP(a_build_without_enet_says_so, 2)
{
    const tern_transport_desc descs[] = {{.host = "127.0.0.1:0"}, {.relay = "127.0.0.1:1"}};
    tern_error error;
    ck_assert_ptr_null(tern_transport_open(&descs[_i], &error));
    ck_assert_int_eq(error.status, TERN_ERROR_UNAVAILABLE);
    assert_contains(error.message, "without ENet");
}
