// The baselines that need no library: arrays, and objects with virtual components.
#include "bench/behaviours.h"
#include "bench/subject.hpp"
#include <algorithm>
#include <memory>
#include <vector>

namespace
{

template <bool holes> struct Arrays : Subject {
    std::vector<tern_vec3> positions;
    std::vector<tern_vec3> velocities;

    explicit Arrays(size_t count)
    {
        for (size_t i = 0; i < count; i++) {
            if (holes && bench_is_hole(i))
                continue;
            positions.push_back(bench_position(i));
            velocities.push_back(bench_velocity(i));
        }
    }

    void run()
    {
        tern_vec3 *__restrict position = positions.data();
        const tern_vec3 *__restrict velocity = velocities.data();
        for (size_t i = 0, count = positions.size(); i < count; i++) {
            position[i].x += velocity[i].x * BENCH_DT;
            position[i].y += velocity[i].y * BENCH_DT;
            position[i].z += velocity[i].z * BENCH_DT;
        }
    }

    uint64_t result() const
    {
        uint64_t sum = 0;
        for (tern_vec3 position : positions)
            sum += bench_vec3_bits(position);
        return sum;
    }
};

using Datum = std::shared_ptr<tern_vec3>;

struct Component {
    const int priority;
    const float setting;
    Component(int order, float value) : priority(order), setting(value)
    {
    }
    virtual ~Component() = default;
    virtual void update(float dt) = 0;
};

struct Fall final : Component {
    Datum velocity;
    explicit Fall(Datum v) : Component(1, BENCH_PULL), velocity(std::move(v))
    {
    }
    void update(float dt) override
    {
        bench_fall(velocity.get(), setting, dt);
    }
};

struct Damp final : Component {
    Datum velocity;
    explicit Damp(Datum v) : Component(2, BENCH_DAMPING), velocity(std::move(v))
    {
    }
    void update(float) override
    {
        bench_damp(velocity.get(), setting);
    }
};

struct Move final : Component {
    Datum position, velocity;
    Move(Datum p, Datum v) : Component(3, 1), position(std::move(p)), velocity(std::move(v))
    {
    }
    void update(float dt) override
    {
        bench_move(position.get(), *velocity, setting * dt);
    }
};

struct Bounce final : Component {
    Datum position, velocity;
    Bounce(Datum p, Datum v)
        : Component(4, BENCH_FLOOR), position(std::move(p)), velocity(std::move(v))
    {
    }
    void update(float) override
    {
        bench_bounce(*position, velocity.get(), setting);
    }
};

struct Object {
    Datum position;
    std::vector<std::unique_ptr<Component>> components;

    void attach(std::unique_ptr<Component> added)
    {
        auto earlier = [](const auto &a, const auto &b) { return a->priority < b->priority; };
        auto place = std::upper_bound(components.begin(), components.end(), added, earlier);
        components.insert(place, std::move(added));
    }
};

struct Objects : Subject {
    std::vector<Object> objects;

    explicit Objects(size_t count) : objects(count)
    {
        for (size_t i = 0; i < count; i++) {
            Object &object = objects[i];
            object.position = std::make_shared<tern_vec3>(bench_position(i));
            Datum velocity = std::make_shared<tern_vec3>(bench_velocity(i));
            object.components.reserve(4);
            object.attach(std::make_unique<Fall>(velocity));
            object.attach(std::make_unique<Damp>(velocity));
            object.attach(std::make_unique<Move>(object.position, velocity));
            object.attach(std::make_unique<Bounce>(object.position, velocity));
        }
    }

    void run()
    {
        for (Object &object : objects)
            for (auto &component : object.components)
                component->update(BENCH_DT);
    }

    uint64_t result() const
    {
        uint64_t sum = 0;
        for (const Object &object : objects)
            sum += bench_vec3_bits(*object.position);
        return sum;
    }
};

} // namespace

const bench_subject arrays_iterate_case = subject_of<Arrays<false>>("plain arrays");
const bench_subject arrays_holes_case = subject_of<Arrays<true>>("arrays of the survivors");
const bench_subject objects_behaviours_case = subject_of<Objects>("C++ virtual components");
