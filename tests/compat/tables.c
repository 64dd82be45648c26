/* Prints all that exported definitions say about their types, one fact to a line.
 *
 * Standard input names them, as lines of "C_TYPE SYMBOL". They are looked up in the libraries that
 * are loaded, so one binary can describe a release's and today's. */
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tern/registry.h>
#include <tern/scene_tool.h>

enum {
    PATH_SIZE = 1024
};

static void print_type(const char *path, const tern_type *type);

static void print_field(const char *owner, const tern_field *field)
{
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s.%s", owner, field->name);
    printf("%s: kind %d, offset %zu, size %zu, count %zu, unit %d, transient %d, formerly %s\n",
           path, (int)field->kind, field->offset, field->size, field->count, (int)field->unit,
           field->transient, field->formerly ? field->formerly : "-");
    printf("%s: default %.17g %.17g %.17g %.17g\n", path, field->initial[0], field->initial[1],
           field->initial[2], field->initial[3]);
    for (int i = 0; field->names && field->names[i]; i++)
        printf("%s: %d is called %s\n", path, i, field->names[i]);

    /* A datum's type may lead back to the one that refers to it. */
    if (field->type && field->kind == TERN_FIELD_DATA)
        printf("%s: refers to %s\n", path, field->type->name);
    else if (field->type)
        print_type(path, field->type);
}

static void print_type(const char *path, const tern_type *type)
{
    printf("%s: name %s, size %zu, alignment %zu, outside memory %d\n", path, type->name,
           type->size, type->alignment, type->hooks && type->hooks->encode);
    TERN_EACH_FIELD (type, field)
        print_field(path, field);
}

/* What the library makes of the table, which the table alone does not show. */
static void print_defaults(const char *symbol, const tern_type *type)
{
    static _Alignas(max_align_t) unsigned char value[TERN_MAX_VALUE_SIZE];
    memset(value, 0, sizeof value);
    tern_type_defaults(type, value);
    printf("%s: default bytes that are not zero:", symbol);
    for (size_t i = 0; i < type->size; i++)
        if (value[i])
            printf(" %zu=%02x", i, value[i]);
    putchar('\n');
}

static void print_listens(const char *symbol, const tern_message_def *const *listens)
{
    for (int i = 0; i < TERN_MAX_LISTENS && listens[i]; i++)
        printf("%s: listens for %s\n", symbol, listens[i]->type.name);
}

static void print_data(const char *symbol, const void *variable)
{
    const tern_data_def *def = variable;
    print_type(symbol, &def->type);
    print_defaults(symbol, &def->type);
    printf("%s: shared %d\n", symbol, def->shared);
}

static void print_component(const char *symbol, const void *variable)
{
    const tern_component_def *def = variable;
    print_type(symbol, &def->type);
    print_defaults(symbol, &def->type);
    printf("%s: priority %d, render %d, parallel %d\n", symbol, def->priority, def->render,
           def->parallel);
    for (int i = 0; i < TERN_MAX_NEEDS && def->needs[i].def; i++)
        printf("%s: needs %s, access %d\n", symbol, def->needs[i].def->type.name,
               (int)def->needs[i].access);
    print_listens(symbol, def->listens);
}

static void print_message(const char *symbol, const void *variable)
{
    const tern_message_def *def = variable;
    print_type(symbol, &def->type);
    print_defaults(symbol, &def->type);
    printf("%s: priority %d, command %d\n", symbol, def->priority, def->apply != NULL);
}

static void print_system(const char *symbol, const void *variable)
{
    const tern_system_def *def = variable;
    print_type(symbol, &def->type);
    print_defaults(symbol, &def->type);
    printf("%s: phase %d, priority %d\n", symbol, (int)def->phase, def->priority);
    print_listens(symbol, def->listens);
}

static void print_types(const char *symbol, const void *variable)
{
    const tern_types *types = variable;
    for (const tern_data_def *const *def = types->data; def && *def; def++)
        printf("list %s data %s\n", symbol, (*def)->type.name);
    for (const tern_component_def *const *def = types->components; def && *def; def++)
        printf("list %s component %s\n", symbol, (*def)->type.name);
    for (const tern_message_def *const *def = types->messages; def && *def; def++)
        printf("list %s message %s\n", symbol, (*def)->type.name);
    for (const tern_system_def *const *def = types->systems; def && *def; def++)
        printf("list %s system %s\n", symbol, (*def)->type.name);
}

static void print_commands(const char *symbol, const void *variable)
{
    for (const tern_scene_command *command = variable; command->name; command++)
        printf("list %s command %s\n", symbol, command->name);
}

static const struct {
    const char *c_type;
    void (*print)(const char *symbol, const void *variable);
} printers[] = {
    {"tern_data_def", print_data},       {"tern_component_def", print_component},
    {"tern_message_def", print_message}, {"tern_system_def", print_system},
    {"tern_types", print_types},         {"tern_scene_command", print_commands},
};

static bool print_variable(void *program, const char *c_type, const char *symbol)
{
    const void *variable = dlsym(program, symbol);
    for (size_t i = 0; variable && i < TERN_COUNT(printers); i++) {
        if (strcmp(printers[i].c_type, c_type) == 0) {
            printers[i].print(symbol, variable);
            return true;
        }
    }
    fprintf(stderr, "%s: %s\n", symbol, variable ? "tables.c cannot print its type" : "it is gone");
    return false;
}

int main(void)
{
    void *program = dlopen(NULL, RTLD_NOW);
    char c_type[128], symbol[128];
    while (scanf("%127s %127s", c_type, symbol) == 2)
        if (!print_variable(program, c_type, symbol))
            return EXIT_FAILURE;
    return EXIT_SUCCESS;
}
