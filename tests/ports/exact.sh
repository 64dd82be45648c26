#!/bin/sh
# Usage: tests/ports/exact.sh FOLDER
# configure picks the flags for exact arithmetic on each processor, and refuses where there are
# none. Most cases use a script that has only that check, and so needs no C library for the target.
# shellcheck disable=SC2086
. "$(dirname "$0")/common.sh"

X86="-ffp-contract=off -mno-fma -mno-fma4 -mno-avx512f"
X86_32="-ffp-contract=off -msse2 -mfpmath=sse -mno-fma -mno-fma4 -mno-avx512f"

make_the_check() {
    cat >configure.ac <<END
AC_INIT([exact], [1])
AC_CONFIG_AUX_DIR([$top/build-aux])
m4_include([$top/m4/tern_flags.m4])
m4_include([$top/m4/tern_exact.m4])
AC_NO_EXECUTABLES
AC_PROG_CC
TERN_EXACT_ARITHMETIC
AC_OUTPUT
END
    autoconf
}

# Usage: gives FLAGS HOST CC [CFLAGS]
gives() {
    ./configure --host="$2" CC="$3" CFLAGS="${4-}" >said 2>&1 || fail "$3 ${4-}: $(tail -n 4 said)"
    flags=$(sed -n 's/.*give exact arithmetic\.\.\. //p' said)
    # shellcheck disable=SC2254
    case $flags in
    $1) echo "$3 ${4-}: $flags" ;;
    *) fail "$3 ${4-} is given \"$flags\", and not \"$1\"" ;;
    esac
}

# Usage: refuses CAUSE COMMAND...
refuses() {
    cause=$1
    shift
    ! "$@" >said 2>&1 || fail "$* is accepted"
    grep -q -e "would not be exact: .*$cause" said || fail "$* says: $(tail -n 4 said)"
    echo "refused: $*"
}

each_processor_has_its_flags() {
    gives "$X86" x86_64-linux-gnu x86_64-linux-gnu-gcc '-O3 -march=haswell'
    gives "$X86_32" x86_64-linux-gnu 'x86_64-linux-gnu-gcc -m32'
    gives "$X86_32" i686-linux-gnu 'clang --target=i686-linux-gnu -ffreestanding'
    gives '-ffp-contract=off -fexcess-precision=fast' s390x-linux-gnu s390x-linux-gnu-gcc
    gives '-ffp-contract=off -mfpu=vfpv3' arm-linux-gnueabihf \
        'clang --target=armv7a-linux-gnueabihf -ffreestanding' -mcpu=cortex-a15
    for processor in aarch64 powerpc64le riscv64 wasm32; do
        gives -ffp-contract=off $processor-linux-gnu "clang --target=$processor -ffreestanding"
    done
}

inexact_builds_are_refused() {
    refuses -ffast-math "$top/configure" --without-sdl CXX=no CFLAGS='-O2 -ffast-math'
    refuses -Ofast ./configure CC=clang LDFLAGS=-Ofast
    refuses FLT_EVAL_METHOD ./configure CC=x86_64-linux-gnu-gcc CFLAGS=-mfpmath=387
    refuses FLT_EVAL_METHOD ./configure --host=i686-linux-gnu CC='x86_64-linux-gnu-gcc -m32' \
        CFLAGS=-mno-sse2
    refuses fuses ./configure CC=x86_64-linux-gnu-gcc CFLAGS='-mfma -ffp-contract=fast'
    for host in aarch64-linux-gnu s390x-linux-gnu; do
        refuses fuses ./configure --host=$host CFLAGS=-ffp-contract=fast
    done
    for host in armv7a-linux-gnueabihf powerpc64le-linux-gnu riscv64-linux-gnu; do
        case $host in arm*) processor=-mfpu=vfpv4 ;; *) processor= ;; esac
        refuses fuses ./configure --host=$host CC="clang --target=$host -ffreestanding" \
            CFLAGS="$processor -ffp-contract=fast"
    done
    printf '#!/bin/sh\nexec gcc -ffast-math "$@"\n' >hasty && chmod +x hasty
    refuses 'fast maths' ./configure CC=./hasty
}

# GCC 12 fuses this loop, given the instructions and only -ffp-contract=off.
write_game_code() {
    cat >game.c <<'END'
void turn(float *restrict out, const float *a, const float *b)
{
    for (int i = 0; i < 64; i += 2) {
        out[i] = a[i] * b[i] - a[i + 1] * b[i + 1];
        out[i + 1] = a[i] * b[i + 1] + a[i + 1] * b[i];
    }
}
END
    cat game.c - >intrinsics.c <<'END'
#include <immintrin.h>
__m128 blend(__m128 a, __m128 b, __m128 c)
{
    return _mm_fmadd_ps(a, b, c);
}
END
}

# Usage: fused_count COUNT COMMAND...
fused_count() {
    expected=$1
    shift
    "$@" -O3 -S -o game.s
    found=$(grep -Ec '^\s(vfn?m(add|sub)|fcmla|fn?madd|fml[as])' game.s || true)
    [ "$found" = "$expected" ] || fail "$* makes $found fused instructions, and not $expected"
}

a_games_own_processor_flags_fuse_nothing() {
    gives '-ffp-contract=off*' aarch64-linux-gnu aarch64-linux-gnu-gcc
    fused_count 0 aarch64-linux-gnu-gcc $flags -mcpu=neoverse-v1 game.c
    fused_count 0 x86_64-linux-gnu-gcc $X86 -march=haswell game.c
}

# As docs/platforms.md says.
intrinsics_compile_and_nothing_else_is_fused() {
    for compiler in x86_64-linux-gnu-gcc clang; do
        fused_count 1 $compiler $X86 -mfma -fno-tree-vectorize intrinsics.c
    done
}

work_in "${1-}"
install_packages autoconf gcc clang gcc-aarch64-linux-gnu gcc-s390x-linux-gnu
mkdir -p "$work/exact"
cd "$work/exact"
make_the_check
write_game_code
each_processor_has_its_flags
inexact_builds_are_refused
a_games_own_processor_flags_fuse_nothing
intrinsics_compile_and_nothing_else_is_fused
