/* What is heard: a sound for each event of a frame, and shoes on the floor. */
#include "view/pose.h"
#include "view/props.h"
#include "view/sounds.h"

static void play_at(const tern_step *step, Sound sound, float volume, tern_vec3 position)
{
    const float widest_pan = 0.7f;
    int take = (int)tern_random_below(tern_world_random(step->world), (uint32_t)synth_takes(sound));
    if (!TERN_READ(step, Direction)->silent)
        sounds_play_take(tern_world_app(step->world), sound, take, volume,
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
    if (bounce->nick && frame_has_nick(TERN_READ(step, Frame)))
        play_at(step, SOUND_NICK, 1, bounce->position);
    else if (bounce->speed > rolling)
        play_at(step, sounds[bounce->surface], tern_sqrt(bounce->speed / hardest),
                bounce->position);
}

static void play_reaction(const tern_step *step, const Frame *frame)
{
    const float polite = 0.3f, warm = 0.75f;
    const tern_vec3 middle = {0};
    float acclaim = frame_acclaim(frame);
    if (acclaim > polite)
        play_at(step, SOUND_APPLAUSE, acclaim, middle);
    if (acclaim > warm)
        play_at(step, SOUND_CHEER, acclaim, middle);
    else if (frame->players[1].present && frame->rally.ruling.cause == CAUSE_TIN)
        play_at(step, SOUND_GROAN, polite + acclaim, middle);
}

typedef struct Foley {
    bool in_break; /* After a game. Online its first moment may be on show for several ticks. */
} Foley;

/* The hall murmurs between rallies, and hushes for them. At match ball one hears only a heart. */
static void play_hall(const tern_step *step, Foley *foley, const Frame *frame)
{
    const uint64_t murmur_ticks = 80, heart_ticks = 52;
    const tern_vec3 middle = {0};
    const Rally *rally = &frame->rally;
    bool was_in_break = foley->in_break;
    foley->in_break = rally->phase >= PHASE_INTERVAL;
    if (foley->in_break && !was_in_break && rally->seconds == 0 && frame->players[1].present) {
        play_at(step, SOUND_CHEER, 1, middle);
        play_at(step, SOUND_APPLAUSE, 1, middle);
    }
    if (frame->match_ball && rally->phase <= PHASE_RALLY) {
        if (step->tick % heart_ticks == 0)
            play_at(step, SOUND_HEARTBEAT, rally->phase == PHASE_SERVE ? 1 : 0.4f, middle);
    } else if (step->tick % murmur_ticks == 0) {
        bool hushed = rally->phase == PHASE_RALLY || !frame->players[1].present;
        play_at(step, SOUND_MURMUR, hushed ? 0.15f : 0.5f, middle);
    }
}

static void foley_update(const tern_step *step, void *state)
{
    const Frame *frame = TERN_READ(step, Frame);
    for (const Event *event = frame->events; event < frame->events + frame->event_count; event++) {
        if (event->kind == EVENT_SHOT)
            play_shot(step, &event->shot);
        else if (event->kind == EVENT_BOUNCE)
            play_bounce(step, &event->bounce);
        else if (event->kind == EVENT_TOUCH)
            play_at(step, SOUND_BODY, 1, frame->ball);
        else if (event->kind == EVENT_RULING)
            play_reaction(step, frame);
        else if (event->kind == EVENT_TARGET)
            play_at(step, SOUND_CHIME, 1, frame->ball);
    }
    play_hall(step, state, frame);
}

static const tern_component_def Foley_def = {
    TERN_TYPE(Foley, "foley", TERN_FIELD(Foley, in_break)),
    .priority = ORDER_DRESS,
    .needs = {TERN_READS(Frame), TERN_READS(Direction)},
    .update = foley_update,
};

/* Feet fall in time with the stride, and a shoe squeaks as a sprint is checked. */
typedef struct Shoes {
    bool sprinting[SIDES];
    float steps[SIDES]; /* The share of a step since the last. */
} Shoes;

static void shoes_update(const tern_step *step, void *state)
{
    const float sprint = 3.6f, checked = 2.2f; /* metres a second */
    Shoes *shoes = state;
    for (int side = 0; side < SIDES; side++) {
        const PlayerFrame *player = &TERN_READ(step, Frame)->players[side];
        float speed = player->heard_speed;
        if (shoes->sprinting[side] && speed < checked)
            play_at(step, SOUND_SQUEAK, tern_random_range(tern_world_random(step->world), 0.2f, 1),
                    player->position);
        shoes->sprinting[side] = speed > (shoes->sprinting[side] ? checked : sprint);
        shoes->steps[side] += 2 * speed * step->dt / pose_stride_length(speed);
        if (shoes->steps[side] >= 1) {
            shoes->steps[side] = fmodf(shoes->steps[side], 1);
            play_at(step, SOUND_STEP, speed / sprint, player->position);
        }
    }
}

static const tern_component_def Shoes_def = {
    TERN_TYPE(Shoes, "shoes", TERN_ARRAY(Shoes, sprinting), TERN_ARRAY(Shoes, steps)),
    .priority = ORDER_DRESS,
    .needs = {TERN_READS(Frame), TERN_READS(Direction)},
    .update = shoes_update,
};

void foley_spawn(const Stage *stage)
{
    tern_entity foley = prop_spawn(stage, "foley");
    tern_attach(stage->world, foley, &Foley_def, NULL);
    tern_attach(stage->world, foley, &Shoes_def, NULL);
}
