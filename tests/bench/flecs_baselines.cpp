// The flecs baselines, through its C API and with its assertions off. Queries are cached, and each
// entity is made in its final table, so that it never moves.
#define FLECS_NO_CPP
#include "bench/seven.h"
#include "bench/subject.hpp"
#include <flecs.h>
#include <initializer_list>
#include <vector>

namespace
{

const size_t sizes[SEVEN] = {sizeof(Place),  sizeof(Speed),  sizeof(Mind),  sizeof(Side),
                             sizeof(Health), sizeof(Weapon), sizeof(Sprite)};
const size_t alignments[SEVEN] = {alignof(Place),  alignof(Speed),  alignof(Mind),  alignof(Side),
                                  alignof(Health), alignof(Weapon), alignof(Sprite)};

struct World : Subject {
    ecs_world_t *world = ecs_mini();
    ecs_entity_t ids[SEVEN];
    std::vector<ecs_entity_t> entities;

    explicit World(size_t count) : entities(count)
    {
        for (unsigned type = 0; type < SEVEN; type++) {
            ecs_component_desc_t desc{};
            desc.type.size = static_cast<ecs_size_t>(sizes[type]);
            desc.type.alignment = static_cast<ecs_size_t>(alignments[type]);
            ids[type] = ecs_component_init(world, &desc);
        }
    }

    ~World()
    {
        ecs_fini(world);
    }

    ecs_table_t *table_of(unsigned types)
    {
        ecs_table_t *table = nullptr;
        for (unsigned type = 0; type < SEVEN; type++)
            if (types & BIT(type))
                table = ecs_table_add_id(world, table, ids[type]);
        return table;
    }

    ecs_query_t *query_of(std::initializer_list<unsigned> types)
    {
        ecs_query_desc_t desc{};
        ecs_term_t *term = desc.terms;
        for (unsigned type : types)
            (term++)->id = ids[type];
        desc.cache_kind = EcsQueryCacheAuto;
        return ecs_query_init(world, &desc);
    }

    // Writing through ecs_get_mut_id is faster than ecs_set, which also tells observers.
    template <class T> void write(ecs_entity_t entity, unsigned type, const T &value)
    {
        *static_cast<T *>(ecs_get_mut_id(world, entity, ids[type])) = value;
    }

    template <class Body> void each(ecs_query_t *query, Body body)
    {
        for (ecs_iter_t it = ecs_query_iter(world, query); ecs_query_next(&it);)
            body(it, static_cast<size_t>(it.count));
    }
};

template <class T> T *field(const ecs_iter_t &it, int8_t index)
{
    return static_cast<T *>(ecs_field_w_size(&it, sizeof(T), index));
}

template <seven_mix *mix, bool churn> struct Game : World {
    ecs_table_t *tables[SORTS];
    ecs_query_t *move = query_of({PLACE, SPEED}), *think = query_of({MIND}),
                *steer = query_of({PLACE, SPEED, MIND}), *heal = query_of({HEALTH}),
                *fight = query_of({HEALTH, WEAPON}), *dress = query_of({SPRITE, SIDE, HEALTH}),
                *paint = query_of({PLACE, SPRITE});
    Screen screen{};
    size_t ticks = 0;

    explicit Game(size_t count) : World(count)
    {
        for (unsigned sort = 0; sort < SORTS; sort++)
            tables[sort] = table_of(seven_types_of(sort));
        for (size_t i = 0; i < count; i++)
            spawn(i);
    }

    void spawn(size_t index)
    {
        const Start start = seven_start(index);
        unsigned sort = mix(index, entities.size()), types = seven_types_of(sort);
        ecs_entity_t entity = entities[index] = ecs_new_w_table(world, tables[sort]);
        auto give = [&](unsigned type, const auto &value) {
            if (types & BIT(type))
                write(entity, type, value);
        };
        give(PLACE, start.place);
        give(SPEED, start.speed);
        give(MIND, start.mind);
        give(SIDE, start.side);
        give(HEALTH, start.health);
        give(WEAPON, start.weapon);
        give(SPRITE, start.sprite);
    }

    template <class... T, class Logic, size_t... index>
    void pass(ecs_query_t *query, Logic logic, std::index_sequence<index...>)
    {
        each(query, [&](const ecs_iter_t &it, size_t count) {
            [&](T *...columns) {
                for (size_t i = 0; i < count; i++)
                    logic(&columns[i]...);
            }(field<T>(it, index)...);
        });
    }

    template <class... T, class Logic> void pass(ecs_query_t *query, Logic logic)
    {
        pass<T...>(query, logic, std::index_sequence_for<T...>{});
    }

    void run()
    {
        for (size_t i = ticks++ % REPLACED_ONE_IN; churn && i < entities.size();
             i += REPLACED_ONE_IN) {
            ecs_delete(world, entities[i]);
            spawn(i);
        }
        pass<Place, Speed>(move, [](auto... data) { seven_move(data...); });
        pass<Mind>(think, [](auto... data) { seven_think(data...); });
        pass<Place, Speed, Mind>(steer, [](auto... data) { seven_steer(data...); });
        pass<Health>(heal, [](auto... data) { seven_heal(data...); });
        pass<Health, Weapon>(fight, [](auto... data) { seven_fight(data...); });
        pass<Sprite, Side, Health>(dress, [](auto... data) { seven_dress(data...); });
        pass<Place, Sprite>(paint, [&](auto... data) { seven_paint(&screen, data...); });
    }

    uint64_t result() const
    {
        return seven_result(&screen);
    }
};

struct Spawner : World {
    using World::World;
    ecs_table_t *table = table_of(BIT(PLACE) | BIT(SPEED) | BIT(MIND));
    ecs_query_t *all = query_of({PLACE, SPEED, MIND});
    uint64_t total = 0;

