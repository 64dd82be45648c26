/* The player's own name and look. */
#ifndef SQUASH_SCREENS_PROFILE_H
#define SQUASH_SCREENS_PROFILE_H

#include "view/look.h"

enum {
    LONGEST_NAME = 12, /* What fits on the scoreboard. */
    LOOK_CHOICES = 7   /* The members of a Profile after its name. */
};

/* Choices are ints, so that a menu can turn any of them. */
typedef struct Profile {
    char name[LONGEST_NAME + 1]; /* Empty for the default. */
    int figure, build, skin, hair, hair_color, kit, hand;
} Profile;

extern const tern_type Profile_type;

const char *profile_name(const Profile *profile);
Look profile_look(const Profile *profile);

/* The look as it is sent to another machine. A choice that does not exist becomes the first. */
void profile_pack(const Profile *profile, uint8_t bytes[LOOK_CHOICES]);
Profile profile_unpack(const uint8_t bytes[LOOK_CHOICES]);

#endif
