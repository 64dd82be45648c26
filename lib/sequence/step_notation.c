/* Steps as a scene file spells them: a verb with its value, and then options.
 *
 *     - {tween: matrix.position, entity: door, by: {y: 3}, seconds: 1}
 *
 * Each name and value is checked against the world's types as it is read. */
#include "sequence/step_list.h"

#include "base/spelling.h"
#include "yaml/value_write.h"

#define DEFAULT_SPEECH_SECONDS 3.0F
#define LONGEST_WAIT_SECONDS 1e9F

/* The options of each verb. The first, unless it is "", names the entity that it acts on. */
static const char *const *const options[TN_VERBS] = {
    [TN_VERB_WAIT] = TERN_NAMES(""),
    [TN_VERB_AWAIT] = TERN_NAMES("at", "from", "with"),
    [TN_VERB_SEND] = TERN_NAMES("to", "with"),
    [TN_VERB_BROADCAST] = TERN_NAMES("", "with"),
    [TN_VERB_WALK] = TERN_NAMES("entity", "distance"),
    [TN_VERB_SAY] = TERN_NAMES("entity", "seconds", "beside"),
    [TN_VERB_SET] = TERN_NAMES("entity", "to"),
    [TN_VERB_TWEEN] = TERN_NAMES("entity", "to", "by", "seconds", "ease", "beside"),
    [TN_VERB_ENABLE] = TERN_NAMES(""),
    [TN_VERB_DISABLE] = TERN_NAMES(""),
    [TN_VERB_DESTROY] = TERN_NAMES(""),
    [TN_VERB_SPAWN] = TERN_NAMES("", "at"),
    [TN_VERB_MARK] = TERN_NAMES(""),
    [TN_VERB_REPEAT] = TERN_NAMES(""),
};

static const tern_field entity_field = {"entity", TERN_FIELD_ENTITY, 0, sizeof(tern_entity), 1};
static const tern_field point_field = {"point", TERN_FIELD_VEC3,         0, sizeof(tern_vec3),
                                       1,       .unit = TERN_UNIT_METERS};
static const tern_field amount_field = {"amount", TERN_FIELD_FLOAT, 0, sizeof(float), 1};
static const tern_field times_field = {"repeat", TERN_FIELD_UINT, 0, sizeof(uint32_t), 1};
static const tern_field ease_field = {"ease", TERN_FIELD_UINT,         0, sizeof(uint8_t),
                                      1,      .names = tn_easing_names};

typedef struct reading {
    const tn_value_reader *with;
    tn_text_reader *reader;
    const tn_yaml *node, *object; /* The step, and its verb's value. */
    tn_step *step;
    size_t text_size;
} reading;

static int index_in(const char *const *names, const char *name)
{
    for (int i = 0; names[i]; i++)
        if (*name && !strcmp(names[i], name))
            return i;
    return -1;
}

static bool fail_verb(tn_text_reader *reader, const tn_yaml *node)
{
    if (node->kind != TN_SCALAR && !(node->kind == TN_MAPPING && node->count))
        return tn_yaml_expected(reader, node, "a step, such as \"wait: 2 s\"");
    const tn_yaml *name = node->kind == TN_SCALAR ? node : node->first->key;
    if (index_in(tn_verb_names, name->text) >= 0)
        return tn_yaml_fail(reader, name, "%s needs a colon and a value", name->text);
    tn_spelling spelling = {.typed = name->text};
    tn_spelling_offer_all(&spelling, tn_verb_names);
    return tn_yaml_fail(reader, name, "unknown step \"%.80s\"%s", name->text,
                        tn_spelling_hint(&spelling));
}

static bool check_option(const reading *in, const tn_yaml *key)
{
    const char *const *known = options[in->step->verb];
    if (index_in(known, key->text) >= 0)
        return true;
    if (index_in(tn_verb_names, key->text) >= 0)
        return tn_yaml_fail(in->reader, key, "\"%s\" is another step; begin it with a dash",
                            key->text);
    tn_spelling spelling = {.typed = key->text};
    tn_spelling_offer_all(&spelling, known + !**known);
    const bool cut =
        in->step->verb == TN_VERB_SAY && tn_yaml_at(in->node, key->text)->kind == TN_NULL;
    return tn_yaml_fail(
        in->reader, key, "%s has no option \"%.80s\"%s", tn_verb_names[in->step->verb], key->text,
        cut ? "; inside { }, a line with a comma needs quotes" : tn_spelling_hint(&spelling));
}

