/* The script of --keys: words of a frame and what happens in it.
 *
 *     30:enter  60:+left  90:-left  95:pad1:left_x=0.5
 *     100:pointer=0.5,0.4  110:click=0.5,0.4  120:type=Ada  130:type='Ada Lovelace' */
#include "app/app.h"

#include "base/text.h"
#include "input/source.h"

#include <stdio.h>
#include <tern/field_text.h>

#define BLANKS " \t\r\n"

enum {
    LONGEST_VALUE = 255
};

/* One word. */
typedef struct {
    uint64_t frame;
    const char *name, *value; /* The value is NULL if there is none. */
    size_t name_length, value_length;
} Cue;

/* Reads the word at `*script` and moves on to the next. */
static bool read_cue(const char **script, Cue *cue)
{
    *cue = (Cue){0};
    *script += strspn(*script, BLANKS);
    const char *end = cue->name = tn_text_read_count(*script, ':', &cue->frame);
    if (!end)
        return false;
    cue->name_length = strcspn(cue->name, BLANKS "=");
    end += cue->name_length;
    if (*end == '=') {
        bool quoted = end[1] == '\'';
        cue->value = end + 1 + quoted;
        cue->value_length = strcspn(cue->value, quoted ? "'" : BLANKS);
        end = cue->value + cue->value_length;
        if (cue->value_length > LONGEST_VALUE || (quoted && *end++ != '\''))
            return false;
    }
    *script = end + strspn(end, BLANKS);
    return !*end || *script != end;
}

static bool is_named(const Cue *cue, const char *name)
{
    return cue->value && cue->name_length == strlen(name) &&
           strncmp(cue->name, name, cue->name_length) == 0;
}

static bool send_event(tern_app *app, tern_event event)
{
    return !app || tern_app_send_event(app, &event) == TERN_OK;
}

static bool tap(tern_app *app, const char *source, bool presses, bool releases)
{
    return (!presses || send_event(app, (tern_event){.source = source, .value = 1})) &&
           (!releases || send_event(app, (tern_event){.source = source}));
}

static bool play_pointer(const Cue *cue, tern_app *app)
{
    static const tern_field field = TERN_FIELD(tern_event, pointer);
    tern_event event = {TERN_EVENT_POINTER};
    char list[LONGEST_VALUE + sizeof "[]"];
    snprintf(list, sizeof list, "[%.*s]", (int)cue->value_length, cue->value);
    return !tern_field_parse(NULL, &field, &event, list, NULL) && send_event(app, event) &&
           tap(app, "mouse:left", is_named(cue, "click"), is_named(cue, "click"));
}

/* Returns whether the cue is good and was sent. With no application, it only checks. */
static bool play_cue(const Cue *cue, tern_app *app)
{
    static const tern_field value_field = TERN_FIELD(tern_event, value);
    char value[LONGEST_VALUE + 1], name[TN_SOURCE_NAME_SIZE];
    snprintf(value, sizeof value, "%.*s", (int)cue->value_length, cue->value ? cue->value : "");
    if (is_named(cue, "pointer") || is_named(cue, "click"))
        return play_pointer(cue, app);
    if (is_named(cue, "type"))
        return send_event(app, (tern_event){TERN_EVENT_TEXT, .text = value});
    bool presses = *cue->name != '-', releases = *cue->name != '+';
    size_t sign = presses != releases;
    int source = tn_source_find(cue->name + sign, cue->name_length - sign);
    if (source == TN_NO_SOURCE || source >= TN_FIRST_ANY_PAD)
        return false;
    tn_source_name(source, name);
    tern_event event = {.source = name};
    if (!cue->value)
        return tap(app, name, presses, releases);
    return !sign && !tern_field_parse(NULL, &value_field, &event, value, NULL) &&
           send_event(app, event);
}

tern_status tn_key_script_check(const char *script, tern_error *error)
{
    Cue cue;
    for (const char *word; (word = script) && *word;)
        if (!read_cue(&script, &cue) || !play_cue(&cue, NULL))
            return tern_error_set(error, TERN_ERROR_FORMAT,
                                  "\"%.*s\" is not a frame and a key, such as 30:enter, 60:+left, "
                                  "90:click=0.5,0.4 or 120:type=Ada",
                                  (int)strcspn(word, BLANKS), word);
    return TERN_OK;
}

tern_status tn_key_script_play(const char *script, uint64_t frame, tern_app *app)
{
    Cue cue;
    while (script && read_cue(&script, &cue))
        if (cue.frame == frame && !play_cue(&cue, app))
            return app->error.status;
    return TERN_OK;
}
