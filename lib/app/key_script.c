#include "app/app.h"

#include "input/source.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    uint64_t frame;
    bool presses, releases;
    char source[TN_SOURCE_NAME_SIZE];
} Cue;

/* Reads the word at `*script` and moves on to the next. */
static bool read_cue(const char **script, Cue *cue)
{
    char *end;
    cue->frame = strtoull(*script, &end, 10);
    if (!isdigit((unsigned char)**script) || *end != ':')
        return false;
    const char *name = end + 1;
    cue->presses = *name != '-';
    cue->releases = *name != '+';
    name += cue->presses != cue->releases;
    size_t length = strcspn(name, " ");
    int source = tn_source_find(name, length);
    if (source == TN_NO_SOURCE || source >= TN_FIRST_ANY_PAD)
        return false;
    tn_source_name(source, cue->source);
    *script = name + length + strspn(name + length, " ");
    return true;
}

tern_status tn_key_script_check(const char *script, tern_error *error)
{
    Cue cue;
    while (script && *script)
        if (!read_cue(&script, &cue))
            return tern_error_set(error, TERN_ERROR_FORMAT,
                                  "\"%.*s\" is not a frame and a key, such as 30:enter or 60:+left",
                                  (int)strcspn(script, " "), script);
    return TERN_OK;
}

void tn_key_script_play(const char *script, uint64_t frame, tern_bindings *bindings)
{
    Cue cue;
    while (script && read_cue(&script, &cue)) {
        if (cue.frame == frame && cue.presses)
            tern_bindings_report(bindings, cue.source, 1);
        if (cue.frame == frame && cue.releases)
            tern_bindings_report(bindings, cue.source, 0);
    }
}
