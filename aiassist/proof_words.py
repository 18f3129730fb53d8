"""What proved a line, as it is stored with its issue."""

from aiassist.wording import phrase as _
from aiassist.wording import sentences


def proof_of(test_count: int) -> str:
    return _("The judge tried the change, and your program then passed {tests}.", tests=_tests(test_count))


def proof_of_claim(test_count: int, other_lines: int) -> str:
    """The other lines are not named: each would be one more from the hidden tests."""
    values = {"tests": _tests(test_count), "count": other_lines}
    if other_lines > 1:
        passed = _("With a small change to this line and {count} others, your program passed {tests}.", **values)
    elif other_lines:
        passed = _("With a small change to this line and one other, your program passed {tests}.", **values)
    else:
        passed = _("With a small change to this line, your program passed {tests}.", **values)
    failed = _("Without the change to this line, it failed. That proves the place; the words above are the model's.")
    return sentences(passed, failed)


def _tests(count: int) -> str:
    return _("the problem's test") if count == 1 else _("all {count} tests", count=count)
