"""The client's commands and their options. What only a command needs is imported once it is chosen."""

import argparse
import io
import json
import sys
from pathlib import Path
from typing import Any

from terminal.exits import Exit, Failure
from terminal.inert import tell

COMMANDS = {
    "login": "Keep your token for a site.",
    "submit": "Submit a program, and see its verdict and why.",
    "logout": "Forget your tokens.",
}
EXITS = "Exit codes: 0 accepted, 1 rejected, 2 a mistake in the command, 3 result withheld, 4 could not be judged."


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(prog="assay")
    top.set_defaults(json=False)
    commands = top.add_subparsers(dest="command", required=True)
    login, submit, logout = (commands.add_parser(name, description=about) for name, about in COMMANDS.items())

    login.add_argument("url", metavar="URL", help="the site, such as https://judge.example.org")
    login.add_argument("--allow-http", action="store_true", help="let the token cross the network unencrypted")
    logout.add_argument("url", metavar="URL", nargs="?", help="only this site's")

    submit.epilog = EXITS
    add = submit.add_argument
    add("file", metavar="FILE", type=Path, help="the program, such as a-plus-b.py")
    add("-p", "--problem", help="its slug or its page's address (default: the file's name)")
    add("-l", "--language", default="", help="such as pypy (default: by the file's extension)")
    add("-c", "--contest", type=int, metavar="ID", help="where the problem is in two that are open")
    add("-s", "--samples", action="store_true", help="only try the samples; this does not count")
    add("--no-explain", dest="explain", action="store_false", help="stop at the verdict")
    add("--json", action="store_true", help="print one JSON object")
    add("--retry", type=int, default=60, metavar="SECONDS", help="how long to bear with a failing site (default: 60)")
    return top


def main(arguments: list[str]) -> int:
    options = parser().parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a pipe on Windows has a narrow code page
    outcome: dict[str, Any] = dict.fromkeys(["url", "result", "explanation", "error"])
    try:
        code = _run(options, outcome)
    except Failure as failure:
        code, outcome["error"] = failure.code, str(failure)
    except KeyboardInterrupt as interrupt:
        code, outcome["error"] = Exit.INTERRUPTED, " ".join(["Stopped.", *getattr(interrupt, "__notes__", [])])
    except (LookupError, TypeError, ValueError) as error:
        # Left to Python, this would end with 1, which says that the program was rejected.
        code, outcome["error"] = Exit.NOT_JUDGED, f"The site's answer is not what Assay expects: {error!r}."
    if outcome["error"]:
        tell(outcome["error"])
    if options.json:
        print(json.dumps({"exit_code": code, **outcome}))
    return code


def _run(options: argparse.Namespace, outcome: dict[str, Any]) -> int:
    if options.command == "submit":
        from terminal.submitting import submit

        return submit(options, outcome)
    from terminal.logging_in import log_in, log_out

    (log_in if options.command == "login" else log_out)(options)
    return 0
