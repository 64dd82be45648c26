/* The hero, the goblin and the keeper, on one skeleton with one set of clips. As glTF asks, they
 * face +z, so a turn about x that is below zero swings a limb forward. */
#include "quest-art.h"

enum {
    HIPS,
    CHEST,
    HEAD,
    LEFT_ARM,
    RIGHT_ARM,
    HAND,
    LEFT_LEG,
    RIGHT_LEG,
    LEFT_SHIN,
    RIGHT_SHIN,
    JOINTS,
    KEYS = 9
};

static const struct {
    const char *name;
    int parent;
    tern_vec3 at; /* In the model's space. */
} joints[JOINTS] = {
    {"hips", -1, {0, 0.72f, 0}},
    {"chest", HIPS, {0, 0.8f, 0}},
    {"head", CHEST, {0, 1.26f, 0}},
    {"arm.l", CHEST, {0.31f, 1.18f, 0}},
    {"arm.r", CHEST, {-0.31f, 1.18f, 0}},
    {"hand.r", RIGHT_ARM, {-0.31f, 0.72f, 0}},
    {"leg.l", HIPS, {0.12f, 0.68f, 0}},
    {"leg.r", HIPS, {-0.12f, 0.68f, 0}},
    {"shin.l", LEFT_LEG, {0.12f, 0.36f, 0}},
    {"shin.r", RIGHT_LEG, {-0.12f, 0.36f, 0}},
};

typedef struct {
    tern_vec3 degrees[JOINTS];
    float rise;
} Pose;

static Pose idle(int key)
{
    const float breath = tern_sin(2 * TERN_PI * (float)key / (KEYS - 1));
    return (Pose){{[CHEST] = {2 * breath},
                   [HEAD] = {0, 6 * breath},
                   [LEFT_ARM] = {3 * breath, 0, 8},
                   [RIGHT_ARM] = {-15, 0, -10},
                   [HAND] = {-20, -25}},
                  0.008f * breath};
}

static Pose run(int key)
{
    const float phase = 2 * TERN_PI * (float)key / (KEYS - 1);
    const float stride = tern_sin(phase), lift = tern_cos(phase);
    return (Pose){{[CHEST] = {12, 8 * stride},
                   [HEAD] = {-8, -8 * stride},
                   [LEFT_ARM] = {-45 * stride, 0, 8},
                   [RIGHT_ARM] = {30 * stride - 20, 0, -12},
                   [HAND] = {-10, -30},
                   [LEFT_LEG] = {45 * stride - 10},
                   [RIGHT_LEG] = {-45 * stride - 10},
                   [LEFT_SHIN] = {40 - 38 * lift},
                   [RIGHT_SHIN] = {40 + 38 * lift}},
                  0.06f * fabsf(stride) - 0.02f};
}

static Pose jump(int key)
{
    (void)key;
    return (Pose){{[LEFT_ARM] = {0, 0, 55},
                   [RIGHT_ARM] = {-20, 0, -50},
                   [LEFT_LEG] = {-50},
                   [LEFT_SHIN] = {70},
                   [RIGHT_LEG] = {15},
                   [RIGHT_SHIN] = {30}}};
}

static Pose carry(int key)
{
    (void)key;
    return (Pose){{[CHEST] = {-5}, [LEFT_ARM] = {-95}, [RIGHT_ARM] = {-95}}};
}

static Pose attack(int key)
{
    static const float arm[KEYS] = {-40, -120, -165, -150, -70, -35, -30, -25, -15};
    static const float wrist[KEYS] = {-10, 0, 0, 25, 65, 60, 45, 15, -15};
    static const float twist[KEYS] = {0, -20, -32, -20, 22, 35, 28, 14, 0};
    return (Pose){{[CHEST] = {0.4f * twist[key], twist[key]},
                   [HEAD] = {0, -0.7f * twist[key]},
                   [LEFT_ARM] = {twist[key], 0, 25},
                   [RIGHT_ARM] = {arm[key], -15},
                   [HAND] = {wrist[key]}}};
}

