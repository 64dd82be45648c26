#include "process.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#define MAX_WORDS 16

bool start_relay(relay_process *relay, const char *const *options)
{
    char path[4096];
    const char *folder = getenv("top_builddir");
    snprintf(path, sizeof path, "%s/tern-relay", folder ? folder : ".");
    const char *words[MAX_WORDS + 1] = {path, "127.0.0.1:0"};
    for (size_t i = 2; i < MAX_WORDS && *options; i++)
        words[i] = *options++;

    int pipe_ends[2];
    if (pipe(pipe_ends) || (relay->id = fork()) < 0)
        return false;
    if (relay->id == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        dup2(pipe_ends[1], STDOUT_FILENO);
        execv(path, (char *const *)words);
        _exit(EXIT_FAILURE);
    }
    close(pipe_ends[1]);
    FILE *output = fdopen(pipe_ends[0], "r");
    const bool started = fscanf(output, "listening at %64s", relay->address) == 1;
    fclose(output);
    return started;
}

int stop_relay(relay_process *relay, int signal_number)
{
    int status = 0;
    if (relay->id > 0 && kill(relay->id, signal_number) == 0)
        waitpid(relay->id, &status, 0);
    relay->id = 0;
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}
