#include <tern/go_to.h>

const tern_message_def tern_go_to_def = {
    TERN_TYPE(tern_go_to, "go_to", TERN_FIELD(tern_go_to, target),
              TERN_FIELD(tern_go_to, point, .unit = TERN_UNIT_METERS),
              TERN_FIELD(tern_go_to, distance, .unit = TERN_UNIT_METERS)),
    .type.unlisted = TERN_UNLISTED(TERN_MEMBER(tern_go_to, reserved)),
    .type.gives_way = true,
};

const tern_message_def tern_arrived_def = {
    TERN_TYPE(tern_arrived, "arrived", TERN_FIELD(tern_arrived, walker),
              TERN_FIELD(tern_arrived, reached)),
    .type.unlisted = TERN_UNLISTED(TERN_MEMBER(tern_arrived, reserved)),
    .type.gives_way = true,
};
