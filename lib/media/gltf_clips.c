/* Reading glTF: animations, as the clips of a rig.
 *
 * A rig has whole poses with straight lines between them, where a file has a track for each of
 * position, rotation and scale. So a joint gets a key wherever any of its tracks has one. A step is
 * two keys at one time, and a cubic curve is cut into pieces that stay within a tolerance of it. */
#include "base/floats.h"
#include "base/sort.h"
#include "media/gltf.h"

/* In metres or radians, or as a share of a curve that is longer than 1. */
static const float curve_tolerance = 2.5e-4f;

enum {
    MOST_PIECES = 64,
    MOST_CLIPS = 4096
};

typedef enum interpolation {
    LINEAR,
    STEP,
    CUBIC
} interpolation;

typedef enum path {
    POSITION,
    ROTATION,
    SCALE,
    PATH_COUNT,
    WEIGHTS = PATH_COUNT,
    OTHER_PATH
} path;

/* Where a cubic key keeps each. Others have only a value. */
typedef enum key_part {
    IN_TANGENT,
    VALUE,
    OUT_TANGENT
} key_part;

typedef struct track {
    tn_gltf_accessor times, values; /* No times if the joint has no such track. */
    interpolation interpolation;
    size_t morph_count, first_morph; /* For weights, which are one to an element. */
} track;

typedef struct vector {
    float v[4];
} vector;

typedef struct clip_reader {
    tn_gltf *gltf;
    TN_ARRAY(float) times;
    TN_ARRAY(tern_pose_key) keys;
    track tracks[TERN_MAX_JOINTS][PATH_COUNT];
} clip_reader;

static path path_of(tn_gltf *gltf, const json_t *target)
{
    static const char *const names[] = {"translation", "rotation", "scale", "weights"};
    const char *name = tn_gltf_text(gltf, target, "path", "");
    path found = POSITION;
    while (found < OTHER_PATH && strcmp(name, names[found]) != 0)
        found++;
    return found;
}

void tn_gltf_mark_animated(tn_gltf *gltf)
{
    const json_t *animations = tn_gltf_list(gltf, "animations");
    for (size_t a = 0; a < json_array_size(animations); a++) {
        tn_gltf_enter(gltf, "animations", a);
        const json_t *channels = tn_gltf_array(gltf, json_array_get(animations, a), "channels");
        for (size_t c = 0; c < json_array_size(channels); c++) {
            const json_t *target = tn_gltf_object(gltf, json_array_get(channels, c), "target");
            int32_t node = tn_gltf_node_at(gltf, json_object_get(target, "node"));
            if (node >= 0 && path_of(gltf, target) < PATH_COUNT)
                gltf->nodes[node].animated = true;
        }
    }
    for (size_t i = 1; i < gltf->model->node_count; i++)
        gltf->nodes[i].animated |= gltf->nodes[gltf->model->nodes[i].parent].animated;
}

static float time_at(const track *t, size_t key)
{
    float time;
    tn_gltf_element(&t->times, key, &time);
    return tern_max(time, 0);
}

static vector value_at(const track *t, size_t key, key_part part)
{
    vector value = {0};
    size_t element = t->interpolation == CUBIC ? 3 * key + part : key;
    if (!t->morph_count)
        tn_gltf_element(&t->values, element, value.v);
    for (size_t i = 0; i < TN_WEIGHTS_PER_JOINT && t->first_morph + i < t->morph_count; i++)
        tn_gltf_element(&t->values, element * t->morph_count + t->first_morph + i, &value.v[i]);
    return value;
}

/* A cubic piece, as the coefficients of 1, s, s squared and s cubed. */
static void curve_after(const track *t, size_t key, vector c[4])
{
    const float span = time_at(t, key + 1) - time_at(t, key);
    const vector from = value_at(t, key, VALUE), leaving = value_at(t, key, OUT_TANGENT);
    const vector to = value_at(t, key + 1, VALUE), arriving = value_at(t, key + 1, IN_TANGENT);
    for (size_t i = 0; i < TERN_COUNT(from.v); i++) {
        float start = leaving.v[i] * span, end = arriving.v[i] * span, rise = to.v[i] - from.v[i];
        c[0].v[i] = from.v[i];
        c[1].v[i] = start;
        c[2].v[i] = 3 * rise - 2 * start - end;
        c[3].v[i] = start + end - 2 * rise;
    }
}

