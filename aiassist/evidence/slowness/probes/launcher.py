"""Runs a Python program under a timer. A call of `run` with its source is added below this."""


def run(source: bytes) -> None:
    import faulthandler
    import os
    import signal

    program, space = compile(source, "<sampled>", "exec"), globals()
    del space["run"]
    # A handler in Python would run only at the next call or jump, and so blame the wrong line.
    faulthandler.register(signal.SIGPROF, os.open("/tmp/assay-samples", os.O_WRONLY | os.O_CREAT), all_threads=False)
    signal.setitimer(signal.ITIMER_PROF, 0.004, 0.004)
    exec(program, space)