static void describe_clip(Glb *glb, const char *name, float seconds, Pose (*pose_at)(int key))
{
    float times[KEYS];
    tern_vec3 hips[KEYS];
    tern_quat turns[JOINTS][KEYS];
    for (int key = 0; key < KEYS; key++) {
        const Pose pose = pose_at(key);
        times[key] = seconds * (float)key / (KEYS - 1);
        hips[key] = tern_vec3_add_scaled(joints[HIPS].at, TERN_UP, pose.rise);
        for (int i = 0; i < JOINTS; i++)
            turns[i][key] = tern_quat_euler(tern_vec3_scale(pose.degrees[i], TERN_DEGREES(1)));
    }
    const int input = glb_add(glb, GLB_TIME, times, sizeof *times, KEYS);
    glb_describe(glb, "{'name':'%s','samplers':[{'input':%d,'output':%d},", name, input,
                 glb_add(glb, GLB_VEC3, hips, sizeof *hips, KEYS));
    for (int i = CHEST; i < JOINTS; i++)
        glb_describe(glb, "{'input':%d,'output':%d},", input,
                     glb_add(glb, GLB_QUAT, turns[i], sizeof(tern_quat), KEYS));
    glb_describe(glb, "],'channels':[");
    for (int i = 0; i < JOINTS; i++)
        glb_describe(glb, "{'sampler':%d,'target':{'node':%d,'path':'%s'}},", i, i,
                     i == HIPS ? "translation" : "rotation");
    glb_describe(glb, "]},");
}

static void describe_skeleton(Glb *glb)
{
    float unbind[JOINTS][16] = {0};
    glb_describe(glb, "'scenes':[{'nodes':[0,%d]}],'nodes':[", JOINTS);
    for (int i = 0; i < JOINTS; i++) {
        const tern_vec3 at = joints[i].at;
        const tern_vec3 local = i ? tern_vec3_subtract(at, joints[joints[i].parent].at) : at;
        glb_describe(glb, "{'name':'%s','translation':[%g,%g,%g],", joints[i].name, (double)local.x,
                     (double)local.y, (double)local.z);
        int children = 0;
        for (int child = 0; child < JOINTS; child++)
            if (joints[child].parent == i)
                glb_describe(glb, "%s%d,", children++ ? "" : "'children':[", child);
        glb_describe(glb, "%s},", children ? "]" : "");
        unbind[i][0] = unbind[i][5] = unbind[i][10] = unbind[i][15] = 1;
        unbind[i][12] = -at.x;
        unbind[i][13] = -at.y;
        unbind[i][14] = -at.z;
    }
    glb_describe(glb,
                 "{'name':'body','mesh':0,'skin':0}],'skins':[{'inverseBindMatrices':%d,'joints':[",
                 glb_add(glb, GLB_MATRIX, unbind, sizeof *unbind, JOINTS));
    for (int i = 0; i < JOINTS; i++)
        glb_describe(glb, "%d,", i);
    glb_describe(glb, "]}],");
}

typedef struct {
    uint32_t skin, coat, legs, eyes;
} Colors;

static bool write_figure(Shape *shape, const char *path, Colors colors)
{
    const uint32_t leather = 0x6b452c;
    PRISM({0, 0.56f, 0}, {0.5f, 0.24f, 0.34f}, colors.coat, .taper = 0.2f, .joint = HIPS);
    PRISM({0, 0.77f, 0}, {0.43f, 0.07f, 0.3f}, leather, .joint = HIPS);
    PRISM({0, 0.8f, 0}, {0.5f, 0.46f, 0.32f}, colors.coat, .taper = -0.2f, .joint = CHEST);
    PRISM({0, 1.27f, 0}, {0.38f, 0.3f, 0.36f}, colors.skin, .sides = 8, .joint = HEAD);
    for (uint8_t i = 0; i < 2; i++) {
        const float side = i ? -1 : 1;
        PRISM({0.06f * side, 1.4f, 0.175f}, {0.045f, 0.07f, 0.03f}, colors.eyes, GLOW,
              .joint = HEAD);
        PRISM({0.31f * side, 0.78f, 0}, {0.15f, 0.46f, 0.17f}, colors.coat, .taper = -0.2f,
              .joint = LEFT_ARM + i);
        PRISM({0.31f * side, 0.66f, 0}, {0.13f, 0.13f, 0.14f}, colors.skin,
              .joint = i ? HAND : LEFT_ARM);
        PRISM({0.12f * side, 0.33f, 0}, {0.18f, 0.33f, 0.19f}, colors.legs, .joint = LEFT_LEG + i);
        PRISM({0.12f * side, 0.08f, 0}, {0.19f, 0.28f, 0.2f}, leather, .taper = -0.2f,
              .joint = LEFT_SHIN + i);
        PRISM({0.12f * side, 0, 0.04f}, {0.17f, 0.1f, 0.28f}, leather, .joint = LEFT_SHIN + i);
    }
    Glb glb = {0};
    describe_skeleton(&glb);
    describe_shape(&glb, shape, true);
    glb_describe(&glb, "'animations':[");
    describe_clip(&glb, "idle", 3, idle);
    describe_clip(&glb, "run", 0.6f, run);
    describe_clip(&glb, "jump", 1, jump);
    describe_clip(&glb, "carry", 1, carry);
    describe_clip(&glb, "attack", 0.48f, attack);
    glb_describe(&glb, "],");
    return glb_write(&glb, path);
}

