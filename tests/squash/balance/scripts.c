#include "scripts.h"

#include "sim/ground.h"

#include <string.h>

/* Lob when stretched at the front. Go short when there is time and the opponent is behind, and
 * otherwise deep. Either way, hit to the side that they have left. */
static Choice choose_by_position(const Pilot *pilot, const Sight *sight, const PlayerState *self)
{
    (void)pilot;
    const float looking_ahead = 0.3f, running = 3; /* Seconds, and metres a second. */
    tern_vec3 ball = sight->marker;
    tern_vec3 opponent =
        tern_vec3_add_scaled(sight->opponent, sight->opponent_velocity, looking_ahead);
    Line away = opponent.x * side_of(ball.x) > 0.1f ? LINE_ACROSS : LINE_TIGHT;
    bool stretched = ground_distance(self->position, ball) - running * self->chance->seconds > 1;
    if (stretched)
        return (Choice){ball.z < 4.5f ? STROKE_LOB : STROKE_DRIVE, away, 0.8f};
    if (ball.z < 6.5f && opponent.z > tern_max(ball.z, COURT_SHORT_LINE - 0.3f))
        return (Choice){ball.y > 0.7f ? STROKE_KILL : STROKE_DROP, away, 0.8f};
    return (Choice){STROKE_DRIVE, away, 0.9f};
}

static Choice choose_from_mix(const Pilot *pilot, const Sight *sight, const PlayerState *self)
{
    (void)self;
    const struct MixZone *zone = &pilot->script->mix->zones[sight->marker.z > COURT_SHORT_LINE];
    float mark = pilot->dice;
    for (Stroke stroke = 0; stroke < STROKE_COUNT; stroke++) {
        for (Line line = 0; line < LINE_COUNT; line++) {
            mark -= zone->odds[stroke][line];
            if (mark < 0)
                return (Choice){stroke, line, zone->power};
        }
    }
    return (Choice){STROKE_DRIVE, LINE_TIGHT, zone->power};
}

const Script scripts[SCRIPT_COUNT] = {
    {"drive", .only = {STROKE_DRIVE, LINE_TIGHT, 0.9f}},
    {"cross", .only = {STROKE_DRIVE, LINE_ACROSS, 0.9f}},
    {"drop", .only = {STROKE_DROP, LINE_TIGHT, 0.2f}},
    {"lob", .only = {STROKE_LOB, LINE_ACROSS, 0.6f}},
    {"boast", .only = {STROKE_BOAST, LINE_SAFE, 0.6f}},
    {"kill", .only = {STROKE_KILL, LINE_TIGHT, 0.9f}},
    {"tactical", choose_by_position, .pounces = true},
    {"still", .only = {STROKE_DRIVE, LINE_SAFE, 1}, GAIT_STILL},
    {"mash", .gait = GAIT_STILL, .mashes = true},
    {"block", .only = {STROKE_DRIVE, LINE_TIGHT, 0.9f}, GAIT_BLOCK},
};

const Script *script_named(const char *name)
{
    for (const Script *script = scripts; script < scripts + SCRIPT_COUNT; script++)
        if (strcmp(script->name, name) == 0)
            return script;
    return NULL;
}

Script script_mixing(const Mix *mix)
{
    return (Script){"mix", choose_from_mix, .eagerness = mix->eagerness, .mix = mix};
}
