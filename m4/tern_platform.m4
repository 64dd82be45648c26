dnl TERN_PLATFORM
dnl Chooses the files of lib/os, and what they need. Sets tern_platform to browser, freebsd, linux,
dnl macos or windows, and the conditional FOR_ each. Any other Unix is taken for Linux.
AC_DEFUN([TERN_PLATFORM], [
AC_REQUIRE([AC_CANONICAL_HOST])
dnl Asked of the compiler, since emconfigure names no host.
AC_CHECK_DECL([__EMSCRIPTEN__], [for_browser=yes], [for_browser=no])
AS_CASE([$for_browser:$host_os],
  [yes:*], [tern_platform=browser],
  [*:mingw*], [tern_platform=windows],
  [*:darwin*], [tern_platform=macos],
  [*:freebsd*], [tern_platform=freebsd],
  [tern_platform=linux])
AM_CONDITIONAL([FOR_BROWSER], [test $tern_platform = browser])
AM_CONDITIONAL([FOR_FREEBSD], [test $tern_platform = freebsd])
AM_CONDITIONAL([FOR_LINUX], [test $tern_platform = linux])
AM_CONDITIONAL([FOR_MACOS], [test $tern_platform = macos])
AM_CONDITIONAL([FOR_WINDOWS], [test $tern_platform = windows])

TERN_PLATFORM_LIBS=
AS_CASE([$tern_platform],
  [windows], [
    TERN_PLATFORM_CPPFLAGS="-D_WIN32_WINNT=0x0601 -DWIN32_LEAN_AND_MEAN -D__USE_MINGW_ANSI_STDIO=1"
    TERN_PLATFORM_LIBS="-lbcrypt -lwinmm"],
  [macos], [
    TERN_PLATFORM_CPPFLAGS="-D_DARWIN_C_SOURCE -Dst_mtim=st_mtimespec -Dst_ctim=st_ctimespec"
    dnl Apple's linker must be told of a weak symbol that may be nowhere.
    TERN_PLATFORM_LIBS=-Wl,-U,_tern_file_loader],
  dnl FreeBSD shows everything, unless a standard is asked for.
  [freebsd], [TERN_PLATFORM_CPPFLAGS=],
  [TERN_PLATFORM_CPPFLAGS="-D_XOPEN_SOURCE=700 -D_DEFAULT_SOURCE"])
AC_SUBST([TERN_PLATFORM_CPPFLAGS])
AC_SUBST([TERN_PLATFORM_LIBS])

TERN_LINKING
TERN_THREADING])

dnl TERN_LINKING
dnl Whether there are shared libraries, and live code.
AC_DEFUN([TERN_LINKING], [
AS_IF([test $tern_platform = windows && test "$enable_shared" = yes],
  [AC_MSG_NOTICE([building static libraries only: a game's static tables point at Tern's defs,])
   AC_MSG_NOTICE([which are data, and the address of data in a DLL is not a constant])])
AS_CASE([$tern_platform], [windows | browser], [enable_shared=no enable_static=yes])
AM_CONDITIONAL([HAVE_SHARED], [test "$enable_shared" = yes])

AS_CASE([$tern_platform], [linux | freebsd], [tern_live_code=yes], [tern_live_code=no])
dnl Newer C libraries have dlopen themselves.
AS_IF([test $tern_live_code = yes], [
  AC_SEARCH_LIBS([dlopen], [dl], [], [AC_MSG_ERROR([dlopen is missing])])
  AS_CASE([$ac_cv_search_dlopen], [-l*], [TERN_PLATFORM_LIBS=$ac_cv_search_dlopen])])
AM_CONDITIONAL([HAVE_LIVE_CODE], [test $tern_live_code = yes])])

dnl TERN_THREADING
dnl A page can have threads only if its server sends special headers, so there they are not the default.
AC_DEFUN([TERN_THREADING], [
AC_ARG_ENABLE([threads],
  [AS_HELP_STRING([--disable-threads],
                  [start no threads: the caller does all the work (the default for a browser)])],
  [], [AS_IF([test $tern_platform = browser], [enable_threads=no], [enable_threads=yes])])
AS_IF([test "$enable_threads" = yes], [tern_threads=1], [tern_threads=0])
AS_IF([test "$enable_threads" = yes && test $tern_platform != windows], [TERN_THREADS=-pthread])
AC_DEFINE_UNQUOTED([TERN_HAVE_THREADS], [$tern_threads], [For the tests: whether there are threads.])
AC_SUBST([TERN_THREADS])
AM_CONDITIONAL([HAVE_THREADS], [test "$enable_threads" = yes])])
