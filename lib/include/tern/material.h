/** @file
 * How a surface looks. For an image on it, see texture.h. */
#ifndef TERN_MATERIAL_H
#define TERN_MATERIAL_H

#include <tern/data.h>

TERN_BEGIN_DECLS

/** The datum that colours an entity's mesh or sprite. Entities that differ only in colour, gloss,
 * emission and tiling are still drawn in one call. */
typedef struct tern_material {
    tern_color color;    /**< Default: white. An opacity below 1 makes it see-through. */
    float gloss;         /**< From 0, matt, to 1, polished. */
    tern_color emission; /**< Light that it gives off, which lights nothing else. */
    tern_vec2 tiling;    /**< How many times the texture repeats each way. Default: once. */
    bool unlit;          /**< Shows its colour as it is, whatever the lights. */
    bool transparent;    /**< Blends by the texture's opacity, even if the colour is opaque. */
    bool two_sided;      /**< Draws the backs of triangles too. */
    bool no_shadow;      /**< Casts no shadow. See-through surfaces never do. */
    bool hidden;         /**< Is not drawn at all. */
} tern_material;

/** Describes tern_material, as "material". */
TERN_API extern const tern_data_def tern_material_def;

/** Bytes in a shader's source, with its terminator. */
#define TERN_SHADER_SIZE 2048

/** The datum that changes an entity's material, pixel by pixel, before it is lit. Copies of an
 * entity share it.
 *
 *     void surface(inout Surface s) { s.emission.r = 0.5 + 0.5 * sin(s.position.y + s.time); }
 *
 * A Surface has `vec4 color`, `vec3 emission` (both linear), `float gloss` and `vec3 normal` to
 * change, and `vec3 position`, `vec2 uv`, `float time` and `vec4 values` to read. If the source
 * does not compile, the renderer reports why and draws in magenta. */
typedef struct tern_shader {
    char source[TERN_SHADER_SIZE]; /**< GLSL 3.30, or ES 3.00, that defines `surface`. */
    float values[4];               /**< Yours: the Surface's `values`. */
} tern_shader;

/** Describes tern_shader, as "shader". */
TERN_API extern const tern_data_def tern_shader_def;

TERN_END_DECLS
#endif
