/* Stands in for the screens in a build without SDL. */
#include "options.h"

#include <stdio.h>

int play_in_window(const Options *options)
{
    fprintf(stderr, "%s: this build has no window: use --headless, or configure with SDL\n",
            options->program.name);
    return 1;
}
