/* The ball, and what makes it easy to follow: its size, its trail, its shadow and its impacts. */
#include "view/props.h"

#include <string.h>
#include <tern/draw.h>
#include <tern/particles.h>

#define DRAWN_RADIUS (1.75f * BALL_RADIUS)
#define TRAILING_SPEED 2.0f /* metres a second, below which a trail would only cover the ball */
#define JUMP 2.0f           /* metres in a tick that can only be the ball being fetched */

enum {
    TRAIL_POINTS = 10
};

/* Far away it is drawn larger still, so that it is never a speck. */
static float drawn_radius(tern_vec3 position)
{
    return DRAWN_RADIUS * tern_lerp(1.45f, 1, tern_clamp(position.z / COURT_LENGTH, 0, 1));
}

static void ball_look_update(const tern_step *step, void *state)
{
    (void)state;
    const Frame *frame = TERN_READ(step, Frame);
    tern_matrix *matrix = TERN_WRITE(step, tern_matrix);
    float radius = drawn_radius(frame->ball);
    tern_vec3 position = {frame->ball.x, tern_max(frame->ball.y, radius), frame->ball.z};
    if (tern_vec3_distance(position, matrix->position) > JUMP)
        tern_teleport(step->world, step->entity, position);
    matrix->position = position;
    matrix->scale = tern_vec3_make(2 * radius, 2 * radius, 2 * radius);
    TERN_WRITE(step, tern_material)->color = frame->paint.ball;
}

static const tern_component_def ball_look_def = {
    TERN_TAG("ball_look"),
    .priority = ORDER_FOLLOW,
    .needs = {TERN_READS(Frame), TERN_OWNS(tern_matrix), TERN_OWNS(tern_material)},
    .update = ball_look_update,
};

/* A pale rim, so that a high ball shows against the dark of the hall. */
static void halo_update(const tern_step *step, void *state)
{
    (void)state;
    const float lowest = 2.2f, highest = 3.4f; /* metres */
    tern_material *material = TERN_WRITE(step, tern_material);
    float height = TERN_READ(step, Frame)->ball.y;
    material->color =
        (tern_color){1, 0.97f, 0.85f, tern_clamp((height - lowest) / (highest - lowest), 0, 1)};
    material->hidden = height <= lowest;
}

static const tern_component_def halo_def = {
    TERN_TAG("halo"),
    .priority = ORDER_DRESS,
    .needs = {TERN_READS(Frame), TERN_OWNS(tern_material)},
    .update = halo_update,
};

/* Where the ball has lately been, newest first. */
typedef struct Trail {
    tern_vec3 points[TRAIL_POINTS];
    int count;
} Trail;

static void trail_add(Trail *trail, tern_vec3 point)
{
    memmove(trail->points + 1, trail->points, (TRAIL_POINTS - 1) * sizeof point);
    trail->points[0] = point;
    trail->count += trail->count < TRAIL_POINTS;
}

static tern_draw_desc streak(tern_vec3 from, tern_vec3 to, float radius, tern_color color)
{
    tern_vec3 along = tern_vec3_subtract(to, from);
    return (tern_draw_desc){
        .matrix = {tern_vec3_lerp(from, to, 0.5f),
                   tern_quat_between(TERN_UP, along),
                   {2 * radius, tern_vec3_length(along) + 1e-4f, 2 * radius}},
        .shape = TERN_MESH_CYLINDER,
        .material = {.color = color, .unlit = true},
    };
}

