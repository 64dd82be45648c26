/* The data that the components of a match share, which is also all that the view reads. */
#ifndef SQUASH_STATE_H
#define SQUASH_STATE_H

#include "sim/court.h"
#include "sim/setup.h"

#define CLEAN_WINDOW 0.075f  /* Seconds either side of the right moment that give a clean hit. */
#define SWING_SECONDS 0.1f   /* The right moment to let go is this long before contact. */
#define FOLLOW_SECONDS 0.35f /* The follow-through. */

enum {
    NOBODY = -1,
    MAX_GAMES = 5,
    JOURNAL_SIZE = 32,
    SHOT_MAP_SIZE = 512
};

/* Shots */

/* The shot keys. A serve is hard with drive or kill, and otherwise a lob. */
typedef enum Stroke {
    STROKE_DRIVE, /* A cross-court when aimed at the far side. */
    STROKE_DROP,
    STROKE_LOB,
    STROKE_BOAST,
    STROKE_KILL,
    STROKE_COUNT
} Stroke;

/* What a shot is counted as. A drive or cross-court taken before the bounce is a volley. */
typedef enum ShotKind {
    SHOT_DRIVE,
    SHOT_CROSS,
    SHOT_DROP,
    SHOT_LOB,
    SHOT_BOAST,
    SHOT_KILL,
    SHOT_VOLLEY,
    SHOT_SERVE,
    SHOT_COUNT
} ShotKind;

/* The main reason that a shot was as good or as poor as it was. */
typedef enum Verdict {
    VERDICT_PERFECT,
    VERDICT_GOOD,
    VERDICT_EARLY,
    VERDICT_LATE,
    VERDICT_STRETCHED,
    VERDICT_CRAMPED,
    VERDICT_RUNNING,
    VERDICT_TIRED,
    VERDICT_COUNT
} Verdict;

/* A message, from the striker to everyone. */
typedef struct Shot {
    int side;
    ShotKind kind;
    Verdict verdict;
    bool volley, backhand;
    float quality; /* 0 to 1. */
    float power;   /* 0 to 1. */
    float timing;  /* Seconds after the right moment; negative when early. */
    tern_vec3 from, velocity;
    tern_vec3 feet;
} Shot;

/* Players */

/* A player's body. Their Matrix is at their feet. */
typedef struct Athlete {
    int side;
    tern_vec3 velocity;
    tern_vec3 facing; /* Level, and of length 1. */
    float stamina;    /* 1 when fresh, 0 when spent. */
    float blocked;    /* Seconds for which the opponent has stood in their way to this ball. */
} Athlete;

typedef enum SwingPhase {
    SWING_READY,   /* No key is down. */
    SWING_BACK,    /* A key is held, and power builds. */
    SWING_FORWARD, /* It was let go. The racket meets the ball after `contact_in`. */
    SWING_FOLLOW,  /* After contact, or a miss, for FOLLOW_SECONDS. */
} SwingPhase;

typedef struct Swing {
    SwingPhase phase;
    float seconds; /* In this phase. */
    Stroke stroke;
    float power;       /* 0 to 1. */
    float aim;         /* -1 for the left side of the court to 1 for the right. */
    bool backhand;     /* On the left of the body, whichever hand holds the racket. */
    float lunge;       /* 0 upright to 1 at full stretch, towards `contact`. */
    tern_vec3 contact; /* Where the racket will meet the ball, or where it just did. */
    float contact_in;  /* Seconds until it does. */
    float timing;      /* As in Shot, once the key is let go. */
} Swing;

/* Where and when a player can best play the ball. */
typedef struct Chance {
    bool open;      /* It is their ball. If not, only `stance` means anything. */
    bool reachable; /* They can get there in time. */
    bool volley;
    tern_vec3 ball;   /* Where it will be. */
    tern_vec3 stance; /* Where to stand. */
    float seconds;    /* Until then. */
} Chance;

/* The ball */

typedef struct Ball {
    Grade grade;
    float warmth; /* Degrees Celsius. */
} Ball;

/* A message, from a surface to everyone. */
typedef struct Bounce {
    SurfaceKind surface;
    tern_vec3 position; /* Of the ball's centre. */
    float speed;        /* Into the surface. */
    bool nick;          /* It met wall and floor together, and died. */
} Bounce;

/* The referee */

typedef enum Phase {
    PHASE_SERVE,    /* The server holds the ball, and a shot key serves. */
    PHASE_RALLY,    /* The ball is in play. */
    PHASE_CALLED,   /* A rally has ended. Players then walk to their places. */
    PHASE_INTERVAL, /* A game has ended. */
    PHASE_OVER,     /* The match, the practice or the tutorial has. */
} Phase;

typedef enum Call {
    CALL_NONE,
    CALL_FAULT,
    CALL_NOT_UP,
    CALL_DOWN,
    CALL_OUT,
    CALL_LET,
    CALL_STROKE,
    CALL_NO_LET,
    CALL_COUNT
} Call;

