/* The data that cut a texture into frames and clips, and that place a sprite. */
#include "asset/asset.h"
#include "render/sprite.h"

#include <string.h>

static const tern_type clip_type = TERN_LAYOUT(
    tern_sprite_clip, "sprite_clip", TERN_FIELD(tern_sprite_clip, name),
    TERN_FIELD(tern_sprite_clip, first), TERN_FIELD(tern_sprite_clip, count),
    TERN_FIELD(tern_sprite_clip, rate, .initial = {10}), TERN_FIELD(tern_sprite_clip, once));

static const char *check_sheet(const void *value)
{
    const tern_sprite_sheet *sheet = value;
    for (size_t i = 0; i < TERN_MAX_SPRITE_CLIPS; i++)
        if (sheet->clips[i].first + sheet->clips[i].count > (int64_t)sheet->columns * sheet->rows)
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

const tern_data_def tern_sprite_atlas_def = {
    TERN_TYPE(tern_sprite_atlas, "sprite_atlas", TERN_LIST(tern_sprite_atlas, clips, &clip_type),
              TERN_FIELD(tern_sprite_atlas, margin), TERN_FIELD(tern_sprite_atlas, spacing)),
    .type.unlisted = TERN_UNLISTED(TERN_MEMBER(tern_sprite_atlas, reserved)),
    .type.gives_way = true,
    .shared = true,
};

const tern_data_def tern_sprite_style_def = {
    TERN_TYPE(tern_sprite_style, "sprite_style", TERN_FIELD(tern_sprite_style, frame),
              TERN_FIELD(tern_sprite_style, pivot), TERN_FIELD(tern_sprite_style, layer),
              TERN_FIELD(tern_sprite_style, flip_x), TERN_FIELD(tern_sprite_style, flip_y),
              TERN_FIELD(tern_sprite_style, y_sort)),
    .type.unlisted = TERN_UNLISTED(TERN_MEMBER(tern_sprite_style, reserved)),
    .type.gives_way = true,
};

/* The atlas's clips and then the sheet's, as one row. */
typedef struct clip_row {
    const tern_sprite_clip *listed, *fixed;
    size_t listed_count, count;
} clip_row;

static clip_row clips_of(tern_world *world, tern_entity entity)
{
    const tern_sprite_atlas *atlas = TERN_GET(world, entity, tern_sprite_atlas);
    const tern_sprite_sheet *sheet = TERN_GET(world, entity, tern_sprite_sheet);
    const size_t listed = atlas ? atlas->clips.count : 0;
    return (clip_row){atlas ? atlas->clips.items : NULL, sheet ? sheet->clips : NULL, listed,
                      listed + (sheet ? TERN_MAX_SPRITE_CLIPS : 0)};
}

static const tern_sprite_clip *clip_at(const clip_row *row, size_t index)
{
    return index < row->listed_count ? &row->listed[index] : &row->fixed[index - row->listed_count];
}

const tern_sprite_clip *tn_sprite_clip(tern_world *world, tern_entity entity, const char *name)
{
    const clip_row row = clips_of(world, entity);
    for (size_t i = 0; i < row.count; i++)
        if (!name[0] || strncmp(name, clip_at(&row, i)->name, TERN_CLIP_NAME_SIZE) == 0)
            return clip_at(&row, i);
    return NULL;
}

void tn_sprite_require_clip(tern_world *world, tern_entity entity, const char *name)
{
    if (tn_sprite_clip(world, entity, name))
        return;
    const clip_row row = clips_of(world, entity);
    tn_spelling spelling = {.typed = name};
    for (size_t i = 0; i < row.count; i++)
        if (clip_at(&row, i)->name[0] && memchr(clip_at(&row, i)->name, '\0', TERN_CLIP_NAME_SIZE))
            tn_spelling_offer(&spelling, clip_at(&row, i)->name);
    if (spelling.offered_length)
        tn_report_unknown(world, "clip", &spelling);
}
