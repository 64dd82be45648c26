dnl Exact arithmetic: each operation on a float or a double is rounded once, to its own type, as
dnl IEEE 754 says. One different bit changes every replay. Nothing here runs a program, so it all
dnl works in a cross build.

dnl TERN_EXACT_ARITHMETIC
dnl Sets TERN_EXACT_CFLAGS, or stops if no flags make $CC $CFLAGS exact.
AC_DEFUN([TERN_EXACT_ARITHMETIC], [
AC_REQUIRE([AC_CANONICAL_HOST])
AC_REQUIRE([AC_PROG_EGREP])
TERN_EXACT_CFLAGS=-ffp-contract=off
AS_CASE([$host_cpu],
  [i?86], [TERN_EXACT_CFLAGS="$TERN_EXACT_CFLAGS -msse2 -mfpmath=sse"],
  dnl With gcc -m32.
  [x86_64 | amd64], [TERN_IF_TRUE([defined __i386__],
                                  [TERN_EXACT_CFLAGS="$TERN_EXACT_CFLAGS -msse2 -mfpmath=sse"])],
  dnl In ISO C mode, GCC otherwise works on floats as doubles.
  [s390*], [TERN_TRY_CFLAGS([TERN_EXACT_CFLAGS], [-fexcess-precision=fast])],
  dnl Clang gives vectors to NEON, which on 32-bit ARM takes the smallest numbers for zero.
  [arm*], [TERN_IF_TRUE([defined __arm__ && defined __ARM_NEON && defined __clang__],
                        [TERN_EXACT_CFLAGS="$TERN_EXACT_CFLAGS -mfpu=vfpv3"])])

dnl GCC 12's vectoriser fuses a multiply and an add even when told not to. On x86 the instructions
dnl can be forbidden by themselves. On ARM they cannot, and a game's own -mcpu may bring them in.
TERN_IF_TRUE([defined __x86_64__ || defined __i386__],
  [TERN_TRY_CFLAGS([TERN_EXACT_CFLAGS], [-mno-fma -mno-fma4 -mno-avx512f])])
tern_later_processor=
TERN_IF_TRUE([defined __aarch64__ && !defined __clang__], [tern_later_processor=-march=armv8.3-a])

TERN_REFUSE_FAST_MATH
TERN_REFUSE_EXCESS_PRECISION
TERN_REFUSE_FUSING
AC_MSG_CHECKING([for the flags that give exact arithmetic])
AC_MSG_RESULT([$TERN_EXACT_CFLAGS])
AC_SUBST([TERN_EXACT_CFLAGS])])

dnl TERN_IF_TRUE(CONDITION, IF-SO, IF-NOT)
dnl Asks the preprocessor, with the flags in the order in which the build gives them.
AC_DEFUN([TERN_IF_TRUE], [
tern_saved_CFLAGS=$CFLAGS
CFLAGS="-std=c11 $TERN_EXACT_CFLAGS $CFLAGS"
AC_COMPILE_IFELSE([AC_LANG_SOURCE([[#include <float.h>
#if !($1)
#error it is not so
#endif
extern int probe;]])], [tern_true=yes], [tern_true=no])
CFLAGS=$tern_saved_CFLAGS
AS_IF([test $tern_true = yes], [$2], [$3])])

dnl TERN_INEXACT(CAUSE, REMEDY)
AC_DEFUN([TERN_INEXACT], [AC_MSG_ERROR([arithmetic would not be exact: $1.
Saves, replays and online play would disagree with every other build. $2.
See docs/platforms.md.])])

dnl Clang has no macro for most of these, and in LDFLAGS they make a program flush tiny numbers.
AC_DEFUN([TERN_REFUSE_FAST_MATH], [
for tern_flag in $CC $CPPFLAGS $CFLAGS $LDFLAGS; do
  AS_CASE([$tern_flag],
    [-Ofast | -ffast-math | -ffp-model=fast | -funsafe-math-optimizations | -fassociative-math | \
     -freciprocal-math | -ffinite-math-only | -fno-honor-nans | -fno-honor-infinities | \
     -fno-signed-zeros | -fapprox-func | -fsingle-precision-constant | -mdaz-ftz],
    [TERN_INEXACT([$tern_flag lets the compiler change results], [Leave it out])])
done
TERN_IF_TRUE([defined __FAST_MATH__ || __FINITE_MATH_ONLY__ || defined __ASSOCIATIVE_MATH__],
  [TERN_INEXACT([$CC has fast maths turned on], [Add -fno-fast-math to CFLAGS])])])

AC_DEFUN([TERN_REFUSE_EXCESS_PRECISION], [
TERN_IF_TRUE([FLT_EVAL_METHOD == 0 && FLT_MANT_DIG == 24 && DBL_MANT_DIG == 53], [],
  [TERN_INEXACT([$CC $CFLAGS does not round each result to its own type (FLT_EVAL_METHOD)],
                [On x86, Tern needs SSE2 and cannot use the x87])])])

dnl TERN_FIND_FUSING(FLAGS)
dnl Sets tern_fused to a fused instruction that the compiler makes of tempting code, if it makes one.
dnl The names are those of x86, ARM, RISC-V, s390x, POWER, MIPS and WebAssembly.
AC_DEFUN([TERN_FIND_FUSING], [
cat >conftest.c <<'END'
float add(float a, float b, float c) { return a * b + c; }
double subtract(double a, double b, double c) { return a * b - c; }
void alternate(float *restrict out, const float *a, const float *b, const float *c)
{
    for (int i = 0; i < 64; i += 2, out += 2, a += 2, b += 2, c += 2) {
        *out = *a * *b - *c;
        *(out + 1) = *(a + 1) * *(b + 1) + *(c + 1);
    }
}
void rotate(float *restrict out, const float *a, const float *b)
{
    for (int i = 0; i < 64; i += 2, out += 2, a += 2, b += 2) {
        *out = *a * *b - *(a + 1) * *(b + 1);
        *(out + 1) = *a * *(b + 1) + *(a + 1) * *b;
    }
}
END
$CC -std=c11 $TERN_EXACT_CFLAGS $1 -O3 -fno-lto -S conftest.c -o conftest.s 2>&AS_MESSAGE_LOG_FD ||
  AC_MSG_FAILURE([$CC cannot show its assembly, so its arithmetic cannot be checked])
tern_fused=`awk '{ print $[]1 }' conftest.s | $EGREP -v ':$' |
  $EGREP '^(v?fn?m(ad|sb|sub)|fn?ml(a|s)|(f|v)cmla|(v|w)fn?m(a|s)($|\.|sb|db)|m(a|s)(e|d)br?$|x(s|v)n?m(add|sub)|m(add|sub)f\.|f(32x4|64x2)\.relaxed_n?madd)' |
  sed 1q`
rm -f conftest.c conftest.s])

AC_DEFUN([TERN_REFUSE_FUSING], [
AC_MSG_CHECKING([whether $CC fuses a multiply and an add])
TERN_FIND_FUSING([$CFLAGS $tern_later_processor])
AS_IF([test -n "$tern_fused"], [
  TERN_EXACT_CFLAGS="$TERN_EXACT_CFLAGS -fno-tree-vectorize"
  TERN_FIND_FUSING([$CFLAGS])])
AC_MSG_RESULT([${tern_fused:-no}])
AS_IF([test -n "$tern_fused"],
  [TERN_INEXACT([$CC $CFLAGS fuses a multiply and an add, as $tern_fused],
                [Leave -ffp-contract, -mfma and -ftree-vectorize out of CFLAGS])])])
