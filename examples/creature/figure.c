#include "figure.h"

/* Each right-hand joint is SIDE_JOINTS after its twin on the left. */
enum {
    HIPS,
    HEAD,
    THIGH,
    SHIN,
    ARM,
    FOREARM,
    SIDE_JOINTS = 4,
    JOINTS = THIGH + 2 * SIDE_JOINTS
};

static const tern_joint joints[JOINTS] = {
    [HIPS] = {-1, {{0, 0.7f, 0}}},
    [HEAD] = {HIPS, {{0, 0.55f, 0}}},
    [THIGH] = {HIPS, {{-0.14f, 0, 0}}},
    [SHIN] = {THIGH, {{0, -0.35f, 0}}},
    [ARM] = {HIPS, {{-0.33f, 0.48f, 0}}},
    [FOREARM] = {ARM, {{0, -0.27f, 0}}},
    [THIGH + SIDE_JOINTS] = {HIPS, {{0.14f, 0, 0}}},
    [SHIN + SIDE_JOINTS] = {THIGH + SIDE_JOINTS, {{0, -0.35f, 0}}},
    [ARM + SIDE_JOINTS] = {HIPS, {{0.33f, 0.48f, 0}}},
    [FOREARM + SIDE_JOINTS] = {ARM + SIDE_JOINTS, {{0, -0.27f, 0}}},
};

/* The texture is a row of greys, which the material tints. */
enum {
    BRIGHT,
    DIM,
    DARK,
    SHADES
};
static const uint8_t greys[SHADES][4] = {
    {255, 255, 255, 255}, {185, 185, 185, 255}, {9, 9, 9, 255}};

/* An upright capsule that follows one joint above its middle, and another below. */
typedef struct {
    tern_vec3 center;
    float radius, height;
    uint8_t upper, lower, shade;
} Limb;

static const Limb limbs[] = {
    {{0, 0.95f, 0}, 0.27f, 0.75f, HIPS, HIPS, BRIGHT},
    {{0, 1.52f, 0}, 0.3f, 0.6f, HEAD, HEAD, BRIGHT},
    {{-0.11f, 1.57f, -0.25f}, 0.05f, 0.15f, HEAD, HEAD, DARK},
    {{0.11f, 1.57f, -0.25f}, 0.05f, 0.15f, HEAD, HEAD, DARK},
    {{-0.17f, 1.85f, 0}, 0.07f, 0.36f, HEAD, HEAD, DIM},
    {{0.17f, 1.85f, 0}, 0.07f, 0.36f, HEAD, HEAD, DIM},
    {{-0.14f, 0.39f, 0}, 0.11f, 0.78f, THIGH, SHIN, DIM},
    {{0.14f, 0.39f, 0}, 0.11f, 0.78f, THIGH + SIDE_JOINTS, SHIN + SIDE_JOINTS, DIM},
    {{-0.33f, 0.92f, 0}, 0.08f, 0.66f, ARM, FOREARM, DIM},
    {{0.33f, 0.92f, 0}, 0.08f, 0.66f, ARM + SIDE_JOINTS, FOREARM + SIDE_JOINTS, DIM},
};

enum {
    LIMBS = sizeof limbs / sizeof limbs[0],
    SLICES = 14,
    CAP_RINGS = 6,
    RINGS = 2 * CAP_RINGS + 1, /* One more round the middle, where it bends. */
    VERTICES = LIMBS * RINGS * SLICES,
};

static void place_vertex(const Limb *limb, int ring, int slice, tern_vertex *vertex,
                         tern_skin_weights *skin)
{
    float half = ring < CAP_RINGS ? 1 : (ring > CAP_RINGS ? -1 : 0);
    float from_equator = tern_max(fabsf((float)(ring - CAP_RINGS)) - 1, 0) / (CAP_RINGS - 1);
    tern_vec3 angles = {half * from_equator * TERN_PI / 2, 2 * TERN_PI * (float)slice / SLICES, 0};
    tern_vec3 normal = tern_quat_rotate(tern_quat_euler(angles), TERN_FORWARD);
    tern_vec3 position = tern_vec3_add_scaled(limb->center, normal, limb->radius);
    position.y += half * (limb->height / 2 - limb->radius);
    *vertex = (tern_vertex){position, normal, {((float)limb->shade + 0.5f) / SHADES, 0.5f}};
    *skin = (tern_skin_weights){{limb->upper, limb->lower}, {1 + half, 1 - half}};
}

