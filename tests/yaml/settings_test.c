#include "scenefile/fixture.h"

TEST_FIXTURE(set_up, tear_down)

static tern_error error;

static tern_status read_text(const char *text, const tern_settings_def *def, Options *options)
{
    return tern_settings_load_text(text, strlen(text), def, options, &error);
}

TEST(a_version_1_file_opens_and_survives_a_save)
{
    Options options, saved;
    ck_assert(!tern_settings_load(FIXTURES "settings-v1.yaml", &Options_def, &options, NULL));
    ck_assert(options.volume == 0.8f && options.field_of_view == TERN_DEGREES(70));
    ck_assert(options.fullscreen && options.quality == 1 && options.shirt.r == 1 &&
              options.rest.wait == 1.5f);
    ck_assert_str_eq(options.keys[1], "pad:a é");
    options.volume = 0;
    ck_assert(!tern_settings_save(path_of("options.yaml"), &Options_def, &options, NULL));
    ck_assert(!tern_settings_load(path_of("options.yaml"), &Options_def, &saved, NULL));
    ck_assert_mem_eq(&options, &saved, sizeof saved);
}

TEST(fields_left_out_take_their_defaults)
{
    Options options = {.fullscreen = true};
    ck_assert(!read_text(V1 "quality: high", &Options_def, &options));
    ck_assert(options.volume == 0.5f && !options.fullscreen && options.rest.wait == 1);
}

TEST(a_damaged_or_missing_file_changes_nothing)
{
    Options options = {.quality = 1};
    ck_assert_int_eq(read_text(V1 "quality: light\nvolum: 1", &Options_def, &options),
                     TERN_ERROR_FORMAT);
    ck_assert_str_eq(error.message,
                     "<text>:3:1: options has no field \"volum\"; did you mean \"volume\"?");
    ck_assert_int_eq(read_text(V1 "volume: 2", &Options_def, &options), TERN_ERROR_FORMAT);
    assert_contains(error.message, "above 100%");
    ck_assert_int_eq(tern_settings_load(path_of("none"), &Options_def, &options, NULL),
                     TERN_ERROR_NOT_FOUND);
    ck_assert_int_eq(options.quality, 1);
}

TEST(an_earlier_version_may_have_other_fields_and_a_later_one_is_refused)
{
    tern_settings_def second = Options_def;
    second.version = 2;
    Options options;
    ck_assert(!read_text(V1 "retired: 1\nloudness: 0.25", &second, &options) &&
              options.volume == 0.25f);
    ck_assert_int_eq(read_text("version: 3", &second, &options), TERN_ERROR_VERSION);
}

TEST(a_value_that_would_not_load_leaves_the_old_file)
{
    const Options bad[] = {{.volume = NAN}, {.volume = 2}, {.quality = 9}};
    put("options.yaml", V1 "volume: 0.25");
    for (size_t i = 0; i < TERN_COUNT(bad); i++)
        ck_assert_int_eq(tern_settings_save(path_of("options.yaml"), &Options_def, &bad[i], NULL),
                         TERN_ERROR_ARGUMENT);
    Options options;
    ck_assert(!tern_settings_load(path_of("options.yaml"), &Options_def, &options, NULL) &&
              options.volume == 0.25f);
    ck_assert_int_eq(tern_settings_save(path_of("no/folder"), &Options_def, &options, NULL),
                     TERN_ERROR_IO);
}

TEST(every_allocation_of_settings_may_fail)
{
    tern_settings_def def = Options_def;
    def.allocator = memory.allocator;
    Options options = {0};
    size_t successes = 0;
    for (tern_status status = TERN_ERROR_MEMORY; status; successes++) {
        test_allocator_fail_after(&memory, successes);
        status = tern_settings_save(path_of("options.yaml"), &def, &options, NULL);
        status =
            status ? status : tern_settings_load(path_of("options.yaml"), &def, &options, NULL);
        ck_assert_int_eq(status, memory.failures > successes ? TERN_ERROR_MEMORY : TERN_OK);
    }
    ck_assert_uint_gt(successes, 3);
}

TEST(settings_go_to_memory_and_back_though_allocations_fail)
{
    tern_settings_def def = Options_def;
    def.allocator = memory.allocator;
    const Options options = {.volume = 0.25f};
    tern_bytes text = {.allocator = memory.allocator};
    tern_status status = TERN_ERROR_MEMORY;
    for (size_t successes = 0; status; successes++) {
        test_allocator_fail_after(&memory, successes);
        status = tern_settings_save_bytes(&text, &def, &options, NULL);
        ck_assert_int_eq(status, text.size ? TERN_OK : TERN_ERROR_MEMORY);
    }
    Options read = {0};
    ck_assert(!tern_settings_load_text((char *)text.data, text.size, &Options_def, &read, NULL));
    ck_assert(read.volume == options.volume);
    ck_assert(tern_settings_save_bytes(&text, &Options_def, &(Options){.volume = NAN}, NULL));
    ck_assert_uint_eq(text.size, 0);
    tern_bytes_free(&text);
}

TEST(null_settings_arguments_are_errors)
{
    Options options = {0};
    ck_assert(tern_settings_load(NULL, &Options_def, &options, NULL) &&
              tern_settings_load("a", NULL, &options, NULL));
    ck_assert(tern_settings_load_text(V1, 11, &Options_def, NULL, NULL) &&
              tern_settings_save("a", &Options_def, NULL, NULL));
}
