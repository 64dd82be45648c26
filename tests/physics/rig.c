#include "physics/rig.h"

tern_world *world;
test_allocator memory;
logged messages[LOG_SIZE];
size_t message_count;

static bool error_is_pending;

static void note_error(void *user, tern_log_level level, const char *line)
{
    (void)user;
    (void)line;
    error_is_pending |= level == TERN_LOG_ERROR;
}

static void log_messages(const tern_step *step, void *state)
{
    (void)state;
    for (size_t i = 0; i < step->inbox_count && message_count < LOG_SIZE; i++) {
        const tern_message *message = &step->inbox[i];
        logged *entry = &messages[message_count++];
        *entry = (logged){.def = message->def, .receiver = message->receiver, .tick = step->tick};
        if (message->def == &tern_contact_def)
            entry->contact = *(const tern_contact *)message->payload;
        else
            entry->crossing = *(const tern_trigger_enter *)message->payload;
    }
}

static const tern_system_def log_def = {
    TERN_TAG("log"),
    .listens = {&tern_contact_def, &tern_trigger_enter_def, &tern_trigger_exit_def},
    .update = log_messages,
};

void open_world(void)
{
    test_allocator_init(&memory);
    message_count = 0;
    error_is_pending = false;
    world = tern_world_create(
        &(tern_world_desc){.allocator = memory.allocator, .log = {note_error}}, NULL);
    ck_assert_int_eq(tern_system_add(world, &tern_physics_def, NULL), TERN_OK);
    ck_assert_int_eq(tern_system_add(world, &log_def, NULL), TERN_OK);
}

void close_world(void)
{
    ck_assert_msg(!error_is_pending, "unexpected: %s", tern_world_error(world)->message);
    tern_world_destroy(world);
    ck_assert_uint_eq(memory.live_blocks, 0);
}

void expect_error(const char *part)
{
    ck_assert_msg(error_is_pending, "no error about \"%s\"", part);
    assert_contains(tern_world_error(world)->message, part);
    error_is_pending = false;
}

void run(int ticks)
{
    for (int i = 0; i < ticks; i++)
        if (tern_world_tick(world))
            ck_abort_msg("%s", tern_world_error(world)->message);
}

void without_gravity(void)
{
    TERN_SYSTEM(world, tern_physics)->gravity = V(0, 0, 0);
}

tern_entity add_static(tern_vec3 position, tern_collider collider)
{
    tern_entity entity = tern_spawn(world, NULL);
    TERN_SET(world, entity, tern_matrix, .position = position);
    if (!tern_set(world, entity, &tern_collider_def, &collider))
        ck_abort_msg("%s", tern_world_error(world)->message);
    return entity;
}

tern_entity add_body(tern_vec3 position, tern_collider collider, tern_body body)
{
    tern_entity entity = add_static(position, collider);
    if (!tern_set(world, entity, &tern_body_def, &body))
        ck_abort_msg("%s", tern_world_error(world)->message);
    return entity;
}

tern_entity add_floor(void)
{
    return add_static(V(0, 0, 0), plane(0, 1, 0));
}

tern_collider sphere(float radius)
{
    return (tern_collider){.radius = radius};
}

tern_collider capsule(float radius, float height)
{
    return (tern_collider){.shape = TERN_SHAPE_CAPSULE, .radius = radius, .height = height};
}

tern_collider box(float x, float y, float z)
{
    return (tern_collider){.shape = TERN_SHAPE_BOX, .size = {x, y, z}};
}

tern_collider plane(float x, float y, float z)
{
    return (tern_collider){.shape = TERN_SHAPE_PLANE, .normal = {x, y, z}};
}

tern_collider as_trigger(tern_collider collider)
{
    collider.trigger = true;
    return collider;
}

tern_collider bouncy(tern_collider collider, float restitution)
{
    collider.restitution = restitution;
    return collider;
}

tern_vec3 position_of(tern_entity entity)
{
    return tern_entity_position(world, entity);
}

tern_body *body_of(tern_entity entity)
{
    return TERN_EDIT(world, entity, tern_body);
}

void turn(tern_entity entity, tern_vec3 axis, float degrees)
{
    TERN_EDIT(world, entity, tern_matrix)->rotation =
        tern_quat_axis_angle(axis, TERN_DEGREES(degrees));
}

size_t count_of(const tern_message_def *def, tern_entity receiver)
{
    size_t count = 0;
    for (size_t i = 0; i < message_count; i++)
        count += messages[i].def == def && tern_entity_equal(messages[i].receiver, receiver);
    return count;
}

const logged *nth(const tern_message_def *def, tern_entity receiver, size_t n)
{
    for (size_t i = 0; i < message_count; i++)
        if (messages[i].def == def && tern_entity_equal(messages[i].receiver, receiver) && n-- == 0)
            return &messages[i];
    ck_abort_msg("too few %s messages", def->type.name);
    return NULL;
}

tern_vec3 random_point(tern_random *random, float extent)
{
    tern_vec3 point;
    point.x = tern_random_range(random, -extent, extent);
    point.y = tern_random_range(random, -extent, extent);
    point.z = tern_random_range(random, -extent, extent);
    return point;
}

tern_vec3 random_direction(tern_random *random)
{
    return tern_vec3_normalize(random_point(random, 1));
}

void check_at(tern_vec3 actual, tern_vec3 expected, float tolerance, int line)
{
    if (!(tern_vec3_distance(actual, expected) <= tolerance))
        ck_abort_msg("line %d: (%g, %g, %g) is not (%g, %g, %g)", line, (double)actual.x,
                     (double)actual.y, (double)actual.z, (double)expected.x, (double)expected.y,
                     (double)expected.z);
}
