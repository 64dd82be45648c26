# tern-bundle's command line, and the files that it names. All is checked before anything is built.
# shellcheck shell=sh disable=SC2034,SC2154

MARK=.tern-bundle
DATA_KINDS='yaml yml glb gltf bin png jpg jpeg wav ogg flac mp3 ogv ttf otf tmx tmj tsx tsj tx tj obj'
LARGEST_ICON=256

help() {
    cat <<EOT
usage: tern-bundle linux|web|windows [FLAG]... [SOURCE]...
Builds the game in this folder into dist/linux, dist/web or dist/windows, ready to give away.
Each SOURCE is a C or C++ file, or a folder of them. The default is this folder.

  --name NAME            the program's name (default: this folder's)
  --title TEXT           the page's title (default: the name)
  --data PATH            carry this file or folder (default: all scenes, models, images, sounds,
                         fonts and maps below this folder)
  --font FILE            a TTF or OTF font for the letters that Tern's lacks
  --icon FILE.png        a square icon of up to $LARGEST_ICON pixels
  --output FOLDER        where to put the bundle
  -IFOLDER, -DNAME       for the compiler
  --stick pad1:left      web: on a touch screen, show a stick that moves this one
  --button LABEL=SOURCE  web: show a button too, such as Jump=space
  --flag FLAG            web: start the game with this flag
  --serve PORT           web: then serve the page to this machine
  --help, --version

--data, --button, --flag, -I and -D may be given many times.
EOT
}

misuse() {
    printf 'tern-bundle: %s\nusage: tern-bundle linux|web|windows [FLAG]... [SOURCE]...  (--help explains)\n' \
        "$1" >&2
    exit 2
}

# Usage: add LIST LINE
add() {
    case $2 in
    *"$newline"*) misuse "\"$2\" has a line break in it" ;;
    esac
    eval "$1=\${$1:+\$$1\$newline}\$2"
}

# Usage: take FLAG VALUE
take() {
    [ -n "$2" ] || misuse "$1 needs a value"
    case $1 in
    --name) name=$2 ;;
    --title) title=$2 ;;
    --data) add data_paths "$2" ;;
    --font) font=$2 ;;
    --icon) icon=$2 ;;
    --output) output=$2 ;;
    -I | -D) add compiler_flags "$1$2" ;;
    --stick) stick=$2 ;;
    --button) add buttons "$2" ;;
    --flag) add game_flags "$2" ;;
    --serve) port=$2 ;;
    esac
    case $1:$2 in
    --stick:pad[1-4]:left | --stick:pad[1-4]:right | --button:?*=?*) ;;
    --stick:*) misuse "--stick needs one of pad1:left to pad4:right, not \"$2\"" ;;
    --button:*) misuse "--button needs LABEL=SOURCE, such as Jump=space, not \"$2\"" ;;
    --serve:*[!0-9]* | --serve:??????* | --serve:0*) misuse "--serve needs a port, not \"$2\"" ;;
    esac
}

read_flags() {
    target= name=${PWD##*/} title= data_paths= font= icon=$recipes/icon.png output= port=
    compiler_flags= stick= buttons= game_flags= source_paths=
    while [ $# -gt 0 ]; do
        case ${1%%=*} in
        --help) help && exit ;;
        --version) sed -n "s/^PACKAGE_VERSION='\(.*\)'/tern-bundle \1/p" "$top/configure" && exit ;;
        -I?* | -D?*) add compiler_flags "$1" ;;
        --name | --title | --data | --font | --icon | --output | --stick | --button | --flag | \
            --serve | -I | -D)
            case $1 in
            *=*) take "${1%%=*}" "${1#*=}" ;;
            *) take "$1" "${2-}" && shift ;;
            esac
            ;;
        -*) misuse "unknown flag \"$1\"" ;;
        *) if [ -n "$target" ]; then add source_paths "$1"; else target=$1; fi ;;
        esac
        shift
    done
}

