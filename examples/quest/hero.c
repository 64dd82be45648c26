/* The hero: looking, walking, carrying and using things. */
#include "quest.h"

static const float radians_a_pixel = 0.0025f, stick_radians_a_second = 3;
static const float lowest_pitch = TERN_DEGREES(-70), highest_pitch = TERN_DEGREES(35);
static const float full_boom = 4.8f, eye_above_feet = 1.9f, eye_catch_up = 10; /* Per second. */
static const float jump_speed = 5.9f, reach = 1.3f, potion_points = 5;
static const tern_vec3 use_point = {0, 0.6f, -0.6f}, carry_point = {0, 1.35f, -0.95f};
static const float grip = 14; /* Metres a second, for each metre that a crate is out of place. */
static const float fastest_pull = 9, lost_beyond = 2.2f;

const char *const item_names[] = {"nothing", "key", "ember", "potion", "gem", NULL};

typedef struct {
    Item item;
} Gift;

static const tern_message_def Gift_def = {
    TERN_TYPE(Gift, "gift", TERN_FIELD(Gift, item, .names = item_names))};
static const tern_message_def used_def = {TERN_TAG("used")};

const tern_data_def Usable_def = {TERN_TYPE(Usable, "usable", TERN_FIELD(Usable, hint),
                                            TERN_FIELD(Usable, needs, .names = item_names),
                                            TERN_FIELD(Usable, lacking))};

/* The eye hangs on a boom, which a wall shortens at once and which grows back gently. */
static void look(const tern_step *step, Hero *hero, const tern_controls *controls)
{
    const float mouse = TERN_MOUSE_SPAN * radians_a_pixel,
                stick = stick_radians_a_second * step->dt;
    const float right = mouse * tern_axis(controls, MOUSE_X) + stick * tern_axis(controls, STICK_X);
    const float up = mouse * tern_axis(controls, MOUSE_Y) + stick * tern_axis(controls, STICK_Y);
    hero->yaw = remainderf(hero->yaw - right * hero->look_speed.x, 2 * TERN_PI);
    hero->pitch = tern_clamp(hero->pitch + up * hero->look_speed.y, lowest_pitch, highest_pitch);

    const float ease = eye_catch_up * step->dt;
    tern_vec3 head = TERN_READ(step, tern_matrix)->position;
    head.y += eye_above_feet;
    head.y = hero->eye_height = tern_lerp(hero->eye_height, head.y, step->tick ? ease : 1);
    const tern_quat turn = tern_quat_euler(tern_vec3_make(hero->pitch, hero->yaw, 0));
    const tern_vec3 back = tern_quat_rotate(turn, tern_vec3_make(0, 0, 1));
    const tern_hit wall = tern_space_sweep(
        tern_world_space(step->world), &(tern_collider){.radius = 0.22f}, TERN_NO_ROTATION, head,
        tern_vec3_add_scaled(head, back, full_boom), &(tern_filter){.mask = WALLS});
    const float room = TERN_IS_NULL(wall.entity) ? full_boom : wall.distance;
    hero->boom = tern_min(room, tern_lerp(hero->boom, room, step->tick ? ease / 2 : 1));
    TERN_SET(step->world, hero->eye, tern_matrix, tern_vec3_add_scaled(head, back, hero->boom),
             turn);
}

static void walk(const tern_step *step, const Hero *hero, const tern_controls *controls)
{
    const tern_quat heading = tern_quat_axis_angle(TERN_UP, hero->yaw);
    const int right = tern_held(controls, RIGHT) - tern_held(controls, LEFT);
    const int back = tern_held(controls, BACK) - tern_held(controls, FORWARD);
    const tern_vec3 move = {(float)right + tern_axis(controls, MOVE_X), 0,
                            (float)back - tern_axis(controls, MOVE_Y)};
    const bool carries = !TERN_IS_NULL(hero->carried);
    const bool attacks = tern_held(controls, ATTACK) || tern_pressed(controls, ATTACK);
    *TERN_WRITE(step, tern_intent) = (tern_intent){
        .move = tern_quat_rotate(heading, move),
        .aim = tern_vec3_scale(tern_quat_rotate(heading, TERN_FORWARD), carries || attacks),
        .fire = attacks && !carries};
    tern_body *body = TERN_WRITE(step, tern_body);
    if (tern_pressed(controls, JUMP) && body->grounded)
        body->velocity.y = jump_speed;
}

static tern_vec3 point_of(const tern_step *step, tern_vec3 local)
{
    return tern_transform_point(tern_entity_transform(step->world, step->entity), local);
}

static tern_entity nearest_usable(const tern_step *step)
{
    tern_entity nearest = TERN_NO_ENTITY;
    float least = reach;
    TERN_EACH_BLOCK (step->world, block, .with = {&Usable_def}) {
        for (size_t i = 0; i < block.count; i++) {
            const tern_entity thing = tern_block_entity(&block, i);
            const float distance = tern_vec3_distance(point_of(step, use_point),
                                                      tern_entity_position(step->world, thing));
            if (distance < least && !tern_entity_equal(thing, TERN_READ(step, tern_body)->ground)) {
                nearest = thing;
                least = distance;
            }
        }
    }
    return nearest;
}

