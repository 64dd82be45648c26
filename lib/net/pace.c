/* Keeping in step. The one who is ahead guesses more ticks, and so has more of the rollbacks. Each
 * end of a link reports how many it guesses on average, and the one with more slows down. */
#include "net/net.h"

static const float lag_weight = 1.0f / 32;
/* In ticks ahead of the other. */
static const float tolerated = 0.25f, too_much_for_pace = 2.5f;
static const float pace_a_tick = 0.012f, most_pace = 0.03f;
/* Of the way to the other end, which the delay covers. */
static const float delayed_share = 0.6f;

/* In ticks. */
enum {
    BETWEEN_ADJUSTMENTS = 10,
    BETWEEN_DELAYS = 90,
    WATCHING_MARGIN = 6, /* That a spectator keeps in hand against jitter. */
    FAR_BEHIND = 12,
    MOST_AT_ONCE = 16
};

static void adapt_delay(tern_net *net, float ping)
{
    float one_way = ping / 2 * (float)tern_world_options(tn_net_world(net))->tick_rate;
    uint32_t wanted =
        (uint32_t)tern_clamp(delayed_share * one_way + 0.5f, 1, (float)net->desc.delay);
    net->ticks_to_adapt = wanted == net->info.delay ? 0 : net->ticks_to_adapt + 1;
    if (net->desc.fixed_delay || (net->ticks_to_adapt < BETWEEN_DELAYS && net->now > net->first))
        return;
    net->info.delay = wanted;
    net->ticks_to_adapt = 0;
}

/* Ticks by which this machine is ahead of the player that it is most ahead of. */
static float measure_lead(tern_net *net)
{
    float lead = -INFINITY, ping = 0;
    TN_EACH_LINK (net, link) {
        if (!tn_link_plays(link) || !link->in_match || net->streams[link->seat].filled)
            continue;
        ping = tern_max(ping, link->ping);
        if (net->time - link->heard > TN_MISSING_AFTER / 4)
            continue;
        float lag = (float)((int64_t)net->now - net->streams[link->seat].known);
        link->lag = tern_lerp(link->lag, lag, lag_weight);
        lead = tern_max(lead, (link->lag - link->their_lag) / 2);
    }
    adapt_delay(net, ping);
    return isfinite(lead) ? lead : 0;
}

uint32_t tn_pace_plan(tern_net *net, uint32_t known)
{
    int64_t in_hand = known == UINT32_MAX ? 0 : (int64_t)known - net->now;
    float lead = net->writes ? measure_lead(net) : (float)(WATCHING_MARGIN - in_hand) / 2;
    float beyond = copysignf(tern_max(fabsf(lead) - tolerated, 0), lead);
    net->info.pace = 1 - tern_clamp(beyond * pace_a_tick, -most_pace, most_pace);

    /* Two who are in step each have the average of their delays in hand. */
    uint32_t usual = net->writes ? (net->info.delay + TERN_MAX_INPUT_DELAY) / 2 : WATCHING_MARGIN;
    int64_t behind = in_hand - FAR_BEHIND - usual;
    if (behind > 0)
        return (uint32_t)(behind < MOST_AT_ONCE ? behind + 1 : MOST_AT_ONCE);
    if (net->ticks_to_adjust > 0)
        net->ticks_to_adjust--;
    if (net->ticks_to_adjust > 0 || fabsf(lead) < too_much_for_pace)
        return 1;
    net->ticks_to_adjust = BETWEEN_ADJUSTMENTS;
    TN_EACH_LINK (net, link)
        link->lag -= copysignf(1, lead);
    return lead > 0 ? 0 : 2;
}
