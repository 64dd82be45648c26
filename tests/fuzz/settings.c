/* Reads a settings file, and types the same bytes into a field. What is read must be shown as text
 * that reads as the same bits. */
#include "scenefile/types.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void check_shown(const tern_type *type, const void *value)
{
    TERN_EACH_FIELD (type, field) {
        union {
            Kit kit;
            Options options;
        } copy;
        char text[1024];
        memcpy(&copy, value, type->size);
        tern_field_format(NULL, field, value, text, sizeof text);
        if (field->kind != TERN_FIELD_LIST && (tern_field_parse(NULL, field, &copy, text, NULL) ||
                                               memcmp(&copy, value, type->size) != 0)) {
            fprintf(stderr, "%s does not read back: %s\n", field->name, text);
            abort();
        }
    }
}

static void type_into_fields(const uint8_t *data, size_t size)
{
    char text[64] = "";
    if (size >= sizeof text)
        return;
    for (size_t i = 0; i < size; i++)
        text[i] = (char)(data[i] & 0x7f);
    Kit kit;
    tern_type_defaults(&Kit_def.type, &kit);
    TERN_EACH_FIELD (&Kit_def.type, field)
        tern_field_parse(NULL, field, &kit, text, NULL);
    check_shown(&Kit_def.type, &kit);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Options options;
    if (!tern_settings_load_text((const char *)data, size, &Options_def, &options, NULL))
        check_shown(&Options_def.type, &options);
    type_into_fields(data, size);
    return 0;
}
