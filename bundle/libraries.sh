# Builds what Tern depends on, as static libraries in $prefix. Each build_NAME is a recipe, and runs
# in an empty folder.
# shellcheck shell=sh disable=SC2034,SC2046,SC2086,SC2154

# Usage: carry_licence NAME FILE...
carry_licence() {
    mkdir -p "$prefix/licences"
    (shift && cd "$source" && cat "$@") >"$prefix/licences/$1.txt"
}

# Usage: compile LIBRARY FLAGS FILE...
# For a library that is only a list of files, which are named from its source folder.
compile() {
    library=$1 flags=$2
    shift 2
    for pattern; do printf '%s\n' "$source"/$pattern; done |
        xargs -n 4 -P "$jobs" $CC $target_flags -w -DNDEBUG -I"$prefix/include" $flags -c
    $AR rcs "$prefix/lib/lib$library.a" ./*.o
}

# Usage: describe MODULE VERSION LIBS [REQUIRES]
describe() {
    printf '%s\n' "Name: $1" "Description: $1" "Version: $2" "Requires: ${4-}" \
        "Cflags: -I$prefix/include" "Libs: -L$prefix/lib $3" >"$prefix/lib/pkgconfig/$1.pc"
}

# Usage: with_cmake FLAGS OPTION...
with_cmake() {
    flags=$1
    shift
    case $target in
    linux) ;;
    # Only CMake's probes are linked, and optimising each would take minutes in all.
    web) set -- -DCMAKE_EXE_LINKER_FLAGS='-O0 -sWASM_BIGINT' "$@" ;;
    windows) set -- -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_RC_COMPILER="$host-windres" "$@" ;;
    *) set -- -DCMAKE_SYSTEM_NAME=Linux "$@" ;;
    esac
    $wrapper cmake "$source" -DCMAKE_INSTALL_PREFIX="$prefix" -DCMAKE_INSTALL_LIBDIR=lib \
        -DCMAKE_BUILD_TYPE=None -DCMAKE_C_FLAGS="$target_flags -DNDEBUG $flags" \
        -DBUILD_SHARED_LIBS=OFF -DBUILD_TESTING=OFF "$@"
    make -j "$jobs" install
}

# Unless fdopen is a macro, zlib takes macOS for a system without it.
build_zlib() {
    fetch_source zlib
    compile z -Dfdopen=fdopen adler32.c compress.c crc32.c deflate.c 'inf*.c' trees.c uncompr.c zutil.c
    cp "$source/zlib.h" "$source/zconf.h" "$prefix/include"
    describe zlib 1.2.13 -lz
    carry_licence zlib LICENSE
}

build_yaml() {
    fetch_source libyaml
    compile yaml "-I$source/include -DYAML_DECLARE_STATIC -DYAML_VERSION_MAJOR=0 \
        -DYAML_VERSION_MINOR=2 -DYAML_VERSION_PATCH=5 -DYAML_VERSION_STRING=\"\\\"0.2.5\\\"\"" 'src/*.c'
    # Or on Windows the header would ask for a DLL.
    { echo '#define YAML_DECLARE_STATIC' && cat "$source/include/yaml.h"; } >"$prefix/include/yaml.h"
    describe yaml-0.1 0.2.5 -lyaml
    carry_licence libyaml License
}

build_enet() {
    fetch_source enet trixie
    case $target in
    windows) flags= needs="-lws2_32 -lwinmm" ;;
    *) flags="-DHAS_FCNTL -DHAS_POLL -DHAS_GETADDRINFO -DHAS_GETNAMEINFO -DHAS_INET_PTON \
        -DHAS_INET_NTOP -DHAS_MSGHDR_FLAGS -DHAS_SOCKLEN_T" needs= ;;
    esac
    compile enet "-I$source/include $flags" '*.c'
    cp -R "$source/include/enet" "$prefix/include"
    describe libenet 1.3.18 "-lenet $needs"
    carry_licence ENet LICENSE
}

# On Linux, SDL loads the desktop's own libraries as it starts, and finds their headers here.
build_sdl() {
    fetch_source libsdl2
    [ "$target" != linux ] || unset PKG_CONFIG_LIBDIR
    # It would crash as it captures the mouse on a desktop without libXi.
    sed -i 's/^ *X11_XIGetClientPointer(/if (SDL_X11_HAVE_XINPUT2)&/' "$source/src/video/x11/SDL_x11mouse.c"
    with_cmake "" -DSDL_SHARED=OFF -DSDL_TEST=OFF -DSDL_RENDER=OFF -DSDL_VULKAN=OFF \
        -DSDL_LIBSAMPLERATE=OFF -DSDL_SNDIO=OFF -DSDL_JACK=OFF -DSDL_NAS=OFF -DSDL_CCACHE=OFF
    # A game's main() is its own.
    sed -i 's/-Dmain=SDL_main/-DSDL_MAIN_HANDLED/; s/-lSDL2main//' "$prefix/lib/pkgconfig/sdl2.pc"
    carry_licence SDL2 LICENSE.txt
    [ "$target" = web ] || carry_licence HIDAPI src/hidapi/LICENSE-orig.txt
    carry_licence yuv2rgb src/video/yuv2rgb/LICENSE
}

build_sdl_image() {
    fetch_source libsdl2-image
    compile SDL2_image "-I$prefix/include/SDL2 -DLOAD_PNG -DLOAD_JPG -DUSE_STBIMAGE \
        -DSDL_IMAGE_SAVE_PNG=1 -DSDL_IMAGE_SAVE_JPG=0" 'IMG*.c'
    cp "$source/SDL_image.h" "$prefix/include/SDL2"
    describe SDL2_image 2.6.3 -lSDL2_image sdl2
    carry_licence SDL2_image LICENSE.txt
}

# Emscripten would take the usual name as a wish for its own copy, which it downloads.
build_sdl_mixer() {
    fetch_source libsdl2-mixer
    compile sdlmixer "-I$prefix/include/SDL2 -I$source/include -I$source/src -I$source/src/codecs \
        -DMUSIC_WAV -DMUSIC_OGG -DOGG_USE_STB -DMUSIC_FLAC_DRFLAC -DMUSIC_MP3_DRMP3" \
        'src/*.c' 'src/codecs/*.c'
    cp "$source/include/SDL_mixer.h" "$prefix/include/SDL2"
    describe SDL2_mixer 2.6.2 -lsdlmixer sdl2
    carry_licence SDL2_mixer LICENSE.txt
}

build_epoxy() {
    fetch_source libepoxy "$SOURCE_RELEASE" upstream
    printf '%s\n' '[binaries]' "c = '$CC'" "ar = '$AR'" '[host_machine]' "system = 'windows'" \
        "cpu_family = 'x86_64'" "cpu = 'x86_64'" "endian = 'little'" >windows.ini
    case $target in
    # A section for each of its functions is more than an object file for Windows can hold.
    windows) set -- --cross-file windows.ini -Dc_args="$target_flags -Os -fno-function-sections" ;;
    *) set -- -Dc_args="$target_flags -Os" && unset PKG_CONFIG_LIBDIR ;;
    esac
    meson setup build "$source" --prefix "$prefix" --libdir lib --default-library static \
        --buildtype plain -Dtests=false "$@"
    meson install -C build
    # It loads OpenGL as it runs, so nothing else is to be linked.
    describe epoxy 1.5.10 -lepoxy
    carry_licence libepoxy COPYING
}

# Only what TTF and OTF files need is named, so that the rest is not linked.
build_freetype() {
    fetch_source freetype
    grep -E 'autofit|tt_driver|cff_driver|psaux|psnames|pshinter|sfnt|ft_smooth' \
        "$source/include/freetype/config/ftmodule.h" >modules.h
    with_cmake "-I$PWD -DFT_CONFIG_MODULES_H='<modules.h>'" -DFT_DISABLE_BZIP2=ON \
        -DFT_DISABLE_PNG=ON -DFT_DISABLE_HARFBUZZ=ON -DFT_DISABLE_BROTLI=ON \
        -DZLIB_INCLUDE_DIR="$prefix/include" -DZLIB_LIBRARY="$prefix/lib/libz.a"
    carry_licence FreeType LICENSE.TXT docs/FTL.TXT
}

# The full names of its functions would hold the path of the source.
build_harfbuzz() {
    fetch_source harfbuzz
    compile harfbuzz "-std=c++11 -Os -fno-exceptions -fno-rtti -fno-threadsafe-statics -DHB_LEAN \
        -DHB_NO_AAT -DHB_NO_MT -DHB_OPTIMIZE_SIZE -D__PRETTY_FUNCTION__=__func__" src/harfbuzz.cc
    cp "$source"/src/hb*.h "$prefix/include"
    describe harfbuzz 6.0.0 -lharfbuzz
    carry_licence HarfBuzz COPYING
}

build_jansson() {
    fetch_source jansson
    sed 's/@json_inline@/inline/; s/@json_have_[a-z_]*@/1/' "$source/src/jansson_config.h.in" \
        >"$prefix/include/jansson_config.h"
    printf '#define %s 1\n' HAVE_STDINT_H HAVE_UNISTD_H HAVE_FCNTL_H HAVE_OPEN HAVE_READ HAVE_CLOSE \
        HAVE_ATOMIC_BUILTINS USE_URANDOM USE_WINDOWS_CRYPTOAPI >jansson_private_config.h
    compile jansson "-I$PWD -DHAVE_CONFIG_H" 'src/*.c'
    cp "$source/src/jansson.h" "$prefix/include"
    describe jansson 2.14 -ljansson
    carry_licence Jansson LICENSE
}

# Debian's patches suit only Expat's configure script, whose few answers are given here.
build_expat() {
    fetch_source expat
    source=$source/expat
    printf '#define %s\n' 'BYTEORDER 1234' 'XML_CONTEXT_BYTES 1024' 'XML_DTD 1' 'XML_GE 1' 'XML_NS 1' \
        'XML_DEV_URANDOM 1' >expat_config.h
    [ "$target" != windows ] || sed -i /URANDOM/d expat_config.h
    compile expat "-I$PWD -DXML_STATIC" lib/xmlparse.c lib/xmlrole.c lib/xmltok.c
    cp "$source/lib/expat_external.h" "$prefix/include"
    { echo '#define XML_STATIC' && cat "$source/lib/expat.h"; } >"$prefix/include/expat.h"
    describe expat 2.5.0 -lexpat
    carry_licence Expat COPYING
}

build_ogg() {
    fetch_source libogg
    mkdir -p "$prefix/include/ogg"
    cp "$source"/include/ogg/*.h "$prefix/include/ogg"
    sed 's/@INCLUDE_[A-Z_]*@/1/; s/@SIZE\(..\)@/int\1_t/; s/@USIZE\(..\)@/uint\1_t/' \
        "$source/include/ogg/config_types.h.in" >"$prefix/include/ogg/config_types.h"
    compile ogg "" 'src/*.c'
    describe ogg 1.3.5 -logg
    carry_licence Ogg COPYING
}

# The decoder alone.
build_theora() {
    fetch_source libtheora
    compile theoradec "-I$source/include" $(for file in apiwrapper bitpack decapiwrapper decinfo \
        decode dequant fragment huffdec idct info internal quant state; do echo lib/$file.c; done)
    mkdir -p "$prefix/include/theora"
    cp "$source"/include/theora/*.h "$prefix/include/theora"
    describe theoradec 1.1.1 -ltheoradec ogg
    carry_licence Theora COPYING
}

# A page loads only the Latin, Greek and Cyrillic letters, and the common signs.
build_fonts() {
    mkdir -p "$prefix/tern-fonts"
    for face in regular:Sans bold:Sans-Bold mono:SansMono; do
        from=/usr/share/fonts/truetype/dejavu/DejaVu${face#*:}.ttf to=$prefix/tern-fonts/${face%:*}.ttf
        case $target in
        web) hb-subset "$from" -o "$to" --no-hinting --drop-tables+=GSUB,GPOS,GDEF,MATH,kern \
            --unicodes=20-24F,370-45F,490-491,1E9E-1EFF,2010-205E,20AC,2122,2190-21B5,2212,25A0-25CF,2605-2606,2660-2667,2713-2718,FFFD ;;
        *) cp "$from" "$to" ;;
        esac
    done
    source=/usr/share/doc/fonts-dejavu-core
    carry_licence DejaVu copyright
}

# For running Tern's tests on the target.
build_check() {
    fetch_source check
    with_cmake "" -DCHECK_ENABLE_TESTS=OFF
    # Debian's patches name a library that only its own package makes.
    sed -i 's/-lcheck_pic/-l:libcheck.a/' "$prefix/lib/pkgconfig/check.pc"
    # To MinGW's GCC, "printf" means Microsoft's formats, which lack %zu.
    sed -i 's/FORMAT(printf/FORMAT(gnu_printf/' "$prefix/include/check.h"
}

# Usage: quietly WHAT LOG COMMAND...
# Keeps a command's output in a file, and shows the end of that if it fails.
quietly() {
    echo "Building $1 for $target" >&2
    (
        shift 2
        "$@"
    ) >"$2" 2>&1 </dev/null &
    # In the background because a command that is tested with `||` ignores `set -e`.
    wait $! && return
    tail -n 30 "$2" >&2
    fail "$1 could not be built for $target. The whole log is $2"
}

follow_recipe() {
    rm -rf "$prefix/build/$1" && mkdir -p "$prefix/build/$1" && cd "$prefix/build/$1"
    "build_$1"
    cd "$prefix" && rm -rf "$prefix/build/$1"
}

# Changes with the recipe, the flags and the compiler.
stamp_of() {
    { sed -n "/^build_$1() {/,/^}/p" "$recipes/libraries.sh" && echo "$target_flags $compiler"; } | cksum
}

# Usage: need_libraries NAME...
# Builds those that are missing or out of date, in order.
need_libraries() {
    mkdir -p "$prefix/build" "$prefix/include" "$prefix/lib/pkgconfig"
    compiler=$($CC -dumpversion)
    for library; do
        (
            flock 9
            [ "$(cat "$prefix/build/$library.done" 2>/dev/null)" != "$(stamp_of "$library")" ] || exit 0
            quietly "$library" "$prefix/build/$library.log" follow_recipe "$library"
            stamp_of "$library" >"$prefix/build/$library.done"
        ) 9>"$prefix/build/$library.lock"
    done
}
