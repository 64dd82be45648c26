/* One machine's part in an online match, with or without a window: who is playing, what to show,
 * and when to play again. The host is side 0. */
#ifndef SQUASH_SCREENS_SESSION_H
#define SQUASH_SCREENS_SESSION_H

#include "options.h"
#include "screens/settings.h"
#include "view/frame.h"

#include <tern/net.h>

typedef struct Session Session;

typedef struct SessionDesc {
    Setup setup;              /* For a host: the seed, the length and the ball. */
    const Settings *settings; /* This player's name, look and assists. */
    const char *name;         /* In place of that name, or NULL. */
    const char *data;         /* As for match_create(). It must last. */
    const char *record, *password;
    bool watch, autopilot;
    bool keeps_files; /* In the config folder: the ticket to a seat, and the replay of a desync. */
    bool one_match;   /* It ends just after the match does, on the same tick as the others. */
    uint32_t last_tick; /* Or else after this many ticks, unless it is zero. */
} SessionDesc;

/* What the command line asks for. */
SessionDesc session_desc_of(const Options *options, const Settings *settings);

/* Puts a match online, and takes `transport`, even on failure. The match is replaced by the one
 * that is played, and must outlast the session. Returns NULL and `error` on failure. */
Session *session_create(Match *match, tern_transport *transport, const SessionDesc *desc,
                        tern_error *error);

/* Leaves. NULL is allowed. */
void session_destroy(Session *session);

/* For tern_state_set_net() or tern_net_tick(). */
tern_net *session_net(const Session *session);

/* Call it after each tick of that. Gives the next frame, or NULL while there is no match. */
const Frame *session_update(Session *session);

/* For a host: prints the flags that others join with, once they are known. `relay` may be NULL. */
void session_announce(Session *session, const char *relay);

/* How many times a match has begun on this machine. */
int session_matches(const Session *session);

/* The match, with the rally and the score that are final. Only after a frame has been given. */
MatchState session_state(const Session *session);

/* Why it has ended, if that was not as planned. Never NULL. */
const tern_error *session_error(const Session *session);

/* Whether it got to its last tick. With none, whether the match is over, even if the other side has
 * gone since. */
bool session_ran_its_course(const Session *session);

/* Who the match is waiting for, or NULL. */
const char *session_missing(const Session *session);

/* Another match begins once both sides have asked. */
void session_ask_rematch(Session *session);
bool session_wants_rematch(const Session *session, int side);

#endif