/* A crate is pulled along by its velocity, so walls and other crates still stop it. */
static void carry(const tern_step *step, Hero *hero, bool lets_go)
{
    tern_body *body = TERN_EDIT(step->world, hero->carried, tern_body);
    const tern_transform crate = tern_entity_transform(step->world, hero->carried);
    const tern_vec3 gap = tern_vec3_subtract(point_of(step, carry_point), crate.position);
    const float distance = tern_vec3_length(gap);
    if (!body || lets_go || distance > lost_beyond)
        hero->carried = TERN_NO_ENTITY;
    if (!body)
        return;
    const float pull = TERN_IS_NULL(hero->carried) ? 0 : tern_min(grip * distance, fastest_pull);
    body->velocity = tern_vec3_scale(tern_vec3_normalize(gap), pull);
    body->spin = tern_vec3_scale(tern_vec3_cross(crate.y, TERN_UP), pull > 0 ? grip : 0);
}

static void use(const tern_step *step, Hero *hero)
{
    const Item needs = TERN_GET(step->world, hero->near, Usable)->needs;
    if (TERN_GET(step->world, hero->near, tern_rigid_body)) {
        hero->carried = hero->near;
    } else if (!needs || hero->pack.items[needs] > 0) {
        hero->pack.items[needs] -= needs != NOTHING;
        tern_remove(step->world, hero->near, &Usable_def);
        tern_send(step->world, hero->near, &used_def, NULL);
    }
    hero->near = TERN_NO_ENTITY;
}

static void hero_update(const tern_step *step, void *state)
{
    Hero *hero = state;
    const tern_hit_points *points = TERN_READ(step, tern_hit_points);
    const tern_controls *controls = hero->held ? &(tern_controls){0} : tern_step_controls(step);
    look(step, hero, controls);
    walk(step, hero, controls);

    const bool carried = !TERN_IS_NULL(hero->carried);
    hero->near = carried || hero->held ? TERN_NO_ENTITY : nearest_usable(step);
    if (carried)
        carry(step, hero, tern_pressed(controls, USE));
    else if (tern_pressed(controls, USE) && !TERN_IS_NULL(hero->near))
        use(step, hero);
    if (carried != !TERN_IS_NULL(hero->carried))
        tern_animation_play(TERN_WRITE(step, tern_upper_animation),
                            carried ? "" : hero->carry_clip);

    TERN_EACH_MESSAGE (step, Gift, gift)
        hero->pack.items[gift->item]++;
    if (tern_pressed(controls, DRINK) && hero->pack.items[POTION] > 0 &&
        points->current < points->maximum) {
        hero->pack.items[POTION]--;
        TERN_SEND(step->world, step->entity, tern_damage, .amount = -potion_points);
    }
}

static const tern_type pack_type =
    TERN_LAYOUT(Pack, "pack", TERN_FIELD(Pack, name), TERN_ARRAY(Pack, items));

const tern_component_def Hero_def = {
    TERN_TYPE(Hero, "hero", TERN_STRUCT(Hero, pack, &pack_type),
              TERN_STRUCT(Hero, arrived_with, &pack_type), TERN_FIELD(Hero, level),
              TERN_FIELD(Hero, next_level), TERN_FIELD(Hero, place), TERN_FIELD(Hero, goal),
              TERN_FIELD(Hero, carry_clip), TERN_FIELD(Hero, held), TERN_FIELD(Hero, won),
              TERN_FIELD(Hero, eye), TERN_FIELD(Hero, near), TERN_FIELD(Hero, carried),
              TERN_FIELD(Hero, look_speed), TERN_FIELD(Hero, yaw, .unit = TERN_UNIT_RADIANS),
              TERN_FIELD(Hero, pitch, .unit = TERN_UNIT_RADIANS), TERN_FIELD(Hero, boom),
              TERN_FIELD(Hero, eye_height)),
    .priority = 100,
    .needs = {TERN_OWNS(tern_intent), TERN_WRITES(tern_body), TERN_WRITES(tern_upper_animation),
              TERN_READS(tern_matrix), TERN_READS(tern_hit_points), TERN_READS(tern_controller)},
    .listens = {&tern_controls_def, &Gift_def},
    .update = hero_update,
};

Hero *hero_of(tern_world *world)
{
    return TERN_COMPONENT(world, tern_entity_find(world, TERN_NO_ENTITY, "/hero"), Hero);
}

const tern_types quest_types = {.data = TERN_DATA_DEFS(&Usable_def),
                                .components = TERN_COMPONENT_DEFS(&Hero_def, &Fighter_def),
                                .messages = TERN_MESSAGE_DEFS(&used_def)};
