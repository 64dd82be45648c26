#include "duel.h"

#include <stdlib.h>
#include <string.h>
#include <tern/hash.h>

#define TICK (1.0 / 60)

enum {
    HEADER_BYTES = 42,
    STEPS_A_TICK = 8, /* Of the network's clock, so that the machines' ticks can drift apart. */
    LONGEST_GAME = 60 * 60 * 60,
    MOST_NOTES = 8192
};

/* An event, or a change in the call and the score. */
typedef struct Note {
    uint64_t tick, digest;
    EventKind kind;
} Note;

typedef struct Notes {
    size_t count;
    Note notes[MOST_NOTES];
} Notes;

/* Bounces are kept apart, since they may be told ahead of other events. */
typedef struct Story {
    Notes bounces, others, calls;
} Story;

/* Counts what is sent through another transport. */
typedef struct Meter {
    tern_transport transport, *inner;
    uint64_t bytes;
} Meter;

typedef struct Machine {
    Meter meter;
    Match *match;
    Session *session;
    double owed; /* Ticks. */
    Frame last;
    Story story;
    Experience experience;
} Machine;

static bool meter_receive(tern_transport *transport, tern_packet *packet)
{
    tern_transport *inner = ((Meter *)transport)->inner;
    return inner->receive(inner, packet);
}

static void meter_send(tern_transport *transport, const tern_packet *packet)
{
    Meter *meter = (Meter *)transport;
    meter->bytes += packet->size + HEADER_BYTES;
    meter->inner->send(meter->inner, packet);
}

static double meter_now(tern_transport *transport)
{
    tern_transport *inner = ((Meter *)transport)->inner;
    return inner->now(inner);
}

static void note(Notes *notes, Note added)
{
    if (notes->count == MOST_NOTES)
        abort();
    notes->notes[notes->count++] = added;
}

static uint64_t mix(uint64_t digest, const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        digest = tern_random_next(&(tern_random){digest ^ ((const uint8_t *)bytes)[i]});
    return digest;
}

static void note_event(Story *story, const Event *event, uint64_t tick)
{
    const int kinds[] = {(int)event->kind, event->side, (int)event->bounce.surface,
                         (int)event->ruling.cause, event->ruling.winner};
    const tern_vec3 places[] = {event->shot.from, event->shot.velocity, event->bounce.position};
    note(event->kind == EVENT_BOUNCE ? &story->bounces : &story->others,
         (Note){tick, mix(mix(0, kinds, sizeof kinds), places, sizeof places), event->kind});
}

/* All that the scoreboard and the banner say. */
static void note_call(Story *story, const MatchState *state, uint64_t tick)
{
    const Score *score = state->score;
    const Ruling *ruling = &state->rally->ruling;
    const int said[] = {state->rally->phase >= PHASE_CALLED ? (int)state->rally->phase : 0,
                        (int)ruling->call,
                        (int)ruling->cause,
                        ruling->winner,
                        score->points[0],
                        score->points[1],
                        score->winner};
    uint64_t digest = mix(0, said, sizeof said);
    Notes *calls = &story->calls;
    if (calls->count == 0 || calls->notes[calls->count - 1].digest != digest)
        note(calls, (Note){tick, digest});
}

static void watch(Machine *machine, const Frame *frame)
{
    Experience *experience = &machine->experience;
    uint64_t tick = tern_net_describe(session_net(machine->session)).tick;
    MatchState shown = session_state(machine->session);
    for (int i = 0; i < frame->event_count; i++)
        note_event(&machine->story, &frame->events[i], tick);
    note_call(&machine->story, &shown, tick);
    experience->guessed_calls += frame->rally.phase == PHASE_RALLY &&
                                 match_state(machine->match).rally->phase == PHASE_CALLED;

    float speed = tern_max(tern_vec3_length(frame->ball_velocity),
                           tern_vec3_length(machine->last.ball_velocity));
    float jump = tern_vec3_distance(frame->ball, machine->last.ball) - speed * (float)TICK;
    if (experience->frames++ > 0)
        experience->worst_jump = tern_max(experience->worst_jump, jump);
    machine->last = *frame;
}

/* Returns whether its session goes on. */
static bool step(Machine *machine)
{
    tern_net *net = session_net(machine->session);
    if (tern_net_describe(net).phase == TERN_NET_ENDED)
        return false;
    machine->owed += (double)tern_net_describe(net).pace / STEPS_A_TICK;
    if (machine->owed < 1)
        return true;
    machine->owed--;
    tern_net_tick(net, NULL);
    const Frame *frame = session_update(machine->session);
    if (frame)
        watch(machine, frame);
    return true;
}

