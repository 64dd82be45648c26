#include "input/binding.h"

#include <string.h>

static tern_status check_row(const tern_binding *row, tern_error *error)
{
    if (!row->name || !row->name[0] || strlen(row->name) >= TERN_NAME_SIZE)
        return tern_error_set(error, TERN_ERROR_ARGUMENT, "a binding needs a name of 1 to %d bytes",
                              TERN_NAME_SIZE - 1);
    if (row->kind != TERN_BINDING_ACTION && row->kind != TERN_BINDING_AXIS)
        return tern_error_set(error, TERN_ERROR_ARGUMENT,
                              "binding \"%s\" is neither an action nor an axis", row->name);
    if (row->player < 0 || row->player >= TERN_MAX_PLAYERS)
        return tern_error_set(error, TERN_ERROR_ARGUMENT,
                              "binding \"%s\": player %d is not from 0 to %d", row->name,
                              row->player, TERN_MAX_PLAYERS - 1);
    int limit = row->kind == TERN_BINDING_AXIS ? TERN_MAX_AXES : TERN_MAX_ACTIONS;
    if (row->number < 0 || row->number >= limit)
        return tern_error_set(error, TERN_ERROR_ARGUMENT,
                              "binding \"%s\": number %d is not from 0 to %d", row->name,
                              row->number, limit - 1);
    if (row->sources && strlen(row->sources) >= TN_SOURCES_TEXT_SIZE)
        return tern_error_set(error, TERN_ERROR_LIMIT,
                              "binding \"%s\": its sources are longer than %d bytes", row->name,
                              TN_SOURCES_TEXT_SIZE - 1);
    return TERN_OK;
}

static tern_status add_pull(tn_binding *binding, const char *text, size_t length, int sign,
                            tern_error *error)
{
    size_t reversed = length > 0 && text[0] == '-';
    int source = tn_source_find(text + reversed, length - reversed);
    if (source == TN_NO_SOURCE)
        return tern_error_set(error, TERN_ERROR_NOT_FOUND,
                              "binding \"%s\": no key, button or axis is called \"%.*s\"",
                              binding->name, (int)length, text);
    binding->pulls[binding->pull_count++] =
        (tn_pull){.source = (int16_t)source, .sign = (int16_t)(reversed ? -sign : sign)};
    return TERN_OK;
}

static tern_status add_word(tn_binding *binding, const char *word, size_t length, tern_error *error)
{
    const char *slash = memchr(word, '/', length);
    if (!slash)
        return add_pull(binding, word, length, 1, error);
    if (binding->row.kind != TERN_BINDING_AXIS)
        return tern_error_set(error, TERN_ERROR_ARGUMENT,
                              "binding \"%s\": \"%.*s\" is a pair, which only an axis takes",
                              binding->name, (int)length, word);
    size_t first = (size_t)(slash - word);
    tern_status status = add_pull(binding, word, first, -1, error);
    return status ? status : add_pull(binding, slash + 1, length - first - 1, 1, error);
}

tern_status tn_binding_read(tn_binding *binding, const tern_binding *row, tern_error *error)
{
    tern_status status = check_row(row, error);
    if (status)
        return status;
    *binding = (tn_binding){.row = *row};
    memcpy(binding->name, row->name, strlen(row->name) + 1);
    if (row->sources)
        memcpy(binding->sources, row->sources, strlen(row->sources) + 1);

    const char *word = binding->sources + strspn(binding->sources, " ");
    for (int words = 0; *word && !status; words++) {
        if (words == TERN_MAX_SOURCES)
            return tern_error_set(error, TERN_ERROR_LIMIT,
                                  "binding \"%s\" has more than %d sources", row->name,
                                  TERN_MAX_SOURCES);
        size_t length = strcspn(word, " ");
        status = add_word(binding, word, length, error);
        word += length + strspn(word + length, " ");
    }
    return status;
}
