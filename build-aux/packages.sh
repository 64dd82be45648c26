# The Debian packages that Tern needs, and a function that installs the missing ones.
# Sourced by ./bootstrap and .ci/run.
# shellcheck shell=sh disable=SC2034

AUTOTOOLS_PACKAGES="autoconf automake libtool"

BUILD_PACKAGES="gcc libc6-dev make pkgconf libyaml-dev zlib1g-dev libsdl2-dev libepoxy-dev
    libfontconfig-dev libsdl2-image-dev libsdl2-mixer-dev libassimp-dev
    libjansson-dev libexpat1-dev libtheora-dev libfreetype-dev libharfbuzz-dev libenet-dev
    libwebsockets-dev"

# Loaded at run time, so no -dev package brings them in: OpenGL drivers and a font.
RUN_PACKAGES="libgl1 libgl1-mesa-dri libegl1 libegl-mesa0 fonts-dejavu-core"

TEST_PACKAGES="check g++ locales xvfb xauth xdotool"

# To fetch and build Debian's source packages for another target.
SOURCE_PACKAGES="dpkg-dev debian-archive-keyring bzip2 xz-utils make pkgconf cmake"

is_installed() {
    dpkg-query -W -f '${db:Status-Status}\n' "$1" 2>/dev/null | grep -qx installed
}

as_root() {
    if [ "$(id -u)" -eq 0 ]; then
        "$@"
    elif command -v sudo >/dev/null; then
        sudo "$@"
    else
        echo "There is no sudo here. Install those packages as root, then try again." >&2
        return 1
    fi
}

# Usage: install_packages PACKAGE...
install_packages() {
    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        echo "This is not Debian, so nothing is installed for you. Tern needs the equivalents of:"
        echo "$@" | fold -s -w 76 | sed 's/^/    /'
        return
    fi

    missing=
    for package; do
        is_installed "$package" || missing="$missing $package"
    done
    [ -n "$missing" ] || return 0

    echo "Installing Debian packages:$missing"
    # One unreachable source of the user's should not stop us: the install says what matters.
    as_root apt-get -q update || true
    # shellcheck disable=SC2086
    as_root env DEBIAN_FRONTEND=noninteractive apt-get -q -y --no-install-recommends install $missing
}
