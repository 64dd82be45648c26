/* A small game: seven systems over seven types of data. Every side wraps this logic in its own
 * idiom.
 *
 * It has the shape of the public ecs_benchmark's: data of the same sizes, systems that do as much
 * arithmetic and take as many branches, fighters that differ from each other, and the same mix of
 * entities. A second mix scatters them at random, which is harder on storage that never sorts. */
#ifndef BENCH_SEVEN_H
#define BENCH_SEVEN_H

#include "bench/bench.h"

enum {
    SCREEN_WIDTH = 320,
    SCREEN_HEIGHT = 240,
    SCREEN_MARGIN = 100, /* How far above it and to its left a fighter may start. */
    USUAL_HEALTH = 8,
    REPLACED_ONE_IN = 10
};

typedef enum Team {
    NEUTRAL,
    HERO,
    MONSTER
} Team;

typedef enum Condition {
    ARRIVING,
    STANDING,
    FALLEN
} Condition;

typedef struct Place {
    float x, y;
} Place;

typedef struct Speed {
    float x, y;
} Speed;

typedef struct Mind {
    double age;
    uint32_t dice[4];
    uint32_t thoughts;
    uint32_t whim;
    bool restless;
} Mind;

typedef struct Side {
    uint32_t dice[4];
    Team team;
} Side;

typedef struct Health {
    int points;
    int most;
    Condition condition;
} Health;

typedef struct Weapon {
    int attack;
    int defence;
} Weapon;

typedef struct Sprite {
    uint8_t glyph;
} Sprite;

enum {
    PLACE,
    SPEED,
    MIND,
    SIDE,
    HEALTH,
    WEAPON,
    SPRITE,
    SEVEN
};

enum {
    FIGHTER,
    DRIFTER,
    TURRET,
    PUPPET,
    SHOT,
    CRITTER,
    CRATE,
    SORTS
};

#define BIT(type) (1U << (type))

static inline unsigned seven_types_of(unsigned sort)
{
    static const unsigned types[SORTS] = {
        BIT(SEVEN) - 1,
        BIT(PLACE) | BIT(SPEED) | BIT(MIND),
        BIT(SEVEN) - 1 - BIT(SPEED),
        BIT(SEVEN) - 1 - BIT(MIND),
        BIT(PLACE) | BIT(SPRITE) | BIT(SPEED),
        BIT(PLACE) | BIT(SPRITE) | BIT(SPEED) | BIT(MIND),
        BIT(PLACE) | BIT(SPRITE) | BIT(HEALTH),
    };
    return types[sort];
}

/* The sort of the entity that is spawned after `index` others, of `count`. */
typedef unsigned seven_mix(size_t index, size_t count);

/* Every second entity is a fighter, and in the third quarter a few of those lack a datum. */
static inline unsigned seven_alternating(size_t index, size_t count)
{
    if (index % 2)
        return DRIFTER;
    if (index % 10 || index < count / 2 || index > count / 4 * 3)
        return FIGHTER;
    return index % 11 == 0 ? TURRET : index % 13 == 0 ? PUPPET : FIGHTER;
}

/* Seven in ten are fighters, and three other sorts have a tenth each, at random. */
static inline unsigned seven_scattered(size_t index, size_t count)
{
    (void)count;
    const unsigned sort = SHOT + bench_scatter(index, 10);
    return sort < SORTS ? sort : (unsigned)FIGHTER;
}

/* What an entity starts with, of which it takes what its sort has. */
typedef struct Start {
    Place place;
    Speed speed;
    Mind mind;
    Side side;
    Health health;
    Weapon weapon;
    Sprite sprite;
} Start;

