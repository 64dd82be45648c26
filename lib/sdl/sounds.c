/* The sounds that the mixer knows: made from samples, or read from files. */
#include "media/provider.h"
#include "sdl/mixer.h"

#include <string.h>
#include <tern/files.h>

enum {
    MIN_RATE = 1000,
    MAX_RATE = 384000,
    MAX_SECONDS = 600
};
enum {
    BEEP_SAMPLES = TN_AUDIO_RATE / 10,
    BEEP_PERIOD_SAMPLES = 48
};

static const float beep_volume = 0.2f;

/* No user can define it, since it is empty. */
static const char beep_name[] = "";

static const tern_allocator *allocator_of(const tern_app *app)
{
    return &tern_app_options(app)->world.allocator;
}

static tn_sound **link_to(tn_mixer *mixer, const char *name)
{
    tn_sound **link = &mixer->sounds;
    while (*link && strcmp((*link)->name, name) != 0)
        link = &(*link)->next;
    return link;
}

static void remove_sound(tern_app *app, const tn_mixer *mixer, tn_sound **link)
{
    tn_sound *sound = *link;
    *link = sound->next;
    for (int i = 0; mixer->open && i < TERN_MAX_VOICES; i++)
        if (Mix_GetChunk(i) == sound->chunk)
            Mix_HaltChannel(i);
    if (sound->chunk != &sound->own)
        Mix_FreeChunk(sound->chunk);
    tern_free(allocator_of(app), sound->own.abuf, sound->own.alen);
    tern_free(allocator_of(app), sound, sizeof *sound + strlen(sound->name) + 1);
}

void tn_sounds_free(tern_app *app, tn_mixer *mixer)
{
    while (mixer->sounds)
        remove_sound(app, mixer, &mixer->sounds);
}

/* Adds a sound with no samples yet, in place of any with its name. */
static tn_sound *add_sound(tern_app *app, tn_mixer *mixer, const char *name)
{
    size_t size = strlen(name) + 1;
    tn_sound *sound = tern_allocate(allocator_of(app), sizeof *sound + size);
    if (!sound)
        return NULL;
    memcpy(sound->name, name, size);
    tn_sound **namesake = link_to(mixer, name);
    if (*namesake)
        remove_sound(app, mixer, namesake);
    sound->next = mixer->sounds;
    mixer->sounds = sound;
    return sound;
}

static void resample(const tern_samples *from, int16_t *to, size_t frames)
{
    for (size_t i = 0; i < frames; i++) {
        uint64_t place = (uint64_t)i * (uint64_t)from->rate;
        size_t before = place / TN_AUDIO_RATE, after = SDL_min(before + 1, from->count - 1);
        float value = tern_lerp(tern_clamp(from->samples[before], -1, 1),
                                tern_clamp(from->samples[after], -1, 1),
                                (float)(place % TN_AUDIO_RATE) / TN_AUDIO_RATE);
        for (int channel = 0; channel < TN_AUDIO_CHANNELS; channel++)
            *to++ = (int16_t)lroundf(value * INT16_MAX);
    }
}

static tn_sound *define(tern_app *app, tn_mixer *mixer, const char *name,
                        const tern_samples *samples)
{
    size_t frames = SDL_max(1, (uint64_t)samples->count * TN_AUDIO_RATE / (uint64_t)samples->rate);
    size_t size = frames * TN_AUDIO_CHANNELS * sizeof(int16_t);
    int16_t *converted = tern_allocate(allocator_of(app), size);
    tn_sound *sound = converted ? add_sound(app, mixer, name) : NULL;
    if (!sound) {
        tern_free(allocator_of(app), converted, size);
        return NULL;
    }
    resample(samples, converted, frames);
    sound->own =
        (Mix_Chunk){.abuf = (Uint8 *)converted, .alen = (Uint32)size, .volume = MIX_MAX_VOLUME};
    sound->chunk = &sound->own;
    return sound;
}

