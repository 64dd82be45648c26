#include "view/figure.h"

enum {
    SIDES_AROUND = 12,
    MAX_RINGS = 21
};

const tern_data_def Figure_def = {
    TERN_TYPE(Figure, "figure", TERN_ARRAY(Figure, bones), TERN_ARRAY(Figure, fabrics)),
};

/* An oval section through a part, in millimetres: how far along the bone it is, its half width and
 * half depth, and how far it lies behind the bone and to its right. */
typedef struct Ring {
    short along, width, depth, behind, right;
} Ring;

typedef struct Part {
    const char *name;
    Fabric fabric;
    Bone bones[2]; /* The same twice if there is only one of it. */
    bool lying;    /* It runs forward from the bone, and "behind" is up. */
    Ring rings[9]; /* They end with the first after the start that has no width. */
} Part;

#define ONE(bone)                \
    {                            \
        BONE_##bone, BONE_##bone \
    }
#define BOTH(bone)                          \
    {                                       \
        BONE_LEFT_##bone, BONE_RIGHT_##bone \
    }

// clang-format off
static const Part parts[] = {
    {"shorts", FABRIC_SHORTS, ONE(PELVIS), false,
     {{-105}, {-85, 120, 80, 8}, {-20, 176, 116, 12}, {40, 158, 104, 6}, {100, 125, 80}, {105}}},
    {"shirt", FABRIC_SHIRT, ONE(CHEST), false,
     {{30}, {35, 182, 126, 4}, {150, 162, 112}, {270, 172, 118}, {380, 196, 126, 2},
      {460, 200, 106, 8}, {508, 150, 78, 12}, {535, 62, 56, 10}, {536}}},
    {"collar", FABRIC_WHITE, ONE(CHEST), false,
     {{515}, {516, 84, 72, 10}, {552, 62, 60, 10}, {553}}},
    {"face", FABRIC_SKIN, ONE(HEAD), false,
     {{-40}, {-35, 50, 52, 8}, {35, 47, 52, 4}, {55, 58, 80, -16}, {110, 77, 96, -10},
      {165, 81, 100, -6}, {215, 68, 86, -4}, {245, 36, 48}, {252}}},
    {"nose", FABRIC_SKIN, ONE(HEAD), false, {{100, 0, 0, -100}, {108, 16, 20, -104}, {160, 0, 0, -100}}},
    {"left eye", FABRIC_HAIR, ONE(HEAD), false,
     {{140, 0, 0, -94, -34}, {150, 13, 8, -94, -34}, {160, 0, 0, -94, -34}}},
    {"right eye", FABRIC_HAIR, ONE(HEAD), false,
     {{140, 0, 0, -94, 34}, {150, 13, 8, -94, 34}, {160, 0, 0, -94, 34}}},
    {"hair", FABRIC_SCALP, ONE(HEAD), false,
     {{70, 0, 0, 30}, {80, 56, 52, 32}, {130, 82, 76, 26}, {190, 85, 104, -2}, {232, 72, 92, -6},
      {262, 42, 58, -6}, {272}}},
    {"headband", FABRIC_HEADBAND, ONE(HEAD), false,
     {{172}, {173, 88, 109, -2}, {204, 87, 107, -3}, {205}}},
    {"curls", FABRIC_CURLS, ONE(HEAD), false,
     {{85, 0, 0, 40}, {100, 80, 66, 44}, {160, 116, 100, 34}, {215, 120, 128, 8}, {275, 98, 108, 4},
      {310, 50, 58, 4}, {318}}},
    {"ponytail", FABRIC_PONYTAIL, ONE(HEAD), false,
     {{-70, 0, 0, 150}, {0, 26, 24, 156}, {100, 40, 36, 160}, {190, 34, 36, 142},
      {228, 22, 34, 104}, {236, 0, 0, 84}}},
    {"bun", FABRIC_BUN, ONE(HEAD), false,
     {{205, 0, 0, 84}, {220, 40, 40, 84}, {255, 54, 54, 84}, {290, 40, 40, 84}, {305, 0, 0, 84}}},
    {"beard", FABRIC_BEARD, ONE(HEAD), false,
     {{20, 0, 0, -60}, {35, 44, 48, -50}, {65, 68, 76, -30}, {98, 78, 84, -22}, {99}}},
    {"skirt", FABRIC_SKIRT, ONE(PELVIS), false,
     {{-190}, {-189, 226, 176, 8}, {-40, 190, 130, 12}, {50, 160, 108, 6}, {52}}},
    {"shorts leg", FABRIC_SHORTS, BOTH(THIGH), false,
     {{-55}, {-30, 62, 72}, {40, 90, 100}, {150, 96, 102}, {265, 88, 92}, {266}}},
    {"thigh", FABRIC_SKIN, BOTH(THIGH), false,
     {{200}, {205, 78, 84}, {330, 70, 76}, {430, 56, 60}, {475, 46, 48}, {500}}},
    {"calf", FABRIC_SKIN, BOTH(SHIN), false,
     {{-45}, {-10, 50, 52}, {60, 54, 58, 4}, {140, 59, 66, 12}, {260, 43, 46, 6}, {330, 35, 38},
      {335}}},
    {"sock", FABRIC_WHITE, BOTH(SHIN), false, {{295}, {296, 43, 46, 2}, {440, 38, 42}, {450}}},
    {"shoe", FABRIC_WHITE, BOTH(FOOT), true,
     {{-75, 0, 0, -35}, {-60, 38, 44, -26}, {10, 48, 54, -20}, {80, 52, 42, -32}, {150, 50, 30, -44},
      {190, 32, 20, -52}, {200, 0, 0, -55}}},
    {"sole", FABRIC_SHIRT, BOTH(FOOT), true,
     {{-78, 0, 0, -70}, {-62, 42, 14, -70}, {80, 55, 14, -70}, {160, 52, 13, -70},
      {196, 30, 11, -68}, {205, 0, 0, -66}}},
    {"sleeve", FABRIC_SHIRT, BOTH(UPPER_ARM), false,
     {{-58}, {-36, 46, 48}, {15, 64, 66}, {90, 61, 64}, {160, 56, 59}, {161}}},
    {"upper arm", FABRIC_SKIN, BOTH(UPPER_ARM), false,
     {{120}, {125, 48, 52}, {200, 46, 50}, {290, 38, 40}, {325, 26, 28}, {335}}},
    {"forearm", FABRIC_SKIN, BOTH(FOREARM), false,
     {{-30}, {0, 38, 39}, {70, 43, 44}, {220, 27, 29}, {260, 32, 40}, {310, 34, 44}, {345, 22, 28},
      {352}}},
    {"wristband", FABRIC_WHITE, ONE(RIGHT_FOREARM), false,
     {{180}, {181, 38, 40}, {240, 35, 38}, {241}}},
    {"grip", FABRIC_WHITE, ONE(RACKET), false, {{-70}, {-69, 19, 17}, {120, 16, 15}, {121}}},
    {"shaft", FABRIC_GRAPHITE, ONE(RACKET), false, {{115}, {116, 12, 12}, {270, 11, 11}, {280}}},
};
// clang-format on

