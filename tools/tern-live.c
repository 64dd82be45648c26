#include <tern/sdl.h>

int main(int argc, char **argv)
{
    return tern_live_main(argc, argv, tern_window_display());
}
