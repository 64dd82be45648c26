/* The moment at which a racket meets the ball. For a component on a player. */
#ifndef SQUASH_CONTACT_H
#define SQUASH_CONTACT_H

#include "sim/aim.h"
#include "sim/assist.h"
#include "sim/parts.h"
#include "sim/quality.h"

Posture contact_posture(const tern_step *step, const Strike *strike, const AimHelp *help);

/* The shot that the player's swing asks for, with no caution. */
Attempt contact_attempt(const tern_step *step, const Strike *strike, Quality quality);

/* Broadcasts the Shot, whose velocity strays by about `spread` radians. */
void contact_shoot(const tern_step *step, const Attempt *attempt, Verdict verdict,
                   tern_vec3 velocity, float spread);

#endif