/* Why a call was made. */
typedef enum Cause {
    CAUSE_NONE,
    CAUSE_FOOT_FAULT,
    CAUSE_SERVE_WALL_FIRST,
    CAUSE_SERVE_LOW,
    CAUSE_SERVE_QUARTER,
    CAUSE_SECOND_BOUNCE,
    CAUSE_DOUBLE_HIT,
    CAUSE_TOUCHED,
    CAUSE_TIN,
    CAUSE_FLOOR_FIRST,
    CAUSE_OUT,
    CAUSE_HIT_DIRECT,
    CAUSE_HIT_INDIRECT,
    CAUSE_HIT_NOT_GOOD,
    CAUSE_MINIMAL,
    CAUSE_NO_RETURN,
    CAUSE_SWING_PREVENTED,
    CAUSE_FRONT_WALL_BLOCKED,
    CAUSE_NO_EFFORT,
    CAUSE_PATH_BLOCKED,
    CAUSE_COUNT
} Cause;

/* A message, from the referee to everyone: how a rally ended. */
typedef struct Ruling {
    Call call;
    Cause cause;
    int winner; /* NOBODY after a let. */
} Ruling;

typedef struct Rally {
    Phase phase;
    float seconds; /* In this phase. */
    int shots;
    int striker;        /* Who hit last, or NOBODY. */
    int next;           /* Whose ball it is. */
    bool reached_front; /* Since the last shot. */
    int bounces;        /* On the floor, since the last shot. */
    Ruling ruling;      /* On the last rally that ended. */
} Rally;

typedef struct Score {
    int points[SIDES], games[SIDES];
    int history[MAX_GAMES * SIDES]; /* The points in each finished game, at game * SIDES + side. */
    int server;
    bool left_box;
    bool may_choose_box; /* Moving to the other side changes box. */
    int game_ball;       /* Who has it, or NOBODY. */
    bool match_ball;
    int winner;            /* Of the match, or NOBODY. */
    char announcement[96]; /* Such as "Down. Hand out, 10-8, game ball." */
} Score;

/* Playing alone */

/* The circle on the floor, in practice and in the tutorial. */
typedef struct Target {
    tern_vec3 centre;
    float radius; /* Zero when there is none. */
} Target;

typedef struct Practice {
    float seconds_left;
    int points, hits;
    int streak, best_streak; /* Good returns in a row. A streak multiplies a hit's points. */
} Practice;

typedef enum Topic {
    TOPIC_MOVE,
    TOPIC_SERVE,
    TOPIC_RETURN,
    TOPIC_TIMING,
    TOPIC_AIM,
    TOPIC_DROP,
    TOPIC_LOB,
    TOPIC_COUNT /* All done. */
} Topic;

typedef struct Lesson {
    Topic topic;
    int done, goal;
} Lesson;

/* Records */

typedef struct Tally {
    int points, winners;
    int errors, unforced_errors; /* Unforced: in good position. */
    int strokes;                 /* Awarded to this side. */
    int clean_hits;
    int shots[SHOT_COUNT];
    float fastest;  /* Metres a second. */
    float distance; /* Metres run in rallies. */
} Tally;

typedef enum Outcome {
    OUTCOME_RETURNED,
    OUTCOME_WINNER,
    OUTCOME_ERROR
} Outcome;

/* A shot on the shot map. Points are on the floor: x, and z as y. */
typedef struct Mark {
    int side;
    ShotKind kind;
    Outcome outcome;
    tern_vec2 from;
    tern_vec2 to; /* Its first bounce, or where it was volleyed or went wrong. */
} Mark;

typedef struct Statistics {
    int rallies, shots, longest_rally, decisions, lets;
    int escapes;          /* Times that the ball passed through a surface. */
    float shot_gap_total; /* Seconds between one shot and the next in a rally, summed. */
    int shot_gaps;
    Tally sides[SIDES];
    tern_list marks; /* Of Mark: the last SHOT_MAP_SIZE shots, in no order. */
} Statistics;

typedef enum EventKind {
    EVENT_SHOT,   /* `shot`. */
    EVENT_MISS,   /* `side` swung at nothing. */
    EVENT_BOUNCE, /* `bounce`. */
    EVENT_TOUCH,  /* The ball hit `side`. */
    EVENT_RULING, /* `ruling`. The score has changed by now. */
    EVENT_TARGET, /* A target was hit, or a step of a lesson done. */
} EventKind;

typedef struct Event {
    EventKind kind;
    int side;
    Shot shot;
    Bounce bounce;
    Ruling ruling;
} Event;

/* The latest messages, for those outside the world. Event n is at n % JOURNAL_SIZE: a reader keeps
 * its own count and catches up. */
typedef struct Journal {
    uint32_t count;
    Event events[JOURNAL_SIZE];
} Journal;

extern const tern_data_def Athlete_def, Swing_def, Chance_def, Ball_def, Rally_def, Score_def,
    Target_def, Practice_def, Lesson_def, Statistics_def, Journal_def;
extern const tern_type Event_type;
extern const tern_message_def Shot_def, Bounce_def, Ruling_def;

/* As files and reports spell them: "not_up". Each list ends with NULL. */
extern const char *const shot_names[], *const call_names[];

#endif