/* The head of the racket is a teardrop. */
#define HEAD_MIDDLE 0.44f
#define HEAD_HALF_LENGTH 0.18f
#define HEAD_HALF_WIDTH 0.108f

typedef struct Tube {
    tern_vertex vertices[MAX_RINGS * SIDES_AROUND];
    uint32_t indices[MAX_RINGS * SIDES_AROUND * 6];
    uint32_t vertex_count, index_count;
} Tube;

/* Adds an oval with the axes `a` and `b`, joined to the last. The tube runs along b x a. */
static void tube_add(Tube *tube, tern_vec3 centre, tern_vec3 a, tern_vec3 b)
{
    uint32_t first = tube->vertex_count;
    for (uint32_t i = 0; i < SIDES_AROUND; i++) {
        float angle = 2 * TERN_PI * (float)i / SIDES_AROUND;
        tern_vec3 offset = tern_vec3_add_scaled(tern_vec3_scale(a, cosf(angle)), b, sinf(angle));
        tube->vertices[tube->vertex_count++].position = tern_vec3_add(centre, offset);
        if (first == 0)
            continue;
        uint32_t here = first + i, next = first + (i + 1) % SIDES_AROUND;
        uint32_t corners[6] = {here - SIDES_AROUND, here, next,
                               here - SIDES_AROUND, next, next - SIDES_AROUND};
        for (int corner = 0; corner < 6; corner++)
            tube->indices[tube->index_count++] = corners[corner];
    }
}

