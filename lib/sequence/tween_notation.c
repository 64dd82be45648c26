/* A tween in a scene file, where `to` or `by` is spelled as its field would be. */
#include "sequence/tween.h"

#include "base/text.h"

static bool read_path(const tn_value_reader *with, const tn_yaml *place, const char *text,
                      tn_field_path *path)
{
    tern_error *error = &with->reader->error;
    return (tn_field_path_parse(with->world, text, path, error) &&
            tn_tween_can_move(path, error)) ||
           tn_yaml_blame(with->reader, place, TERN_ERROR_FORMAT);
}

/* Makes the path name just the parts that were given, as `{y: 2}` does. The others are NaN. */
static bool narrow(tn_text_reader *reader, const tn_yaml *value, const tn_field_path *path,
                   tern_tween *tween)
{
    const char *letters = tn_part_letters(path->field);
    char given[TN_MOST_PARTS + 1] = "";
    tern_tween_value packed = {0};
    size_t count = 0;
    for (size_t i = 0; i < path->part_count; i++)
        if (!isnan(tween->to.parts[i])) {
            given[count] = letters[*letters ? path->parts[i] : 0];
            packed.parts[count++] = tween->to.parts[i];
        }
    tween->to = packed;
    if (count == path->part_count)
        return true;
    if (count == 0 || path->has_parts)
        return tn_yaml_fail(reader, value, "give each part of %s", tween->field);
    tn_text text = {tween->field, sizeof tween->field, strlen(tween->field)};
    tn_text_add(&text, ".%s", given);
    return text.length < text.capacity ||
           tn_yaml_exceeds(reader, value, TERN_NAME_SIZE - 1, "bytes in a field's path");
}

static bool read_value(const tn_value_reader *with, const tn_yaml *value, const tn_field_path *path,
                       tern_tween *tween)
{
    tween->to = (tern_tween_value){0};
    /* A scene that Tern writes has this form, which is the same for any field. */
    if (tn_yaml_at(value, "parts"))
        return tn_read_struct(with, &tn_tween_value_type, value, NULL, &tween->to);
    if (path->has_parts && path->part_count > 1 && value->kind == TN_MAPPING)
        return tn_yaml_expected(with->reader, value, "a list of the parts that the field names");
    tern_field field = tn_field_path_field(path);
    field.size = path->part_count * sizeof(float);
    tween->to = (tern_tween_value){{NAN, NAN, NAN, NAN}};
    return tn_read_field(with, &field, value, &tween->to) &&
           narrow(with->reader, value, path, tween);
}

bool tn_tween_read_goal(const tn_value_reader *with, const tn_yaml *node, const tn_yaml *field,
                        tern_tween *tween)
{
    const tn_yaml *to = tn_yaml_at(node, "to"), *by = tn_yaml_at(node, "by");
    if (to && by)
        return tn_yaml_fail(with->reader, by->key, "give \"to\" or \"by\", not both");
    if (field &&
        !tn_read_field(with, tern_type_field(&tern_tween_def.type, "field"), field, tween->field))
        return false;
    if (!*tween->field)
        return tn_yaml_fail(with->reader, node, "a tween needs a field, such as matrix.position");
    tn_field_path path;
    if (!read_path(with, field ? field : node, tween->field, &path))
        return false;
    if (!to && !by)
        return true;
    /* An instance may give other parts than its prefab did. */
    const tn_yaml *value = to ? to : by;
    if (!field && path.has_parts && value->kind != TN_SCALAR && !tn_yaml_at(value, "parts") &&
        (value->kind == TN_MAPPING || value->count != path.part_count)) {
        char *dot = strrchr(tween->field, '.');
        memset(dot, 0, strlen(dot));
        if (!read_path(with, node, tween->field, &path))
            return false;
    }
    tween->relative = by;
    return read_value(with, value, &path, tween);
}

bool tn_tween_read(const tn_value_reader *with, const tn_yaml *node, const tn_yaml *except,
                   void *value)
{
    const tern_type *type = &tern_tween_def.type;
    if (node->kind != TN_MAPPING)
        return tn_read_fields(with, type, node, except, value);
    const tn_yaml *field = tn_yaml_at(node, "field");
    const tn_yaml *goal = tn_yaml_at(node, tn_yaml_at(node, "to") ? "to" : "by");
    TN_EACH_YAML (node, entry) {
        tn_yaml alone = *entry, mapping = *node;
        alone.next = NULL;
        mapping.first = &alone;
        const char *key = entry->key->text;
        if (entry != except && entry != field && entry != goal && strcmp(key, "by") != 0 &&
            !tn_read_fields(with, type, &mapping, NULL, value))
            return false;
    }
    tern_tween *tween = value;
    const bool relative = tween->relative && tn_yaml_at(node, "relative");
    if (!tn_tween_read_goal(with, node, field, tween))
        return false;
    tween->relative |= relative;
    return true;
}
