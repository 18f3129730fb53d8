"""The two system call filters, compiled for this processor by libseccomp.

`build` is in force from the start, and lists what is allowed: all else fails as if the kernel lacked it.
`sealed` is added before the first test, and takes away what a program could leave something behind with.
"""

import ctypes
import errno
from pathlib import Path

ALLOWED = """
read write readv writev pread64 pwrite64 preadv pwritev preadv2 pwritev2 lseek sendfile copy_file_range splice
open openat creat close close_range dup dup2 dup3 pipe pipe2 fcntl flock ioctl fsync fdatasync fadvise64 readahead
stat fstat lstat newfstatat statx statfs fstatfs access faccessat faccessat2 getdents getdents64 readlink readlinkat
getcwd chdir fchdir mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2 link linkat symlink symlinkat
truncate ftruncate fallocate umask chmod fchmod fchmodat utimensat memfd_create
brk mmap munmap mremap mprotect madvise mincore msync membarrier
fork vfork execve exit exit_group wait4 waitid setsid setpgid getsid getpgid getpgrp getpid getppid gettid
getuid geteuid getgid getegid getresuid getresgid getgroups uname sysinfo getrandom getcpu
arch_prctl prctl set_tid_address set_robust_list rseq futex getrlimit setrlimit getrusage getpriority times
sched_yield sched_getaffinity sched_getparam sched_getscheduler sched_get_priority_max sched_get_priority_min
rt_sigaction rt_sigprocmask rt_sigreturn rt_sigpending rt_sigsuspend rt_sigtimedwait sigaltstack restart_syscall
kill tkill tgkill pause alarm getitimer setitimer timer_create timer_settime timer_gettime timer_delete
time gettimeofday clock_gettime clock_getres clock_nanosleep nanosleep timerfd_create timerfd_settime timerfd_gettime
poll ppoll select pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait eventfd eventfd2 signalfd4
sendto recvfrom recvmsg getsockname getsockopt shutdown
"""
# Without chmod, the build folder stays read-only. A file in memory would count towards no limit.
DENIED_WHEN_SEALED = "chmod fchmod fchmodat utimensat memfd_create fallocate"

ALLOW, ERRNO = 0x7FFF0000, 0x00050000
MASKED_EQUAL = 7
CLONE_NAMESPACES = 0x7E020000
AF_UNIX = 1
OWNER_BITS = (0o400, 0o200, 0o100)


class Condition(ctypes.Structure):
    _fields_ = [
        ("argument", ctypes.c_uint),
        ("op", ctypes.c_int),
        ("mask", ctypes.c_uint64),
        ("value", ctypes.c_uint64),
    ]


def prepare(folder: Path) -> None:
    allowed = [(name, None) for name in ALLOWED.split()]
    limited = [
        ("clone", Condition(0, MASKED_EQUAL, CLONE_NAMESPACES, 0)),
        ("prlimit64", Condition(0, MASKED_EQUAL, 0xFFFFFFFF, 0)),  # a process's own limits, not the runner's
        ("socketpair", Condition(0, MASKED_EQUAL, 0xFFFFFFFF, AF_UNIX)),
    ]
    _export(folder / "build", ERRNO | errno.ENOSYS, ALLOW, [*allowed, *limited])

    denied: list = [(name, None) for name in DENIED_WHEN_SEALED.split()]
    for bit in OWNER_BITS:  # a folder that its owner cannot enter could not be emptied
        denied += [
            ("mkdir", Condition(1, MASKED_EQUAL, bit, 0)),
            ("mkdirat", Condition(2, MASKED_EQUAL, bit, 0)),
            ("umask", Condition(0, MASKED_EQUAL, bit, bit)),
        ]
    _export(folder / "sealed", ALLOW, ERRNO | errno.EPERM, denied)


def _export(path: Path, default: int, action: int, rules: list) -> None:
    library = ctypes.CDLL("libseccomp.so.2")
    library.seccomp_init.restype = ctypes.c_void_p
    context = ctypes.c_void_p(library.seccomp_init(ctypes.c_uint32(default)))
    for name, condition in rules:
        number = library.seccomp_syscall_resolve_name(name.encode())
        conditions = (1, ctypes.byref(condition)) if condition else (0, None)
        # A negative number is a call that this processor does not have.
        if number >= 0 and library.seccomp_rule_add_array(context, ctypes.c_uint32(action), number, *conditions):
            raise OSError(f"libseccomp refused the rule for {name}")
    with path.open("wb") as file:
        if library.seccomp_export_bpf(context, file.fileno()):
            raise OSError("libseccomp could not write the filter")