static bool read_verb(reading *in)
{
    TN_EACH_YAML (in->node, entry) {
        const int verb = entry->key ? index_in(tn_verb_names, entry->key->text) : -1;
        if (verb >= 0 && !in->object) {
            in->step->verb = (uint8_t)verb;
            in->object = entry;
        }
    }
    if (!in->object)
        return fail_verb(in->reader, in->node);
    TN_EACH_YAML (in->node, entry)
        if (entry != in->object && !check_option(in, entry->key))
            return false;
    return true;
}

/* Room for a string of `length` bytes at the end of the step's text. */
static char *extend_text(reading *in, size_t length)
{
    tern_list *text = &in->step->text;
    const size_t start = in->text_size, chunk = sizeof(tn_text_chunk);
    in->text_size += length + 1;
    const uint32_t count = (uint32_t)(in->text_size / chunk + 1);
    char *bytes = tn_reader_allocate(in->reader, count * chunk);
    if (!bytes)
        return NULL;
    memcpy(bytes, tn_step_text(in->step), start);
    *text = (tern_list){bytes, count, count};
    return bytes + start;
}

static bool add_text(reading *in, const char *text)
{
    char *room = extend_text(in, strlen(text));
    return room && memcpy(room, text, strlen(text) + 1);
}

static bool read_text(reading *in, const char *what, size_t size)
{
    if (in->object->kind != TN_SCALAR)
        return tn_yaml_expected(in->reader, in->object, what);
    if (strlen(in->object->text) >= size)
        return tn_yaml_exceeds(in->reader, in->object, (int)size - 1, "bytes");
    return add_text(in, in->object->text);
}

/* Checks a value for a field, and keeps it. Only an entity is looked up as the scene loads. */
static bool add_setting(reading *in, const tern_field *field, const tn_yaml *value)
{
    tern_list *entities = &in->step->entities;
    if (!add_text(in, field->name))
        return false;
    if (field->kind == TERN_FIELD_ENTITY && field->count == 1) {
        tn_named_entity *items = entities->items;
        return add_text(in, "") && tn_read_field(in->with, field, value, &items[entities->count++]);
    }
    const tn_value_reader plain = {in->reader, .world = in->with->world};
    void *trial = tn_reader_allocate(in->reader, field->size * field->count);
    if (!trial || !tn_read_field(&plain, field, value, trial))
        return false;
    tn_yaml_writer writer = {tn_text_into(NULL, 0)};
    tn_write_node(&writer, value);
    char *room = extend_text(in, writer.text.length);
    if (!room)
        return false;
    writer.text = tn_text_into(room, writer.text.length + 1);
    tn_write_node(&writer, value);
    return true;
}

static bool reserve_entities(reading *in, uint32_t count)
{
    in->step->entities.capacity = count;
    in->step->entities.items = tn_reader_allocate(in->reader, count * sizeof(tn_named_entity));
    return in->step->entities.items;
}

static bool read_message(reading *in)
{
    if (!read_text(in, "the name of a message", TERN_NAME_SIZE))
        return false;
    const tern_message_def *def =
        tn_message_named(in->with->world, in->object->text, &in->reader->error);
    if (!def)
        return tn_yaml_blame(in->reader, in->object, TERN_ERROR_FORMAT);
    const tn_yaml *fields = tn_yaml_at(in->node, "with");
    if (!fields)
        return true;
    void *trial = tn_reader_allocate(in->reader, def->type.size + 1);
    if (!trial || !tn_read_struct(in->with, &def->type, fields, NULL, trial) ||
        !reserve_entities(in, fields->count + 1))
        return false;
    TN_EACH_YAML (fields, value)
        if (!add_setting(in, tn_field_named(&def->type, value->key->text), value))
            return false;
    return true;
}