/* A chord strays from a curve by an eighth of its second derivative, at most. */
static size_t pieces_after(const track *t, size_t key)
{
    if (t->interpolation != CUBIC || key + 1 == t->times.count)
        return 1;
    vector c[4];
    float bend = 0, length = 1;
    curve_after(t, key, c);
    for (size_t i = 0; i < TERN_COUNT(c->v); i++) {
        bend = tern_max(bend, tern_max(fabsf(2 * c[2].v[i]), fabsf(2 * c[2].v[i] + 6 * c[3].v[i])));
        length = tern_max(length, fabsf(c[1].v[i] + c[2].v[i] + c[3].v[i]));
    }
    float pieces = ceilf(tern_sqrt(bend / (8 * curve_tolerance * length)));
    return pieces >= 1 ? (size_t)tern_min(pieces, MOST_PIECES) : 1;
}

static tern_quat quat_of(vector q)
{
    return tern_quat_normalize(tern_quat_make(q.v[0], q.v[1], q.v[2], q.v[3]));
}

static vector between(const track *t, size_t key, float s, bool turns)
{
    vector from = value_at(t, key, VALUE), to = value_at(t, key + 1, VALUE), c[4];
    if (t->interpolation == STEP || s == 0)
        return from;
    if (s == 1)
        return to;
    if (t->interpolation == LINEAR && turns) {
        tern_quat q = tern_quat_slerp(quat_of(from), quat_of(to), s);
        return (vector){{q.x, q.y, q.z, q.w}};
    }
    if (t->interpolation == CUBIC)
        curve_after(t, key, c);
    for (size_t i = 0; i < TERN_COUNT(from.v); i++)
        from.v[i] = t->interpolation == LINEAR
                        ? tern_lerp(from.v[i], to.v[i], s)
                        : c[0].v[i] + s * (c[1].v[i] + s * (c[2].v[i] + s * c[3].v[i]));
    return from;
}

/* A track's value at a time, or `just_before` it. */
static vector sample(const track *t, float time, bool just_before, bool turns)
{
    size_t passed = 0;
    for (size_t end = t->times.count; passed < end;) {
        size_t middle = (passed + end) / 2;
        float at = time_at(t, middle);
        if (just_before ? at < time : at <= time)
            passed = middle + 1;
        else
            end = middle;
    }
    if (passed == 0 || passed == t->times.count)
        return value_at(t, passed ? passed - 1 : 0, VALUE);
    const float from = time_at(t, passed - 1);
    return between(t, passed - 1, (time - from) / (time_at(t, passed) - from), turns);
}

static tern_matrix pose_at(const track tracks[PATH_COUNT], tern_matrix pose, float time,
                           bool just_before)
{
    for (path p = POSITION; p < PATH_COUNT; p++) {
        if (!tracks[p].times.count)
            continue;
        vector value = sample(&tracks[p], time, just_before, p == ROTATION);
        if (p == ROTATION)
            pose.rotation = quat_of(value);
        else
            *(p == POSITION ? &pose.position : &pose.scale) =
                tern_vec3_make(value.v[0], value.v[1], value.v[2]);
    }
    return pose;
}

static bool add_key(clip_reader *reader, tern_pose_key key)
{
    tern_error error;
    if (reader->keys.count == TERN_MAX_KEYS) {
        tern_error_set(&error, TERN_ERROR_LIMIT, "its clips have more than %d keys", TERN_MAX_KEYS);
        return tn_gltf_fail_with(reader->gltf, &error);
    }
    tern_pose_key *room = TN_ARRAY_PUSH(&reader->gltf->model->allocator, reader->keys);
    if (room)
        *room = key;
    return room || tn_gltf_no_memory(reader->gltf);
}

static bool add_times(clip_reader *reader, const track *t)
{
    for (size_t key = 0; key < t->times.count; key++) {
        const size_t pieces = pieces_after(t, key);
        /* A key costs far more than a vertex. */
        if (!tn_gltf_spend(reader->gltf, 4 * pieces))
            return false;
        if (!TN_ARRAY_RESERVE(&reader->gltf->model->allocator, reader->times,
                              reader->times.count + pieces))
            return tn_gltf_no_memory(reader->gltf);
        const float from = time_at(t, key), span = pieces > 1 ? time_at(t, key + 1) - from : 0;
        for (size_t i = 0; i < pieces; i++)
            reader->times.items[reader->times.count++] = from + span * ((float)i / (float)pieces);
    }
    return true;
}

