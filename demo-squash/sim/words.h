/* What the game says to its players. All of the texts are static. */
#ifndef SQUASH_WORDS_H
#define SQUASH_WORDS_H

#include "sim/state.h"

extern const char *const style_titles[]; /* "All-rounder", and so on, and then NULL. */

const char *call_words(Call call);          /* "Not up". */
const char *cause_words(Cause cause);       /* "The ball bounced twice". */
const char *verdict_words(Verdict verdict); /* "Too early". */
const char *shot_words(ShotKind kind);      /* "Cross-court". */
const char *topic_title(Topic topic);       /* "Serve". */

/* What to do in a lesson. An action's name in braces, such as {drive}, stands for its key, and
 * {move} for the direction keys. */
const char *topic_instruction(Topic topic);

#endif
