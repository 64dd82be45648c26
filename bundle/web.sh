# A folder for any static web server: a page, the game as WebAssembly, and its data in one file.
# shellcheck shell=sh disable=SC2034,SC2154

target_packages="libharfbuzz-bin python3"
target_libraries=

# A game's loop does not return to the browser, so Asyncify suspends it in each tn_page_wait(). Only
# functions that lead there by direct calls are made able to, which leaves the ticks at full speed.
# The one call through a pointer on the way is the main loop's, to its display. The function that
# makes it is exported, or the optimiser would merge it into its caller.
link_for_browser() {
    link_game game.js -sASYNCIFY -sASYNCIFY_IMPORTS=tn_page_wait -sASYNCIFY_IGNORE_INDIRECT \
        -sASYNCIFY_STACK_SIZE=65536 -sASYNCIFY_ADD=tn_program_wait_for_frame \
        -sEXPORTED_FUNCTIONS=_main,_tn_program_wait_for_frame \
        -sEXPORTED_RUNTIME_METHODS=Asyncify,ENV,FS --js-library "$recipes/web/library.js" \
        -sENVIRONMENT=web -sMODULARIZE -sEXPORT_NAME=startGame -sEXIT_RUNTIME -sALLOW_MEMORY_GROWTH \
        -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -lwebsocket.js \
        --preload-file "$work/data@/tern-data"
}

# What the page needs to know of this game.
describe_game() {
    python3 - "$name" "$title" "$stick" "$buttons" "$game_flags" >game.json <<'END'
import json, os, sys
name, title, stick, buttons, flags = sys.argv[1:]
json.dump({"name": name, "title": title, "stick": stick, "flags": flags.splitlines(),
           "buttons": [line.rsplit("=", 1) for line in buttons.splitlines()],
           "bytes": os.path.getsize("game.wasm") + os.path.getsize("game.data")},
          sys.stdout, indent=2)
END
}

lay_out() {
    carry_data "$work/data"
    (cd "$folder" && link_for_browser && describe_game)
    cp -R "$recipes/web/index.html" "$recipes/web/page" "$folder"
    cp -- "$icon" "$folder/icon.png"
    carry_licences Emscripten:/usr/share/doc/emscripten/copyright
}
