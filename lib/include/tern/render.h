/** @file
 * Making entities visible. A red box:
 *
 *     tern_entity box = tern_spawn(world, "box");
 *     TERN_SET(world, box, tern_material, .color = tern_color_hex(0xe04030));
 *     tern_attach(world, box, &tern_rigid_def, NULL);
 *
 * Render components only fill a draw list, so a world runs the same with no window. */
#ifndef TERN_RENDER_H
#define TERN_RENDER_H

#include <tern/camera.h>
#include <tern/light.h>
#include <tern/material.h>
#include <tern/matrix.h>
#include <tern/mesh.h>
#include <tern/registry.h>
#include <tern/texture.h>
#include <tern/viewport.h>

TERN_BEGIN_DECLS

/** Describes "rigid", the render component that draws an entity's Mesh. It has no state. It reads a
 * Matrix, a Mesh and a material, and a tern_texture and a tern_shader if the entity has them. */
TERN_API extern const tern_component_def tern_rigid_def;

/** What tern_rigid_spawn() makes. Every member is optional. */
typedef struct tern_rigid_desc {
    const char *name;       /**< As in tern_spawn_desc. */
    tern_entity parent;     /**< As in tern_spawn_desc. */
    tern_matrix matrix;     /**< Where it is. */
    tern_mesh mesh;         /**< Its form. */
    tern_material material; /**< Its look. */
    tern_texture texture;   /**< Its image. */
    TERN_RESERVED;          /**< Zero. */
} tern_rigid_desc;

/** Spawns an entity with these data and a rigid component. Returns null on failure. */
TERN_API tern_entity tern_rigid_spawn(tern_world *world, const tern_rigid_desc *desc);

/** Bytes in a tern_text's text, with its terminator. */
#define TERN_TEXT_SIZE 128

/** The render component that shows words in the world, centred on its entity. For words on the
 * screen, see canvas.h. */
typedef struct tern_text {
    char text[TERN_TEXT_SIZE]; /**< UTF-8. It may have several lines. */
    float size;                /**< The font's size. Default: 0.3 m. */
    tern_color color;          /**< Default: white. */
    bool bold;                 /**< Uses the bold face. */
    bool flat;                 /**< Lies in its entity's x and y, and does not face the camera. */
    TERN_RESERVED;             /**< Zero. */
} tern_text;

/** Describes tern_text, as "text". It reads a Matrix, and a tern_font_file if the entity has one.
 */
TERN_API extern const tern_component_def tern_text_def;

/** The datum that sets its entity's tern_text in a game's own font. The world's loader reads the
 * files when they are first drawn, and one that it cannot is reported once and passed over. Letters
 * that neither has come from the system's fonts. Copies of an entity share it. */
typedef struct tern_font_file {
    char file[TERN_FILE_NAME_SIZE];     /**< A TTF or OTF file. */
    char fallback[TERN_FILE_NAME_SIZE]; /**< Optional: another, for the letters that it lacks. */
    TERN_RESERVED;                      /**< Zero. */
} tern_font_file;

/** Describes tern_font_file, as "font". */
TERN_API extern const tern_data_def tern_font_file_def;

/** Every type of the scene graph and of rendering, for tern_world_register(). */
TERN_API extern const tern_types tern_render_types;

TERN_END_DECLS
#endif
