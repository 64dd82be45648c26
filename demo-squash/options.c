#include "options.h"

#include <stdio.h>
#include <string.h>

enum {
    MAX_MATCHES = 1000000,
    DEFAULT_GAMES = 3
};

/* Flags' values, before they are understood. */
typedef struct Words {
    const char *bots, *play, *styles, *ball;
    uint64_t games;
} Words;

/* The place in `names` of the first `length` bytes of `word`, or -1. */
static int find_name(const char *const *names, const char *word, size_t length)
{
    for (int i = 0; names[i]; i++)
        if (strlen(names[i]) == length && strncmp(names[i], word, length) == 0)
            return i;
    return -1;
}

static bool find_pair(const char *const *names, const char *text, int found[SIDES])
{
    const char *comma = strchr(text, ',');
    if (!comma)
        return false;
    found[0] = find_name(names, text, (size_t)(comma - text));
    found[1] = find_name(names, comma + 1, strlen(comma + 1));
    return found[0] >= 0 && found[1] >= 0;
}

/* These return what is wrong, or NULL. */

static const char *choose_bots(Setup *setup, const char *bots)
{
    int levels[SIDES];
    if (!find_pair(level_names, bots, levels))
        return "--bots takes two of easy, club and pro, such as club,pro";
    for (int side = 0; side < SIDES; side++) {
        Entrant *entrant = &setup->sides[side];
        *entrant = entrant_bot((Level)levels[side], STYLE_ALLROUNDER);
        size_t length = strlen(entrant->name);
        if (levels[0] == levels[1])
            snprintf(entrant->name + length, sizeof entrant->name - length, side ? " B" : " A");
    }
    return NULL;
}

static const char *choose_play(Setup *setup, const char *play)
{
    int level = find_name(level_names, play, strlen(play));
    int mode = find_name(mode_names, play, strlen(play));
    if (level >= 0) {
        setup->sides[1] = entrant_bot((Level)level, STYLE_ALLROUNDER);
    } else if (mode >= 0) {
        setup->mode = (Mode)mode;
    } else if (strcmp(play, "two") == 0) {
        setup->sides[0] = entrant_person("Player 1");
        setup->sides[1] = entrant_person("Player 2");
    } else {
        return "--play takes easy, club, pro, two, practice or tutorial";
    }
    return NULL;
}

static const char *choose_details(Setup *setup, const Words *words)
{
    int styles[SIDES] = {STYLE_ALLROUNDER, STYLE_ALLROUNDER};
    if (words->styles && !find_pair(style_names, words->styles, styles))
        return "--styles takes two of allrounder, attacker, retriever and trickster";
    int grade = words->ball ? find_name(grade_names, words->ball, strlen(words->ball)) : 0;
    if (grade < 0)
        return "--ball takes double_yellow, yellow, red or blue";
    if (words->games != 1 && words->games != 3 && words->games != 5)
        return "--games takes 1, 3 or 5";
    for (int side = 0; side < SIDES; side++)
        setup->sides[side].style = (Style)styles[side];
    setup->grade = (Grade)grade;
    setup->games = (int)words->games;
    return NULL;
}

static const char *find_online_conflict(const Options *options, const Words *words)
{
    const tern_net_desc *net = &options->online.net;
    if (!options_are_online(options))
        return options->autopilot || net->name || net->password
                   ? "--autopilot, --name and --password need --host, --join or --relay"
                   : NULL;
    if (words->bots || words->play || options->replay || options->matches > 1 ||
        options->program.check_determinism)
        return "--bots, --play, --replay, --matches and --check-determinism cannot go online";
    if (options->autopilot && net->watch)
        return "--autopilot cannot go with --watch";
    return options->program.ticks > INT32_MAX ? "--ticks is too many for an online match" : NULL;
}

static const char *find_conflict(const Options *options, const Words *words)
{
    bool headless = options->program.headless;
    if (options->matches < 1 || options->matches > MAX_MATCHES)
        return "--matches takes a number from 1 to 1000000";
    if (!headless && (options->json || options->matches > 1))
        return "--json and --matches need --headless";
    if (words->play && (headless || words->bots))
        return "--play is for a person, so it cannot go with --headless or --bots";
    if (options->replay && (options->record || words->bots || words->play))
        return "--replay cannot go with --record, --bots or --play";
    if (options->matches > 1 && (options->record || options->replay))
        return "a recording holds one match";
    return find_online_conflict(options, words);
}

static const char *understand(Options *options, const Words *words)
{
    const char *complaint = find_conflict(options, words);
    if (!complaint && (words->bots || options->program.headless))
        complaint = choose_bots(&options->setup, words->bots ? words->bots : "pro,pro");
    if (!complaint && words->play)
        complaint = choose_play(&options->setup, words->play);
    options->skip_menu = words->bots || words->play || options->record || options->replay;
    return complaint ? complaint : choose_details(&options->setup, words);
}

static bool mentions_seed(int count, char **arguments)
{
    for (int i = 1; i < count; i++)
        if (strncmp(arguments[i], "--seed", strlen("--seed")) == 0)
            return true;
    return false;
}

bool options_parse(Options *options, int count, char **arguments, int *status)
{
    Words words = {.games = DEFAULT_GAMES};
    const tern_flag flags[] = {
        {"--play", "WHOM", "play easy, club or pro; or two, practice or tutorial",
         .text = &words.play},
        {"--bots", "LEVEL,LEVEL", "watch two bots: easy, club or pro", .text = &words.bots},
        {"--styles", "STYLE,STYLE", "allrounder, attacker, retriever or trickster",
         .text = &words.styles},
        {"--games", "N", "best of 1, 3 or 5 (default 3)", .number = &words.games},
        {"--ball", "GRADE", "double_yellow (default), yellow, red or blue", .text = &words.ball},
        {"--matches", "N", "with --headless, how many to play", .number = &options->matches},
        {"--json", NULL, "with --headless, report as one JSON object", .on = &options->json},
        {"--record", "FILE", "record the match", .text = &options->record},
        {"--replay", "FILE", "play a recording back, and check it", .text = &options->replay},
        {"--data", "FOLDER", "use the court.yaml and tuning.yaml there", .text = &options->data},
        {"--autopilot", NULL, "online, let a bot press your keys", .on = &options->autopilot},
        {0},
    };
    *options = (Options){
        .program = {.name = "tern-squash",
                    .title = "Tern Squash",
                    .summary = "Squash, in 3D.",
                    .flags = flags,
                    .online = &options->online},
        .setup = setup_default(),
        .matches = 1,
    };
    bool parsed = tern_program_parse(&options->program, count, arguments, status);
    const char *complaint = parsed ? understand(options, &words) : NULL;
    if (complaint)
        *status = tern_program_misuse(&options->program, "%s", complaint);
    options->program.flags = NULL;
    options->program.online = NULL; /* The game makes its own session. */
    options->setup.seed = options->program.app.world.seed;
    options->seed_given = mentions_seed(count, arguments);
    return parsed && !complaint;
}
