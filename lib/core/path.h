/* Finding many entities by their paths, in time that is linear in all. */
#ifndef TN_CORE_PATH_H
#define TN_CORE_PATH_H

#include <tern/world.h>

/* Zero at first. It need not see entities that are spawned, renamed or moved after its first use.
 */
typedef struct tn_path_index {
    struct tn_path_table *tables;
    uint32_t searches;
} tn_path_index;

/* tern_entity_find() in the whole world. With a NULL index, or without memory, it searches. */
tern_entity tn_path_find(tern_world *world, tn_path_index *index, const char *path);
void tn_path_index_free(tern_world *world, tn_path_index *index);

#endif
