/* Prisms as triangles. They have no normals, so each face is lit flat. */
#include "quest-art.h"

#include <string.h>

enum {
    MOST_SIDES = 12
};

static const float picture_meters = 2.4f;
static const float shade_at_base = 0.72f;

static uint16_t add_vertex(Shape *shape, const Prism *prism, tern_vec3 at, tern_vec3 normal)
{
    Vertex vertex = {at, .color[3] = UINT8_MAX, .joints = {prism->joint}, .weights = {UINT8_MAX}};
    const float shade = at.y > prism->at.y || prism->finish == GLOW ? 1 : shade_at_base;
    for (int i = 0; i < 3; i++) {
        const float srgb = (float)(prism->color >> (16 - 8 * i) & UINT8_MAX) / UINT8_MAX;
        vertex.color[i] = (uint8_t)(UINT8_MAX * shade * srgb * srgb);
    }
    if (prism->finish == STONE) {
        const bool level = fabsf(normal.y) > 0.9f;
        const float across = level ? at.x : at.x * normal.z - at.z * normal.x;
        vertex.uv =
            tern_vec2_make(across / picture_meters, (level ? at.z : -at.y) / picture_meters);
    }
    Surface *surface = &shape->surfaces[prism->finish];
    for (size_t i = 0; i < surface->vertex_count; i++) {
        const Vertex *other = &surface->vertices[i];
        if (tern_vec3_distance(other->position, at) == 0 && other->uv.x == vertex.uv.x &&
            other->uv.y == vertex.uv.y && other->joints[0] == prism->joint &&
            memcmp(other->color, vertex.color, sizeof vertex.color) == 0)
            return (uint16_t)i;
    }
    if ((shape->full |= surface->vertex_count == MOST_VERTICES))
        return 0;
    surface->vertices[surface->vertex_count] = vertex;
    return (uint16_t)surface->vertex_count++;
}

/* Its corners go anticlockwise. At a point, some are the same. */
static void add_face(Shape *shape, const Prism *prism, const tern_vec3 *corners, int count)
{
    const tern_vec3 normal = tern_vec3_normalize(tern_vec3_cross(
        tern_vec3_subtract(corners[2], corners[0]), tern_vec3_subtract(corners[3], corners[1])));
    Surface *surface = &shape->surfaces[prism->finish];
    for (int i = 2; i < count && tern_vec3_length(normal) > 0; i++) {
        const uint16_t first = add_vertex(shape, prism, corners[0], normal);
        const uint16_t second = add_vertex(shape, prism, corners[i - 1], normal);
        const uint16_t third = add_vertex(shape, prism, corners[i], normal);
        shape->full |= surface->index_count == sizeof surface->indices / sizeof first;
        if (first == second || second == third || shape->full)
            continue;
        surface->indices[surface->index_count++] = first;
        surface->indices[surface->index_count++] = second;
        surface->indices[surface->index_count++] = third;
    }
}

/* To a tenth of a millimetre, so that faces which should be flush are. */
static tern_vec3 snap(float x, float y, float z)
{
    return tern_vec3_make(roundf(x * 1e4f) / 1e4f, roundf(y * 1e4f) / 1e4f,
                          roundf(z * 1e4f) / 1e4f);
}

void add_prism(Shape *shape, const Prism *prism)
{
    const int sides = prism->sides ? prism->sides : 4;
    const float half_step = TERN_PI / (float)sides, reach = 0.5f / tern_cos(half_step);
    const float low = 1 + tern_min(prism->taper, 0), high = 1 - tern_max(prism->taper, 0);
    const tern_vec3 at = prism->at;
    tern_vec3 base[MOST_SIDES] = {0}, top[MOST_SIDES] = {0}, under[MOST_SIDES] = {0};
    for (int i = 0; i < sides; i++) {
        const float angle = half_step * (float)(2 * i + 1);
        const float x = prism->size.x * reach * tern_sin(angle);
        const float z = prism->size.z * reach * tern_cos(angle);
        under[sides - 1 - i] = base[i] = snap(at.x + x * low, at.y, at.z + z * low);
        top[i] = snap(at.x + prism->lean.x + x * high, at.y + prism->size.y,
                      at.z + prism->lean.y + z * high);
    }
    for (int i = 0; i < sides; i++) {
        const int next = (i + 1) % sides;
        add_face(shape, prism, (tern_vec3[]){base[i], base[next], top[next], top[i]}, 4);
    }
    add_face(shape, prism, top, sides);
    if (prism->finish != STONE || at.y > 0)
        add_face(shape, prism, under, sides);
}

static void describe_surface(Glb *glb, const Surface *surface, Finish finish, bool skinned)
{
    const Vertex *first = surface->vertices;
    const struct {
        const char *name;
        const void *first;
        GlbItem item;
        bool used;
    } attributes[] = {
        {"POSITION", &first->position, GLB_POSITION, true},
        {"COLOR_0", first->color, GLB_FRACTIONS, true},
        {"TEXCOORD_0", &first->uv, GLB_VEC2, finish == STONE},
        {"JOINTS_0", first->joints, GLB_BYTES, skinned},
        {"WEIGHTS_0", first->weights, GLB_FRACTIONS, skinned},
    };
    glb_describe(glb, "{'material':%d,'indices':%d,'attributes':{", (int)finish,
                 glb_add(glb, GLB_INDEX, surface->indices, sizeof(uint16_t), surface->index_count));
    for (size_t i = 0; i < sizeof attributes / sizeof attributes[0]; i++)
        if (attributes[i].used)
            glb_describe(glb, "'%s':%d,", attributes[i].name,
                         glb_add(glb, attributes[i].item, attributes[i].first, sizeof(Vertex),
                                 surface->vertex_count));
    glb_describe(glb, "}},");
}

void describe_shape(Glb *glb, Shape *shape, bool skinned)
{
    const bool stone = shape->surfaces[STONE].index_count > 0;
    if (stone)
        glb_describe(glb, "'images':[{'uri':'stone.png'}],'textures':[{'source':0}],");
    glb_describe(glb,
                 "'extensionsUsed':['KHR_materials_unlit'],'materials':["
                 "{'pbrMetallicRoughness':{'metallicFactor':0}},"
                 "{'pbrMetallicRoughness':{'metallicFactor':0,%s}},"
                 "{'extensions':{'KHR_materials_unlit':{}}}],'meshes':[{'primitives':[",
                 stone ? "'baseColorTexture':{'index':0}" : "");
    for (Finish finish = PAINT; finish < FINISHES; finish++)
        if (shape->surfaces[finish].index_count)
            describe_surface(glb, &shape->surfaces[finish], finish, skinned);
    glb_describe(glb, "]}],");
    glb->failed |= shape->full;
    memset(shape, 0, sizeof *shape);
}

bool write_shape(Shape *shape, const char *path)
{
    Glb glb = {0};
    glb_describe(&glb, "'scenes':[{'nodes':[0]}],'nodes':[{'mesh':0}],");
    describe_shape(&glb, shape, false);
    return glb_write(&glb, path);
}
