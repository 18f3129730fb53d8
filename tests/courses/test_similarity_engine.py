import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from judge.engine.child_process import PastLimits
from judge.engine.languages import LANGUAGES
from judge.similarity import comparing, isolation
from judge.similarity.comparing import Program, compare
from judge.similarity.dialects import DIALECTS
from judge.similarity.fingerprints import RUN_TOKENS, WINDOW, runs_of, winnow
from judge.similarity.passages import places_of, shared_passages
from judge.similarity.tokens import line_range, tokens_of
from tests.courses.alike import disguised, functions, program

QUICK = settings(max_examples=60, derandomize=True, deadline=None)
LARGEST = """n = int(input())
values = list(map(int, input().split()))
best = values[0]
place = 0
for i in range(n):
    if values[i] > best:
        best = values[i]
        place = i
print(best)
print(place + 1)
"""


def compared(sources, language="python", **starters):
    return compare([Program(number, language, it) for number, it in enumerate(sources)], starters)


def pairs(found):
    return [{it.left, it.right} for it in found.matches]


def runs(source, language="python"):
    return list(runs_of(tokens_of(language, source)))


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_copy_is_found_through_new_names_comments_layout_literals_and_order(language):
    found = compared([*(program(seed, language) for seed in range(12)), disguised(3, language)], language)
    assert pairs(found) == [{3, 12}]
    assert found.matches[0].score > 0.85


def test_dead_code_and_padding_do_not_hide_a_copy():
    padded = program(3).replace("\n    a =", "\n    unused = [0]\n    a =") + program(99, count=20)
    assert pairs(compared([*map(program, range(12)), padded])) == [{3, 12}]


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_passages_are_lines_of_both_programs(ending):
    first, second, third = functions(3)
    copy = ("# mine\n" + third + '"""\nnot\ncode"""\n' + first + second).replace("\n", ending)
    found = compared([*map(program, range(12)), copy])
    [match] = found.matches
    lines = [
        {match.left: line_range(found.lines[match.left], it.left, it.length)}
        | {match.right: line_range(found.lines[match.right], it.right, it.length)}
        for it in match.passages
    ]
    assert sorted(lines, key=lambda it: it[3]) == [{3: (1, 15), 12: (13, 27)}, {3: (17, 23), 12: (2, 8)}]


def test_starter_code_is_no_evidence():
    starter = program(100, count=6)
    sources = [starter + program(seed, count=2) for seed in range(3)]
    assert len(compared(sources).matches) == 3
    assert compared(sources, "pypy", python=starter).matches == []
    assert compared([starter] * 3, python=starter).too_plain == [0, 1, 2]


def test_a_template_that_most_of_the_class_has_is_no_evidence_and_hides_no_copy():
    sources = [program(100, count=9) * (seed < 14) + program(seed) for seed in range(20)]
    assert pairs(compared([*sources, program(100, count=9) + disguised(3)])) == [{3, 20}]


@pytest.mark.parametrize(("alike", "others"), [(2, 0), (2, 2), (3, 10), (40, 60), (300, 0)])
def test_the_authors_of_a_ten_line_program_are_not_accused(alike, others):
    variants = [LARGEST + "print(n)\n" * (it % 3) + program(it, count=1) for it in range(others)]
    assert compared([LARGEST] * alike + variants).matches == []


def test_long_programs_in_a_small_class_do_not_match_by_chance():
    assert compared([program(seed, count=30) for seed in range(3)]).matches == []


def test_a_class_of_identical_programs_is_one_group():
    found = compared([program(1, names=names) for names in ("abc", "xyz", "pqr")] * 100)
    assert pairs(found) == [{0}]
    assert found.groups == {0: list(range(300))}


def test_a_ring_of_near_copies_is_all_found_in_few_pairs():
    ring = [program(0, count=6) + program(1000 + it, count=1) for it in range(30)]
    found = compared(ring + [program(it) for it in range(1, 121)])
    assert set().union(*pairs(found)) == set(range(30))
    assert len(found.matches) <= 30 * comparing.CLOSEST


def test_c_is_compared_with_cpp_and_earlier_programs_not_with_each_other():
    seeds = [(0, "c", False), (0, "cpp", True), (1, "c", True), (1, "c", True), (2, "c", True)]
    programs = [Program(n, language, program(seed, "c"), old) for n, (seed, language, old) in enumerate(seeds)]
    assert compare([*programs, Program(5, "c", disguised(2, "c"), True)], {}).groups == {0: [0, 1]}


def test_only_the_longest_programs_are_cut_when_there_is_too_much(monkeypatch):
    monkeypatch.setattr(comparing, "MOST_CHARACTERS", 5000)
    found = compared([program(1), program(2), program(1) + program(3, count=50)])
    assert found.cut == [2]
    assert pairs(found) == [{0, 2}]


@pytest.mark.parametrize("language", DIALECTS)
def test_sources_of_unclosed_things_are_read(language):
    for piece in ["/*", '"\\', "'\\", '"""\\', "`\\", 'R"(', 'r#"', "import(", " ", "from a"]:
        assert len(tokens_of(language, piece * 3000).symbols) <= 9000


def test_programs_that_repeat_themselves_cost_no_more_than_others():
    table = "a = [" + "0, 1, b, " * 3000 + "]\n"
    assert pairs(compared([table, "print(1)\n" + table])) == [{0, 1}]


def test_names_are_told_apart_by_their_use():
    assert runs("a = a + b * c - a") == runs("sum = sum + x * list - sum") != runs("a = b + c * d - e")
    assert runs("f(a, [b, c,\n],\n)\nprint(max (a))") == runs("f(a, [b, c])\nprint(max(a))")
    assert runs("if (a) { b = c; }", "c") == runs("if (a)\n b = c;", "c")


@QUICK
@given(st.sampled_from(list(DIALECTS)), st.text("ab1 ,)(\n\r\"'`/*#\\é\0", max_size=60))
def test_every_token_of_any_text_is_on_one_of_its_lines(language, source):
    tokens = tokens_of(language, source)
    lines = [line_range(tokens.lines, it, 1)[0] for it in range(len(tokens.symbols))]
    assert lines == sorted(lines)
    assert all(1 <= it <= len(source.splitlines()) for it in lines)


@QUICK
@given(*[st.lists(st.integers(0, 3), max_size=40)] * 2)
def test_passages_match_and_never_overlap(left, right):
    passages = shared_passages(left, right, places_of(right))
    for at, other, length in passages:
        count = length - RUN_TOKENS + 1
        assert left[at : at + count] == right[other : other + count] != []
    for side in (0, 1):
        tokens = [it[side] + offset for it in passages for offset in range(it.length)]
        assert len(tokens) == len(set(tokens))


@QUICK
@given(st.lists(st.integers(), min_size=WINDOW), st.lists(st.integers()), st.lists(st.integers()))
def test_a_window_in_common_gives_a_fingerprint_in_common(shared, before, after):
    assert winnow(before + shared) & winnow(shared + after)


def test_the_child_process_gives_the_same_result_or_says_that_it_ran_out(monkeypatch):
    programs = [Program(1, "python", program(1)), Program(2, "python", disguised(1)), Program(3, "c", "\ud800")]
    assert isolation.compare_in_process(programs, {}) == compare(programs, {})
    monkeypatch.setattr(isolation, "BOUNDS", isolation.BOUNDS._replace(wall_s=0.001))
    with pytest.raises(PastLimits):
        isolation.compare_in_process(programs, {})
