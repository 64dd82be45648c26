/* Reading a program's flags, and printing its usage. */
#include "app/app.h"
#include "base/text.h"

#include <stdio.h>
#include <string.h>
#include <tern/program.h>

enum {
    EXIT_MISUSE = 2,
    HELP_COLUMN = 24,
    MAX_WINDOW_SIDE = 16384,
    STANDARD_FLAGS = 13,
    ONLINE_FLAGS = 6
};

/* The standard flags, and the targets of those that are not members of the program. */
typedef struct {
    bool help, version;
    const char *size;
    tern_flag table[STANDARD_FLAGS + ONLINE_FLAGS + 1];
} Standard;

static void list_online_flags(tern_flag *table, tern_online *online)
{
    const tern_flag flags[ONLINE_FLAGS] = {
        {"--host", "ADDRESS:PORT", "host an online match there", .text = &online->where.host},
        {"--join", "ADDRESS:PORT", "join one, or with --relay give its code",
         .text = &online->where.join},
        {"--relay", "ADDRESS:PORT", "host or join through a tern-relay",
         .text = &online->where.relay},
        {"--watch", NULL, "join as a spectator", .on = &online->net.watch},
        {"--name", "NAME", "be known online by this name", .text = &online->net.name},
        {"--password", "WORD", "what guests must give", .text = &online->net.password},
    };
    memcpy(table, flags, sizeof flags);
}

static void list_standard_flags(Standard *standard, tern_program *program)
{
    *standard = (Standard){
        .table = {
            {"--seed", "N", "seed the random numbers", .number = &program->app.world.seed},
            {"--size", "WxH", "open a window of this size", .text = &standard->size},
            {"--fullscreen", NULL, "cover the desktop", .on = &program->fullscreen},
            {"--headless", NULL, "run with no window, at full speed", .on = &program->headless},
            {"--ticks", "N", "stop after N ticks", .number = &program->ticks},
            {"--frames", "N", "draw N frames with no display, and stop",
             .number = &program->frames},
            {"--screenshot", "FILE.png", "save the last frame", .text = &program->screenshot},
            {"--keys", "SCRIPT", "press keys at given frames: \"30:enter 60:+left 90:-left\"",
             .text = &program->keys},
            {"--record", "FILE", "record the whole run", .text = &program->record},
            {"--replay", "FILE", "play a recorded run, and check it", .text = &program->replay},
            {"--check-determinism", NULL, "run each tick again, and report the first difference",
             .on = &program->check_determinism},
            {"--help", NULL, "print this help", .on = &standard->help},
            {"--version", NULL, "print the version", .on = &standard->version},
        }};
    if (program->online)
        list_online_flags(standard->table + STANDARD_FLAGS, program->online);
}

static const char *name_of(const tern_program *program)
{
    return program && program->name ? program->name : "tern";
}

int tern_program_misuse(const tern_program *program, const char *format, ...)
{
    tern_error escaped;
    TN_REPORT(&escaped, NULL, TERN_ERROR_ARGUMENT, format);
    fprintf(stderr, "%s: %s\nusage: %s [FLAG]...  (--help lists them)\n", name_of(program),
            escaped.message, name_of(program));
    return EXIT_MISUSE;
}

static const tern_flag *find_flag(const tern_flag *table, const char *name, size_t length)
{
    for (const tern_flag *flag = table; flag && flag->name; flag++)
        if (strlen(flag->name) == length && strncmp(flag->name, name, length) == 0)
            return flag;
    return NULL;
}

static void print_flag(const tern_flag *flag)
{
    int width = printf("  %s %s", flag->name, flag->value ? flag->value : "");
    printf("%*s %s\n", width < HELP_COLUMN ? HELP_COLUMN - width : 0, "",
           flag->help ? flag->help : "");
}

static void print_help(const tern_program *program, const Standard *standard)
{
    printf("usage: %s [FLAG]...\n", name_of(program));
    if (program->summary)
        printf("%s\n", program->summary);
    printf("\n");
    for (const tern_flag *flag = program->flags; flag && flag->name; flag++)
        print_flag(flag);
    for (const tern_flag *flag = standard->table; flag->name; flag++)
        if (!find_flag(program->flags, flag->name, strlen(flag->name)))
            print_flag(flag);
}

