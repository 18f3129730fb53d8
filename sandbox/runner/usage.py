"""What the processes that are alive have used so far, from /proc."""

from __future__ import annotations

import os

TICK_US = 1_000_000 // os.sysconf("SC_CLK_TCK")
PAGE_KB = os.sysconf("SC_PAGE_SIZE") // 1024


def cpu_us_and_memory_kb() -> tuple[int, int]:
    ticks = pages = 0
    for process in _processes():
        if fields := _status(process):
            ticks += sum(map(int, fields[11:15]))
            pages += int(fields[21]) or _pages_of_threads(process)
    return ticks * TICK_US, pages * PAGE_KB


def threads(launcher: int) -> int:
    return sum(len(_threads(process)) for process in _processes() if process != str(launcher))


def kernel_us() -> int:
    """The part of the CPU time that was spent in system calls."""
    return sum(int(ticks) for process in _processes() for ticks in _status(process)[12:15:2]) * TICK_US


def seconds_kept_waiting() -> float:
    """The longest that any thread was ready to run but had no processor."""
    waits = (text.split()[1:2] for text in of_each_thread("schedstat"))
    return max((int(wait[0]) for wait in waits if wait), default=0) / 1e9


def of_each_thread(file: str) -> list[bytes]:
    return [_read(f"{thread}/{file}") for process in _processes() for thread in _threads(process)]


def image_kb(path: str) -> int:
    """The memory that a 64-bit ELF program declares. It cannot even start if that is more than the machine has."""
    data = _read(path)
    if not data.startswith(b"\x7fELF\x02\x01"):
        return 0

    def number(start: int, size: int) -> int:
        return int.from_bytes(data[start : start + size], "little")

    headers = (number(32, 8) + index * number(54, 2) for index in range(number(56, 2)))
    return sum(number(header + 40, 8) for header in headers if number(header, 4) == 1) // 1024


def _pages_of_threads(process: str) -> int:
    """A process whose first thread has ended shows no memory of its own."""
    sizes = (_read(f"{thread}/statm").split()[1:2] for thread in _threads(process))
    return max((int(size[0]) for size in sizes if size), default=0)


def _status(process: str) -> list[bytes]:
    """The fields after the name, which is in brackets and is the program's to choose."""
    return _read(f"/proc/{process}/stat").rpartition(b")")[2].split()


def _processes() -> list[str]:
    return [name for name in os.listdir("/proc") if name.isdigit() and name != "1"]


def _threads(process: str) -> list[str]:
    try:
        return [f"/proc/{process}/task/{name}" for name in os.listdir(f"/proc/{process}/task")]
    except OSError:
        return []


def _read(path: str) -> bytes:
    try:
        with open(path, "rb", buffering=0) as file:
            return file.read(4096)
    except OSError:
        return b""  # it has just ended
