// The EnTT baselines, with its assertions off. Hot loops hold on to their storage, as its manual
// advises, and do not look it up through the registry each time.
#ifndef NDEBUG
#define NDEBUG
#endif
#include "bench/seven.h"
#include "bench/subject.hpp"
#include <entt/entity/registry.hpp>
#include <entt/entity/snapshot.hpp>
#include <entt/signal/dispatcher.hpp>
#include <vector>

namespace
{

template <int tag> struct Vector {
    tern_vec3 value;
};
using Position = Vector<0>;
using Velocity = Vector<1>;
using Wind = Vector<2>;
using Drift = Vector<3>;
using Shove = Vector<4>;

struct Crowd : Subject {
    entt::registry registry;
    std::vector<entt::entity> entities;
    std::vector<entt::entity> targets;
    uint64_t total = 0;

    explicit Crowd(size_t count) : entities(count), targets(count)
    {
        registry.create(entities.begin(), entities.end());
        for (size_t i = 0; i < count; i++) {
            registry.emplace<Position>(entities[i], bench_position(i));
            registry.emplace<Velocity>(entities[i], bench_velocity(i));
            targets[i] = entities[bench_scatter(i, count)];
        }
    }

    uint64_t result() const
    {
        return total;
    }

    uint64_t positions()
    {
        uint64_t sum = 0;
        for (const Position &position : registry.storage<Position>())
            sum += bench_vec3_bits(position.value);
        return sum;
    }
};

struct Create : Crowd {
    explicit Create(size_t count) : Crowd(0)
    {
        entities.resize(count);
    }

    void run()
    {
        auto &positions = registry.storage<Position>();
        auto &velocities = registry.storage<Velocity>();
        for (entt::entity &entity : entities) {
            entity = registry.create();
            positions.emplace(entity, tern_vec3{1, 2, 3});
            velocities.emplace(entity, tern_vec3{4, 5, 6});
        }
        total += positions.size() + bench_vec3_bits(velocities.get(entities[0]).value);
        for (entt::entity entity : entities)
            registry.destroy(entity);
        total += positions.size();
    }
};

struct AddRemove : Crowd {
    using Crowd::Crowd;

    void run()
    {
        auto &winds = registry.storage<Wind>();
        for (entt::entity entity : entities)
            winds.emplace(entity, tern_vec3{1, 2, 3});
        total += bench_vec3_bits(winds.get(entities[0]).value);
        for (entt::entity entity : entities)
            winds.remove(entity);
        total += winds.contains(entities[0]);
    }
};

// `contains` compares versions, so it is a checked lookup by itself.
struct Lookup : Crowd {
    using Crowd::Crowd;

    void run()
    {
        const auto &positions = registry.storage<Position>();
        uint64_t sum = 0;
        for (entt::entity target : targets)
            if (positions.contains(target))
                sum += bench_bits(positions.get(target).value.x);
        total += sum;
    }
};

struct Mixed : Crowd {
    explicit Mixed(size_t count) : Crowd(count)
    {
        for (size_t i = 0; i < count; i++) {
            if (i & 1)
                registry.emplace<Wind>(entities[i], bench_velocity(i));
            if (i & 2)
                registry.emplace<Drift>(entities[i], bench_velocity(i + 1));
            if (i & 4)
                registry.emplace<Shove>(entities[i], bench_velocity(i + 2));
        }
    }

    // Only one group can own Position. The others own their rates.
    template <class Rate> auto group()
    {
        if constexpr (std::is_same_v<Rate, Velocity>)
            return registry.group<Velocity, Position>();
        else
            return registry.group<Rate>(entt::get<Position>);
    }

    template <class Rate> void move_by()
    {
        group<Rate>().each([](const Rate &rate, Position &position) {
            position.value = tern_vec3_add_scaled(position.value, rate.value, BENCH_DT);
        });
    }

    void run()
    {
        move_by<Velocity>();
        move_by<Wind>();
        move_by<Drift>();
        move_by<Shove>();
    }

    uint64_t result()
    {
        return positions();
    }
};

struct Messages : Crowd {
    struct Hit {
        entt::entity target;
        uint32_t damage;
    };
    struct Victim {
        uint32_t wounds;
    };

    entt::dispatcher dispatcher;
    entt::storage_for_t<Victim> &victims = registry.storage<Victim>();

    explicit Messages(size_t count) : Crowd(count)
    {
        for (size_t i = 0; i < count; i++) {
            registry.emplace<Hit>(entities[i], targets[i], static_cast<uint32_t>(i % 7 + 1));
            victims.emplace(entities[i], 0U);
        }
        dispatcher.sink<Hit>().connect<&Messages::suffer>(*this);
    }

    void suffer(const Hit &hit)
    {
        if (victims.contains(hit.target))
            victims.get(hit.target).wounds += hit.damage;
    }

    void run()
    {
        for (const Hit &hit : registry.storage<Hit>())
            dispatcher.enqueue(hit);
        dispatcher.update();
    }

    uint64_t result()
    {
        uint64_t sum = 0;
        for (size_t i = 0; i < entities.size(); i++)
            sum += (i + 1) * victims.get(entities[i]).wounds;
        return sum;
    }
};

struct Hierarchy : Crowd {
    struct Node {
        entt::entity parent;
        int depth;
    };

