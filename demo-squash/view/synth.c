#include "view/synth.h"

#include <string.h>
#include <tern/math.h>
#include <tern/random.h>

enum {
    MAX_TONES = 6,
    TAKES = 4
};

/* One way in which the struck thing rings. */
typedef struct Tone {
    float hertz, level;
    float decay; /* seconds to fall to 1/e */
    float glide; /* hertz a second */
    float delay; /* seconds */
} Tone;

/* The crack of the impact itself. */
typedef struct Burst {
    float hertz, level, decay;
} Burst;

typedef struct Recipe {
    float seconds, peak;
    float echo; /* how much of the room is heard */
    Burst burst;
    int claps; /* scatters this many bursts instead of one */
    Tone tones[MAX_TONES];
    struct Voices {
        int count;
        float hertz, glide; /* their usual pitch, and the share by which it rises */
    } voices;
} Recipe;

// clang-format off
static const Recipe recipes[SOUND_COUNT] = {
    [SOUND_RACKET]       = {0.55f, 0.85f, 0.30f, {2400, 1.6f, 0.006f}, 0,
                            {{610, 1, 0.016f}, {1130, 0.6f, 0.022f}, {215, 0.7f, 0.02f}}},
    [SOUND_RACKET_SOFT]  = {0.35f, 0.50f, 0.22f, {1500, 0.5f, 0.004f}, 0,
                            {{560, 1, 0.014f}, {1040, 0.35f, 0.02f}}},
    [SOUND_RACKET_FRAME] = {0.40f, 0.70f, 0.25f, {3600, 1.2f, 0.004f}, 0,
                            {{1480, 0.9f, 0.012f}, {2350, 0.6f, 0.009f}, {170, 0.6f, 0.04f}}},
    [SOUND_FRONT_WALL]   = {0.75f, 0.95f, 0.42f, {1250, 2.2f, 0.008f}, 0,
                            {{132, 1, 0.035f}, {318, 0.8f, 0.02f}, {790, 0.6f, 0.011f}}},
    [SOUND_LEFT_WALL]    = {0.55f, 0.70f, 0.36f, {950, 1.4f, 0.006f}, 0,
                            {{176, 1, 0.024f}, {405, 0.7f, 0.015f}}},
    [SOUND_RIGHT_WALL]   = {0.55f, 0.70f, 0.36f, {1050, 1.4f, 0.006f}, 0,
                            {{204, 1, 0.024f}, {470, 0.7f, 0.015f}}},
    [SOUND_GLASS]        = {0.80f, 0.70f, 0.25f, {3000, 0.7f, 0.004f}, 0,
                            {{88, 1, 0.11f}, {243, 0.6f, 0.08f}, {1870, 0.2f, 0.05f},
                             {3120, 0.12f, 0.04f}}},
    [SOUND_FLOOR]        = {0.35f, 0.50f, 0.22f, {620, 0.7f, 0.005f}, 0,
                            {{104, 1, 0.03f}, {262, 0.6f, 0.018f}}},
    [SOUND_TIN]          = {1.10f, 0.90f, 0.30f, {4200, 1.8f, 0.03f}, 0,
                            {{187, 0.8f, 0.12f}, {443, 0.9f, 0.16f}, {719, 0.8f, 0.14f},
                             {1291, 0.7f, 0.11f}, {2053, 0.5f, 0.09f}, {3307, 0.4f, 0.06f}}},
    [SOUND_NICK]         = {0.45f, 0.95f, 0.12f, {2900, 2.6f, 0.003f}, 0,
                            {{61, 1.2f, 0.05f}, {930, 0.5f, 0.006f}, {340, 0.5f, 0.008f, 0, 0.028f}}},
    [SOUND_STEP]         = {0.20f, 0.20f, 0.20f, {380, 1.2f, 0.01f}, 0, {{74, 1, 0.022f}}},
    [SOUND_BODY]         = {0.25f, 0.55f, 0.10f, {420, 1.5f, 0.012f}, 0, {{92, 1, 0.025f}}},
    [SOUND_SQUEAK]       = {0.40f, 0.16f, 0.30f, {5000, 0.1f, 0.02f}, 0,
                            {{2300, 1, 0.035f, 7000}, {4600, 0.3f, 0.03f, 14000}}},
    [SOUND_APPLAUSE]     = {2.60f, 0.42f, 0.45f, {1500, 1, 0.007f}, 420},
    [SOUND_CHEER]        = {2.20f, 0.45f, 0.45f, .voices = {36, 330, 0.3f}},
    [SOUND_GROAN]        = {1.10f, 0.25f, 0.45f, .voices = {24, 200, -0.3f}},
    [SOUND_MURMUR]       = {3.00f, 0.14f, 0.42f, .voices = {30, 150, 0}},
    [SOUND_HEARTBEAT]    = {0.60f, 0.60f, 0, {0}, 0, {{58, 1, 0.05f}, {66, 0.7f, 0.04f, 0, 0.2f}}},
    [SOUND_CHIME]        = {0.90f, 0.35f, 0.10f, {0}, 0,
                            {{784, 1, 0.14f}, {1175, 0.9f, 0.17f, 0, 0.09f}}},
    [SOUND_MENU_MOVE]    = {0.08f, 0.18f, 0, {0}, 0, {{880, 1, 0.012f}}},
    [SOUND_MENU_CHOOSE]  = {0.25f, 0.28f, 0, {0}, 0,
                            {{660, 1, 0.025f}, {990, 1, 0.035f, 0, 0.05f}}},
};
// clang-format on

static size_t samples_in(float seconds)
{
    return (size_t)(seconds * SYNTH_RATE);
}

