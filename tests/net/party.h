/* Machines on a virtual network, playing a small game in which every input counts for ever. */
#ifndef TESTS_NET_PARTY_H
#define TESTS_NET_PARTY_H

#include "support/allocator.h"
#include "support/test.h"

#include <tern/tern.h>

enum {
    FIRE,
    PRESENT
};

enum {
    MOST_MACHINES = 8,
    SECOND = 60,
    MOST_TICKS = 8192
};

typedef struct Runner {
    uint32_t shots, ticks_present;
    uint64_t history;
    tern_vec3 position;
} Runner;

extern const tern_data_def Runner_def;
extern const tern_types party_types;

typedef struct machine {
    tern_world *world;
    tern_net *net;
    tern_tick_hooks hooks;
    tern_controls controls;
    tern_random whim;
    bool idle, frozen; /* It presses nothing; it does not run at all. */
    float speed;       /* Of its clock. */
    double owed;
    uint32_t shots;              /* That it has pressed for. */
    uint64_t hashes[MOST_TICKS]; /* After each tick's last run. */
    uint64_t final[MOST_TICKS];  /* As they were when the tick was first said to be confirmed. */
} machine;

extern tern_virtual_network *network;
extern machine *machines[MOST_MACHINES];
extern test_allocator party_memory;
extern char party_warning[TERN_ERROR_SIZE]; /* The last that any world has logged. */

/* 150 ms there and back, 30 ms of jitter, and some packets lost or repeated. */
extern const tern_network_conditions rough;

/* For TEST_FIXTURE(). They also make a folder to work in, and remove it. */
void party_open(void);
void party_close(void);

void party_set(tern_network_conditions conditions);
tern_world *party_world(void);

/* Starts a machine, of which 0 is the host, with a new world, or with this one. */
machine *party_start(int index, tern_net_desc desc);
machine *party_start_in(int index, tern_world *world, tern_transport *transport,
                        tern_net_desc desc);

/* Ends one with no word to the others. */
void party_kill(int index);

/* Runs all for so many sixtieths of a second, each at its own pace. */
void party_run(int ticks);

tern_net_info info_of(int index);
const char *error_of(int index);
const Runner *runner_of(int index, int player);

/* Asserts that two machines agree on every tick that both have confirmed, and that neither has
 * changed one since. Returns how many those are. */
int assert_agreement(int first, int second);

#endif
