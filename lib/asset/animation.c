#include "asset/rig.h"
#include "base/text.h"

#include <string.h>

const tern_data_def tern_animation_def = {
    TERN_TYPE(tern_animation, "animation", TERN_FIELD(tern_animation, clip),
              TERN_FIELD(tern_animation, speed, .initial = {1}),
              TERN_FIELD(tern_animation, fade, .initial = {0.2}, .unit = TERN_UNIT_SECONDS)),
};

const tern_type tn_playhead_type =
    TERN_LAYOUT(tern_playhead, "playhead", TERN_FIELD(tern_playhead, clip),
                TERN_FIELD(tern_playhead, time, .unit = TERN_UNIT_SECONDS));

tern_status tern_animation_play(tern_animation *animation, const char *clip)
{
    if (!animation || !clip || strlen(clip) >= sizeof animation->clip)
        return TERN_ERROR_ARGUMENT;
    memmove(animation->clip, clip, strlen(clip) + 1);
    return TERN_OK;
}

bool tn_playhead_follows(const tern_playhead *playhead, const tern_animation *animation)
{
    return strncmp(playhead->clip, animation->clip, TERN_CLIP_NAME_SIZE - 1) == 0;
}

tern_playhead tn_playhead_start(const tern_animation *animation)
{
    tern_playhead start = {0};
    memcpy(start.clip, animation->clip, tn_text_length(animation->clip, TERN_CLIP_NAME_SIZE - 1));
    return start;
}
