"""Run a Python program in a fork of this interpreter, which saves starting one for each test."""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]
import _weakref
import atexit
import gc
import io
import os
import sys
import time

from .channel import FROM_WORKER
from .lockdown import OPEN_FILES

SCRIPT = "/box/main.py"
HOOK_FOLDER = os.path.dirname(os.path.dirname(__file__))
SHORT_RUN_SECONDS = 0.05
# These have finalizers that cannot be noticed.
HARMLESS = (io.BytesIO, io.StringIO, io.BufferedReader, io.FileIO)

_hidden_modules: list[object] = []
_stdout, _stderr = sys.stdout, sys.stderr


def become(program: str, env: dict[str, str]) -> None:
    """Go on as process 1 under another interpreter, if this is not the one."""
    if os.path.basename(sys.executable) != program:
        os.execvpe(program, [program, SCRIPT], {**os.environ, **env, "PYTHONPATH": HOOK_FOLDER})


def look_plain(plain_modules: set[str]) -> None:
    """Remove the traces of the runner that a program might come across."""
    for name in ("PYTHONPATH", "PWD"):
        os.environ.pop(name, None)
    sys.path.remove(HOOK_FOLDER)
    _hidden_modules.extend(sys.modules.pop(name) for name in set(sys.modules) - plain_modules)
    sys.path_importer_cache[SCRIPT] = None  # or each child would ask whether the script is a zip archive
    if sys.implementation.name == "cpython":
        # The first to register is the last to run. While `__main__` is frozen, its objects are never finalized.
        atexit.register(gc.unfreeze)
        atexit.register(_leave_early)


def preload(modules: list[str]) -> None:
    for name in modules:
        try:
            __import__(name)
        except ImportError:
            continue  # the program's own import will report it
    if sys.implementation.name == "cpython":
        gc.freeze()  # a collection in a child would copy every page that holds one of our objects


def enter_child(stdin: int, stdout: int, stderr: int) -> None:
    os.dup2(stdin, 0)
    os.dup2(stdout, 1)
    os.dup2(stderr, 2)
    os.closerange(FROM_WORKER, OPEN_FILES)
    _signal.pthread_sigmask(_signal.SIG_SETMASK, ())
    _signal.signal(_signal.SIGINT, _signal.default_int_handler)


def check_syntax() -> None:
    """Exit as a compiler would."""
    try:
        with open(SCRIPT, "rb") as script:
            compile(script.read(), SCRIPT, "exec", dont_inherit=True)
    except Exception as error:
        sys.excepthook(type(error), error.with_traceback(None), None)
        sys.stderr.flush()
        os._exit(1)
    os._exit(0)


def _leave_early() -> None:
    """Skip taking the interpreter apart, which is half of a short run's time, where nothing could tell the difference.

    Threads and the program's exit handlers have finished by now. In any doubt, return: the usual shutdown follows.
    """
    names = vars(sys.modules.get("__main__", sys))
    # The interpreter removes `__file__` when a script runs to its end. After SystemExit it stays, and only the
    # interpreter knows the exit code.
    if "__file__" in names or names.get("__name__") != "__main__" or hasattr(sys, "last_value"):
        return
    if "gc" in sys.modules:  # the program may have frozen objects too
        return
    if time.process_time() > SHORT_RUN_SECONDS or sys.stdout is not _stdout or sys.stderr is not _stderr:
        return
    try:
        objects = gc.get_objects()  # the program's: ours are frozen
        suspects = {
            kind for kind in set(map(type, objects)) if hasattr(kind, "__del__") or issubclass(kind, _weakref.ref)
        }
        if suspects and any(_may_act(thing) for thing in objects if type(thing) in suspects):
            return
        _stdout.flush()
        _stderr.flush()
    except Exception:
        return
    os._exit(0)


def _may_act(thing: object) -> bool:
    """Whether anything could be seen to happen when the object is destroyed."""
    if isinstance(thing, _weakref.ref):
        # Abstract base classes keep their caches with `_destroy`.
        return thing.__callback__ is not None and getattr(thing.__callback__, "__name__", "") != "_destroy"
    if type(thing) is io.TextIOWrapper:
        return not thing.closed and thing.writable()
    return type(thing) not in HARMLESS and getattr(thing, "__name__", "") != "<genexpr>"
