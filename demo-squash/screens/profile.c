#include "screens/profile.h"

#include <string.h>

const tern_type Profile_type = TERN_LAYOUT(
    Profile, "profile", TERN_FIELD(Profile, name),
    TERN_FIELD(Profile, figure, .names = TERN_NAMES("man", "bearded", "woman")),
    TERN_FIELD(Profile, build, .names = TERN_NAMES("athletic", "sturdy", "slight")),
    TERN_FIELD(Profile, skin, .names = TERN_NAMES("light", "tan", "brown", "dark", "pale")),
    TERN_FIELD(Profile, hair, .names = TERN_NAMES("short", "curls", "ponytail", "bun", "shaved")),
    TERN_FIELD(Profile, hair_color, .names = TERN_NAMES("brown", "black", "blond", "red", "grey")),
    TERN_FIELD(Profile, kit,
               .names = TERN_NAMES("court", "red", "green", "purple", "pink", "black")),
    TERN_FIELD(Profile, hand, .names = TERN_NAMES("right", "left")));

const char *profile_name(const Profile *profile)
{
    return profile->name[0] ? profile->name : DEFAULT_NAME;
}

Look profile_look(const Profile *profile)
{
    static const float bulks[] = {0, 0.18f, -0.1f};
    static const uint32_t skins[] = {0xe3ab86, 0xc48a5c, 0x9c6744, 0x6f4329, 0xf2c5a4};
    static const uint32_t hair_colors[] = {0x4a2f1d, 0x15100d, 0xd8b45a, 0xb4481c, 0xb9b4ab};
    static const uint32_t kits[][2] = {{0, 0x1d2738},        {0xd42a3c, 0x1d2738},
                                       {0x2f9e44, 0xf0f0f2}, {0x7a3fc4, 0x1d2738},
                                       {0xe8559a, 0xf0f0f2}, {0x2a2d35, 0xf0f0f2}};
    return (Look){skins[profile->skin],
                  hair_colors[profile->hair_color],
                  kits[profile->kit][0],
                  kits[profile->kit][1],
                  (Hair)profile->hair,
                  bulks[profile->build],
                  .woman = profile->figure == 2,
                  .beard = profile->figure == 1,
                  .left_handed = profile->hand == 1};
}

void profile_pack(const Profile *profile, uint8_t bytes[LOOK_CHOICES])
{
    for (int i = 0; i < LOOK_CHOICES; i++) {
        int choice;
        memcpy(&choice, (const char *)profile + Profile_type.fields[1 + i].offset, sizeof choice);
        bytes[i] = (uint8_t)choice;
    }
}

Profile profile_unpack(const uint8_t bytes[LOOK_CHOICES])
{
    Profile profile = {0};
    for (int i = 0; i < LOOK_CHOICES; i++) {
        const tern_field *field = &Profile_type.fields[1 + i];
        for (int choice = 0; field->names[choice]; choice++)
            if (choice == bytes[i])
                memcpy((char *)&profile + field->offset, &choice, sizeof choice);
    }
    return profile;
}
