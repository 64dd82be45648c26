#include "os/os.h"

void tn_monitor_init(tn_monitor *monitor)
{
    (void)monitor;
}

void tn_monitor_destroy(tn_monitor *monitor)
{
    (void)monitor;
}

void tn_monitor_lock(tn_monitor *monitor)
{
    (void)monitor;
}

void tn_monitor_unlock(tn_monitor *monitor)
{
    (void)monitor;
}

void tn_monitor_wait(tn_monitor *monitor)
{
    (void)monitor;
}

void tn_monitor_wake_all(tn_monitor *monitor)
{
    (void)monitor;
}

unsigned tn_thread_cores(void)
{
    return 0;
}

bool tn_thread_start(tn_thread *thread, void *(*run)(void *argument), void *argument)
{
    (void)thread, (void)run, (void)argument;
    return false;
}

void tn_thread_join(tn_thread *thread)
{
    (void)thread;
}
