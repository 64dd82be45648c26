/* Windows' own ways with files: drives, backslashes, files that are in use, and APPDATA. */
#include "save/harness.h"

#include <stdio.h>
#include <string.h>
#include <tern/tern.h>
#include <windows.h>

TEST_FIXTURE(enter_empty_folder, leave_empty_folder)

static HANDLE hold(const wchar_t *name, DWORD access, DWORD sharing)
{
    HANDLE handle = CreateFileW(name, access, sharing, NULL, OPEN_ALWAYS, 0, NULL);
    ck_assert(handle != INVALID_HANDLE_VALUE);
    return handle;
}

static tern_file_path with_backslashes(const char *before, const char *name)
{
    tern_file_path path;
    snprintf(path.text, sizeof path.text, "%s%s/%s", before, test_folder(), name);
    for (char *slash = path.text; (slash = strchr(slash, '/'));)
        *slash = '\\';
    return path;
}

TEST(a_name_in_utf8_is_that_name_to_windows)
{
    tern_error error;
    write_text("счёт 得点 🏆.txt", "1");
    ck_assert(GetFileAttributesW(L"счёт 得点 🏆.txt") != INVALID_FILE_ATTRIBUTES);
    ck_assert_int_eq(tern_file_write("caf\xe9", "x", 1, &error), TERN_ERROR_IO);
    assert_contains(error.message, "not UTF-8");
    ck_assert_int_eq(count_files(), 1);
}

TEST(every_way_of_writing_a_path_reaches_the_same_file)
{
    test_make_folder("inner");
    write_text(with_backslashes("", "inner/file").text, "first");
    assert_file_holds("inner/file", "first");
    write_text(with_backslashes("\\\\?\\", "inner/file").text, "second");
    assert_file_holds("inner\\..\\INNER/file", "second");
    assert_file_holds(with_backslashes("", "inner/file").text + strlen("C:"), "second");
    char on_drive[] = "?:inner\\file";
    on_drive[0] = test_folder()[0];
    write_text(on_drive, "third");
    assert_file_holds("inner/file", "third");
    ck_assert_int_eq(count_files(), 1);
}

TEST(a_path_may_be_longer_than_max_path)
{
    char program[201] = "", file[201] = "";
    memset(program, 'p', sizeof program - 1);
    memset(file, 'f', sizeof file - 1);
    tern_file_path path;
    test_set_variable("APPDATA", test_folder());
    ck_assert_int_eq(tern_config_path(program, file, &path, NULL), TERN_OK);
    ck_assert_uint_gt(strlen(path.text), MAX_PATH);
    write_text(path.text, "old");
    write_text(path.text, "new");
    assert_file_holds(path.text, "new");
}

TEST(a_scene_named_with_backslashes_finds_the_files_beside_it)
{
    test_make_folder("levels");
    write_text("levels/one.yaml", "version: 1\n");
    write_text("levels/beside.txt", "x");
    tern_world *world = tern_world_create(NULL, NULL);
    tern_file_path found;
    assert_ok(world, tern_scene_load(world, with_backslashes("", "levels/one.yaml").text, NULL));
    ck_assert_int_eq(tern_file_find(world, "beside.txt", &found, NULL), TERN_OK);
    assert_file_holds(found.text, "x");
    tern_world_destroy(world);
}

TEST(a_path_from_a_drive_is_not_looked_for_in_the_data_folders)
{
    tern_file_path found;
    tern_error error;
    ck_assert_int_eq(tern_file_find(NULL, "C:\\absent", &found, &error), TERN_ERROR_NOT_FOUND);
    ck_assert_str_eq(error.message, "C:\\absent: no such file; tried C:\\absent");
}

TEST(the_config_folder_is_made_under_appdata)
{
    tern_file_path path, expected;
    tern_error error;
    test_set_variable("APPDATA", with_backslashes("", "Данные/Roaming/").text);
    ck_assert_int_eq(tern_config_path("demo", "a.save", &path, NULL), TERN_OK);
    snprintf(expected.text, sizeof expected.text, "%s/Данные/Roaming/demo/a.save", test_folder());
    ck_assert_str_eq(path.text, expected.text);
    write_text(path.text, "kept");
    assert_file_holds("Данные/Roaming/demo/a.save", "kept");

    ck_assert_int_eq(tern_config_path("demo", "a\\..\\..\\b", &path, NULL), TERN_ERROR_ARGUMENT);
    ck_assert_int_eq(tern_config_path("C:demo", "a", &path, NULL), TERN_ERROR_ARGUMENT);
    test_set_variable("APPDATA", expected.text);
    ck_assert_int_eq(tern_config_path("demo", "a", &path, &error), TERN_ERROR_IO);
    assert_contains(error.message, "cannot make the folder of");
    test_set_variable("APPDATA", NULL);
    ck_assert_int_eq(tern_config_path("demo", "a", &path, &error), TERN_ERROR_NOT_FOUND);
    assert_contains(error.message, "set APPDATA");
}

TEST(a_file_that_another_program_holds_is_kept)
{
    tern_error error;
    write_text("file", "old");
    HANDLE held = hold(L"file", GENERIC_READ, FILE_SHARE_READ);
    ck_assert_int_eq(tern_file_write("file", "new", 3, &error), TERN_ERROR_IO);
    ck_assert_str_eq(error.message, "cannot write file: it is in use");
    CloseHandle(held);
    assert_file_holds("file", "old");
    ck_assert_int_eq(count_files(), 1);
}

TEST(a_read_only_file_is_kept)
{
    tern_error error;
    write_text("file", "old");
    ck_assert(SetFileAttributesW(L"file", FILE_ATTRIBUTE_READONLY));
    ck_assert_int_eq(tern_file_write("file", "new", 3, &error), TERN_ERROR_IO);
    assert_contains(error.message, "Permission denied");
    assert_file_holds("file", "old");
    ck_assert_int_eq(count_files(), 1);
}

TEST(a_draft_is_left_alone_while_it_is_written_and_removed_once_it_is_abandoned)
{
    HANDLE draft = hold(L".tern-0.tmp", GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_DELETE);
    write_text("file", "a");
    CloseHandle(draft);
    ck_assert_int_eq(count_files(), 2);
    write_text("file", "b");
    ck_assert_int_eq(count_files(), 1);
}

TEST(a_device_is_written_to_and_not_replaced)
{
    write_text("NUL", "lost");
    ck_assert_int_eq(count_files(), 0);
}

TEST(live_code_says_that_it_is_not_available)
{
    char name[] = "tern-live", file[] = "game.dll";
    write_text(file, "code");
    ck_assert(freopen("said", "wb", stderr));
    ck_assert_int_eq(tern_live_main(2, (char *[]){name, file, NULL}, NULL), 1);
    ck_assert(freopen("NUL", "wb", stderr));
    tern_bytes said = contents_of("said");
    *(char *)tern_bytes_extend(&said, 1) = '\0';
    assert_contains((const char *)said.data, "live code is not available on this platform");
    tern_bytes_free(&said);
}
