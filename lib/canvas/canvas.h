/* What a frame needs of a canvas. */
#ifndef TN_CANVAS_CANVAS_H
#define TN_CANVAS_CANVAS_H

#include "canvas/font.h"

tn_font *tn_canvas_font(tern_canvas *canvas);

#endif
