/** @file
 * Models: glTF, GLB and OBJ files as meshes, materials, child entities, a skeleton and clips.
 *
 * OBJ and glTF 1.0 need Assimp. In a build without it, they fail with TERN_ERROR_UNAVAILABLE. */
#ifndef TERN_MODEL_H
#define TERN_MODEL_H

#include <tern/material.h>
#include <tern/mesh.h>
#include <tern/registry.h>
#include <tern/skeleton.h>

TERN_BEGIN_DECLS

/** The most nodes, and the most parts, in a model. */
#define TERN_MAX_MODEL_NODES 65536

/** A place in a model's tree. */
typedef struct tern_model_node {
    char name[TERN_NAME_SIZE]; /**< Fit to be an entity's name. May be empty. */
    int32_t parent;            /**< An earlier node, or -1 for the first. */
    tern_matrix matrix;        /**< Relative to the parent. */
} tern_model_node;

/** Some triangles with one material. */
typedef struct tern_model_part {
    char name[TERN_NAME_SIZE]; /**< Fit to be an entity's name. May be empty. */
    uint32_t node;             /**< The node that holds it. */
    bool skinned; /**< The rig moves it, so it is in the model's space and not its node's. */
    tern_geometry *geometry; /**< Its triangles, which other parts may share. */
    tern_material material;  /**< Its look. */
    tern_image *image;       /**< Its texture, or NULL. */
} tern_model_part;

/** What a model file holds. It owns all that it points to, and is only to be read. */
typedef struct tern_model {
    tern_model_node *nodes;   /**< Parents first. */
    size_t node_count;        /**< At least one. */
    tern_model_part *parts;   /**< tern_mesh::part counts these from 1. */
    size_t part_count;        /**< At least one. */
    tern_rig *rig;            /**< Its joints and clips, or NULL if nothing moves. */
    size_t vertex_count;      /**< In all parts. */
    size_t triangle_count;    /**< In all parts. */
    tern_vec3 low;            /**< The least corner of a box around it at rest. */
    tern_vec3 high;           /**< The greatest. */
    tern_error warning;       /**< The first thing worked around, such as a missing texture. */
    tern_allocator allocator; /**< Where its memory came from. */
} tern_model;

/** Reads a model, with no application, cache or display, for the caller to destroy. Points, lines,
 * cameras and lights are left out. `allocator` may be NULL. Returns NULL, naming the cause, on
 * failure. Assimp keeps one error for the process, so read OBJ files on one thread at a time. */
TERN_API tern_model *tern_model_read(const char *path, const tern_allocator *allocator,
                                     tern_error *error);

/** Frees a model from tern_model_read(). What was spawned from it lives on. NULL is allowed. */
TERN_API void tern_model_destroy(tern_model *model);

/** Spawns an entity named "model" under `parent`, which may be null, with a descendant for each
 * node and part. If there is a rig, that entity's tern_animation picks the clip for all parts, and
 * begins as the first. Returns null, changing nothing, on failure. */
TERN_API tern_entity tern_model_spawn(tern_world *world, const tern_model *model,
                                      tern_entity parent);

/** The component that spawns a model under its entity when it starts: how a scene file uses one. A
 * file that is missing or broken is reported, and shows as a box with magenta checks. A
 * tern_material on the entity tints the model, and a tern_sampling applies to its textures. */
typedef struct tern_model_file {
    char file[TERN_FILE_NAME_SIZE]; /**< Found as by tern_file_find(). */
    char clip[TERN_CLIP_NAME_SIZE]; /**< If set, the clip to play. */
    tern_entity spawned;            /**< Set by the component. It goes when the component does. */
    TERN_RESERVED;                  /**< Zero. */
} tern_model_file;

/** Describes tern_model_file, as "model". */
TERN_API extern const tern_component_def tern_model_file_def;

/** A part, or a node with all that is in it, that a tern_model_setup hides. */
typedef struct tern_hidden_part {
    char name[TERN_NAME_SIZE]; /**< As `tern-scene model` prints it. */
} tern_hidden_part;

/** The datum that fits the model of a tern_model_file to its entity, whose collider, children and
 * heading stay as they are. A glTF figure faces +z, so half a turn about y makes it face forward.
 */
typedef struct tern_model_setup {
    tern_vec3 position; /**< Of the model's origin, in the entity's space. */
    tern_quat rotation; /**< Default: none. */
    tern_vec3 scale;    /**< Default: 1 each way. */
    /** Of tern_hidden_part: disabled as the model is spawned. A name that it lacks is reported. */
    tern_list hide;
    TERN_RESERVED; /**< Zero. */
} tern_model_setup;

/** Describes tern_model_setup, as "model_setup". */
TERN_API extern const tern_data_def tern_model_setup_def;

TERN_END_DECLS
#endif
