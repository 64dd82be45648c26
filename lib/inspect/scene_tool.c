#include "base/text.h"
#include "inspect/outline.h"

#include <stdlib.h>
#include <string.h>
#include <tern/entity.h>
#include <tern/inspect.h>
#include <tern/scene_file.h>
#include <tern/scene_tool.h>

enum {
    EXIT_MISUSE = 2,
    HELP_COLUMN = 36
};

tern_status tern_scene_tool_register(tern_world *world, const tern_scene_tool *tool)
{
    if (!world || !tool)
        return tern_world_fail(world, TERN_ERROR_ARGUMENT, "the tool is NULL");
    tern_status status = TERN_OK;
    for (size_t i = 0; !status && i < TERN_MAX_TYPE_SETS && tool->types[i]; i++)
        status = tern_world_register(world, tool->types[i]);
    return status;
}

/* Errors go out bare, since editors look for `file:line:column` at the start of a line. `user`
 * may be another file. */
static void print_line(void *user, tern_log_level level, const char *line)
{
    (void)level;
    fprintf(user ? user : stderr, "%s\n", line);
}

/* A world with the tool's types and, unless `path` is NULL, a scene. It prints its own errors. */
static tern_world *open_world(const tern_scene_tool *tool, const char *path, uint64_t seed)
{
    tern_world *world =
        tern_world_create(&(tern_world_desc){.seed = seed, .log = {print_line}}, NULL);
    if (world && !tern_scene_tool_register(world, tool) &&
        !(path && tern_scene_load(world, path, NULL)))
        return world;
    tern_world_destroy(world);
    return NULL;
}

static int check(const tern_scene_tool *tool, int argc, char **argv)
{
    if (argc < 2 || !strncmp(argv[1], "--", 2))
        return EXIT_MISUSE;
    int status = EXIT_SUCCESS;
    for (int i = 1; i < argc; i++) {
        tern_world *world = open_world(tool, argv[i], 0);
        size_t count = tern_entity_count(world);
        if (world)
            tern_log_write(&(tern_log){print_line, stdout}, TERN_LOG_INFO, "%s: ok, %zu %s",
                           argv[i], count, count == 1 ? "entity" : "entities");
        else
            status = EXIT_FAILURE;
        tern_world_destroy(world);
    }
    return status;
}

static int dump(const tern_scene_tool *tool, int argc, char **argv)
{
    const char *path = NULL;
    uint64_t ticks = 0, seed = 0;
    for (int i = 1; i < argc; i++) {
        uint64_t *count = !strcmp(argv[i], "--ticks")  ? &ticks
                          : !strcmp(argv[i], "--seed") ? &seed
                                                       : NULL;
        if (count ? ++i == argc || !argv[i] || !tn_text_read_count(argv[i], '\0', count)
                  : path || !strncmp(argv[i], "--", 2))
            return EXIT_MISUSE;
        path = count ? path : argv[i];
    }
    if (!path)
        return EXIT_MISUSE;
    tern_world *world = open_world(tool, path, seed);
    bool good = world;
    for (uint64_t tick = 0; good && tick < ticks; tick++)
        good = !tern_world_tick(world);
    good = good && !tern_world_dump(world, TERN_NO_ENTITY, stdout);
    tern_world_destroy(world);
    return good ? EXIT_SUCCESS : EXIT_FAILURE;
}

static int types(const tern_scene_tool *tool, int argc, char **argv)
{
    if (argc > 2 || (argc == 2 && *argv[1] == '-'))
        return EXIT_MISUSE;
    tern_world *world = open_world(tool, NULL, 0);
    bool good = world && tn_type_list_print(world, argc == 2 ? argv[1] : "", stdout);
    tern_world_destroy(world);
    return good ? EXIT_SUCCESS : EXIT_FAILURE;
}

static const tern_scene_command standard_commands[] = {
    {"check", "FILE...", "Load scenes, and say what is wrong with them", check},
    {"dump", "FILE [--ticks N] [--seed N]", "Print a scene's world, after N ticks", dump},
    {"types", "[NAME]", "List types, with their fields and defaults", types},
    {NULL},
};

static void list_commands(FILE *file, const tern_scene_command *commands)
{
    for (const tern_scene_command *each = commands; each && each->name; each++) {
        int column = fprintf(file, "  %s %s", each->name, each->arguments ? each->arguments : "");
        fprintf(file, "%*s %s\n", column < HELP_COLUMN ? HELP_COLUMN - column : 0, "",
                each->help ? each->help : "");
    }
}

static void print_usage(FILE *file, const tern_scene_tool *tool)
{
    fprintf(file, "Usage: %s COMMAND\n\n", tool->name);
    list_commands(file, standard_commands);
    list_commands(file, tool->commands);
}

static const tern_scene_command *find_command(const tern_scene_command *commands, const char *name)
{
    for (const tern_scene_command *each = commands; each && each->name; each++)
        if (!strcmp(each->name, name) && each->run)
            return each;
    return NULL;
}

static int run(const tern_scene_tool *tool, int argc, char **argv)
{
    const char *name = argc > 0 ? argv[0] : "";
    if (!strcmp(name, "--help") || !strcmp(name, "-h") ||
        (argc == 2 && !strcmp(argv[1], "--help"))) {
        print_usage(stdout, tool);
        return EXIT_SUCCESS;
    }
    if (!strcmp(name, "--version")) {
        printf("%s %s\n", tool->name, tern_version());
        return EXIT_SUCCESS;
    }
    const tern_scene_command *command = find_command(tool->commands, name);
    command = command ? command : find_command(standard_commands, name);
    if (!command) {
        if (*name)
            tern_log_write(&(tern_log){print_line}, TERN_LOG_ERROR,
                           "%s: there is no command \"%s\"", tool->name, name);
        print_usage(stderr, tool);
        return EXIT_MISUSE;
    }
    int status = command->run(tool, argc, argv);
    if (status == EXIT_MISUSE)
        fprintf(stderr, "Usage: %s %s %s\n", tool->name, name,
                command->arguments ? command->arguments : "");
    return status;
}

int tern_scene_tool_main(int argc, char **argv, const tern_scene_tool *tool)
{
    if (!tool || !tool->name || argc < 1 || !argv)
        return EXIT_MISUSE;
    int status = run(tool, argc - 1, argv + 1);
    if (fflush(stdout) == 0 && !ferror(stdout))
        return status;
    fprintf(stderr, "%s: cannot write to standard output\n", tool->name);
    return EXIT_FAILURE;
}
