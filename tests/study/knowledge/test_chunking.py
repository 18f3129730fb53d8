from hypothesis import given, settings
from hypothesis import strategies as st

from aiassist.knowledge.chunking import chunks_of

BLOCKS = [
    "A few plain words.",
    "一段很短的中文。",
    "A long paragraph. " * 9 + "End.",
    "```python\n# no heading\n\nprint('$$')\n\n## nor this\n```",
    "~~~~\n```\n\n# inside\n~~~~",
    "> ```cpp\n> int a;\n>\n> int b;\n> ```",
    "- ```\n  one\n\n  two\n  ```",
    "$$\na\n- b\n$$",
    "$$\nx = 1\n\ny = 2\n\nz = 3\n$$",
    "\\[\nf(n)\n\\]",
    "| a | b |\n|---|---|\n| 1 | 2 |",
    "Write `$$` to begin one.",
]
documents = st.lists(st.sampled_from([*BLOCKS, "# One", "## Two", "### Three"]), min_size=1, max_size=14)
quick = settings(max_examples=80, derandomize=True, deadline=None)


@quick
@given(st.lists(st.sampled_from([*"#$`>-|a \n\r\t\0\x0b\u2028中", "```", "$$", "\n\n", "[a]: b"])).map("".join))
def test_the_chunks_of_any_text_add_up_to_it(text):
    assert "".join(text[it.start : it.end] for it in chunks_of(text, 8)) == text


@quick
@given(documents, st.integers(1, 200), st.sampled_from(["\n", "\r\n"]))
def test_cuts_fall_between_blocks_and_only_a_single_block_is_too_long(blocks, limit, line_end):
    pieces = [f"{block}\n\n".replace("\n", line_end) for block in blocks]
    starts = {len("".join(pieces[:at])): block for at, block in enumerate(blocks)}
    chunks = chunks_of("".join(pieces), limit)
    assert {start for start, block in starts.items() if block[0] == "#"} <= {it.start for it in chunks} <= starts.keys()
    for chunk in chunks:
        held = [block for start, block in starts.items() if chunk.start <= start < chunk.end and block[0] != "#"]
        assert chunk.end - chunk.start <= limit or len(held) <= 1


def test_a_chunk_knows_the_headings_above_it_and_a_repeated_heading_gets_its_own_anchor():
    chunks = chunks_of("Opening\n## Idea\na\n### The code\nb\n## 用法\nc\n### The code\nd")
    assert [(it.headings, it.anchor) for it in chunks] == [
        ((), ""),
        (("Idea",), "idea"),
        (("Idea", "The code"), "the-code"),
        (("用法",), "用法"),
        (("用法", "The code"), "the-code--2"),
    ]
