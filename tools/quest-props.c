/* The things that the scene files place. */
#include "quest-art.h"

enum {
    WOOD = 0xc8955a,
    DARK_WOOD = 0x8a5a34,
    IRON = 0x5a5e6c,
    STEEL = 0xe6edf5,
    GOLD = 0xffcf40
};

/* It points up from its grip. */
static void sword(Shape *shape)
{
    PRISM({0, -0.1f, 0}, {0.045f, 0.2f, 0.045f}, DARK_WOOD);
    PRISM({0, -0.15f, 0}, {0.08f, 0.06f, 0.08f}, GOLD, .sides = 6);
    PRISM({0, 0.1f, 0}, {0.06f, 0.05f, 0.28f}, GOLD);
    PRISM({0, 0.15f, 0}, {0.035f, 0.65f, 0.11f}, STEEL, .sides = 6);
    PRISM({0, 0.8f, 0}, {0.035f, 0.14f, 0.11f}, STEEL, .sides = 6, .taper = 1);
}

static void crate(Shape *shape)
{
    PRISM({0, -0.38f, 0}, {0.72f, 0.785f, 0.72f}, WOOD);
    for (int i = 0; i < 4; i++)
        PRISM({i % 2 ? 0.35f : -0.35f, -0.3f, i / 2 ? 0.35f : -0.35f}, {0.1f, 0.6f, 0.1f},
              DARK_WOOD);
    PRISM({0, -0.4f, 0}, {0.8f, 0.1f, 0.8f}, DARK_WOOD);
    PRISM({0, 0.3f, 0}, {0.8f, 0.1f, 0.8f}, DARK_WOOD);
    PRISM({-0.27f, -0.3f, 0}, {0.12f, 0.6f, 0.77f}, DARK_WOOD, .lean = {0.54f, 0});
    PRISM({0, -0.3f, -0.27f}, {0.77f, 0.6f, 0.12f}, DARK_WOOD, .lean = {0, 0.54f});
}

/* Its hinge is at the origin. */
static void door(Shape *shape)
{
    for (int i = 0; i < 6; i++)
        PRISM({0.15f + 0.3f * (float)i, 0, 0}, {0.3f, 2.8f, 0.12f}, i % 2 ? DARK_WOOD : 0x9c693c);
    PRISM({0.8f, 0.5f, 0}, {1.6f, 0.14f, 0.16f}, IRON);
    PRISM({0.8f, 2.1f, 0}, {1.6f, 0.14f, 0.16f}, IRON);
    PRISM({1.55f, 1.15f, 0}, {0.2f, 0.3f, 0.2f}, GOLD);
}

/* A pillar that sinks into the floor, so that nobody can be under it. */
static void lift(Shape *shape)
{
    PRISM({0, -5.2f, 0}, {2.5f, 5, 2.5f}, 0xa9a4b4, STONE);
    PRISM({0, -0.2f, 0}, {2.6f, 0.2f, 2.6f}, DARK_WOOD);
    PRISM({0, 0, 0}, {1.2f, 0.01f, 1.2f}, 0x7fe0ff, GLOW, 8);
}

static void key(Shape *shape)
{
    PRISM({0, -0.3f, 0}, {0.06f, 0.45f, 0.06f}, GOLD, GLOW);
    PRISM({0.09f, -0.3f, 0}, {0.14f, 0.06f, 0.05f}, GOLD, GLOW);
    PRISM({0.09f, -0.18f, 0}, {0.14f, 0.06f, 0.05f}, GOLD, GLOW);
    PRISM({0, 0.1f, 0}, {0.3f, 0.12f, 0.07f}, GOLD, GLOW, .taper = -0.6f);
    PRISM({0, 0.22f, 0}, {0.3f, 0.12f, 0.07f}, GOLD, GLOW, .taper = 0.6f);
}

static void gem(Shape *shape)
{
    PRISM({0, -0.22f, 0}, {0.36f, 0.28f, 0.36f}, 0x30c8e8, .sides = 6, .taper = -1);
    PRISM({0, 0.06f, 0}, {0.36f, 0.11f, 0.36f}, 0x90f0ff, .sides = 6, .taper = 0.45f);
}

static void potion(Shape *shape)
{
    PRISM({0, -0.22f, 0}, {0.32f, 0.14f, 0.32f}, 0xf03858, .sides = 8, .taper = -0.4f);
    PRISM({0, -0.08f, 0}, {0.32f, 0.18f, 0.32f}, 0xff5070, .sides = 8, .taper = 0.68f);
    PRISM({0, 0.1f, 0}, {0.1f, 0.1f, 0.1f}, STEEL, .sides = 8);
    PRISM({0, 0.2f, 0}, {0.12f, 0.06f, 0.12f}, WOOD, .sides = 8);
}

static void torch(Shape *shape)
{
    PRISM({0, 0, 0}, {0.14f, 1.4f, 0.14f}, IRON, .sides = 6, .taper = 0.4f);
    PRISM({0, 1.4f, 0}, {0.36f, 0.2f, 0.36f}, IRON, .sides = 6, .taper = -0.7f);
    PRISM({0, 1.6f, 0}, {0.24f, 0.3f, 0.24f}, 0xffb040, GLOW, 5, .taper = 1);
}

bool write_props(Shape *shape)
{
    static const struct {
        const char *file;
        void (*make)(Shape *shape);
    } props[] = {{"sword.glb", sword},   {"crate.glb", crate}, {"door.glb", door},
                 {"lift.glb", lift},     {"key.glb", key},     {"gem.glb", gem},
                 {"potion.glb", potion}, {"torch.glb", torch}};
    for (size_t i = 0; i < sizeof props / sizeof props[0]; i++) {
        props[i].make(shape);
        if (!write_shape(shape, props[i].file))
            return false;
    }
    return true;
}
