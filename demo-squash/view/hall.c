/* What surrounds the court: the dark walls above its out lines, its signs, and its lights. */
#include "view/sheet.h"

#include <stdio.h>

#define HALF COURT_HALF_WIDTH
#define LENGTH COURT_LENGTH
#define HALL_HEIGHT 7.0f
#define GALLERY_DEPTH 2.4f
#define DECK_DROP 0.55f /* below the out line */

static const tern_vec2 whole[4] = {{0, 1}, {1, 1}, {1, 0}, {0, 0}};

static void spawn_upper_walls(const Stage *stage)
{
    const float front = COURT_FRONT_OUT + COURT_LINE_WIDTH / 2, top = HALL_HEIGHT;
    Sheet banner = {0}, sides = {0};
    sheet_add_face(
        &banner, tern_vec3_make(0, 0, 1),
        (tern_vec3[]){{-HALF, front, 0}, {HALF, front, 0}, {HALF, top, 0}, {-HALF, top, 0}}, whole);
    for (int side = -1; side <= 1; side += 2) {
        float x = (float)side * HALF, far = (float)side * (HALF + GALLERY_DEPTH);
        sheet_add_face(
            &sides, tern_vec3_make((float)-side, 0, 0),
            (tern_vec3[]){{far, 0, 0}, {far, 0, LENGTH}, {far, top, LENGTH}, {far, top, 0}}, whole);
        sheet_add_face(&sides, tern_vec3_make(0, 0, 1),
                       (tern_vec3[]){{x, 0, 0}, {far, 0, 0}, {far, top, 0}, {x, top, 0}}, whole);
    }
    sheet_spawn(stage, "banner", &banner, FINISH_COUNT,
                (tern_material){.color = tern_color_hex(0x1f3350), .unlit = true});
    sheet_spawn(stage, "upper walls", &sides, FINISH_PANELS,
                (tern_material){.color = tern_color_hex(0x2b4466), .unlit = true});
}

/* The crowd's floor slopes with the top of each side wall. */
static void spawn_decks(const Stage *stage)
{
    const float front = COURT_FRONT_OUT - DECK_DROP, rear = COURT_BACK_OUT - DECK_DROP;
    Sheet decks = {0};
    for (int side = -1; side <= 1; side += 2) {
        float x = (float)side * (HALF + DECAL_LIFT), far = (float)side * (HALF + GALLERY_DEPTH);
        sheet_add_face(
            &decks, TERN_UP,
            (tern_vec3[]){{x, front, 0}, {far, front, 0}, {far, rear, LENGTH}, {x, rear, LENGTH}},
            whole);
        sheet_add_face(
            &decks, tern_vec3_make(0, 0, 1),
            (tern_vec3[]){{x, 0, LENGTH}, {far, 0, LENGTH}, {far, rear, LENGTH}, {x, rear, LENGTH}},
            whole);
    }
    sheet_spawn(stage, "decks", &decks, FINISH_COUNT,
                (tern_material){.color = tern_color_hex(0x16233a), .unlit = true});
}

/* The posts that hold the glass, and the floor behind it, where light spills out of the court. */
static void spawn_gallery(const Stage *stage)
{
    const float post = 0.14f, spill = 3;
    Sheet posts = {0}, floor = {0};
    for (int side = -1; side <= 1; side += 2) {
        float x = (float)side * (HALF + post / 4);
        sheet_add_stripe(&posts, tern_vec3_make(0, 0, 1), tern_vec3_make(x, 0, LENGTH),
                         tern_vec3_make(x, HALL_HEIGHT, LENGTH), post);
    }
    sheet_add_stripe(&posts, TERN_UP, tern_vec3_make(-HALF - post, 0, LENGTH),
                     tern_vec3_make(HALF + post, 0, LENGTH), post / 2);
    sheet_spawn(
        stage, "posts", &posts, FINISH_STRIPE,
        (tern_material){.color = tern_color_hex(0x1b2940), .unlit = true, .transparent = true});

    const float wide = HALF + spill, deep = LENGTH + spill;
    sheet_add_face(
        &floor, TERN_UP,
        (tern_vec3[]){{-wide, 0, deep}, {wide, 0, deep}, {wide, 0, LENGTH}, {-wide, 0, LENGTH}},
        (tern_vec2[]){{0, 1}, {1, 1}, {1, 0.5f}, {0, 0.5f}});
    sheet_spawn(
        stage, "gallery floor", &floor, FINISH_SPOT,
        (tern_material){.color = tern_color_hex(0x34425a), .unlit = true, .transparent = true});
}

static tern_entity spawn_sign(const Stage *stage, tern_vec2 place, tern_text text)
{
    tern_entity sign = prop_spawn(stage, "sign");
    text.bold = text.flat = true;
    TERN_SET(stage->world, sign, tern_matrix, .position = {place.x, place.y, DECAL_LIFT});
    tern_attach(stage->world, sign, &tern_text_def, &text);
    return sign;
}

/* The banner gives the name of the event, until there is a match ball. */
static void billing_update(const tern_step *step, void *state)
{
    (void)state;
    bool tense = TERN_READ(step, Frame)->match_ball;
    tern_text *text = TERN_COMPONENT(step->world, step->entity, tern_text);
    snprintf(text->text, sizeof text->text, "%s",
             tense ? "M A T C H   B A L L" : "T E R N   O P E N");
    text->color = tern_color_hex(tense ? 0xffc928 : 0xdde7f5);
}

static const tern_component_def billing_def = {
    TERN_TAG("billing"),
    .priority = ORDER_DRESS,
    .needs = {TERN_READS(Frame)},
    .update = billing_update,
};

static void spawn_lights(const Stage *stage)
{
    const tern_vec3 middle = {0, 0, LENGTH / 2};
    tern_light_spawn(
        stage->world, tern_vec3_make(-2.2f, 9, 8.2f), middle,
        &(tern_light){
            .color = tern_color_hex(0xfff8ee), .intensity = 0.62f, .range = 16, .shadows = true});
    tern_light_spawn(stage->world, tern_vec3_make(0, 9, 0), middle,
                     &(tern_light){.kind = TERN_LIGHT_AMBIENT, .intensity = 0.56f});
}

void hall_spawn(const Stage *stage)
{
    spawn_upper_walls(stage);
    spawn_decks(stage);
    spawn_gallery(stage);
    tern_attach(stage->world, spawn_sign(stage, tern_vec2_make(0, 4.95f), (tern_text){"", 0.36f}),
                &billing_def, NULL);
    spawn_sign(stage, tern_vec2_make(0, 0.21f),
               (tern_text){"T E R N   S Q U A S H", 0.22f, tern_color_hex(0x7f8da3)});
    spawn_lights(stage);
}