static bool read_set(reading *in)
{
    tn_field_path path;
    if (!read_text(in, "a field, such as material.color", TERN_NAME_SIZE))
        return false;
    if (!tn_field_path_parse(in->with->world, in->object->text, &path, &in->reader->error))
        return tn_yaml_blame(in->reader, in->object, TERN_ERROR_FORMAT);
    const tn_yaml *to = tn_yaml_at(in->node, "to");
    const tern_field field = tn_field_path_field(&path);
    if (!to)
        return tn_yaml_fail(in->reader, in->node, "set needs a value, in \"to\"");
    return reserve_entities(in, 1) && add_setting(in, &field, to);
}

static bool read_amount(reading *in, const tn_yaml *node, tern_unit unit, float most)
{
    float *amount = &in->step->amount;
    return !node || (tn_read_float(in->reader, node, unit, amount) &&
                     ((*amount >= 0 && *amount <= most) ||
                      tn_yaml_fail(in->reader, node, "%s must be from 0 to %d", node->key->text,
                                   (int)most)));
}

static bool read_tween(reading *in)
{
    tern_tween tween = {0};
    const tn_yaml *ease = tn_yaml_at(in->node, "ease"), *seconds = tn_yaml_at(in->node, "seconds");
    if (!tn_tween_read_goal(in->with, in->node, in->object, &tween))
        return false;
    if (!seconds || !(tn_yaml_at(in->node, "to") || tn_yaml_at(in->node, "by")))
        return tn_yaml_fail(in->reader, in->node, "tween needs \"seconds\", and \"to\" or \"by\"");
    in->step->value = tween.to;
    in->step->relative = tween.relative;
    return add_text(in, tween.field) &&
           read_amount(in, seconds, TERN_UNIT_SECONDS, TN_LONGEST_TWEEN_SECONDS) &&
           (!ease || tn_read_field(in->with, &ease_field, ease, &in->step->ease));
}

static bool read_say(reading *in)
{
    const tn_yaml *seconds = tn_yaml_at(in->node, "seconds");
    in->step->amount = DEFAULT_SPEECH_SECONDS;
    return read_text(in, "a line of text", TERN_SPEECH_SIZE) &&
           read_amount(in, seconds, TERN_UNIT_SECONDS, LONGEST_WAIT_SECONDS) &&
           (in->step->amount > 0 || tn_yaml_fail(in->reader, seconds, "a line takes some time"));
}

static bool read_entity(reading *in, const tn_yaml *node, bool *given, tern_entity *entity)
{
    *given = node;
    return !node || tn_read_field(in->with, &entity_field, node, entity);
}

/* A point, or else the entity that is there. */
static bool read_place(reading *in, const tn_yaml *node)
{
    tn_step *step = in->step;
    step->has_point = node && (node->kind == TN_SEQUENCE || node->kind == TN_MAPPING);
    return step->has_point ? tn_read_field(in->with, &point_field, node, &step->value)
                           : read_entity(in, node, &step->has_other, &step->other);
}

static bool read_repeat(reading *in)
{
    if (!strcmp(in->object->text, "forever"))
        return true;
    return (tn_read_integer(in->reader, in->object, &times_field, &in->step->times) &&
            in->step->times > 0) ||
           tn_yaml_expected(in->reader, in->object, "how many times in all, from 1, or forever");
}

static bool read_object(reading *in)
{
    tn_step *step = in->step;
    switch (step->verb) {
    case TN_VERB_WAIT:
        return read_amount(in, in->object, TERN_UNIT_SECONDS, LONGEST_WAIT_SECONDS);
    case TN_VERB_AWAIT:
    case TN_VERB_SEND:
    case TN_VERB_BROADCAST:
        return read_message(in) &&
               read_entity(in, tn_yaml_at(in->node, "from"), &step->has_other, &step->other);
    case TN_VERB_WALK:
        return read_place(in, in->object) && read_amount(in, tn_yaml_at(in->node, "distance"),
                                                         TERN_UNIT_METERS, LONGEST_WAIT_SECONDS);
    case TN_VERB_SAY:
        return read_say(in);
    case TN_VERB_SET:
        return read_set(in);
    case TN_VERB_TWEEN:
        return read_tween(in);
    case TN_VERB_MARK:
        return in->object->kind == TN_NULL ||
               tn_yaml_fail(in->reader, in->object, "mark takes no value");
    case TN_VERB_REPEAT:
        return read_repeat(in);
    default:
        return read_entity(in, in->object, &step->has_entity, &step->entity) &&
               read_place(in, tn_yaml_at(in->node, "at"));
    }
}

