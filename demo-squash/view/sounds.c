#include "view/sounds.h"

#include <stdio.h>
#include <stdlib.h>
#include <tern/audio.h>

typedef struct Name {
    char text[32];
} Name;

static Name name_of(Sound sound, int take)
{
    Name name;
    snprintf(name.text, sizeof name.text, "squash_%d_%d", (int)sound, take);
    return name;
}

tern_status sounds_define(tern_app *app)
{
    tern_status status = TERN_OK;
    for (Sound sound = 0; sound < SOUND_COUNT && !status; sound++) {
        size_t count = synth_length(sound);
        float *samples = malloc(count * sizeof *samples);
        if (!samples)
            return tern_app_fail(app, TERN_ERROR_MEMORY, "no memory for the game's sounds");
        for (int take = 0; take < synth_takes(sound) && !status; take++) {
            synth_render(sound, take, samples);
            status = tern_sound_define(app, name_of(sound, take).text,
                                       &(tern_samples){samples, count, SYNTH_RATE});
        }
        free(samples);
    }
    return status;
}

void sounds_play_take(tern_app *app, Sound sound, int take, float volume, float pan)
{
    if (app)
        tern_sound_play(app, name_of(sound, take).text,
                        &(tern_play_desc){tern_clamp(volume, 0.02f, 1), tern_clamp(pan, -1, 1)});
}

void sounds_play(tern_app *app, Sound sound)
{
    sounds_play_take(app, sound, 0, 1, 0);
}
