/* The skeleton datum. */
#include "asset/rig.h"

#include <string.h>

/* An encoded rig is this, its joints, for each clip a name, a clip_header and its keys, and last
 * the names of its joints if it has any. */
typedef struct rig_header {
    uint32_t joint_count;
    uint32_t clip_count;
} rig_header;

typedef struct clip_header {
    uint32_t key_count;
    uint32_t once;
} clip_header;

TN_ASSET_HOOKS(skeleton, rig)

static size_t encode_skeleton(const void *value, uint8_t *bytes, size_t capacity)
{
    const tern_skeleton *skeleton = value;
    if (!skeleton->rig || skeleton->file[0] || skeleton->loaded_)
        return 0;
    tern_rig_desc rig = tern_rig_contents(skeleton->rig);
    rig_header counts = {(uint32_t)rig.joint_count, (uint32_t)rig.clip_count};
    tn_writer out = tn_writer_into(&(tern_bytes){0}, bytes, capacity);
    tn_write_words(&out, &counts, sizeof counts);
    tn_write_words(&out, rig.joints, rig.joint_count * sizeof(tern_joint));
    for (const tern_clip *clip = rig.clips; clip < rig.clips + rig.clip_count; clip++) {
        clip_header header = {(uint32_t)clip->key_count, clip->once};
        tn_write_raw(&out, clip->name, TERN_CLIP_NAME_SIZE); /* A rig pads its names. */
        tn_write_words(&out, &header, sizeof header);
        tn_write_words(&out, clip->keys, clip->key_count * sizeof(tern_pose_key));
    }
    for (size_t i = 0; rig.joint_names && i < rig.joint_count; i++)
        tn_write_raw(&out, rig.joint_names[i], TERN_NAME_SIZE);
    return out.bytes->size;
}

/* Reads the rest of a rig into `clips` and `words`, which have room for all that is left. */
static bool read_rig(tn_reader *in, tern_rig_desc *rig, tern_clip *clips, char *words)
{
    size_t size = rig->joint_count * sizeof(tern_joint);
    tn_read_words(in, words, size);
    rig->joints = (void *)words;
    rig->clips = clips;
    for (size_t i = 0; i < rig->clip_count; i++) {
        const char *name = (const char *)in->at;
        char padded[TERN_CLIP_NAME_SIZE];
        clip_header header;
        tn_read_raw(in, padded, sizeof padded);
        tn_read_words(in, &header, sizeof header);
        if (in->failed || padded[sizeof padded - 1])
            return false;
        words += size;
        size = header.key_count * sizeof(tern_pose_key);
        tn_read_words(in, words, size);
        clips[i] = (tern_clip){name, (void *)words, header.key_count, header.once};
    }
    return !in->failed;
}

/* `names` has room for the most joints. */
static bool read_joint_names(tn_reader in, tern_rig_desc *rig, const char **names)
{
    if (tn_reader_left(&in) == 0)
        return true;
    if (rig->joint_count > TERN_MAX_JOINTS ||
        tn_reader_left(&in) != rig->joint_count * TERN_NAME_SIZE)
        return false;
    for (size_t i = 0; i < rig->joint_count; i++) {
        names[i] = (const char *)in.at + i * TERN_NAME_SIZE;
        if (names[i][TERN_NAME_SIZE - 1])
            return false;
    }
    rig->joint_names = names;
    return true;
}

/* A replay of format 1 may hold stray bytes in a joint's padding, and its hashes count them. */
static void keep_stored_padding(tern_rig *rig, const tern_joint *stored)
{
    for (uint32_t i = 0; i < rig->joint_count; i++)
        memcpy((char *)&rig->joints[i] + TN_JOINT_PADDING_AT,
               (const char *)&stored[i] + TN_JOINT_PADDING_AT, TN_JOINT_PADDING_SIZE);
}

static tern_status decode_skeleton(tern_world *world, void *value, const uint8_t *bytes,
                                   size_t size)
{
    const tern_allocator *allocator = &tern_world_options(world)->allocator;
    tern_skeleton *skeleton = value;
    tn_reader in = tn_reader_of(bytes, size);
    rig_header counts;
    if (size == 0)
        return TERN_OK;
    tn_read_words(&in, &counts, sizeof counts);
    if (in.failed || counts.clip_count > size / TERN_CLIP_NAME_SIZE)
        return tn_fail_damaged(world, "rig");

    size_t scratch_size = counts.clip_count * sizeof(tern_clip) + size;
    tern_clip *scratch = tern_allocate(allocator, scratch_size);
    if (!scratch)
        return tern_world_fail(world, TERN_ERROR_MEMORY, "out of memory to read a rig");
    tern_rig_desc rig = {.joint_count = counts.joint_count, .clip_count = counts.clip_count};
    tern_error error;
    const char *names[TERN_MAX_JOINTS];
    bool whole = read_rig(&in, &rig, scratch, (char *)(scratch + counts.clip_count)) &&
                 read_joint_names(in, &rig, names);
    skeleton->rig = whole ? tern_rig_create(&rig, allocator, &error) : NULL;
    if (skeleton->rig)
        keep_stored_padding(skeleton->rig, rig.joints);
    tern_free(allocator, scratch, scratch_size);
    return whole ? tn_asset_report(world, skeleton->rig, &error) : tn_fail_damaged(world, "rig");
}

static const tern_hooks skeleton_hooks = {.copy = copy_skeleton,
                                          .destroy = destroy_skeleton,
                                          .encode = encode_skeleton,
                                          .decode = decode_skeleton};

const tern_data_def tern_skeleton_def = {
    TERN_TYPE(tern_skeleton, "skeleton", TERN_FIELD(tern_skeleton, file)),
    .type.hooks = &skeleton_hooks,
    .shared = true,
};
