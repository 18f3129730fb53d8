"""Say a compiler's first error in plain words."""

from aiassist.case import Case
from aiassist.diagnosis import Issue
from aiassist.rules.catalogue import clipped, look_up
from aiassist.rules.known_compile_errors import COMPILE_ERRORS
from aiassist.rules.quoting import judges
from aiassist.wording import phrase as _
from aiassist.wording import sentences
from judge.engine.compile_errors import first_error


def first_compile_error(case: Case) -> Issue:
    error, line = first_error(case.language, case.message)
    said = _("The compiler says: {error}", error=judges(clipped(error))) if error else _("The compiler gave no reason.")
    if cause := look_up(COMPILE_ERRORS, case.language, error):
        return Issue(sentences(cause.means, said), cause.hint, case.real_line(line))
    return Issue(said, _("If that line looks right, read the line before it.") if line else "", case.real_line(line))
