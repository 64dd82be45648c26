#include "os/os.h"

#include <pthread.h>
#include <unistd.h>

typedef struct own_monitor {
    pthread_mutex_t mutex;
    pthread_cond_t condition;
} own_monitor;

_Static_assert(sizeof(own_monitor) <= sizeof(tn_monitor), "a monitor holds it");
_Static_assert(sizeof(pthread_t) <= sizeof(tn_thread), "a thread holds it");

void tn_monitor_init(tn_monitor *monitor)
{
    *(own_monitor *)monitor = (own_monitor){PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER};
}

void tn_monitor_destroy(tn_monitor *monitor)
{
    pthread_cond_destroy(&((own_monitor *)monitor)->condition);
    pthread_mutex_destroy(&((own_monitor *)monitor)->mutex);
}

void tn_monitor_lock(tn_monitor *monitor)
{
    pthread_mutex_lock(&((own_monitor *)monitor)->mutex);
}

void tn_monitor_unlock(tn_monitor *monitor)
{
    pthread_mutex_unlock(&((own_monitor *)monitor)->mutex);
}

void tn_monitor_wait(tn_monitor *monitor)
{
    pthread_cond_wait(&((own_monitor *)monitor)->condition, &((own_monitor *)monitor)->mutex);
}

void tn_monitor_wake_all(tn_monitor *monitor)
{
    pthread_cond_broadcast(&((own_monitor *)monitor)->condition);
}

unsigned tn_thread_cores(void)
{
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    return cores < 1 ? 1 : (unsigned)cores;
}

bool tn_thread_start(tn_thread *thread, void *(*run)(void *argument), void *argument)
{
    return pthread_create((pthread_t *)thread, NULL, run, argument) == 0;
}

void tn_thread_join(tn_thread *thread)
{
    pthread_join(*(pthread_t *)thread, NULL);
}
