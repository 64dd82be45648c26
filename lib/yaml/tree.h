/* YAML as a tree of nodes that know where they were written. */
#ifndef TN_YAML_TREE_H
#define TN_YAML_TREE_H

#include "yaml/reader.h"

/* How deep a tree may be, with aliases expanded. It bounds every recursion over one. */
#define TN_YAML_MAX_DEPTH 160

typedef enum tn_yaml_kind {
    TN_NULL,
    TN_SCALAR,
    TN_SEQUENCE,
    TN_MAPPING
} tn_yaml_kind;

typedef struct tn_yaml {
    const char *file; /* NULL for text whose errors need no place. */
    const char *text; /* "" unless it is a scalar, or a null that is spelled out. */
    const struct tn_yaml *first, *next;
    const struct tn_yaml *key; /* For the values of a mapping. */
    uint32_t line, column, count;
    tn_yaml_kind kind;
} tn_yaml;

#define TN_EACH_YAML(parent, item) \
    for (const tn_yaml *item = (parent)->first; item; item = item->next)

/* Parses one document. Empty text gives a null node. */
const tn_yaml *tn_yaml_parse(tn_text_reader *reader, tn_source *source);

/* A mapping's value for a key, or NULL. */
const tn_yaml *tn_yaml_at(const tn_yaml *mapping, const char *key);

/* Sets TERN_ERROR_FORMAT at a node, and returns false. */
bool tn_yaml_fail(tn_text_reader *reader, const tn_yaml *node, const char *format, ...)
    TERN_PRINTF(3, 4);
/* Gives the error that the reader holds a node's place and another status, and returns false. */
bool tn_yaml_blame(tn_text_reader *reader, const tn_yaml *node, tern_status status);
/* Fails because of a limit: "more than `limit` `things`". */
bool tn_yaml_exceeds(tn_text_reader *reader, const tn_yaml *node, int limit, const char *things);
/* Fails with "expected `what`, not ...", and the typing slip that is the likely cause. */
bool tn_yaml_expected(tn_text_reader *reader, const tn_yaml *node, const char *what);

#endif
