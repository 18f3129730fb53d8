"""The runner: process 1 of a sandbox. It uses the standard library alone, on CPython or PyPy 3.9 and later.

A sandbox starts as if to run the Python program, with this package on the path under the name `sitecustomize`. The last
thing that an interpreter does before it opens a script is to ask its path hooks whether that is an archive, and there
the runner takes over. A child that it forks for a test answers no, and the interpreter runs the program by itself, with
none of our frames beneath it.
"""

import os
import sys

SCRIPT = "/box/main.py"
# CPython is started on this, so that no test compiles the source again. PyPy would run it through extra frames.
COMPILED = "/box/main.pyc"


def _take_over(path: str) -> None:
    if path not in (SCRIPT, COMPILED):
        raise ImportError
    try:
        sys.path_hooks.remove(_take_over)  # type: ignore[arg-type]
        plain_modules = set(sys.modules)
        from .serve import serve

        serve(plain_modules)
    except EOFError:
        os._exit(0)
    except BaseException as error:
        # The interpreter would report this, and go on to run the program as process 1.
        sys.excepthook(type(error), error, error.__traceback__)
        os._exit(1)


if __name__ == "sitecustomize":
    sys.path_hooks.insert(0, _take_over)  # type: ignore[arg-type]
