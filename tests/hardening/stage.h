/* A small running game, with one of everything, to give bad values to. */
#ifndef TESTS_HARDENING_STAGE_H
#define TESTS_HARDENING_STAGE_H

#include "support/allocator.h"
#include "support/test.h"

#include <tern/tern.h>

/* What a world holds. Two worlds have these in the same slots. */
typedef struct stage_cast {
    tern_entity floor, ball, child, sibling, prototype, pool, camera, crate;
    tern_component spin;
    tern_data data; /* A material of no entity. */
    tern_timer timer;
} stage_cast;

/* One handle of each kind that no longer works. */
typedef struct stage_remains {
    tern_entity entity;
    tern_component component;
    tern_data data;
    tern_timer timer;
} stage_remains;

typedef struct stage_set {
    test_allocator memory;
    tern_app *app;
    tern_world *world; /* That of the application's one state. */
    tern_world *other_world;
    stage_cast own, other;
    stage_remains stale; /* Their slots have been used again. */
    stage_remains dying; /* They have yet to be swept. */
    tern_canvas *canvas;
    tern_image *image;
    tern_geometry *geometry;
    tern_rig *rig;
    tern_bytes bytes;
    tern_error error;
} stage_set;

extern stage_set stage;

extern const tern_state_def stage_state_def;

/* A command that does nothing. */
extern const tern_message_def stage_command_def;

/* Makes a folder the current one and the user's config folder, and removes it. */
void stage_enter_folder(void);
void stage_leave_folder(void);

void stage_build(void);

/* Runs a tick, and builds its picture. */
void stage_play(void);

/* Frees everything, and returns whether all memory came back. */
bool stage_strike(void);

/* The message that a call left anywhere on the stage, or "". */
const char *stage_message(void);
bool stage_has_error(void);

#endif
