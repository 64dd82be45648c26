#include "view/frame.h"

const tern_data_def Frame_def = {
    TERN_TYPE(Frame, "frame", TERN_FIELD(Frame, server), TERN_FIELD(Frame, ball),
              TERN_FIELD(Frame, ball_velocity), TERN_FIELD(Frame, event_count)),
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
    };
}

Frame frame_capture(const Match *match, uint32_t *seen)
{
    MatchState state = match_state(match);
    Frame frame = {
        .paint = *state.paint,
        .rally = *state.rally,
        .target = *state.target,
        .server = state.score->server,
        .ball = state.ball_position,
        .ball_velocity = state.ball_velocity,
        .players = {capture_player(&state, 0), capture_player(&state, 1)},
    };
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
