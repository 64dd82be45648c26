# Fetches Debian's source packages into $cache/sources. apt checks their signatures. It is given a
# configuration of its own, so it needs no root and leaves the system's alone.
# shellcheck shell=sh disable=SC2154

# The release whose versions the recipes are written for.
SOURCE_RELEASE=bookworm

# TERN_MIRROR, or else the one that this machine gets Debian's packages from.
debian_mirror() {
    mirror=${TERN_MIRROR:-$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | head -n 1)}
    [ -n "$mirror" ] || fail "apt knows no Debian mirror. Run apt-get update, or set TERN_MIRROR to one"
    echo "$mirror"
}

# Usage: apt_for RELEASE ARGUMENT...
apt_for() {
    state=$cache/apt/$1
    shift
    apt-get -qq -o Dir::Etc::SourceList="$state/sources.list" -o Dir::Etc::SourceParts=/dev/null \
        -o Dir::State::Lists="$state/lists" -o Dir::Cache="$state" \
        -o APT::Sandbox::User="$(id -un)" "$@"
}

# Usage: list_sources RELEASE
# A list that is a day old may name files that are gone.
list_sources() {
    [ -z "$(find "$cache/apt/$1/listed" -mtime -1 2>/dev/null)" ] || return 0
    mkdir -p "$cache/apt/$1/lists/partial"
    mirror=$(debian_mirror)
    echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $1 main" \
        >"$cache/apt/$1/sources.list"
    apt_for "$1" --error-on=any update
    touch "$cache/apt/$1/listed"
}

# Usage: fetch_source PACKAGE [RELEASE [upstream]]
# Sets $source to its folder. It has Debian's patches, unless only "upstream" is asked for.
fetch_source() {
    source=$cache/sources/$1
    mkdir -p "$cache/sources"
    (
        flock 8
        [ ! -d "$source" ] || exit 0
        list_sources "${2:-$SOURCE_RELEASE}"
        rm -rf "$source.part" && mkdir "$source.part" && cd "$source.part"
        apt_for "${2:-$SOURCE_RELEASE}" source ${3:+--tar-only} "$1"
        [ -z "${3-}" ] || tar -xf ./*.tar.*
        mv ./*/ "$source"
        rm -rf "$source.part"
    ) 8>"$cache/sources/lock"
}
