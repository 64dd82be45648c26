#include "screens/reel.h"

#define AFTERMATH_SECONDS 0.7f

void reel_add(Reel *reel, const Frame *frame)
{
    const Event *hit = frame_event(frame, EVENT_SHOT);
    if (hit && hit->shot.kind == SHOT_SERVE)
        reel->added = 0;
    bool aftermath = frame->rally.phase == PHASE_CALLED && frame->rally.seconds < AFTERMATH_SECONDS;
    if (frame->rally.phase == PHASE_RALLY || aftermath)
        reel->frames[reel->added++ % REEL_CAPACITY] = *frame;
}

size_t reel_length(const Reel *reel)
{
    return reel->added < REEL_CAPACITY ? reel->added : REEL_CAPACITY;
}

const Frame *reel_frame(const Reel *reel, size_t index)
{
    return &reel->frames[(reel->added - reel_length(reel) + index) % REEL_CAPACITY];
}
