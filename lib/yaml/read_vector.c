/* Vectors, rotations and colours. */
#include "base/spelling.h"
#include "yaml/value_read.h"

#include <stdlib.h>
#include <string.h>

/* Which of `names` is an entry's key. Returns -1, with an error, for none. */
static int part_named(tn_text_reader *reader, const tn_yaml *entry, const char *const *names)
{
    for (int i = 0; names[i]; i++)
        if (!strcmp(entry->key->text, names[i]))
            return i;
    tn_spelling spelling = {.typed = entry->key->text};
    tn_spelling_offer_all(&spelling, names);
    tn_yaml_fail(reader, entry->key, "there is no part \"%.80s\" here%s", entry->key->text,
                 tn_spelling_hint(&spelling));
    return -1;
}

/* The items of a list in order, or those of a mapping by name. */
static bool read_parts(tn_text_reader *reader, const tn_yaml *node, tern_unit unit,
                       const char *const *names, float *parts)
{
    int next = 0;
    TN_EACH_YAML (node, item) {
        int part = item->key ? part_named(reader, item, names) : next++;
        if (part < 0 || !tn_read_float(reader, item, unit, &parts[part]))
            return false;
    }
    return true;
}

bool tn_read_vector(tn_text_reader *reader, const tn_yaml *node, tern_unit unit, size_t count,
                    float *parts)
{
    if (node->kind == TN_MAPPING || (node->kind == TN_SEQUENCE && node->count == count))
        return read_parts(reader, node, unit, TERN_NAMES("x", "y", count == 3 ? "z" : NULL), parts);
    double number;
    if (!tn_number_scan(node->text, &number) || strpbrk(node->text, ",;"))
        return tn_yaml_expected(reader, node, count == 3 ? "[x, y, z]" : "[x, y]");
    for (size_t i = 0; i < count; i++)
        if (!tn_read_float(reader, node, unit, &parts[i]))
            return false;
    return true;
}

static bool read_direction(tn_text_reader *reader, const tn_yaml *node, tern_vec3 *direction)
{
    float parts[3] = {0};
    if (!tn_read_vector(reader, node, TERN_UNIT_NONE, 3, parts))
        return false;
    *direction = tern_vec3_make(parts[0], parts[1], parts[2]);
    float length = tern_vec3_length(*direction);
    return (length > 0 && isfinite(length)) ||
           tn_yaml_fail(reader, node, "this vector gives no direction");
}

static bool read_euler(tn_text_reader *reader, const tn_yaml *node, tern_quat *rotation)
{
    float angles[3] = {0};
    int next = 0;
    TN_EACH_YAML (node, item) {
        int part =
            item->key ? part_named(reader, item, TERN_NAMES("pitch", "yaw", "roll")) : next++;
        if (part < 0 || !tn_read_degrees(reader, item, &angles[part]))
            return false;
    }
    *rotation = tern_quat_euler(tern_vec3_make(angles[0], angles[1], angles[2]));
    return true;
}

static bool read_quaternion(tn_text_reader *reader, const tn_yaml *node, tern_quat *rotation)
{
    float parts[4] = {0};
    if (!read_parts(reader, node, TERN_UNIT_NONE, TERN_NAMES("x", "y", "z", "w"), parts))
        return false;
    *rotation = tern_quat_make(parts[0], parts[1], parts[2], parts[3]);
    /* Named parts are taken at any length: that is how an odd quaternion is written back. */
    return node->kind == TN_MAPPING || tn_quat_is_unit(*rotation) ||
           tn_yaml_fail(reader, node, "a quaternion has length 1; angles are [pitch, yaw, roll]");
}

bool tn_read_rotation(tn_text_reader *reader, const tn_yaml *node, tern_quat *rotation)
{
    const tn_yaml *axis = tn_yaml_at(node, "axis"), *angle = tn_yaml_at(node, "angle");
    const tn_yaml *look = tn_yaml_at(node, "look");
    tern_vec3 direction;
    if (look && node->count == 1) {
        if (!read_direction(reader, look, &direction))
            return false;
        *rotation = tern_quat_look(direction, TERN_UP);
        return true;
    }
    if (axis && angle && node->count == 2) {
        float radians;
        if (!read_direction(reader, axis, &direction) || !tn_read_degrees(reader, angle, &radians))
            return false;
        *rotation = tern_quat_axis_angle(direction, radians);
        return true;
    }
    if (look || axis || angle)
        return tn_yaml_fail(reader, node, "give \"look\" alone, or \"axis\" with \"angle\"");
    if (node->count == 4)
        return read_quaternion(reader, node, rotation);
    if (node->kind == TN_MAPPING || node->count == 3)
        return read_euler(reader, node, rotation);
    return tn_yaml_expected(reader, node, "[pitch, yaw, roll]");
}

