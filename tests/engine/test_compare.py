import io
from decimal import Decimal
from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from judge.engine import compare
from judge.engine.compare import MODES, Rule, first_difference

NEAR = {"absolute_tolerance": 1e-6, "relative_tolerance": 1e-6}
texts = st.lists(st.sampled_from([b"a", b"A", b"1", b"\xff", b"\0", b" ", b"\t", b"\r", b"\n"]), max_size=12).map(
    b"".join
)


def difference(answer, output, mode="tokens", **options):
    return first_difference(io.BytesIO(answer), io.BytesIO(output), Rule(mode, **options))


def naive_units(text, mode):
    if mode == "tokens":
        return text.split()
    if mode == "lines":
        return [line.rstrip() for line in text.rstrip().split(b"\n")]
    return text.removesuffix(b"\n").split(b"\n") if text else []


@pytest.mark.parametrize(
    ("answer", "output", "accepting"),
    [
        (b"1 2\n3\n", b"1 2\n3", "tokens lines exact"),
        (b"1 2\n3\n", b"1 2 \n3", "tokens lines"),
        (b"1 2\n3\n", b"1 2\r\n3\r\n\r\n", "tokens lines"),
        (b"", b"\n", "tokens lines"),
        (b"  *\n", b"*\n", "tokens"),
        (b"1\n2\n", b"1\n\n2\n", "tokens"),
        (b"1 2\n", b"1\n2\n", "tokens"),
        (b"5\n", b"5 6\n", ""),
        (b"5\n", b"5\n\n6\n", ""),
        (b"5\n", b"", ""),
        (b"5\n", b"5\0\n", ""),
        (b"5\n", b"05\n", ""),
        (b"2.0\n", b"2\n", ""),
        (b"Yes\n", b"YES\n", ""),
        (b"\xfe\n", b"\xff\n", ""),
    ],
)
def test_each_mode_forgives_only_its_own_white_space(answer, output, accepting):
    assert [mode for mode in MODES if not difference(answer, output, mode)] == accepting.split()


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize(
    ("answer", "output", "right"),
    [
        ("2.5", "2.5000024", True),
        ("2.5", "2.500003", False),
        ("0.000001", "1E-6", True),
        ("0.5", "+.5", True),
        ("0.00", "-0.00", True),
        ("0", "-0", True),
        ("2", "2.0000001", True),
        ("2.0", "2", True),
        ("x 0.5 y", "x 0.5000001 y", True),
        ("x 0.5 y", "x 0.5000001", False),
        ("1000000007 0.5", "1000000008 0.5", False),
        ("9007199254740993", "9007199254740992", False),
        ("7", "-7", False),
        ("2.5", "nan", False),
        ("nan", "2.5", False),
        ("inf", "inf", True),
        ("inf", "0", False),
        ("1e999", "2e999", False),
        ("1e999", "1.0", False),
        ("10.0", "1_0", False),
        ("16.0", "0x10", False),
        ("2.5", "2,5", False),
        ("0.0", ".", False),
        ("0", "-", False),
    ],
)
def test_a_tolerance_applies_to_finite_real_numbers_only(mode, answer, output, right):
    assert (difference(answer.encode(), output.encode(), mode, **NEAR) is None) == right


def test_each_tolerance_works_alone():
    assert not difference(b"1000.0", b"1000.5", relative_tolerance=1e-3)
    assert difference(b"1000.0", b"1000.5", absolute_tolerance=1e-3)
    assert difference(b"0.0", b"0.0005", relative_tolerance=1e-3)


def test_a_tolerance_leaves_the_white_space_of_lines_alone():
    assert difference(b" 0.5 1.5", b"0.5 1.5", "lines", **NEAR)
    assert difference(b"0.5 1.5", b"0.5  1.5", "lines", **NEAR)


def test_the_difference_says_where_and_what_in_storable_text():
    assert difference(b"1 2 3", b"1 2") == "Token 3: expected '3', found the end of the output."
    assert difference(b"a\nb", b"a\n\0\xff", "lines") == "Line 2: expected 'b', found '\\x00\ufffd'."


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("unit", [b"0", b"9", b"1.", b"1e", b"0 ", b"\n"])
def test_a_hostile_output_is_rejected_in_a_few_words(mode, unit):
    """At this size, work that grew with the square of the length would not finish."""
    assert len(difference(b"0.5\n", unit * (1 << 19) + b"x", mode, **NEAR)) < 300


@given(texts, texts, texts, st.sampled_from(list(MODES)), st.booleans(), st.integers(1, 5))
def test_blocks_of_any_size_agree_with_reading_it_all(start, answer_end, output_end, mode, case_sensitive, block_bytes):
    fold = bytes if case_sensitive else bytes.lower
    answer = start + answer_end
    for output in (start + output_end, answer.swapcase(), answer + b"\n", answer.replace(b"\n", b" \n")):
        with mock.patch.object(compare, "BLOCK_BYTES", block_bytes):
            found = difference(answer, output, mode, case_sensitive=case_sensitive)
        assert (found is None) == (naive_units(fold(answer), mode) == naive_units(fold(output), mode))


@given(st.integers(-(10**12), 10**12), st.integers(-12, 12))
def test_the_edge_of_a_tolerance_is_where_decimal_arithmetic_puts_it(answer, error):
    texts = (f"{Decimal(units).scaleb(-7):.7f}".encode() for units in (answer, answer + error))
    assert (difference(*texts, absolute_tolerance=1e-6) is None) == (abs(error) <= 10)
