/* Flat surfaces, gathered into one mesh. */
#ifndef SQUASH_VIEW_SHEET_H
#define SQUASH_VIEW_SHEET_H

#include "view/props.h"

enum {
    SHEET_QUADS = 24
};

typedef struct Sheet {
    tern_vertex vertices[6 * SHEET_QUADS];
    size_t count;
} Sheet;

/* Adds a flat four-cornered face, seen from the side that `normal` points to. */
void sheet_add_face(Sheet *sheet, tern_vec3 normal, const tern_vec3 corners[4],
                    const tern_vec2 uvs[4]);

/* Adds a line of paint, for FINISH_STRIPE, whose soft edges need no multisampling to look clean. */
void sheet_add_stripe(Sheet *sheet, tern_vec3 normal, tern_vec3 from, tern_vec3 to, float width);

/* Spawns a prop that draws the sheet.  Pass FINISH_COUNT for a plain one. */
tern_entity sheet_spawn(const Stage *stage, const char *name, const Sheet *sheet, Finish finish,
                        tern_material material);

#endif