/* It has the colour of the striker's shirt, which also says whose turn it is. */
static void trail_draw(const tern_step *step, const Trail *trail, tern_color color)
{
    const tern_matrix *ball = TERN_READ(step, tern_matrix);
    for (int i = 0; i + 1 < trail->count; i++) {
        float left = 1 - (float)i / (TRAIL_POINTS - 1);
        tern_draw_desc desc = streak(trail->points[i + 1], trail->points[i],
                                     drawn_radius(trail->points[i]) * (0.2f + 0.55f * left),
                                     tern_color_fade(color, 0.6f * left * left + 0.05f));
        if (i == 0) { /* The newest piece rides with the ball, between ticks too. */
            tern_vec3 offset = tern_vec3_subtract(desc.matrix.position, ball->position);
            desc.entity = step->entity;
            desc.matrix.position = tern_vec3_scale(offset, 1 / ball->scale.x);
            desc.matrix.scale = tern_vec3_scale(desc.matrix.scale, 1 / ball->scale.x);
        }
        tern_draw_mesh(step->world, &desc);
    }
}

static void trail_update(const tern_step *step, void *state)
{
    Trail *trail = state;
    const Frame *frame = TERN_READ(step, Frame);
    if (frame->rally.phase == PHASE_SERVE || frame->rally.striker == NOBODY || frame->glimpse.hit ||
        tern_vec3_distance(frame->ball, trail->points[0]) > JUMP)
        trail->count = 0;
    else if (frame->glimpse.bounced)
        trail_add(trail, frame->glimpse.bounce);
    trail_add(trail, TERN_READ(step, tern_matrix)->position);
    if (trail->count > 2 && tern_vec3_length(frame->ball_velocity) > TRAILING_SPEED)
        trail_draw(step, trail, frame->paint.shirts[frame->rally.striker]);
}

static const tern_component_def Trail_def = {
    TERN_TYPE(Trail, "trail", TERN_ARRAY(Trail, points), TERN_FIELD(Trail, count)),
    .priority = ORDER_DRESS,
    .needs = {TERN_READS(Frame), TERN_READS(tern_matrix)},
    .update = trail_update,
};

/* Straight below, and larger and fainter as the ball rises: the cue for depth. */
static void ball_shadow_update(const tern_step *step, void *state)
{
    (void)state;
    tern_vec3 ball = TERN_READ(step, Frame)->ball;
    float height = tern_clamp(ball.y / COURT_FRONT_OUT, 0, 1);
    decal_place(step, ball, drawn_radius(ball) * (1.6f + 1.6f * height),
                (tern_color){0.12f, 0.06f, 0.02f, 0.75f - 0.4f * height});
}

static const tern_component_def ball_shadow_def = {
    TERN_TAG("ball_shadow"),
    .priority = ORDER_FOLLOW,
    .needs = {TERN_READS(Frame), TERN_OWNS(tern_matrix), TERN_OWNS(tern_material)},
    .update = ball_shadow_update,
};

/* A ripple where the ball last met a surface. */
typedef struct Ripple {
    tern_vec3 position, normal;
    float left; /* From 1 down to 0. */
    tern_color color;
} Ripple;

static Ripple ripple_for(const Bounce *bounce)
{
    static const tern_vec3 normals[SURFACE_COUNT] = {
        [SURFACE_FLOOR] = {0, 1, 0},  [SURFACE_FRONT] = {0, 0, 1}, [SURFACE_LEFT] = {1, 0, 0},
        [SURFACE_RIGHT] = {-1, 0, 0}, [SURFACE_BACK] = {0, 0, -1}, [SURFACE_CEILING] = {0, -1, 0},
        [SURFACE_TIN] = {0, 0, 1},
    };
    tern_vec3 normal = normals[bounce->surface];
    uint32_t color = bounce->surface == SURFACE_TIN ? 0xff3b30 : bounce->nick ? 0xffc928 : 0x39404d;
    return (Ripple){tern_vec3_add_scaled(bounce->position, normal, DECAL_LIFT - BALL_RADIUS),
                    normal, 1, tern_color_hex(color)};
}

