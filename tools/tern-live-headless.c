/* tern-live in a build without SDL, where every run is headless. */
#include <tern/tern.h>

int main(int argc, char **argv)
{
    return tern_live_main(argc, argv, NULL);
}
