/* The camera, which glides to where the Direction's angle and the play want it. */
#include "view/props.h"

typedef struct Framing {
    tern_vec3 eye, target;
} Framing;

typedef struct Director {
    tern_vec3 eye, target;
    bool placed;
} Director;

/* The middle of the players, drawn a little towards the ball. */
static tern_vec3 centre_of_play(const Frame *frame)
{
    tern_vec3 players = frame->players[0].position;
    if (frame->players[1].present)
        players = tern_vec3_lerp(players, frame->players[1].position, 0.5f);
    return tern_vec3_lerp(players, frame->ball, 0.15f);
}

static Framing framing(Angle angle, tern_vec3 play, float seconds)
{
    float drift = sinf(seconds * 0.13f);
    switch (angle) {
    case ANGLE_CLOSE:
        return (Framing){{0.45f * play.x, 1.95f, 8.5f + 0.65f * play.z},
                         {0.5f * play.x, 0.95f, play.z - 1.5f}};
    case ANGLE_HIGH:
        return (Framing){{0, 6, 14.9f}, {0, 0.85f, 5.4f}};
    case ANGLE_SHOWCASE:
        return (Framing){{-2.1f + 0.5f * drift, 3.1f, 14.2f}, {-2.1f, 0.75f, 5.2f}};
    default:
        return (Framing){{0.06f * play.x, 2.75f, 12.35f + 0.08f * play.z},
                         {0.04f * play.x, 0.66f, 5}};
    }
}

static void director_update(const tern_step *step, void *state)
{
    const float glide_seconds = 1.1f;
    Director *director = state;
    const Direction *direction = TERN_READ(step, Direction);
    Framing wanted = framing(direction->angle, centre_of_play(TERN_READ(step, Frame)),
                             (float)step->tick * step->dt);
    /* It looks up after a lob, and leans in for a match ball, until the serve. */
    const Frame *frame = TERN_READ(step, Frame);
    float lift = tern_clamp(0.5f * (frame->ball.y - 2.6f), 0, 0.7f);
    wanted.target.y += lift;
    wanted.eye.z += lift; /* The back corners stay in view. */
    float closer = frame->match_ball && frame->rally.phase == PHASE_SERVE ? 0.12f : 0;
    wanted.eye = tern_vec3_lerp(wanted.eye, wanted.target, closer - direction->distance);
    wanted.target.y += 4 * closer; /* The banner stays in view. */
    float share = director->placed ? easing(step, glide_seconds) : 1;
    director->eye = tern_vec3_lerp(director->eye, wanted.eye, share);
    director->target = tern_vec3_lerp(director->target, wanted.target, share);
    director->placed = true;

    tern_matrix *matrix = TERN_WRITE(step, tern_matrix);
    matrix->position = director->eye;
    tern_matrix_look_at(matrix, director->target);
}

static const tern_component_def Director_def = {
    TERN_TYPE(Director, "director", TERN_FIELD(Director, eye), TERN_FIELD(Director, target),
              TERN_FIELD(Director, placed)),
    .priority = ORDER_FOLLOW,
    .needs = {TERN_READS(Frame), TERN_READS(Direction), TERN_OWNS(tern_matrix)},
    .update = director_update,
};

void director_spawn(const Stage *stage)
{
    tern_entity camera = prop_spawn(stage, "camera");
    tern_attach(stage->world, camera, &Director_def, NULL);
    TERN_ATTACH(stage->world, camera, tern_camera, .field_of_view = TERN_DEGREES(52),
                .near_clip = 0.5f, .far_clip = 40, .background = tern_color_hex(0x0b111c));
}
