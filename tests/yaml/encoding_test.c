#include "scenefile/fixture.h"

#include <iconv.h>
#include <locale.h>

TEST_FIXTURE(set_up, tear_down)

#define LINES(end) "version: 1" end "entities:" end "  é😀:" end "    drift:" end "      speed: 1.5"

static const char *const saved_forms[] = {
    LINES("\n"),
    (LINES("\r\n") "\r\n"),
    LINES("\r"),
    (LINES("  \n") " \t\n\n"),
    LINES("\n\t\n"),
    LINES(" # note\n\t# another\n"),
    "\xef\xbb\xbf" LINES("\n"),
    "%YAML 1.1\n---\n" LINES("\n") "\n...\n---\n",
    "{\"version\":1,\"entities\":{\"é😀\":{\"drift\":{\"speed\":15e-1}}}}",
    ("{\n\t\"version\": 1.0,\n\t\"entities\": [\n\t\t{\"name\": \"\\u00e9\\ud83d\\ude00\", "
     "\"drift\": {\"speed\": \"1.5\"}}\n\t]\n}\n"),
};

TEST_LOOP(a_file_loads_the_same_however_it_was_saved, TERN_COUNT(saved_forms))
{
    assert_works(try_text(saved_forms[_i]));
    ck_assert(STATE("é😀", Drift)->speed == 1.5f);
}

TEST_LOOP(utf16_loads_in_either_byte_order_with_or_without_a_mark, 4)
{
    char utf8[] = "\xef\xbb\xbf" LINES("\r\n"), utf16[256];
    char *from = utf8 + (_i & 1 ? 3 : 0), *to = utf16;
    size_t left = strlen(from), room = sizeof utf16;
    iconv_t converter = iconv_open(_i & 2 ? "UTF-16BE" : "UTF-16LE", "UTF-8");
    ck_assert_uint_eq(iconv(converter, &from, &left, &to, &room), 0);
    iconv_close(converter);
    assert_works(tern_scene_load_text(world, utf16, (size_t)(to - utf16), NULL));
    ck_assert(STATE("é😀", Drift)->speed == 1.5f);
    ck_assert(tern_scene_load_text(world, utf16, (size_t)(to - utf16) - 1, NULL));
    assert_contains(message(), "<text>:5:16: this is not valid UTF-16");
}

/* Few machines have such a locale installed, so this compiles the least that one needs. */
static void use_decimal_commas(void)
{
    put("comma.def",
        "LC_NUMERIC\ndecimal_point \",\"\nthousands_sep \".\"\ngrouping 3\nEND LC_NUMERIC\n");
    char command[1024];
    snprintf(command, sizeof command, "localedef -c -i '%s/comma.def' '%s/comma' >/dev/null 2>&1",
             folder, folder);
    ck_assert_int_ne(system(command), -1);
    setenv("LOCPATH", folder, 1);
    ck_assert_msg(setlocale(LC_NUMERIC, "comma"), "localedef made no locale");
    ck_assert_str_eq(localeconv()->decimal_point, ",");
}

TEST(a_decimal_comma_locale_changes_nothing)
{
    use_decimal_commas();
    assert_works(try_text(LINES("\n")));
    ck_assert(STATE("é😀", Drift)->speed == 1.5f);
    char text[256];
    tern_scene_text(world, text, sizeof text);
    setlocale(LC_NUMERIC, "C");
    assert_contains(text, "{speed: 1.5}");
}
