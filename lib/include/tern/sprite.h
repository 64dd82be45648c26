/** @file
 * Sprites: flat pictures in the world, cut from a sheet. */
#ifndef TERN_SPRITE_H
#define TERN_SPRITE_H

#include <tern/animation.h>
#include <tern/component.h>

TERN_BEGIN_DECLS

/** The most clips in a sheet. */
#define TERN_MAX_SPRITE_CLIPS 16

/** A run of a sheet's frames, which count from 0 along each row from the top left. */
typedef struct tern_sprite_clip {
    char name[TERN_CLIP_NAME_SIZE]; /**< For tern_animation::clip. */
    uint16_t first;                 /**< Its first frame. */
    uint16_t count;                 /**< How many it has. With none, it shows `first`. */
    float rate;                     /**< Frames a second. Default: 10. */
    bool once;                      /**< Holds its last frame, and does not loop. */
} tern_sprite_clip;

/** The datum that divides an entity's texture into frames. Copies of an entity share it. */
typedef struct tern_sprite_sheet {
    uint16_t columns;                              /**< Default: 1. */
    uint16_t rows;                                 /**< Default: 1. */
    tern_sprite_clip clips[TERN_MAX_SPRITE_CLIPS]; /**< Its named animations. */
} tern_sprite_sheet;

/** Describes tern_sprite_sheet, as "sprite_sheet". */
TERN_API extern const tern_data_def tern_sprite_sheet_def;

/** Which way a sprite lies. */
typedef enum tern_sprite_facing {
    TERN_SPRITE_CAMERA,  /**< It turns to face the camera. */
    TERN_SPRITE_UPRIGHT, /**< In its entity's x and y, facing +z. */
    TERN_SPRITE_FLAT,    /**< In its entity's x and z, facing up, with its top forward. */
} tern_sprite_facing;

/** The render component that draws a frame of the entity's texture, unlit and see-through, tinted
 * by its material's colour. */
typedef struct tern_sprite {
    tern_vec2 size;            /**< Metres. Default: 1 each way. A negative part flips it. */
    tern_sprite_facing facing; /**< Default: the camera. */
    tern_playhead playing;     /**< It keeps this itself. */
} tern_sprite;

/** Describes tern_sprite, as "sprite". It reads a Matrix, a texture, a material, a sprite sheet and
 * an animation. */
TERN_API extern const tern_component_def tern_sprite_def;

TERN_END_DECLS
#endif
