/* A finished match at a glance: its statistics beside a map of its shots. */
#ifndef SQUASH_SCREENS_SUMMARY_H
#define SQUASH_SCREENS_SUMMARY_H

#include "screens/theme.h"

/* Draws it to the right of the sidebar, with the shots of one side on the map. */
void summary_draw(tern_canvas *canvas, const MatchState *state, const Paint *paint,
                  int mapped_side);

#endif
