/* Circles on the floor: where the ball becomes playable, when to let go, and the target. */
#include "view/props.h"

#include <tern/draw.h>

#define MARKER_RADIUS 0.26f

/* The chance that a person has at the ball, if they are to be shown it. */
static const Chance *shown_chance(const tern_step *step)
{
    const Frame *frame = TERN_READ(step, Frame);
    if (!TERN_READ(step, Direction)->aids || frame->rally.phase != PHASE_RALLY)
        return NULL;
    for (int side = 0; side < SIDES; side++)
        if (frame->players[side].person && frame->players[side].chance.open)
            return &frame->players[side].chance;
    return NULL;
}

/* Until the moment comes, it is blue, or with two people the colour of its owner's shirt. */
static tern_color chance_color(const tern_step *step, const Chance *chance)
{
    if (!chance->reachable)
        return tern_color_hex(0x3a3d44);
    bool now = fabsf(chance->seconds - SWING_SECONDS) <= CLEAN_WINDOW;
    const Frame *frame = TERN_READ(step, Frame);
    if (now || !frame->players[0].person || !frame->players[1].person)
        return tern_color_hex(now ? 0x00b84a : 0x0a5cd6);
    return frame->paint.shirts[chance == &frame->players[1].chance];
}

/* A stem rises from the marker to a ball that will be volleyed. */
static void draw_stem(const tern_step *step, const Chance *chance)
{
    const float width = 0.025f;
    tern_vec3 ball = chance->ball;
    tern_draw_mesh(
        step->world,
        &(tern_draw_desc){.matrix = {{ball.x, ball.y / 2, ball.z}, .scale = {width, ball.y, width}},
                          .shape = TERN_MESH_CYLINDER,
                          .material = {.color = tern_color_fade(chance_color(step, chance), 0.55f),
                                       .unlit = true}});
}

static void marker_update(const tern_step *step, void *state)
{
    (void)state;
    const Chance *chance = shown_chance(step);
    if (chance)
        decal_place(step, chance->ball, MARKER_RADIUS,
                    tern_color_fade(chance_color(step, chance), 0.9f));
    else
        TERN_WRITE(step, tern_material)->hidden = true;
    if (chance && chance->volley)
        draw_stem(step, chance);
}

/* It closes on the marker, and meets it at the moment to let go. */
static void timing_ring_update(const tern_step *step, void *state)
{
    (void)state;
    const float lead_seconds = 0.9f, widest = 0.75f;
    const Chance *chance = shown_chance(step);
    if (!chance) {
        TERN_WRITE(step, tern_material)->hidden = true;
        return;
    }
    float wait = tern_clamp((chance->seconds - SWING_SECONDS) / lead_seconds, 0, 1);
    decal_place(step, chance->ball, MARKER_RADIUS * 1.15f + widest * wait,
                tern_color_fade(chance_color(step, chance), 1 - 0.65f * wait));
}

static void target_update(const tern_step *step, void *state)
{
    (void)state;
    const Target *target = &TERN_READ(step, Frame)->target;
    float pulse = 0.9f + 0.1f * sinf(5 * (float)step->tick * step->dt);
    decal_place(step, target->centre, tern_max(target->radius, 0.01f),
                tern_color_fade(tern_color_hex(0x008a78), target->radius > 0 ? pulse : 0));
}

#define CIRCLE_DEF(label, function)                                                   \
    {                                                                                 \
        TERN_TAG(label), .priority = ORDER_FOLLOW, .update = (function),              \
                         .needs = {TERN_READS(Frame), TERN_READS(Direction),          \
                                   TERN_OWNS(tern_matrix), TERN_OWNS(tern_material)}, \
    }

static const tern_component_def marker_def = CIRCLE_DEF("marker", marker_update);
static const tern_component_def timing_ring_def = CIRCLE_DEF("timing_ring", timing_ring_update);
static const tern_component_def target_def = CIRCLE_DEF("target_ring", target_update);

void markers_spawn(const Stage *stage)
{
    tern_world *world = stage->world;
    tern_attach(world, prop_spawn_decal(stage, "target", FINISH_RING), &target_def, NULL);
    tern_attach(world, prop_spawn_decal(stage, "marker", FINISH_DISC), &marker_def, NULL);
    tern_attach(world, prop_spawn_decal(stage, "timing", FINISH_RING), &timing_ring_def, NULL);
}
