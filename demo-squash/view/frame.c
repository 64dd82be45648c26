#include "view/frame.h"

const tern_data_def Frame_def = {
    TERN_TYPE(Frame, "frame", TERN_FIELD(Frame, server), TERN_FIELD(Frame, ball),
              TERN_FIELD(Frame, ball_velocity), TERN_FIELD(Frame, event_count),
              TERN_FIELD(Frame, match_ball)),
    /* They are captured from the match again in each tick. */
    .type.unlisted = TERN_UNLISTED(TERN_MEMBER(Frame, paint), TERN_MEMBER(Frame, rally),
                                   TERN_MEMBER(Frame, target), TERN_MEMBER(Frame, players),
                                   TERN_MEMBER(Frame, events)),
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
    };
}

static void dress(Frame *frame, const Look *own)
{
    tern_color *shirts = frame->paint.shirts;
    if (own && frame->players[0].person && !frame->players[1].person)
        frame->players[0].look = *own;
    for (int side = 0; side < SIDES; side++)
        if (frame->players[side].look.shirt)
            shirts[side] = tern_color_hex(frame->players[side].look.shirt);
    shirts[1] = look_shirt_against(shirts[1], shirts[0]);
}

Frame frame_capture(const Match *match, const Look *own, uint32_t *seen)
{
    MatchState state = match_state(match);
    Frame frame = {
        .paint = *state.paint,
        .rally = *state.rally,
        .target = *state.target,
        .server = state.score->server,
        .match_ball = state.score->match_ball,
        .ball = state.ball_position,
        .ball_velocity = state.ball_velocity,
        .players = {capture_player(&state, 0), capture_player(&state, 1)},
    };
    dress(&frame, own);
    /* After a seek or a resume, the events in between are old news. */
    if (state.journal->count - *seen > FRAME_EVENTS)
        *seen = state.journal->count;
    for (; *seen != state.journal->count; ++*seen)
        frame.events[frame.event_count++] = state.journal->events[*seen % JOURNAL_SIZE];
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
