/* Questions to the model, and changes to it. Nothing here changes the world. */
#include "core/model/state.h"

#include <stdio.h>
#include <stdlib.h>

void model_fail(const model *m, const char *condition, const char *file, int line)
{
    fprintf(stderr, "%s:%d: the model expects %s\n", file, line, condition);
    fprintf(stderr, "  seed %llu, tick %llu, operation %zu, phase %d, last error: %s\n",
            (unsigned long long)tern_world_options(m->world)->seed,
            (unsigned long long)m->now.ticks, m->counts.operations, (int)m->phase,
            tern_world_error(m->world)->message);
    abort();
}

int model_choose(model *m, int bound)
{
    return (int)m->source.choose(m->source.user, (uint32_t)bound);
}

const char *model_component_name(int name)
{
    static const char *const names[NAMES] = {"a", "b", "c", "d", "e", "f"};
    return name < NAMES ? names[name] : model_component_defs[name - NAMES].type.name;
}

int model_pooled_name(const model *m)
{
    return m->plain ? NAMES + OWNER : 0;
}

bool model_enabled(const model *m, int entity)
{
    for (; entity != NONE; entity = m->now.entities[entity].parent)
        if (m->now.entities[entity].life != ALIVE || m->now.entities[entity].disabled)
            return false;
    return true;
}

bool model_within(const model *m, int root, int entity)
{
    while (entity != NONE && entity != root)
        entity = m->now.entities[entity].parent;
    return entity == root;
}

int model_child_after(const model *m, int parent, int child)
{
    const model_entity *all = m->now.entities;
    int after = child == NONE ? NONE : all[child].joined;
    int next = NONE;
    for (int e = 0; e < ENTITIES; e++)
        if (all[e].life == ALIVE && all[e].parent == parent && all[e].joined > after &&
            (next == NONE || all[e].joined < all[next].joined))
            next = e;
    return next;
}

int model_child_count(const model *m, int parent)
{
    int count = 0;
    for (int e = 0; e < ENTITIES; e++)
        count += m->now.entities[e].life == ALIVE && m->now.entities[e].parent == parent;
    return count;
}

static const tern_need *find_need(int component_type, int data_type)
{
    const tern_need *needs = model_component_defs[component_type].needs;
    for (; needs->def; needs++)
        if (needs->def == &model_data_defs[data_type])
            return needs;
    return NULL;
}

bool model_needs(int component_type, int data_type)
{
    return find_need(component_type, data_type) != NULL;
}

bool model_owns(int component_type, int data_type)
{
    const tern_need *need = find_need(component_type, data_type);
    return need && need->access == TERN_ACCESS_OWN;
}

int model_owner_on(const model *m, int entity, int data_type)
{
    for (int c = 0; c < COMPONENTS; c++) {
        const model_component *component = &m->now.components[c];
        if (component->life == ALIVE && component->entity == entity &&
            model_owns(component->type, data_type))
            return c;
    }
    return NONE;
}

int model_owner_of(const model *m, int datum)
{
    int type = m->now.data[datum].type;
    for (int e = 0; e < ENTITIES; e++)
        if (m->now.entities[e].life == ALIVE && m->now.entities[e].datum[type] == datum &&
            model_owner_on(m, e, type) != NONE)
            return model_owner_on(m, e, type);
    return NONE;
}

static int references_from(const model *m, int entity, int type)
{
    int count = m->now.entities[entity].added[type];
    for (int c = 0; c < COMPONENTS; c++) {
        const model_component *component = &m->now.components[c];
        if (component->life != FREE && component->entity == entity)
            count += model_needs(component->type, type);
    }
    return count;
}

int model_references(const model *m, int datum)
{
    int type = m->now.data[datum].type;
    int count = m->now.data[datum].retains;
    for (int e = 0; e < ENTITIES; e++)
        if (m->now.entities[e].life != FREE && m->now.entities[e].datum[type] == datum)
            count += references_from(m, e, type);
    return count;
}

bool model_runs_before(const model *m, int a, int b)
{
    const model_component *first = &m->now.components[a], *second = &m->now.components[b];
    if ((first->type == RENDER) != (second->type == RENDER))
        return second->type == RENDER;
    if (first->priority != second->priority)
        return first->priority < second->priority;
    if (first->type != second->type)
        return first->type < second->type;
    if (first->handle.slot != second->handle.slot)
        return first->handle.slot < second->handle.slot;
    return first->attached < second->attached;
}

bool model_is_awake(const model_component *component)
{
    bool has_letter = false;
    for (int i = 0; i < component->letter_count; i++)
        has_letter |= !component->letters[i].held;
    return has_letter || component->type != SLEEPER;
}

int model_free_entity(model *m)
{
    for (int e = 0; e < ENTITIES; e++)
        if (m->now.entities[e].life == FREE)
            return e;
    return NONE;
}

int model_free_component(model *m)
{
    for (int c = 0; c < COMPONENTS; c++)
        if (m->now.components[c].life == FREE)
            return c;
    return NONE;
}

