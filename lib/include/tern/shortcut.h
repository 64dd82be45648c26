/** @file
 * The inline part of TERN_GET(). Nothing here is for a program to use. */
#ifndef TERN_SHORTCUT_H
#define TERN_SHORTCUT_H

#include <tern/type.h>

TERN_BEGIN_DECLS

/** @cond */
/* 64 slots' data of one type. */
typedef struct tern_page_ {
    uint64_t ready; /* A bit for each value that is its slot's entity's. */
    char *values;
} tern_page_;

typedef struct tern_shortcut_ {
    const void *def;
    const tern_page_ *pages;
    size_t slot_limit;
} tern_shortcut_;

/* A world begins with these. Any type may lack its shortcut, so storage is still free to change. */
typedef struct tern_shortcuts_ {
    const uint32_t *generations; /* By slot. Odd is alive. */
    tern_shortcut_ by_hash[64];
} tern_shortcuts_;

static inline size_t tern_shortcut_hash_(const void *def)
{
    return (uint32_t)((uint32_t)(uintptr_t)def * 0x9e3779b9U) >> 26;
}
/** @endcond */

TERN_END_DECLS
#endif
