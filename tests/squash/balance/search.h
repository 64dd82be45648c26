/* Looks for the best mix of shots that pays no heed to the opponent. */
#ifndef TESTS_SQUASH_SEARCH_H
#define TESTS_SQUASH_SEARCH_H

#include "trial.h"

/* Searches against the opponent of `trial`, with its seed. */
Mix search_mixes(Trial trial);

#endif
