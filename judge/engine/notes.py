"""What a result says to a student.

A note is stored in English, so each reader gets it in their own language: `judge.wording` knows it by its text.
"""

from judge.engine.phrases import gettext_noop

# How a run failed.
USED_MEMORY = gettext_noop("The program used more memory than the limit.")
STATIC_DATA = gettext_noop("The program declares {mb} MiB of static data.")
ASKED_FOR_MEMORY = gettext_noop("The program asked for more memory than the limit.")
PRINTED_TOO_MUCH = gettext_noop("The program printed more than {mb} MiB.")
TOO_MANY_FILES = gettext_noop("The program made too many files.")
FLOODED = gettext_noop("The program had printed far more than the answer when its time ran out.")
TOO_SLOW = gettext_noop("The program used more than {ms} ms of CPU time.")
ASLEEP = gettext_noop("The program was still asleep or waiting after {ms} ms of wall-clock time.")
SIGNALLED = gettext_noop("The program was ended by {signal}.")
EXITED = gettext_noop("The program ended with exit code {code}.")
SIGILL = gettext_noop("SIGILL, an illegal instruction")
SIGABRT = gettext_noop("SIGABRT: it aborted, as a failed assertion or an uncaught exception does")
SIGBUS = gettext_noop("SIGBUS, an invalid memory access")
SIGFPE = gettext_noop("SIGFPE, an arithmetic error such as division by zero")
SIGSEGV = gettext_noop("SIGSEGV, an invalid memory access")

# How a conversation failed.
STILL_TALKING = gettext_noop("The program was still talking after {exchanges} exchanges.")
DAWDLED = gettext_noop("The program spent too long asleep or waiting before its replies.")
DEADLOCK = gettext_noop(
    "The program and the judge were both waiting for the other to write. "
    "Does it end each line, and flush its output, before it reads?"
)
SILENT = gettext_noop(
    "The program was still asleep or waiting, and the judge was waiting for it. "
    "Does it end each line, and flush its output, before it reads?"
)

# How a build failed. Each is a line beside the compiler's own.
COMPILER_MEMORY = gettext_noop("Compiling was stopped at its limit of {mb} MiB of memory.")
COMPILER_TIME = gettext_noop("Compiling was stopped at its limit of {seconds} seconds.")
BUILD_TOO_LARGE = gettext_noop(
    "The compiled program is larger than the limit of {mb} MiB. Is a large array initialised?"
)
CANNOT_LINK = gettext_noop("The program declares more static data than can be linked. Are its global arrays too large?")
NO_MAIN = gettext_noop("No class has a method `public static void main(String[] args)`.")
UNFIT_LANGUAGE = gettext_noop("error: This problem cannot be solved in this language. Choose another one.")
NO_FUNCTION = gettext_noop("{error}: The function is missing. Write it as: {head}")

# What is wrong with an output.
TOKEN_DIFFERS = gettext_noop("Token {number}: expected {expected}, found {found}.")
LINE_DIFFERS = gettext_noop("Line {number}: expected {expected}, found {found}.")
END_OF_OUTPUT = gettext_noop("the end of the output")
CHECKER_REJECTS = gettext_noop("The problem's checker rejected the output.")
INTERACTOR_REJECTS = gettext_noop("The problem's interactor rejected the output.")
PARTLY_RIGHT = gettext_noop("The output is partly right.")

# What is wrong with a function's result.
NO_RESULT = gettext_noop("The program ended before the function returned.")
RESULT_TOO_LONG = gettext_noop("The result is far longer than the answer, which is {expected}.")
LENGTH_DIFFERS = gettext_noop("The result{path}: expected a length of {expected}, found {found}.")
VALUE_DIFFERS = gettext_noop("The result{path}: expected {expected}, found {found}.")
LACKS_KEY = gettext_noop("The result{path} lacks the key {key}.")
EXTRA_KEY = gettext_noop("The result{path} has the extra key {key}.")
LACKS_ITEM = gettext_noop("The result{path} lacks the item {item}, or has it too few times.")

# System errors.
FILE_MISSING = gettext_noop("A file of this problem is missing. It does not count against you; please tell a teacher.")
NO_TESTS = gettext_noop("The problem has no tests.")
GIVEN_UP = gettext_noop(
    "The judge failed on this program several times. It does not count against you; please tell a teacher."
)
PROBLEM_FAILED = gettext_noop("The problem's own code failed. It does not count against you; its teacher can see why.")
