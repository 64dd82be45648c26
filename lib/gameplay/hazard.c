#include <tern/combat.h>
#include <tern/entity.h>
#include <tern/physics.h>
#include <tern/tree.h>

static tern_entity victim_of(const tern_step *step, const tern_message *message)
{
    if (message->def == &tern_contact_def) {
        const tern_contact *contact = message->payload;
        return contact->other;
    }
    const tern_trigger_enter *enter = message->payload;
    return tern_entity_equal(enter->trigger, step->entity) ? enter->visitor : TERN_NO_ENTITY;
}

/* It reads the inbox as one list, to keep both kinds of message in the order that they happened. */
static void update(const tern_step *step, void *state)
{
    const tern_hazard *hazard = state;
    for (size_t i = 0; i < step->inbox_count; i++) {
        tern_entity victim = victim_of(step, &step->inbox[i]);
        if (!tern_entity_enabled(step->world, victim))
            continue;
        TERN_SEND(step->world, victim, tern_damage, .amount = hazard->damage);
        if (hazard->single_use) {
            tern_destroy(step->world, step->entity);
            return;
        }
    }
}

const tern_component_def tern_hazard_def = {
    TERN_TYPE(tern_hazard, "hazard", TERN_FIELD(tern_hazard, damage, .initial = {1}),
              TERN_FIELD(tern_hazard, single_use)),
    .priority = -200,
    .listens = {&tern_contact_def, &tern_trigger_enter_def},
    .update = update,
};
