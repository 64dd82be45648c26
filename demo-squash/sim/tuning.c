#include "sim/tuning.h"

#define METERS .unit = TERN_UNIT_METERS
#define SECONDS .unit = TERN_UNIT_SECONDS

static bool within(float value, float low, float high)
{
    return value >= low && value <= high;
}

static bool recipe_is_sane(const Recipe *recipe)
{
    return within(recipe->slowest, 1, recipe->fastest) && recipe->fastest <= 100 &&
           within(recipe->shortest, 0.1f, recipe->deepest) && recipe->deepest <= COURT_LENGTH &&
           within(recipe->lowest, 0, recipe->highest) && recipe->highest <= COURT_HEIGHT &&
           within(recipe->width, 0, COURT_HALF_WIDTH) && within(recipe->spread, 0, 1);
}

static const char *check_rubber(const Rubber *ball)
{
    if (!within(ball->cold_restitution, 0.1f, 0.75f) ||
        !within(ball->warm_restitution, 0.1f, 0.75f))
        return "a ball's restitution must be from 0.1 to 0.75";
    if (!within(ball->softening, 0, 1) || !within(ball->nick_size, 0, 1))
        return "a ball's softening and nick_size must be from 0 to 1";
    for (int grade = 0; grade < GRADE_COUNT; grade++)
        if (!within(ball->liveliness[grade], 0.5f, 1.3f))
            return "a ball's liveliness must be from 0.5 to 1.3";
    return NULL;
}

static const char *check_physique(const Physique *player)
{
    if (!within(player->top_speed, 1, 20) || !within(player->acceleration, 1, 200))
        return "a player's top_speed must be from 1 to 20, and acceleration from 1 to 200";
    if (player->reach < 1 || !within(player->lunge_reach, player->reach + 0.01f, 5) ||
        !within(player->overhead_reach, 1, 5))
        return "a player's reaches must be from 1 to 5 m, and a lunge must add to it";
    if (player->endurance <= 0 || player->recovery <= 0 || player->charge_seconds <= 0 ||
        player->buffer_seconds <= 0)
        return "a player's times must be above zero";
    return NULL;
}

static const char *check_tuning(const void *value)
{
    const Tuning *tuning = value;
    const Recipe *recipes[] = {&tuning->drive,    &tuning->drop, &tuning->lob,
                               &tuning->boast,    &tuning->kill, &tuning->hard_serve,
                               &tuning->lob_serve};
    for (size_t i = 0; i < TERN_COUNT(recipes); i++)
        if (!recipe_is_sane(recipes[i]))
            return "a stroke's ranges must run from low to high, within the court and 1 to 100 m/s";
    const char *complaint = check_rubber(&tuning->ball);
    return complaint ? complaint : check_physique(&tuning->player);
}

static const char *check_skill(const void *value)
{
    const Skill *skill = value;
    if (skill->options < 1 || skill->options > 16)
        return "a bot's options must be from 1 to 16";
    if (!within(skill->effort, 0.1f, 1) || !within(skill->power, 0, 1) ||
        !within(skill->ambition, 0, 1))
        return "a bot's power and ambition must be from 0 to 1, and its effort from 0.1 to 1";
    return NULL;
}

static const tern_type Recipe_type = TERN_LAYOUT(
    Recipe, "recipe", TERN_FIELD(Recipe, slowest, METERS), TERN_FIELD(Recipe, fastest, METERS),
    TERN_FIELD(Recipe, shortest, METERS), TERN_FIELD(Recipe, deepest, METERS),
    TERN_FIELD(Recipe, lowest, METERS), TERN_FIELD(Recipe, highest, METERS),
    TERN_FIELD(Recipe, width, METERS), TERN_FIELD(Recipe, spread, .unit = TERN_UNIT_RADIANS));

static const tern_type Rubber_type =
    TERN_LAYOUT(Rubber, "rubber", TERN_FIELD(Rubber, cold_restitution),
                TERN_FIELD(Rubber, warm_restitution), TERN_FIELD(Rubber, softening),
                TERN_ARRAY(Rubber, liveliness), TERN_FIELD(Rubber, nick_size, METERS));

static const tern_type Physique_type = TERN_LAYOUT(
    Physique, "physique", TERN_FIELD(Physique, top_speed, METERS),
    TERN_FIELD(Physique, acceleration, METERS), TERN_FIELD(Physique, reach, METERS),
    TERN_FIELD(Physique, lunge_reach, METERS), TERN_FIELD(Physique, overhead_reach, METERS),
    TERN_FIELD(Physique, endurance, SECONDS), TERN_FIELD(Physique, recovery, SECONDS),
    TERN_FIELD(Physique, charge_seconds, SECONDS), TERN_FIELD(Physique, buffer_seconds, SECONDS));

const tern_data_def Tuning_def = {
    TERN_TYPE(Tuning, "tuning", TERN_STRUCT(Tuning, ball, &Rubber_type),
              TERN_STRUCT(Tuning, player, &Physique_type), TERN_STRUCT(Tuning, drive, &Recipe_type),
              TERN_STRUCT(Tuning, drop, &Recipe_type), TERN_STRUCT(Tuning, lob, &Recipe_type),
              TERN_STRUCT(Tuning, boast, &Recipe_type), TERN_STRUCT(Tuning, kill, &Recipe_type),
              TERN_STRUCT(Tuning, hard_serve, &Recipe_type),
              TERN_STRUCT(Tuning, lob_serve, &Recipe_type)),
    .type.hooks = &(const tern_hooks){.check = check_tuning},
};

const tern_data_def Skill_def = {
    TERN_TYPE(Skill, "skill", TERN_FIELD(Skill, reaction, SECONDS),
              TERN_FIELD(Skill, hesitation, SECONDS), TERN_FIELD(Skill, timing_error, SECONDS),
              TERN_FIELD(Skill, effort), TERN_FIELD(Skill, power), TERN_FIELD(Skill, ambition),
              TERN_FIELD(Skill, options)),
    .type.hooks = &(const tern_hooks){.check = check_skill},
};

const tern_data_def Taste_def = {
    TERN_TYPE(Taste, "taste", TERN_FIELD(Taste, drive), TERN_FIELD(Taste, cross),
              TERN_FIELD(Taste, drop), TERN_FIELD(Taste, lob), TERN_FIELD(Taste, boast),
              TERN_FIELD(Taste, kill)),
};
