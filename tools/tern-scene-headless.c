/* tern-scene in a build without SDL. */
#include <stdio.h>
#include <tern/tern.h>

static int refuse(const tern_scene_tool *tool, int argc, char **argv)
{
    (void)argc;
    fprintf(stderr, "%s: %s needs SDL, and Tern was built without it (libsdl2-dev)\n", tool->name,
            argv[0]);
    return 1;
}

int main(int argc, char **argv)
{
    static const tern_scene_command commands[] = {
        {"view", "FILE", "Not in this build, which has no SDL", refuse},
        {"model", "FILE", "Not in this build, which has no SDL", refuse},
        {NULL},
    };
    tern_scene_tool tool = {
        .name = "tern-scene", .types = {&tern_stock_types}, .commands = commands};
    return tern_scene_tool_main(argc, argv, &tool);
}
