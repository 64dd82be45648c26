/** @file
 * Seeing what a world does: as text, as a trace of messages, or in an overlay. */
#ifndef TERN_INSPECT_H
#define TERN_INSPECT_H

#include <stdio.h>
#include <tern/state.h>

TERN_BEGIN_DECLS

/** Writes the subtree of `root`, or the whole world for null, as indented text: each entity's
 * components in run order, its data with reference counts and holders, and every field. The text is
 * the same on every run. Fails for a stale handle, without memory, or if `file` fails. */
TERN_API tern_status tern_world_dump(tern_world *world, tern_entity root, FILE *file);

/** How many of the latest messages a trace keeps. */
#define TERN_TRACE_LENGTH 4096

/** Starts to record the messages that are sent, as the world's one tern_observer. It changes
 * nothing in the simulation. Starts and stops nest. Fails without memory. */
TERN_API tern_status tern_trace_start(tern_world *world);

/** Undoes one tern_trace_start(). The last forgets the trace. Fails if there is none. */
TERN_API tern_status tern_trace_stop(tern_world *world);

/** Writes the traced messages that `entity` sent or was sent, or all of them for null, oldest first
 * and one to a line. The entity may be dead. Fails if there is no trace, or if `file` fails. */
TERN_API tern_status tern_trace_dump(tern_world *world, tern_entity entity, FILE *file);

/** Shows or hides the inspector, an overlay that a window toggles with F12. It costs nothing while
 * it is hidden. Fails without memory. */
TERN_API tern_status tern_inspector_set_visible(tern_app *app, bool show);

/** Whether the inspector is shown. */
TERN_API bool tern_inspector_visible(const tern_app *app);

/** Offers the inspector a world that belongs to no state, ahead of those that do, until that world
 * is destroyed or another is offered. NULL takes it back. Fails without memory. */
TERN_API tern_status tern_inspector_offer(tern_app *app, tern_world *world);

/** Selects an entity of the world that is being inspected. Fails if the inspector is hidden or the
 * entity is not alive there. */
TERN_API tern_status tern_inspector_select(tern_app *app, tern_entity entity);

/** For a window: draws the inspector, if it is shown, with the last frame's draw calls. */
TERN_API void tern_inspector_draw(tern_app *app, tern_canvas *canvas, size_t draw_calls);

/** For a window that does not use tern_app_send_event(), between ticks: a key or a mouse button
 * went down or repeated, named as in tern/bindings.h, with the mouse at `pointer`, as
 * tern_pointer() gives it. Returns true if the inspector took it, in which case the game should not
 * see it. */
TERN_API bool tern_inspector_press(tern_app *app, const char *source, tern_vec2 pointer);

/** Likewise: UTF-8 text was typed. It is ignored unless a field is being edited. */
TERN_API void tern_inspector_type(tern_app *app, const char *text);

TERN_END_DECLS
#endif
