#include "shooter.h"

int main(int argc, char **argv)
{
    return tern_main(argc, argv, &shooter_program);
}
