#include <tern/intent.h>

const tern_data_def tern_intent_def = {
    TERN_TYPE(tern_intent, "intent", TERN_FIELD(tern_intent, move), TERN_FIELD(tern_intent, aim),
              TERN_FIELD(tern_intent, fire)),
};
