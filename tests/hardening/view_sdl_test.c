#include "sweep.h"

#include <tern/font.h>

TEST_FIXTURE(sweep_open, sweep_close)

/* The stage has no font, so the row reads a file that is not there. */
TEST(loading_a_font_survives_bad_arguments)
{
    SURVIVES(tern_font_load(APP, NEEDED(ANY_TEXT("a.ttf")), NULL));
}
