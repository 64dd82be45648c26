/* A small game: seven systems over seven types of data, on four sorts of entity that are spawned in
 * a scattered order. Every side wraps this logic in its own idiom. */
#ifndef BENCH_SEVEN_H
#define BENCH_SEVEN_H

#include "bench/bench.h"

enum {
    SCREEN_WIDTH = 128,
    SCREEN_HEIGHT = 64,
    FULL_HEALTH = 100,
    REPLACED_ONE_IN = 10
};

typedef enum Team {
    NEUTRAL,
    HERO,
    MONSTER
} Team;

typedef struct Place {
    float x, y;
} Place;

typedef struct Speed {
    float x, y;
} Speed;

typedef struct Mind {
    double age;
    uint32_t thoughts;
    uint32_t whim;
} Mind;

typedef struct Side {
    Team team;
} Side;

typedef struct Health {
    int points;
    int most;
} Health;

typedef struct Weapon {
    int attack;
    int defence;
} Weapon;

typedef struct Sprite {
    uint32_t glyph;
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
    SHOT,
    CRITTER,
    CRATE,
    SORTS
};

#define BIT(type) (1U << (type))

static inline unsigned seven_types_of(unsigned sort)
{
    const unsigned seen = BIT(PLACE) | BIT(SPRITE);
    const unsigned types[SORTS] = {BIT(SEVEN) - 1, seen | BIT(SPEED), seen | BIT(SPEED) | BIT(MIND),
                                   seen | BIT(HEALTH)};
    return types[sort];
}

/* Seven in ten are fighters, and the other sorts have a tenth each. */
static inline unsigned seven_sort_of(size_t index)
{
    uint32_t tenth = bench_scatter(index, 10);
    return tenth < SORTS ? tenth : (unsigned)FIGHTER;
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

static inline Start seven_start(size_t index)
{
    Start start = {{(float)(index % SCREEN_WIDTH), (float)(index % 61)},
                   {1, -1},
                   {0, 0, 12345},
                   {MONSTER},
                   {FULL_HEALTH, FULL_HEALTH},
                   {9, 2},
                   {'.'}};
    return start;
}

static inline const void *seven_part(const Start *start, unsigned type)
{
    const void *parts[SEVEN] = {&start->place,  &start->speed,  &start->mind,  &start->side,
                                &start->health, &start->weapon, &start->sprite};
    return parts[type];
}

typedef struct Screen {
    uint32_t cells[SCREEN_HEIGHT][SCREEN_WIDTH];
} Screen;

static inline void seven_move(Place *place, const Speed *speed)
{
    place->x += speed->x * BENCH_DT;
    place->y += speed->y * BENCH_DT;
}

static inline void seven_think(Mind *mind)
{
    mind->age += (double)BENCH_DT;
    mind->thoughts++;
    mind->whim ^= mind->whim << 13;
    mind->whim ^= mind->whim >> 17;
    mind->whim ^= mind->whim << 5;
}

static inline void seven_steer(const Place *place, Speed *speed, const Mind *mind)
{
    if (mind->thoughts % 10 != 0)
        return;
    float pace = (float)(mind->whim % 16);
    speed->x = place->x > place->y ? -pace : pace;
    speed->y = 8 - pace;
}

static inline void seven_heal(Health *health)
{
    if (health->points <= 0)
        health->points = health->most;
    else if (health->points < health->most)
        health->points++;
}

static inline void seven_fight(Health *health, const Weapon *weapon)
{
    if (weapon->attack > weapon->defence)
        health->points -= weapon->attack - weapon->defence;
}

static inline void seven_dress(Sprite *sprite, const Side *side, const Health *health)
{
    sprite->glyph = health->points <= 0 ? '+' : side->team == HERO ? '@' : 'k';
}

/* It adds, so that the picture does not depend on the order. */
static inline void seven_paint(Screen *screen, const Place *place, const Sprite *sprite)
{
    screen
        ->cells[(unsigned)(int)place->y % SCREEN_HEIGHT][(unsigned)(int)place->x % SCREEN_WIDTH] +=
        sprite->glyph;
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
