/* Sprite sheets, and the render component that draws a frame of one. */
#include "render/queue.h"
#include <tern/sprite.h>

/* Keeps a tick that ends exactly on a frame's boundary from rounding to the frame before. */
#define FRAME_MARGIN 1e-4

static const tern_type clip_type = TERN_LAYOUT(
    tern_sprite_clip, "sprite_clip", TERN_FIELD(tern_sprite_clip, name),
    TERN_FIELD(tern_sprite_clip, first), TERN_FIELD(tern_sprite_clip, count),
    TERN_FIELD(tern_sprite_clip, rate, .initial = {10}), TERN_FIELD(tern_sprite_clip, once));

static const char *check_sheet(const void *value)
{
    const tern_sprite_sheet *sheet = value;
    for (size_t i = 0; i < TERN_MAX_SPRITE_CLIPS; i++)
        if (sheet->clips[i].first + sheet->clips[i].count > (long)sheet->columns * sheet->rows)
            return "a clip runs past the sheet's last frame";
    return NULL;
}

const tern_data_def tern_sprite_sheet_def = {
    TERN_TYPE(tern_sprite_sheet, "sprite_sheet",
              TERN_FIELD(tern_sprite_sheet, columns, .initial = {1}),
              TERN_FIELD(tern_sprite_sheet, rows, .initial = {1}),
              TERN_STRUCT_ARRAY(tern_sprite_sheet, clips, &clip_type)),
    .type.hooks = &(const tern_hooks){.check = check_sheet},
    .shared = true,
};

static uint32_t frame_of_clip(const tern_sprite_clip *clip, double time)
{
    double frames = floor(time * clip->rate + FRAME_MARGIN);
    if (clip->count == 0)
        return clip->first;
    if (!clip->once)
        frames -= clip->count * floor(frames / clip->count);
    return clip->first + (uint32_t)tern_clamp((float)frames, 0, clip->count - 1);
}

static uint32_t frame_at(const tern_sprite_sheet *sheet, const tern_playhead *playhead)
{
    for (size_t i = 0; i < TERN_MAX_SPRITE_CLIPS; i++)
        if (!playhead->clip[0] ||
            strncmp(playhead->clip, sheet->clips[i].name, TERN_CLIP_NAME_SIZE) == 0)
            return frame_of_clip(&sheet->clips[i], playhead->time);
    return 0;
}

static void draw_frame(const tern_step *step, tn_render_queue *queue, const tern_sprite *sprite,
                       uint32_t frame)
{
    const tern_sprite_sheet *sheet = TERN_READ(step, tern_sprite_sheet);
    uint32_t columns = sheet->columns ? sheet->columns : 1;
    uint32_t row = frame / columns;
    tern_material material = *TERN_READ(step, tern_material);
    material.unlit = material.transparent = material.two_sided = true;
    material.tiling = tern_vec2_make(1 / (float)columns, 1 / tern_max(sheet->rows, 1));
    bool flat = sprite->facing == TERN_SPRITE_FLAT;
    tn_drawable drawable = {
        .shape = flat ? TERN_MESH_PLANE : TERN_MESH_QUAD,
        .size = {sprite->size.x, flat ? 1 : sprite->size.y, flat ? sprite->size.y : 1},
        .image = tn_load_texture(step->world, TERN_READ(step, tern_texture)),
        .material = &material,
        .uv_offset = {(float)(frame % columns) * material.tiling.x, (float)row * material.tiling.y},
        .clamped = true,
        .faces_camera = sprite->facing == TERN_SPRITE_CAMERA,
    };
    /* Turning to the camera keeps only the lengths of the axes, so the texture does the flipping.
     */
    if (drawable.faces_camera && sprite->size.x < 0) {
        drawable.uv_offset.x += material.tiling.x;
        material.tiling.x *= -1;
    }
    if (drawable.faces_camera && sprite->size.y < 0) {
        drawable.uv_offset.y += material.tiling.y;
        material.tiling.y *= -1;
    }
    tn_motion motion = tn_motion_of(step->world, step->entity);
    tn_queue_add(queue, &drawable, &motion);
}

static void draw_sprite(const tern_step *step, void *state)
{
    tern_sprite *sprite = state;
    const tern_animation *animation = TERN_READ(step, tern_animation);
    tern_playhead playhead = sprite->playing;
    if (!tn_playhead_follows(&playhead, animation))
        playhead = tn_playhead_start(animation);
    playhead.time += animation->speed * step->dt;
    if (step->dt > 0)
        sprite->playing = playhead;
    tn_render_queue *queue = tn_queue_of(step->world);
    if (queue)
        draw_frame(step, queue, sprite, frame_at(TERN_READ(step, tern_sprite_sheet), &playhead));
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