static int store_flag(const tern_program *program, const tern_flag *flag, const char *value)
{
    bool takes_value = flag->number || flag->text;
    if (takes_value && !value)
        return tern_program_misuse(program, "%s needs a value", flag->name);
    if (!takes_value && value)
        return tern_program_misuse(program, "%s takes no value", flag->name);
    if (flag->number && !tn_text_read_count(value, '\0', flag->number))
        return tern_program_misuse(program, "%s needs a whole number, not \"%s\"", flag->name,
                                   value);
    if (flag->number && *flag->number == 0 &&
        (flag->number == &program->ticks || flag->number == &program->frames))
        return tern_program_misuse(program, "%s must be at least 1", flag->name);
    if (flag->text)
        *flag->text = value;
    if (flag->on)
        *flag->on = true;
    return 0;
}

static int read_flags(const tern_program *program, const Standard *standard, int argc, char **argv)
{
    int status = 0;
    for (int i = 1; i < argc && argv[i] && !status; i++) {
        size_t length = strcspn(argv[i], "=");
        const tern_flag *flag = find_flag(program->flags, argv[i], length);
        if (!flag)
            flag = find_flag(standard->table, argv[i], length);
        if (!flag)
            return tern_program_misuse(program, "unknown flag \"%s\"", argv[i]);
        const char *value = argv[i][length] ? argv[i] + length + 1 : NULL;
        if (!value && (flag->number || flag->text) && i + 1 < argc)
            value = argv[++i];
        status = store_flag(program, flag, value);
    }
    return status;
}

static int read_size(tern_program *program, const char *size)
{
    uint64_t width = 0, height = 0;
    const char *rest = tn_text_read_count(size, 'x', &width);
    if (!rest || !tn_text_read_count(rest, '\0', &height) || width < 1 || height < 1 ||
        width > MAX_WINDOW_SIDE || height > MAX_WINDOW_SIDE)
        return tern_program_misuse(program, "--size needs a size such as 1280x720, not \"%s\"",
                                   size);
    program->width = (int)width;
    program->height = (int)height;
    return 0;
}

static int check_combination(tern_program *program, const Standard *standard)
{
    tern_error error;
    if (tn_key_script_check(program->keys, &error))
        return tern_program_misuse(program, "--keys: %s", error.message);
    if (program->headless && (program->screenshot || program->frames))
        return tern_program_misuse(program, "--headless draws nothing, so it cannot go with %s",
                                   program->screenshot ? "--screenshot" : "--frames");
    const tern_transport_desc *where = program->online ? &program->online->where : NULL;
    if (where && where->host && (where->join || where->relay))
        return tern_program_misuse(program, "--host cannot go with --join or --relay");
    if (where && program->online->net.watch && !where->join)
        return tern_program_misuse(program, "--watch needs --join");
    if (program->replay && tn_online_is_asked(program))
        return tern_program_misuse(program, "--replay cannot go online");
    if (program->record && program->replay)
        return tern_program_misuse(program, "--record cannot go with --replay");
    if (program->screenshot && !program->frames && !program->ticks && !program->replay)
        return tern_program_misuse(program, "--screenshot needs --frames");
    return standard->size ? read_size(program, standard->size) : 0;
}

bool tern_program_parse(tern_program *program, int argc, char **argv, int *exit_status)
{
    int unwanted;
    int *status = exit_status ? exit_status : &unwanted;
    if (!program || (argc > 0 && !argv)) {
        *status = tern_program_misuse(program, "the program or its arguments are NULL");
        return false;
    }
    Standard standard;
    list_standard_flags(&standard, program);
    *status = read_flags(program, &standard, argc, argv);
    if (*status)
        return false;
    if (standard.help)
        print_help(program, &standard);
    else if (standard.version)
        printf("%s %s\n", name_of(program), program->version ? program->version : tern_version());
    else
        *status = check_combination(program, &standard);
    return !standard.help && !standard.version && !*status;
}