static tern_color color_of_code(uint32_t rgba)
{
    return tern_color_fade(tern_color_hex(rgba >> 8), (float)(rgba & 255) / 255);
}

static bool scan_hex_color(const char *text, tern_color *color)
{
    size_t prefix = *text == '#' ? 1 : !strncmp(text, "0x", 2) ? 2 : 0;
    size_t count = strspn(text + prefix, "0123456789abcdefABCDEF");
    bool brief = *text == '#' && (count == 3 || count == 4);
    if (!prefix || text[prefix + count] || !(brief || count == 6 || count == 8))
        return false;
    char digits[] = "ffffffff";
    for (size_t i = 0; i < (brief ? 2 * count : count); i++)
        digits[i] = text[prefix + (brief ? i / 2 : i)];
    *color = color_of_code((uint32_t)strtoul(digits, NULL, 16));
    return true;
}

/* rgb(255, 136, 0), or rgba() with an opacity from 0 to 1. */
static bool scan_css_color(const char *text, tern_color *color)
{
    if (strncmp(text, "rgb(", 4) != 0 && strncmp(text, "rgba(", 5) != 0)
        return false;
    double parts[4] = {0, 0, 0, 1};
    int count = 0;
    for (text = strchr(text, '('); count < 4 && *text == (count ? ',' : '('); count++) {
        text = tn_number_scan(text + 1 + strspn(text + 1, " "), &parts[count]);
        if (!text || parts[count] < 0 || parts[count] > (count < 3 ? 255 : 1))
            return false;
        text += strspn(text, " ");
    }
    if (count < 3 || strcmp(text, ")") != 0)
        return false;
    *color = (tern_color){(float)parts[0] / 255, (float)parts[1] / 255, (float)parts[2] / 255,
                          (float)parts[3]};
    return true;
}

static bool read_color_name(tn_text_reader *reader, const tn_yaml *node, tern_color *color)
{
    static const struct {
        const char *name;
        uint32_t rgba;
    } colors[] = {
        {"black", 0x000000ff},  {"white", 0xffffffff},  {"gray", 0x808080ff},
        {"grey", 0x808080ff},   {"silver", 0xc0c0c0ff}, {"red", 0xff0000ff},
        {"green", 0x008000ff},  {"lime", 0x00ff00ff},   {"blue", 0x0000ffff},
        {"yellow", 0xffff00ff}, {"cyan", 0x00ffffff},   {"magenta", 0xff00ffff},
        {"orange", 0xffa500ff}, {"purple", 0x800080ff}, {"pink", 0xffc0cbff},
        {"brown", 0xa52a2aff},  {"gold", 0xffd700ff},   {"navy", 0x000080ff},
        {"teal", 0x008080ff},   {"transparent", 0},
    };
    tn_spelling spelling = {.typed = node->text};
    for (size_t i = 0; i < TERN_COUNT(colors); i++) {
        tn_spelling_offer(&spelling, colors[i].name);
        if (spelling.nearest && spelling.distance == 0) {
            *color = color_of_code(colors[i].rgba);
            return true;
        }
    }
    if (spelling.nearest)
        return tn_yaml_fail(reader, node, "unknown colour \"%.80s\"%s", node->text,
                            tn_spelling_hint(&spelling));
    if (!strncmp(node->text, "rgb", 3) && !strchr(node->text, ')'))
        return tn_yaml_fail(reader, node, "inside { } or [ ], rgb(...) needs quotes");
    return tn_yaml_expected(reader, node, "a colour such as \"#ff8800\" or [1, 0.5, 0]");
}

bool tn_read_color(tn_text_reader *reader, const tn_yaml *node, tern_color *color)
{
    bool listed = node->kind == TN_SEQUENCE && (node->count == 3 || node->count == 4);
    if (!listed && node->kind != TN_MAPPING)
        return scan_hex_color(node->text, color) || scan_css_color(node->text, color) ||
               read_color_name(reader, node, color);

    float parts[4] = {color->r, color->g, color->b, listed ? 1 : color->a};
    if (!read_parts(reader, node, TERN_UNIT_NONE, TERN_NAMES("r", "g", "b", "a"), parts))
        return false;
    for (int i = 0; listed && i < 4; i++)
        if (parts[i] < 0 || parts[i] > 1)
            return tn_yaml_fail(reader, node,
                                "a colour's parts go from 0 to 1; for 0 to 255, "
                                "write \"rgb(255, 136, 0)\"");
    *color = (tern_color){parts[0], parts[1], parts[2], parts[3]};
    return true;
}
