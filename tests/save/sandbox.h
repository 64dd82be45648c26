/* A small game that uses everything a world can hold, and changes it at random every tick.
 *
 * The version 1 fixtures were made with these rules, so neither they nor the types may change. */
#ifndef TESTS_SANDBOX_H
#define TESTS_SANDBOX_H

#include <tern/input.h>
#include <tern/world.h>

#define SANDBOX_RULES "sandbox 1"

typedef struct Footprint {
    int16_t depth;
    tern_vec2 where;
} Footprint;

/* A field of every kind. */
typedef struct Kit {
    bool flag;
    int8_t small;
    uint64_t large;
    double precise;
    tern_vec3 position;
    tern_quat turn;
    tern_color color;
    char label[12];
    tern_entity mate;
    tern_component watched;
    tern_data purse;
    tern_timer alarm;
    tern_random dice;
    Footprint feet[2];
    tern_list trail; /* Of Footprint. */
    int cache;       /* Transient. */
} Kit;

typedef struct Purse {
    int coins;
} Purse;

/* Outside memory. */
typedef struct Note {
    uint8_t *bytes;
    size_t size;
} Note;

typedef struct Ping {
    int strength;
    tern_entity about;
} Ping;

typedef struct Walker {
    int startups;
    uint32_t heard;
    float speed;
} Walker;

extern const tern_data_def Kit_def, Purse_def, Note_def;
extern const tern_message_def Ping_def;
extern const tern_component_def Walker_def;
extern const tern_types sandbox_types;

/* A world with the types registered and nothing in it. `allocator` may be NULL. */
tern_world *sandbox_empty(const tern_allocator *allocator);

/* A world that has played for `ticks` ticks. */
tern_world *sandbox_create(uint64_t seed, int ticks, const tern_allocator *allocator);

/* Input that depends on nothing but the tick. */
tern_input sandbox_input(uint64_t tick);

/* Runs a tick with that input. */
tern_status sandbox_tick(tern_world *world);

#endif
