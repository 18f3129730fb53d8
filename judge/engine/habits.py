"""Ways of writing that work on a student's own machine, and need a little help here. No line changes its number."""

import re

from judge.engine.java_source import NOT_CODE  # C writes comments and literals as Java does

CODING_COMMENT = re.compile(r"\A((?:[ \t\f]*+(?:#.*)?\n)??[ \t\f]*+#.*?coding[:=][ \t]*+)[-\w.]+")
VOID_MAIN = re.compile(r"(?m)^[ \t]*+void\s++main\s*+\(")
EXIT_WITH_ZERO = "\n\nint __wrap_main(int n, char **words) { void __real_main(); __real_main(n, words); return 0; }\n"
MODULE_SYNTAX = re.compile(r"""(?m)^(?:import(?: ++\w| *+[{*"'])|export )""")


def python(source: str) -> dict[str, str]:
    """The source is saved as UTF-8, whatever encoding it says that it once had."""
    return {"source": CODING_COMMENT.sub(r"\1utf-8", source)}


def c(source: str) -> dict[str, str]:
    """A `void main` would exit with whatever number was at hand."""
    code = NOT_CODE.sub(" ", source)
    if VOID_MAIN.search(code) and not re.search(r"\bint\s++main\b", code):
        return {"source": source + EXIT_WITH_ZERO, "link": "-Wl,--wrap=main"}
    return {"link": ""}


def javascript(source: str) -> dict[str, str]:
    """Node finds out by itself that a .js file is a module, but `--check` then passes it unread."""
    return {"script": "main.mjs" if MODULE_SYNTAX.search(source) and "require(" not in source else "main.js"}
