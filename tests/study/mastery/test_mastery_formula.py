"""What must hold of mastery, whatever its constants are."""

from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from aiassist.study.formula import KEPT_AFTER, WEIGHTS, Record, State, state_of, value_of

days, kinds = st.floats(0, 5000), st.sampled_from(sorted(KEPT_AFTER))
record = st.builds(
    Record,
    st.sampled_from(sorted(WEIGHTS)),
    st.booleans(),
    st.floats(0, 1),
    st.integers(0, 12),
    st.frozensets(kinds, max_size=2),
    days,
    days,
)
others = st.lists(record, max_size=5)


@given(record, others)
def test_solving_never_lowers_it_and_never_counts_as_nothing(one, rest):
    assert 0 <= value_of([one, *rest]) <= value_of([replace(one, solved=True, scored_days_ago=0), *rest]) <= 1
    assert value_of([replace(one, solved=True, failures=0), *rest]) >= (value_of(rest) or 0)
    assert value_of([replace(one, solved=True), *rest]) > 0


@given(record, others, kinds, days)
def test_help_a_failure_or_an_older_solution_never_raises_it(one, rest, kind, later):
    for change in ({"help": one.help | {kind}}, {"failures": one.failures + 1}):
        assert value_of([replace(one, **change), *rest]) <= value_of([one, *rest])
    assert value_of([replace(one, scored_days_ago=one.scored_days_ago + later), *rest]) <= value_of([one, *rest])


def test_the_examples_in_the_manual_hold():
    easy = Record("easy", solved=True)
    cases = {
        (): (None, State.UNTRIED),
        (Record(failures=1),): (0, State.WEAK),
        (replace(easy, help=frozenset({"editorial"})),): (0.25, State.WEAK),
        (replace(easy, scored_days_ago=3650),): (0.45, State.LEARNING),
        (replace(easy, failures=1),): (0.47, State.LEARNING),
        (easy,): (0.62, State.LEARNING),
        (easy, easy): (0.74, State.STRONG),
        (replace(easy, difficulty="hard"),): (0.79, State.STRONG),
    }
    assert {records: (value_of(records), state_of(value_of(records))) for records in cases} == cases


def test_no_number_of_copied_solutions_makes_a_topic_strong():
    assert state_of(value_of([Record("hard", solved=True, help=frozenset({"full"}))] * 500)) != State.STRONG


def test_a_category_is_strong_only_after_five_solved_problems():
    values = [value_of([Record("hard", solved=True)] * count, is_category=True) for count in (1, 4, 5)]
    assert [state_of(value) for value in values] == [State.LEARNING, State.LEARNING, State.STRONG]
