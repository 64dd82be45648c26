/** @file
 * Meshes: primitive shapes, and geometry made of your own vertices. */
#ifndef TERN_MESH_H
#define TERN_MESH_H

#include <tern/allocator.h>
#include <tern/loader.h>

TERN_BEGIN_DECLS

/** The most vertices, and the most indices, in one geometry. */
#define TERN_MAX_VERTICES (1 << 24)

/** A corner of a triangle. */
typedef struct tern_vertex {
    tern_vec3 position; /**< Metres. */
    tern_vec3 normal;   /**< If zero, it is worked out from the triangles that use the vertex. */
    tern_vec2 uv;       /**< The place in the texture: (0, 0) is top left, (1, 1) bottom right. */
} tern_vertex;

/** How the joints of a skeleton move one vertex. */
typedef struct tern_skin_weights {
    uint8_t joints[4]; /**< Indices into the skeleton. One that it lacks does not move. */
    float weights[4];  /**< Each joint's share. They are scaled to add up to 1. */
} tern_skin_weights;

/** What a geometry is made of. Triangles are anticlockwise when seen from outside. */
typedef struct tern_geometry_desc {
    const tern_vertex *vertices;   /**< At least one. */
    size_t vertex_count;           /**< How many. */
    const uint32_t *indices;       /**< Three for each triangle. Default: the vertices in order. */
    size_t index_count;            /**< How many. */
    const tern_skin_weights *skin; /**< Optional: one for each vertex. */
    TERN_RESERVED;                 /**< Zero. */
} tern_geometry_desc;

/** Copies vertices into a geometry, with one reference for the caller to release. `allocator` may
 * be NULL, and must outlive every reference, a renderer's too. Returns NULL for a value that is not
 * finite, an index out of range, or without memory. */
TERN_API tern_geometry *tern_geometry_create(const tern_geometry_desc *desc,
                                             const tern_allocator *allocator, tern_error *error);

/** A grid of heights, seen from above as a picture is: rows run along +x, and follow along +z. */
typedef struct tern_height_field_desc {
    const float *heights; /**< Row after row. */
    uint32_t columns;     /**< Heights in a row: at least 2. */
    uint32_t rows;        /**< At least 2. */
    TERN_RESERVED;        /**< Zero. */
} tern_height_field_desc;

/** Makes terrain that is 1 m along x and z and centred on the origin, for tern_mesh::size to scale.
 * One texture covers it. Otherwise as tern_geometry_create(). */
TERN_API tern_geometry *tern_geometry_create_height_field(const tern_height_field_desc *desc,
                                                          const tern_allocator *allocator,
                                                          tern_error *error);

/** Takes a reference, on any thread, and returns `geometry`. NULL is allowed. */
TERN_API tern_geometry *tern_geometry_retain(tern_geometry *geometry);

/** Drops a reference, and with the last frees the geometry. NULL is allowed. */
TERN_API void tern_geometry_release(tern_geometry *geometry);

/** How many references a geometry has. Zero for NULL. */
TERN_API size_t tern_geometry_references(const tern_geometry *geometry);

/** A geometry's arrays, which it owns, with indices and normals filled in. All zeros for NULL. */
TERN_API tern_geometry_desc tern_geometry_contents(const tern_geometry *geometry);

/** A primitive, centred on the origin, that fills a box of tern_mesh::size. */
typedef enum tern_mesh_shape {
    TERN_MESH_BOX,      /**< The default. */
    TERN_MESH_SPHERE,   /**< Its diameter is the size. */
    TERN_MESH_CAPSULE,  /**< Along y. Its height, caps included, is at least its width. */
    TERN_MESH_CYLINDER, /**< Along y. */
    TERN_MESH_PLANE,    /**< Flat in x and z, facing up. */
    TERN_MESH_CONE,     /**< Its tip is at +y. */
    TERN_MESH_QUAD,     /**< Flat in x and y, facing +z. */
} tern_mesh_shape;

/** The datum that gives an entity a form: a file if it names one, or else its geometry if it has
 * one, or else a primitive. Copies of an entity share it. */
typedef struct tern_mesh {
    tern_mesh_shape shape; /**< The primitive. */
    tern_vec3 size;        /**< A primitive's extent, or else a scale. Default: 1 each way. */
    /** A model, which the world's loader reads when it is drawn. Or a PNG or JPEG picture, which
     * gives a height field, from 0 where it is black to 1 where it is white. */
    char file[TERN_FILE_NAME_SIZE];
    uint32_t part; /**< Which of the file's meshes, from 1. Default: all as one. */
    /** The datum takes its own reference. Change it with tern_set(), not through a pointer. */
    tern_geometry *geometry;
    /** @cond */
    uint64_t loaded_;
    /** @endcond */
} tern_mesh;

/** Describes tern_mesh, as "mesh". */
TERN_API extern const tern_data_def tern_mesh_def;

/** Gives an entity a Mesh with a copy of these vertices. Fails as tern_geometry_create() and
 * tern_set() do. */
TERN_API tern_status tern_mesh_set_vertices(tern_world *world, tern_entity entity,
                                            const tern_geometry_desc *desc);

TERN_END_DECLS
#endif
