"""Run a Python program in a fork of this interpreter, which saves starting one for each test."""

from __future__ import annotations

import _frozen_importlib_external as importing  # type: ignore[import-not-found]
import _signal  # type: ignore[import-not-found]
import gc
import marshal
import os
import sys

from . import COMPILED, SCRIPT, shutdown
from .channel import FROM_WORKER
from .lockdown import OPEN_FILES

IS_CPYTHON = sys.implementation.name == "cpython"
HOOK_FOLDER = os.path.dirname(os.path.dirname(__file__))

_hidden_modules: list[object] = []


def become(program: str, env: dict[str, str]) -> None:
    """Go on as process 1 under another interpreter, if this is not the one."""
    if os.path.basename(sys.executable) != program:
        os.execvpe(program, [program, SCRIPT], {**os.environ, **env, "PYTHONPATH": HOOK_FOLDER})


def look_plain(plain_modules: set[str]) -> None:
    """Remove the traces of the runner that a program might come across."""
    for name in ("PYTHONPATH", "LD_BIND_NOW", "PWD"):
        os.environ.pop(name, None)
    sys.path.remove(HOOK_FOLDER)
    _hidden_modules.extend(sys.modules.pop(name) for name in set(sys.modules) - plain_modules)
    if IS_CPYTHON:
        sys.argv[0] = getattr(sys, "orig_argv", sys.argv)[-1] = SCRIPT
        vars(sys.modules["__main__"]).update(__file__=SCRIPT, __cached__=None)
        shutdown.shorten()


def preload(modules: list[str]) -> None:
    for name in modules:
        try:
            __import__(name)
        except ImportError:
            continue  # the program's own import will report it
    if IS_CPYTHON:
        gc.freeze()  # a collection in a child would copy every page that holds one of our objects


def enter_child(streams: tuple[int, int, int]) -> None:
    for number, stream in enumerate(streams):
        os.dup2(stream, number)
    os.closerange(FROM_WORKER, OPEN_FILES)
    _signal.pthread_sigmask(_signal.SIG_SETMASK, ())
    _signal.signal(_signal.SIGINT, _signal.default_int_handler)


def compile_program() -> None:
    """Exit as a compiler would."""
    try:
        with open(SCRIPT, "rb") as script:
            code = compile(script.read(), SCRIPT, "exec", dont_inherit=True)
        with open(COMPILED, "wb") as compiled:
            compiled.write(importing.MAGIC_NUMBER.ljust(16, b"\0") + marshal.dumps(code))
    except Exception as error:
        sys.excepthook(type(error), error.with_traceback(None), None)
        sys.stderr.flush()
        os._exit(1)
    os._exit(0)
