dnl TERN_TRY_CFLAGS(VARIABLE, FLAGS)
dnl Appends to VARIABLE each of FLAGS that the C compiler accepts.
AC_DEFUN([TERN_TRY_CFLAGS], [
for tern_flag in m4_normalize([$2]); do
  AS_VAR_PUSHDEF([tern_known], [tern_cv_cflag_$tern_flag])
  AC_CACHE_CHECK([whether $CC accepts $tern_flag], [tern_known], [
    tern_saved_CFLAGS=$CFLAGS
    CFLAGS="$CFLAGS -Werror $tern_flag"
    AC_COMPILE_IFELSE([AC_LANG_SOURCE([extern int probe;])],
                      [AS_VAR_SET([tern_known], [yes])], [AS_VAR_SET([tern_known], [no])])
    CFLAGS=$tern_saved_CFLAGS])
  AS_VAR_IF([tern_known], [yes], [$1="$$1 $tern_flag"])
  AS_VAR_POPDEF([tern_known])
done])
