/* One glTF 2.0 file on its way to being a model.
 *
 * The reader remembers its first failure, and every function here then gives something harmless, so
 * callers look only before they index memory or loop for long. Sizes are counted against limits
 * before anything is allocated for them. The numbers that come out are the same on every platform.
 */
#ifndef TN_MEDIA_GLTF_H
#define TN_MEDIA_GLTF_H

#include "asset/details.h"
#include "base/array.h"
#include "media/joints.h"
#include "media/model.h"

#include <jansson.h>
#include <tern/bytes.h>

/* An index that a file leaves out. */
#define TN_GLTF_NONE SIZE_MAX

typedef struct tn_gltf_buffer {
    const uint8_t *data; /* NULL until it is needed. */
    size_t size;
    tern_bytes own;
} tn_gltf_buffer;

typedef struct tn_gltf_image {
    tern_image *image; /* NULL if it could not be read. */
    bool tried;
} tn_gltf_image;

/* What is known of each of the model's nodes. */
typedef struct tn_gltf_node {
    const json_t *source; /* NULL for the one above a scene's several roots. */
    tern_transform rest;  /* In the model's space. */
    bool animated;        /* A clip moves it or an ancestor. */
    uint8_t first_weight_joint;
    uint32_t morph_count; /* In the file, so it may be past TERN_MAX_MORPHS. */
} tn_gltf_node;

typedef struct tn_gltf_block {
    void *memory;
    size_t size;
} tn_gltf_block;

typedef struct tn_gltf {
    tern_model *model;
    const char *path;
    tn_model_sources *sources;
    tern_error failure;
    char place[TERN_NAME_SIZE]; /* What is being read, for messages. */
    uint64_t work, bytes_read, pixels;
    TN_ARRAY(tn_gltf_block) scratch;

    json_t *root;
    const uint8_t *binary; /* A GLB file's own buffer. */
    size_t binary_size;
    tn_gltf_buffer *buffers;
    tn_gltf_image *images;
    int32_t
        *model_nodes; /* For each of the file's nodes: the model's plus 1, or 0 if it has none. */
    tn_gltf_node *nodes;
    tn_joint_table joints;
} tn_gltf;

/* gltf_json.c: failures, memory, and checked reading of members. */

static inline bool tn_gltf_good(const tn_gltf *gltf)
{
    return gltf->failure.status == TERN_OK;
}

/* These return false. The first is for a fault in the file, and names the place. */
bool tn_gltf_fail(tn_gltf *gltf, const char *format, ...) TERN_PRINTF(2, 3);
bool tn_gltf_fail_with(tn_gltf *gltf, const tern_error *error);
bool tn_gltf_no_memory(tn_gltf *gltf);
void tn_gltf_enter(tn_gltf *gltf, const char *list, size_t index);

/* Counts vertices, indices or keys that are about to be read. False past the limit. */
bool tn_gltf_spend(tn_gltf *gltf, uint64_t items);

/* Zeroed memory that lasts until the scratch is cut back to a count that it had before. NULL after
 * any failure. */
void *tn_gltf_scratch(tn_gltf *gltf, size_t count, size_t size);
void tn_gltf_cut_scratch(tn_gltf *gltf, size_t count);

/* Each gives NULL, or the fallback, for a member that is left out, or whose object is NULL. */
const json_t *tn_gltf_object(tn_gltf *gltf, const json_t *object, const char *key);
const json_t *tn_gltf_array(tn_gltf *gltf, const json_t *object, const char *key);
const json_t *tn_gltf_extension(tn_gltf *gltf, const json_t *object, const char *name);
const char *tn_gltf_text(tn_gltf *gltf, const json_t *object, const char *key,
                         const char *fallback);
float tn_gltf_number(tn_gltf *gltf, const json_t *object, const char *key, float fallback);
size_t tn_gltf_whole(tn_gltf *gltf, const json_t *object, const char *key, size_t fallback);
/* A value of the member `key`, or 0 for NULL. */
float tn_gltf_float(tn_gltf *gltf, const json_t *value, const char *key);
/* Says whether the member is there. If not, `numbers` stay as they are. */
bool tn_gltf_numbers(tn_gltf *gltf, const json_t *object, const char *key, float *numbers,
                     size_t count);

/* One of the file's top lists, such as "nodes". */
const json_t *tn_gltf_list(tn_gltf *gltf, const char *list);
/* A value that is an index into such a list, and then the item there. */
size_t tn_gltf_index(tn_gltf *gltf, const json_t *value, const char *list);
const json_t *tn_gltf_item(tn_gltf *gltf, const json_t *value, const char *list);

/* gltf_data.c: buffers and accessors. */

/* Replaces `bytes` with what a "data:" URI holds, or else gives the path of the file that it names.
 */
bool tn_gltf_follow_uri(tn_gltf *gltf, const char *uri, tern_bytes *bytes, tern_file_path *path);

/* The bytes of the buffer view whose index is `value`. NULL on failure. */
const uint8_t *tn_gltf_view(tn_gltf *gltf, const json_t *value, size_t *size);

typedef struct tn_gltf_accessor {
    const uint8_t *data;
    size_t count; /* 0 if there is none, or on failure. */
    size_t stride, width;
    uint32_t component;
    bool normalized;
} tn_gltf_accessor;

/* The accessor whose index is `value`, which must have from `least` to `most` numbers an element.
 * One that is sparse is written out in scratch memory. */
tn_gltf_accessor tn_gltf_accessor_at(tn_gltf *gltf, const json_t *value, size_t least, size_t most);
/* Writes an element's `width` numbers. Integers up to 2^24 are exact. */
void tn_gltf_element(const tn_gltf_accessor *accessor, size_t index, float *numbers);

/* gltf_material.c */

typedef struct tn_gltf_look {
    tern_material material;
    tern_image *image; /* The reader holds the references, to the maps' too. */
    bool lacks_image;  /* It names one that could not be read. */
    tn_surface surface;
    size_t uv_set, second_uv_set; /* The second is TN_GLTF_NONE if no map uses one. */
    tn_uv_transform uv_transform; /* To apply to the first. */
} tn_gltf_look;

/* The material whose index is `value`, or the default one for NULL. */
tn_gltf_look tn_gltf_read_material(tn_gltf *gltf, const json_t *value);

/* gltf_mesh.c */

bool tn_gltf_has_triangles(tn_gltf *gltf, const json_t *primitive);
/* Fills in a part whose node is set: its look, its geometry, and whether it is skinned. */
void tn_gltf_read_primitive(tn_gltf *gltf, const json_t *primitive, tern_model_part *part);

/* gltf_clips.c */

void tn_gltf_mark_animated(tn_gltf *gltf);
/* Makes the model's rig, if any part has joints. */
void tn_gltf_read_rig(tn_gltf *gltf);

/* gltf_scene.c: the nodes, the parts and the rig. */

void tn_gltf_read_scene(tn_gltf *gltf);
/* The model's node for the file's whose index is `value`, or -1 if that is not in the scene. */
int32_t tn_gltf_node_at(tn_gltf *gltf, const json_t *value);
tern_transform tn_gltf_transform(const float matrix[16]);

#endif