static void turn_part(Tube *tube, const Part *part)
{
    const float millimetre = 0.001f;
    tern_vec3 along = tern_vec3_scale(part->lying ? TERN_FORWARD : TERN_UP, millimetre);
    tern_vec3 behind = tern_vec3_cross(TERN_RIGHT, along);
    for (const Ring *ring = part->rings;; ring++) {
        tern_vec3 centre = {ring->right * millimetre, 0, 0};
        centre = tern_vec3_add_scaled(centre, along, ring->along);
        tube_add(tube, tern_vec3_add_scaled(centre, behind, ring->behind),
                 tern_vec3_make(ring->width * millimetre, 0, 0),
                 tern_vec3_scale(behind, ring->depth));
        if (ring != part->rings && ring->width == 0)
            return;
    }
}

static void bend_hoop(Tube *tube)
{
    const float thickness = 0.0095f, taper = 0.25f;
    for (int i = 0; i < MAX_RINGS; i++) {
        float angle = 2 * TERN_PI * (float)i / (MAX_RINGS - 1);
        tern_vec3 out = {sinf(angle), -cosf(angle), 0};
        tern_vec3 centre = {HEAD_HALF_WIDTH * out.x * (1 + taper * out.y),
                            HEAD_MIDDLE + HEAD_HALF_LENGTH * out.y, 0};
        tube_add(tube, centre, tern_vec3_scale(out, thickness), tern_vec3_make(0, 0, thickness));
    }
}

static tern_entity spawn_part(tern_world *world, const Figure *figure, Bone bone, Fabric fabric,
                              tern_rigid_desc desc)
{
    desc.parent = figure->bones[bone];
    tern_entity part = tern_rigid_spawn(world, &desc);
    tern_share(world, part, figure->fabrics[fabric]);
    return part;
}

/* One Mesh serves the left and the right of both athletes, which are then drawn in one call. */
static void spawn_tube(const Stage *stage, const Figure *figure, const Part *part, const Tube *tube)
{
    tern_world *world = stage->world;
    tern_geometry_desc geometry = {tube->vertices, tube->vertex_count, tube->indices,
                                   tube->index_count};
    for (int i = 0; i < (part->bones[0] == part->bones[1] ? 1 : 2); i++) {
        tern_entity twin = tern_entity_find(world, stage->root, part->name);
        tern_entity entity = spawn_part(world, figure, part->bones[i], part->fabric,
                                        (tern_rigid_desc){.name = part->name});
        if (TERN_IS_NULL(twin))
            tern_mesh_set_vertices(world, entity, &geometry);
        else
            tern_share(world, entity, tern_data_find(world, twin, &tern_mesh_def));
    }
}

static void spawn_racket_head(const Stage *stage, const Figure *figure)
{
    Tube hoop = {0};
    bend_hoop(&hoop);
    spawn_tube(stage, figure, &(Part){"hoop", FABRIC_GRAPHITE, ONE(RACKET)}, &hoop);
    spawn_part(stage->world, figure, BONE_RACKET, FABRIC_STRINGS,
               (tern_rigid_desc){
                   .name = "strings",
                   .matrix.position.y = HEAD_MIDDLE + 0.008f,
                   .mesh = {TERN_MESH_QUAD, {2 * HEAD_HALF_WIDTH, 1.9f * HEAD_HALF_LENGTH, 1}},
                   .texture.image = stage->finishes->images[FINISH_STRINGS],
               });
}

