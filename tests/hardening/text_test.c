/* Names and text that a user gives stay text wherever they are written. */
#include "stage.h"

#include <stdlib.h>
#include <string.h>

static void open_stage(void)
{
    stage_enter_folder();
    stage_build();
}

static void close_stage(void)
{
    ck_assert(stage_strike());
    stage_leave_folder();
}

TEST_FIXTURE(open_stage, close_stage)

static const char *const texts[] = {
    "a\nerror: forged",
    "a\r\x1b[2J",
    "%s%n%999d",
    "a\xc2\x85z",
    "\xc2\x9b[2J",
    "a\xe2\x80\xa8z",
    "\xef\xbb\xbfz",
    "key: value",
    "- item",
    "a #comment",
    "{a: [1]}",
    "*alias",
    "&anchor",
    "!!tag",
    "\"quoted\\",
    "it's",
    "| block",
    "---",
    "<<",
    "null",
    "~",
    "true",
    "1.5",
    " padded ",
    "\ttab",
    "a\xc2\xa0z",
    "%TAG",
    "\xf0\x9f\x8e\xbe",
    "@`?",
    "..",
};

/* What can end a line or drive a terminal, and bytes that are not UTF-8. */
static void assert_one_line(const char *text)
{
    static const char *const controls[] = {"\n",       "\r",       "\t",           "\x1b",
                                           "\xc2\x85", "\xc2\x9b", "\xe2\x80\xa8", "\xff"};
    for (size_t i = 0; i < TERN_COUNT(controls); i++)
        ck_assert_msg(!strstr(text, controls[i]), "control %zu is in: %s", i, text);
}

static void assert_name_stays_in_its_line(const char *name)
{
    ck_assert(!tern_entity_set_name(stage.world, stage.own.floor, name));
    ck_assert(tern_remove(stage.world, stage.own.floor, &tern_body_def));
    assert_contains(stage_message(), "to remove");
    assert_one_line(stage_message());

    char *dump = NULL;
    size_t size = 0;
    FILE *file = open_memstream(&dump, &size);
    ck_assert(!tern_world_dump(stage.world, stage.own.floor, file) && fclose(file) == 0);
    dump[strcspn(dump, "\n")] = '\0';
    assert_contains(dump, "#");
    assert_one_line(dump);
    free(dump);
}

TEST(a_name_stays_in_its_line_of_a_message_or_a_dump)
{
    for (size_t i = 0; i < TERN_COUNT(texts); i++)
        assert_name_stays_in_its_line(texts[i]);
    assert_name_stays_in_its_line("not \xff UTF-8");
}

typedef struct note {
    char text[TERN_NAME_SIZE];
    tern_entity about;
} note;

static const tern_data_def note_def = {
    TERN_TYPE(note, "note", TERN_FIELD(note, text), TERN_FIELD(note, about))};
static const tern_settings_def note_file_def = {TERN_TYPE(note, "note", TERN_FIELD(note, text))};

/* A world in which the text is an entity's name, a component's, a value, and part of a path. */
static tern_world *world_about(const char *text)
{
    tern_world *world = tern_world_create(NULL, NULL);
    note value = {.about = tern_spawn(world, text)};
    snprintf(value.text, sizeof value.text, "%s", text);
    tern_attach_with(world, value.about, &tern_spin_def, NULL, &(tern_attach_desc){text});
    ck_assert(tern_set(world, tern_spawn(world, "writer"), &note_def, &value));
    return world;
}

TEST(text_comes_back_from_a_scene_file_as_it_was)
{
    for (size_t i = 0; i < TERN_COUNT(texts); i++) {
        tern_world *written = world_about(texts[i]), *read = tern_world_create(NULL, NULL);
        tern_types types = tern_world_types(written);
        tern_world_register(read, &types);
        ck_assert_msg(!tern_scene_save(written, "scene.yaml"), "%s",
                      tern_world_error(written)->message);
        ck_assert_msg(!tern_scene_load(read, "scene.yaml", NULL), "%s",
                      tern_world_error(read)->message);
        const note *value = TERN_GET(read, tern_entity_find(read, TERN_NO_ENTITY, "writer"), note);
        ck_assert_uint_eq(tern_entity_count(read), 2);
        ck_assert_str_eq(value->text, texts[i]);
        ck_assert_str_eq(tern_entity_name(read, value->about), texts[i]);
        ck_assert(tern_component_named(read, value->about, texts[i]).slot);
        tern_world_destroy(written);
        tern_world_destroy(read);
    }
}

TEST(text_comes_back_from_a_settings_file_as_it_was)
{
    for (size_t i = 0; i < TERN_COUNT(texts); i++) {
        note written = {0}, read = {0};
        snprintf(written.text, sizeof written.text, "%s", texts[i]);
        tern_settings_save("note.yaml", &note_file_def, &written, &stage.error);
        tern_settings_load("note.yaml", &note_file_def, &read, &stage.error);
        ck_assert_str_eq(stage_message(), "");
        ck_assert_str_eq(read.text, texts[i]);
    }
}
