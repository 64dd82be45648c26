#include "view/sounds.h"

#include <stdlib.h>
#include <tern/audio.h>

static const char *const names[SOUND_COUNT] = {
    "racket",     "racket_soft", "racket_frame", "front_wall", "left_wall",
    "right_wall", "glass",       "floor",        "tin",        "body",
    "squeak",     "applause",    "chime",        "menu_move",  "menu_choose",
};

tern_status sounds_define(tern_app *app)
{
    tern_status status = TERN_OK;
    for (Sound sound = 0; sound < SOUND_COUNT && !status; sound++) {
        size_t count = synth_length(sound);
        float *samples = malloc(count * sizeof *samples);
        if (!samples)
            return tern_app_fail(app, TERN_ERROR_MEMORY, "no memory for the game's sounds");
        synth_render(sound, samples);
        status = tern_sound_define(app, names[sound], &(tern_samples){samples, count, SYNTH_RATE});
        free(samples);
    }
    return status;
}

void sounds_play(tern_app *app, Sound sound, float volume, float pan)
{
    if (app)
        tern_sound_play(app, names[sound],
                        &(tern_play_desc){tern_clamp(volume, 0.02f, 1), tern_clamp(pan, -1, 1)});
}
