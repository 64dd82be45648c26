dnl TERN_EXACT_ARITHMETIC
dnl Sets TERN_EXACT_CFLAGS.
AC_DEFUN([TERN_EXACT_ARITHMETIC], [
dnl Fusing a multiply and an add changes the last bit, and with it every replay. GCC 12's vectoriser
dnl fuses alternating adds and subtracts even when told not to, so on x86 the instructions go too.
TERN_EXACT_CFLAGS=-ffp-contract=off
TERN_TRY_CFLAGS([TERN_EXACT_CFLAGS], [-mno-fma -mno-fma4 -mno-avx512f])
AC_SUBST([TERN_EXACT_CFLAGS])])
