/* An athlete: an animator writes a Motion, a puppet poses the Figure from it, and a wardrobe
 * colours the figure and fades it when it hides the ball. */
#include "view/animator.h"
#include "view/figure.h"

typedef struct Puppet {
    int side;
} Puppet;

static void puppet_update(const tern_step *step, void *state)
{
    const Look *look = &TERN_READ(step, Frame)->players[((Puppet *)state)->side].look;
    const float jump = 1.5f; /* metres in a tick that can only be a cut */
    const Figure *figure = TERN_READ(step, Figure);
    BonePose poses[BONE_COUNT];
    (look->left_handed ? pose_solve_left_handed : pose_solve)(TERN_READ(step, Motion), poses);
    for (Bone bone = 0; bone < BONE_COUNT; bone++) {
        tern_matrix *matrix = TERN_EDIT(step->world, figure->bones[bone], tern_matrix);
        if (tern_vec3_distance(matrix->position, poses[bone].position) > jump)
            tern_teleport(step->world, figure->bones[bone], poses[bone].position);
        matrix->position = poses[bone].position;
        matrix->rotation = poses[bone].rotation;
        matrix->scale = figure_scale(bone, look);
    }
}

static const tern_component_def Puppet_def = {
    TERN_TYPE(Puppet, "puppet", TERN_FIELD(Puppet, side)),
    .priority = ORDER_DRESS,
    .needs = {TERN_READS(Frame), TERN_READS(Motion), TERN_READS(Figure)},
    .update = puppet_update,
};

typedef struct Wardrobe {
    int side;
    tern_entity camera;
    float faded; /* From 0 to 1. */
} Wardrobe;

/* Whether someone who stands at `feet` is in the line of sight from `eye` to `point`. */
static bool hides(tern_vec3 feet, tern_vec3 eye, tern_vec3 point)
{
    const float half_width = 0.36f, height = 1.8f, depth = 0.5f;
    if (point.z > feet.z - depth || eye.z < feet.z)
        return false;
    tern_vec3 crossing = tern_vec3_lerp(eye, point, (eye.z - feet.z) / (eye.z - point.z));
    return fabsf(crossing.x - feet.x) < half_width && crossing.y < height;
}

/* A ball that flashes past is not worth a flicker. A slow one is, and so is a person who is about
 * to play it, and the place where they will. */
static bool in_the_way(const Frame *frame, int side, tern_vec3 eye)
{
    const float slow = 16; /* metres a second */
    const PlayerFrame *other = &frame->players[1 - side];
    tern_vec3 feet = frame->players[side].position;
    if (frame->rally.phase != PHASE_RALLY)
        return false;
    if (tern_vec3_length(frame->ball_velocity) < slow && hides(feet, eye, frame->ball))
        return true;
    return other->person && other->chance.open &&
           (hides(feet, eye, other->chance.ball) ||
            hides(feet, eye, tern_vec3_add(other->position, TERN_UP)));
}

static void wardrobe_update(const tern_step *step, void *state)
{
    const float faintest = 0.35f;
    Wardrobe *wardrobe = state;
    const Frame *frame = TERN_READ(step, Frame);
    tern_vec3 eye = tern_entity_position(step->world, wardrobe->camera);
    bool fading = TERN_READ(step, Direction)->aids && in_the_way(frame, wardrobe->side, eye);
    wardrobe->faded = tern_clamp(wardrobe->faded + step->dt * (fading ? 10.0f : -4.0f), 0, 1);

    for (Fabric fabric = 0; fabric < FABRIC_COUNT; fabric++) {
        tern_data shared = TERN_READ(step, Figure)->fabrics[fabric];
        tern_material *material = TERN_DATA_EDIT(step->world, shared, tern_material);
        const PlayerFrame *player = &frame->players[wardrobe->side];
        material->color = figure_color(fabric, &player->look, frame->paint.shirts[wardrobe->side]);
        material->hidden = !player->present || material->color.a == 0;
        material->color.a = tern_lerp(1, faintest, wardrobe->faded);
    }
}

static const tern_component_def Wardrobe_def = {
    TERN_TYPE(Wardrobe, "wardrobe", TERN_FIELD(Wardrobe, side), TERN_FIELD(Wardrobe, camera),
              TERN_FIELD(Wardrobe, faded)),
    .priority = ORDER_DRESS,
    .needs = {TERN_READS(Frame), TERN_READS(Direction), TERN_READS(Figure)},
    .update = wardrobe_update,
};

/* The soft shade that many lamps leave under a player. */
typedef struct Shade {
    int side;
} Shade;

static void shade_update(const tern_step *step, void *state)
{
    const PlayerFrame *player = &TERN_READ(step, Frame)->players[((Shade *)state)->side];
    decal_place(step, player->position, 0.7f,
                (tern_color){0.2f, 0.1f, 0.03f, player->present ? 0.25f : 0});
}

static const tern_component_def Shade_def = {
    TERN_TYPE(Shade, "shade", TERN_FIELD(Shade, side)),
    .priority = ORDER_FOLLOW,
    .needs = {TERN_READS(Frame), TERN_OWNS(tern_matrix), TERN_OWNS(tern_material)},
    .update = shade_update,
};

void athlete_spawn(const Stage *stage, int side)
{
    tern_world *world = stage->world;
    tern_entity athlete = prop_spawn(stage, side == 0 ? "first athlete" : "second athlete");
    figure_build(stage, athlete);
    TERN_ATTACH(world, athlete, Animator, side);
    TERN_ATTACH(world, athlete, Puppet, side);
    TERN_ATTACH(world, athlete, Wardrobe, side, tern_entity_find(world, stage->root, "camera"));
    TERN_ATTACH(world, prop_spawn_decal(stage, "shade", FINISH_SPOT), Shade, side);
}
