#include "support/test.h"
#include "view/synth.h"

#include <math.h>

enum {
    LONGEST = 3 * SYNTH_RATE
};

static float samples[LONGEST], others[LONGEST];

TEST_LOOP(a_sound_is_audible_and_neither_clips_nor_ends_in_a_click, SOUND_COUNT)
{
    size_t count = synth_length(_i);
    float loudest = 0, sum = 0;
    ck_assert_uint_le(count, LONGEST);
    synth_render(_i, synth_takes(_i) - 1, samples);
    for (size_t i = 0; i < count; i++) {
        loudest = fmaxf(loudest, fabsf(samples[i]));
        sum += samples[i];
    }
    ck_assert(isfinite(sum) && loudest > 0.1f && loudest <= 1);
    ck_assert_float_eq(samples[count - 1], 0);
}

/* From 0 for unrelated sounds to 1 for the same one. */
static float likeness(Sound a, Sound b, int take)
{
    const size_t attack = SYNTH_RATE / 10;
    float both = 0, first = 0, second = 0;
    synth_render(a, 0, samples);
    synth_render(b, take, others);
    for (size_t i = 0; i < attack; i++) {
        both += samples[i] * others[i];
        first += samples[i] * samples[i];
        second += others[i] * others[i];
    }
    return fabsf(both) / sqrtf(first * second);
}

TEST(the_racket_and_each_surface_sound_different)
{
    for (Sound a = SOUND_RACKET; a <= SOUND_NICK; a++)
        for (Sound b = a + 1; b <= SOUND_NICK; b++)
            ck_assert_msg(likeness(a, b, 0) < 0.5f, "sounds %d and %d are alike", a, b);
}

TEST(no_two_takes_of_an_impact_are_the_same)
{
    for (Sound sound = SOUND_RACKET; sound <= SOUND_NICK; sound++) {
        ck_assert_int_gt(synth_takes(sound), 2);
        for (int take = 1; take < synth_takes(sound); take++)
            ck_assert_float_lt(likeness(sound, sound, take), 0.9f);
    }
}
