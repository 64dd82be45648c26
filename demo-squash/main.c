/* tern-squash: squash in a window, or between bots with none. */
#include "headless.h"
#include "options.h"

int main(int argc, char **argv)
{
    Options options;
    int status;
    if (!options_parse(&options, argc, argv, &status))
        return status;
    return options.program.headless ? play_headless(&options) : play_in_window(&options);
}