static bool has_fabric(Fabric fabric, const Look *look)
{
    switch (fabric) {
    case FABRIC_SCALP:
        return look->hair != HAIR_SHAVED;
    case FABRIC_HEADBAND:
        return look->hair == HAIR_SHORT || look->hair == HAIR_PONYTAIL;
    case FABRIC_CURLS:
        return look->hair == HAIR_CURLS;
    case FABRIC_PONYTAIL:
        return look->hair == HAIR_PONYTAIL;
    case FABRIC_BUN:
        return look->hair == HAIR_BUN;
    case FABRIC_BEARD:
        return look->beard;
    default:
        return fabric != FABRIC_SKIRT || look->woman;
    }
}

tern_color figure_color(Fabric fabric, const Look *look, tern_color shirt)
{
    const uint32_t white = 0xf7f7f5, hair = look->hair_color;
    const uint32_t colors[FABRIC_COUNT] = {
        [FABRIC_SKIN] = look->skin,    [FABRIC_HAIR] = hair,         [FABRIC_SHORTS] = look->shorts,
        [FABRIC_WHITE] = white,        [FABRIC_GRAPHITE] = 0x22262e, [FABRIC_STRINGS] = 0xf4f0d8,
        [FABRIC_SCALP] = hair,         [FABRIC_HEADBAND] = white,    [FABRIC_CURLS] = hair,
        [FABRIC_PONYTAIL] = hair,      [FABRIC_BUN] = hair,          [FABRIC_BEARD] = hair,
        [FABRIC_SKIRT] = look->shorts,
    };
    if (!has_fabric(fabric, look))
        return (tern_color){0};
    return fabric == FABRIC_SHIRT ? shirt : tern_color_hex(colors[fabric]);
}

tern_vec3 figure_scale(Bone bone, const Look *look)
{
    float girth = 1 + look->bulk;
    if (bone == BONE_HEAD || bone == BONE_RACKET || bone == BONE_LEFT_FOOT ||
        bone == BONE_RIGHT_FOOT)
        return tern_vec3_make(1, 1, 1);
    if (look->woman && bone != BONE_PELVIS)
        girth *= 0.87f;
    bool trunk = bone == BONE_CHEST || bone == BONE_PELVIS;
    return tern_vec3_make(girth, 1, trunk ? girth + look->bulk / 2 : girth);
}

static tern_material fabric_material(Fabric fabric)
{
    bool strings = fabric == FABRIC_STRINGS;
    return (tern_material){.gloss = fabric == FABRIC_SKIN || fabric == FABRIC_GRAPHITE ? 0.3f : 0,
                           .unlit = strings,
                           .transparent = strings,
                           .two_sided = strings};
}

void figure_build(const Stage *stage, tern_entity athlete)
{
    static const char *const bone_names[BONE_COUNT] = {
        "pelvis",       "chest",           "head",          "left thigh", "left shin",
        "left foot",    "right thigh",     "right shin",    "right foot", "left upper arm",
        "left forearm", "right upper arm", "right forearm", "racket"};
    tern_world *world = stage->world;
    Figure figure;
    for (Bone bone = 0; bone < BONE_COUNT; bone++) {
        tern_spawn_desc desc = {.name = bone_names[bone], .parent = athlete};
        figure.bones[bone] = tern_spawn_with(world, &desc);
        tern_set(world, figure.bones[bone], &tern_matrix_def, NULL);
    }
    for (Fabric fabric = 0; fabric < FABRIC_COUNT; fabric++) {
        tern_material material = fabric_material(fabric);
        figure.fabrics[fabric] = tern_data_create(world, &tern_material_def, &material);
    }
    for (size_t i = 0; i < TERN_COUNT(parts); i++) {
        Tube tube = {0};
        turn_part(&tube, &parts[i]);
        spawn_tube(stage, &figure, &parts[i], &tube);
    }
    spawn_racket_head(stage, &figure);
    for (Fabric fabric = 0; fabric < FABRIC_COUNT; fabric++)
        tern_data_release(world, figure.fabrics[fabric]); /* The parts keep them alive. */
    tern_set(world, athlete, &Figure_def, &figure);
}
