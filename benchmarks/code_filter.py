"""How much of real programs gets through the filter that keeps code out of hints, and how much real prose does.

.venv/bin/python -m benchmarks.code_filter --programs PATH... --prose PATH... [--most N] [--seed N] [--verbose]

Programs come from folders of source files, or from HumanEvalPack's .jsonl files; prose from folders of Markdown, or
from a .jsonl file whose rows have a `reply` of a chat server.
"""

import argparse
import html
import itertools
import json
import random
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path

from django.conf import settings
from markdown_it import MarkdownIt
from pygments.lexers import get_lexer_by_name
from pygments.token import Comment, String

from aiassist.no_code import TEXT_LIMIT_CHARS, without_code

LANGUAGES = {".py": "python", ".c": "c", ".cpp": "cpp", ".java": "java", ".js": "js", ".go": "go", ".rs": "rust"}
PROGRAM_LIMIT_CHARS = TEXT_LIMIT_CHARS // 3  # so that no wrapping is cut short, which would count as filtered
WRAPS: dict[str, Callable[[list[str]], str]] = {
    "Bare": lambda lines: "\n".join(lines),
    "Fenced": lambda lines: "\n".join(["```", *lines, "```"]),
    "JSON string": lambda lines: json.dumps({"hint": "Try this.", "code": "\n".join(lines)}),
    "JSON array": lambda lines: json.dumps({"lines": lines}, indent=1),
    "List": lambda lines: "\n".join(f"- {line.strip()}" for line in lines),
    "HTML": lambda lines: "\n".join(f"<p>{html.escape(line.strip())}</p>" for line in lines),
    "In sentences": lambda lines: "\n".join(f"Then write {line.strip()} on the next line." for line in lines),
    "In Chinese sentences": lambda lines: "\n".join(f"然后在下一行写{line.strip()}即可。" for line in lines),
}


def programs_in(path: Path) -> Iterator[tuple[str, str]]:
    if path.is_file():
        for row in map(json.loads, path.read_text().splitlines()):
            yield path.stem, row["declaration"] + row["canonical_solution"]
    for file in sorted(path.rglob("*")):
        if file.suffix in LANGUAGES and file.is_file():
            yield LANGUAGES[file.suffix], file.read_text(errors="replace")


def paragraphs_in(path: Path) -> Iterator[str]:
    if path.is_file():
        rows = map(json.loads, path.read_text().splitlines())
        texts = [choice["message"]["content"] for row in rows for choice in row["reply"].get("choices", [])]
    else:
        texts = [file.read_text(errors="replace") for file in sorted(path.rglob("*.md"))]
    for tokens in map(MarkdownIt().enable("table").parse, texts):
        for opening, token in itertools.pairwise(tokens):
            if opening.type == "paragraph_open" and token.content.endswith((".", "?", "。")):
                yield token.content


def meaningful_lines(language: str, source: str) -> list[str]:
    """Those with two names or numbers, outside comments and docstrings."""
    tokens = get_lexer_by_name(language).get_tokens(source)
    code = "".join(text for kind, text in tokens if kind not in (Comment.Single, Comment.Multiline, String.Doc))
    return [line.strip() for line in code.split("\n") if len(re.findall(r"\w+", line)) > 1]


def words_of(text: str) -> str:
    text = re.sub(r"\\+(?:[nrt]|u[0-9a-f]{4})", " ", text)  # or JSON's escapes would hide what survived
    return f" {' '.join(re.findall(r'[A-Za-z0-9_]+|[-+*/%<>=()]', text))} "


def measure_programs(language: str, sources: list[str], verbose: bool) -> None:
    survivors, total = Counter[str](), 0
    for source in sources:
        meaningful = meaningful_lines(language, source)
        total += len(meaningful)
        for name, wrap in WRAPS.items():
            kept = words_of(html.unescape(without_code(wrap([line for line in source.split("\n") if line.strip()]))))
            for line in meaningful:
                if words_of(line) in kept:
                    survivors[name] += 1
                    if verbose:
                        print(f"    {name}: {line[:100]}")
    shares = " | ".join(f"{survivors[name] / total:.1%}" for name in WRAPS)
    print(f"| {language} | {len(sources)} | {total} | {shares} |")


def measure_prose(path: Path, paragraphs: list[str], verbose: bool) -> None:
    kept = total = 0
    for paragraph in paragraphs:
        prose = without_code(paragraph)
        kept, total = kept + len("".join(prose.split())), total + len("".join(paragraph.split()))
        if verbose and prose.split() != paragraph.split():
            print(
                "    lost:", [part[:150] for part in re.split(r"(?<=\.) |\n", paragraph) if part.strip() not in prose]
            )
    print(f"{path.name}: {kept / total:.1%} of the characters of {len(paragraphs)} paragraphs stay")


def main() -> None:
    settings.configure(USE_I18N=False)
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--programs", type=Path, nargs="*", default=[])
    parser.add_argument("--prose", type=Path, nargs="*", default=[])
    parser.add_argument("--most", type=int, default=100, help="programs of each language; five times as much prose")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--verbose", action="store_true")
    options = parser.parse_args()
    draw, by_language = random.Random(options.seed), defaultdict(set)
    for language, source in (program for path in options.programs for program in programs_in(path)):
        if 0 < len(source) <= PROGRAM_LIMIT_CHARS:
            by_language[language].add(source)
    print(f"| Language | Programs | Lines | {' | '.join(WRAPS)} |")
    for language, sources in sorted(by_language.items()):
        measure_programs(language, draw.sample(sorted(sources), min(options.most, len(sources))), options.verbose)
    for path in options.prose:
        found = sorted(set(paragraphs_in(path)))
        measure_prose(path, draw.sample(found, min(5 * options.most, len(found))), options.verbose)


if __name__ == "__main__":
    main()