# Usage: files_in PATH...
# Leaves out hidden files, bundles, and what CMake builds.
files_in() {
    for path; do
        [ -e "$path" ] || fail "there is no $path"
        case $path in
        -*) path=./$path ;;
        esac
        find -L "$path" ! -path "$path" \( -name '.*' -o -name tern-data -o -name CMakeFiles -o -type d \
            \( -exec test -e "{}/$MARK" \; -o -exec test -e '{}/CMakeCache.txt' \; \) \) -prune -o \
            -type f -print || fail "cannot list $path"
    done
}

# Usage: of_kinds EXTENSION...
of_kinds() {
    grep -iE "[.]($(echo "$@" | tr ' ' '|'))\$" | sed 's|^[.]/\([^-]\)|\1|' | sort -u
}

# Usage: data_in PATH...
# A folder with source in it gives only the kinds that Tern reads, so that no source is published.
data_in() {
    for given; do
        found=$(files_in "$given") || exit
        if [ -z "$data_paths" ] || printf '%s\n' "$found" | of_kinds c cc cpp cxx h hpp | grep -q .; then
            # shellcheck disable=SC2086
            found=$(printf '%s\n' "$found" | of_kinds $DATA_KINDS)
        fi
        [ -z "$found" ] || printf '%s\n' "$found"
    done
}

# Usage: contents_of FOLDER
# A bundle's mark holds this, so that nothing that was added to it is deleted with it.
contents_of() {
    (cd -- "$1" && find . ! -type d ! -name "$MARK")
}

check_output() {
    [ -e "$output" ] && [ -n "$(ls -A -- "$output")" ] || return 0
    [ -e "$output/$MARK" ] ||
        fail "$output is not a bundle, so it is not replaced. Move it, or give another --output"
    added=$(contents_of "$output" | grep -vxF -f "$output/$MARK" | head -n 1)
    [ -z "$added" ] ||
        fail "$output/${added#./} is not part of the bundle, and would be lost. Move it, or give another --output"
}

find_files() {
    found=$(with_lines "${source_paths:-.}" files_in)
    sources=$(printf '%s\n' "$found" | of_kinds c cc cpp cxx)
    [ -n "$sources" ] || fail "there is no C or C++ file in ${source_paths:-this folder}"

    outside=$(printf '%s\n' "$data_paths" | grep -E '^/|(^|/)[.][.](/|$)' | head -n 1)
    [ -z "$outside" ] ||
        fail "--data $outside: name it from this folder downwards, as the game does"
    [ ! -d tern-data ] || [ -L tern-data ] || [ -z "$(ls tern-data)" ] ||
        fail "a bundle makes its own tern-data. Move what is in yours up into this folder"
    data=$(with_lines "${data_paths:-.}" data_in)
    data=$(printf '%s\n' "$data" | sort -u)
    unreadable=$(printf '%s\n' "$data" | of_kinds obj | head -n 1)
    [ -z "$unreadable" ] ||
        fail "a bundle cannot read OBJ models such as $unreadable. Export them as glTF"
}

check_icon() {
    [ -f "$icon" ] || fail "there is no $icon"
    # A PNG file's mark, and at 16 its width and its height.
    # shellcheck disable=SC2046
    set -- $(od -An -N24 -tu4 --endian=big -- "$icon") 0 0 0 0 0 0
    [ "$1" -eq $((0x89504e47)) ] || fail "the icon $icon is not a PNG file"
    [ "$5" -eq "$6" ] && [ "$5" -le $LARGEST_ICON ] ||
        fail "the icon $icon is $5 by $6 pixels. It must be square, and at most $LARGEST_ICON"
}

read_options() {
    read_flags "$@"
    case $target in
    linux | web | windows) ;;
    '') misuse "name a target" ;;
    *) misuse "there is no target \"$target\"" ;;
    esac
    case $name in
    [!A-Za-z0-9]* | *[!A-Za-z0-9_-]* | '' | tern-data | licences)
        misuse "\"$name\" cannot be the program's name. Give --name, with letters, digits, - and _"
        ;;
    esac
    [ -z "$port" ] || [ "$target" = web ] || misuse "--serve is for the web"
    [ -z "$font" ] || [ -f "$font" ] || fail "there is no $font"
    title=${title:-$name} output=$(realpath -m --relative-base=. -- "${output:-dist/$target}")
    check_output
    check_icon
    find_files
}
