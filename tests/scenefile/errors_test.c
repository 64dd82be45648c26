#include "scenefile/fixture.h"

TEST_FIXTURE(set_up, tear_down)

#define ENTITY(body) V1 "entities:\n  a:\n    " body "\n"
#define KIT(fields) ENTITY("kit:\n      " fields)

static const char *const mistakes[][2] = {
    {"", "<text>:1:1: the file is empty"},
    {"entities:", "has no version"},
    {"verison: 1", "did you mean \"version\"?"},
    {"version: 2\nnovelty:", "1:10: this is version 2"},
    {"version:1", "space after its colon"},
    {V1 "entites:", "2:1: unknown section \"entites\"; did you mean \"entities\"?"},
    {V1 "---\n" V1, "3:1: a second document"},
    {V1 "entities:\n\ta:", "3:1: a tab as indentation"},
    {V1 "entities:\n  a:\n  \tpose:", "a tab as indentation"},
    {V1 "entities:\n  a:\n  a:", "4:3: duplicate key \"a\"; the first is on line 3"},
    {V1 "entities:\n\xc2\xa0\xc2\xa0x:", "no-break space"},
    {V1 "entities:\n  caf\xe9:", "3:6: "},
    {V1 "entities:\n  caf\xe9:", "UTF-8"},
    {V1 "entities: &a {b: {children: *a}}", "a cycle"},
    {"```yaml\n" V1, "Markdown fence"},
    {V1 "entities: {é: {chase: {target: e\xcc\x81}}}", "accents are separate"},
    {V1 "entities: *nothing", "no anchor"},
    {V1 "entities: {a/b: }", "cannot hold a /"},
    {V1 "entities: {a: 5}", "expected an entity"},
    {V1 "entities: [{id: x}, {id: x}]", "defined already"},
    {V1 "entities: [{name: x}, {name: x}, {chase: {target: x}}]", "several entities"},
    {V1 "include: other.yaml", "cannot include"},
    {V1 "systems: {wether: }", "did you mean \"weather\"?"},
    {V1 "prefabs: [a]", "not a list"},
    {V1 "prefabs: {a: {prefab: b}, b: {children: {c: {prefab: a}}}}", "a cycle"},
    {V1 "prefabs: {crate: }\nentities: {a: {prefab: crat}}", "did you mean \"crate\"?"},
    {V1 "entities: {a: {paint: b}, b: {paint: a}}", "a cycle"},
    {V1 "entities: {a: {paint: b}, b: }", "\"b\" lists no paint"},
    {ENTITY("drfit:"), "4:5: unknown type \"drfit\"; did you mean \"drift\"?"},
    {ENTITY("childern:"), "did you mean \"children\"?"},
    {ENTITY("drift: {sped: 1}"), "4:13: drift has no field \"sped\"; did you mean \"speed\"?"},
    {ENTITY("drift:\n    speed: 1"), "is a field of drift; indent it"},
    {ENTITY("drift: {speed:1}"), "space after its colon"},
    {ENTITY("drift: {speed: 1,5}"), "decimal comma"},
    {ENTITY("drift: 5"), "expected the fields of drift"},
    {ENTITY("drift:\n    component.drift:"), "given already"},
    {ENTITY("weather:"), "is a system"},
    {ENTITY("life:"), "write data.life or component.life"},
    {ENTITY("pose as other:"), "only components"},
    {ENTITY("name: b"), "for entities in a list"},
    {ENTITY("without: drift"), "to leave out"},
    {ENTITY("<<: {}"), "use a prefab"},
    {ENTITY("pose: !!map {}"), "tags"},
    {ENTITY("shape: {sides: 2}"), "two sides make no shape"},
    {ENTITY("paint: {color: #ff0000}"), "quote a colour"},
    {KIT("tint: #ff0000"), "# starts a comment"},
    {KIT("tint: [255, 0, 0]"), "from 0 to 1"},
    {KIT("tint: ornage"), "did you mean \"orange\"?"},
    {KIT("tint: \"#ff00f\""), "expected a colour"},
    {KIT("number: 1,5"), "5:15: expected a number, not \"1,5\"; use a point, not a decimal comma"},
    {KIT("number: 1 // note"), "a comment starts with #"},
    {KIT("number: .nan"), "expected a number"},
    {KIT("number: 1e39"), "too large"},
    {KIT("number: 1\n     mass: 2"), "indentation"},
    {KIT("place: [1,5, 2]"), "decimal comma"},
    {KIT("place: [1 2 3]"), "separated by commas"},
    {KIT("place: 1 2 3"), "separated by commas"},
    {KIT("place: [1, 2]"), "not a list of 2"},
    {KIT("size: {z: 1}"), "no part \"z\""},
    {KIT("turn: [0, 22, 5, 0]"), "length 1"},
    {KIT("turn: {look: [0, 0, 0]}"), "no direction"},
    {KIT("turn: {angle: 5}"), "\"axis\" with \"angle\""},
    {KIT("angle: 90"), "an angle needs its unit"},
    {KIT("length: 2 kg"), "expected a length, but \"2 kg\" is a mass"},
    {KIT("length: 2 furlongs"), "the choices are mm, cm"},
    {KIT("small: 128"), "outside -128 to 127"},
    {KIT("small: 1.5"), "a whole number"},
    {KIT("small: 010"), "octal"},
    {KIT("big: -1"), "outside 0 to"},
    {KIT("big: 18446744073709551616"), "a whole number"},
    {KIT("on: maybe"), "true or false"},
    {KIT("mood: angy"), "did you mean \"angry\"?"},
    {KIT("mood: 3"), "the choices are calm, angry, off"},
    {KIT("label: 012345678901234567890123456789012345678901234567"), "up to 47 bytes"},
    {KIT("label: \"a\\0b\""), "zero character"},
    {KIT("scores: [1, 2, 3, 4]"), "up to 3 items"},
    {KIT("cache: 1"), "cannot be set"},
    {KIT("timer: a"), "only be null"},
    {KIT("who: aa"), "nothing is called \"aa\"; did you mean \"a\"?"},
    {KIT("motor: drift"), "no component \"drift\""},
    {KIT("paint: a"), "no datum \"paint\""},
};