bool tn_step_read(const tn_value_reader *with, const tn_yaml *node, const tn_yaml *except,
                  void *value)
{
    (void)except;
    tn_step *step = value;
    reading in = {with, with->reader, node, .step = step};
    if (node->kind == TN_SCALAR && !strcmp(node->text, tn_verb_names[TN_VERB_MARK])) {
        step->verb = TN_VERB_MARK;
        return true;
    }
    if (!read_verb(&in) || !read_object(&in))
        return false;
    const char *entity_key = options[step->verb][0];
    const tn_yaml *beside = tn_yaml_at(node, "beside");
    return (!*entity_key ||
            read_entity(&in, tn_yaml_at(node, entity_key), &step->has_entity, &step->entity)) &&
           (!beside || tn_read_bool(in.reader, beside, &step->beside));
}

static void write_option(tn_yaml_writer *writer, const char *key, const tern_field *field,
                         const void *value)
{
    tn_text_add(&writer->text, ", %s: ", key);
    tn_write_field(writer, field, value, NULL);
}

static void write_settings(tn_yaml_writer *writer, const tn_step *step)
{
    const bool is_payload = step->verb != TN_VERB_SET;
    size_t count = 0;
    for (tn_setting setting = {0}; tn_step_next_setting(step, &setting); count++) {
        tn_text_add(&writer->text, ", %s%s: %s", is_payload && !count ? "with: {" : "",
                    is_payload ? setting.name : "to", setting.text);
        if (!*setting.text)
            tn_write_field(writer, &entity_field, &setting.entity, NULL);
    }
    if (is_payload && count)
        tn_text_add(&writer->text, "}");
}

static void write_object(tn_yaml_writer *writer, const tn_step *step)
{
    if (step->text.count)
        tn_write_text(writer, tn_step_text(step), SIZE_MAX);
    else if (step->verb == TN_VERB_WAIT)
        tn_write_field(writer, &amount_field, &step->amount, NULL);
    else if (step->verb == TN_VERB_REPEAT && step->times != TERN_FOREVER)
        tn_write_field(writer, &times_field, &step->times, NULL);
    else if (step->verb == TN_VERB_REPEAT)
        tn_text_add(&writer->text, "forever");
    else if (step->verb == TN_VERB_WALK && step->has_point)
        tn_write_field(writer, &point_field, &step->value, NULL);
    else
        tn_write_field(writer, &entity_field,
                       step->verb == TN_VERB_WALK ? &step->other : &step->entity, NULL);
}

void tn_step_write(tn_yaml_writer *writer, const void *value)
{
    const tn_step *step = value;
    const char *entity_key = options[step->verb][0];
    tn_text_add(&writer->text, "{%s: ", tn_verb_names[step->verb]);
    write_object(writer, step);
    if (*entity_key && step->has_entity)
        write_option(writer, entity_key, &entity_field, &step->entity);
    if (step->verb != TN_VERB_WALK && step->has_other)
        write_option(writer, step->verb == TN_VERB_AWAIT ? "from" : "at", &entity_field,
                     &step->other);
    if (step->verb == TN_VERB_SPAWN && step->has_point)
        write_option(writer, "at", &point_field, &step->value);
    if (step->verb == TN_VERB_WALK && step->amount > 0)
        write_option(writer, "distance", &amount_field, &step->amount);
    if (step->verb == TN_VERB_TWEEN)
        write_option(writer, step->relative ? "by" : "to",
                     tern_type_field(&tern_tween_def.type, "to"), &step->value);
    if (step->verb == TN_VERB_SAY || step->verb == TN_VERB_TWEEN)
        write_option(writer, "seconds", &amount_field, &step->amount);
    if (step->ease)
        write_option(writer, "ease", &ease_field, &step->ease);
    if (step->beside)
        tn_text_add(&writer->text, ", beside: true");
    write_settings(writer, step);
    tn_text_add(&writer->text, "}");
}