/* Speeds, minds and sprites are all alike. */
static inline Start seven_start(size_t index)
{
    const uint32_t luck = bench_scatter(~index, UINT32_MAX), tenth = luck % 10;
    const Team team = tenth == 0 ? NEUTRAL : tenth < 4 ? HERO : MONSTER;
    Start start = {{(float)(luck % (SCREEN_WIDTH + SCREEN_MARGIN)) - (float)SCREEN_MARGIN,
                    (float)((luck >> 9) % (SCREEN_HEIGHT + SCREEN_MARGIN)) - (float)SCREEN_MARGIN},
                   {1, 1},
                   {0, {1, 2, 3, 4}, 0, 12345, false},
                   {{luck, 2, 3, 4}, team},
                   {0, (int)(4 + (luck >> 18) % 8), ARRIVING},
                   {(int)(3 + (luck >> 22) % 8), (int)(2 + (luck >> 26) % 8)},
                   {'_'}};
    return start;
}

static inline const void *seven_part(const Start *start, unsigned type)
{
    static const size_t offsets[SEVEN] = {offsetof(Start, place),  offsetof(Start, speed),
                                          offsetof(Start, mind),   offsetof(Start, side),
                                          offsetof(Start, health), offsetof(Start, weapon),
                                          offsetof(Start, sprite)};
    return (const char *)start + offsets[type];
}

typedef struct Screen {
    uint8_t cells[SCREEN_HEIGHT][SCREEN_WIDTH];
} Screen;

/* Marsaglia's xorshift128. */
static inline uint32_t seven_roll(uint32_t dice[4])
{
    const uint32_t oldest = dice[0] ^ dice[0] << 11, newest = dice[3];
    dice[0] = dice[1];
    dice[1] = dice[2];
    dice[2] = newest;
    return dice[3] = newest ^ newest >> 19 ^ oldest ^ oldest >> 8;
}

static inline void seven_move(Place *place, const Speed *speed)
{
    place->x += speed->x * BENCH_DT;
    place->y += speed->y * BENCH_DT;
}

static inline void seven_think(Mind *mind)
{
    mind->age += (double)BENCH_DT;
    mind->thoughts = (mind->thoughts + 1) % 1000000;
    mind->restless = !mind->restless;
    mind->whim = seven_roll(mind->dice);
}

static inline void seven_steer(const Place *place, Speed *speed, Mind *mind)
{
    if (mind->thoughts % 10 != 0)
        return;
    const float sway = (float)(seven_roll(mind->dice) % 17) - 8;
    const float pace = (float)(seven_roll(mind->dice) % 6);
    speed->x = place->x > place->y ? sway : pace;
    speed->y = place->x > place->y ? pace : sway;
}

static inline void seven_heal(Health *health)
{
    if (health->condition == FALLEN) {
        health->points = health->most;
        health->condition = ARRIVING;
    } else if (health->points > 0) {
        health->condition = STANDING;
    } else {
        health->points = 0;
        health->condition = FALLEN;
    }
}

static inline void seven_fight(Health *health, const Weapon *weapon)
{
    const int harm = weapon->attack - weapon->defence;
    if (health->points > 0 && harm > 0)
        health->points = harm < health->points ? health->points - harm : 0;
}

static inline void seven_dress(Sprite *sprite, const Side *side, const Health *health)
{
    if (health->condition == STANDING)
        sprite->glyph = side->team == HERO ? 'H' : side->team == MONSTER ? 'M' : 'n';
    else
        sprite->glyph = health->condition == FALLEN ? '+' : '_';
}

/* It adds, so that the picture does not depend on the order. */
static inline void seven_paint(Screen *screen, const Place *place, const Sprite *sprite)
{
    const int x = (int)place->x, y = (int)place->y;
    if (x >= 0 && x < SCREEN_WIDTH && y >= 0 && y < SCREEN_HEIGHT)
        screen->cells[y][x] += sprite->glyph;
}

static inline uint64_t seven_result(const Screen *screen)
{
    uint64_t sum = 0;
    for (size_t y = 0; y < SCREEN_HEIGHT; y++)
        for (size_t x = 0; x < SCREEN_WIDTH; x++)
            sum = sum * 31 + screen->cells[y][x];
    return sum;
}

#endif
