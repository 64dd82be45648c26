#include "dungeon.h"

int main(int argc, char **argv)
{
    return tern_main(argc, argv, &dungeon_program);
}
