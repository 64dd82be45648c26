/* Columns: the values of one type, in pages indexed by slot. Nothing in them ever moves.
 *
 * Each type of data has one column. A batch of components has one for each of its lanes. */
#ifndef TN_CORE_COLUMN_H
#define TN_CORE_COLUMN_H

#include "base/bits.h"
#include "core/layout.h"
#include "core/slots.h"
#include <tern/data.h>

enum tn_cell_flag {
    TN_STORED = 1 << 0,   /* The value in this slot is in use. */
    TN_ADDED = 1 << 1,    /* Data: the entity holds a reference of its own. */
    TN_LINKED = 1 << 2,   /* Data: the entity's datum is stored in another slot. */
    TN_LIVE = 1 << 3,     /* Component: not detached. */
    TN_STARTED = 1 << 4,  /* Component: its startup has run and its shutdown has not. */
    TN_STAND_IN = 1 << 5, /* Data: in a restore, added only until its components are attached. */
};

/* What a column knows about one slot. It is in the slot's list whenever it has any flag. */
typedef struct tn_cell {
    uint32_t generation; /* Of the stored value's handle. */
    uint16_t next;       /* The next column in the slot's list, or 0. */
    uint8_t users;       /* Data: how many of the entity's components need it. */
    uint8_t flags;
} tn_cell;

/* The rest of a data cell, which only sharing and retaining need. */
typedef struct tn_share {
    uint32_t home;    /* If linked: the slot that stores the entity's datum. */
    uint32_t outside; /* If stored: references from linked entities and their components. */
    uint32_t retains; /* If stored: references from the user. */
    uint32_t claimer; /* If stored: the last linked slot to have had an owner of it. */
} tn_share;

typedef struct tn_page {
    uint64_t linked;   /* Data: cells with TN_LINKED. */
    uint64_t parked;   /* Data: stored here, yet not this slot's entity's. */
    uint64_t fresh;    /* Components: live and not yet started. */
    tn_share *shares;  /* Data: NULL until needed. */
    uint32_t *names;   /* Components: NULL until one has a name of its own. */
    uint32_t *cursors; /* Components that listen: the order of the first unread message. */
    uint32_t number;
    uint32_t common_home; /* Data: if not 0, that of every linked cell. */
    uint16_t next_column; /* The next that has this page, or 0. */
    bool idle;            /* It has been empty since the last trim. */
    tn_cell cells[TN_PAGE_SLOTS];
} tn_page;

/* The part of a page that lookups and queries read, kept apart so that it stays in cache. */
typedef struct tn_page_index {
    uint64_t ready; /* Data: the entity's datum is stored here. Components: live and started. */
    char *values;
} tn_page_index;

typedef struct tn_column {
    tn_page_index *index; /* From `first_page` on. Zero for pages that it lacks. */
    tn_page **pages;      /* Likewise. */
    uint32_t first_page;  /* 0 for data. A lane may have one page of a huge world. */
    uint32_t page_limit;  /* Where those two end. */
    uint16_t id;
    bool has_shares; /* Some page has. */
    uint64_t order;  /* Data: rises with the type's name. A lane: with its batch's turn. */
    const tern_data_def *data_def; /* One of these two is NULL. */
    struct tn_batch *batch;
    tn_layout layout;
    uint64_t *present; /* A bit for each page that it has, from page 0. */
    uint32_t page_count;
    struct tn_slab *slabs; /* The newest first. */
} tn_column;

/* Makes a column, and gives it an id. NULL after reporting the error. */
tn_column *tn_column_create(tern_world *world, const tn_layout *layout);

/* For tn_column_reserve. */
tn_page *tn_column_add_page(tern_world *world, tn_column *column, uint32_t page);

/* Gives back slabs that have been empty since the last trim, and says whether there were any. */
bool tn_column_trim(tern_world *world, tn_column *column);

/* The first page at or after `page` that the column has, or its page_limit. */
static inline uint32_t tn_column_next_page(const tn_column *column, uint32_t page)
{
    return tn_next_bit(column->present, column->page_limit, page);
}

static inline bool tn_column_covers(const tn_column *column, uint32_t slot)
{
    const uint32_t at = slot / TN_PAGE_SLOTS - column->first_page;
    return TN_LIKELY(at < column->page_limit - column->first_page) && TN_LIKELY(column->pages[at]);
}

/* These four are for a slot that the column covers. */

static inline tn_page *tn_page_of(const tn_column *column, uint32_t slot)
{
    return column->pages[slot / TN_PAGE_SLOTS - column->first_page];
}

static inline tn_page_index *tn_index_of(const tn_column *column, uint32_t slot)
{
    return &column->index[slot / TN_PAGE_SLOTS - column->first_page];
}

static inline tn_cell *tn_cell_of(const tn_column *column, uint32_t slot)
{
    return &tn_page_of(column, slot)->cells[slot % TN_PAGE_SLOTS];
}

static inline void *tn_value_of(const tn_column *column, uint32_t slot)
{
    return tn_index_of(column, slot)->values + slot % TN_PAGE_SLOTS * column->layout.size;
}

/* The page that holds `slot`, made if new. NULL after reporting the error. */
static inline tn_page *tn_column_reserve(tern_world *world, tn_column *column, uint32_t slot)
{
    return tn_column_covers(column, slot) ? tn_page_of(column, slot)
                                          : tn_column_add_page(world, column, slot / TN_PAGE_SLOTS);
}

#endif
