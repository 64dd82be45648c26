#include "sim/craft.h"

static const Entrant *entrant_of(tern_world *world, tern_entity player)
{
    return &TERN_GET(world, player, Setup)->sides[TERN_GET(world, player, Athlete)->side];
}

const MoveHelp *move_help(tern_world *world, tern_entity player)
{
    return &TERN_GET(world, player, Craft)->move_assists[entrant_of(world, player)->move_assist];
}

const AimHelp *aim_help(tern_world *world, tern_entity player)
{
    return &TERN_GET(world, player, Craft)->aim_assists[entrant_of(world, player)->aim_assist];
}

int course_medals(const Course *course, int points)
{
    int medals = 0;
    while (medals < MEDALS && points >= course->medals[medals])
        medals++;
    return medals;
}

uint32_t course_target_count(const Course *course)
{
    uint32_t count = 0;
    while (count < COURSE_TARGETS && course->targets[count].radius > 0)
        count++;
    return count;
}

static bool is_share(float value)
{
    return value >= 0 && value <= 1;
}

static const char *check_flaws(const Flaws *flaws)
{
    const Flaw *all[] = {&flaws->timing,    &flaws->mistiming, &flaws->wide,    &flaws->high,
                         &flaws->low,       &flaws->behind,    &flaws->body,    &flaws->side_wall,
                         &flaws->back_wall, &flaws->pace,      &flaws->running, &flaws->tired};
    for (size_t i = 0; i < TERN_COUNT(all); i++)
        if (all[i]->from == all[i]->to || !is_share(all[i]->most))
            return "a flaw's from and to must differ, and its most must be from 0 to 1";
    if (flaws->timing.most + flaws->mistiming.most > 1)
        return "timing and mistiming must add up to no more than 1";
    return NULL;
}

static const char *check_craft(const void *value)
{
    const Craft *craft = value;
    const Control *control = &craft->control;
    if (!is_share(control->safe_line) || !is_share(control->loosest) ||
        !is_share(control->shortest) || !is_share(control->slowest) || control->slowest == 0)
        return "safe_line, loosest, shortest and slowest must be from 0 to 1, and slowest not 0";
    if (control->going_short.from == control->going_short.to)
        return "going_short's from and to must differ";
    for (Assist assist = 0; assist < ASSIST_COUNT; assist++) {
        const MoveHelp *move = &craft->move_assists[assist];
        if (!is_share(move->steering) || !is_share(move->drift) || !is_share(move->carry) ||
            !is_share(move->clear) || !is_share(craft->strolling[assist]) ||
            !is_share(craft->aim_assists[assist].forgiveness))
            return "an assist's shares must be from 0 to 1";
    }
    return check_flaws(&craft->flaws);
}

static const char *check_wits(const void *value)
{
    const Wits *wits = value;
    if (!is_share(wits->learning) || !is_share(wits->volleying) || !is_share(wits->ready))
        return "a bot's learning, volleying and ready must be from 0 to 1";
    return wits->wrong_footed < 1 ? "a bot's wrong_footed must be at least 1" : NULL;
}

static const char *check_course(const void *value)
{
    const Course *course = value;
    if (course->seconds <= 0 || course_target_count(course) < 2)
        return "a drill needs some seconds, and at least two targets";
    return NULL;
}

static const tern_type Flaw_type =
    TERN_LAYOUT(Flaw, "flaw", TERN_FIELD(Flaw, from), TERN_FIELD(Flaw, to), TERN_FIELD(Flaw, most));

static const tern_type Flaws_type =
    TERN_LAYOUT(Flaws, "flaws", TERN_STRUCT(Flaws, timing, &Flaw_type),
                TERN_STRUCT(Flaws, mistiming, &Flaw_type), TERN_STRUCT(Flaws, wide, &Flaw_type),
                TERN_STRUCT(Flaws, high, &Flaw_type), TERN_STRUCT(Flaws, low, &Flaw_type),
                TERN_STRUCT(Flaws, behind, &Flaw_type), TERN_STRUCT(Flaws, body, &Flaw_type),
                TERN_STRUCT(Flaws, side_wall, &Flaw_type),
                TERN_STRUCT(Flaws, back_wall, &Flaw_type), TERN_STRUCT(Flaws, pace, &Flaw_type),
                TERN_STRUCT(Flaws, running, &Flaw_type), TERN_STRUCT(Flaws, tired, &Flaw_type));

static const tern_type Control_type = TERN_LAYOUT(
    Control, "control", TERN_FIELD(Control, safe_line), TERN_FIELD(Control, loosest),
    TERN_FIELD(Control, shortest), TERN_FIELD(Control, slowest), TERN_FIELD(Control, lift),
    TERN_FIELD(Control, wildness), TERN_FIELD(Control, mishit),
    TERN_STRUCT(Control, going_short, &Flaw_type), TERN_FIELD(Control, wide_serve),
    TERN_FIELD(Control, wide_lob_serve), TERN_FIELD(Control, body_serve));

static const tern_type Preference_type =
    TERN_LAYOUT(Preference, "preference", TERN_FIELD(Preference, haste),
                TERN_FIELD(Preference, eager_haste), TERN_FIELD(Preference, volley));

static const tern_type MoveHelp_type =
    TERN_LAYOUT(MoveHelp, "move_help", TERN_FIELD(MoveHelp, steering), TERN_FIELD(MoveHelp, drift),
                TERN_FIELD(MoveHelp, carry), TERN_FIELD(MoveHelp, clear));

static const tern_type AimHelp_type =
    TERN_LAYOUT(AimHelp, "aim_help", TERN_FIELD(AimHelp, forgiveness), TERN_FIELD(AimHelp, caution),
                TERN_FIELD(AimHelp, patience), TERN_FIELD(AimHelp, automatic));

const tern_data_def Craft_def = {
    TERN_TYPE(Craft, "craft", TERN_STRUCT(Craft, flaws, &Flaws_type),
              TERN_STRUCT(Craft, control, &Control_type),
              TERN_STRUCT(Craft, preference, &Preference_type), TERN_FIELD(Craft, commitment),
              TERN_FIELD(Craft, effort_to_clear),
              TERN_STRUCT_ARRAY(Craft, move_assists, &MoveHelp_type),
              TERN_STRUCT_ARRAY(Craft, aim_assists, &AimHelp_type), TERN_ARRAY(Craft, strolling)),
    .type.hooks = &(const tern_hooks){.check = check_craft},
};

const tern_data_def Wits_def = {
    TERN_TYPE(Wits, "wits", TERN_FIELD(Wits, learning), TERN_FIELD(Wits, ready),
              TERN_FIELD(Wits, wrong_footed), TERN_FIELD(Wits, volleying),
              TERN_FIELD(Wits, prudence)),
    .type.hooks = &(const tern_hooks){.check = check_wits},
};

const tern_data_def Temper_def = {
    TERN_TYPE(Temper, "temper", TERN_FIELD(Temper, depth), TERN_FIELD(Temper, gamble),
              TERN_FIELD(Temper, left_error, .unit = TERN_UNIT_SECONDS)),
};

const tern_data_def Course_def = {
    TERN_TYPE(Course, "course", TERN_FIELD(Course, seconds), TERN_FIELD(Course, fed),
              TERN_FIELD(Course, volleys_only), TERN_ARRAY(Course, medals),
              TERN_STRUCT_ARRAY(Course, targets, &Target_def.type)),
    .type.hooks = &(const tern_hooks){.check = check_course},
};
