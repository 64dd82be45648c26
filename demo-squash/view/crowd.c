/* The crowd, in galleries over the side walls. Each spectator is a few flat shapes, which cost
 * little to draw. They follow the ball, rise to a good rally, and sit in the dark for a match ball.
 */
#include "view/props.h"

#include <tern/draw.h>

#define CHEER_SECONDS 2.6f

enum {
    SEATS = 14,
    ROWS = 2
};

typedef struct Crowd {
    tern_entity oval, torso; /* Each has the texture of its shape. */
    float excitement;        /* From 0, seated, to 1, on their feet. */
    float light;             /* From 0 to 1. */
    float gaze;              /* z of what they look at. */
} Crowd;

static void draw_shape(const tern_step *step, const Crowd *crowd, tern_entity shape,
                       tern_vec3 centre, tern_vec2 size, uint32_t hex)
{
    tern_color dark = tern_color_hex(0x16233a), lit = tern_color_hex(hex);
    tern_color color = {tern_lerp(dark.r, lit.r, crowd->light),
                        tern_lerp(dark.g, lit.g, crowd->light),
                        tern_lerp(dark.b, lit.b, crowd->light), 1};
    tern_draw_mesh(
        step->world,
        &(tern_draw_desc){.matrix = {centre, .scale = {size.x, size.y, 1}},
                          .shape = TERN_MESH_QUAD,
                          .material = {.color = color, .unlit = true, .transparent = true},
                          .image = TERN_GET(step->world, shape, tern_texture)->image});
}

static tern_vec3 offset(tern_vec3 seat, float right, float up, int layer)
{
    return tern_vec3_add(seat, tern_vec3_make(right, up, 0.04f * (float)layer));
}

/* `seat` is level with the chest. `dice` gives each spectator the same looks on every tick. */
static void draw_spectator(const tern_step *step, const Crowd *crowd, tern_vec3 seat,
                           tern_random *dice)
{
    static const uint32_t skins[] = {0xf2c5a4, 0xe3ab86, 0xc48a5c, 0x9c6744, 0x7a4b2e};
    static const uint32_t hairs[] = {0x15100d, 0x4a2f1d, 0x2a1c12, 0xb9b4ab, 0xd8b45a, 0x8a3d1c};
    static const uint32_t shirts[] = {0xd9dee8, 0x3f7fd0, 0xc8454f, 0xe0b03a,
                                      0x4b9b6e, 0x7d62b8, 0x5b6b85};
    uint32_t skin = skins[tern_random_below(dice, TERN_COUNT(skins))];
    uint32_t hair = hairs[tern_random_below(dice, TERN_COUNT(hairs))];
    uint32_t shirt = shirts[tern_random_below(dice, TERN_COUNT(shirts))];
    float reserve = tern_random_range(dice, 0, 0.7f),
          phase = tern_random_range(dice, 0, 2 * TERN_PI);
    float roused = tern_clamp((crowd->excitement - reserve) / 0.3f, 0, 1);
    float beat = sinf(11 * (float)step->tick * step->dt + phase);
    float turn =
        -copysignf(0.025f, seat.x) * (1 - tern_clamp((crowd->gaze - seat.z) / 3, -1, 1) / 2);
    seat.y += 0.05f * sinf(phase) + roused * (0.2f + 0.04f * beat);

    draw_shape(step, crowd, crowd->torso, offset(seat, 0, -0.55f, 0), (tern_vec2){0.48f, 1.55f},
               shirt);
    draw_shape(step, crowd, crowd->oval, offset(seat, 0, 0.35f, 1), (tern_vec2){0.25f, 0.27f},
               hair);
    draw_shape(step, crowd, crowd->oval, offset(seat, turn, 0.31f, 2), (tern_vec2){0.2f, 0.23f},
               skin);
    for (int arm = -1; roused > 0 && arm <= 1; arm += 2)
        draw_shape(step, crowd, crowd->oval,
                   offset(seat, (float)arm * (0.22f + 0.03f * beat), 0.38f * roused, 3),
                   (tern_vec2){0.1f, 0.5f}, skin);
}

static float wanted_excitement(const Frame *frame)
{
    const Rally *rally = &frame->rally;
    if (rally->phase == PHASE_OVER)
        return 1;
    if (rally->phase < PHASE_CALLED || rally->seconds > CHEER_SECONDS)
        return 0;
    return rally->phase == PHASE_INTERVAL ? 1 : frame_acclaim(frame);
}

static void crowd_update(const tern_step *step, void *state)
{
    Crowd *crowd = state;
    const Frame *frame = TERN_READ(step, Frame);
    if (!frame->players[1].present)
        return;
    float light = frame->match_ball ? 0.2f : 0.5f + 0.35f * crowd->excitement;
    crowd->excitement = tern_lerp(crowd->excitement, wanted_excitement(frame), easing(step, 0.5f));
    crowd->light = tern_lerp(crowd->light, light, easing(step, 1));
    crowd->gaze = tern_lerp(crowd->gaze, frame->ball.z, easing(step, 0.5f));

    tern_random dice = {1};
    for (int place = 0; place < 2 * ROWS * SEATS; place++) {
        int column = place / (2 * ROWS);
        float side = place % 2 ? 1.0f : -1.0f, row = (float)(place / 2 % ROWS);
        float z = 0.35f + 0.62f * ((float)column + row / 2);
        tern_vec3 seat = {side * (COURT_HALF_WIDTH + 0.3f + 0.5f * row),
                          court_side_out(z) + 0.02f + 0.42f * row, z};
        draw_spectator(step, crowd, seat, &dice);
    }
}

static const tern_component_def Crowd_def = {
    TERN_TYPE(Crowd, "crowd", TERN_FIELD(Crowd, oval), TERN_FIELD(Crowd, torso),
              TERN_FIELD(Crowd, excitement), TERN_FIELD(Crowd, light), TERN_FIELD(Crowd, gaze)),
    .needs = {TERN_READS(Frame)},
    .render = true,
    .update = crowd_update,
};

static tern_entity spawn_shape(const Stage *stage, Finish finish)
{
    tern_entity shape = prop_spawn(stage, "crowd shape");
    TERN_SET(stage->world, shape, tern_texture, .image = stage->finishes->images[finish]);
    return shape;
}

void crowd_spawn(const Stage *stage)
{
    Crowd crowd = {.oval = spawn_shape(stage, FINISH_DISC), .light = 0.5f};
    crowd.torso = spawn_shape(stage, FINISH_TORSO);
    tern_attach(stage->world, prop_spawn(stage, "crowd"), &Crowd_def, &crowd);
}
