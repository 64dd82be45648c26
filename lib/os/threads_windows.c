#include "os/os.h"

#include <process.h>
#include <windows.h>

typedef struct own_monitor {
    SRWLOCK lock;
    CONDITION_VARIABLE condition;
} own_monitor;

typedef struct own_thread {
    HANDLE handle;
    void *(*run)(void *argument);
    void *argument;
} own_thread;

_Static_assert(sizeof(own_monitor) <= sizeof(tn_monitor), "a monitor holds it");
_Static_assert(sizeof(own_thread) <= sizeof(tn_thread), "a thread holds it");

void tn_monitor_init(tn_monitor *monitor)
{
    *(own_monitor *)monitor = (own_monitor){SRWLOCK_INIT, CONDITION_VARIABLE_INIT};
}

void tn_monitor_destroy(tn_monitor *monitor)
{
    (void)monitor; /* Neither part holds anything of the system's. */
}

void tn_monitor_lock(tn_monitor *monitor)
{
    AcquireSRWLockExclusive(&((own_monitor *)monitor)->lock);
}

void tn_monitor_unlock(tn_monitor *monitor)
{
    ReleaseSRWLockExclusive(&((own_monitor *)monitor)->lock);
}

void tn_monitor_wait(tn_monitor *monitor)
{
    own_monitor *own = (own_monitor *)monitor;
    SleepConditionVariableSRW(&own->condition, &own->lock, INFINITE, 0);
}

void tn_monitor_wake_all(tn_monitor *monitor)
{
    WakeAllConditionVariable(&((own_monitor *)monitor)->condition);
}

unsigned tn_thread_cores(void)
{
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return system.dwNumberOfProcessors;
}

static unsigned __stdcall enter(void *thread)
{
    const own_thread *own = thread;
    own->run(own->argument);
    return 0;
}

bool tn_thread_start(tn_thread *thread, void *(*run)(void *argument), void *argument)
{
    own_thread *own = (own_thread *)thread;
    *own = (own_thread){.run = run, .argument = argument};
    own->handle = (HANDLE)_beginthreadex(NULL, 0, enter, own, 0, NULL);
    return own->handle != NULL;
}

void tn_thread_join(tn_thread *thread)
{
    HANDLE handle = ((own_thread *)thread)->handle;
    WaitForSingleObject(handle, INFINITE);
    CloseHandle(handle);
}
