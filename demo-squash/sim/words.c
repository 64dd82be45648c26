#include "sim/words.h"

#define PICK(texts, index) ((size_t)(index) < TERN_COUNT(texts) ? (texts)[index] : "")

const char *const style_titles[] = {"All-rounder", "Attacker", "Retriever", "Trickster", NULL};

const char *call_words(Call call)
{
    static const char *const words[] = {"",    "Fault",   "Not up", "Down",
                                        "Out", "Yes let", "Stroke", "No let"};
    return PICK(words, call);
}

const char *cause_words(Cause cause)
{
    static const char *const words[] = {
        [CAUSE_NONE] = "",
        [CAUSE_FOOT_FAULT] = "No foot in the service box",
        [CAUSE_SERVE_WALL_FIRST] = "The serve met another wall first",
        [CAUSE_SERVE_LOW] = "The serve did not clear the service line",
        [CAUSE_SERVE_QUARTER] = "The serve missed the far back quarter",
        [CAUSE_SECOND_BOUNCE] = "The ball bounced twice",
        [CAUSE_DOUBLE_HIT] = "The ball was hit twice",
        [CAUSE_TOUCHED] = "The ball touched the player",
        [CAUSE_TIN] = "The ball hit the tin",
        [CAUSE_FLOOR_FIRST] = "The ball fell short of the front wall",
        [CAUSE_OUT] = "The ball was on or above the out line",
        [CAUSE_HIT_DIRECT] = "It hit the opponent on its way straight to the front wall",
        [CAUSE_HIT_INDIRECT] = "It hit the opponent, going by way of another wall",
        [CAUSE_HIT_NOT_GOOD] = "It hit the opponent, but would not have been good",
        [CAUSE_MINIMAL] = "There was room to play the ball",
        [CAUSE_NO_RETURN] = "The ball was out of reach anyway",
        [CAUSE_SWING_PREVENTED] = "The opponent was inside the swing",
        [CAUSE_FRONT_WALL_BLOCKED] = "The opponent blocked the front wall",
        [CAUSE_NO_EFFORT] = "The opponent made no effort to clear",
        [CAUSE_PATH_BLOCKED] = "The way to the ball was blocked",
    };
    return PICK(words, cause);
}

const char *verdict_words(Verdict verdict)
{
    static const char *const words[] = {"Perfect",   "Good",    "Early",      "Late",
                                        "Stretched", "Cramped", "On the run", "Tired"};
    return PICK(words, verdict);
}

const char *shot_words(ShotKind kind)
{
    static const char *const words[] = {"Drive", "Cross-court", "Drop",   "Lob",
                                        "Boast", "Kill",        "Volley", "Serve"};
    return PICK(words, kind);
}

const char *topic_title(Topic topic)
{
    static const char *const titles[] = {"Move", "Serve", "Return", "Timing",
                                         "Aim",  "Drop",  "Lob",    "Ready to play"};
    return PICK(titles, topic);
}

const char *topic_instruction(Topic topic)
{
    static const char *const instructions[] = {
        [TOPIC_MOVE] = "Run to the circle with {move}.",
        [TOPIC_SERVE] = "Press {drive} to serve. Hold it first for more power, and steer to aim at "
                        "the side wall.",
        [TOPIC_RETURN] = "Run towards the marker, and press {drive} as the ball arrives. Then run "
                         "back to the T, where the floor lines meet.",
        [TOPIC_TIMING] =
            "Hold {drive} early for power, and let go as the ring closes on the marker.",
        [TOPIC_AIM] = "Steer at the far side as you hit, for a cross-court. Steer at the near wall "
                      "for a tight drive.",
        [TOPIC_DROP] =
            "Play it short with {drop}: best from the front, when your opponent is behind you.",
        [TOPIC_LOB] = "In trouble? {lob} buys time to get back to the T. If your opponent is in "
                      "the way, {ask} asks for a let.",
    };
    return PICK(instructions, topic);
}
