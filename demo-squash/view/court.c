/* The court: floor, walls, lines, tin and glass, in the colours of court.yaml. */
#include "view/sheet.h"

#define HALF COURT_HALF_WIDTH
#define LENGTH COURT_LENGTH
#define LINE COURT_LINE_WIDTH

static const tern_vec3 up = {0, 1, 0}, back = {0, 0, 1};

/* Keeps a material in one of the Paint's colours, so that editing the file shows at once. */
typedef struct Painted {
    uint32_t offset; /* Of the colour in a Paint. */
} Painted;

static void painted_update(const tern_step *step, void *state)
{
    const Painted *painted = state;
    const char *paint = (const char *)&TERN_READ(step, Frame)->paint;
    TERN_WRITE(step, tern_material)->color = *(const tern_color *)(paint + painted->offset);
}

static const tern_component_def Painted_def = {
    TERN_TYPE(Painted, "painted", TERN_FIELD(Painted, offset)),
    .priority = ORDER_DRESS,
    .needs = {TERN_READS(Frame), TERN_OWNS(tern_material)},
    .update = painted_update,
};

static void paint(const Stage *stage, tern_entity entity, uint32_t offset)
{
    TERN_ATTACH(stage->world, entity, Painted, offset);
}

static void spawn_floor(const Stage *stage)
{
    Sheet sheet = {0};
    sheet_add_face(
        &sheet, up,
        (tern_vec3[]){{-HALF, 0, 0}, {HALF, 0, 0}, {HALF, 0, LENGTH}, {-HALF, 0, LENGTH}},
        (tern_vec2[]){{0, 0}, {1, 0}, {1, 1}, {0, 1}});
    paint(stage, sheet_spawn(stage, "floor", &sheet, FINISH_FLOOR, (tern_material){0}),
          offsetof(Paint, floor));
}

/* A band across the court at `z`, that faces the back. */
static Sheet cross_wall(float z, float bottom, float top)
{
    Sheet sheet = {0};
    float v_bottom = 1 - bottom / COURT_HEIGHT, v_top = 1 - top / COURT_HEIGHT;
    sheet_add_face(
        &sheet, back,
        (tern_vec3[]){{-HALF, bottom, z}, {HALF, bottom, z}, {HALF, top, z}, {-HALF, top, z}},
        (tern_vec2[]){{0, v_bottom}, {1, v_bottom}, {1, v_top}, {0, v_top}});
    return sheet;
}

/* The walls are unlit, since their light is in their finish. */
static void spawn_front_wall(const Stage *stage)
{
    const tern_material plaster = {.unlit = true};
    Sheet wall = cross_wall(0, COURT_TIN_TOP, COURT_FRONT_OUT + LINE / 2);
    Sheet tin = cross_wall(0, 0, COURT_TIN_TOP);
    paint(stage, sheet_spawn(stage, "front wall", &wall, FINISH_FRONT_WALL, plaster),
          offsetof(Paint, front_wall));
    paint(stage, sheet_spawn(stage, "tin", &tin, FINISH_FRONT_WALL, plaster), offsetof(Paint, tin));
}

static void spawn_side_walls(const Stage *stage)
{
    const float front_top = COURT_FRONT_OUT + LINE / 2, back_top = COURT_BACK_OUT + LINE / 2;
    Sheet sheet = {0};
    for (int side = -1; side <= 1; side += 2) {
        float x = (float)side * HALF;
        sheet_add_face(
            &sheet, tern_vec3_make((float)-side, 0, 0),
            (tern_vec3[]){{x, 0, 0}, {x, 0, LENGTH}, {x, back_top, LENGTH}, {x, front_top, 0}},
            (tern_vec2[]){{0, 1},
                          {1, 1},
                          {1, 1 - back_top / COURT_HEIGHT},
                          {0, 1 - front_top / COURT_HEIGHT}});
    }
    tern_material plaster = {.unlit = true};
    paint(stage, sheet_spawn(stage, "side walls", &sheet, FINISH_SIDE_WALL, plaster),
          offsetof(Paint, side_walls));
}

static void add_floor_line(Sheet *sheet, float from_x, float from_z, float to_x, float to_z)
{
    sheet_add_stripe(sheet, up, tern_vec3_make(from_x, 0, from_z), tern_vec3_make(to_x, 0, to_z),
                     LINE);
}

