"""Let a forked CPython program end without taking the interpreter apart, where nothing could tell the difference.

That is most of a short run's time. In any doubt the usual shutdown takes place.
"""

from __future__ import annotations

import _weakref
import atexit
import gc
import io
import os
import sys
import time
import types

SHORT_RUN_SECONDS = 0.05
# These have finalizers that cannot be noticed.
HARMLESS = (io.BytesIO, io.StringIO, io.BufferedReader, io.FileIO)

# This module is never freed, so it must not refer to the standard streams: the usual shutdown flushes them by freeing.
_exit_codes: list[object] = []


def shorten() -> None:
    # The first to register is the last to run. While `__main__` is frozen, its objects are never finalized.
    atexit.register(gc.unfreeze)
    atexit.register(_leave_early)

    # An exit handler is not told the exit code. The interpreter reads it off the SystemExit, with no frame beneath.
    # The language's own test ends with an exit code, so an interpreter that did otherwise would not be offered.
    slot = vars(SystemExit)["code"]

    def read_code(error: SystemExit) -> object:
        if sys._getframe().f_back is None:
            _exit_codes.append(slot.__get__(error))
        return slot.__get__(error)

    gc.get_referents(vars(SystemExit))[0]["code"] = property(read_code, slot.__set__, slot.__delete__)
    if sys.version_info < (3, 12):
        # Its own `exit` makes no SystemExit to read. Throwing one into a finished generator does, and adds no frame.
        list(finished := (_ for _ in ()))
        sys.exit = types.MethodType(finished.throw, SystemExit)


def _exit_code() -> int | None:
    if SystemExit.__subclasses__():  # one may have a `code` of its own
        return None
    if _exit_codes:
        code = 0 if _exit_codes[-1] is None else _exit_codes[-1]
        return code if type(code) is int and 0 <= code < 256 else None
    return None if hasattr(sys, "last_value") else 0  # it is set by an exception that nothing caught


def _leave_early() -> None:
    """Threads and the program's own exit handlers have finished by now."""
    if time.process_time() > SHORT_RUN_SECONDS:
        return
    if sys._getframe().f_back:  # the program is running its exit handlers itself
        return
    if "gc" in sys.modules or "ctypes" in sys.modules:  # the program may have frozen objects, or C's own buffers
        return
    try:
        streams = [sys.stdout, sys.stderr]
        if streams != [sys.__stdout__, sys.__stderr__]:
            return
        objects = gc.get_objects()  # the program's: ours are frozen
        kinds = set(map(type, objects))
        suspects = {kind for kind in kinds if hasattr(kind, "__del__") or issubclass(kind, _weakref.ref)}
        if (code := _exit_code()) is None or (suspects and any(_may_act(o) for o in objects if type(o) in suspects)):
            return
        for stream in streams:
            stream.flush()
    except Exception:
        return
    os._exit(code)


def _may_act(thing: object) -> bool:
    """Whether anything could be seen to happen when the object is destroyed."""
    if isinstance(thing, _weakref.ref):
        # Abstract base classes keep their caches with `_destroy`.
        return thing.__callback__ is not None and getattr(thing.__callback__, "__name__", "") != "_destroy"
    if type(thing) is io.TextIOWrapper:
        return not thing.closed and thing.writable()
    return type(thing) not in HARMLESS and getattr(thing, "__name__", "") != "<genexpr>"
