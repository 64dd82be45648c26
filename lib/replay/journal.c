/* Writing and reading the parts of a replay. */
#include "replay/journal.h"

static const tn_envelope replay_envelope = {"TERNPLAY", 1, "replay"};

/* An entry's first byte has a bit for each player whose controls changed, and these. */
enum {
    ENTRY_HAS_HASH = 1 << TERN_MAX_PLAYERS,
    ENTRY_IS_END = ENTRY_HAS_HASH << 1,
    ENTRY_FLAGS = (ENTRY_IS_END << 1) - 1,
};

/* One player's controls as a row of numbers. */
enum {
    HELD,
    PRESSED,
    RELEASED,
    FIRST_AXIS,
    POINTER_X = FIRST_AXIS + TERN_MAX_AXES,
    POINTER_Y,
    NUMBER_COUNT
};

static void to_numbers(const tern_controls *controls, uint32_t numbers[NUMBER_COUNT])
{
    numbers[HELD] = controls->held;
    numbers[PRESSED] = controls->pressed;
    numbers[RELEASED] = controls->released;
    for (int axis = 0; axis < TERN_MAX_AXES; axis++)
        numbers[FIRST_AXIS + axis] = (uint16_t)controls->axes[axis];
    numbers[POINTER_X] = (uint16_t)controls->pointer[0];
    numbers[POINTER_Y] = (uint16_t)controls->pointer[1];
}

static void from_numbers(tern_controls *controls, const uint32_t numbers[NUMBER_COUNT])
{
    controls->held = numbers[HELD];
    controls->pressed = numbers[PRESSED];
    controls->released = numbers[RELEASED];
    for (int axis = 0; axis < TERN_MAX_AXES; axis++)
        controls->axes[axis] = (int16_t)numbers[FIRST_AXIS + axis];
    controls->pointer[0] = (int16_t)numbers[POINTER_X];
    controls->pointer[1] = (int16_t)numbers[POINTER_Y];
}

/* Writes which numbers changed and what they are now, if any did, and says whether. */
static bool write_changes(tn_writer *out, const tern_controls *before, const tern_controls *after)
{
    uint32_t old[NUMBER_COUNT];
    uint32_t new[NUMBER_COUNT];
    to_numbers(before, old);
    to_numbers(after, new);
    uint32_t changed = 0;
    for (int i = 0; i < NUMBER_COUNT; i++)
        changed |= (uint32_t)(old[i] != new[i]) << i;
    if (changed)
        tn_write_number(out, changed);
    for (int i = 0; i < NUMBER_COUNT; i++)
        if (changed >> i & 1)
            tn_write_number(out, new[i]);
    return changed != 0;
}

static void read_changes(tn_reader *in, tern_controls *controls)
{
    uint32_t numbers[NUMBER_COUNT];
    to_numbers(controls, numbers);
    uint64_t changed = tn_read_number(in, (1U << NUMBER_COUNT) - 1);
    for (int i = 0; i < NUMBER_COUNT; i++)
        if (changed >> i & 1)
            numbers[i] = (uint32_t)tn_read_number(in, i < FIRST_AXIS ? UINT32_MAX : UINT16_MAX);
    from_numbers(controls, numbers);
}

/* Hands off, with the checksum of the envelope that ends at `end`. */
static tn_journal_entry entry_after(const uint8_t *end)
{
    tn_reader last = {end - TN_CHECKSUM_SIZE, end, false};
    return (tn_journal_entry){.checksum = (uint32_t)tn_read_fixed(&last, TN_CHECKSUM_SIZE)};
}

void tn_journal_write_start(tn_writer *out, const tn_journal_start *start, tn_journal_entry *entry)
{
    tn_envelope_begin(out, &replay_envelope);
    tn_write_name(out, start->rules);
    tn_write_blob(out, start->setup.at, tn_reader_left(&start->setup));
    tn_write_fixed(out, start->hash, TN_HASH_SIZE);
    tn_write_blob(out, start->save.at, tn_reader_left(&start->save));
    tn_envelope_seal(out);
    if (!out->failed)
        *entry = entry_after(out->bytes->data + out->bytes->size);
}

tern_status tn_journal_read_start(tn_reader *in, tn_journal_start *start, tn_journal_entry *entry,
                                  tern_error *error)
{
    tn_reader contents;
    tern_status status = tn_envelope_open(in, &replay_envelope, &contents, error);
    if (status)
        return status;
    tn_read_name(&contents, start->rules, sizeof start->rules);
    start->setup = tn_read_blob(&contents);
    start->hash = tn_read_fixed(&contents, TN_HASH_SIZE);
    start->save = tn_read_blob(&contents);
    if (contents.failed || tn_reader_left(&contents) ||
        tn_reader_left(&start->setup) > TERN_MAX_REPLAY_SETUP)
        return tern_error_set(error, TERN_ERROR_FORMAT, "its start is malformed");
    *entry = entry_after(in->at);
    return TERN_OK;
}

void tn_journal_write(tn_writer *out, tn_journal_entry *entry, const tern_input *input,
                      uint64_t hash)
{
    size_t start = out->bytes->size;
    unsigned flags = (hash ? ENTRY_HAS_HASH : 0) | (input ? 0 : ENTRY_IS_END);
    tn_write_fixed(out, 0, 1);
    for (int player = 0; input && player < TERN_MAX_PLAYERS; player++)
        if (write_changes(out, &entry->input.players[player], &input->players[player]))
            flags |= 1U << player;
    if (hash)
        tn_write_fixed(out, hash, TN_HASH_SIZE);
    if (out->failed)
        return;

    uint8_t *written = out->bytes->data + start;
    *written = (uint8_t)flags;
    *entry = (tn_journal_entry){input ? *input : entry->input, hash, !input,
                                tn_checksum(entry->checksum, written, out->bytes->size - start)};
    tn_write_fixed(out, entry->checksum, TN_CHECKSUM_SIZE);
}

bool tn_journal_read(tn_reader *in, tn_journal_entry *entry)
{
    tn_reader rest = *in;
    tn_journal_entry next = *entry;
    uint64_t flags = tn_read_fixed(&rest, 1);
    for (int player = 0; player < TERN_MAX_PLAYERS; player++)
        if (flags >> player & 1)
            read_changes(&rest, &next.input.players[player]);
    next.hash = flags & ENTRY_HAS_HASH ? tn_read_fixed(&rest, TN_HASH_SIZE) : 0;
    next.is_end = flags & ENTRY_IS_END;
    next.checksum = tn_checksum(entry->checksum, in->at, (size_t)(rest.at - in->at));
    if (tn_read_fixed(&rest, TN_CHECKSUM_SIZE) != next.checksum || rest.failed ||
        flags > ENTRY_FLAGS)
        return false;
    *in = rest;
    *entry = next;
    return true;
}
