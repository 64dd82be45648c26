#include "sweep.h"

#include <tern/navigation.h>

TEST_FIXTURE(sweep_open, sweep_close)

#define DESC                                                                              \
    OPTIONAL(&(tern_route_desc){ENTITY_OR_NULL(ball), NUMBER(1), NUMBER(2), NUMBER(0.3F), \
                                NUMBER(1), CHOICE(0), NUMBER(1), ANY_COUNT(100)})

TEST(path_finding_refuses_bad_arguments)
{
    tern_vec3 corners[1];
    REPORTS(tern_route_find(WORLD, VECTOR, VECTOR, DESC, NEEDED(corners), 1));
    SURVIVES(tern_draw_walkable(WORLD, VECTOR, NUMBER(1), DESC));
}
