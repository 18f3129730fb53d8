"""Everything that the guard can say. Which names break which rule is data, in `languages/`."""

from dataclasses import dataclass

from judge.engine.phrases import gettext_noop as _
from judge.engine.screening import Finding, Risk


@dataclass(frozen=True)
class Rule:
    id: str
    risk: Risk
    message: str  # {name} stands for the name that the program used
    only_in_loops: bool = False

    def finding(self, line: int | None = None, name: str = "") -> Finding:
        return Finding(line, self.risk, self.id, self.message.format(name=f"`{name}`"))


PROCESS = Rule(
    "process", Risk.HIGH, _("{name} starts another program or process. A solution must do its work by itself.")
)
NETWORK = Rule("network", Risk.HIGH, _("{name} uses the network. A solution gets all of its data from standard input."))
NATIVE = Rule("native-code", Risk.HIGH, _("{name} loads native code. A solution must be all in the submitted source."))
INTERNALS = Rule(
    "internals", Risk.HIGH, _("{name} reaches into the interpreter's internals, which a solution may not do.")
)

FILE = Rule(
    "file", Risk.MEDIUM, _("{name} uses files. The judge gives input on standard input, and reads standard output.")
)
THREAD = Rule("thread", Risk.MEDIUM, _("{name} runs code in another thread. The time of all threads counts."))
EVAL = Rule("eval", Risk.MEDIUM, _("{name} runs code that is chosen or built while the program runs."))
SYSTEM_CALL = Rule(
    "system-call", Risk.MEDIUM, _("{name} calls the operating system directly. The judge may refuse the call.")
)
CONSOLE = Rule(
    "console-command",
    Risk.MEDIUM,
    _(
        "{name} gives a command to a console window. The judge has none, and the command may spoil your output: "
        "remove it."
    ),
)
UNPARSED = Rule(
    "unparsed", Risk.MEDIUM, _("The safety check could not read this code. The program is judged as usual.")
)
TOO_COMPLEX = Rule(
    "too-complex",
    Risk.MEDIUM,
    _("The program is too large or too deeply nested for the safety check. It is judged as usual."),
)
NOT_SCREENED = Rule("not-screened", Risk.MEDIUM, _("The safety check did not run. The program is judged as usual."))


def _remark(rule_id: str, message: str, only_in_loops: bool = True) -> Rule:
    return Rule(rule_id, Risk.LOW, message, only_in_loops)


SLOW_INPUT = _remark("slow-input", _("On large input, `input()` in a loop is slow. `sys.stdin.readline` is faster."))
SLOW_POP = _remark(
    "slow-pop", _("On large input, `pop(0)` is slow on a list: it moves every item. Use `collections.deque`.")
)
SLOW_CIN = _remark("slow-cin", _("On large input, `cin` is slow unless `ios::sync_with_stdio(false)` is called first."))
SLOW_ENDL = _remark(
    "slow-endl", _("On large input, `endl` in a loop is slow: it flushes the output each time. Print `'\\n'`.")
)
SLOW_SCANNER = _remark(
    "slow-scanner", _("On large input, `Scanner` is slow. `BufferedReader` is faster."), only_in_loops=False
)
SLOW_APPEND = _remark(
    "slow-append", _("On large input, `+=` on a string in a loop is slow: it copies the string. Use `StringBuilder`.")
)
SLOW_SCAN = _remark(
    "slow-scan", _("On large input, {name} in a loop is slow: it has no buffer. Use `fmt.Fscan` on a `bufio.Reader`.")
)

# These are never reported. Each shows that what another rule found in the same program is fine.
DEEP_STACK = Rule("deep-stack", Risk.LOW, "")
UNSYNCED = Rule("unsynced", Risk.LOW, "")
EXCUSES = {DEEP_STACK: THREAD, UNSYNCED: SLOW_CIN}
