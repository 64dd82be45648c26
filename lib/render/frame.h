/* A frame: the render queue as one camera sees it at one moment, and the steps that build it. */
#ifndef TN_RENDER_FRAME_H
#define TN_RENDER_FRAME_H

#include "render/queue.h"
#include "render/view.h"

/* Where a group's instances go in this frame. Those that are seen fill its range from the start,
 * and those that only cast shadows from the end: so one upload serves both passes. */
typedef struct tn_range {
    tern_batch batch; /* Counts those that are seen. */
    uint32_t unseen;
    tn_bounds bounds; /* Of its geometry, as posed. */
} tn_range;

/* A see-through instance that is waiting to be sorted. */
typedef struct tn_layer {
    tern_instance instance;
    const tern_batch *kind; /* Its `count` is 0. */
    int16_t rank;           /* A sprite's layer, which counts for more than its distance. */
    bool backdrop;          /* It is behind all else of its rank, in the order of adding. */
    bool y_sort;            /* It is in front of all else of its rank, and sorted by `height`. */
    float height;           /* Of a sprite's pivot, up the screen. */
} tn_layer;

/* A skinned instance that is waiting to be sorted. */
typedef struct tn_posed {
    const tn_batch_key *key;
    const tn_range *range;
    tern_instance instance;
} tn_posed;

/* The box, in a directional light's space, around what casts its shadows. */
typedef struct tn_shadow_fit {
    tern_transform to_light;
    tn_frustum reach; /* Nothing outside this casts a shadow that matters. */
    tern_view view;   /* From the light, and as wide as `reach`. */
    tern_vec3 low;
    tern_vec3 high;
} tn_shadow_fit;

typedef struct tn_frame {
    tern_draw_list list;
    struct tn_frame *next;    /* Memory for the next camera's, or NULL. */
    tern_draw_list_desc desc; /* Its `screen` is the size of the list's area. */
    tern_world *world;
    tn_render_queue *queue;
    uint32_t mask; /* The tern_draw_layers that it shows. */
    tn_frustum frustum;
    float pixel_size; /* Metres in a pixel of the screen, if the camera is pixel-perfect, or 0. */
    bool shadowed;    /* The first light casts shadows. */
    bool has_sky;
    tn_shadow_fit shadow;
    tern_batch particle_kind;
    tern_batch letter_kind;
    TN_ARRAY(tn_range) ranges; /* By group. */
    TN_ARRAY(tern_instance) instances;
    TN_ARRAY(tern_batch) batches;
    TN_ARRAY(tern_batch) casters;
    TN_ARRAY(tern_transform) joints;
    TN_ARRAY(tn_posed) posed;
    TN_ARRAY(uint32_t) first_joints; /* By instance. */
    TN_ARRAY(tn_layer) layers;
    TN_ARRAY(uint64_t) order; /* Sort keys for the layers, and as many again to sort them in. */
} tn_frame;

/* Fills in the list of a frame that knows its place. `camera` is NULL for the default. False
 * without memory. */
bool tn_frame_build(tn_frame *frame, const tn_queued_camera *camera);

/* Frees its arrays. */
void tn_frame_free(tern_world *world, tn_frame *frame);

/* An axis between two ticks. It keeps its length, so that what turns does not shrink. */
static inline tern_vec3 tn_axis_between(tern_vec3 now, tern_vec3 before, float lag)
{
    tern_vec3 axis = tern_vec3_lerp(now, before, lag);
    float square = tern_vec3_dot(axis, axis);
    float wanted = tern_lerp(tern_vec3_length(now), tern_vec3_length(before), lag);
    return square > 0 ? tern_vec3_scale(axis, wanted / tern_sqrt(square)) : now;
}

/* Takes a transform `lag` of the way back to where it was a tick before. */
static inline void tn_transform_rewind(tern_transform *now, const tern_transform *before, float lag)
{
    if (lag == 0)
        return;
    now->position = tern_vec3_lerp(now->position, before->position, lag);
    if (memcmp(now, before, offsetof(tern_transform, position)) == 0)
        return;
    now->x = tn_axis_between(now->x, before->x, lag);
    now->y = tn_axis_between(now->y, before->y, lag);
    now->z = tn_axis_between(now->z, before->z, lag);
}

static inline tern_transform tn_frame_pose(const tn_frame *frame, const tn_motion *motion)
{
    tern_transform pose = motion->now;
    tn_transform_rewind(&pose, &motion->before, frame->desc.lag);
    return pose;
}

/* The same position and scale, square to the camera. */
tern_transform tn_frame_facing(const tn_frame *frame, tern_transform pose);

/* Lists a solid batch if any of it is seen, and as a caster with all `total` of its instances. */
void tn_frame_list_batch(tn_frame *frame, tern_batch batch, uint32_t total, bool casts);

/* Sets the list's sky and fog, once it has its view. */
void tn_frame_set_sky(tn_frame *frame);

/* How many joints the queue's poses take. */
size_t tn_frame_count_joints(const tn_render_queue *queue);

/* Gives the range of a skinned group, in their order, its joints and its bounds. */
void tn_frame_pose_group(tn_frame *frame, size_t index);

/* Picks the lights, and sets out where shadows may come from. */
void tn_frame_light(tn_frame *frame);

/* Notes the box around a caster. */
void tn_frame_cast(tn_frame *frame, const tn_bounds *box);

/* Aims the shadow map at the casters that were noted. */
void tn_frame_fit_shadow(tn_frame *frame);

/* Each of these returns false without memory. */
bool tn_frame_add_layer(tn_frame *frame, const tern_instance *instance, const tern_batch *kind,
                        int16_t rank);
/* Takes the one instance of a skinned group out of its range. */
bool tn_frame_set_posed_aside(tn_frame *frame, size_t index);
/* Appends those to the instances, in as few batches as can be. */
bool tn_frame_merge_posed(tn_frame *frame);
bool tn_frame_add_tiles(tn_frame *frame);
bool tn_frame_add_particles(tn_frame *frame);
bool tn_frame_add_texts(tn_frame *frame);
/* Sorts the layers from the back, and appends them to the instances and the batches. */
bool tn_frame_sort_layers(tn_frame *frame);

#endif
