#include "dungeon_pilot.h"

#include "support/test.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    MONSTER_LAYER = 4,
    TICKS_A_THOUGHT = 3
};

static const char *const keys[PLAYERS][KEYS_A_PLAYER] = {
    {"a", "d", "s", "w", "space"}, {"left", "right", "down", "up", "right_ctrl"}};

void pilot_press(Pilot *pilot, const char *key, bool down)
{
    ck_assert(!tern_app_send_event(pilot->app, &(tern_event){.source = key, .value = down}));
    pilot->length += (size_t)snprintf(pilot->script + pilot->length,
                                      sizeof pilot->script - pilot->length, "%" PRIu64 ":%c%s ",
                                      tern_app_clock(pilot->app).frames + 1, down ? '+' : '-', key);
    ck_assert_uint_lt(pilot->length, sizeof pilot->script);
}

static void hold_keys(Pilot *pilot, int player, const bool wanted[KEYS_A_PLAYER])
{
    for (int i = 0; i < KEYS_A_PLAYER; i++) {
        if (wanted[i] != pilot->down[player][i])
            pilot_press(pilot, keys[player][i], wanted[i]);
        pilot->down[player][i] = wanted[i];
    }
}

void pilot_let_go(Pilot *pilot)
{
    for (int player = 0; player < PLAYERS; player++)
        hold_keys(pilot, player, (const bool[KEYS_A_PLAYER]){0});
}

/* The first of these that is still there. */
static tern_entity goal_of(tern_world *world)
{
    static const char *const goals[] = {"/level/map/key", "/level/map/door", "/level/map/ogre",
                                        "/crown"};
    tern_entity goal = TERN_NO_ENTITY;
    for (size_t i = 0; i < TERN_COUNT(goals) && TERN_IS_NULL(goal); i++)
        goal = tern_entity_find(world, TERN_NO_ENTITY, goals[i]);
    return goal;
}

/* Null if none is within `meters`. */
static tern_entity nearest_monster(tern_world *world, tern_vec3 here, float meters)
{
    tern_entity found[8], nearest = TERN_NO_ENTITY;
    size_t count =
        tern_space_within(tern_world_space(world), here, meters,
                          &(tern_filter){.mask = MONSTER_LAYER}, found, TERN_COUNT(found));
    float least = INFINITY;
    for (size_t i = 0; i < count && i < TERN_COUNT(found); i++) {
        float distance = tern_vec3_distance(here, tern_entity_position(world, found[i]));
        if (distance < least) {
            least = distance;
            nearest = found[i];
        }
    }
    return nearest;
}

static tern_vec3 way_along_route(tern_world *world, tern_entity hero, tern_entity goal)
{
    const float passed_meters = 0.3f;
    const tern_vec3 here = tern_entity_position(world, hero);
    tern_vec3 corners[2] = {here};
    tern_route route = tern_route_find(
        world, here, tern_entity_position(world, goal),
        &(tern_route_desc){.walker = hero, .radius = 0.5f, .distance = 1}, corners, 2);
    bool passed = route.count > 1 && tern_vec3_distance(here, corners[0]) < passed_meters;
    return tern_vec3_subtract(corners[passed], here);
}

static void steer_player(Pilot *pilot, tern_world *world, int player)
{
    const float sword_meters = 1.2f, leaning = 0.38f; /* The sine of half of 45 degrees. */
    const Quest *quest = quest_of(world);
    const tern_entity hero = quest->heroes[player], partner = quest->heroes[!player];
    const tern_vec3 here = tern_entity_position(world, hero);
    const tern_entity monster = nearest_monster(world, here, sword_meters);
    const bool fights = !TERN_IS_NULL(monster);
    const tern_vec3 way = tern_vec3_normalize(
        fights
            ? tern_vec3_subtract(tern_entity_position(world, monster), here)
            : way_along_route(world, hero, is_standing(world, partner) ? goal_of(world) : partner));
    const bool wanted[] = {way.x<-leaning, way.x> leaning, way.y<-leaning, way.y> leaning, fights};
    hold_keys(pilot, player, wanted);
}

void pilot_steer(Pilot *pilot)
{
    tern_world *world = tern_app_state(pilot->app, 0)->world;
    if (tern_world_ticks(world) % TICKS_A_THOUGHT == 1)
        for (int player = 0; player < PLAYERS; player++)
            steer_player(pilot, world, player);
}
