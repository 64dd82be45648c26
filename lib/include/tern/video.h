/** @file
 * Video: an Ogg Theora file played on an entity's texture. Its sound is not played.
 *
 * It needs libtheora. In a build without it, playing fails with TERN_ERROR_UNAVAILABLE. */
#ifndef TERN_VIDEO_H
#define TERN_VIDEO_H

#include <tern/component.h>
#include <tern/loader.h>

TERN_BEGIN_DECLS

/** The component that plays a video in simulated time, so it pauses and rewinds with its world. A
 * file that is missing or broken is reported, and shows as magenta checks. */
typedef struct tern_video {
    char file[TERN_FILE_NAME_SIZE]; /**< Found as by tern_file_find(). */
    bool loop;                      /**< Starts again at the end. Otherwise it pauses there. */
    bool paused;                    /**< Holds the picture. */
    double time;                    /**< Seconds from the start. Set it to seek. */
    TERN_RESERVED;                  /**< Zero. */
} tern_video;

/** Describes tern_video, as "video". It owns the entity's tern_texture. */
TERN_API extern const tern_component_def tern_video_def;

/** The message "video_ended", with no payload, which a video sends to its entity at each end. */
TERN_API extern const tern_message_def tern_video_ended_def;

/** Plays a file from its start on an entity, attaching a tern_video if it has none, and shows its
 * first picture. Fails, with the paths tried or the cause, leaving the entity as it was. */
TERN_API tern_status tern_video_play(tern_world *world, tern_entity entity, const char *file,
                                     bool loop);

TERN_END_DECLS
#endif
