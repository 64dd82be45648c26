/* Filling a step's inbox from the channels that it listens to.
 *
 * Without memory a reader gets nothing and keeps its cursor, and the world is marked as starved. */
#ifndef TN_CORE_INBOX_H
#define TN_CORE_INBOX_H

#include "core/runner.h"

/* Where a row's messages are in tn_page_inbox::by_row. */
typedef struct tn_row_span {
    uint32_t end;
    uint32_t count;
} tn_row_span;

/* The unread messages for the page that is being updated. */
typedef struct tn_page_inbox {
    const tern_message
        *fetched;               /* Those for its rows, with the page's rows, and then broadcasts. */
    const tern_message *by_row; /* The first of those, row by row. NULL until it is needed. */
    uint32_t count;             /* Of those for its rows. */
    uint32_t broadcast_count;
    uint64_t rows;    /* Those that have some. */
    uint32_t wakings; /* The world's, when they were fetched. */
    bool exact;       /* They are just what the page's components have to read. */
    bool mixed;       /* They are of several types. */
    bool lost;        /* There was no memory for them. */
    tn_row_span spans[TN_PAGE_SLOTS];
} tn_page_inbox;

static inline bool tn_inbox_has_mail(const tn_page_inbox *inbox)
{
    return inbox->count || inbox->broadcast_count;
}

/* Whether a row's span is its component's inbox. Enabling an entity moves its cursors. */
static inline bool tn_inbox_is_exact(const tn_runner *runner)
{
    return runner->inbox->exact && runner->inbox->wakings == runner->step.world->wakings;
}

/* The first page from `page` on for which a batch may have messages, or one from `end` on. */
uint32_t tn_inbox_next_page(const tern_world *world, const tn_batch *batch, uint32_t page,
                            uint32_t end);

/* If a batch has few messages, asks for the memory of those that they will wake, which is cold. */
void tn_inbox_prefetch_readers(const tern_world *world, const tn_batch *batch);

/* Fetches the messages that a batch has yet to read in a page. */
void tn_inbox_open_page(tn_runner *runner, const tn_batch *batch, uint32_t page);

/* The next three are for the page that is open. */

/* Those of `rows` whose components in a lane have something to read. */
uint64_t tn_inbox_rows_with_mail(const tn_runner *runner, const tn_page *page, uint64_t rows);
/* Gives the step the messages of one component, or a block of them. */
void tn_inbox_fill(tn_runner *runner, const tn_page *page, uint32_t first_row, uint32_t count);
/* Moves the cursors of the components that have updated past what they were given. */
void tn_inbox_mark_read(const tn_runner *runner, const tn_page *page, uint64_t rows);

/* Asks for their memory before the updates, so that it is there after them. */
static TN_ALWAYS_INLINE void tn_inbox_prefetch_cursors(const tn_page *page)
{
    for (size_t at = 0; at <= TN_PAGE_SLOTS * sizeof *page->cursors; at += TN_CACHE_LINE)
        tn_prefetch(page->cursors, at);
}

/* For a system, which reads the messages of every entity. It also moves the cursor. */
void tn_inbox_fill_system(tn_runner *runner, tn_system *system);

/* Keeps the cursors of components that seldom wake from falling so far behind that they wrap. It
 * runs before the channels are cleared. */
void tn_inbox_catch_up(tern_world *world);

void tn_inbox_memory_free(tern_world *world, tn_inbox_memory *memory);

#endif
