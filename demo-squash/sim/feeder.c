/* On the referee, for one who plays alone: sends down an easy ball when asked to. */
#include "sim/parts.h"

static void feeder_update(const tern_step *step, void *state)
{
    (void)state;
    if (!tern_step_received(step, &FeedRequest_def))
        return;
    tern_random *random = tern_world_random(step->world);
    float side = tern_random_below(random, 2) ? 1.0f : -1.0f;
    float width = tern_random_range(random, 1.3f, 1.9f);
    float pace = tern_random_range(random, 4.6f, 5.4f);
    TERN_BROADCAST(step->world, Feed, .from = {side * width, 2.6f, 0.1f},
                   .velocity = {side * 0.3f, 1.8f, pace});
}

const tern_component_def Feeder_def = {
    TERN_TAG("feeder"),
    .priority = PRIORITY_SCHEDULE + 1,
    .listens = {&FeedRequest_def},
    .update = feeder_update,
};
