# One non-recursive build. This file declares the targets; each folder's fragment adds its files.

ACLOCAL_AMFLAGS = -I m4
AM_DISTCHECK_CONFIGURE_FLAGS = --with-assimp --with-theora --enable-strict

# Every file is compiled with the same flags, and so only once. What may include what is enforced
# by tests/project/layering.sh.
AM_CPPFLAGS = $(TERN_PLATFORM_CPPFLAGS) \
	-I. -I$(srcdir)/lib/include -I$(srcdir)/lib -I$(srcdir)/demo-squash -I$(srcdir)/tests \
	$(YAML_CFLAGS) $(ZLIB_CFLAGS) $(SDL_CFLAGS) $(EPOXY_CFLAGS) \
	$(FONTCONFIG_CFLAGS) $(SDL_IMAGE_CFLAGS) $(SDL_MIXER_CFLAGS) $(ASSIMP_CFLAGS) \
	$(JANSSON_CFLAGS) $(EXPAT_CFLAGS) $(THEORA_CFLAGS) $(CHECK_CFLAGS) $(ENTT_CFLAGS) \
	$(FREETYPE_CFLAGS) $(HARFBUZZ_CFLAGS)
AM_CFLAGS = $(TERN_CFLAGS) $(TERN_THREADS) $(TERN_WARNINGS) $(TERN_INSTRUMENT)
AM_CXXFLAGS = -std=c++17 $(TERN_EXACT_CFLAGS) -fno-math-errno $(TERN_THREADS) -Wall $(TERN_INSTRUMENT)

bin_PROGRAMS =
bin_SCRIPTS =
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

# Private helpers that both libraries need. Each has its own copy, since none is exported.
noinst_LTLIBRARIES = libtern-private.la
libtern_private_la_SOURCES =
libtern_private_la_LIBADD = $(TERN_PLATFORM_LIBS)

lib_LTLIBRARIES = libtern.la
pkgconfig_DATA = tern.pc
libtern_la_SOURCES =
libtern_la_LIBADD = libtern-private.la $(YAML_LIBS) $(ZLIB_LIBS) -lm
libtern_la_LDFLAGS = -version-info $(TERN_ABI_VERSION)

noinst_LIBRARIES += libsquash-sim.a
libsquash_sim_a_SOURCES =

if HAVE_SDL
lib_LTLIBRARIES += libtern-sdl.la
pkgconfig_DATA += tern-sdl.pc
noinst_LIBRARIES += libsquash-view.a
endif
libtern_sdl_la_SOURCES =
libtern_sdl_la_LIBADD = libtern-private.la libtern.la $(SDL_LIBS) $(EPOXY_LIBS) \
	$(FONTCONFIG_LIBS) $(SDL_IMAGE_LIBS) $(SDL_MIXER_LIBS) $(JANSSON_LIBS) $(EXPAT_LIBS) \
	$(FREETYPE_LIBS) $(HARFBUZZ_LIBS) $(ZLIB_LIBS) $(ASSIMP_LIBS) $(THEORA_LIBS) -lm
libtern_sdl_la_LDFLAGS = -version-info $(TERN_ABI_VERSION)
libsquash_view_a_SOURCES =

# A shader listed among a library's sources is compiled in as a string.
SUFFIXES = .glsl
.glsl.lo:
	$(AM_V_GEN)$(MKDIR_P) $(@D) && $(SHELL) $(srcdir)/build-aux/embed.sh $< >$*.glsl.c
	$(AM_V_at)$(LTCOMPILE) -c -o $@ $*.glsl.c && rm $*.glsl.c

# A program looks for data in `tern-data` beside it. Until it is installed, that is a link to the
# source folder. Libtool keeps the real program in a subfolder.
DATA_LINK_FOLDERS = $(EXAMPLE_FOLDERS) tests tests/bench .
CLEANFILES += $(DATA_LINK_FOLDERS:=/tern-data)
EXTRA_libtern_la_DEPENDENCIES = tern-data
tern-data:
	$(AM_V_GEN)for folder in $(DATA_LINK_FOLDERS); do \
		for place in $$folder/.libs $$folder; do $(MKDIR_P) $$place && \
			rm -f $$place/tern-data && $(LN_S) '$(abs_top_srcdir)' $$place/tern-data || exit; \
		done; \
	done

# For .ci/tidy, which runs outside the build folder.
PHONY_TARGETS += print-flags
print-flags:
	@echo ' $(AM_CPPFLAGS) $(TERN_WARNINGS)' | $(SED) 's| -I$(srcdir)/| -I$(abs_srcdir)/|g'

include lib/base/local.am
include lib/os/local.am
include lib/core/local.am
include lib/input/local.am
include lib/save/local.am
include lib/replay/local.am
include lib/yaml/local.am
include lib/transform/local.am
include lib/asset/local.am
include lib/scenefile/local.am
include lib/canvas/local.am
include lib/render/local.am
include lib/animator/local.am
include lib/collision/local.am
include lib/dynamics/local.am
include lib/physics/local.am
include lib/tile/local.am
include lib/gameplay/local.am
include lib/navigation/local.am
include lib/sequence/local.am
include lib/stock/local.am
include lib/transport/local.am
include lib/net/local.am
include lib/ui/local.am
include lib/app/local.am
include lib/reload/local.am
include lib/inspect/local.am
include demo-squash/sim/local.am
if HAVE_SDL
include lib/gl/local.am
include lib/tiled/local.am
include lib/media/local.am
include lib/sdl/local.am
include demo-squash/view/local.am
include demo-squash/screens/local.am
endif
include demo-squash/local.am
include tools/local.am
include bundle/local.am
include relay/local.am
include examples/local.am
include docs/local.am
include tests/local.am
include examples/breakout/local.am
include examples/dungeon/local.am
include examples/quest/local.am
