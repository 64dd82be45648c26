/* The main function of every test program: runs the registered tests, one suite per file. */
#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Only there to end a test that hangs: generous, for sanitizers on a loaded machine. */
enum {
    TIMEOUT_SECONDS = 240
};

static test_entry *entries;

/* Constructors run in no promised order, so sort by file, then line, with the fixture first. */
static int compare_entries(const test_entry *a, const test_entry *b)
{
    int by_file = strcmp(a->file, b->file);
    if (by_file != 0)
        return by_file;
    return (a->test ? a->test->line : 0) - (b->test ? b->test->line : 0);
}

void test_register(test_entry *entry)
{
    test_entry **link = &entries;
    while (*link && compare_entries(*link, entry) < 0)
        link = &(*link)->next;
    entry->next = *link;
    *link = entry;
}

void test_assert_contains(const char *text, const char *part, const char *file, int line)
{
    ck_assert_msg(text && strstr(text, part), "%s:%d: \"%s\" is not in \"%s\"", file, line, part,
                  text ? text : "(null)");
}

static const char *file_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static TCase *create_case(const test_entry *entry, const test_entry *fixture)
{
    TCase *test_case = tcase_create(entry->test->name);
    tcase_set_timeout(test_case, TIMEOUT_SECONDS);
    if (fixture)
        tcase_add_checked_fixture(test_case, fixture->setup, fixture->teardown);
    tcase_add_loop_test(test_case, entry->test, 0, entry->runs);
    return test_case;
}

/* Adds the suite of the file that `first` begins, and returns the next file's first entry. */
static const test_entry *add_suite(SRunner *runner, const test_entry *first)
{
    Suite *suite = suite_create(file_name(first->file));
    const test_entry *fixture = first->test ? NULL : first;
    const test_entry *entry = first;
    for (; entry && strcmp(entry->file, first->file) == 0; entry = entry->next)
        if (entry->test)
            suite_add_tcase(suite, create_case(entry, fixture));
    srunner_add_suite(runner, suite);
    return entry;
}

int main(void)
{
    SRunner *runner = srunner_create(NULL);
    for (const test_entry *entry = entries; entry;)
        entry = add_suite(runner, entry);

    srunner_run_all(runner, CK_ENV);
    int failed = srunner_ntests_failed(runner);
    int passed = srunner_ntests_run(runner) - failed;
    srunner_free(runner);

    printf("%d passed, %d failed\n", passed, failed);
    return failed == 0 && passed > 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
