/* The field tables of state.h and parts.h. They make a match something to hash, save and inspect.
 */
#include "sim/parts.h"

const char *const shot_names[] = {"drive", "cross_court", "drop",  "lob", "boast",
                                  "kill",  "volley",      "serve", NULL};
const char *const call_names[] = {"none", "fault",  "not_up", "down", "out",
                                  "let",  "stroke", "no_let", NULL};

const tern_message_def Shot_def = {
    TERN_TYPE(Shot, "shot", TERN_FIELD(Shot, side), TERN_FIELD(Shot, kind, .names = shot_names),
              TERN_FIELD(Shot, verdict), TERN_FIELD(Shot, volley), TERN_FIELD(Shot, backhand),
              TERN_FIELD(Shot, quality), TERN_FIELD(Shot, power), TERN_FIELD(Shot, timing),
              TERN_FIELD(Shot, from), TERN_FIELD(Shot, velocity), TERN_FIELD(Shot, feet)),
};

const tern_message_def Bounce_def = {
    TERN_TYPE(Bounce, "bounce", TERN_FIELD(Bounce, surface, .names = surface_names),
              TERN_FIELD(Bounce, position), TERN_FIELD(Bounce, speed), TERN_FIELD(Bounce, nick)),
};

const tern_message_def Ruling_def = {
    TERN_TYPE(Ruling, "ruling", TERN_FIELD(Ruling, call, .names = call_names),
              TERN_FIELD(Ruling, cause), TERN_FIELD(Ruling, winner)),
};

const tern_message_def Strike_def = {
    TERN_TYPE(Strike, "strike", TERN_FIELD(Strike, ball), TERN_FIELD(Strike, ball_speed)),
};
const tern_message_def Miss_def = {TERN_TYPE(Miss, "miss", TERN_FIELD(Miss, side))};
const tern_message_def Touch_def = {TERN_TYPE(Touch, "touch", TERN_FIELD(Touch, side))};
const tern_message_def BoxChoice_def = {
    TERN_TYPE(BoxChoice, "box_choice", TERN_FIELD(BoxChoice, left)),
};
const tern_message_def Feed_def = {
    TERN_TYPE(Feed, "feed", TERN_FIELD(Feed, from), TERN_FIELD(Feed, velocity)),
};
const tern_message_def Success_def = {TERN_TAG("success")};
const tern_message_def FeedRequest_def = {TERN_TAG("feed_request")};

const tern_data_def Cast_def = {
    TERN_TYPE(Cast, "cast", TERN_FIELD(Cast, ball), TERN_ARRAY(Cast, players)),
};

const tern_data_def Intent_def = {TERN_TYPE(Intent, "intent", TERN_FIELD(Intent, run))};

const tern_data_def Athlete_def = {
    TERN_TYPE(Athlete, "athlete", TERN_FIELD(Athlete, side), TERN_FIELD(Athlete, velocity),
              TERN_FIELD(Athlete, facing, .initial = {0, 0, -1}),
              TERN_FIELD(Athlete, stamina, .initial = {1}), TERN_FIELD(Athlete, blocked)),
};

const tern_data_def Swing_def = {
    TERN_TYPE(
        Swing, "swing",
        TERN_FIELD(Swing, phase, .names = TERN_NAMES("ready", "back", "forward", "follow")),
        TERN_FIELD(Swing, seconds),
        TERN_FIELD(Swing, stroke, .names = TERN_NAMES("drive", "drop", "lob", "boast", "kill")),
        TERN_FIELD(Swing, power), TERN_FIELD(Swing, aim), TERN_FIELD(Swing, backhand),
        TERN_FIELD(Swing, lunge), TERN_FIELD(Swing, contact), TERN_FIELD(Swing, contact_in),
        TERN_FIELD(Swing, timing)),
};

const tern_data_def Chance_def = {
    TERN_TYPE(Chance, "chance", TERN_FIELD(Chance, open), TERN_FIELD(Chance, reachable),
              TERN_FIELD(Chance, volley), TERN_FIELD(Chance, ball), TERN_FIELD(Chance, stance),
              TERN_FIELD(Chance, seconds)),
};

