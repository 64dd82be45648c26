#include "physics/agenda.h"

static bool is_before(tn_appointment a, tn_appointment b)
{
    return a.time < b.time || (a.time == b.time && a.index < b.index);
}

bool tn_agenda_add(tern_world *world, tn_agenda *agenda, float time, size_t index)
{
    if (!TN_RESERVE(world, *agenda, agenda->count + 1))
        return false;
    tn_appointment added = {time, (uint32_t)index};
    size_t at = agenda->count++;
    for (; at > 0 && is_before(added, agenda->items[(at - 1) / 2]); at = (at - 1) / 2)
        agenda->items[at] = agenda->items[(at - 1) / 2];
    agenda->items[at] = added;
    return true;
}

bool tn_agenda_take(tn_agenda *agenda, tn_appointment *first)
{
    if (agenda->count == 0)
        return false;
    tn_appointment *heap = agenda->items;
    *first = heap[0];
    tn_appointment last = heap[--agenda->count];
    size_t at = 0;
    for (size_t child = 1; child < agenda->count; at = child, child = 2 * at + 1) {
        if (child + 1 < agenda->count && is_before(heap[child + 1], heap[child]))
            child++;
        if (!is_before(heap[child], last))
            break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    return true;
}
