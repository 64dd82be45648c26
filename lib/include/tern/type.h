/** @file
 * Types and their field tables.
 *
 * A C type `T` is described by a constant named `T_def`, which is how macros such as TERN_GET()
 * find it. The table in it drives defaults, checks, scene files, saves, the state hash and the
 * inspector:
 *
 *     typedef struct { float speed; tern_entity target; } Chase;
 *     const tern_data_def Chase_def = {
 *         TERN_TYPE(Chase, "chase",
 *                   TERN_FIELD(Chase, speed, .initial = {2}), TERN_FIELD(Chase, target)),
 *     };
 *
 * Wherever a value is passed in (tern_set(), tern_attach(), tern_send()), it is copied, each field
 * that is all zeros takes its default, and NaN and infinity are refused. A value that was copied or
 * computed should keep its zeros: pass it to an exact form, such as tern_set_exact(), or set
 * tern_type::exact. */
#ifndef TERN_TYPE_H
#define TERN_TYPE_H

#include <tern/error.h>
#include <tern/handle.h>
#include <tern/math.h>
#include <tern/random.h>

TERN_BEGIN_DECLS

/** Bytes in the name of a type, an entity or a component, with its terminator. */
#define TERN_NAME_SIZE 64

/** The most bytes in a value. Larger things belong in a tern_list. */
#define TERN_MAX_VALUE_SIZE 65536

/** How deep structs and lists may nest within a value. */
#define TERN_MAX_NESTING 8

/** A float that is zero and yet overrides its field's default, which a plain 0 would ask for. */
#define TERN_ZERO (-0.0f)

/** What a field holds. */
typedef enum tern_field_kind {
    TERN_FIELD_BOOL = 1,  /**< bool. */
    TERN_FIELD_INT,       /**< A signed integer of `size` bytes. */
    TERN_FIELD_UINT,      /**< An unsigned integer of `size` bytes. */
    TERN_FIELD_FLOAT,     /**< float or double, by `size`. */
    TERN_FIELD_VEC2,      /**< tern_vec2. */
    TERN_FIELD_VEC3,      /**< tern_vec3. */
    TERN_FIELD_QUAT,      /**< tern_quat. */
    TERN_FIELD_COLOR,     /**< tern_color. */
    TERN_FIELD_TEXT,      /**< `char[size]`: UTF-8 with a terminator. */
    TERN_FIELD_ENTITY,    /**< tern_entity. */
    TERN_FIELD_COMPONENT, /**< tern_component. */
    TERN_FIELD_DATA,      /**< tern_data. It holds no reference. */
    TERN_FIELD_TIMER,     /**< tern_timer. */
    TERN_FIELD_RANDOM,    /**< tern_random. */
    TERN_FIELD_STRUCT,    /**< A struct that `type` describes. */
    TERN_FIELD_LIST,      /**< A tern_list of structs that `type` describes. */
} tern_field_kind;

/** What a number measures, so that a scene file can say `90 deg` or `40 mm`. */
typedef enum tern_unit {
    TERN_UNIT_NONE,      /**< A plain number. */
    TERN_UNIT_METERS,    /**< A length. */
    TERN_UNIT_SECONDS,   /**< A time. */
    TERN_UNIT_RADIANS,   /**< An angle, or an angle a second. */
    TERN_UNIT_KILOGRAMS, /**< A mass. */
} tern_unit;

typedef struct tern_type tern_type;
/** @cond */
struct tn_own_hooks;
/** @endcond */

/** One member of a type. Make it with TERN_FIELD() or one of its kin. */
typedef struct tern_field {
    const char *name;         /**< As files and the inspector show it. NULL ends the table. */
    tern_field_kind kind;     /**< What each element holds. */
    size_t offset;            /**< Bytes from the start of the value. */
    size_t size;              /**< Bytes in each element. */
    size_t count;             /**< Elements: 1 unless the member is an array. */
    const tern_type *type;    /**< The type of a struct, a list's items or (optional) a datum. */
    double initial[4];        /**< The default, part by part. */
    const char *const *names; /**< Makes an integer an enum: TERN_NAMES() for 0, 1, 2... */
    tern_unit unit;           /**< What it measures. */
    bool transient;           /**< Left out of the state hash, saves and scene files. */
    const char *formerly;     /**< An earlier name, which old saves may use. */
    TERN_RESERVED;            /**< Zero. */
} tern_field;

