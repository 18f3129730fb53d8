"""Let `sys.setrecursionlimit` mean what it does on every other CPython.

Versions 3.12 and 3.13 stop after a few thousand levels of any recursion that passes through C, as one through
`functools.cache` or `sum(...)` does, and offer no setting for it. The count is the field after the limit itself in the
thread's state.
"""

import ctypes
import sys

C_LEVELS = 1 << 30
FIELDS_SEARCHED = 24


def allow_deep_calls_through_c() -> None:
    if not (3, 12) <= sys.version_info < (3, 14):
        return
    thread_state = ctypes.pythonapi.PyThreadState_Get
    thread_state.restype = ctypes.POINTER(ctypes.c_int)
    field = thread_state()[:FIELDS_SEARCHED].index(sys.getrecursionlimit()) + 1
    thread_state()[field] = C_LEVELS
    if threading := sys.modules.get("threading"):
        set_ident = threading.Thread._set_ident  # the first thing that a new thread calls

        def set_up_thread(thread: object) -> None:
            thread_state()[field] = C_LEVELS
            set_ident(thread)

        threading.Thread._set_ident = set_up_thread
