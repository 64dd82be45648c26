/** @file
 * Sprites: flat pictures in the world, cut from a sheet. */
#ifndef TERN_SPRITE_H
#define TERN_SPRITE_H

#include <tern/animation.h>
#include <tern/component.h>

TERN_BEGIN_DECLS

/** The most clips in a sheet. A tern_sprite_atlas holds any number. */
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

/** The datum that adds to a sheet: more clips, and room around its frames. Copies of an entity
 * share it. */
typedef struct tern_sprite_atlas {
    tern_list clips;  /**< Of tern_sprite_clip. They come before the sheet's own. */
    uint16_t margin;  /**< Pixels around the frames, on each side of the texture. */
    uint16_t spacing; /**< Pixels between one frame and the next. */
    TERN_RESERVED;    /**< Zero. */
} tern_sprite_atlas;

/** Describes tern_sprite_atlas, as "sprite_atlas". */
TERN_API extern const tern_data_def tern_sprite_atlas_def;

/** The datum that chooses a sprite's frame and places it. */
typedef struct tern_sprite_style {
    uint32_t frame; /**< Added to the clip's frame, so with no clips it is the frame. It wraps. */
    /** The point that lies at the entity, from the centre, in widths and heights: (0, -0.5) is the
     * middle of the bottom edge. */
    tern_vec2 pivot;
    int16_t layer; /**< A higher one is drawn over a lower, however far away it is. */
    bool flip_x;   /**< Mirrors left and right, about the pivot. */
    bool flip_y;   /**< Mirrors top and bottom, about the pivot. */
    /** It covers those whose pivots are higher on the screen, whatever their distance, as figures
     * in a room seen from above do. It also covers all in its layer that do not sort so. */
    bool y_sort;
    TERN_RESERVED; /**< Zero. */
} tern_sprite_style;

/** Describes tern_sprite_style, as "sprite_style". */
TERN_API extern const tern_data_def tern_sprite_style_def;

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
 * an animation, and a style, an atlas and a tern_sampling if the entity has them. */
TERN_API extern const tern_component_def tern_sprite_def;

TERN_END_DECLS
#endif
