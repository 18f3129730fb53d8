"""Run a Python program in a fork of this interpreter, which saves starting one for each test."""

from __future__ import annotations

import _frozen_importlib_external as importing
import _signal  # type: ignore[import-not-found]
import gc
import marshal
import os
import sys
from _collections_abc import Callable
from types import CodeType, ModuleType

from . import COMPILED, SCRIPT, recursion, shutdown
from .lockdown import OPEN_FILES

IS_CPYTHON = sys.implementation.name == "cpython"
STARTED_ON = sys.argv[0]
NEEDS_SOURCE = "/box/needs-source"
HOOK_FOLDER = os.path.dirname(os.path.dirname(__file__))

_hidden_modules: dict[str, ModuleType] = {}


def become(program: str, env: dict[str, str], before_leaving: Callable[[], None]) -> None:
    """Go on as process 1 under another interpreter, or on the source, if that is what the program needs."""
    if os.path.basename(sys.executable) != program or (STARTED_ON != SCRIPT and os.path.exists(NEEDS_SOURCE)):
        before_leaving()
        os.execvpe(program, [program, SCRIPT], {**os.environ, **env, "PYTHONPATH": HOOK_FOLDER})


def look_plain(plain_modules: set[str]) -> None:
    """Remove the traces of the runner that a program might come across."""
    for name in ("PYTHONPATH", "LD_BIND_NOW", "PWD"):
        os.environ.pop(name, None)
    sys.path.remove(HOOK_FOLDER)
    _hide_all_but(plain_modules)
    if IS_CPYTHON:
        sys.argv[0] = getattr(sys, "orig_argv", sys.argv)[-1] = SCRIPT
        vars(sys.modules["__main__"]).update(__file__=SCRIPT, __cached__=None)
        shutdown.shorten()
        compile("", "", "exec")  # the first call sets up the classes of the syntax tree, which takes 2 ms


def load_late(name: str) -> ModuleType:
    """Import a part of the runner that most sandboxes never need, and whose memory each fork would have to carry."""
    if (full_name := f"{__package__}.{name}") not in _hidden_modules:
        visible = set(sys.modules)
        sys.modules.update({**_hidden_modules, **sys.modules})
        __import__(full_name)
        _hide_all_but(visible)
    return _hidden_modules[full_name]


def _hide_all_but(visible: set[str]) -> None:
    _hidden_modules.update((name, sys.modules.pop(name)) for name in set(sys.modules) - visible)


def preload(modules: list[str]) -> None:
    for name in modules:
        try:
            __import__(name)
        except ImportError:
            continue  # the program's own import will report it
    if IS_CPYTHON:
        with open(SCRIPT, "rb") as script:
            if b"setrecursionlimit" in script.read():
                recursion.allow_deep_calls_through_c()
        gc.freeze()  # a collection in a child would copy every page that holds one of our objects


def enter_child(streams: tuple[int, ...], args: list[str]) -> None:
    sys.argv[1:] = args
    for number, stream in enumerate(streams):
        os.dup2(stream, number)
    os.closerange(len(streams), OPEN_FILES)
    _signal.pthread_sigmask(_signal.SIG_SETMASK, ())
    _signal.signal(_signal.SIGINT, _signal.default_int_handler)


def compile_program() -> None:
    """Exit as a compiler would."""
    try:
        with open(SCRIPT, "rb") as script:
            code = compile(script.read(), SCRIPT, "exec", dont_inherit=True)
        with open(NEEDS_SOURCE if _has_set_of_numbers(code) else COMPILED, "wb") as compiled:
            compiled.write(importing.MAGIC_NUMBER.ljust(16, b"\0") + marshal.dumps(code))
    except Exception as error:
        sys.excepthook(type(error), error.with_traceback(None), None)
        sys.stderr.flush()
        os._exit(1)
    os._exit(0)


def _has_set_of_numbers(code: CodeType) -> bool:
    """Saving bytecode sorts a constant set, which may then be printed in another order. That of strings is random."""
    return any(
        _has_set_of_numbers(constant)
        if isinstance(constant, CodeType)
        else isinstance(constant, frozenset) and not all(isinstance(item, (str, bytes)) for item in constant)
        for constant in code.co_consts
    )
