/* tern-squash: squash in a window, or between bots with none. */
#include "headless.h"
#include "options.h"

int main(int argc, char **argv)
{
    Options options;
    int status;
    if (!options_parse(&options, argc, argv, &status))
        return status;
    if (!options.program.headless)
        return play_in_window(&options);
    return options_are_online(&options) ? play_headless_online(&options) : play_headless(&options);
}
