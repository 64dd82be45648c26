/* Runs Tern's physics beside other engines. Arguments name the scenes to run: by default, all.
 *
 * Engines do not give the same bits, so each line also has a measure of how well each did the work.
 */
#include "bench/physics/scene.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    TURN_TICKS = 240,
    ONE_RUN_A_SAMPLE = 100000
};

typedef struct side {
    const engine *kind;
    scene plan;
    engine_world *world;
    int ticks;
    double distances;
} side;

typedef struct line {
    const char *name;
    scene (*make)(void);
    void (*judge)(const side *ran, char *text, size_t size);
    scene (*instead)(void); /* If not NULL, Tern on this scene is the baseline. */
} line;

static side sides[BENCH_MOST_SIDES];
static size_t handed_out;

static void step(side *self)
{
    self->kind->step(self->world, self->ticks++ / TURN_TICKS % 2 ? -1 : 1);
}

static void *hand_out(size_t count)
{
    (void)count;
    return &sides[handed_out++];
}

static void run(void *user)
{
    side *self = user;
    if (self->plan.ray_count)
        self->distances = self->kind->cast(self->world, self->plan.rays, self->plan.ray_count);
    else
        step(self);
}

/* Whether nothing has left the scene. */
static uint64_t all_are_there(void *user)
{
    const side *self = user;
    for (size_t i = 0; i < self->plan.count; i++) {
        const tern_vec3 at = self->kind->position(self->world, i);
        if (!(at.y > -32 && tern_vec3_length(at) < 330))
            return 0;
    }
    return 1;
}

static void keep(void *user)
{
    (void)user;
}

static tern_vec3 moved(const side *ran, size_t thing)
{
    return tern_vec3_subtract(ran->kind->position(ran->world, thing),
                              ran->plan.things[thing].position);
}

static void judge_travel(const side *ran, char *text, size_t size)
{
    double sum = 0, movers = 0;
    for (size_t i = 0; i < ran->plan.count; i++) {
        sum += tern_vec3_length(moved(ran, i));
        movers += ran->plan.things[i].motion != SCENE_STATIC;
    }
    snprintf(text, size, "moved %.2f m", sum / movers);
}

static void judge_rays(const side *ran, char *text, size_t size)
{
    const double sum = ran->kind->cast(ran->world, ran->plan.rays, ran->plan.ray_count);
    snprintf(text, size, "hit at %.2f m", sum / (double)ran->plan.ray_count);
}

static void judge_stack(const side *ran, char *text, size_t size)
{
    float sunk = 0, drifted = 0;
    for (size_t i = 0; i < ran->plan.count; i++) {
        const tern_vec3 way = moved(ran, i);
        sunk = tern_max(sunk, -way.y);
        drifted = tern_max(drifted, tern_vec2_length(tern_vec2_make(way.x, way.z)));
    }
    snprintf(text, size, "sank %.1f mm, drifted %.1f mm", 1e3 * sunk, 1e3 * drifted);
}

static void judge_pile(const side *ran, char *text, size_t size)
{
    float deepest = 0;
    for (size_t i = 0; i < ran->plan.count; i++) {
        const scene_thing *a = &ran->plan.things[i];
        const tern_vec3 at = ran->kind->position(ran->world, i);
        for (size_t j = 0; j < i && a->radius > 0; j++)
            if (ran->plan.things[j].radius > 0)
                deepest = tern_max(deepest,
                                   2 * a->radius -
                                       tern_vec3_distance(at, ran->kind->position(ran->world, j)));
    }
    snprintf(text, size, "overlaps to %.1f mm", 1e3 * deepest);
}

static const line lines[] = {
    {"spheres", flying_spheres, judge_travel},   {"static", static_boxes, judge_travel},
    {"fixed", fixed_boxes, judge_travel},        {"rays", rays_among_boxes, judge_rays},
    {"pyramid", pyramid, judge_stack},           {"pile", pile, judge_pile},
    {"asleep", sleeping_pile, judge_pile, pile}, {"characters", people_on_hills, judge_travel},
};

static size_t open_sides(const line *which)
{
    const engine *kinds[] = {&tern_engine, which->instead ? &tern_engine : &jolt_engine,
                             &box3d_engine};
    size_t count = 0;
    for (size_t i = 0; i < (which->instead ? 2 : TERN_COUNT(kinds)); i++) {
        side *self = &sides[count];
        *self = (side){kinds[i], i > 0 && which->instead ? which->instead() : which->make()};
        if (self->kind->create && (self->world = self->kind->create(&self->plan)))
            count++;
        else
            scene_free(&self->plan);
    }
    return count;
}

static void report(const line *which)
{
    static const bench_subject subject = {
        "", hand_out, run, all_are_there, keep, .items = ONE_RUN_A_SAMPLE};
    const size_t count = open_sides(which);
    char verdicts[BENCH_MOST_SIDES][64];
    for (size_t i = 0; i < count; i++) {
        while (sides[i].ticks < sides[i].plan.settling_ticks)
            step(&sides[i]);
        which->judge(&sides[i], verdicts[i], sizeof verdicts[i]);
    }
    bench_time times[BENCH_MOST_SIDES];
    handed_out = 0;
    bench_measure(which->name, (const bench_subject *[]){&subject, &subject, &subject}, count, 1,
                  times);
    for (size_t i = 0; i < count; i++) {
        printf("%s\t%s\t%.4f\t%.3f\t%s\n", which->name,
               i && which->instead ? "Tern, awake" : sides[i].kind->name, times[i].median / 1e6,
               times[0].median / times[i].median, verdicts[i]);
        sides[i].kind->destroy(sides[i].world);
        scene_free(&sides[i].plan);
    }
}

int main(int argc, char **argv)
{
    setvbuf(stdout, NULL, _IOLBF, 0);
    printf("# scene\tengine\tms\tTern's time over that\thow it went\n");
    int matched = 0;
    for (size_t i = 0; i < TERN_COUNT(lines); i++) {
        bool wanted = argc < 2;
        for (int j = 1; j < argc; j++)
            wanted |= strcmp(argv[j], lines[i].name) == 0;
        matched += wanted;
        if (wanted)
            report(&lines[i]);
    }
    bench_require(matched >= argc - 1, "no scene has that name");
    return 0;
}