static bool is_earlier(const void *a, const void *b)
{
    return *(const float *)a < *(const float *)b;
}

static bool poses_differ(tern_matrix a, tern_matrix b)
{
    return tern_vec3_distance(a.position, b.position) != 0 ||
           tern_vec3_distance(a.scale, b.scale) != 0 || a.rotation.x != b.rotation.x ||
           a.rotation.y != b.rotation.y || a.rotation.z != b.rotation.z ||
           a.rotation.w != b.rotation.w;
}

static void add_joint_keys(clip_reader *reader, uint32_t joint)
{
    const track *tracks = reader->tracks[joint];
    const tern_matrix rest = reader->gltf->joints.joints[joint].rest;
    reader->times.count = 0;
    for (path p = POSITION; p < PATH_COUNT; p++)
        if (!add_times(reader, &tracks[p]))
            return;
    const float *times = reader->times.items;
    tn_sort(reader->times.items, reader->times.count, sizeof *times, is_earlier);
    for (size_t i = 0; i < reader->times.count && tn_gltf_good(reader->gltf); i++) {
        if (i > 0 && times[i] == times[i - 1])
            continue;
        const tern_matrix before = pose_at(tracks, rest, times[i], true);
        const tern_matrix now = pose_at(tracks, rest, times[i], false);
        if (i > 0 && poses_differ(before, now))
            add_key(reader, (tern_pose_key){joint, times[i], tn_keeping_zero_scale(before)});
        add_key(reader, (tern_pose_key){joint, times[i], tn_keeping_zero_scale(now)});
    }
}

static bool times_are_in_order(tn_gltf *gltf, const track *t)
{
    float latest = -INFINITY;
    for (size_t key = 0; key < t->times.count; key++) {
        float time;
        tn_gltf_element(&t->times, key, &time);
        if (!isfinite(time) || time < latest)
            return tn_gltf_fail(gltf, "a sampler's times go backwards, or are not finite");
        latest = time;
    }
    return true;
}

/* It has no times after a failure. */
static track read_track(tn_gltf *gltf, const json_t *sampler, path p, size_t morph_count)
{
    const char *how = tn_gltf_text(gltf, sampler, "interpolation", "LINEAR");
    const size_t width = p == WEIGHTS ? 1 : p == ROTATION ? 4 : 3;
    track t = {tn_gltf_accessor_at(gltf, json_object_get(sampler, "input"), 1, 1),
               tn_gltf_accessor_at(gltf, json_object_get(sampler, "output"), width, width),
               !strcmp(how, "STEP")          ? STEP
               : !strcmp(how, "CUBICSPLINE") ? CUBIC
                                             : LINEAR,
               p == WEIGHTS ? morph_count : 0};
    const uint64_t needed = (uint64_t)t.times.count * (t.interpolation == CUBIC ? 3 : 1) *
                            (t.morph_count ? t.morph_count : 1);
    if (!sampler || t.values.count < needed)
        tn_gltf_fail(gltf, "a channel has no sampler, or fewer values than times");
    return tn_gltf_spend(gltf, t.times.count) && times_are_in_order(gltf, &t) ? t : (track){0};
}

/* Gives the time of its last key, even if it moves no joint. */
static float read_channel(clip_reader *reader, const json_t *channel, const json_t *samplers)
{
    tn_gltf *gltf = reader->gltf;
    const json_t *target = tn_gltf_object(gltf, channel, "target");
    const int32_t index = tn_gltf_node_at(gltf, json_object_get(target, "node"));
    const path p = path_of(gltf, target);
    if (index < 0 || p == OTHER_PATH)
        return 0;
    const tn_gltf_node *node = &gltf->nodes[index];
    track t = read_track(
        gltf, json_array_get(samplers, tn_gltf_whole(gltf, channel, "sampler", TN_GLTF_NONE)), p,
        node->morph_count);
    if (p != WEIGHTS && gltf->joints.of_node[index])
        reader->tracks[gltf->joints.of_node[index]][p] = t;
    for (; p == WEIGHTS && t.first_morph < t.morph_count && t.first_morph < TERN_MAX_MORPHS;
         t.first_morph += TN_WEIGHTS_PER_JOINT)
        reader->tracks[node->first_weight_joint + t.first_morph / TN_WEIGHTS_PER_JOINT][POSITION] =
            t;
    return t.times.count ? time_at(&t, t.times.count - 1) : 0;
}

