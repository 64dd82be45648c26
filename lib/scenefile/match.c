/* Which entries and parts of an edited scene are those of the scene before the edit.
 *
 * Entries pair by their names, under parents that have paired. Among siblings of one name, those
 * pair first that an id or their whole text picks out in both plans, wherever they have moved. The
 * rest pair with those that lie in the same gap between such pairs, by how alike their text is. The
 * recursions are bounded by TN_YAML_MAX_DEPTH. */
#include "base/hash.h"
#include "scenefile/align.h"
#include "scenefile/plan.h"

#include <inttypes.h>
#include <stdio.h>

/* The order of a mapping's keys does not count. `but` is a key to leave out, or NULL. */
static uint64_t digest(const tn_yaml *node, const char *but)
{
    uint64_t sum = node->kind == TN_SCALAR ? tn_hash_text(0, node->text) : 0;
    TN_EACH_YAML (node, item)
        if (!item->key)
            sum = tn_hash_number(sum, digest(item, NULL));
        else if (!but || strcmp(item->key->text, but) != 0)
            sum += tn_hash_text(digest(item, NULL), item->key->text);
    return sum;
}

bool tn_entry_was_edited(const tn_entry *entry)
{
    const tn_yaml *before = entry->match->body;
    return entry->body && before && digest(entry->body, "children") != digest(before, "children");
}

/* How many keys and values two nodes have in the same places. */
static size_t in_common(const tn_yaml *a, const tn_yaml *b)
{
    if (!a || !b || a->kind != b->kind)
        return 0;
    size_t count = !strcmp(a->text, b->text) && a->count == b->count;
    const tn_yaml *beside = b->first;
    TN_EACH_YAML (a, item) {
        const tn_yaml *other = item->key ? tn_yaml_at(b, item->key->text) : beside;
        count += (item->key && other) + in_common(item, other);
        beside = beside ? beside->next : NULL;
    }
    return count;
}

static size_t likeness(void *user, const void *entry, const void *old)
{
    (void)user;
    return in_common(((const tn_entry *)entry)->body, ((const tn_entry *)old)->body);
}

static void pair(tn_entry *entry, tn_entry *old)
{
    entry->match = old;
    entry->entity = old->entity;
    entry->gone = old->gone;
    old->match = entry;
    TN_EACH_PART (entry, part) {
        tn_part *match = tn_part_find(old, part->sort, part->name);
        if (match && match->type == part->type && match->priority == part->priority) {
            part->match = match;
            match->match = part;
        }
    }
}

static const tn_yaml *id_of(const tn_entry *entry)
{
    return entry->body ? tn_yaml_at(entry->body, "id") : NULL;
}

static void pair_unless_ids_differ(void *user, void *entry, void *old)
{
    (void)user;
    const tn_yaml *id = id_of(entry), *old_id = id_of(old);
    if (!id || !old_id || !strcmp(id->text, old_id->text))
        pair(entry, old);
}

/* The namesakes that have one id or one text, in the new plan and in the old. */
typedef struct twins {
    tn_entry *entries[2];
    size_t counts[2];
    char key[sizeof "/ffffffffffffffff"];
} twins;

/* They are filed under the first of the new plan's, by a key that no child's name can be. */
static twins *twins_of(tn_plan *plan, const tn_entry *first, const tn_entry *entry)
{
    const tn_yaml *id = id_of(entry);
    twins wanted = {0};
    snprintf(wanted.key, sizeof wanted.key, "/%" PRIx64,
             entry->body ? digest(id ? id : entry->body, NULL) : 0);
    twins *found = tn_reader_recall(&plan->reader, first, wanted.key);
    if (found)
        return found;
    found = tn_reader_copy(&plan->reader, &wanted, sizeof wanted);
    return found && tn_reader_remember(&plan->reader, first, found->key, found) ? found : NULL;
}

static bool pair_the_unmistakable(tn_plan *plan, tn_entry *first, tn_entry *first_old)
{
    tn_things all = {0};
    for (int side = 0; side < 2; side++)
        for (tn_entry *entry = side ? first_old : first; entry; entry = entry->next_namesake) {
            twins *same = twins_of(plan, first, entry);
            if (!same || (!side && !tn_things_add(&plan->reader, &all, same)))
                return false;
            same->entries[side] = entry;
            same->counts[side]++;
        }
    for (size_t i = 0; i < all.count; i++) {
        const twins *same = all.items[i];
        if (same->counts[0] == 1 && same->counts[1] == 1)
            pair(same->entries[0], same->entries[1]);
    }
    return true;
}

/* Lists namesakes from `*at` up to the next that has paired, and leaves `*at` there. */
static bool list_gap(tn_plan *plan, tn_entry **at, tn_things *gap)
{
    for (gap->count = 0; *at && !(*at)->match; *at = (*at)->next_namesake)
        if (!tn_things_add(&plan->reader, gap, *at))
            return false;
    return true;
}

static bool pair_namesakes(tn_plan *plan, tn_entry *entry, tn_entry *old)
{
    static const tn_aligner by_text = {likeness, pair_unless_ids_differ};
    if (!entry->ambiguous && !old->ambiguous) {
        pair_unless_ids_differ(NULL, entry, old);
        return true;
    }
    if (!pair_the_unmistakable(plan, entry, old))
        return false;
    tn_things gap = {0}, old_gap = {0};
    while (list_gap(plan, &entry, &gap) && list_gap(plan, &old, &old_gap) &&
           tn_align(&plan->reader, gap, old_gap, &by_text)) {
        if (!entry)
            return true;
        old = entry->match->next_namesake;
        entry = entry->next_namesake;
    }
    return false;
}

bool tn_plans_match(tn_plan *plan, tn_plan *old)
{
    pair(&plan->root, &old->root);
    TN_EACH_ENTRY (plan, entry) {
        bool is_first = entry->last_namesake && entry->parent->match;
        tn_entry *namesake =
            is_first ? tn_entry_child(old, entry->parent->match, entry->name) : NULL;
        if (namesake && !pair_namesakes(plan, entry, namesake))
            return false;
        if (!entry->match)
            entry->gone = entry->parent->gone;
    }
    return true;
}
