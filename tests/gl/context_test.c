/* With no fixture, and so with no context. */
#include "support/test.h"
#include <tern/renderer.h>

TEST(a_renderer_needs_a_current_context)
{
    tern_error error;
    ck_assert_ptr_null(tern_renderer_create(NULL, &error));
    ck_assert_int_eq(error.status, TERN_ERROR_UNAVAILABLE);
    assert_contains(error.message, "context");
}
