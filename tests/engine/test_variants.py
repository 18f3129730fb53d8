import contextlib

import pytest

from judge.engine.assessing import comparing
from judge.engine.cases import Case
from judge.engine.code import Code
from judge.engine.edits.listing import list_edits
from judge.engine.edits.variants import open_variants
from judge.engine.plan import Allowance
from judge.engine.rules import Rules
from problems.packages.rules import Frame

ALLOWANCE = Allowance(time_ms=5000, memory_mb=128, output_bytes=1 << 20)
# Each prints the sum of the numbers below n, times three.
BODY = "long total = 0; for (int i = 0; i < n; i++) if (i > 0) total += i; else continue;"
PROGRAMS = {
    "python": "n = int(input())\ntotal = 0\nfor i in range(9):\n    if i < n:\n        total += i\nprint(total * 3)\n",
    "c": '#include <stdio.h>\nconst int K = 3;\nint main() { int n; scanf("%d", &n); BODY printf("%ld", total * K); }',
    "cpp": "#include <iostream>\nconst int K = 3;\nint main() { int n, a[K]; std::cin >> n; auto f = [&] { BODY\n"
    "return total; }; int *p = a + 0; std::cout << f() * K; }",
    "java": "class Main { static final int K = 3; public static void main(String[] w) throws Exception {\n"
    'int n = System.in.read() - 48; BODY System.out.println("" + total * K); } }',
}


class Counting:
    def __init__(self, sandboxes):
        self._sandboxes, self.builds, self.boxes = sandboxes, sandboxes.builds, 0

    def box(self, language):
        self.boxes += 1
        return self._sandboxes.box(language)


@pytest.fixture
def vary(sandboxes, offered):
    """Gives the variants, and a way to find an edit by a piece of its result."""
    with contextlib.ExitStack() as stack:

        def start(language, source, **options):
            offered(language)
            rules, edits = Rules(ALLOWANCE, **options), list_edits(language, source)
            referee, start.counting = comparing(rules.first_difference), Counting(sandboxes)
            variants = stack.enter_context(open_variants(start.counting, Code(language, source), rules, referee, edits))
            return variants, lambda text: next(it for it in edits if text in it.apply(source) and text not in source)

        yield start


@pytest.fixture
def case(tmp_path):
    def make(given, answer):
        (tmp_path / answer).write_text(answer)
        return Case(given.encode(), tmp_path / answer)

    return make


only_local = pytest.mark.parametrize("backend", ["local"], indirect=True)


@pytest.mark.parametrize(
    ("backend", "language"),
    [("docker", "python"), ("docker", "c"), ("local", "cpp"), ("local", "java")],
    indirect=["backend"],
)
def test_variants_share_a_build_and_each_does_what_its_source_says(vary, case, language):
    variants, edit = vary(language, PROGRAMS[language].replace("BODY", BODY))
    four = case("4\n", "18")
    assert variants.outcome(edit("i <= n"), four).stdout.strip() == "30"
    boxes = vary.counting.boxes
    for text, printed in {"total -= i": "-18", "total = 1": "21", "i < n - 1": "9", "total = i": "9"}.items():
        outcome = variants.outcome(edit(text), four)
        assert (outcome.verdict, outcome.stdout.strip()) == ("WA", printed)
    assert variants.outcome(edit("i < n + 1"), case("0\n", "0")).verdict == "AC"
    assert vary.counting.boxes == boxes


@only_local
def test_an_edit_that_does_not_compile_or_must_be_constant_holds_up_no_other(vary, case):
    source = "#include <stdio.h>\nint size[3];\nint main() { int *p = size + 1;\n"
    source += 'printf("%d", (int) sizeof size + *p); }'
    variants, edit = vary("c", source)
    assert variants.outcome(edit("size * 1"), case("", "12")).verdict == "CE"
    assert variants.outcome(edit("size + 2"), case("", "12")).verdict == "AC"
    assert variants.outcome(edit("size[4]"), case("", "12")).stdout == "16"
    assert [variants.needs_own_build(edit(text)) for text in ("size + 2", "size[4]")] == [False, True]


@only_local
def test_edits_that_would_change_the_unedited_program_are_built_alone(vary, case):
    variants, edit = vary("c", '#include <stdio.h>\nint main() { int a = 5;\nprintf("%d", __LINE__ + a); }')
    assert variants.outcome(edit("a = 6"), case("", "8")).stdout == "9"


@only_local
def test_a_slow_variant_is_undecided_on_the_scaled_limit_and_passes_on_the_real_one(vary, case):
    source = "import time\nwhile time.process_time() < 0 * 0.4: pass\nprint(1)\n"
    variants, edit = vary("python", source)
    assert variants.quick_outcome(edit("1 * 0.4"), case("", "1")) is None
    assert variants.outcome(edit("1 * 0.4"), case("", "1")).verdict == "AC"


@only_local
def test_a_python_variant_starts_as_a_plain_program_does(vary, case):
    source = "import sys\nprint(sys.argv, __name__, [it for it in dir() if it[0] != '_'], open(0).read(), 1)\n"
    variants, edit = vary("python", source)
    printed = variants.original(case("given", "-")).stdout
    assert variants.outcome(edit("read(), 2"), case("given", "-")).stdout == printed.replace(" 1\n", " 2\n")


@only_local
def test_a_python_variant_that_crashes_names_its_exception(vary, case):
    variants, edit = vary("python", "print(6 // 1)\n")
    outcome = variants.outcome(edit("// 0"), case("", "6"))
    assert (outcome.verdict, outcome.exception) == ("RE", "ZeroDivisionError")


@only_local
@pytest.mark.parametrize(
    ("language", "source", "options"),
    [
        ("python", "def twice(n):\n    return n * 2\n", {"signature": "twice(n: int) -> int"}),
        ("cpp", "#include <vector>\nlong twice(long n) {\n  return n * 2;\n}", {"signature": "twice(n: int) -> int"}),
        ("python", "m = n * 2\n", {"frames": {"python": Frame("", "n = int(input())", "print(m)")}}),
        (
            "c",
            "int m = n * 2, *p = &m + 0;\n",
            {
                "frames": {
                    "c": Frame("", '#include <stdio.h>\nint main() { int n;\nscanf("%d", &n);', 'printf("%d", m); }')
                }
            },
        ),
    ],
)
def test_variants_work_inside_hidden_code_and_as_functions(vary, case, language, source, options):
    variants, edit = vary(language, source, **options)
    assert variants.outcome(edit("n + 2"), case("2\n", "4")).verdict == "AC"
    outcome = variants.outcome(edit("n * 3"), case("2\n", "4"))
    assert (outcome.verdict, outcome.stdout.strip()) == ("WA", "6")