size_t synth_length(Sound sound)
{
    return samples_in(recipes[sound].seconds);
}

/* How long a decay takes to become inaudible, within what is left of the sound. */
static size_t ring_length(float decay, size_t available)
{
    size_t length = samples_in(9 * decay);
    return length < available ? length : available;
}

static void add_tone(float *samples, size_t count, const Tone *tone)
{
    size_t start = samples_in(tone->delay);
    size_t length = ring_length(tone->decay, count - start);
    for (size_t i = 0; i < length; i++) {
        float time = (float)i / SYNTH_RATE;
        float turns = (tone->hertz + tone->glide * time / 2) * time;
        samples[start + i] += tone->level * expf(-time / tone->decay) * sinf(2 * TERN_PI * turns);
    }
}

/* Noise through a state-variable band-pass filter. */
static void add_burst(float *samples, size_t count, Burst burst, tern_random *random)
{
    const float damping = 0.9f;
    float tuning = 2 * sinf(TERN_PI * burst.hertz / SYNTH_RATE);
    float low = 0, band = 0;
    size_t length = ring_length(burst.decay, count);
    for (size_t i = 0; i < length; i++) {
        low += tuning * band;
        band += tuning * (tern_random_range(random, -1, 1) - low - damping * band);
        samples[i] += 3 * burst.level * band * expf(-(float)i / SYNTH_RATE / burst.decay);
    }
}

/* Hands start together and drop out one by one. */
static void add_claps(float *samples, size_t count, const Recipe *recipe, tern_random *random)
{
    for (int i = 0; i < recipe->claps; i++) {
        float early = tern_random_range(random, 0, 1);
        float when = early * tern_random_range(random, 0.25f, 0.9f);
        Burst clap = recipe->burst;
        clap.hertz *= tern_random_range(random, 0.55f, 1.6f);
        clap.level *= tern_random_range(random, 0.3f, 1) * (1 - when);
        size_t start = (size_t)(when * (float)count);
        add_burst(samples + start, count - start, clap, random);
    }
}

/* Each voice is a buzz of wavering pitch through one formant, which swells and fades. */
static void add_voices(float *samples, size_t count, const struct Voices *voices,
                       tern_random *random)
{
    for (int voice = 0; voice < voices->count; voice++) {
        float hertz = voices->hertz * tern_random_range(random, 0.6f, 1.5f);
        float tuning =
            2 * sinf(TERN_PI * tern_random_range(random, 2, 3.5f) * voices->hertz / SYNTH_RATE);
        size_t start = (size_t)(tern_random_range(random, 0, 0.2f) * (float)count);
        float phase = 0, low = 0, band = 0, waver = 0;
        for (size_t i = start; i < count; i++) {
            float along = (float)(i - start) / (float)(count - start);
            float breath = tern_random_range(random, -1, 1);
            waver += 0.004f * breath - 0.0004f * waver;
            phase += hertz * (1 + voices->glide * along + waver) / SYNTH_RATE;
            phase -= phase >= 1 ? 1 : 0;
            low += tuning * band;
            band += tuning * (phase - 0.5f + breath - low - 0.5f * band);
            samples[i] += band * along * (1 - along);
        }
    }
}

/* The court's flutter: sound crossing its width, height and length, dulled at each wall. */
static void add_echo(float *samples, size_t count, float echo)
{
    static const float crossing_seconds[] = {0.0187f, 0.0284f, 0.0329f, 0.0569f, 0.0731f};
    for (size_t i = 2; i < count; i++) {
        float returned = 0;
        for (size_t path = 0; path < TERN_COUNT(crossing_seconds); path++) {
            size_t delay = samples_in(crossing_seconds[path]);
            float sign = path % 2 ? -1 : 1;
            if (i > delay)
                returned += sign * (samples[i - delay] + samples[i - delay - 1]) / 2;
        }
        samples[i] += echo * 0.45f * returned;
    }
}

/* Scales to `peak`, and fades the tail so that it ends without a click. */
static void finish(float *samples, size_t count, float peak)
{
    float loudest = 0;
    for (size_t i = 0; i < count; i++)
        loudest = tern_max(loudest, fabsf(samples[i]));
    for (size_t i = 0; i < count; i++) {
        float left = (float)(count - 1 - i) / (float)count;
        samples[i] *= peak / loudest * tern_min(1, 5 * left);
    }
}

int synth_takes(Sound sound)
{
    return sound <= SOUND_SQUEAK ? TAKES : 1;
}

/* Each take is tuned a little differently, and so is each of its tones. */
static Recipe take_of(Sound sound, int take)
{
    static const float tunings[TAKES] = {1, 0.94f, 1.05f, 1.1f};
    Recipe recipe = recipes[sound];
    recipe.burst.hertz *= tunings[take];
    for (int i = 0; i < MAX_TONES; i++)
        recipe.tones[i].hertz *= i % 2 ? tern_sqrt(tunings[take]) : tunings[take];
    return recipe;
}

void synth_render(Sound sound, int take, float *samples)
{
    const Recipe varied = take_of(sound, take), *recipe = &varied;
    size_t count = synth_length(sound);
    tern_random random = {(uint64_t)take * SOUND_COUNT + sound};
    memset(samples, 0, count * sizeof *samples);

    for (int i = 0; i < MAX_TONES && recipe->tones[i].level > 0; i++)
        add_tone(samples, count, &recipe->tones[i]);
    if (recipe->claps > 0)
        add_claps(samples, count, recipe, &random);
    else
        add_burst(samples, count, recipe->burst, &random);
    add_voices(samples, count, &recipe->voices, &random);
    add_echo(samples, count, recipe->echo);
    finish(samples, count, recipe->peak);
}
