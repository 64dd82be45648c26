/* Giving off particles. A frame works out where each has got to. */
#include "base/floats.h"
#include "core/value.h"
#include "core/world.h"
#include "render/queue.h"

/* A burst in a tick is born just after that tick begins, so that a rewind to its start undoes it.
 */
#define JUST_AFTER 1e-3

/* Each particle lasts between this share of `life` and all of it. */
#define SHORTEST_LIFE 0.6F

static const char *check_particles(const void *value)
{
    const tern_particles *particles = value;
    if (particles->rate < 0 || particles->life < 0 || particles->drag < 0 || particles->size < 0)
        return "rate, life, drag and size cannot be negative";
    return NULL;
}

/* A point spread evenly through the unit ball. */
static tern_vec3 random_offset(tern_random *random)
{
    tern_vec3 offset;
    do {
        offset.x = tern_random_range(random, -1, 1);
        offset.y = tern_random_range(random, -1, 1);
        offset.z = tern_random_range(random, -1, 1);
    } while (tern_vec3_dot(offset, offset) > 1);
    return offset;
}

/* Adds `count` particles, born evenly along a motion and over `span` ticks from `start`. */
static tern_status emit(tern_world *world, tn_render_queue *queue, const tern_particles *source,
                        const tn_motion *motion, double count, double start, float span,
                        tern_effect effect, uint32_t layers)
{
    size_t room = TERN_MAX_PARTICLES - queue->particles.count;
    size_t born = count > (double)room ? room : count > 0 ? (size_t)count : 0;
    if (!TN_RESERVE(world, queue->particles, queue->particles.count + born))
        return TERN_ERROR_MEMORY;
    tern_vec3 velocity =
        tern_quat_rotate(tern_transform_to_matrix(motion->now).rotation, source->velocity);
    for (size_t i = 1; i <= born; i++) {
        float along = (float)i / (float)born;
        float life = source->life * tern_random_range(&queue->random, SHORTEST_LIFE, 1);
        queue->particles.items[queue->particles.count++] = (tn_particle){
            .birth = start + along * span,
            .life = life,
            .origin = tern_vec3_lerp(motion->before.position, motion->now.position, along),
            .velocity =
                tern_vec3_add_scaled(velocity, random_offset(&queue->random), source->spread),
            .gravity = source->gravity,
            .drag = source->drag,
            .size = source->size,
            .growth = source->growth,
            .color = source->color,
            .end_color =
                TN_UNSET(source->end_color) ? tern_color_fade(source->color, 0) : source->end_color,
            .glow = source->glow,
            .layers = layers,
            .burst = effect,
        };
    }
    return TERN_OK;
}

static tern_status burst(tern_world *world, const tern_particles *source, tern_transform place,
                         uint32_t layers)
{
    tn_render_queue *queue = tn_queue_get(world);
    if (!queue)
        return tern_world_error(world)->status;
    const tern_world *shown = queue->world;
    tern_effect effect =
        shown->unwatched ? (tern_effect){0} : tern_effect_begin(world, "particles");
    double birth = (double)shown->state.ticks + (shown->busy ? JUST_AFTER : 0);
    return TERN_IS_NULL(effect) ? TERN_OK
                                : emit(world, queue, source, &(tn_motion){place, place},
                                       source->burst, birth, 0, effect, layers);
}

static void start_particles(const tern_step *step, void *state)
{
    const tern_particles *source = state;
    if (source->burst)
        burst(step->world, source, tern_entity_transform(step->world, step->entity),
              tn_layers_of(step->world, step->entity));
}

static void burst_again(tern_world *world, tern_entity entity, void *state, const tern_field *field)
{
    const tern_particles *source = state;
    if (field->offset == offsetof(tern_particles, burst) && source->burst)
        burst(world, source, tern_entity_transform(world, entity), tn_layers_of(world, entity));
}

static void stream_particles(const tern_step *step, void *state)
{
    const tern_particles *source = state;

    double each_tick = (double)source->rate * step->dt;
    tn_render_queue *queue = tn_queue_of(step->world);
    if (!queue)
        return;
    tn_motion motion = tn_motion_of(step->world, step->entity);
    double tick = (double)queue->world->state.ticks;
    double count = floor((tick + 1) * each_tick) - floor(tick * each_tick);
    if (count > 0 && step->world->this_tick.run == TERN_RUN_FIRST)
        emit(step->world, queue, source, &motion, count, tick, 1, (tern_effect){0},
             tn_layers_of(step->world, step->entity));
}

const tern_component_def tern_particles_def = {
    TERN_TYPE(tern_particles, "particles", TERN_FIELD(tern_particles, rate),
              TERN_FIELD(tern_particles, burst),
              TERN_FIELD(tern_particles, life, .initial = {1}, .unit = TERN_UNIT_SECONDS),
              TERN_FIELD(tern_particles, velocity),
              TERN_FIELD(tern_particles, spread, .initial = {2}),
              TERN_FIELD(tern_particles, gravity), TERN_FIELD(tern_particles, drag),
              TERN_FIELD(tern_particles, size, .initial = {0.1}, .unit = TERN_UNIT_METERS),
              TERN_FIELD(tern_particles, growth),
              TERN_FIELD(tern_particles, color, .initial = {1, 1, 1, 1}),
              TERN_FIELD(tern_particles, end_color), TERN_FIELD(tern_particles, glow)),
    .type.unlisted = TERN_UNLISTED(TERN_MEMBER(tern_particles, reserved)),
    .type.hooks = &(const tern_hooks){.check = check_particles},
    .needs = {TERN_READS(tern_matrix)},
    .render = true,
    .startup = start_particles,
    .edited = burst_again,
    .update = stream_particles,
    .draws_only = true,
};

tern_status tern_particles_burst(tern_world *world, tern_vec3 position,
                                 const tern_particles *particles)
{
    if (!world)
        return TERN_ERROR_ARGUMENT;
    if (!particles || !tern_vec3_is_finite(position))
        return tern_world_fail(world, TERN_ERROR_ARGUMENT,
                               "a burst needs particles, and a position that is finite");
    tern_particles source = *particles;
    tern_status status = tn_value_complete(world, &tern_particles_def.type, &source);
    tern_transform place = tern_transform_identity();
    place.position = position;
    return status ? status : burst(world, &source, place, TN_FIRST_LAYER);
}
