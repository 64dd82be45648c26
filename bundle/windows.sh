# A folder for Windows: one program, which needs only Windows' own libraries, and its data.
# shellcheck shell=sh disable=SC2034,SC2086,SC2154

target_packages="meson icoutils"
target_libraries="epoxy enet"

lay_out() {
    icotool -c -o "$work/icon.ico" -r "$icon"
    "$host-windres" -I "$work" -I "$recipes/windows" "$recipes/windows/game.rc" "$work/objects/resources.o"
    $CC $target_flags -c "$recipes/windows/start.c" -o "$work/objects/start.o"
    link_game "$folder/$name.exe" -s -Wl,--gc-sections -static -mwindows -Wl,--wrap=main
    carry_data "$folder/tern-data"
    carry_licences MinGW-w64:/usr/share/doc/mingw-w64-common/copyright
}
