/* Writing and reading the parts of a replay. */
#include "replay/journal.h"
#include "core/value.h"

static const tn_envelope replay_envelope = {"TERNPLAY", 1, "replay"};

/* An entry's first byte has a bit for each player whose controls changed, and these. */
enum {
    ENTRY_HAS_HASH = 1 << TERN_MAX_PLAYERS,
    ENTRY_IS_END = ENTRY_HAS_HASH << 1,
    ENTRY_FLAGS = (ENTRY_IS_END << 1) - 1,
};

static uint32_t all_bits(const tern_field *field)
{
    return UINT32_MAX >> (32 - 8 * field->size);
}

/* Writes which of the numbers changed and what they are now, if any did, and says whether. */
static bool write_changes(tn_writer *out, const tern_controls *before, const tern_controls *after)
{
    uint32_t changed = 0, bit = 1;
    TERN_EACH_FIELD (&tern_controls_def.type, field)
        for (size_t at = field->offset, i = 0; i < field->count; i++, at += field->size, bit <<= 1)
            changed |=
                memcmp((const char *)before + at, (const char *)after + at, field->size) ? bit : 0;
    if (changed)
        tn_write_number(out, changed);
    bit = 1;
    TERN_EACH_FIELD (&tern_controls_def.type, field)
        for (size_t at = field->offset, i = 0; i < field->count; i++, at += field->size, bit <<= 1)
            if (changed & bit)
                tn_write_number(out,
                                tn_integer_read(field, (const char *)after + at) & all_bits(field));
    return changed != 0;
}

static void read_changes(tn_reader *in, tern_controls *controls)
{
    uint64_t changed = tn_read_number(in, UINT32_MAX);
    TERN_EACH_FIELD (&tern_controls_def.type, field)
        for (size_t at = field->offset, i = 0; i < field->count;
             i++, at += field->size, changed >>= 1)
            if (changed & 1)
                tn_integer_write(field, (char *)controls + at, tn_read_number(in, all_bits(field)));
    in->failed |= changed != 0;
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
