"""Rewrite what compilers and runtimes say of a spliced source, as if the student's part were all of it."""

import re
from collections.abc import Callable, Iterator

from judge.engine.splicing import Spliced
from sandbox.reading import CUT

HIDDEN = "hidden code"
LINE = r"(?P<line>\d{1,9})"
# A line of source as GCC and rustc quote it, or the marks below one.
GUTTER = re.compile(rf"(?P<margin> *+{LINE})(?= [|+~-](?: |$))|(?: *+|\s*+\+\+\+ )\||\.\.\.")
GCC_PLACE = re.compile(rf"(?<![\w/.-])(?:main\.c(?:pp)?|(?P<harness>assay\.hpp)):{LINE}(?=[:,])")
GCC_HEADING = re.compile(r"(?:main\.c(?:pp)?|assay\.hpp): (?:In|At) ")
RUST_PLACE = re.compile(rf"(?<![\w/])main\.rs:{LINE}(?P<column>:\d+)")
# The rest of a line that was cut, and the quoted source that may follow it.
HEADLESS = re.compile(
    r'.*\n?(?:(?:(?![ |]++File ")(?: |\d++ *+[|+~-]|\.\.\.|note: |help: ).*|.*(?=\n[ \t]*+\^))\n?+)*+'
)


def across_a_cut(rewrite: Callable[[str], str], text: str) -> str:
    """Of a long message only the ends are kept. A quote that has lost its heading could be of a hidden line."""
    first, *others = text.split(CUT)
    parts = [first, *(HEADLESS.sub("", part, count=1) for part in others)]
    return CUT.join(map(rewrite, [*(part.rpartition("\n")[0] for part in parts[:-1]), parts[-1]]))


def python(text: str, lines: Spliced) -> str:
    def place(found: re.Match[str]) -> str:
        own = lines.own_line(int(found["line"]))
        return f"{found['start']}{own}{found['rest']}" if own else ""

    def mention(found: re.Match[str]) -> str:
        return re.sub(r"(?<=\bline )\d{1,9}", lambda line: str(lines.nearest_line(int(line[0]))), found[0])

    frame = rf'(?P<start>(?P<margin>[ |]++)File "/box/main\.py", line ){LINE}(?P<rest>.*(?:\n(?P=margin)  .*)*+\n?)'
    warning = rf"(?P<start>/box/main\.py:){LINE}(?P<rest>: \w*Warning.*(?:\n  \S.*)?\n?)"
    if text.startswith("File "):  # a compiler's message has lost its first indentation
        return python(f"  {text}", lines).lstrip()
    text = re.sub(warning, place, re.sub(f"(?m)^{frame}", place, text))
    return re.sub(r"(?m)^(?:Sorry: )?(?:Syntax|Indentation|Tab)Error: .*", mention, text)


def gcc(text: str, lines: Spliced) -> str:
    return "\n".join(_gcc_lines(text, lines))


def _gcc_lines(text: str, lines: Spliced) -> Iterator[str]:
    heading: list[str] = []  # names a function, so it waits for a message that is shown
    quoting: Callable[[str], Iterator[str]] = _quotes(None)
    for row in text.split("\n"):
        if GUTTER.match(row):
            yield from quoting(row)
        elif GCC_HEADING.match(row):
            heading = [] if row.startswith("assay") else [row]
        elif not (found := GCC_PLACE.search(row)):
            quoting = _quotes(None)
            yield row
        elif not found["harness"] and (own := lines.own_line(int(found["line"]))):
            yield from (*heading, f"{row[: found.start('line')]}{own}{row[found.end() :]}")
            heading, quoting = [], _quotes(lines)
        else:
            quoting = lambda _: iter(())  # noqa: E731
            heading = heading if "required " in row else []
            if "error: " in row:
                yield f"{HIDDEN}: {row[row.index('error: ') :]}"
            elif "Assertion " in row:
                yield f"Assertion in the {HIDDEN} failed."


