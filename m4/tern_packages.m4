dnl TERN_FIND(PREFIX, MODULES, IF-FOUND, IF-NOT)
dnl Sets PREFIX_CFLAGS and PREFIX_LIBS. The headers count as system headers, so that our warnings
dnl do not apply to them, and a package's feature macros are dropped, since we choose our own.
AC_DEFUN([TERN_FIND], [
PKG_CHECK_MODULES([$1], [$2],
  [$1_CFLAGS=`AS_ECHO([" $$1_CFLAGS"]) | $SED 's/ -I/ -isystem /g; s/ -D_[[A-Z]]*_SOURCE[[=0-9]]*//g'`
   $3],
  [$1_CFLAGS= $1_LIBS=
   $4])])

dnl TERN_REQUIRE(PREFIX, MODULES, DEBIAN-PACKAGE)
dnl Notes a missing package in tern_missing, so that one run of configure names them all.
AC_DEFUN([TERN_REQUIRE], [TERN_FIND([$1], [$2], [:], [tern_missing="$tern_missing $3"])])

dnl TERN_OPTIONAL(NAME, PREFIX, MODULES, DEBIAN-PACKAGE, PURPOSE)
dnl Adds --with-NAME and the conditional HAVE_PREFIX, and sets have_NAME to yes or no and
dnl summary_NAME to a line for the summary. The package is used when found; asked for by name and
dnl not found, it is noted in tern_missing.
AC_DEFUN([TERN_OPTIONAL], [
AC_ARG_WITH([$1], [AS_HELP_STRING([--without-$1], [leave out $5 (default: use it if found)])])
have_$1=no
summary_$1=no
AS_IF([test "x$with_$1" != xno],
  [TERN_FIND([$2], [$3], [have_$1=yes summary_$1=yes],
    [summary_$1="no (install $4)"
     AS_IF([test "x$with_$1" = xyes], [tern_missing="$tern_missing $4"])])])
AM_CONDITIONAL([HAVE_$2], [test "$have_$1" = yes])])
