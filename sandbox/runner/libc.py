"""The system calls that the standard library lacks."""

import ctypes
import os

PR_SET_DUMPABLE, PR_SET_SECCOMP, PR_SET_NO_NEW_PRIVS = 4, 22, 38
SECCOMP_MODE_FILTER = 2
MADV_DONTFORK = 10
PROT_READ_WRITE, MAP_PRIVATE_ANONYMOUS = 0x3, 0x22

_libc = ctypes.CDLL(None, use_errno=True)
_libc.mmap.restype = ctypes.c_void_p
_libc.mmap.argtypes = [ctypes.c_void_p, ctypes.c_size_t, ctypes.c_int, ctypes.c_int, ctypes.c_int, ctypes.c_long]
_libc.prctl.argtypes = [ctypes.c_int, *[ctypes.c_ulong] * 4]
for _function in (_libc.read, _libc.write):
    _function.argtypes = [ctypes.c_int, ctypes.c_void_p, ctypes.c_size_t]
    _function.restype = ctypes.c_ssize_t

read = _libc.read
write = _libc.write
copy_to = ctypes.memmove
bytes_at = ctypes.string_at


def checked(result: int) -> int:
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return result


def prctl(option: int, first: int, second: int = 0) -> None:
    checked(_libc.prctl(option, first, second, 0, 0))


def install_filter(program: bytes) -> None:
    class Filter(ctypes.Structure):
        _fields_ = [("length", ctypes.c_ushort), ("program", ctypes.c_char_p)]

    description = Filter(len(program) // 8, program)
    prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, ctypes.addressof(description))


def memory_not_inherited(size: int) -> int:
    """The address of memory that a forked child does not get."""
    address = _libc.mmap(None, size, PROT_READ_WRITE, MAP_PRIVATE_ANONYMOUS, -1, 0)
    checked(_libc.madvise(ctypes.c_void_p(address), ctypes.c_size_t(size), MADV_DONTFORK))
    return address


def memory_file(name: bytes) -> int:
    return checked(_libc.memfd_create(name, 1))  # MFD_CLOEXEC


def signal_descriptor(number: int) -> int:
    """A descriptor that is readable while the signal, which must be blocked, is pending."""
    mask = (1 << (number - 1)).to_bytes(128, "little")
    return checked(_libc.signalfd(-1, mask, os.O_CLOEXEC | os.O_NONBLOCK))
