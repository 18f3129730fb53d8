import ast

import pytest
from hypothesis import given, settings

from judge.engine.edits.edit import Kind
from judge.engine.edits.listing import MOST_REPAIRS, list_edits, list_repairs, unbounded_edits
from tests.engine.test_edits import EXPRESSIONS


def repairs(source):
    return list(unbounded_edits("python", source, set(Kind), repairs=True))


def in_function(body):
    return "def f(xs, n):\n" + "".join(f"    {line}\n" for line in body.split("\n"))


@pytest.mark.parametrize(
    ("body", "kind", "mended"),
    [
        ("return n - 3", "missing_call", "return abs(n - 3)"),
        ("return xs == n", "missing_call", "return set(xs) == set(n)"),
        ("return xs.pop", "missing_call", "return xs.pop()"),
        ("return input()", "conversion", "return int(input())"),
        ("return input('n? ')", "format", "return input()"),
        ("print(f'{n:.1f}')", "format", "print(f'{n:.3f}')"),
        ("return 'yes'", "text", "return 'YES'"),
        ("xs.append(n)", "function", "xs.extend(n)"),
        ("xs.sort()", "argument", "xs.sort(reverse=True)"),
        ("return sum(xs)", "part", "return sum(xs[:n])"),
        ("return n + 2 * 3", "brackets", "return (n + 2) * 3"),
        ("return n == 1 or 2", "logic", "return (n == 1 or n == 2)"),
        ("return xs, n", "order", "return n, xs"),
        ("return sx", "name", "return xs"),
        ("print(n)", "return", "return n"),
        ("n += 1", "return", "n += 1\nreturn n"),
        ("xs.strip()", "assignment", "xs = xs.strip()"),
        ("best = 0", "initial", 'best = float("inf")'),
        ("if n:\n  n //= 2", "branch", "while n:\n  n //= 2"),
        ("while n:\n  g()", "missing_statement", "while n:\n  g()\n  n -= 1"),
        ("if n > 5:\n  g()", "missing_condition", "if (xs and (n > 5)):\n  g()"),
        ("return xs[0]", "special_case", "if not xs: return None\nreturn xs[0]"),
        ("for x in xs:\n  g()\n  return n", "indentation", "for x in xs:\n  g()\nreturn n"),
        ("for x in xs:\n  g()\nn += x", "indentation", "for x in xs:\n  g()\n  n += x"),
        ("for x in xs:\n  if x: g()\n  else:\n    return n", "indentation", "for x in xs:\n  if x: g()\nreturn n"),
        ("n = 0\nfor x in xs:\n  g()", "place", "for x in xs:\n  n = 0\n  g()"),
        ("if n: return True\nreturn False", "opposite", "if n: return False\nreturn True"),
    ],
)
def test_python_gets_each_kind_of_repair(body, kind, mended):
    source = in_function(body)
    found = {ast.dump(tree) for it in repairs(source) if it.kind == kind and (tree := parsed(it.apply(source)))}
    assert ast.dump(ast.parse(in_function(mended))) in found


def parsed(source):
    try:
        return ast.parse(source)
    except SyntaxError:
        return None


@settings(max_examples=15)
@given(EXPRESSIONS)
def test_repairs_change_the_program_name_their_line_and_nearly_all_parse(expression):
    source = f"def f(a, b):\n    return {expression}\n"
    edits = repairs(source)
    assert all(it.apply(source) != source and it.line == source.count("\n", 0, it.start) + 1 for it in edits)
    assert sum(not parsed(it.apply(source)) for it in edits) <= len(edits) // 20


def test_repairs_are_no_mutants():
    assert Kind.MISSING_CALL not in {edit.kind for edit in list_edits("python", in_function("return n - 3"))}


def test_a_long_program_keeps_its_likeliest_repairs_on_every_line():
    edits = list_repairs("python", in_function("\n".join(["n = g(xs[n], n + 1) < n"] * 200)))
    assert len(edits) == MOST_REPAIRS
    assert len({edit.line for edit in edits if edit.kind == Kind.BOUNDARY}) == 200
