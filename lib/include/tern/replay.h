/** @file
 * Recording a game, and playing it back exactly.
 *
 * A replay holds a save of the start, the input of each tick, digests of the state, and a
 * fingerprint. So while one is being made or played, nothing but ticks and rewinds may change the
 * world. Failures are reported to the world. Given a NULL recorder or replay, every function
 * returns TERN_ERROR_ARGUMENT or zero. */
#ifndef TERN_REPLAY_H
#define TERN_REPLAY_H

#include <tern/input.h>

TERN_BEGIN_DECLS

/** The most bytes in tern_recorder_desc::setup. */
#define TERN_MAX_REPLAY_SETUP 65536

/** Writes a replay as a world is played. */
typedef struct tern_recorder tern_recorder;

/** Options for tern_recorder_create(). */
typedef struct tern_recorder_desc {
    /** Names the game and the version of its logic, such as "pong 3", in fewer than TERN_NAME_SIZE
     * bytes. Change it whenever the same input would give another result. */
    const char *rules;
    const void *setup;      /**< Optional: the game's own bytes, for tern_replay_info::setup. */
    size_t setup_size;      /**< How many. */
    uint32_t hash_interval; /**< Ticks between hashes. Default: 1, which names the exact tick. */
    TERN_RESERVED;          /**< Zero. */
} tern_recorder_desc;

/** Begins a replay at `path` with the world as it is. It records every tick, whoever runs it, and
 * takes back those that a rewind undoes. `desc` may be NULL. End it before the world, or else the
 * world does. Returns NULL, keeping any old file, as tern_world_save() fails. */
TERN_API tern_recorder *tern_recorder_create(tern_world *world, const char *path,
                                             const tern_recorder_desc *desc);

/** Feeds the world `input`, which may be NULL, and ticks it. Fails as those calls do, and once if
 * the recording has: with TERN_ERROR_IO, or with TERN_ERROR_STATE if the world was loaded or
 * rewound past the start. After that it still ticks, but records no more. */
TERN_API tern_status tern_recorder_tick(tern_recorder *recorder, const tern_input *input);

/** Marks the file as whole, and frees the recorder. NULL is allowed. Fails if any of the recording
 * did; the file then plays as one that was cut short. Refused, freeing nothing, inside a callback.
 */
TERN_API tern_status tern_recorder_finish(tern_recorder *recorder);

/** Plays a replay in a world. */
typedef struct tern_replay tern_replay;

/** What a replay holds, and where it is. Ticks count from its start. */
typedef struct tern_replay_info {
    uint64_t tick;     /**< Ticks played. */
    uint64_t length;   /**< Ticks that can be played. */
    bool whole;        /**< False if the file is cut short or damaged after `length` ticks. */
    bool finished;     /**< It is whole, at its end, and every hash matched. */
    uint64_t diverged; /**< The first tick whose hash did not match, or 0. */
    bool paused;       /**< Whether tern_replay_advance() stands still. */
    float speed;       /**< Simulated seconds in a real one. */
    float fraction;    /**< How far tern_replay_advance() is towards the next tick, from 0 to 1. */
    const tern_input *input; /**< That of the last tick played. The replay owns it. */
    const void *setup;       /**< As recorded, and aligned for any type. The replay owns it. */
    size_t setup_size;       /**< Bytes in it. */
    TERN_RESERVED;           /**< Zero. */
} tern_replay_info;

/** Reads a replay and loads its start into `world`, as tern_world_load() does. Destroy it before
 * the world, or else the world does. Returns NULL, changing nothing, as a load fails, or with
 * TERN_ERROR_VERSION if it was recorded under other `rules`, for which NULL means "", or if a type
 * or a file that it uses has changed. */
TERN_API tern_replay *tern_replay_open(tern_world *world, const char *path, const char *rules);

/** As tern_replay_open(), from memory, which it copies. */
TERN_API tern_replay *tern_replay_open_bytes(tern_world *world, const void *data, size_t size,
                                             const char *rules);

/** Frees a replay, and leaves the world where it is, to play on from. NULL is allowed. Refused
 * inside a callback. */
TERN_API void tern_replay_destroy(tern_replay *replay);

/** Describes a replay. */
TERN_API tern_replay_info tern_replay_describe(const tern_replay *replay);

/** Plays one tick, paused or not. Fails with TERN_ERROR_DIVERGED, naming the tick, at and after a
 * hash that does not match. Past the last tick it fails with TERN_ERROR_FORMAT if the file is not
 * whole, and otherwise with TERN_ERROR_STATE. So this plays and checks all of one:
 *
 *     while (!status && !tern_replay_describe(replay).finished)
 *         status = tern_replay_tick(replay);
 */
TERN_API tern_status tern_replay_tick(tern_replay *replay);

/** Plays the ticks that are due after a frame of `seconds`, of which at most a quarter of a second
 * counts. It rests at the end of a whole file. Fails for a negative or non-finite time, or as
 * tern_replay_tick() does. */
TERN_API tern_status tern_replay_advance(tern_replay *replay, double seconds);

/** Stops or restarts tern_replay_advance(). */
TERN_API void tern_replay_set_paused(tern_replay *replay, bool paused);

/** Sets the speed of tern_replay_advance(), which starts as 1. Fails outside 0 to 1000. */
TERN_API tern_status tern_replay_set_speed(tern_replay *replay, float speed);

/** Goes to the moment when `tick` ticks have been played, or to the end if there are fewer, by
 * running on from the nearest moment that it remembers. All pointers into the world are then
 * stale. Fails as tern_replay_tick() and tern_snapshot_restore() do. */
TERN_API tern_status tern_replay_seek(tern_replay *replay, uint64_t tick);

TERN_END_DECLS
#endif
