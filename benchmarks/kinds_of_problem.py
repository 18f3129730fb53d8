"""The problems that `benchmarks.kinds` times. It has them made within its site."""

import json
import random
from typing import Any

from problems import store
from problems.models import Problem

CHECKER = """#include <fstream>
#include <iostream>
int main(int, char** paths) {
    long answer, output;
    std::ifstream(paths[2]) >> answer;
    return std::cin >> output && output == answer ? 42 : 43;
}"""
# It sends each line of the input, and wants the next number of the answer in return.
INTERACTOR = """#include <stdio.h>
int main(int count, char** paths) {
    FILE *input = fopen(paths[1], "r"), *answers = fopen(paths[2], "r");
    long answer, output;
    for (char line[99]; fgets(line, sizeof line, input) && fscanf(answers, "%ld", &answer) == 1;) {
        fputs(line, stdout);
        fflush(stdout);
        if (scanf("%ld", &output) != 1 || output != answer) return 43;
    }
    return 42;
}"""
REFEREES = {"checker": ("cpp", CHECKER), "interactor": ("c", INTERACTOR)}


def create() -> None:
    chance = random.Random(1)
    pairs = [(chance.randrange(10**6), chance.randrange(10**6)) for _ in range(20)]
    sums = [(f"{a} {b}\n", f"{a + b}\n") for a, b in pairs]
    _create("plain", sums)
    _create("checker", sums, comparison="checker")
    _create("interactive", sums, comparison="interactor")
    _create("groups", sums, groups=[{"name": name, "points": 25} for name in "abcd"])
    _create("function", [(a.replace(" ", "\n"), b) for a, b in sums], signature="add(a: int, b: int) -> int")
    numbers = "".join(f"{number}\n" for number in range(100_000))
    _create("conversation", [(numbers, numbers)], comparison="interactor")
    for kind, draw in {"int": lambda: chance.randrange(10**8, 10**9), "float": chance.random}.items():
        items = [draw() for _ in range(10**6)]
        _create(kind, [(f"{json.dumps(items)}\n", f"{items[0]}\n")], signature=f"first(x: list[{kind}]) -> {kind}")


def _create(slug: str, tests: list[tuple[str, str]], **fields: Any) -> None:
    problem = Problem.objects.create(slug=slug, title=slug, published=True, time_limit_ms=10_000, **fields)
    for position, texts in enumerate(tests):
        input_hash, answer_hash = (store.put([text.encode()]) for text in texts)
        group = problem.groups[position * len(problem.groups) // len(tests)]["name"] if problem.groups else ""
        problem.tests.create(position=position, input_hash=input_hash, answer_hash=answer_hash, group=group)
    if problem.comparison in REFEREES:
        language, source = REFEREES[problem.comparison]
        problem.programs.create(role=problem.comparison, name=problem.comparison, language=language, source=source)