TEST_LOOP(a_mistake_is_refused_with_its_place_and_cause, TERN_COUNT(mistakes))
{
    ck_assert_msg(try_text(mistakes[_i][0]), "this loaded: %s", mistakes[_i][0]);
    assert_contains(message(), mistakes[_i][1]);
    ck_assert_msg(!strncmp(message(), "<text>:", 7), "%s", message());
    ck_assert_uint_eq(tern_entity_count(world), 0);
}

static char text[1 << 20];

#define APPEND(...) snprintf(text + strlen(text), sizeof text - strlen(text), __VA_ARGS__)

static void assert_past_limit(const char *limit)
{
    ck_assert_int_eq(try_text(text), TERN_ERROR_LIMIT);
    assert_contains(message(), limit);
    ck_assert_uint_eq(tern_entity_count(world), 0);
    text[0] = '\0';
}

TEST(deep_nesting_is_refused)
{
    memset(text, '[', sizeof text - 1);
    assert_past_limit("160 levels");
}

TEST(a_flood_of_directives_is_refused)
{
    for (int i = 0; i < 2000; i++)
        APPEND("%%TAG !t%d! t\n", i);
    ck_assert(try_text(text));
    assert_contains(message(), "1001:1: too many %TAG");
}

TEST(aliases_cannot_multiply_without_limit)
{
    APPEND("a0: &a0 [x, x]\n");
    for (int i = 1; i < 40; i++)
        APPEND("a%d: &a%d [*a%d, *a%d]\n", i, i, i - 1, i - 1);
    assert_past_limit("aliases");
}

TEST(prefabs_cannot_multiply_without_limit)
{
    APPEND(V1 "prefabs:\n  p0:\n");
    for (int i = 1; i < 40; i++)
        APPEND("  p%d: {children: [{prefab: p%d}, {prefab: p%d}]}\n", i, i - 1, i - 1);
    assert_past_limit("1000000 entities");
}

TEST(chains_are_limited_in_length)
{
    static const char *const chains[][3] = {{"prefabs", "prefab: p", "}"},
                                            {"entities", "paint: p", "}"},
                                            {"prefabs", "children: [prefab: p", "]}"}};
    for (size_t c = 0; c < TERN_COUNT(chains); c++) {
        APPEND(V1 "%s:\n", chains[c][0]);
        for (int i = 0; i < 1000; i++)
            APPEND("  p%d: {%s%d%s\n", i, chains[c][1], i + 1, chains[c][2]);
        APPEND("  p1000: {paint: }\n");
        assert_past_limit("more than the limit");
    }
}

TEST(includes_are_limited_in_depth)
{
    for (int i = 0; i <= TERN_MAX_SCENE_INCLUDE_DEPTH; i++) {
        char name[16];
        snprintf(name, sizeof name, "%d", i);
        snprintf(text, sizeof text, V1 "include: %d", i + 1);
        put(name, text);
    }
    put("17", V1);
    assert_works(tern_scene_load(world, path_of("1"), NULL));
    ck_assert_int_eq(tern_scene_load(world, path_of("0"), NULL), TERN_ERROR_LIMIT);
}

static size_t bytes_to_watch(int entities)
{
    size_t length = (size_t)snprintf(text, sizeof text, V1 "entities:\n");
    for (int i = 0; i < entities; i++)
        length += (size_t)snprintf(text + length, sizeof text - length,
                                   "  e%d: {chase: {target: e%d}}\n", i, i / 2);
    size_t before = memory.live_bytes;
    tern_world *other = new_world();
    ck_assert(!tern_scene_load(other, put("many.yaml", text), &(tern_scene_desc){.watch = true}));
    size_t held = memory.live_bytes - before;
    tern_world_destroy(other);
    return held;
}

TEST(memory_grows_in_proportion_to_the_scene)
{
    ck_assert_uint_le(bytes_to_watch(16000), 9 * bytes_to_watch(2000));
}
