/* How Windows writes paths: with either slash, from a drive ("C:/a") or a server ("//host/a"). */
#include "base/text.h"
#include "os/os.h"
#include "os/wide_path.h"

#include <wchar.h>

/* After these, Windows takes a path as it stands, at any length. */
static const wchar_t verbatim_drive[] = L"\\\\?\\", verbatim_server[] = L"\\\\?\\UNC\\";
static const wchar_t server[] = L"\\\\", device[] = L"\\\\.\\";

static bool is_slash(char c)
{
    return c == '/' || c == '\\';
}

static size_t drive_length(const char *path)
{
    const int letter = tn_lower_case(path[0]);
    return letter >= 'a' && letter <= 'z' && path[1] == ':' ? 2 : 0;
}

size_t tn_folder_length(const char *path)
{
    size_t length = strlen(path);
    while (length > drive_length(path) && !is_slash(path[length - 1]))
        length--;
    return length;
}

/* "/a" and "C:a" count, since no folder can be put before them. */
bool tn_path_is_absolute(const char *path)
{
    return path && (is_slash(path[0]) || drive_length(path));
}

/* What follows `start`, or NULL if the text begins otherwise. */
static const wchar_t *after(const wchar_t *start, const wchar_t *text)
{
    return wcsncmp(text, start, wcslen(start)) == 0 ? text + wcslen(start) : NULL;
}

static bool fits(size_t length)
{
    if (length >= TERN_PATH_SIZE)
        SetLastError(ERROR_FILENAME_EXCED_RANGE);
    return length < TERN_PATH_SIZE;
}

bool tn_wide_path_filled(DWORD length)
{
    return length && fits(length);
}

static bool join(const wchar_t *start, const wchar_t *rest, tn_wide_path *joined)
{
    if (!fits(wcslen(start) + wcslen(rest)))
        return false;
    wmemcpy(joined->text, start, wcslen(start));
    wmemcpy(joined->text + wcslen(start), rest, wcslen(rest) + 1);
    return true;
}

bool tn_path_widen(const char *path, tn_wide_path *wide)
{
    tn_wide_path full;
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide->text, TERN_PATH_SIZE) ||
        !tn_wide_path_filled(GetFullPathNameW(wide->text, TERN_PATH_SIZE, full.text, NULL)))
        return false;
    if (after(device, full.text) || after(verbatim_drive, full.text))
        return join(L"", full.text, wide);
    const wchar_t *host = after(server, full.text);
    return host ? join(verbatim_server, host, wide) : join(verbatim_drive, full.text, wide);
}

bool tn_path_narrow(const tn_wide_path *wide, tern_file_path *path)
{
    tn_wide_path plain;
    const wchar_t *host = after(verbatim_server, wide->text);
    const wchar_t *drive = after(verbatim_drive, wide->text);
    if (!(host ? join(server, host, &plain) : join(L"", drive ? drive : wide->text, &plain)) ||
        !WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, plain.text, -1, path->text,
                             TERN_PATH_SIZE, NULL, NULL))
        return false;
    for (char *slash = path->text; (slash = strchr(slash, '\\'));)
        *slash = '/';
    return true;
}

bool tn_folder_narrow(const tn_wide_path *wide, tern_file_path *folder)
{
    if (!tn_path_narrow(wide, folder))
        return false;
    size_t length = strlen(folder->text);
    if (length && folder->text[length - 1] == '/')
        return true;
    if (!fits(length + 1))
        return false;
    memcpy(folder->text + length, "/", sizeof "/");
    return true;
}