static tern_status start(Machine *machine, tern_virtual_network *network, SessionDesc desc,
                         tern_error *error)
{
    Settings settings;
    tern_type_defaults(&Settings_def.type, &settings);
    desc.settings = &settings;
    bool hosts = desc.record != NULL;
    machine->meter = (Meter){{hosts, meter_receive, meter_send, .now = meter_now},
                             tern_virtual_network_open(network, hosts, error)};
    machine->match = machine->meter.inner ? match_create(&desc.setup, desc.data, error) : NULL;
    if (machine->match)
        machine->session = session_create(machine->match, &machine->meter.transport, &desc, error);
    return machine->session ? TERN_OK : error->status;
}

static tern_status play(Machine machines[SIDES], tern_virtual_network *network, tern_error *error)
{
    bool going = true;
    for (int steps = 0; going && steps < LONGEST_GAME * STEPS_A_TICK; steps++) {
        tern_virtual_network_advance(network, TICK / STEPS_A_TICK);
        going = step(&machines[0]);
        going |= step(&machines[1]);
    }
    for (int side = 0; side < SIDES; side++) {
        const tern_error *cause = session_error(machines[side].session);
        if (cause->status)
            return (*error = *cause).status;
    }
    return going ? tern_error_set(error, TERN_ERROR_LIMIT, "the game never ended") : TERN_OK;
}

static tern_status read_truth(const char *tape, Story *truth, uint64_t *hash, tern_error *error)
{
    Match *match = match_replay(tape, error);
    if (!match)
        return error->status;
    tern_status status = TERN_OK;
    for (uint32_t seen = 0; !status;) {
        MatchState state = match_state(match);
        for (; seen < state.journal->count; seen++)
            note_event(truth, &state.journal->events[seen % JOURNAL_SIZE],
                       match_replay_position(match));
        note_call(truth, &state, match_replay_position(match));
        if (match_finished(match))
            break;
        status = match_tick(match, NULL, error);
    }
    *hash = tern_world_hash(match_world(match));
    match_destroy(match);
    return status;
}

/* Pairs what was told with what happened, in order. Returns how many that leaves of the first. */
static int pair_up(const Notes *told, const Notes *truth, Experience *experience)
{
    size_t next = 0, paired = 0;
    for (const Note *each = told->notes; each < told->notes + told->count; each++) {
        size_t found = next;
        while (found < truth->count && truth->notes[found].digest != each->digest)
            found++;
        if (found == truth->count)
            continue;
        next = found + 1;
        paired++;
        if (experience) {
            experience->events[each->kind]++;
            experience->lateness[each->kind] += each->tick - truth->notes[found].tick;
        }
    }
    if (experience)
        experience->lost_events += (int)(truth->count - paired);
    return (int)(told->count - paired);
}

static Experience judge(const Machine *machine, const Story *truth)
{
    Experience experience = machine->experience;
    tern_net_info info = tern_net_describe(session_net(machine->session));
    experience.stalls = info.stalls;
    experience.rollbacks = info.rollbacks;
    experience.bytes = machine->meter.bytes;
    experience.false_calls = pair_up(&machine->story.calls, &truth->calls, NULL);
    experience.extra_events = pair_up(&machine->story.bounces, &truth->bounces, &experience);
    experience.extra_events += pair_up(&machine->story.others, &truth->others, &experience);
    return experience;
}

tern_status duel_play(uint64_t seed, const char *data, const char *tape, Experience sides[SIDES],
                      tern_error *error)
{
    const tern_network_conditions rough = {.delay = 0.075f, .jitter = 0.03f, .loss = 0.05f};
    struct {
        Machine machines[SIDES];
        Story truth;
    } *duel = calloc(1, sizeof *duel);
    if (!duel)
        return tern_error_set(error, TERN_ERROR_MEMORY, "no memory for a duel");
    Machine *machines = duel->machines;
    SessionDesc desc = {setup_default(), .data = data, .autopilot = true, .one_match = true};
    desc.setup.seed = seed;
    desc.setup.games = 1;
    tern_virtual_network *network = tern_virtual_network_create(seed, NULL, error);
    tern_status status = network ? tern_virtual_network_set(network, &rough, error) : error->status;
    for (int side = 0; side < SIDES && !status; side++) {
        desc.record = side == 0 ? tape : NULL;
        machines[side].owed =
            tern_random_range(&(tern_random){seed * SIDES + (unsigned)side}, 0, 1);
        status = start(&machines[side], network, desc, error);
    }
    uint64_t hash = 0;
    status = status ? status : play(machines, network, error);
    status = status ? status : read_truth(tape, &duel->truth, &hash, error);
    for (int side = 0; side < SIDES; side++) {
        if (!status && tern_world_hash(match_world(machines[side].match)) != hash)
            status = tern_error_set(error, TERN_ERROR_DIVERGED, "side %d ended differently", side);
        if (!status)
            sides[side] = judge(&machines[side], &duel->truth);
        session_destroy(machines[side].session);
        match_destroy(machines[side].match);
        tern_transport_destroy(machines[side].meter.inner);
    }
    tern_virtual_network_destroy(network);
    free(duel);
    return status;
}
