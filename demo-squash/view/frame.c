#include "view/frame.h"

static const tern_type Look_type = TERN_LAYOUT(
    Look, "look", TERN_FIELD(Look, skin), TERN_FIELD(Look, hair_color), TERN_FIELD(Look, shirt),
    TERN_FIELD(Look, shorts), TERN_FIELD(Look, hair), TERN_FIELD(Look, bulk),
    TERN_FIELD(Look, woman), TERN_FIELD(Look, beard), TERN_FIELD(Look, left_handed));

static const tern_type PlayerFrame_type = TERN_LAYOUT(
    PlayerFrame, "player", TERN_FIELD(PlayerFrame, present), TERN_FIELD(PlayerFrame, person),
    TERN_FIELD(PlayerFrame, position), TERN_STRUCT(PlayerFrame, athlete, &Athlete_def.type),
    TERN_STRUCT(PlayerFrame, swing, &Swing_def.type),
    TERN_STRUCT(PlayerFrame, chance, &Chance_def.type), TERN_STRUCT(PlayerFrame, look, &Look_type),
    TERN_FIELD(PlayerFrame, heard_speed));

static const tern_type Glimpse_type =
    TERN_LAYOUT(Glimpse, "glimpse", TERN_FIELD(Glimpse, hit), TERN_FIELD(Glimpse, bounced),
                TERN_STRUCT(Glimpse, shot, &Shot_def.type), TERN_FIELD(Glimpse, bounce));

const tern_data_def Frame_def = {
    TERN_TYPE(
        Frame, "frame", TERN_STRUCT(Frame, paint, &Paint_def.type),
        TERN_STRUCT(Frame, rally, &Rally_def.type), TERN_STRUCT(Frame, target, &Target_def.type),
        TERN_FIELD(Frame, server), TERN_FIELD(Frame, match_ball), TERN_FIELD(Frame, ball),
        TERN_FIELD(Frame, ball_velocity), TERN_STRUCT_ARRAY(Frame, players, &PlayerFrame_type),
        TERN_STRUCT(Frame, glimpse, &Glimpse_type), TERN_FIELD(Frame, event_count),
        TERN_STRUCT_ARRAY(Frame, events, &Event_type)),
};

static PlayerFrame capture_player(const MatchState *state, int side)
{
    const PlayerState *player = &state->players[side];
    if (TERN_IS_NULL(player->entity))
        return (PlayerFrame){.present = false};
    return (PlayerFrame){
        .present = true,
        .person = !state->setup->sides[side].bot,
        .position = player->position,
        .athlete = *player->athlete,
        .swing = *player->swing,
        .chance = *player->chance,
        .look = look_of(&state->setup->sides[side], side),
        .heard_speed = tern_vec3_length(player->athlete->velocity),
    };
}

void frame_dress(Frame *frame, const Match *match, const Look looks[SIDES])
{
    tern_color *shirts = frame->paint.shirts;
    frame->paint = *match_state(match).paint;
    for (int side = 0; side < SIDES; side++) {
        frame->players[side].look = looks[side];
        if (looks[side].shirt)
            shirts[side] = tern_color_hex(looks[side].shirt);
    }
    shirts[1] = look_shirt_against(shirts[1], shirts[0]);
}

static Glimpse glimpse_of(const Frame *frame)
{
    const Event *hit = frame_event(frame, EVENT_SHOT), *bounce = frame_event(frame, EVENT_BOUNCE);
    return (Glimpse){hit != NULL, bounce != NULL, hit ? hit->shot : (Shot){0},
                     bounce ? bounce->bounce.position : (tern_vec3){0}};
}

Frame frame_capture(const Match *match, const Look *own, uint32_t *seen)
{
    MatchState state = match_state(match);
    Frame frame = {
        .rally = *state.rally,
        .target = *state.target,
        .server = state.score->server,
        .match_ball = state.score->match_ball,
        .ball = state.ball_position,
        .ball_velocity = state.ball_velocity,
        .players = {capture_player(&state, 0), capture_player(&state, 1)},
    };
    bool alone = own && frame.players[0].person && !frame.players[1].person;
    frame_dress(&frame, match,
                (Look[]){alone ? *own : frame.players[0].look, frame.players[1].look});
    /* After a seek or a resume, the events in between are old news. */
    if (state.journal->count - *seen > FRAME_EVENTS)
        *seen = state.journal->count;
    for (; *seen != state.journal->count; ++*seen)
        frame.events[frame.event_count++] = state.journal->events[*seen % JOURNAL_SIZE];
    frame.glimpse = glimpse_of(&frame);
    return frame;
}

const Event *frame_event(const Frame *frame, EventKind kind)
{
    for (int i = 0; i < frame->event_count; i++)
        if (frame->events[i].kind == kind)
            return &frame->events[i];
    return NULL;
}

float frame_acclaim(const Frame *frame)
{
    const float great = 20; /* shots */
    const Rally *rally = &frame->rally;
    if (!frame->players[1].present || rally->ruling.winner == NOBODY)
        return 0;
    float length = tern_min((float)rally->shots / great, 1);
    return rally->ruling.cause == CAUSE_SECOND_BOUNCE ? 1 - 0.7f * (1 - length) : 0.6f * length;
}

bool frame_has_nick(const Frame *frame)
{
    const float firm = 2; /* metres a second */
    for (const Event *event = frame->events; event < frame->events + frame->event_count; event++)
        if (event->kind == EVENT_BOUNCE && event->bounce.nick && event->bounce.speed > firm)
            return frame->rally.phase == PHASE_RALLY;
    return false;
}
