#include "compat/values.h"

#include <inttypes.h>
#include <stdio.h>
#include <tern/field_text.h>
#include <tern/hash.h>
#include <tern/world.h>

enum {
    TEXT_SIZE = 4096
};

void print_value(tern_world *world, const char *path, const tern_type *type, const void *value)
{
    char text[TEXT_SIZE];
    TERN_EACH_FIELD (type, field) {
        if (field->kind != TERN_FIELD_STRUCT) {
            tern_field_format(world, field, value, text, sizeof text);
            printf("%s.%s = %s\n", path, field->name, text);
            continue;
        }
        for (size_t i = 0; i < field->count; i++) {
            snprintf(text, sizeof text, "%s.%s[%zu]", path, field->name, i);
            print_value(world, text, field->type,
                        (const char *)value + field->offset + i * field->size);
        }
    }
}

void print_hash(tern_world *world)
{
    printf("tick %" PRIu64 " hash %016" PRIx64 "\n", tern_world_ticks(world),
           tern_world_hash(world));
}
