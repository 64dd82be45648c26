/* Quest: a small adventure in third person. The story is in the scene files. */
#include "quest.h"

int main(int argc, char **argv)
{
    return tern_main(argc, argv, &quest_program);
}
