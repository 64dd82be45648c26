/* Portraits, medals and the trophy, drawn from circles and panels. */
#ifndef SQUASH_SCREENS_PICTURES_H
#define SQUASH_SCREENS_PICTURES_H

#include "screens/theme.h"

/* Head and shoulders, in a square. A look with no shirt of its own wears blue. */
void picture_portrait(tern_canvas *canvas, tern_vec2 corner, float size, const Look *look);

/* `medals` is 1 for bronze, up to 3 for gold. 0 is an empty place for one. */
void picture_medal(tern_canvas *canvas, tern_vec2 centre, float radius, int medals);
const char *medal_name(int medals);

void picture_trophy(tern_canvas *canvas, tern_vec2 centre, float height, tern_color color);

#endif
