/* Sequences of API calls, each byte a choice, checked against the property tests' model. */
#include "core/model/model.h"

typedef struct input {
    const uint8_t *next, *end;
} input;

/* Past the end every choice is zero, which makes callbacks do nothing. */
static uint32_t next_choice(void *user, uint32_t bound)
{
    input *bytes = user;
    return bytes->next < bytes->end ? *bytes->next++ % bound : 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    input bytes = {data, data + size};
    tern_world *world = tern_world_create(NULL, NULL);
    model *m = model_create(world, (model_source){.choose = next_choice, .user = &bytes});
    while (bytes.next < bytes.end)
        model_advance(m);
    model_finish(m);
    tern_world_destroy(world);
    return 0;
}