    explicit Hierarchy(size_t count) : Crowd(0)
    {
        for (size_t i = 0; i < count; i++) {
            entt::entity entity = entities.emplace_back(registry.create());
            Node node{entt::null, 0};
            if (i % BENCH_TREE_SIZE)
                node = {entities[bench_parent(i)],
                        registry.get<Node>(entities[bench_parent(i)]).depth + 1};
            registry.emplace<Node>(entity, node);
            registry.emplace<tern_matrix>(entity, bench_pose(i));
            registry.emplace<tern_transform>(entity);
        }
        group().sort([this](entt::entity a, entt::entity b) {
            return std::pair(registry.get<Node>(a).depth, a) <
                   std::pair(registry.get<Node>(b).depth, b);
        });
    }

    auto group() -> decltype(registry.group<Node, tern_matrix, tern_transform>())
    {
        return registry.group<Node, tern_matrix, tern_transform>();
    }

    void run()
    {
        auto &locals = registry.storage<tern_matrix>();
        auto &worlds = registry.storage<tern_transform>();
        for (size_t i = 0; i < entities.size(); i += BENCH_TREE_SIZE)
            locals.get(entities[i]).position.x += 1;
        group().each([&](const Node &node, const tern_matrix &local, tern_transform &world) {
            world = tern_matrix_to_transform(local);
            if (node.parent != entt::null)
                world = tern_transform_multiply(worlds.get(node.parent), world);
        });
        uint64_t sum = 0;
        for (const tern_transform &world : worlds)
            sum += bench_bits(bench_transform_sum(&world));
        total += sum;
    }
};

struct Snapshot : Crowd {
    std::vector<char> bytes;

    explicit Snapshot(size_t count) : Crowd(count), bytes(64 * count + 64)
    {
    }

    void run()
    {
        char *at = bytes.data();
        auto write = [&](const auto &value) {
            at = static_cast<char *>(memcpy(at, &value, sizeof value)) + sizeof value;
        };
        auto read = [&](auto &value) {
            memcpy(&value, at, sizeof value);
            at += sizeof value;
        };
        registry.get<Position>(entities[1]).value.x += 1;
        entt::snapshot{registry}.get<entt::entity>(write).get<Position>(write).get<Velocity>(write);
        registry.get<Position>(entities[2]).value.x += 1;

        at = bytes.data();
        registry.storage<Position>().clear();
        registry.storage<Velocity>().clear();
        registry.storage<entt::entity>().clear();
        entt::snapshot_loader{registry}.get<entt::entity>(read).get<Position>(read).get<Velocity>(
            read);
    }

    uint64_t result()
    {
        return positions();
    }
};

template <bool timing_spawn> struct BulkLife : Crowd {
    explicit BulkLife(size_t count) : Crowd(0)
    {
        entities.resize(count);
    }

    void spawn_all()
    {
        const Start start = seven_start(1);
        registry.create(entities.begin(), entities.end());
        registry.insert(entities.begin(), entities.end(), start.place);
        registry.insert(entities.begin(), entities.end(), start.speed);
        registry.insert(entities.begin(), entities.end(), start.mind);
    }

    void count_minds()
    {
        for (const Mind &mind : registry.storage<Mind>())
            total += mind.whim;
    }

    void before()
    {
        if (timing_spawn)
            return;
        spawn_all();
        count_minds();
    }

    void run()
    {
        timing_spawn ? spawn_all() : registry.destroy(entities.begin(), entities.end());
    }

    void after()
    {
        if (!timing_spawn)
            return;
        count_minds();
        registry.destroy(entities.begin(), entities.end());
    }
};

template <bool timing_add> struct BulkData : Crowd {
    using Crowd::Crowd;
    entt::storage_for_t<Wind> &winds = registry.storage<Wind>();

    void add_all()
    {
        winds.insert(entities.begin(), entities.end(), Wind{{1, 2, 3}});
    }

    void remove_all()
    {
        total += bench_vec3_bits(winds.get(entities.back()).value);
        winds.erase(entities.begin(), entities.end());
        total += winds.contains(entities.back());
    }

    void before()
    {
        if (!timing_add)
            add_all();
    }

    void run()
    {
        timing_add ? add_all() : remove_all();
    }

    void after()
    {
        if (timing_add)
            remove_all();
    }
};

} // namespace

const bench_subject entt_create_case = subject_of<Create>("EnTT: held storages");
const bench_subject entt_add_remove_case = subject_of<AddRemove>("EnTT: a held storage");
const bench_subject entt_lookup_case = subject_of<Lookup>("EnTT: a held storage");
const bench_subject entt_mixed_case = subject_of<Mixed>("EnTT: owning groups");
const bench_subject entt_messages_case = subject_of<Messages>("EnTT: its queue, a held storage");
const bench_subject entt_hierarchy_case = subject_of<Hierarchy>("EnTT: a group sorted by depth");
const bench_subject entt_snapshot_case = subject_of<Snapshot>("EnTT: a snapshot to memory");
const bench_subject entt_bulk_spawn_case = subject_of<BulkLife<true>>("EnTT: range calls");
const bench_subject entt_bulk_destroy_case = subject_of<BulkLife<false>>("EnTT: a range call");
const bench_subject entt_bulk_add_case = subject_of<BulkData<true>>("EnTT: a range call");
const bench_subject entt_bulk_remove_case = subject_of<BulkData<false>>("EnTT: a range call");
