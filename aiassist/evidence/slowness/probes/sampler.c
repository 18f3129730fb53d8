/* Linked into a C or C++ program. Writes a line of return addresses for every few milliseconds of CPU time. */
#include <execinfo.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/time.h>
#include <unistd.h>

enum { DEPTH = 16, OWN_FRAMES = 2 /* the handler, and the kernel's way back from it */ };
static int file;

static void sample(int number) {
    void *frames[DEPTH];
    char row[DEPTH * 20];
    int count = backtrace(frames, DEPTH), length = 0;
    /* A return address is just past its call, and so may belong to the next line. */
    for (int at = OWN_FRAMES; at < count; at++) length += sprintf(row + length, "%p ", (char *)frames[at] - (at > OWN_FRAMES));
    row[length++] = '\n';
    write(file, row, length);
}

__attribute__((constructor(101))) static void start(void) {
    void *frame;
    backtrace(&frame, 1); /* the first call loads a library, which a handler must not do */
    file = open("/tmp/assay-samples", O_WRONLY | O_CREAT, 0600);
    sigaction(SIGPROF, &(struct sigaction){.sa_handler = sample, .sa_flags = SA_RESTART}, 0);
    setitimer(ITIMER_PROF, &(struct itimerval){{0, 4000}, {0, 4000}}, 0);
}
