/* What is heard: a sound for each event of a frame, and shoes on the floor. */
#include "view/props.h"
#include "view/sounds.h"

static void play_at(const tern_step *step, Sound sound, float volume, tern_vec3 position)
{
    const float widest_pan = 0.7f;
    if (!TERN_READ(step, Direction)->silent)
        sounds_play(tern_world_app(step->world), sound, volume,
                    widest_pan * position.x / COURT_HALF_WIDTH);
}

static void play_shot(const tern_step *step, const Shot *shot)
{
    const float gentle = 19, hardest = 45, mishit = 0.3f; /* metres a second; quality */
    float speed = tern_vec3_length(shot->velocity);
    Sound sound = speed < gentle ? SOUND_RACKET_SOFT : SOUND_RACKET;
    play_at(step, shot->quality < mishit ? SOUND_RACKET_FRAME : sound,
            0.45f + 0.55f * speed / hardest, shot->from);
}

static void play_bounce(const tern_step *step, const Bounce *bounce)
{
    static const Sound sounds[SURFACE_COUNT] = {
        [SURFACE_FLOOR] = SOUND_FLOOR,    [SURFACE_FRONT] = SOUND_FRONT_WALL,
        [SURFACE_LEFT] = SOUND_LEFT_WALL, [SURFACE_RIGHT] = SOUND_RIGHT_WALL,
        [SURFACE_BACK] = SOUND_GLASS,     [SURFACE_CEILING] = SOUND_BODY,
        [SURFACE_TIN] = SOUND_TIN,
    };
    const float rolling = 0.6f, hardest = 30; /* metres a second */
    if (bounce->speed > rolling)
        play_at(step, sounds[bounce->surface], tern_sqrt(bounce->speed / hardest),
                bounce->position);
}

/* The crowd likes a winner, and likes it more after a long rally. */
static void play_applause(const tern_step *step, const Frame *frame, const Ruling *ruling)
{
    const float long_rally = 16;
    float volume = (float)frame->rally.shots / long_rally;
    if (ruling->cause == CAUSE_SECOND_BOUNCE)
        volume += 0.35f;
    if (frame->players[1].present && ruling->winner != NOBODY && volume > 0.5f)
        play_at(step, SOUND_APPLAUSE, volume, (tern_vec3){0});
}

static void foley_update(const tern_step *step, void *state)
{
    (void)state;
    const Frame *frame = TERN_READ(step, Frame);
    for (const Event *event = frame->events; event < frame->events + frame->event_count; event++) {
        if (event->kind == EVENT_SHOT)
            play_shot(step, &event->shot);
        else if (event->kind == EVENT_BOUNCE)
            play_bounce(step, &event->bounce);
        else if (event->kind == EVENT_TOUCH)
            play_at(step, SOUND_BODY, 1, frame->ball);
        else if (event->kind == EVENT_RULING)
            play_applause(step, frame, &event->ruling);
        else if (event->kind == EVENT_TARGET)
            play_at(step, SOUND_CHIME, 1, frame->ball);
    }
}

static const tern_component_def foley_def = {
    TERN_TAG("foley"),
    .priority = ORDER_DRESS,
    .needs = {TERN_READS(Frame), TERN_READS(Direction)},
    .update = foley_update,
};

/* A shoe squeaks as a sprint is checked. */
typedef struct Shoes {
    bool sprinting[SIDES];
} Shoes;

static void shoes_update(const tern_step *step, void *state)
{
    const float sprint = 3.6f, checked = 2.2f; /* metres a second */
    Shoes *shoes = state;
    for (int side = 0; side < SIDES; side++) {
        const PlayerFrame *player = &TERN_READ(step, Frame)->players[side];
        float speed = tern_vec3_length(player->athlete.velocity);
        if (shoes->sprinting[side] && speed < checked)
            play_at(step, SOUND_SQUEAK, tern_random_range(tern_world_random(step->world), 0.2f, 1),
                    player->position);
        shoes->sprinting[side] = speed > (shoes->sprinting[side] ? checked : sprint);
    }
}

static const tern_component_def Shoes_def = {
    TERN_TYPE(Shoes, "shoes", TERN_ARRAY(Shoes, sprinting)),
    .priority = ORDER_DRESS,
    .needs = {TERN_READS(Frame), TERN_READS(Direction)},
    .update = shoes_update,
};

void foley_spawn(const Stage *stage)
{
    tern_entity foley = prop_spawn(stage, "foley");
    tern_attach(stage->world, foley, &foley_def, NULL);
    tern_attach(stage->world, foley, &Shoes_def, NULL);
}
