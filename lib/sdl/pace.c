/* Vertical sync may be ignored, and SDL may report a rate that is too low, or none. Both show as
 * frames that come sooner than the reported rate allows. A short trial tells them apart: some
 * frames run free, and as many are delayed a little. Only vertical sync takes up the delay, so that
 * the frames stay as long as they were. */
#include "sdl/pace.h"

#include <stdbool.h>
#include <tern/api.h>

enum {
    FALLBACK_REFRESH_RATE = 60,
    MILLISECONDS = 1000,
    TRIAL_DELAY_MS = 1
};

/* A frame shorter than this share of a refresh was not held back by it. */
static const double unsynced_share = 0.75;

static double seconds_since(uint64_t count)
{
    return (double)(SDL_GetPerformanceCounter() - count) / (double)SDL_GetPerformanceFrequency();
}

/* Another display, or another mode, needs another trial. */
static void follow_display(tn_pace *pace, SDL_Window *window)
{
    SDL_DisplayMode mode;
    int display = SDL_GetWindowDisplayIndex(window);
    bool known = display >= 0 && SDL_GetCurrentDisplayMode(display, &mode) == 0;
    double reported =
        1.0 / (known && mode.refresh_rate > 0 ? mode.refresh_rate : FALLBACK_REFRESH_RATE);
    if (display != pace->display || reported != pace->reported)
        *pace = (tn_pace){pace->last, display, reported};
}

static int compare_lengths(const void *a, const void *b)
{
    const double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

static double median_of(double lengths[TN_TRIAL_FRAMES])
{
    SDL_qsort(lengths, TN_TRIAL_FRAMES, sizeof *lengths, compare_lengths);
    return lengths[TN_TRIAL_FRAMES / 2];
}

static void run_trial_frame(tn_pace *pace)
{
    if (pace->tried >= TN_TRIAL_FRAMES)
        SDL_Delay(TRIAL_DELAY_MS);
    pace->lengths[pace->tried++] = seconds_since(pace->last);
    if (pace->tried < (int)TERN_COUNT(pace->lengths))
        return;
    double free = median_of(pace->lengths), delayed = median_of(pace->lengths + TN_TRIAL_FRAMES);
    if (delayed - free < 0.5 * TRIAL_DELAY_MS / MILLISECONDS)
        pace->measured = SDL_min(free, pace->reported);
}

static void hold_back(tn_pace *pace)
{
    double refresh = pace->measured > 0 ? pace->measured : pace->reported;
    double elapsed = seconds_since(pace->last);
    if (elapsed >= refresh * unsynced_share)
        return;
    if (pace->tried < (int)TERN_COUNT(pace->lengths) && SDL_GL_GetSwapInterval() != 0)
        run_trial_frame(pace);
    else
        SDL_Delay((Uint32)((refresh - elapsed) * MILLISECONDS));
}

double tn_pace_wait(tn_pace *pace, SDL_Window *window)
{
    follow_display(pace, window);
    double elapsed = pace->reported;
    if (pace->last) {
        hold_back(pace);
        elapsed = seconds_since(pace->last);
    }
    pace->last = SDL_GetPerformanceCounter();
    return elapsed;
}