/** What a field table cannot do for a type. Each is optional, and must not change the world. */
typedef struct tern_hooks {
    /** Returns NULL if a value that is being passed in is good, or else a static text that says
     * what is wrong with it. */
    const char *(*check)(const void *value);
    /** Makes a byte-for-byte copy own its outside memory. Called on values passed in, on clones and
     * for snapshots. Without it a value passed in is taken over, and one with `destroy` can be
     * neither cloned nor snapshot. On failure the copy must own nothing. */
    tern_status (*copy)(tern_world *world, void *value);
    /** The destructor. Runs once for each value, and once for each copy. */
    void (*destroy)(tern_world *world, void *value);
    /** Returns how many bytes describe the outside memory, and writes them if they fit in
     * `capacity`. They go into saves and the hash, so fix their byte order. */
    size_t (*encode)(const void *value, uint8_t *bytes, size_t capacity);
    /** Rebuilds the outside memory, in a value whose fields are loaded and whose other members are
     * zero, from bytes that may be damaged. On failure the value must own nothing. */
    tern_status (*decode)(tern_world *world, void *value, const uint8_t *bytes, size_t size);
    /** @cond */
    TERN_ADDED(const struct tn_own_hooks *, own_);
    /** @endcond */
    TERN_RESERVED_AFTER(1); /**< Zero. */
} tern_hooks;

/** Where a member lies in its type. Make it with TERN_MEMBER(). */
typedef struct tern_span {
    size_t offset; /**< Bytes from the start of the value. */
    size_t size;   /**< Bytes in the member. Zero ends a list. */
} tern_span;

/** A name, a layout and a field table. It must outlive every world that uses it. */
struct tern_type {
    const char *name;         /**< Unique among a world's types of one sort, such as data. */
    size_t size;              /**< Bytes in a value. May be zero. */
    size_t alignment;         /**< At most that of `max_align_t`. */
    const tern_field *fields; /**< Optional. Members not listed are not hashed or saved. */
    const tern_hooks *hooks;  /**< Optional. Set it with `.type.hooks = &hooks`. */
    /** Its zeros are real: no value that is passed in takes a default. Set it with `.type.exact =
     * true`. NULL, and fields that a file leaves out, still give the defaults. */
    TERN_ADDED(bool, exact);
    /** Optional: members that are left out of the table on purpose, from TERN_UNLISTED(). Any other
     * gets a warning when the type is registered, unless there is an `encode` hook. */
    TERN_ADDED(const tern_span *, unlisted);
    /** For a library's types, such as Tern's newer ones. In a list it only makes its name known,
     * and is registered when it is first used. Until then another type may take that name. */
    TERN_ADDED(bool, gives_way);
    TERN_RESERVED_AFTER(3); /**< Zero. */
};

/** A growing array inside a value. The world owns its items, and copies, snapshots, saves and
 * frees them with the value. In a value passed in, `items` may point at any `count` items. Messages
 * hold no lists. */
typedef struct tern_list {
    void *items;       /**< They move when the list grows. */
    uint32_t count;    /**< Items in use. Lower it to remove those at the end. */
    uint32_t capacity; /**< Items that there is room for. */
} tern_list;

/** Adds a zeroed item to a list that is stored in `world`, and returns it, or NULL without memory.
 * The items of a list that shrinks must hold no lists of their own. */
TERN_API void *tern_list_push(tern_world *world, tern_list *list, size_t item_size);

/** Writes a type's defaults into `value`, which has `type->size` bytes. */
TERN_API void tern_type_defaults(const tern_type *type, void *value);

/** The field with this name, or NULL. */
TERN_API const tern_field *tern_type_field(const tern_type *type, const char *name);

TERN_END_DECLS

/** Loops over the fields of a `const tern_type *`. */
#define TERN_EACH_FIELD(type, field) \
    for (const tern_field *field = (type)->fields; field && field->name; field++)

/** A field for a member, of the kind that its C type implies: `TERN_FIELD(T, member)`. Members of
 * tern_field may follow, such as `.initial = {1}`. */
#define TERN_FIELD(T, ...) TERN_FIELD_(T, __VA_ARGS__, )
/** As TERN_FIELD(), for a member that is an array. */
#define TERN_ARRAY(T, ...) TERN_ARRAY_(T, __VA_ARGS__, )
/** A field for a member that is a struct: `TERN_STRUCT(T, member, &its_type)`. */
#define TERN_STRUCT(T, member, ...) \
    TERN_FIELD_AS_(T, member, TERN_FIELD_STRUCT, member, .type = __VA_ARGS__)
/** As TERN_STRUCT(), for a member that is an array of structs. */
#define TERN_STRUCT_ARRAY(T, member, ...) \
    TERN_FIELD_AS_(T, member, TERN_FIELD_STRUCT, member[0], .type = __VA_ARGS__)
/** A field for a tern_list: `TERN_LIST(T, member, &item_type)`. */
#define TERN_LIST(T, member, ...) \
    TERN_FIELD_AS_(T, member, TERN_FIELD_LIST, member, .type = __VA_ARGS__)
/** An enum's names, for tern_field::names. */
#define TERN_NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

/** A member of any type, for TERN_UNLISTED(). */
#define TERN_MEMBER(T, member)                        \
    {                                                 \
        offsetof(T, member), sizeof(((T *)0)->member) \
    }
