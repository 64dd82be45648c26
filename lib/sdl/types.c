/* The list of this library's types, for scene files and saves. */
#include <tern/sdl.h>

const tern_types tern_sdl_types = {
    .data = TERN_DATA_DEFS(&tern_model_setup_def),
    .components = TERN_COMPONENT_DEFS(&tern_model_file_def, &tern_sound_def, &tern_video_def),
    .messages = TERN_MESSAGE_DEFS(&tern_sound_cue_def, &tern_video_ended_def),
};
