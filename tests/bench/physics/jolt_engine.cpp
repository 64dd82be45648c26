// Jolt with its default solver, on one thread. Its balls are not swept, which is its faster way,
// and enough at these speeds.
#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/BroadPhase/ObjectVsBroadPhaseLayerFilterTable.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/ObjectLayerPairFilterTable.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include "bench/physics/scene.h"

#include <memory>
#include <vector>

using namespace JPH;

namespace
{

enum : ObjectLayer {
    STILL,
    MOVING,
    LAYERS
};

constexpr uint MOST = 65536;

Vec3 to_jolt(tern_vec3 v)
{
    return {v.x, v.y, v.z};
}

struct jolt_world {
    const scene *plan;
    BroadPhaseLayerInterfaceTable layers{LAYERS, LAYERS};
    ObjectLayerPairFilterTable pairs{LAYERS};
    std::unique_ptr<ObjectVsBroadPhaseLayerFilterTable> broad_pairs;
    TempAllocatorImpl scratch{size_t{128} << 20};
    JobSystemSingleThreaded jobs{cMaxPhysicsJobs};
    PhysicsSystem system;
    std::vector<BodyID> bodies;
    std::vector<Ref<CharacterVirtual>> people;

    explicit jolt_world(const scene *given) : plan(given)
    {
        layers.MapObjectToBroadPhaseLayer(STILL, BroadPhaseLayer(STILL));
        layers.MapObjectToBroadPhaseLayer(MOVING, BroadPhaseLayer(MOVING));
        pairs.EnableCollision(MOVING, STILL);
        pairs.EnableCollision(MOVING, MOVING);
        broad_pairs =
            std::make_unique<ObjectVsBroadPhaseLayerFilterTable>(layers, LAYERS, pairs, LAYERS);
        system.Init(MOST, 0, MOST / 4, MOST / 8, layers, *broad_pairs, pairs);
        system.SetGravity({0, -plan->gravity, 0});
        if (plan->ground)
            add_ground();
        for (size_t i = 0; i < plan->count; i++)
            plan->things[i].motion == SCENE_PERSON ? add_person(plan->things[i])
                                                   : add_body(plan->things[i]);
        BodyInterface &interface = system.GetBodyInterfaceNoLock();
        std::vector<BodyID> added = bodies;
        const int count = static_cast<int>(added.size());
        if (count > 0)
            interface.AddBodiesFinalize(added.data(), count,
                                        interface.AddBodiesPrepare(added.data(), count),
                                        EActivation::Activate);
        system.OptimizeBroadPhase();
    }

    void add_ground()
    {
        const tern_geometry_desc mesh = tern_geometry_contents(plan->ground);
        VertexList vertices;
        IndexedTriangleList triangles;
        for (size_t i = 0; i < mesh.vertex_count; i++)
            vertices.emplace_back(mesh.vertices[i].position.x, mesh.vertices[i].position.y,
                                  mesh.vertices[i].position.z);
        for (size_t i = 0; i < mesh.index_count; i += 3)
            triangles.emplace_back(mesh.indices[i], mesh.indices[i + 1], mesh.indices[i + 2], 0);
        const BodyCreationSettings settings(MeshShapeSettings(vertices, triangles).Create().Get(),
                                            RVec3::sZero(), Quat::sIdentity(), EMotionType::Static,
                                            STILL);
        system.GetBodyInterfaceNoLock().CreateAndAddBody(settings, EActivation::DontActivate);
    }

    void add_body(const scene_thing &thing)
    {
        const bool moves = thing.motion != SCENE_STATIC;
        const Ref<Shape> shape = thing.radius > 0
                                     ? static_cast<Shape *>(new SphereShape(thing.radius))
                                     : new BoxShape(to_jolt(thing.size) / 2);
        BodyCreationSettings settings(shape, to_jolt(thing.position), Quat::sIdentity(),
                                      moves ? EMotionType::Dynamic : EMotionType::Static,
                                      moves ? MOVING : STILL);
        settings.mLinearVelocity = to_jolt(thing.velocity);
        settings.mRestitution = plan->restitution;
        settings.mFriction = plan->friction;
        settings.mLinearDamping = 0;
        settings.mAngularDamping = plan->spin_drag;
        settings.mAllowSleeping = plan->sleeps;
        bodies.push_back(system.GetBodyInterfaceNoLock().CreateBody(settings)->GetID());
    }

    void add_person(const scene_thing &thing)
    {
        CharacterVirtualSettings settings;
        settings.mShape =
            new CapsuleShape(SCENE_PERSON_HEIGHT / 2 - SCENE_PERSON_RADIUS, SCENE_PERSON_RADIUS);
        people.emplace_back(
            new CharacterVirtual(&settings, to_jolt(thing.position), Quat::sIdentity(), &system));
    }

    void walk(float heading)
    {
        CharacterVirtual::ExtendedUpdateSettings settings;
        settings.mWalkStairsStepUp = {0, SCENE_STEP_HEIGHT, 0};
        for (size_t i = 0; i < people.size(); i++) {
            CharacterVirtual &person = *people[i];
            const bool stands = person.GetGroundState() == CharacterBase::EGroundState::OnGround;
            const Vec3 base =
                stands ? to_jolt(plan->things[i].velocity) * heading : person.GetLinearVelocity();
            person.SetLinearVelocity(base + system.GetGravity() * BENCH_DT);
            person.ExtendedUpdate(BENCH_DT, system.GetGravity(), settings, {}, {}, {}, {}, scratch);
        }
    }
};

jolt_world &world_of(engine_world *world)
{
    return *reinterpret_cast<jolt_world *>(world);
}

engine_world *create(const scene *plan)
{
    if (!Factory::sInstance) {
        RegisterDefaultAllocator();
        Factory::sInstance = new Factory();
        RegisterTypes();
    }
    return reinterpret_cast<engine_world *>(new jolt_world(plan));
}

void step(engine_world *world, float heading)
{
    jolt_world &self = world_of(world);
    self.walk(heading);
    bench_require(self.system.Update(BENCH_DT, 1, &self.scratch, &self.jobs) ==
                      EPhysicsUpdateError::None,
                  "Jolt ran out of room");
}

double cast(engine_world *world, const scene_ray *rays, size_t count)
{
    const NarrowPhaseQuery &query = world_of(world).system.GetNarrowPhaseQueryNoLock();
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        const RRayCast ray{to_jolt(rays[i].from), to_jolt(rays[i].to) - to_jolt(rays[i].from)};
        RayCastResult hit;
        if (query.CastRay(ray, hit))
            sum += hit.mFraction * ray.mDirection.Length();
    }
    return sum;
}

tern_vec3 position(engine_world *world, size_t thing)
{
    jolt_world &self = world_of(world);
    const RVec3 at = self.people.empty()
                         ? self.system.GetBodyInterfaceNoLock().GetPosition(self.bodies[thing])
                         : self.people[thing]->GetPosition();
    return {at.GetX(), at.GetY(), at.GetZ()};
}

void destroy(engine_world *world)
{
    delete &world_of(world);
}

} // namespace

const engine jolt_engine = {"Jolt", create, step, cast, position, destroy};