    void spawn_each()
    {
        const Start start = seven_start(1);
        for (ecs_entity_t &entity : entities) {
            entity = ecs_new_w_table(world, table);
            write(entity, PLACE, start.place);
            write(entity, SPEED, start.speed);
            write(entity, MIND, start.mind);
        }
    }

    void count_minds()
    {
        each(all, [&](const ecs_iter_t &it, size_t count) {
            for (const Mind *mind = field<Mind>(it, 2); count-- > 0; mind++)
                total += mind->whim;
        });
    }

    void destroy_each()
    {
        for (ecs_entity_t entity : entities)
            ecs_delete(world, entity);
    }

    uint64_t result() const
    {
        return total;
    }
};

struct Spawn : Spawner {
    using Spawner::Spawner;

    void run()
    {
        spawn_each();
    }

    void after()
    {
        count_minds();
        destroy_each();
    }
};

struct Destroy : Spawner {
    using Spawner::Spawner;

    void before()
    {
        spawn_each();
        count_minds();
    }

    void run()
    {
        destroy_each();
    }
};

struct Bulk : Spawner {
    const Start start = seven_start(1);
    std::vector<Place> places{entities.size(), start.place};
    std::vector<Speed> speeds{entities.size(), start.speed};
    std::vector<Mind> minds{entities.size(), start.mind};
    const ecs_entity_t *made = nullptr;
    using Spawner::Spawner;

    void spawn_all()
    {
        void *data[] = {places.data(), speeds.data(), minds.data()};
        ecs_bulk_desc_t desc{};
        desc.count = static_cast<int32_t>(entities.size());
        for (unsigned type = PLACE; type <= MIND; type++)
            desc.ids[type] = ids[type];
        desc.data = data;
        made = ecs_bulk_init(world, &desc);
    }

    void destroy_all()
    {
        ecs_delete_with(world, ids[MIND]);
    }
};

struct BulkSpawn : Bulk {
    using Bulk::Bulk;

    void run()
    {
        spawn_all();
    }

    // One at a time, so that the table keeps its memory.
    void after()
    {
        entities.assign(made, made + entities.size());
        count_minds();
        destroy_each();
    }
};

struct BulkDestroy : Bulk {
    using Bulk::Bulk;

    void before()
    {
        spawn_all();
        count_minds();
    }

    void run()
    {
        destroy_all();
    }
};

} // namespace

const bench_subject flecs_seven_case =
    subject_of<Game<seven_alternating, false>>("flecs: cached queries");
const bench_subject flecs_churn_case =
    subject_of<Game<seven_alternating, true>>("flecs: ecs_new_w_table; cached queries");
const bench_subject flecs_scattered_case =
    subject_of<Game<seven_scattered, false>>("flecs: cached queries");
const bench_subject flecs_scattered_churn_case =
    subject_of<Game<seven_scattered, true>>("flecs: ecs_new_w_table; cached queries");
const bench_subject flecs_spawn_case = subject_of<Spawn>("flecs: ecs_new_w_table, ecs_get_mut");
const bench_subject flecs_destroy_case = subject_of<Destroy>("flecs: ecs_delete");
const bench_subject flecs_bulk_spawn_case = subject_of<BulkSpawn>("flecs: ecs_bulk_init");
const bench_subject flecs_bulk_destroy_case = subject_of<BulkDestroy>("flecs: ecs_delete_with");
