/* The court. x runs from the centre line, right as one faces the front wall; y is up; z runs from
 * the front wall to the back. Lengths are metres. A ball on a line is out. */
#ifndef SQUASH_COURT_H
#define SQUASH_COURT_H

#include <tern/tern.h>

#define BALL_RADIUS 0.02f
#define COURT_LENGTH 9.75f
#define COURT_HALF_WIDTH 3.2f
#define COURT_HEIGHT 5.64f
#define COURT_LINE_WIDTH 0.05f
#define COURT_TIN_TOP 0.48f
#define COURT_SERVICE_LINE_TOP 1.83f
#define COURT_FRONT_OUT 4.57f                   /* The lower edge of the line. */
#define COURT_BACK_OUT 2.13f                    /* Likewise. */
#define COURT_SHORT_LINE (COURT_LENGTH - 4.26f) /* z of its rear edge. */
#define COURT_BOX_SIZE 1.6f                     /* Inside its lines. */

typedef enum SurfaceKind {
    SURFACE_FLOOR,
    SURFACE_FRONT,
    SURFACE_LEFT,
    SURFACE_RIGHT,
    SURFACE_BACK, /* Glass. */
    SURFACE_CEILING,
    SURFACE_TIN, /* The foot of the front wall. */
    SURFACE_COUNT
} SurfaceKind;

extern const char *const surface_names[];

/* Says which part of the court a collider is. */
typedef struct Surface {
    SurfaceKind kind;
} Surface;

/* The colours in court.yaml. The simulation never looks at them. */
typedef struct Paint {
    tern_color floor, front_wall, side_walls, lines, tin, glass, ball;
    tern_color shirts[2];
} Paint;

extern const tern_data_def Surface_def, Paint_def;

/* The lower edge of the side walls' out line. */
static inline float court_side_out(float z)
{
    return tern_lerp(COURT_FRONT_OUT, COURT_BACK_OUT, z / COURT_LENGTH);
}

/* Whether a ball centred here, against this surface, touches an out line or is above it. */
bool court_is_out(SurfaceKind surface, tern_vec3 ball);

/* Whether a ball that bounces here is inside a back quarter, clear of its lines. */
bool court_in_quarter(tern_vec3 ball, bool left);

/* Whether someone who stands here can have a foot in a service box. */
bool court_in_box(tern_vec3 feet, bool left);

#endif
