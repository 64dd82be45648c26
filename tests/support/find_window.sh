# find_window PATTERN: waits for a visible window whose title matches, and prints its number.
# A search fails if a window goes away under it, as SDL's first ones do, so it is repeated.
find_window() {
    for _ in $(seq 1200); do
        xdotool search --onlyvisible --name "$1" 2>/dev/null && return
        sleep 0.1
    done
    echo "no window has the title '$1'" >&2
    return 1
}
