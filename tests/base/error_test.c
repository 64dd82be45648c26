#include "support/test.h"
#include <stdio.h>
#include <string.h>
#include <tern/error.h>

TEST(a_message_can_be_wrapped_in_more_context)
{
    tern_error error;
    tern_error_set(&error, TERN_ERROR_IO, "disk full");
    ck_assert_int_eq(tern_error_set(&error, TERN_ERROR_FORMAT, "saving: %s", error.message),
                     TERN_ERROR_FORMAT);
    ck_assert_str_eq(error.message, "saving: disk full");
    ck_assert_int_eq(tern_error_set(NULL, TERN_ERROR_IO, "ignored"), TERN_ERROR_IO);
}

static void keep_line(void *user, tern_log_level level, const char *line)
{
    snprintf(user, TERN_ERROR_SIZE, "%d %s", level, line);
}

TEST(a_name_cannot_forge_a_line_of_the_log)
{
    char kept[TERN_ERROR_SIZE];
    tern_log_write(&(tern_log){keep_line, kept}, TERN_LOG_WARNING, "no %s", "a\nerror: \033[2J%s");
    ck_assert_str_eq(kept, "1 no a\\x0aerror: \\x1b[2J%s");
}

TEST(a_long_message_is_cut_between_characters)
{
    char text[2 * TERN_ERROR_SIZE + 1] = "";
    for (size_t i = 0; i < TERN_ERROR_SIZE; i++)
        memcpy(text + 2 * i, "é", 3);
    tern_error error;
    tern_error_set(&error, TERN_ERROR_IO, "%s", text);
    ck_assert_uint_eq(strlen(error.message), TERN_ERROR_SIZE - 2);
}

TEST(the_library_has_the_version_of_its_headers)
{
    char expected[32];
    snprintf(expected, sizeof expected, "%d.%d.%d", TERN_VERSION_MAJOR, TERN_VERSION_MINOR,
             TERN_VERSION_PATCH);
    ck_assert_str_eq(tern_version(), expected);
}