/* The table has room for every entity to hold one of each type. Only retained data can fill it. */
int model_free_datum(model *m)
{
    for (int d = 0; d < DATA; d++)
        if (!m->now.data[d].alive)
            return d;
    return NONE;
}

void model_add_entity(model *m, int entity, tern_entity handle, int parent)
{
    m->now.entities[entity] = (model_entity){.life = ALIVE,
                                             .handle = handle,
                                             .parent = parent,
                                             .joined = ++m->now.serial,
                                             .datum = {NONE, NONE, NONE}};
}

void model_add_datum(model *m, int datum, tern_data handle, int type, int number)
{
    const Value *address = tern_data_get(m->world, handle, &model_data_defs[type]);
    EXPECT(m, datum != NONE && address);
    m->now.data[datum] = (model_datum){
        .alive = true, .handle = handle, .address = address, .type = type, .number = number};
}

void model_give_datum(model *m, int entity, int type, int number)
{
    model_entity *holder = &m->now.entities[entity];
    holder->datum[type] = model_free_datum(m);
    tern_data handle = tern_data_find(m->world, holder->handle, &model_data_defs[type]);
    model_add_datum(m, holder->datum[type], handle, type, number);
}

void model_add_component(model *m, int entity, int type, int name, int priority)
{
    model_entity *holder = &m->now.entities[entity];
    tern_component handle =
        tern_component_named(m->world, holder->handle, model_component_name(name));
    const void *state = tern_component_state(m->world, handle, &model_component_defs[type]);
    EXPECT(m, state);
    m->now.components[model_free_component(m)] = (model_component){.life = ALIVE,
                                                                   .handle = handle,
                                                                   .state = state,
                                                                   .entity = entity,
                                                                   .type = type,
                                                                   .priority = priority,
                                                                   .name = name,
                                                                   .attached = ++m->now.serial};
    for (int t = 0; t < DATA_TYPES; t++)
        if (model_needs(type, t) && holder->datum[t] == NONE)
            model_give_datum(m, entity, t, (int)model_data_defs[t].type.fields->initial[0]);
}

void model_kill(model *m, int root)
{
    for (int e = 0; e < ENTITIES; e++)
        if (m->now.entities[e].life == ALIVE && model_within(m, root, e))
            m->now.entities[e].life = DEAD;
    for (int c = 0; c < COMPONENTS; c++) {
        model_component *component = &m->now.components[c];
        if (component->life == ALIVE && m->now.entities[component->entity].life == DEAD)
            component->life = DEAD;
    }
}

/* Lets go of the data that nothing refers to any more. */
void model_settle(model *m)
{
    for (int d = 0; d < DATA; d++)
        m->now.data[d].alive = m->now.data[d].retains > 0;
    for (int e = 0; e < ENTITIES; e++) {
        model_entity *entity = &m->now.entities[e];
        for (int t = 0; entity->life != FREE && t < DATA_TYPES; t++) {
            if (entity->datum[t] == NONE)
                continue;
            if (entity->added[t] || references_from(m, e, t) > 0)
                m->now.data[entity->datum[t]].alive = true;
            else
                entity->datum[t] = NONE;
        }
    }
}

bool model_inboxes_have_room(const model *m, int letters)
{
    for (int c = 0; c < COMPONENTS; c++)
        if (m->now.components[c].life == ALIVE &&
            m->now.components[c].letter_count + letters > INBOX)
            return false;
    return true;
}

static bool listens(int component_type, int message_type)
{
    for (const tern_message_def *const *def = model_component_defs[component_type].listens; *def;
         def++)
        if (*def == &model_message_defs[message_type])
            return true;
    return false;
}

static bool is_addressed(const model *m, const model_post *post, int entity)
{
    if (!model_enabled(m, entity))
        return false;
    if (post->audience == TERN_TO_EVERYONE)
        return true;
    if (!tern_entity_equal(m->now.entities[post->receiver].handle, post->receiver_handle))
        return false;
    return post->audience == TERN_TO_SUBTREE ? model_within(m, post->receiver, entity)
                                             : entity == post->receiver;
}

/* Inboxes are kept sorted: by the message type's priority, then by send order. */
static void insert_letter(model_component *reader, model_letter letter)
{
    int at = reader->letter_count++;
    int priority = model_message_defs[letter.type].priority;
    for (; at > 0 && model_message_defs[reader->letters[at - 1].type].priority > priority; at--)
        reader->letters[at] = reader->letters[at - 1];
    reader->letters[at] = letter;
}

void model_deliver(model *m, const model_post *post)
{
    const model_component *sender = m->phase == UPDATING ? &m->now.components[m->running] : NULL;
    for (int c = 0; c < COMPONENTS; c++) {
        model_component *reader = &m->now.components[c];
        if (reader->life != ALIVE || tern_component_equal(reader->handle, post->author) ||
            !listens(reader->type, post->letter.type) || !is_addressed(m, post, reader->entity))
            continue;
        model_letter letter = post->letter;
        letter.held =
            sender && ((sender->type == reader->type && sender->priority == reader->priority) ||
                       model_runs_before(m, c, m->running));
        insert_letter(reader, letter);
    }
}