def _quotes(lines: Spliced | None) -> Callable[[str], Iterator[str]]:
    """Renumbers quoted lines, and leaves out hidden ones with their marks. With no `lines`, another file is quoted."""
    shown = True

    def rewrite(row: str) -> Iterator[str]:
        nonlocal shown
        if lines and (found := GUTTER.match(row)) and found["line"]:
            shown = bool(own := lines.own_line(int(found["line"])))
            row = str(own).rjust(len(found["margin"])) + row[found.end() :]
        if shown:
            yield row

    return rewrite


def rust(text: str, lines: Spliced) -> str:
    def place(found: re.Match[str]) -> str:
        own = lines.own_line(int(found["line"]))
        return f"main.rs:{own}{found['column']}" if own else HIDDEN.replace(" ", "-")

    def diagnostic(found: re.Match[str]) -> str:
        rows: list[str] = []
        quoting = _quotes(lines)
        for row in found[0].split("\n"):
            if re.match(r" *(?:-->|:::) ", row):
                quoting = _quotes(lines if RUST_PLACE.search(row) else None)
            rows += quoting(row) if GUTTER.match(row) else [row]
        first = RUST_PLACE.search(found[0])
        return "" if first and found[0][0] == "w" and not lines.own_line(int(first["line"])) else "\n".join(rows)

    text = RUST_PLACE.sub(place, re.sub(r"(?m)^(?:error|warning)\b.*\n *--> (?:.+\n?)*+\n?", diagnostic, text))
    text = re.sub(r"\Awarning: \d+ warnings? emitted\Z", "", text)
    return re.sub(r"(?<=hidden-code:\n)assertion failed: .*", "assertion failed", text)


def java(text: str, lines: Spliced, file: str, own_file: str) -> str:
    def message(found: re.Match[str]) -> str:
        if own := lines.own_line(int(found["line"])):
            return f"{own_file}:{own}: {found['said']}{found['quote'] or ''}"
        return f"{found['said']}\n    (in the {HIDDEN})\n    ^" if found["said"].startswith("error") else ""

    def frame(found: re.Match[str]) -> str:
        own = lines.own_line(int(found["line"]))
        return f"{found['start']}({own_file}:{own})" if own else ""

    name = re.escape(file)
    text = re.sub(rf"(?m)^{name}:{LINE}: (?P<said>.*)(?P<quote>\n.*\n[ \t]*+\^$|\n.*\Z)?", message, text)
    text = re.sub(rf"(?P<start>\n\tat [^\s(]++)\({name}:{LINE}\)", frame, text)
    return text.replace(f"Note: {file} ", f"Note: {own_file} ")


def javascript(text: str, lines: Spliced) -> str:
    def place(found: re.Match[str]) -> str:
        own = lines.own_line(int(found["line"]))
        return f"{found['start']}{own}{found['rest']}" if own else ""

    script = r"/box/main\.m?js:"
    text = re.sub(rf"(?P<start>(?:file://)?{script}){LINE}(?P<rest>\n.*\n?(?:[ \t^]*+\n)?)", place, text)
    return re.sub(rf"(?m)^(?P<start> ++at .{{0,500}}?{script}){LINE}(?P<rest>:.*\n?)", place, text)


def go(text: str, lines: Spliced) -> str:
    def frame(found: re.Match[str]) -> str:
        return found[0] if lines.own_line(int(found["line"])) else ""

    def place(found: re.Match[str]) -> str:
        own = lines.own_line(int(found["line"]))
        return f"{found['start']}{own}{found['rest'] or ''}" if own else HIDDEN

    text = re.sub(rf"(?m)^\S.*\n\t(?:/box/)?main\.go:{LINE}.*\n?", frame, text)
    return re.sub(rf"(?P<start>(?<![\w/])(?:/box/|\./)?main\.go:){LINE}(?P<rest>:\d+)?", place, text)
