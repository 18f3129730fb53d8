"""Put a problem's hidden code around a student's."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from judge.engine import java_source, own_lines
from judge.engine.code import Code
from judge.engine.functions.harnesses import NO_HARNESS, Unfit, harness_for
from judge.engine.rules import Rules, for_language
from judge.engine.splicing import Spliced, family_of, splice
from problems.packages.rules import Frame

REWRITERS = {
    "python": own_lines.python,
    "c": own_lines.gcc,
    "javascript": own_lines.javascript,
    "go": own_lines.go,
    "rust": own_lines.rust,
}


@dataclass(frozen=True)
class Framed:
    code: Code
    own_lines: Callable[[str], str] = str  # rewrites a compiler's or a runtime's message for the student's source


def framed(code: Code, rules: Rules) -> Framed:
    frame = for_language(rules.frames, code.language) or Frame()
    if not (frame.before or frame.after or rules.signature):
        return Framed(code)
    try:
        harness = harness_for(code, frame, rules) if rules.signature else NO_HARNESS
    except Unfit as unfit:
        # A sentence is a program in no language, so this ends as a compile error wherever it is built.
        reason = str(unfit)
        return Framed(replace(code, source=reason), lambda _: reason)
    before, after = harness.around(frame, code.language)
    spliced = splice(code.language, before, harness.edit(code.source), after)
    rewrite = _rewriter(code, spliced)
    if frame.before or frame.after:
        rewrite = partial(own_lines.across_a_cut, rewrite)
    whole = replace(code, source=spliced.text, files={**code.files, **harness.files})
    return Framed(whole, lambda text: text and harness.tidy(rewrite(text)))


def _rewriter(code: Code, spliced: Spliced) -> Callable[[str], str]:
    if code.language != "java":
        return partial(REWRITERS[family_of(code.language)], lines=spliced)
    file, own_file = (f"{java_source.read(source)['file_class']}.java" for source in (spliced.text, code.source))
    return partial(own_lines.java, lines=spliced, file=file, own_file=own_file)
