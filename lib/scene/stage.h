/* The stage: all that was drawn in the last tick, from which frames are built.
 *
 * It is a service and not state. It empties itself at the first use in each tick or redraw, and
 * render components fill it again: so nothing is left over after a destroy, a disable or a restore.
 * It holds references to the assets that it shows, since a frame may come after their data went. */
#ifndef TN_STAGE_H
#define TN_STAGE_H

#include "scene/array.h"
#include "scene/loader.h"
#include "scene/primitive.h"
#include "scene/rig.h"
#include <tern/draw_list.h>
#include <tern/particles.h>
#include <tern/render.h>

/* Where something was at the end of the tick before, and where it is now. */
typedef struct tn_motion {
    tern_transform before;
    tern_transform now;
} tn_motion;

/* The motion of the entity that was last drawn in a slot. */
typedef struct tn_track {
    tn_motion motion;
    uint32_t generation; /* The entity's, or 0 after a teleport. */
    uint32_t pass;
    uint32_t tick; /* The tick that would continue it. */
} tn_track;

/* How a skinned mesh stands at the end of the tick, and how much that changed in it. */
typedef struct tn_stance {
    tern_rig *rig;
    tn_moment playing;
    tn_moment fading;
    float fading_weight;
    float time_step;
    float weight_step;
} tn_stance;

/* What the items of one batch have in common. */
typedef struct tn_look {
    tern_geometry *geometry;
    tern_image *image;
    const tern_shader *shader; /* The datum, which tells looks apart. Frames read a copy. */
    uint32_t flags;            /* Of tern_batch_flag. */
    bool casts;
} tn_look;

typedef struct tn_group {
    tn_look look;
    tn_stance stance;     /* With a rig, the group has only one item. */
    uint32_t shader_copy; /* An index into the stage's, if the look has a shader. */
    uint32_t item_count;
} tn_group;

typedef struct tn_item {
    tern_instance instance;
    tern_transform before;
    uint32_t group;
    bool faces_camera;
} tn_item;

typedef struct tn_lamp {
    tern_light light;
    tn_motion motion;
} tn_lamp;

typedef struct tn_caption {
    tern_text text;
    tn_motion motion;
} tn_caption;

/* Its whole flight follows from these, so a tick does nothing to it. */
typedef struct tn_particle {
    double birth; /* In ticks. */
    float life;
    tern_vec3 origin;
    tern_vec3 velocity;
    tern_vec3 gravity;
    float drag;
    float size;
    float growth;
    tern_color color;
    tern_color end_color;
    bool glow;
} tn_particle;

typedef struct tn_stage {
    const tern_allocator *allocator;
    uint64_t pass; /* The tick or redraw that it is for. */
    TN_ARRAY(tn_item) items;
    TN_ARRAY(tn_group) groups;
    TN_ARRAY(uint32_t) group_table; /* Open addressing, by look: a group's index plus 1. */
    uint32_t last_group;            /* Neighbours usually look alike. */
    TN_ARRAY(tern_shader) shaders;
    TN_ARRAY(tn_lamp) lamps;
    TN_ARRAY(tn_caption) captions;
    TN_ARRAY(tern_line_end) line_ends;
    bool has_camera; /* If not, these two are still the last that there were, or zero. */
    tern_camera camera;
    tn_motion camera_motion;

    bool ended; /* The tick is over: what comes after these counts is for one frame. */
    size_t lasting_items;
    size_t lasting_line_ends;

    /* These outlast the tick. */
    TN_ARRAY(tn_track) tracks; /* By slot. */
    TN_ARRAY(tn_particle) particles;
    tern_random random;
    tn_primitives primitives;
    tn_loader loader;
} tn_stage;

/* The world's stage, emptied if a new tick has begun. NULL after reporting the error: without
 * memory, or in a parallel component. Takes a NULL world. */
tn_stage *tn_stage_of(tern_world *world);

/* Reports that the stage could not grow. */
tern_status tn_stage_fail_memory(tern_world *world);

/* How a readable entity has moved in this tick. */
tn_motion tn_stage_motion(tern_world *world, tn_stage *stage, tern_entity entity);

/* Makes a subtree's next motion a jump. */
void tn_stage_cut(tern_world *world, tern_entity root);

/* Something to draw. */
typedef struct tn_figure {
    tern_mesh_shape shape; /* If it has no geometry. */
    tern_vec3 size;
    tern_geometry *geometry;
    tern_image *image;
    const tern_material *material;
    const tern_shader *shader;
    const tn_stance *stance;
    tern_vec2 uv_offset;
    bool clamped;
    bool faces_camera;
} tn_figure;

/* Adds a figure, or reports why it cannot. */
void tn_stage_add(tern_world *world, tn_stage *stage, const tn_figure *figure,
                  const tn_motion *motion);

/* Takes off what was drawn between ticks, once a frame has shown it. */
void tn_stage_end_frame(tn_stage *stage);

#endif
