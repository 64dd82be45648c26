/* The video component. Its state is only a file and a time: decoders are kept beside the world and
 * follow that, so a video can be saved, restored and rewound like anything else. */
#include "core/starve.h"
#include "media/decoder.h"
#include "media/provider.h"

#include <stdio.h>
#include <string.h>
#include <tern/entity.h>
#include <tern/files.h>
#include <tern/video.h>

/* The decoder for one entity. */
typedef struct playback {
    struct playback *next;
    tern_entity entity;
    char file[TERN_FILE_NAME_SIZE];
    tn_decoder *decoder;     /* NULL if there is no file, or it could not be opened. */
    tern_image *placeholder; /* Only if it could not. */
} playback;

typedef struct {
    playback *first;
} playback_list;

static void remove_playback(tern_world *world, playback **link)
{
    playback *playing = *link;
    *link = playing->next;
    tn_decoder_close(playing->decoder);
    tern_image_release(playing->placeholder);
    tern_free(&tern_world_options(world)->allocator, playing, sizeof *playing);
}

static void remove_playbacks(tern_world *world, void *service)
{
    playback_list *list = service;
    while (list->first)
        remove_playback(world, &list->first);
}

static const tern_service_def playback_list_def = {
    .name = "videos", .size = sizeof(playback_list), .destroy = remove_playbacks};

/* A restore takes entities away with no shutdown, so their decoders are cleared here. */
static playback **link_to(tern_world *world, playback_list *list, tern_entity entity)
{
    playback **link = &list->first;
    while (*link && !tern_entity_equal((*link)->entity, entity)) {
        if (tern_entity_alive(world, (*link)->entity))
            link = &(*link)->next;
        else
            remove_playback(world, link);
    }
    return link;
}

static playback *playback_of(tern_world *world, tern_entity entity)
{
    playback_list *list = TERN_SERVICE(world, playback_list);
    if (!list)
        return NULL;
    playback **link = link_to(world, list, entity);
    if (!*link)
        *link = tern_allocate(&tern_world_options(world)->allocator, sizeof **link);
    if (*link)
        (*link)->entity = entity;
    else
        tern_world_fail(world, TERN_ERROR_MEMORY, "no memory for a video");
    return *link;
}

static tn_decoder *open_decoder(tern_world *world, const char *file)
{
    tern_file_path path;
    tern_error error;
    tn_decoder *decoder = NULL;
    if (tern_file_find(world, file, &path, &error) == TERN_OK)
        decoder = tn_decoder_open(path.text, &tern_world_options(world)->allocator, &error);
    if (!decoder)
        tern_world_fail(world, error.status, "%s", error.message);
    return decoder;
}

static void change_file(playback *playing, const char *file, tn_decoder *decoder,
                        tern_image *placeholder)
{
    tn_decoder_close(playing->decoder);
    tern_image_release(playing->placeholder);
    playing->decoder = decoder;
    playing->placeholder = placeholder;
    snprintf(playing->file, sizeof playing->file, "%s", file);
}

/* False, with an error, only without memory. */
static bool open_file(tern_world *world, playback *playing, const char *file)
{
    tn_decoder *decoder = *file ? open_decoder(world, file) : NULL;
    tern_image *placeholder = NULL;
    if (*file && !decoder) {
        if (tern_world_error(world)->status == TERN_ERROR_MEMORY)
            return false;
        placeholder = tern_image_create_placeholder(&tern_world_options(world)->allocator, NULL);
        if (!placeholder)
            return !tern_world_fail(world, TERN_ERROR_MEMORY, "no memory for a video");
    }
    change_file(playing, file, decoder, placeholder);
    return true;
}

/* The texture is state, and may have been rewound, so it is looked at in every tick. */
static bool show_image(tern_world *world, const playback *playing)
{
    const tern_texture *texture = TERN_GET(world, playing->entity, tern_texture);
    tern_image *image =
        playing->decoder ? tn_decoder_image(playing->decoder) : playing->placeholder;
    return !image || (texture && texture->image == image) ||
           TERN_SET(world, playing->entity, tern_texture, .image = image);
}

static void advance(const tern_step *step, tern_video *video, tn_decoder *decoder)
{
    double duration;
    video->time += video->paused ? 0 : step->dt;
    if (tn_decoder_seek(decoder, video->time, &duration) || video->paused)
        return;
    tn_starve_on(step->world, tern_send(step->world, step->entity, &tern_video_ended_def, NULL));
    video->paused = !video->loop || duration == 0;
    video->time = video->paused ? duration : fmod(fmax(video->time - duration, 0), duration);
    if (!video->paused)
        tn_decoder_seek(decoder, video->time, &duration);
}

static void video_update(const tern_step *step, void *state)
{
    tern_video *video = state;
    tern_world *world = step->world;
    playback *playing = playback_of(world, step->entity);
    if (!playing ||
        (strcmp(playing->file, video->file) != 0 && !open_file(world, playing, video->file))) {
        tn_starve_on(world, tern_world_error(world)->status);
        return;
    }
    if (!show_image(world, playing))
        tn_starve_on(world, tern_world_error(world)->status);
    if (playing->decoder)
        advance(step, video, playing->decoder);
}

static void video_shutdown(const tern_step *step, void *state)
{
    (void)state;
    playback_list *list = TERN_SERVICE(step->world, playback_list);
    playback **link = list ? link_to(step->world, list, step->entity) : NULL;
    if (link && *link)
        remove_playback(step->world, link);
}

const tern_message_def tern_video_ended_def = {TERN_TAG("video_ended")};

const tern_component_def tern_video_def = {
    TERN_TYPE(tern_video, "video", TERN_FIELD(tern_video, file), TERN_FIELD(tern_video, loop),
              TERN_FIELD(tern_video, paused),
              TERN_FIELD(tern_video, time, .unit = TERN_UNIT_SECONDS)),
    .type.unlisted = TERN_UNLISTED(TERN_MEMBER(tern_video, reserved)),
    .needs = {TERN_OWNS(tern_texture)},
    .update = video_update,
    .shutdown = video_shutdown,
};

static tern_video *video_of(tern_world *world, tern_entity entity)
{
    tern_component component = tern_component_find(world, entity, &tern_video_def);
    if (TERN_IS_NULL(component))
        component = tern_attach(world, entity, &tern_video_def, NULL);
    return TERN_IS_NULL(component) ? NULL : tern_component_state(world, component, &tern_video_def);
}

tern_status tern_video_play(tern_world *world, tern_entity entity, const char *file, bool loop)
{
    if (!world || !file || strlen(file) >= TERN_FILE_NAME_SIZE)
        return tern_world_fail(world, TERN_ERROR_ARGUMENT, "a video needs a file of up to %d bytes",
                               TERN_FILE_NAME_SIZE - 1);
    tn_decoder *decoder = open_decoder(world, file);
    playback *playing = decoder ? playback_of(world, entity) : NULL;
    tern_video *video = playing ? video_of(world, entity) : NULL;
    if (!video) {
        tn_decoder_close(decoder);
        return tern_world_error(world)->status;
    }
    change_file(playing, file, decoder, NULL);
    *video = (tern_video){.loop = loop};
    memcpy(video->file, playing->file, strlen(playing->file));
    show_image(world, playing);
    return TERN_OK;
}
