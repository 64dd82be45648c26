/* A shared object that offers whichever code the test names, so that one file can stand for many
 * builds. tests/tools/tern_live.sh reloads code that really was compiled again. */
#include <stdio.h>
#include <stdlib.h>
#include <tern/live.h>

TERN_API tern_live_code tern_live_game;

__attribute__((constructor)) static void fetch_code(void)
{
    const char *text = getenv("RELAYED_CODE");
    void *code;
    if (text && sscanf(text, "%p", &code) == 1)
        tern_live_game = *(const tern_live_code *)code;
}