/* A line whose lower edge is at `height`, right across a wall at `z`. */
static void add_cross_line(Sheet *sheet, float height, float z)
{
    float y = height + LINE / 2;
    sheet_add_stripe(sheet, back, tern_vec3_make(-HALF, y, z), tern_vec3_make(HALF, y, z), LINE);
}

static void spawn_lines(const Stage *stage)
{
    const float short_line = COURT_SHORT_LINE - LINE / 2;
    const float box_back = COURT_SHORT_LINE + COURT_BOX_SIZE + LINE / 2;
    Sheet sheet = {0};
    add_cross_line(&sheet, COURT_TIN_TOP - LINE, 0);
    add_cross_line(&sheet, COURT_SERVICE_LINE_TOP - LINE, 0);
    add_cross_line(&sheet, COURT_FRONT_OUT, 0);
    add_floor_line(&sheet, -HALF, short_line, HALF, short_line);
    add_floor_line(&sheet, 0, short_line, 0, LENGTH);
    for (int side = -1; side <= 1; side += 2) {
        float wall = (float)side * HALF, inner = (float)side * (HALF - COURT_BOX_SIZE - LINE / 2);
        add_floor_line(&sheet, inner, short_line, inner, box_back + LINE / 2);
        add_floor_line(&sheet, inner, box_back, wall, box_back);
        sheet_add_stripe(&sheet, tern_vec3_make((float)-side, 0, 0),
                         tern_vec3_make(wall, COURT_FRONT_OUT + LINE / 2, 0),
                         tern_vec3_make(wall, COURT_BACK_OUT + LINE / 2, LENGTH), LINE);
    }
    tern_material material = {.unlit = true, .transparent = true};
    paint(stage, sheet_spawn(stage, "lines", &sheet, FINISH_STRIPE, material),
          offsetof(Paint, lines));
}

static void add_glass_edge(Sheet *sheet, float from_x, float from_y, float to_x, float to_y,
                           float width)
{
    sheet_add_stripe(sheet, back, tern_vec3_make(from_x, from_y, LENGTH),
                     tern_vec3_make(to_x, to_y, LENGTH), width);
}

/* A camera that is close to the glass looks through it, and sees none of it. */
static void glazing_update(const tern_step *step, void *state)
{
    (void)state;
    tern_material *material = TERN_WRITE(step, tern_material);
    material->color = TERN_READ(step, Frame)->paint.glass;
    material->hidden = TERN_READ(step, Direction)->angle <= ANGLE_CLOSE;
}

static const tern_component_def glazing_def = {
    TERN_TAG("glazing"),
    .priority = ORDER_DRESS,
    .needs = {TERN_READS(Frame), TERN_READS(Direction), TERN_OWNS(tern_material)},
    .update = glazing_update,
};

/* What shows of clean glass is its edges: the top, the joints between panes, and the door's
 * fittings. Tinting the whole wall would only fog the play. */
static void spawn_glass(const Stage *stage)
{
    const float top = COURT_BACK_OUT, door = 0.46f, joint = 1.83f, hinge = 0.05f, thin = 0.012f;
    Sheet edges = {0};
    add_glass_edge(&edges, -HALF, top, HALF, top, 2 * thin);
    add_glass_edge(&edges, -HALF, top, HALF, top, thin);
    add_glass_edge(&edges, -HALF, 0.06f, HALF, 0.06f, 0.12f);
    for (int side = -1; side <= 1; side += 2) {
        float way = (float)side, hinge_y = top / 2 + 0.75f * way;
        add_glass_edge(&edges, way * door, 0, way * door, top, thin);
        add_glass_edge(&edges, way * joint, 0, way * joint, top, thin);
        add_glass_edge(&edges, -door - hinge, hinge_y, -door + hinge, hinge_y, hinge);
    }
    add_glass_edge(&edges, door - 0.15f, 1, door - 0.04f, 1, 0.025f);
    tern_material material = {.unlit = true, .transparent = true};
    tern_attach(stage->world, sheet_spawn(stage, "glass", &edges, FINISH_STRIPE, material),
                &glazing_def, NULL);
}

void court_spawn(const Stage *stage)
{
    spawn_floor(stage);
    spawn_front_wall(stage);
    spawn_side_walls(stage);
    spawn_lines(stage);
    spawn_glass(stage);
}
