/* The time, chance and where things are kept, on Windows. */
#include "os/os.h"
#include "os/wide_path.h"

#include <bcrypt.h>
#include <mmsystem.h>

enum {
    TIMER_UNITS_PER_SECOND = 10000000,
    FINEST_PERIOD_MILLISECONDS = 1,
    HIGH_RESOLUTION_TIMER = 2, /* A flag that MinGW's older headers lack. */
};

double tn_clock_seconds(void)
{
    LARGE_INTEGER count, per_second;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&per_second);
    return (double)count.QuadPart / (double)per_second.QuadPart;
}

/* False before Windows 10 of 2018, which has no such timer. */
static bool sleep_on_fine_timer(double seconds)
{
    HANDLE timer = CreateWaitableTimerExW(NULL, NULL, HIGH_RESOLUTION_TIMER, TIMER_ALL_ACCESS);
    if (!timer)
        return false;
    const LARGE_INTEGER from_now = {.QuadPart = -(LONGLONG)(seconds * TIMER_UNITS_PER_SECOND)};
    bool slept = SetWaitableTimer(timer, &from_now, 0, NULL, NULL, FALSE) &&
                 WaitForSingleObject(timer, INFINITE) == WAIT_OBJECT_0;
    CloseHandle(timer);
    return slept;
}

/* Sleep() by itself wakes only every 15.6 ms, which is nearly a whole frame. */
void tn_sleep(double seconds)
{
    if (!(seconds > 0) || sleep_on_fine_timer(seconds))
        return;
    timeBeginPeriod(FINEST_PERIOD_MILLISECONDS);
    Sleep((DWORD)(seconds * 1e3 + 0.5));
    timeEndPeriod(FINEST_PERIOD_MILLISECONDS);
}

bool tn_entropy(void *bytes, size_t size)
{
    return BCRYPT_SUCCESS(
        BCryptGenRandom(NULL, bytes, (ULONG)size, BCRYPT_USE_SYSTEM_PREFERRED_RNG));
}

bool tn_program_folder(tern_file_path *folder)
{
    tn_wide_path program;
    if (!tn_wide_path_filled(GetModuleFileNameW(NULL, program.text, TERN_PATH_SIZE)) ||
        !tn_path_narrow(&program, folder))
        return false;
    folder->text[tn_folder_length(folder->text)] = '\0';
    return true;
}

const char tn_config_variables[] = "APPDATA";

bool tn_config_folder(tern_file_path *folder)
{
    tn_wide_path own;
    return tn_wide_path_filled(GetEnvironmentVariableW(L"APPDATA", own.text, TERN_PATH_SIZE)) &&
           tn_folder_narrow(&own, folder) && tn_path_is_absolute(folder->text);
}
