/* The state that plays a level, and its HUD. */
#include "quest.h"

#include <stdio.h>
#include <string.h>

static tern_status play_enter(tern_state *state)
{
    const Start *start = state->data;
    tern_state_capture_mouse(state, true);
    tern_error error;
    if (start->slot && slot_load(state->app, start->slot, state->world, &error))
        return tern_app_fail(state->app, error.status, "%s", error.message);
    if (start->slot)
        return TERN_OK;
    char path[sizeof QUEST_FOLDER + sizeof start->level];
    snprintf(path, sizeof path, QUEST_FOLDER "%s", start->level);
    tern_status status = tern_scene_load(state->world, path, &(tern_scene_desc){.watch = true});
    Hero *hero = status ? NULL : hero_of(state->world);
    if (!hero)
        return tern_world_error(state->world)->status;
    hero->pack = hero->arrived_with = start->pack;
    memcpy(hero->level, start->level, sizeof hero->level);
    return TERN_OK;
}

void play_level(tern_app *app, const char *level, const Pack *pack)
{
    Start start = {.pack = *pack};
    snprintf(start.level, sizeof start.level, "%s", level);
    tern_app_clear(app);
    tern_app_push(app, &play_state, &start);
}

static const tern_hit_points *points_of(tern_world *world)
{
    return TERN_GET(world, tern_entity_find(world, TERN_NO_ENTITY, "/hero"), tern_hit_points);
}

static void play_pause(tern_state *state)
{
    tern_app_push(state->app, &pause_state, NULL);
}

static void play_update(tern_state *state)
{
    tern_scene_poll(state->world);
    Hero *hero = hero_of(state->world);
    const Options *options = &TERN_APP_SYSTEM(state->app, Profile)->options;
    if (!hero || tern_pressed(state->controls, PAUSE)) {
        play_pause(state);
        return;
    }
    hero->look_speed =
        tern_vec2_make(options->mouse_speed, options->mouse_speed * (options->invert ? -1.0f : 1));
    const tern_hit_points *points = points_of(state->world);
    if (hero->next_level[0])
        play_level(state->app, hero->next_level, &hero->pack);
    else if (hero->won || (points->maximum > 0 && points->current == 0))
        tern_app_push(state->app, &ending_state, hero);
}

/* In the text, {Name} is the hero's, and {Jump} and the like are keys as they are marked. */
static void show_line(tern_state *state, tern_ui *ui, tern_anchor anchor, const char *text)
{
    const tern_bindings *bindings = tern_app_bindings(state->app);
    char line[2 * TERN_SPEECH_SIZE] = "", word[16];
    for (int length = 0; *text; text += length, length = 0) {
        char *end = line + strlen(line);
        const size_t room = sizeof line - strlen(line);
        const bool is_word = sscanf(text, "{%15[A-Za-z]}%n", word, &length) == 1 && length;
        const tern_binding *action = is_word ? tern_bindings_find(bindings, 0, word) : NULL;
        if (action && action->number < PAUSE)
            snprintf(
                end, room, "[%s]",
                tern_bindings_label(bindings, profile_source(state->app, action->number)).text);
        else if (is_word)
            snprintf(end, room, "%s", hero_of(state->world)->pack.name);
        else
            snprintf(end, room, "%.*s", length = 1, text);
    }
    const float rise = anchor == TERN_ANCHOR_CENTER ? -150 : 0; /* Over the hero's head. */
    tern_ui_column(ui, TERN_WIDGET(.anchor = anchor, .offset = {0, rise}, .panel = true));
    tern_ui_label(ui, NULL, "%s", line);
    tern_ui_end(ui);
}

static void play_ui(tern_state *state, tern_ui *ui)
{
    static const char *const compass[] = {"south", "east", "north", "west", "south"};
    const Hero *hero = hero_of(state->world);
    if (!hero) /* An edit to the level can take it away. */
        return;
    const char *facing = compass[(int)tern_clamp(hero->yaw / (TERN_PI / 2) + 2.5f, 0, 4)];
    char title[128];
    snprintf(title, sizeof title, "%s in %s, facing %s", hero->pack.name, hero->place, facing);
    tern_window_set_title(state->app, title);
    const tern_speech *speech = NULL;
    TERN_EACH_BLOCK (state->world, block, .with = {&tern_speech_def})
        speech = &TERN_COLUMN(&block, tern_speech)[block.count - 1];
    if (speech)
        show_line(state, ui, TERN_ANCHOR_BOTTOM, speech->text);
    if (hero->held)
        return;

    const tern_hit_points *points = points_of(state->world);
    tern_ui_column(ui, TERN_WIDGET(.anchor = TERN_ANCHOR_TOP_LEFT, .panel = true, .width = 250));
    tern_ui_label(ui, TERN_WIDGET(.detail = facing), "%s", hero->pack.name);
    tern_ui_bar(ui, points->maximum > 0 ? points->current / points->maximum : 1,
                TERN_WIDGET(.height = 12, .color = tern_color_hex(0xf04858)));
    for (Item item = KEY; item < ITEMS; item++)
        if (hero->pack.items[item])
            tern_ui_label(ui, TERN_WIDGET(.text_size = 20), "%d × %s", hero->pack.items[item],
                          item_names[item]);
    tern_ui_end(ui);
    show_line(state, ui, TERN_ANCHOR_TOP_RIGHT, hero->goal);

    const Usable *near = tern_entity_alive(state->world, hero->near)
                             ? TERN_GET(state->world, hero->near, Usable)
                             : NULL;
    if (near)
        show_line(state, ui, TERN_ANCHOR_CENTER,
                  !near->needs || hero->pack.items[near->needs] ? near->hint : near->lacking);
    else if (!TERN_IS_NULL(hero->carried))
        show_line(state, ui, TERN_ANCHOR_CENTER, "{Use} Put it down");
}

const tern_state_def play_state = {.name = "play",
                                   .size = sizeof(Start),
                                   .enter = play_enter,
                                   .update = play_update,
                                   .focus_lost = play_pause,
                                   .ui = play_ui};
