/** @file
 * The commands of `tern-scene`, for a game to offer with its own types:
 *
 *     int main(int argc, char **argv)
 *     {
 *         tern_scene_tool tool = {.name = "breakout-scene",
 *                                 .types = {&tern_stock_types, &breakout_types},
 *                                 .commands = tern_scene_window_commands};
 *         return tern_scene_tool_main(argc, argv, &tool);
 *     }
 *
 * Like a tern_program, a tool prints: results to standard output, and errors to standard error. */
#ifndef TERN_SCENE_TOOL_H
#define TERN_SCENE_TOOL_H

#include <tern/registry.h>

TERN_BEGIN_DECLS

typedef struct tern_scene_tool tern_scene_tool;

/** One command of a tool. */
typedef struct tern_scene_command {
    const char *name;      /**< Such as "view". NULL ends a table. */
    const char *arguments; /**< For the usage, such as "FILE". */
    const char *help;      /**< One line. */
    /** Returns the exit status, which is 2 to have the usage printed. `argv[0]` is its name. */
    int (*run)(const tern_scene_tool *tool, int argc, char **argv);
    TERN_RESERVED; /**< Zero. */
} tern_scene_command;

/** Describes a tool. */
struct tern_scene_tool {
    const char *name;                            /**< The program's, for usage and errors. */
    const tern_types *types[TERN_MAX_TYPE_SETS]; /**< What scenes may use, in this order. */
    const tern_scene_command *commands; /**< Optional: more than `check`, `dump` and `types`. */
    TERN_RESERVED;                      /**< Zero. */
};

/** Runs the command that a command line names. Returns the exit status: 0, 1 after printing the
 * cause of a failure, or 2 for a wrong command line. */
TERN_API int tern_scene_tool_main(int argc, char **argv, const tern_scene_tool *tool);

/** For a command: registers a tool's types with a world. Fails as tern_world_register() does. */
TERN_API tern_status tern_scene_tool_register(tern_world *world, const tern_scene_tool *tool);

TERN_END_DECLS
#endif
