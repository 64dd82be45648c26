/* Whatever the edits, a world that followed them is the one that the last text loads as. */
#include "scenefile/fixture.h"

TEST_FIXTURE(set_up, tear_down)

enum {
    NAMES = 4,
    EDITS = 60
};

static char text[4096];
static tern_random dice;

#define APPEND(...) snprintf(text + strlen(text), sizeof text - strlen(text), __VA_ARGS__)

static unsigned roll(unsigned sides)
{
    return tern_random_below(&dice, sides);
}

static void append_datum(const char *type, const char *field)
{
    unsigned choice = roll(12);
    if (choice < 3)
        APPEND("%s: {%s: %u}, ", type, field, 3 + roll(2));
    else if (choice < 5)
        APPEND("%s: {}, ", type);
    else if (choice < 7)
        APPEND("%s: s%u, ", type, roll(2));
}

static void append_parts(void)
{
    append_datum("pose", "scale");
    append_datum("shape", "sides");
    if (roll(2))
        APPEND("drift: {speed: %u}, ", roll(3));
    if (!roll(3))
        APPEND("drift as extra: {priority: %u}, ", roll(2));
    if (!roll(3))
        APPEND("kit: {who: e0, anything: s%u/pose}, ", roll(2));
    if (!roll(5))
        APPEND("enabled: false, ");
}

static void invent_scene(void)
{
    snprintf(text, sizeof text, V1 "shared:\n");
    for (int i = 0; i < 2; i++)
        APPEND("  s%d: {pose: {scale: %u}, shape: {}}\n", i, 5 + roll(2));
    APPEND("prefabs:\n  p: {");
    append_parts();
    APPEND("children: {%s: {", roll(4) ? "arm" : "leg");
    append_parts();
    APPEND("}}}\nentities:\n");
    for (int i = 0; i < NAMES; i++) {
        if (i > 0 && !roll(4))
            continue;
        APPEND("  e%d: {%s", i, roll(2) ? "prefab: p, " : "");
        append_parts();
        APPEND("}\n");
    }
}

static tern_entity counterpart(tern_world *fresh, tern_entity entity)
{
    char path[256] = "", longer[256];
    for (; !TERN_IS_NULL(entity); entity = tern_entity_parent(world, entity)) {
        snprintf(longer, sizeof longer, "/%s%s", tern_entity_name(world, entity), path);
        memcpy(path, longer, sizeof path);
    }
    return tern_entity_find(fresh, TERN_NO_ENTITY, path);
}

/* Its data, with their values and how many share them, and its components. */
static void describe(tern_world *in, tern_entity entity, char *line, size_t size)
{
    FILE *file = fmemopen(line, size, "w");
    fprintf(file, "%s %d", tern_entity_name(in, entity), tern_entity_enabled(in, entity));
    tern_data_info data[8];
    for (size_t i = 0, count = tern_entity_data(in, entity, data, 8); i < count; i++) {
        fprintf(file, " %s*%zu", data[i].def->type.name, data[i].references);
        TERN_EACH_FIELD (&data[i].def->type, field) {
            char value[64];
            tern_field_format(in, field, data[i].value, value, sizeof value);
            if (field->kind != TERN_FIELD_DATA)
                fprintf(file, " %s", value);
        }
    }
    const Kit *kit = TERN_GET(in, entity, Kit);
    if (kit)
        fprintf(file, " refers to %g", TERN_DATA_GET(in, kit->anything, Pose)->scale.x);
    tern_component_info found[2];
    for (size_t i = 0, count = tern_entity_components(in, entity, found, 2); i < count; i++)
        fprintf(file, " %s@%d %g", found[i].name, found[i].priority,
                ((Drift *)found[i].state)->speed);
    fclose(file);
}

TEST_LOOP(following_edits_gives_the_world_that_a_fresh_load_does, 5)
{
    dice = (tern_random){(uint64_t)_i};
    assert_works(tern_scene_load(world, put("scene.yaml", V1), &(tern_scene_desc){.watch = true}));
    for (int edit = 0; edit < EDITS; edit++) {
        invent_scene();
        put("scene.yaml", text);
        ck_assert_msg(tern_scene_poll(world), "%s\n%s", message(), text);
        assert_works(tern_world_sweep(world));
        tern_world *fresh = new_world();
        ck_assert(!tern_scene_load_text(fresh, text, strlen(text), NULL));
        ck_assert_uint_eq(tern_entity_count(world), tern_entity_count(fresh));
        TERN_EACH_ENTITY (world, entity) {
            char edited[1024], loaded[1024];
            describe(world, entity, edited, sizeof edited);
            describe(fresh, counterpart(fresh, entity), loaded, sizeof loaded);
            if (strcmp(edited, loaded) != 0)
                ck_abort_msg("edit %d gave\n%s\nand not\n%s\nfor\n%s", edit, edited, loaded, text);
        }
        tern_world_destroy(fresh);
    }
}
