/* Pieces of levels, and walkers to send through them. */
#ifndef TESTS_NAVIGATION_LEVELS_H
#define TESTS_NAVIGATION_LEVELS_H

#include "physics/rig.h"

#include <tern/navigation.h>

enum {
    MOST_CORNERS = 256,
    SECOND = 60
};

#define PERSON (&(tern_route_desc){.radius = 0.3f, .height = 1.8f, .step_height = 0.3f})

/* The corners of the last find_route(). */
extern tern_vec3 corners[MOST_CORNERS];
tern_route find_route(tern_vec3 from, tern_vec3 to, const tern_route_desc *desc);

/* A box between two corners. */
tern_entity add_block(tern_vec3 low, tern_vec3 high);
/* A wall 3 m high along z at x = 0, from -`half` to `half`, with a gap between two values of z. */
void add_wall_with_door(float half, float from, float to);
/* A flight that is 2 m wide about z = 0, and rises along x from x = 0 to a landing 3 m long. */
void add_stairs(int steps, float rise, float tread, bool as_mesh);
/* A deck 2.5 m up from x = -3 to 3, 2 m wide about z = 0, with a ramp down from each end to x = 9.
 */
void add_bridge(void);

/* A person with a navigator, who walks at 4 m/s and takes steps of 0.3 m. */
tern_entity add_walker(tern_vec3 feet, tern_navigator navigator);
tern_navigator *navigator_of(tern_entity walker);
tern_entity add_marker(tern_vec3 position);

/* The component that counts the tern_arrived that its entity gets, and sends `order` to `walker`
 * when that is set. */
typedef struct dispatcher {
    tern_entity walker;
    tern_go_to order;
    int reached, failed;
} dispatcher;
extern const tern_component_def dispatcher_def;
dispatcher *listen_to(tern_entity entity);

/* Sends a walker somewhere, and runs until it answers, which must be within `seconds`. */
bool walk_to(tern_entity walker, tern_go_to order, int seconds);

#endif