const tern_data_def Ball_def = {
    TERN_TYPE(Ball, "ball", TERN_FIELD(Ball, grade, .names = grade_names),
              TERN_FIELD(Ball, warmth, .initial = {40})),
};

const tern_data_def Rally_def = {
    TERN_TYPE(Rally, "rally",
              TERN_FIELD(Rally, phase,
                         .names = TERN_NAMES("serve", "rally", "called", "interval", "over")),
              TERN_FIELD(Rally, seconds), TERN_FIELD(Rally, shots), TERN_FIELD(Rally, striker),
              TERN_FIELD(Rally, next), TERN_FIELD(Rally, reached_front), TERN_FIELD(Rally, bounces),
              TERN_STRUCT(Rally, ruling, &Ruling_def.type)),
};

const tern_data_def Score_def = {
    TERN_TYPE(Score, "score", TERN_ARRAY(Score, points), TERN_ARRAY(Score, games),
              TERN_ARRAY(Score, history), TERN_FIELD(Score, server), TERN_FIELD(Score, left_box),
              TERN_FIELD(Score, may_choose_box), TERN_FIELD(Score, game_ball),
              TERN_FIELD(Score, match_ball), TERN_FIELD(Score, winner),
              TERN_FIELD(Score, announcement)),
};

const tern_data_def Target_def = {
    TERN_TYPE(Target, "target", TERN_FIELD(Target, centre), TERN_FIELD(Target, radius)),
};

const tern_data_def Practice_def = {
    TERN_TYPE(Practice, "practice", TERN_FIELD(Practice, seconds_left, .initial = {90}),
              TERN_FIELD(Practice, points), TERN_FIELD(Practice, hits),
              TERN_FIELD(Practice, streak), TERN_FIELD(Practice, best_streak)),
};

const tern_data_def Lesson_def = {
    TERN_TYPE(Lesson, "lesson", TERN_FIELD(Lesson, topic), TERN_FIELD(Lesson, done),
              TERN_FIELD(Lesson, goal)),
};

static const tern_type Tally_type =
    TERN_LAYOUT(Tally, "tally", TERN_FIELD(Tally, points), TERN_FIELD(Tally, winners),
                TERN_FIELD(Tally, errors), TERN_FIELD(Tally, unforced_errors),
                TERN_FIELD(Tally, strokes), TERN_FIELD(Tally, clean_hits), TERN_ARRAY(Tally, shots),
                TERN_FIELD(Tally, fastest), TERN_FIELD(Tally, distance));

static const tern_type Mark_type =
    TERN_LAYOUT(Mark, "mark", TERN_FIELD(Mark, side), TERN_FIELD(Mark, kind, .names = shot_names),
                TERN_FIELD(Mark, outcome), TERN_FIELD(Mark, from), TERN_FIELD(Mark, to));

const tern_data_def Statistics_def = {
    TERN_TYPE(Statistics, "statistics", TERN_FIELD(Statistics, rallies),
              TERN_FIELD(Statistics, shots), TERN_FIELD(Statistics, longest_rally),
              TERN_FIELD(Statistics, decisions), TERN_FIELD(Statistics, lets),
              TERN_FIELD(Statistics, escapes), TERN_FIELD(Statistics, shot_gap_total),
              TERN_FIELD(Statistics, shot_gaps), TERN_STRUCT_ARRAY(Statistics, sides, &Tally_type),
              TERN_LIST(Statistics, marks, &Mark_type)),
};

const tern_type Event_type = TERN_LAYOUT(
    Event, "event", TERN_FIELD(Event, kind), TERN_FIELD(Event, side),
    TERN_STRUCT(Event, shot, &Shot_def.type), TERN_STRUCT(Event, bounce, &Bounce_def.type),
    TERN_STRUCT(Event, ruling, &Ruling_def.type));

const tern_data_def Journal_def = {
    TERN_TYPE(Journal, "journal", TERN_FIELD(Journal, count),
              TERN_STRUCT_ARRAY(Journal, events, &Event_type)),
};
