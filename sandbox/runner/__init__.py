"""The runner: process 1 of a sandbox. It uses the standard library alone, on CPython or PyPy 3.9 and later.

A sandbox starts as `python3 /box/main.py`, with this package on the path under the name `sitecustomize`. So the runner
takes over while the interpreter starts up. A child that it forks for a Python program returns from here, and the
interpreter goes on to run that program by itself, with none of our frames beneath it.
"""

import os
import sys

if __name__ == "sitecustomize":
    _plain_modules = set(sys.modules)
    try:
        from .serve import serve

        serve(_plain_modules)
    except EOFError:
        os._exit(0)
    except BaseException as error:
        # The interpreter would report this, and go on to run the program as process 1.
        sys.excepthook(type(error), error, error.__traceback__)
        os._exit(1)
