/* Check tests that register themselves: a file is a suite, and listing it in the build runs it. */
#ifndef TESTS_SUPPORT_TEST_H
#define TESTS_SUPPORT_TEST_H

#include <check.h>

/** A test, or the fixture of a file, as the macros below hand it to the runner. */
typedef struct test_entry {
    const char *file;
    const TTest *test;
    int runs;
    void (*setup)(void);
    void (*teardown)(void);
    struct test_entry *next;
} test_entry;

/** Adds an entry to those the program runs. The entry must outlive the run. */
void test_register(test_entry *entry);

/** Defines a test that runs `count` times, with `_i` counting from zero. The body follows. */
#define TEST_LOOP(name, count)                                         \
    static const TTest *name;                                          \
    __attribute__((constructor)) static void name##_register(void)     \
    {                                                                  \
        static test_entry entry = {.file = __FILE__, .runs = (count)}; \
        entry.test = name;                                             \
        test_register(&entry);                                         \
    }                                                                  \
    START_TEST(name)

/** Defines a test. The body follows. */
#define TEST(name) TEST_LOOP(name, 1)

/** Runs `before` and `after` (either may be NULL) around each test of this file. */
#define TEST_FIXTURE(before, after)                                                           \
    __attribute__((constructor)) static void register_fixture(void)                           \
    {                                                                                         \
        static test_entry entry = {.file = __FILE__, .setup = (before), .teardown = (after)}; \
        test_register(&entry);                                                                \
    }

/** Asserts that the string `text` contains `part`. */
#define assert_contains(text, part) test_assert_contains(text, part, __FILE__, __LINE__)
void test_assert_contains(const char *text, const char *part, const char *file, int line);

#endif