static tern_status build_mesh(tern_world *world, tern_entity entity)
{
    tern_vertex vertices[VERTICES];
    tern_skin_weights skin[VERTICES];
    uint32_t indices[VERTICES * 6];
    size_t index_count = 0;
    for (int i = 0; i < VERTICES; i++) {
        int slice = i % SLICES, ring = i / SLICES % RINGS;
        place_vertex(&limbs[i / SLICES / RINGS], ring, slice, &vertices[i], &skin[i]);
        int next = i - slice + (slice + 1) % SLICES;
        int quad[] = {i - SLICES, i, next, i - SLICES, next, next - SLICES};
        for (int corner = 0; ring > 0 && corner < 6; corner++)
            indices[index_count++] = (uint32_t)quad[corner];
    }
    return tern_mesh_set_vertices(
        world, entity, &(tern_geometry_desc){vertices, VERTICES, indices, index_count, skin});
}

/* A looping clip, as how far things move: in radians, but for the bob. */
typedef struct {
    const char *name;
    float seconds, bob, stride, swing, spread, glance;
} Movement;

static const Movement movements[] = {
    {"stand", 3.0f, .bob = 0.008f, .swing = 0.04f, .spread = 0.12f, .glance = 0.5f},
    {"walk", 0.7f, .bob = 0.03f, .stride = 0.7f, .swing = 0.8f, .spread = 0.15f, .glance = 0.08f},
    {"fly", 0.35f, .stride = 0.8f, .swing = 0.5f, .spread = 2.2f},
};

enum {
    CLIPS = sizeof movements / sizeof movements[0],
    POSES = 13
};

static tern_matrix pose_of(int joint, const Movement *movement, float phase)
{
    bool right = joint >= THIGH + SIDE_JOINTS;
    float side = right ? 1 : -1, ahead = side * tern_sin(phase), lifting = side * tern_cos(phase);
    tern_vec3 angles[THIGH + SIDE_JOINTS] = {
        [HEAD].y = movement->glance * ahead,
        [THIGH].x = movement->stride * ahead,
        [SHIN].x = -1.5f * movement->stride * tern_max(lifting, 0),
        [ARM] = {-movement->swing * ahead, 0, side * movement->spread},
        [FOREARM].x = movement->swing,
    };
    tern_matrix pose = joints[joint].rest;
    pose.rotation = tern_quat_euler(angles[right ? joint - SIDE_JOINTS : joint]);
    if (joint == HIPS)
        pose.position.y += movement->bob * (tern_cos(2 * phase) - 1);
    return pose;
}

static tern_status build_skeleton(tern_world *world, tern_entity entity)
{
    enum {
        KEYS = POSES * JOINTS
    };
    tern_pose_key keys[CLIPS][KEYS];
    tern_clip clips[CLIPS];
    for (int clip = 0; clip < CLIPS; clip++) {
        const Movement *movement = &movements[clip];
        for (int key = 0; key < KEYS; key++) {
            int joint = key / POSES;
            float share = (float)(key % POSES) / (POSES - 1);
            keys[clip][key] = (tern_pose_key){(uint32_t)joint, share * movement->seconds,
                                              pose_of(joint, movement, 2 * TERN_PI * share)};
        }
        clips[clip] = (tern_clip){movement->name, keys[clip], KEYS};
    }
    tern_error error;
    tern_rig *rig = tern_rig_create(&(tern_rig_desc){joints, JOINTS, clips, CLIPS}, NULL, &error);
    if (!rig)
        return tern_world_fail(world, error.status, "%s", error.message);
    bool set = TERN_SET(world, entity, tern_skeleton, .rig = rig) != NULL;
    tern_rig_release(rig);
    return set ? TERN_OK : tern_world_error(world)->status;
}

tern_status figure_build(tern_world *world, tern_entity entity)
{
    tern_image_desc palette = {SHADES, 1, (const uint8_t *)greys, .pixelated = true};
    tern_status status = tern_texture_set_pixels(world, entity, &palette);
    if (!status)
        status = build_mesh(world, entity);
    return status ? status : build_skeleton(world, entity);
}
