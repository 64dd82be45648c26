# make        builds ./@NAME@
# make run    builds it and plays it
# make live   plays it, and takes each change to the code as you save it
# make clean  removes what was built
#
# ARGS holds flags for the game, as in `make run ARGS=--fullscreen`.

NAME = @NAME@
CFLAGS ?= -O2 -g -Wall
MAKEFLAGS += --no-print-directory

# Where Tern was installed when this project was made. Your own PKG_CONFIG_PATH comes first.
TERN_PC_DIR = @PKGCONFIGDIR@
PKG_CONFIG ?= pkg-config
ASK_TERN = PKG_CONFIG_PATH="$${PKG_CONFIG_PATH:+$$PKG_CONFIG_PATH:}$(TERN_PC_DIR)" \
	$(PKG_CONFIG) tern-sdl

SOURCES = $(wildcard *.c)
INPUTS = $(SOURCES) $(wildcard *.h) Makefile
COMPILE = $(CC) $(CPPFLAGS) $(CFLAGS) $(shell $(ASK_TERN) --cflags) $(SOURCES) \
	$(LDFLAGS) $(shell $(ASK_TERN) --libs) $(LDLIBS)

$(NAME): $(INPUTS)
	$(COMPILE) -o $@

# The same sources as a shared object. The running game sees it only once it is whole. It takes the
# time at which it was begun, so that an edit that is saved meanwhile is not missed.
$(NAME).so: $(INPUTS)
	@touch .tried
	$(COMPILE) -shared -fPIC -fvisibility=hidden -o $@.part
	@touch -r .tried $@.part && mv $@.part $@

run: $(NAME)
	./$(NAME) $(ARGS)

# The game takes the shell's place, and the loop beside it rebuilds for as long as that runs.
live: $(NAME).so
	@(while sleep 0.2 && kill -0 $$$$ 2>/dev/null; do $(MAKE) -s .tried; done) & \
	exec "$(shell $(ASK_TERN) --variable=tern_live)" $(NAME).so $(ARGS)

# Marks the last attempt, so that a mistake is reported once.
.tried: $(INPUTS)
	@touch $@
	@$(MAKE) -s $(NAME).so || echo "The game goes on with the code that it has."

clean:
	rm -f $(NAME) $(NAME).so $(NAME).so.part .tried

.PHONY: run live clean