static const char *fault_in(const tern_samples *samples)
{
    if (!samples->samples || samples->count == 0)
        return "it has no samples";
    if (samples->rate < MIN_RATE || samples->rate > MAX_RATE)
        return "its rate is not from 1,000 to 384,000";
    if (samples->count > (size_t)samples->rate * MAX_SECONDS)
        return "it is over ten minutes long";
    for (size_t i = 0; i < samples->count; i++)
        if (!isfinite(samples->samples[i]))
            return "a sample is not finite";
    return NULL;
}

tern_status tern_sound_define(tern_app *app, const char *name, const tern_samples *samples)
{
    if (!name || !name[0] || strlen(name) >= TERN_FILE_NAME_SIZE || !samples)
        return tern_app_fail(app, TERN_ERROR_ARGUMENT,
                             "a sound needs samples, and a name of 1 to %d bytes",
                             TERN_FILE_NAME_SIZE - 1);
    tern_samples given = *samples;
    given.rate = given.rate ? given.rate : TN_AUDIO_RATE;
    const char *fault = fault_in(&given);
    if (fault)
        return tern_app_fail(app, TERN_ERROR_ARGUMENT, "sound \"%s\": %s", name, fault);
    tn_mixer *mixer = tn_mixer_get(app);
    if (!mixer || !define(app, mixer, name, &given))
        return tern_app_fail(app, TERN_ERROR_MEMORY, "no memory for sound \"%s\"", name);
    return TERN_OK;
}

static Mix_Chunk *beep(tern_app *app, tn_mixer *mixer)
{
    tn_sound *sound = *link_to(mixer, beep_name);
    if (sound)
        return sound->chunk;
    float wave[BEEP_SAMPLES];
    for (int i = 0; i < BEEP_SAMPLES; i++)
        wave[i] = beep_volume * tern_sin(2 * TERN_PI * (float)i / BEEP_PERIOD_SAMPLES);
    sound = define(app, mixer, beep_name, &(tern_samples){wave, BEEP_SAMPLES, TN_AUDIO_RATE});
    return sound ? sound->chunk : NULL;
}

static Mix_Chunk *read_file(tern_app *app, tn_mixer *mixer, const char *path, tern_error *error)
{
    const tn_sound *known = *link_to(mixer, path);
    if (known)
        return known->chunk;
    Mix_Chunk *chunk = Mix_LoadWAV(path);
    if (!chunk) {
        tern_error_set(error, TERN_ERROR_FORMAT, "cannot read the sound %s: %s", path,
                       Mix_GetError());
        return NULL;
    }
    tn_sound *sound = add_sound(app, mixer, path);
    if (!sound) {
        Mix_FreeChunk(chunk);
        tern_error_set(error, TERN_ERROR_MEMORY, "no memory for the sound %s", path);
        return NULL;
    }
    sound->chunk = chunk;
    return chunk;
}

Mix_Chunk *tn_sound_find(tern_app *app, tn_mixer *mixer, tern_world *world, const char *name,
                         tern_error *error)
{
    const tn_sound *defined = name[0] ? *link_to(mixer, name) : NULL;
    if (defined)
        return defined->chunk;
    tern_file_path path;
    bool found = tern_file_find(world, name, &path, error) == TERN_OK;
    if (!mixer->open)
        return NULL;
    Mix_Chunk *chunk = found ? read_file(app, mixer, path.text, error) : NULL;
    return chunk ? chunk : beep(app, mixer);
}

tern_status tern_sound_load(tern_app *app, const char *path)
{
    if (!path)
        return tern_app_fail(app, TERN_ERROR_ARGUMENT, "the sound's path is NULL");
    tn_mixer *mixer = tn_mixer_get(app);
    if (!mixer)
        return tern_app_error(app)->status;
    tern_error error = {0};
    tn_sound_find(app, mixer, tn_top_world(app), path, &error);
    return error.status ? tn_app_report(app, &error) : TERN_OK;
}