/** A list for tern_type::unlisted: `.type.unlisted = TERN_UNLISTED(TERN_MEMBER(T, cache))`. */
#define TERN_UNLISTED(...) ((const tern_span[]){__VA_ARGS__, {0, 0}})

/** The initialiser of a tern_type for `T`, from its name and fields: for nested structs. */
#define TERN_LAYOUT(T, label, ...)                                             \
    {                                                                          \
        .name = label, .size = TERN_SIZE_OF_(T), .alignment = TERN_ALIGNOF(T), \
        .fields = TERN_TABLE_(__VA_ARGS__)                                     \
    }

#ifndef __cplusplus
/** Opens a def, at file scope, with the name and the fields of `T`. */
#define TERN_TYPE(T, label, ...) TERN_OPAQUE(T, label), .type.fields = TERN_TABLE_(__VA_ARGS__)
/** Opens a def for a `T` with no field table, which is neither hashed nor saved. */
#define TERN_OPAQUE(T, label) \
    .type.name = label, .type.size = sizeof(T), .type.alignment = _Alignof(T)
/** Opens a def for a type that has a name and no value. */
#define TERN_TAG(label) .type.name = label
#endif

/** @cond */
#define TERN_FIELD_(T, member, ...) \
    TERN_FIELD_AS_(T, member, TERN_KIND_OF_(((T *)0)->member), member, __VA_ARGS__)
#define TERN_ARRAY_(T, member, ...) \
    TERN_FIELD_AS_(T, member, TERN_KIND_OF_(((T *)0)->member[0]), member[0], __VA_ARGS__)
#define TERN_FIELD_AS_(T, member, which, element, ...)                               \
    {                                                                                \
        .name = #member, .kind = which, .offset = offsetof(T, member),               \
        .size = sizeof(((T *)0)->element),                                           \
        .count = sizeof(((T *)0)->member) / (sizeof(((T *)0)->element)), __VA_ARGS__ \
    }
#define TERN_TABLE_(...) ((const tern_field[]){__VA_ARGS__, {.name = NULL}})

// clang-format off
#define TERN_KINDS_(X) \
    X(bool, BOOL) X(signed char, INT) X(short, INT) X(int, INT) X(long, INT) X(long long, INT) \
    X(unsigned char, UINT) X(unsigned short, UINT) X(unsigned, UINT) X(unsigned long, UINT) \
    X(unsigned long long, UINT) X(float, FLOAT) X(double, FLOAT) X(tern_vec2, VEC2) \
    X(tern_vec3, VEC3) X(tern_quat, QUAT) X(tern_color, COLOR) X(tern_entity, ENTITY) \
    X(tern_component, COMPONENT) X(tern_data, DATA) X(tern_timer, TIMER) X(tern_random, RANDOM)

#ifdef __cplusplus
extern "C++" {
template <class T> struct tern_kind_of_ {
    static_assert(__is_enum(T), "Tern has no field kind for this member");
    static constexpr tern_field_kind kind = TERN_FIELD_UINT;
};
template <class T> struct tern_kind_of_<T &> : tern_kind_of_<T> {};
template <size_t N> struct tern_kind_of_<char[N]> {
    static constexpr tern_field_kind kind = TERN_FIELD_TEXT;
};
#define TERN_KIND_CASE_(T, K) \
    template <> struct tern_kind_of_<T> { static constexpr tern_field_kind kind = TERN_FIELD_##K; };
TERN_KINDS_(TERN_KIND_CASE_)
template <class T> struct tern_size_of_ {
    static_assert(__is_trivially_copyable(T),
                  "Tern copies values byte by byte: hold no std::string, std::vector or the like");
    static constexpr size_t size = sizeof(T);
};
}
#define TERN_SIZE_OF_(T) tern_size_of_<T>::size
#define TERN_KIND_OF_(member) tern_kind_of_<decltype(member)>::kind
#define TERN_TYPE(T, label, ...) .type = TERN_LAYOUT(T, label, __VA_ARGS__)
#define TERN_OPAQUE(T, label) .type = {label, TERN_SIZE_OF_(T), alignof(T)}
#define TERN_TAG(label) .type = {label}
#define TERN_VALUE_(T, ...) (&static_cast<const T &>(T{__VA_ARGS__}))
#else
#define TERN_SIZE_OF_(T) sizeof(T)
#define TERN_KIND_OF_(member) \
    _Generic(&(member), TERN_KINDS_(TERN_KIND_POINTER_) char (*)[sizeof(member)]: TERN_FIELD_TEXT)
#define TERN_KIND_POINTER_(T, K) T *: TERN_FIELD_##K,
#define TERN_VALUE_(T, ...) (&(const T){__VA_ARGS__})
#endif
// clang-format on
/** @endcond */

#endif
