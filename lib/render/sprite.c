/* The render component that draws a frame of a sheet. */
#include "render/sprite.h"

#include "render/queue.h"

#include <tern/tree.h>

/* Keeps a tick that ends exactly on a frame's boundary from rounding to the frame before. */
#define FRAME_MARGIN 1e-4

static uint32_t frame_of_clip(const tern_sprite_clip *clip, double time, bool once)
{
    if (!clip || clip->count == 0)
        return clip ? clip->first : 0;
    double frames = floor(time * clip->rate + FRAME_MARGIN);
    if (!clip->once && !once)
        frames -= clip->count * floor(frames / clip->count);
    return clip->first + (uint32_t)tern_clamp((float)frames, 0, clip->count - 1);
}

/* One axis of a frame in its texture, as a start and a length from 0 to 1. */
static tern_vec2 span_of(uint32_t index, uint32_t count, const tern_sprite_atlas *atlas,
                         uint32_t pixels)
{
    const float margin = atlas && pixels ? (float)atlas->margin / (float)pixels : 0;
    const float gap = atlas && pixels ? (float)atlas->spacing / (float)pixels : 0;
    const float pitch = (1 - 2 * margin + gap) / (float)count;
    return tern_vec2_make(margin + (float)index * pitch, pitch - gap);
}

/* Whether the scales of an entity and its ancestors mirror each axis, as -1 or 1. */
static tern_vec2 mirroring_of(tern_world *world, tern_entity entity)
{
    tern_vec2 sign = {1, 1};
    for (; !TERN_IS_NULL(entity); entity = tern_entity_parent(world, entity)) {
        const tern_matrix *matrix = TERN_GET(world, entity, tern_matrix);
        sign.x *= matrix && matrix->scale.x < 0 ? -1 : 1;
        sign.y *= matrix && matrix->scale.y < 0 ? -1 : 1;
    }
    return sign;
}

static tern_vec2 flipped_if(bool flip, tern_vec2 span)
{
    return flip ? tern_vec2_make(span.x + span.y, -span.y) : span;
}

static void draw_frame(const tern_step *step, tn_render_queue *queue, const tern_sprite *sprite,
                       uint32_t frame)
{
    static const tern_sprite_style plain;
    tern_world *world = step->world;
    const tern_sprite_sheet *sheet = TERN_READ(step, tern_sprite_sheet);
    const tern_sprite_atlas *atlas = TERN_GET(world, step->entity, tern_sprite_atlas);
    const tern_sprite_style *given = TERN_GET(world, step->entity, tern_sprite_style);
    const tern_sprite_style *style = given ? given : &plain;
    const bool flat = sprite->facing == TERN_SPRITE_FLAT,
               turns = sprite->facing == TERN_SPRITE_CAMERA;
    const uint32_t columns = sheet->columns ? sheet->columns : 1,
                   rows = sheet->rows ? sheet->rows : 1;
    tern_image *feed = tn_feed_image(&queue->cameras, world, step->entity);
    tern_image *image = feed ? feed : tn_load_texture(world, TERN_READ(step, tern_texture));
    const tern_image_desc size = tern_image_contents(image);
    frame = (frame + style->frame) % (columns * rows);

    /* Turning to the camera keeps only the lengths of the axes, so the texture does the flipping.
     */
    const tern_vec2 sign = turns ? mirroring_of(world, step->entity) : tern_vec2_make(1, 1);
    const bool flip_x = style->flip_x != (turns && sign.x * sprite->size.x < 0);
    const bool flip_y = style->flip_y != (turns && sign.y * sprite->size.y < 0);
    const tern_vec2 across =
        flipped_if(flip_x, span_of(frame % columns, columns, atlas, size.width));
    const tern_vec2 down = flipped_if(flip_y, span_of(frame / columns, rows, atlas, size.height));
    tern_material material = *TERN_READ(step, tern_material);
    material.unlit = material.transparent = material.two_sided = true;
    material.tiling = tern_vec2_make(across.y, down.y);
    tn_drawable drawable = {
        .shape = flat ? TERN_MESH_PLANE : TERN_MESH_QUAD,
        .size = {sprite->size.x, flat ? 1 : sprite->size.y, flat ? sprite->size.y : 1},
        .image = image,
        .material = &material,
        .uv_offset = {across.x, down.x},
        .flags = (tn_sampling_flags(TERN_GET(world, step->entity, tern_sampling)) &
                  ~(uint32_t)TERN_BATCH_REPEATED) |
                 TERN_BATCH_CLAMPED | (columns * rows > 1 || atlas ? TERN_BATCH_FRAMED : 0),
        .sprite = {true,
                   style->y_sort,
                   style->layer,
                   {flip_x ? -style->pivot.x : style->pivot.x,
                    flip_y ? -style->pivot.y : style->pivot.y}},
        .layers = tn_layers_of(world, step->entity),
        .faces_camera = turns,
    };
    tn_motion motion = tn_motion_of(world, step->entity);
    tn_queue_add(queue, &drawable, &motion);
}

static void draw_sprite(const tern_step *step, void *state)
{
    tern_world *world = step->world;
    tern_sprite *sprite = state;
    const tern_animation *animation = TERN_READ(step, tern_animation);
    tern_playhead playhead = sprite->playing;
    if (!tn_playhead_follows(&playhead, animation)) {
        playhead = tn_playhead_start(animation);
        tn_sprite_require_clip(world, step->entity, playhead.clip);
    }
    playhead.time += animation->speed * step->dt;
    if (step->dt > 0)
        sprite->playing = playhead;
    tn_render_queue *queue = tn_queue_of(world);
    if (!queue)
        return;
    const tern_playback *playback = TERN_GET(world, step->entity, tern_playback);
    const tern_clip_layer *layer = !playback                         ? NULL
                                   : playback->upper.playing.clip[0] ? &playback->upper
                                                                     : &playback->base;
    if (layer)
        playhead = layer->playing;
    draw_frame(step, queue, sprite,
               frame_of_clip(tn_sprite_clip(world, step->entity, playhead.clip), playhead.time,
                             layer && layer->once));
}

const tern_component_def tern_sprite_def = {
    TERN_TYPE(tern_sprite, "sprite",
              TERN_FIELD(tern_sprite, size, .initial = {1, 1}, .unit = TERN_UNIT_METERS),
              TERN_FIELD(tern_sprite, facing, .names = TERN_NAMES("camera", "upright", "flat")),
              TERN_STRUCT(tern_sprite, playing, &tn_playhead_type)),
    .needs = {TERN_READS(tern_matrix), TERN_READS(tern_texture), TERN_READS(tern_material),
              TERN_READS(tern_sprite_sheet), TERN_READS(tern_animation)},
    .render = true,
    .update = draw_sprite,
};
