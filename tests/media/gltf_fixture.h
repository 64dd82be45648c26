/* What the tests of glTF files share. */
#ifndef TESTS_MEDIA_GLTF_FIXTURE_H
#define TESTS_MEDIA_GLTF_FIXTURE_H

#include "media/gltf_writer.h"

#define assert_near(actual, ...)                                                 \
    do {                                                                         \
        tern_vec3 got = (actual);                                                \
        ck_assert_msg(tern_vec3_distance(got, (tern_vec3){__VA_ARGS__}) < 1e-3F, \
                      "%s is (%g, %g, %g)", #actual, got.x, got.y, got.z);       \
    } while (0)

/* Writes a.gltf, which uses most of the reader: a skin, morphs, a curve, maps and colours. */
void write_rich_model(void);

/* Spawns "mover", with a.gltf as its model and an animator. */
tern_entity spawn_mover(tern_world *in);

#endif
