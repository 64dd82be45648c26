// Box3D with its recommended four substeps, on one thread. It leaves a character's movement to the
// game, so it sits that scene out.
#include "bench/physics/scene.h"

#include <box3d/box3d.h>
#include <vector>

namespace
{

constexpr int SUBSTEPS = 4;

struct box3d_world {
    b3WorldId id;
    std::vector<b3BodyId> bodies;
};

box3d_world &world_of(engine_world *world)
{
    return *reinterpret_cast<box3d_world *>(world);
}

b3Vec3 to_box3d(tern_vec3 v)
{
    return {v.x, v.y, v.z};
}

b3BodyId add_body(b3WorldId world, const scene *plan, const scene_thing &thing)
{
    b3BodyDef body = b3DefaultBodyDef();
    body.type = thing.motion == SCENE_STATIC ? b3_staticBody : b3_dynamicBody;
    body.position = to_box3d(thing.position);
    body.linearVelocity = to_box3d(thing.velocity);
    body.angularDamping = plan->spin_drag;
    const b3BodyId id = b3CreateBody(world, &body);
    b3ShapeDef shape = b3DefaultShapeDef();
    shape.baseMaterial.friction = plan->friction;
    shape.baseMaterial.restitution = plan->restitution;
    if (thing.radius > 0) {
        const b3Sphere sphere = {{0, 0, 0}, thing.radius};
        b3CreateSphereShape(id, &shape, &sphere);
    } else {
        const b3BoxHull box = b3MakeBoxHull(thing.size.x / 2, thing.size.y / 2, thing.size.z / 2);
        b3CreateHullShape(id, &shape, &box.base);
    }
    return id;
}

engine_world *create(const scene *plan)
{
    if (plan->ground)
        return nullptr;
    b3WorldDef def = b3DefaultWorldDef();
    def.gravity = {0, -plan->gravity, 0};
    def.enableSleep = plan->sleeps;
    auto *self = new box3d_world{b3CreateWorld(&def), {}};
    for (size_t i = 0; i < plan->count; i++)
        self->bodies.push_back(add_body(self->id, plan, plan->things[i]));
    b3World_RebuildStaticTree(self->id);
    return reinterpret_cast<engine_world *>(self);
}

void step(engine_world *world, float)
{
    b3World_Step(world_of(world).id, BENCH_DT, SUBSTEPS);
}

double cast(engine_world *world, const scene_ray *rays, size_t count)
{
    const b3QueryFilter filter = b3DefaultQueryFilter();
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        const tern_vec3 way = tern_vec3_subtract(rays[i].to, rays[i].from);
        const b3RayResult hit = b3World_CastRayClosest(world_of(world).id, to_box3d(rays[i].from),
                                                       to_box3d(way), filter);
        sum += hit.hit ? hit.fraction * tern_vec3_length(way) : 0;
    }
    return sum;
}

tern_vec3 position(engine_world *world, size_t thing)
{
    const b3Pos at = b3Body_GetPosition(world_of(world).bodies[thing]);
    return {at.x, at.y, at.z};
}

void destroy(engine_world *world)
{
    b3DestroyWorld(world_of(world).id);
    delete &world_of(world);
}

} // namespace

const engine box3d_engine = {"Box3D", create, step, cast, position, destroy};
