/* One field as text, for callers that write many. */
#ifndef TN_YAML_FIELD_TEXT_H
#define TN_YAML_FIELD_TEXT_H

#include "base/text.h"
#include "core/path.h"

#include <tern/type.h>

/* tern_field_format(), finding entities through `paths`, which may be NULL. */
size_t tn_field_format(tern_world *world, tn_path_index *paths, const tern_field *field,
                       const void *value, tn_text text);

#endif
