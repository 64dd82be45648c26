# A folder for Linux: one program, which needs only the C library, and its data.
# shellcheck shell=sh disable=SC2034,SC2154

# SDL's own package brings the headers of every desktop that SDL can load as it starts.
target_packages="libsdl2-dev meson"
target_libraries="epoxy enet"

lay_out() {
    link_game "$folder/$name" -s -Wl,--gc-sections -static-libgcc -static-libstdc++
    carry_data "$folder/tern-data"
    carry_licences
    cp -- "$icon" "$folder/$name.png"
}
