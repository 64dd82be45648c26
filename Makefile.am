# One non-recursive build. This file declares the targets; each folder's fragment adds its files.

ACLOCAL_AMFLAGS = -I m4
AM_DISTCHECK_CONFIGURE_FLAGS = --with-assimp --with-theora --enable-strict

# Every file is compiled with the same flags, and so only once. What may include what is enforced
# by tests/project/layering.sh.
AM_CPPFLAGS = -D_XOPEN_SOURCE=700 -D_DEFAULT_SOURCE \
	-I. -I$(srcdir)/lib/include -I$(srcdir)/lib -I$(srcdir)/demo-squash -I$(srcdir)/tests \
	$(YAML_CFLAGS) $(CGLM_CFLAGS) $(SDL_CFLAGS) $(EPOXY_CFLAGS) $(SDL_TTF_CFLAGS) \
	$(FONTCONFIG_CFLAGS) $(SDL_IMAGE_CFLAGS) $(SDL_MIXER_CFLAGS) $(ASSIMP_CFLAGS) \
	$(THEORA_CFLAGS) $(CHECK_CFLAGS) $(ENTT_CFLAGS)
AM_CFLAGS = $(TERN_CFLAGS) $(TERN_WARNINGS) $(TERN_INSTRUMENT)
AM_CXXFLAGS = -std=c++17 $(TERN_EXACT_CFLAGS) -fno-math-errno -pthread -Wall $(TERN_INSTRUMENT)

bin_PROGRAMS =
noinst_PROGRAMS =
check_PROGRAMS =
check_LIBRARIES =
EXTRA_PROGRAMS =
noinst_LIBRARIES =
pkginclude_HEADERS =
nobase_dist_pkgdata_DATA =
dist_man_MANS =
dist_doc_DATA =
TESTS =
EXTRA_DIST = README.md bootstrap build-aux/embed.sh build-aux/packages.sh build-aux/total.sh
CLEANFILES = $(EXTRA_PROGRAMS)
PHONY_TARGETS =
.PHONY: $(PHONY_TARGETS)

lib_LTLIBRARIES = libtern.la
pkgconfig_DATA = tern.pc
libtern_la_SOURCES =
libtern_la_LIBADD = $(YAML_LIBS) -lm
libtern_la_LDFLAGS = -version-info $(TERN_ABI_VERSION)

noinst_LIBRARIES += libsquash-sim.a
libsquash_sim_a_SOURCES =

if HAVE_SDL
lib_LTLIBRARIES += libtern-sdl.la
pkgconfig_DATA += tern-sdl.pc
noinst_LIBRARIES += libsquash-view.a
endif
libtern_sdl_la_SOURCES =
libtern_sdl_la_LIBADD = libtern.la $(SDL_LIBS) $(EPOXY_LIBS) $(SDL_TTF_LIBS) $(FONTCONFIG_LIBS) \
	$(SDL_IMAGE_LIBS) $(SDL_MIXER_LIBS) $(ASSIMP_LIBS) $(THEORA_LIBS) -lm
libtern_sdl_la_LDFLAGS = -version-info $(TERN_ABI_VERSION)
libsquash_view_a_SOURCES =

# A shader listed among a library's sources is compiled in as a string.
SUFFIXES = .glsl
.glsl.lo:
	$(AM_V_GEN)$(MKDIR_P) $(@D) && $(SHELL) $(srcdir)/build-aux/embed.sh $< >$*.glsl.c
	$(AM_V_at)$(LTCOMPILE) -c -o $@ $*.glsl.c && rm $*.glsl.c

# For .ci/tidy, which runs outside the build folder.
PHONY_TARGETS += print-flags
print-flags:
	@echo ' $(AM_CPPFLAGS) $(TERN_WARNINGS)' | $(SED) 's| -I$(srcdir)/| -I$(abs_srcdir)/|g'

include lib/include/local.am
include lib/base/local.am
include lib/core/local.am
include lib/scene/local.am
include lib/input/local.am
include lib/physics/local.am
include lib/gameplay/local.am
include lib/store/saves.am
include lib/store/scenes.am
include lib/app/local.am
include lib/inspect/local.am
include lib/inspect/scene_tool.am
include demo-squash/sim/local.am
if HAVE_SDL
include lib/gl/local.am
include lib/sdl/local.am
include lib/sdl/scene_view.am
include demo-squash/view/local.am
include demo-squash/screens/local.am
endif
include demo-squash/local.am
include tools/local.am
include examples/local.am
include docs/local.am
include tests/local.am
include examples/breakout/local.am
