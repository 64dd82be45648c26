/* Breakout, the game of docs/tutorial.md. */
#include "breakout.h"

#include <tern/sdl.h>

int main(int argc, char **argv)
{
    return tern_main(argc, argv, &breakout_program);
}
