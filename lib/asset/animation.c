/* The data that choose and follow clips. */
#include "asset/pose.h"
#include "base/text.h"

#include <string.h>
#include <tern/tree.h>

#define ANIMATION_FIELDS                                                                 \
    TERN_FIELD(tern_animation, clip), TERN_FIELD(tern_animation, speed, .initial = {1}), \
        TERN_FIELD(tern_animation, fade, .initial = {0.2}, .unit = TERN_UNIT_SECONDS)

const tern_data_def tern_animation_def = {TERN_TYPE(tern_animation, "animation", ANIMATION_FIELDS)};

const tern_data_def tern_upper_animation_def = {
    TERN_TYPE(tern_animation, "upper_animation", ANIMATION_FIELDS),
    .type.gives_way = true,
};

const tern_data_def tern_morph_def = {
    TERN_TYPE(tern_morph, "morph", TERN_ARRAY(tern_morph, weights)),
    .type.gives_way = true,
};

const tern_type tn_playhead_type =
    TERN_LAYOUT(tern_playhead, "playhead", TERN_FIELD(tern_playhead, clip),
                TERN_FIELD(tern_playhead, time, .unit = TERN_UNIT_SECONDS));

static const tern_type layer_type = TERN_LAYOUT(
    tern_clip_layer, "clip_layer", TERN_STRUCT(tern_clip_layer, playing, &tn_playhead_type),
    TERN_STRUCT(tern_clip_layer, fading, &tn_playhead_type),
    TERN_FIELD(tern_clip_layer, fading_weight), TERN_FIELD(tern_clip_layer, time_step),
    TERN_FIELD(tern_clip_layer, weight_step), TERN_FIELD(tern_clip_layer, once),
    TERN_FIELD(tern_clip_layer, fading_once), TERN_FIELD(tern_clip_layer, ended));

const tern_data_def tern_playback_def = {
    TERN_TYPE(tern_playback, "playback", TERN_STRUCT(tern_playback, base, &layer_type),
              TERN_STRUCT(tern_playback, upper, &layer_type),
              TERN_FIELD(tern_playback, upper_joint)),
    .type.gives_way = true,
};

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

/* Of two clips that show, the stronger one fades out. A looping one that is asked for again while
 * it fades goes on from where it is. */
bool tn_layer_follow(tern_clip_layer *layer, const tern_animation *animation)
{
    if (tn_playhead_follows(&layer->playing, animation))
        return false;
    const tern_clip_layer was = *layer;
    const bool comes_back = was.fading_weight > 0 && tn_playhead_follows(&was.fading, animation);
    const bool has_played = was.playing.time != 0 || was.fading_weight > 0;
    if (comes_back || was.fading_weight <= 0.5F) {
        layer->fading = was.playing;
        layer->fading_once = was.once;
    }
    layer->playing = comes_back && !was.fading_once ? was.fading : tn_playhead_start(animation);
    layer->fading_weight = comes_back                          ? 1 - was.fading_weight
                           : has_played && animation->fade > 0 ? 1
                                                               : 0;
    layer->once = layer->ended = false;
    return true;
}

void tn_layer_advance(tern_clip_layer *layer, const tern_animation *animation, float dt)
{
    layer->time_step = animation->speed * dt;
    layer->weight_step =
        tern_min(animation->fade > 0 ? dt / animation->fade : 1, layer->fading_weight);
    layer->playing.time += layer->time_step;
    layer->fading.time += layer->time_step;
    layer->fading_weight -= layer->weight_step;
}

/* An animator shares its entity's animation with the model that it moves. */
const tern_playback *tn_playback_of(tern_world *world, tern_entity entity)
{
    const tern_animation *animation = TERN_GET(world, entity, tern_animation);
    for (; !TERN_IS_NULL(entity); entity = tern_entity_parent(world, entity)) {
        const tern_playback *playback = TERN_GET(world, entity, tern_playback);
        if (playback)
            return TERN_GET(world, entity, tern_animation) == animation ? playback : NULL;
    }
    return NULL;
}
