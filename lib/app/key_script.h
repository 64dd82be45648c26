/* The script of --keys: "30:enter 60:+left 90:-left" taps, holds and releases at those frames. */
#ifndef TN_APP_KEY_SCRIPT_H
#define TN_APP_KEY_SCRIPT_H

#include <tern/bindings.h>

/* Checks that each word is a frame and a known source. */
tern_status tn_key_script_check(const char *script, tern_error *error);

/* Reports what the script, which may be NULL, does at one frame. */
void tn_key_script_play(const char *script, uint64_t frame, tern_bindings *bindings);

#endif
