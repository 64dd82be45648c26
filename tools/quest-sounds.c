/* The sounds, as WAV files. Each is a function of the time and of some noise. */
#include "quest-art.h"

#include <stdio.h>

enum {
    RATE = 11025
};

static float tone(float hertz, float seconds)
{
    return tern_sin(2 * TERN_PI * hertz * seconds);
}

/* Struck at time zero. */
static float bell(float hertz, float seconds, float fade)
{
    return seconds < 0 ? 0
                       : (tone(hertz, seconds) + 0.3f * tone(2 * hertz, seconds)) *
                             tern_exp(-fade * seconds);
}

static float swing(float seconds, float noise)
{
    return 0.7f * noise * tone(2.5f, seconds) * tone(2.5f, seconds);
}

static float hit(float seconds, float noise)
{
    return (0.6f * tone(170 - 300 * seconds, seconds) + 0.4f * noise) * tern_exp(-18 * seconds);
}

static float puff(float seconds, float noise)
{
    return (0.5f * noise + 0.3f * tone(320 - 330 * seconds, seconds)) * tern_exp(-7 * seconds);
}

static float chime(float seconds, float noise)
{
    (void)noise;
    return 0.25f * (bell(988, seconds, 12) + bell(1319, seconds - 0.08f, 9));
}

static float click(float seconds, float noise)
{
    (void)noise;
    return 0.2f * bell(660, seconds, 60);
}

static float creak(float seconds, float noise)
{
    const float rub = tone(45 + 25 * seconds, seconds);
    return (rub > 0.6f ? 0.25f * tone(620, seconds) + 0.15f * noise : 0) * tone(0.6f, seconds);
}

static float fanfare(float seconds, float noise)
{
    static const float notes[] = {392, 523.3f, 659.3f, 784};
    (void)noise;
    float sum = 0;
    for (int i = 0; i < 4; i++)
        sum += 0.22f * bell(notes[i], seconds - 0.16f * (float)i, 3);
    return sum;
}

/* WAV is little-endian, which this takes the machine to be. */
static bool write_sound(const char *path, float seconds, float (*sample)(float, float))
{
    enum {
        RIFF = 0x46464952,
        WAVE = 0x45564157,
        FORMAT = 0x20746d66,
        DATA = 0x61746164,
        MONO_PCM = 0x10001,
        SIXTEEN_BITS = 0x100002,
        FADE_OUT = RATE / 50
    };
    const uint32_t count = (uint32_t)(seconds * RATE);
    const uint32_t head[] = {RIFF, 36 + 2 * count, WAVE,         FORMAT, 16,       MONO_PCM,
                             RATE, 2 * RATE,       SIXTEEN_BITS, DATA,   2 * count};
    FILE *file = fopen(path, "wb");
    if (!file)
        return false;
    bool good = fwrite(head, sizeof head, 1, file);
    tern_random random = {1};
    float noise = 0;
    for (uint32_t i = 0; good && i < count; i++) {
        noise = tern_lerp(noise, tern_random_range(&random, -1.5f, 1.5f), 0.4f);
        const float level =
            sample((float)i / RATE, noise) * tern_min((float)(count - i) / FADE_OUT, 1);
        const int16_t value = (int16_t)(INT16_MAX * tern_clamp(level, -1, 1));
        good = fwrite(&value, sizeof value, 1, file);
    }
    return fclose(file) == 0 && good;
}

bool write_sounds(void)
{
    return write_sound("swing.wav", 0.2f, swing) && write_sound("hit.wav", 0.2f, hit) &&
           write_sound("puff.wav", 0.4f, puff) && write_sound("chime.wav", 0.45f, chime) &&
           write_sound("click.wav", 0.07f, click) && write_sound("creak.wav", 0.8f, creak) &&
           write_sound("fanfare.wav", 1.5f, fanfare);
}