static bool write_hero(Shape *shape)
{
    const uint32_t steel = 0xdde4ee, red = 0xd83c3c;
    PRISM({0, 1.5f, 0}, {0.46f, 0.2f, 0.44f}, steel, .sides = 8, .taper = 0.4f, .joint = HEAD);
    PRISM({0, 1.3f, -0.07f}, {0.43f, 0.2f, 0.3f}, steel, .sides = 8, .joint = HEAD);
    PRISM({0, 1.68f, -0.02f}, {0.06f, 0.16f, 0.34f}, red, .taper = -0.5f, .lean = {0, -0.08f},
          .joint = HEAD);
    PRISM({0, 0.55f, -0.3f}, {0.56f, 0.7f, 0.04f}, red, .taper = 0.3f, .lean = {0, 0.13f},
          .joint = CHEST);
    for (uint8_t i = 0; i < 2; i++)
        PRISM({i ? -0.32f : 0.32f, 1.14f, 0}, {0.24f, 0.15f, 0.26f}, steel, .sides = 6,
              .taper = 0.4f, .joint = LEFT_ARM + i);
    return write_figure(shape, "hero.glb", (Colors){0xf5c9a0, 0x3f6fd0, 0x4a4a5c, 0x202030});
}

static bool write_goblin(Shape *shape)
{
    const uint32_t green = 0x9cc040;
    for (int side = -1; side <= 1; side += 2)
        PRISM({0.16f * (float)side, 1.38f, 0}, {0.16f, 0.26f, 0.12f}, green, .taper = 1,
              .lean = {0.3f * (float)side, -0.05f}, .joint = HEAD);
    PRISM({0, 1.32f, 0.2f}, {0.08f, 0.1f, 0.12f}, green, .taper = 0.6f, .joint = HEAD);
    PRISM({0, 1.57f, 0}, {0.08f, 0.18f, 0.3f}, 0x402838, .taper = 0.7f, .joint = HEAD);
    return write_figure(shape, "goblin.glb", (Colors){green, 0x8a3c4c, green, 0xff3020});
}

static bool write_keeper(Shape *shape)
{
    const uint32_t robe = 0x8058c0;
    PRISM({0, 1.54f, 0}, {0.7f, 0.05f, 0.7f}, robe, .sides = 8, .joint = HEAD);
    PRISM({0, 1.59f, 0}, {0.4f, 0.55f, 0.4f}, robe, .sides = 8, .taper = 1, .lean = {0, -0.15f},
          .joint = HEAD);
    PRISM({0, 1, 0.18f}, {0.28f, 0.36f, 0.12f}, 0xffffff, .taper = -0.9f, .joint = HEAD);
    PRISM({0, 0.2f, 0}, {0.66f, 0.58f, 0.58f}, robe, .sides = 8, .taper = 0.38f, .joint = HIPS);
    return write_figure(shape, "keeper.glb", (Colors){0xe8b898, robe, robe, 0x202030});
}

bool write_figures(Shape *shape)
{
    return write_hero(shape) && write_goblin(shape) && write_keeper(shape);
}
