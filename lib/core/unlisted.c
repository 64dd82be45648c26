/* Finding members that a field table leaves out, which a save would silently lose.
 *
 * C cannot list a struct's members, so this looks at the gaps between those that are listed. A gap
 * is padding if the alignment of what follows it explains it. A member so small that it fits in
 * such a gap cannot be told from padding. */
#include "core/layout.h"
#include "core/scratch.h"

/* A load registers every type again, and one struct may be nested in many. */
typedef TN_ARRAY(const tern_type *) warned_types;

static void forget_warnings(tern_world *world, void *service)
{
    TN_RELEASE(world, *(warned_types *)service);
}

static const tern_service_def warned_types_def = {"warnings", sizeof(warned_types),
                                                  forget_warnings};

static bool is_first_warning(tern_world *world, const tern_type *type)
{
    warned_types *warned = TERN_SERVICE(world, warned_types);
    for (size_t i = 0; warned && i < warned->count; i++)
        if (warned->items[i] == type)
            return false;
    const tern_type **added = warned ? TN_APPEND(world, *warned) : NULL;
    if (added)
        *added = type;
    return true;
}

typedef struct member {
    size_t begin, end, alignment;
} member;

static size_t alignment_of(const tern_field *field)
{
    switch (field->kind) {
    case TERN_FIELD_BOOL:
    case TERN_FIELD_INT:
    case TERN_FIELD_UINT:
    case TERN_FIELD_FLOAT:
    case TERN_FIELD_RANDOM:
        return field->size;
    case TERN_FIELD_TEXT:
        return 1;
    case TERN_FIELD_STRUCT:
        return field->type->alignment;
    case TERN_FIELD_LIST:
        return _Alignof(tern_list);
    default:
        return sizeof(uint32_t);
    }
}

static member earlier(member first, member other, size_t from)
{
    return other.end > from && other.begin < first.begin ? other : first;
}

/* The first known member that ends after `from`, or else an empty one at the end of the type. */
static member next_member(const tern_type *type, size_t from)
{
    member next = {type->size, type->size, type->alignment};
    TERN_EACH_FIELD (type, field) {
        size_t end = field->offset + field->size * field->count;
        next = earlier(next, (member){field->offset, end, alignment_of(field)}, from);
    }
    /* An alignment divides its member's size. */
    for (const tern_span *span = type->unlisted; span && span->size; span++) {
        member known = {span->offset, span->offset + span->size, span->size & (0 - span->size)};
        next = earlier(next, known, from);
    }
    return next;
}

static bool is_padding(const tern_type *type, size_t from, member next)
{
    /* Only a member that asks for it makes a type more aligned than its numbers are. */
    bool over_aligned = type->alignment > sizeof(uint64_t) && next.begin % type->alignment == 0;
    size_t alignment =
        over_aligned || next.alignment > type->alignment ? type->alignment : next.alignment;
    return next.begin <= from || (next.begin - from < alignment && next.begin % alignment == 0);
}

static void warn_of_gaps(tern_world *world, const tern_type *type)
{
    bool warned = false;
    for (size_t at = 0; at < type->size;) {
        member next = next_member(type, at);
        if (!is_padding(type, at, next) && (warned = warned || is_first_warning(world, type)))
            tern_log_write(&tern_world_options(world)->log, TERN_LOG_WARNING,
                           "type \"%s\": bytes %zu to %zu are in no field, so they are neither "
                           "hashed nor saved; add the member to the table, or to .type.unlisted",
                           type->name, at, next.begin - 1);
        at = next.end;
    }
}

/* NOLINTNEXTLINE(misc-no-recursion): bounded by TERN_MAX_NESTING. */
void tn_warn_of_unlisted(tern_world *world, const tern_type *type)
{
    if (!type->fields || !tern_world_options(world)->log.write)
        return;
    if (!type->hooks || !type->hooks->encode)
        warn_of_gaps(world, type);
    TERN_EACH_FIELD (type, field)
        if (field->kind == TERN_FIELD_STRUCT || field->kind == TERN_FIELD_LIST)
            tn_warn_of_unlisted(world, field->type);
}
