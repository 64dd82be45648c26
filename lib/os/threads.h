/* Threads. A build without them starts none, and its locks do nothing. */
#ifndef TN_OS_THREADS_H
#define TN_OS_THREADS_H

#include <tern/api.h>

/* A lock that its holder can wait on. It and tn_thread hold the platform's own. */
typedef struct tn_monitor {
    _Alignas(max_align_t) char bytes[128];
} tn_monitor;
typedef struct tn_thread {
    _Alignas(max_align_t) char bytes[16];
} tn_thread;

void tn_monitor_init(tn_monitor *monitor);
void tn_monitor_destroy(tn_monitor *monitor);
void tn_monitor_lock(tn_monitor *monitor);
void tn_monitor_unlock(tn_monitor *monitor);
/* Lets go of the lock until it is woken, which may be for no reason. */
void tn_monitor_wait(tn_monitor *monitor);
void tn_monitor_wake_all(tn_monitor *monitor);

/* How many threads can run at once: 0 in a build without them. */
unsigned tn_thread_cores(void);
bool tn_thread_start(tn_thread *thread, void *(*run)(void *argument), void *argument);
void tn_thread_join(tn_thread *thread);

#endif
