"""Each open event stream is a file descriptor, and many systems start a process with room for only 1,024."""

import contextlib
import sys

WANTED = 65_536


def raise_open_file_limit() -> int | None:
    """Returns the limit that holds afterwards, or None where there is none."""
    if sys.platform == "win32":
        return None
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY:
        return None
    for wanted in (WANTED, 10_240):  # macOS refuses more than the second
        limit = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, limit), hard))
            return max(soft, limit)
    return soft
