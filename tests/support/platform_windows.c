#include "support/platform.h"

#include <check.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>
#include <windows.h>

enum {
    PATH_SIZE = 1024
};

typedef struct wide {
    wchar_t text[PATH_SIZE];
} wide;

static wide folder, folder_before;
static char narrow_folder[PATH_SIZE];

static wide widen(const char *text)
{
    wide made;
    ck_assert(MultiByteToWideChar(CP_UTF8, 0, text, -1, made.text, PATH_SIZE));
    return made;
}

void enter_empty_folder(void)
{
    static unsigned count;
    wide temporary;
    ck_assert(GetTempPathW(PATH_SIZE, temporary.text));
    _snwprintf(folder.text, PATH_SIZE, L"%lstern игра 遊戯 🎾 %lu-%u", temporary.text,
               GetCurrentProcessId(), count++);
    ck_assert(
        GetCurrentDirectoryW(PATH_SIZE, folder_before.text) &&
        CreateDirectoryW(folder.text, NULL) && SetCurrentDirectoryW(folder.text) &&
        WideCharToMultiByte(CP_UTF8, 0, folder.text, -1, narrow_folder, PATH_SIZE, NULL, NULL));
    for (char *slash = narrow_folder; (slash = strchr(slash, '\\'));)
        *slash = '/';
}

/* Returns how many entries a folder holds. */
static int visit_entries(const wchar_t *place, bool removing)
{
    wide path;
    WIN32_FIND_DATAW entry;
    int count = 0;
    _snwprintf(path.text, PATH_SIZE, L"%ls\\*", place);
    HANDLE listing = FindFirstFileW(path.text, &entry);
    ck_assert(listing != INVALID_HANDLE_VALUE);
    do {
        if (wcscmp(entry.cFileName, L".") == 0 || wcscmp(entry.cFileName, L"..") == 0)
            continue;
        count++;
        _snwprintf(path.text, PATH_SIZE, L"%ls\\%ls", place, entry.cFileName);
        if (removing && entry.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) {
            visit_entries(path.text, true);
            RemoveDirectoryW(path.text);
        } else if (removing) {
            SetFileAttributesW(path.text, FILE_ATTRIBUTE_NORMAL);
            DeleteFileW(path.text);
        }
    } while (FindNextFileW(listing, &entry));
    FindClose(listing);
    return count;
}

void leave_empty_folder(void)
{
    wide any_length;
    _snwprintf(any_length.text, PATH_SIZE, L"\\\\?\\%ls", folder.text);
    visit_entries(any_length.text, true);
    ck_assert(SetCurrentDirectoryW(folder_before.text) && RemoveDirectoryW(folder.text));
}

const char *test_folder(void)
{
    return narrow_folder;
}

int count_files(void)
{
    return visit_entries(folder.text, false);
}

void test_make_folder(const char *path)
{
    ck_assert(CreateDirectoryW(widen(path).text, NULL));
}

void test_set_variable(const char *name, const char *value)
{
    const wide wide_name = widen(name), wide_value = widen(value ? value : "");
    ck_assert_int_eq(_wputenv_s(wide_name.text, wide_value.text), 0);
}

uintptr_t test_thread(void)
{
    return GetCurrentThreadId();
}

void test_nap(int milliseconds)
{
    Sleep((DWORD)milliseconds);
}
