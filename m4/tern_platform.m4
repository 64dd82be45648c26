dnl TERN_PLATFORM
dnl Chooses the files of lib/os, and what they need.
AC_DEFUN([TERN_PLATFORM], [
AC_CHECK_DECL([__EMSCRIPTEN__], [for_browser=yes], [for_browser=no])
AM_CONDITIONAL([FOR_BROWSER], [test "$for_browser" = yes])

AC_SUBST([TERN_PLATFORM_CPPFLAGS], ["-D_XOPEN_SOURCE=700 -D_DEFAULT_SOURCE"])
AC_SUBST([TERN_PLATFORM_LIBS], [])

dnl For live code. Newer C libraries have it themselves.
AC_SEARCH_LIBS([dlopen], [dl], [], [AC_MSG_ERROR([dlopen is missing])])
AS_CASE([$ac_cv_search_dlopen], [-l*], [TERN_PLATFORM_LIBS=$ac_cv_search_dlopen])
AM_CONDITIONAL([HAVE_SHARED], [test "$enable_shared" = yes])

AC_ARG_ENABLE([threads],
  [AS_HELP_STRING([--disable-threads], [start no threads: the caller does all the work])],
  [], [enable_threads=yes])
AS_IF([test "$enable_threads" = yes], [TERN_THREADS=-pthread tern_threads=1], [tern_threads=0])
AC_DEFINE_UNQUOTED([TERN_HAVE_THREADS], [$tern_threads], [For the tests: whether there are threads.])
AC_SUBST([TERN_THREADS])
AM_CONDITIONAL([HAVE_THREADS], [test "$enable_threads" = yes])])
