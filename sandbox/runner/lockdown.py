"""Keep programs away from the runner, and from each other.

Runner and programs share a user, as they must where an ordinary user starts the sandbox, and hold no capability.
Process 1 gets no signal from inside its namespace unless it has a handler, and a process that is not dumpable can
neither be traced nor have its memory and descriptors opened. The system call filters close the remaining ways.
"""

import _signal  # type: ignore[import-not-found]
import os
import resource

from . import libc

BUILD, SCRATCH = "/box", "/tmp"
OPEN_FILES = 128


def protect_runner() -> None:
    libc.prctl(libc.PR_SET_DUMPABLE, 0)
    # Python handles the first; `nohup` or `&` may have had the site ignore the others, which programs would inherit.
    for number in (_signal.SIGINT, _signal.SIGHUP, _signal.SIGQUIT):
        _signal.signal(number, _signal.SIG_DFL)
    libc.prctl(libc.PR_SET_NO_NEW_PRIVS, 1)
    resource.setrlimit(resource.RLIMIT_NOFILE, (OPEN_FILES, OPEN_FILES))
    if resource.getrlimit(resource.RLIMIT_CORE)[1]:
        resource.setrlimit(resource.RLIMIT_CORE, (1, 1))  # 0 would not stop a dump that the host pipes to a program
    # Set only without a cgroup: outside a user namespace this limit counts all containers together.
    if processes := int(os.environ.pop("ASSAY_PROCESSES", 0)):
        resource.setrlimit(resource.RLIMIT_NPROC, (processes, processes))
    os.umask(0o022)
    _install("build")


def seal() -> None:
    """Make what was built read-only for good: from here on nothing in this sandbox can change a file's mode."""
    for folder, _, names in os.walk(BUILD):
        for name in names:
            if not os.path.islink(path := f"{folder}/{name}"):
                os.chmod(path, 0o555)
        os.chmod(folder, 0o555)
    _install("sealed")


def wipe_scratch() -> None:
    # Folders are moved up, not entered, as a program can nest them deeper than any path or recursion reaches.
    while entries := list(os.scandir(SCRATCH)):
        for entry in entries:
            if not entry.is_dir(follow_symlinks=False):
                os.unlink(entry.path)
                continue
            for name in os.listdir(entry.path):
                os.rename(f"{entry.path}/{name}", f"{SCRATCH}/{os.urandom(16).hex()}")
            os.rmdir(entry.path)


def _install(name: str) -> None:
    with open(f"/opt/assay/seccomp/{name}", "rb") as program:
        libc.install_filter(program.read())