static void read_clip(clip_reader *reader, const json_t *animation)
{
    tn_gltf *gltf = reader->gltf;
    const size_t mark = gltf->scratch.count, first_key = reader->keys.count;
    const json_t *channels = tn_gltf_array(gltf, animation, "channels");
    float duration = 0, latest_key = 0;
    memset(reader->tracks, 0, sizeof reader->tracks);
    for (size_t i = 0; i < json_array_size(channels) && tn_gltf_good(gltf); i++)
        duration = tern_max(duration, read_channel(reader, json_array_get(channels, i),
                                                   tn_gltf_array(gltf, animation, "samplers")));
    for (uint32_t joint = 1; joint < gltf->joints.count && tn_gltf_good(gltf); joint++)
        add_joint_keys(reader, joint);
    for (size_t i = first_key; i < reader->keys.count; i++)
        latest_key = tern_max(latest_key, reader->keys.items[i].time);
    if (latest_key < duration)
        add_key(reader, (tern_pose_key){.time = duration});
    tn_gltf_cut_scratch(gltf, mark);
}

/* So that an entity can follow a node that no vertex does, such as a hand's slot. */
static void add_spare_joints(tn_gltf *gltf)
{
    const json_t *skins = tn_gltf_list(gltf, "skins");
    for (size_t s = 0; s < json_array_size(skins); s++) {
        const json_t *bones = tn_gltf_array(gltf, json_array_get(skins, s), "joints");
        for (size_t i = 0; i < json_array_size(bones); i++) {
            int32_t node = tn_gltf_node_at(gltf, json_array_get(bones, i));
            if (node >= 0)
                gltf->nodes[node].animated = true;
        }
    }
    for (size_t i = 0; i < gltf->model->node_count && gltf->joints.count < TERN_MAX_JOINTS; i++)
        if (gltf->nodes[i].animated)
            (void)tn_joint_of_node(&gltf->joints, (int32_t)i);
}

static void create_rig(tn_gltf *gltf, tern_clip *clips, size_t clip_count,
                       const tern_pose_key *keys)
{
    const char *names[TERN_MAX_JOINTS];
    tern_error error = {0};
    for (size_t i = 0; i < TERN_MAX_JOINTS; i++)
        names[i] = "";
    for (size_t i = 0; i < gltf->model->node_count; i++)
        if (gltf->joints.of_node[i])
            names[gltf->joints.of_node[i]] = gltf->model->nodes[i].name;
    for (size_t i = 0, first = 0; keys && i < clip_count; first += clips[i++].key_count)
        clips[i].keys = keys + first;
    tern_rig_desc desc = {gltf->joints.joints, gltf->joints.count, clips, clip_count,
                          .joint_names = names};
    gltf->model->rig = tern_rig_create(&desc, &gltf->model->allocator, &error);
    error.status = error.status == TERN_ERROR_ARGUMENT ? TERN_ERROR_FORMAT : error.status;
    if (!gltf->model->rig)
        tn_gltf_fail_with(gltf, &error);
}

void tn_gltf_read_rig(tn_gltf *gltf)
{
    const json_t *animations = tn_gltf_list(gltf, "animations");
    const size_t count = json_array_size(animations);
    tern_error error;
    if (gltf->joints.count == 0)
        return;
    if (count > MOST_CLIPS &&
        tern_error_set(&error, TERN_ERROR_LIMIT, "it has more than %d clips", MOST_CLIPS))
        tn_gltf_fail_with(gltf, &error);
    add_spare_joints(gltf);
    tern_clip *clips = tn_gltf_scratch(gltf, count, sizeof *clips);
    tn_clip_name *names = tn_gltf_scratch(gltf, count, sizeof *names);
    clip_reader *reader = tn_gltf_scratch(gltf, 1, sizeof *reader);
    if (!reader)
        return;
    reader->gltf = gltf;
    for (size_t i = 0; i < count && tn_gltf_good(gltf); i++) {
        const size_t first = reader->keys.count;
        tn_gltf_enter(gltf, "animations", i);
        tn_name_clip(names, i, tn_gltf_text(gltf, json_array_get(animations, i), "name", ""));
        read_clip(reader, json_array_get(animations, i));
        clips[i] = (tern_clip){names[i], NULL, reader->keys.count - first};
    }
    if (tn_gltf_good(gltf))
        create_rig(gltf, clips, count, reader->keys.items);
    TN_ARRAY_FREE(&gltf->model->allocator, reader->times);
    TN_ARRAY_FREE(&gltf->model->allocator, reader->keys);
}