static void ripple_update(const tern_step *step, void *state)
{
    const float seconds = 0.4f, softest = 1.5f; /* metres a second */
    Ripple *ripple = state;
    const Event *event = frame_event(TERN_READ(step, Frame), EVENT_BOUNCE);
    if (event && event->bounce.speed > softest)
        *ripple = ripple_for(&event->bounce);
    ripple->left = tern_max(0, ripple->left - step->dt / seconds);
    if (ripple->left <= 0)
        return;
    float size = 0.42f - 0.32f * ripple->left * ripple->left;
    tern_draw_mesh(step->world,
                   &(tern_draw_desc){
                       .matrix = {ripple->position,
                                  tern_quat_between(TERN_UP, ripple->normal),
                                  {size, 1, size}},
                       .shape = TERN_MESH_PLANE,
                       .material = {.color = tern_color_fade(ripple->color, 0.7f * ripple->left),
                                    .unlit = true,
                                    .two_sided = true},
                       .image = TERN_READ(step, tern_texture)->image,
                   });
}

static const tern_component_def Ripple_def = {
    TERN_TYPE(Ripple, "ripple", TERN_FIELD(Ripple, position), TERN_FIELD(Ripple, normal),
              TERN_FIELD(Ripple, left), TERN_FIELD(Ripple, color)),
    .priority = ORDER_DRESS,
    .needs = {TERN_READS(Frame), TERN_READS(tern_texture)},
    .update = ripple_update,
};

/* Sparks reward a person's perfect hit, a nick and a target hit. */
static void sparks_update(const tern_step *step, void *state)
{
    (void)state;
    const Frame *frame = TERN_READ(step, Frame);
    const Event *hit = frame_event(frame, EVENT_SHOT);
    tern_particles sparks = {.burst = 14,
                             .life = 0.3f,
                             .spread = 2.6f,
                             .drag = 5,
                             .size = 0.06f,
                             .growth = -0.8f,
                             .color = tern_color_hex(0xffc928)};
    if (hit && hit->shot.verdict == VERDICT_PERFECT && frame->players[hit->shot.side].person)
        tern_particles_burst(step->world, hit->shot.from, &sparks);
    if (frame_event(frame, EVENT_TARGET) || frame_has_nick(frame)) {
        sparks.burst = 40;
        sparks.life = 0.8f;
        sparks.velocity = tern_vec3_make(0, 3, 0);
        tern_particles_burst(step->world, frame->ball, &sparks);
    }
}

static const tern_component_def sparks_def = {
    TERN_TAG("sparks"),
    .priority = ORDER_DRESS,
    .needs = {TERN_READS(Frame)},
    .update = sparks_update,
};

void ball_spawn(const Stage *stage)
{
    tern_world *world = stage->world;
    tern_entity ball = prop_spawn_rigid(stage, (tern_rigid_desc){
                                                   .name = "ball",
                                                   .mesh.shape = TERN_MESH_SPHERE,
                                                   .material = {.gloss = 0.5f, .no_shadow = true},
                                               });
    tern_attach(world, ball, &ball_look_def, NULL);
    tern_attach(world, ball, &Trail_def, NULL);
    tern_entity halo = prop_spawn_rigid(
        stage, (tern_rigid_desc){.name = "halo",
                                 .matrix.position.z = -0.5f,
                                 .mesh = {TERN_MESH_QUAD, {1.9f, 1.9f, 1}},
                                 .material = {.unlit = true, .transparent = true},
                                 .texture.image = stage->finishes->images[FINISH_DISC]});
    tern_entity_set_parent(world, halo, ball);
    tern_attach(world, halo, &halo_def, NULL);
    tern_attach(world, prop_spawn_decal(stage, "ball shadow", FINISH_SPOT), &ball_shadow_def, NULL);

    tern_entity impacts = prop_spawn(stage, "impacts");
    TERN_SET(world, impacts, tern_texture, .image = stage->finishes->images[FINISH_RING]);
    tern_attach(world, impacts, &Ripple_def, NULL);
    tern_attach(world, impacts, &sparks_def, NULL);
}
