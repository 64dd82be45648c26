#include <tern/sdl.h>

int main(int argc, char **argv)
{
    tern_scene_tool tool = {.name = "tern-scene",
                            .types = {&tern_stock_types, &tern_sdl_types},
                            .commands = tern_scene_window_commands};
    return tern_scene_tool_main(argc, argv, &tool);
}
