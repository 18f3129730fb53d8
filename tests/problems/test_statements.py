import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from problems.statements import MAX_MARKDOWN_CHARS, render_statement


def inline(tex):
    return f'<span class="math inline">{tex}</span>'


@pytest.mark.parametrize(
    ("markdown", "expected"),
    [
        (r"$\bar{a}_{i} < \bar{b}_{j}$", inline(r"\bar{a}_{i} &lt; \bar{b}_{j}")),
        (r"\(a*b*c\)", inline("a*b*c")),
        ("$ n $th", inline("n")),
        ("$a$$b$", inline("a") + inline("b")),
        ("so $$x$$ holds", '<div class="math block">x</div>'),
        ("so\n$$\na\n- b & c\n$$", '<div class="math block">a\n- b &amp; c</div>'),
        ("> \\[\n> a \\\\[2pt] b\n> \\]", '<div class="math block">a \\\\[2pt] b</div>'),
        ("`$x$` and `$y`", "<code>$x$</code> and <code>$y</code>"),
        ("```\n$|x|$\n```", "<code>$|x|$\n</code>"),
        ("$5 or $6 for $n$ days", f"$5 or $6 for {inline('n')} days"),
        ("5$ or 6$", "<p>5$ or 6$</p>"),
        (r"\$x\$", "<p>$x$</p>"),
        ("|a|\n|-:|\n|$|s|$|", f'<td align="right">{inline("|s|")}</td>'),
        ("vector<int> if a<b and c>d", "vector&lt;int&gt; if a&lt;b and c&gt;d"),
        ("x<sup>2</sup><!-- to do -->", "<p>x<sup>2</sup></p>"),
        ("```python\nif x: pass\n```", '<pre class="highlight"><code><span class="k">if</span>'),
        ("![](img/a%20b.png)", 'src="/problems/sum/files/a%20b.png"'),
        ("[tool](./tool.py)", 'href="/problems/sum/files/tool.py"'),
        ("[site](https://example.org/a)", 'href="https://example.org/a"'),
        ("a\0b\ud800", "a\N{REPLACEMENT CHARACTER}b?"),
    ],
)
def test_markdown_is_rendered_as_it_was_meant(markdown, expected):
    assert expected in render_statement(markdown, "sum")


@pytest.mark.parametrize("address", ["https://example.org/a.png", "//example.org/a.png", "/logout/", r"\\host\a", ".."])
def test_no_image_but_an_attachment_is_loaded(address):
    assert render_statement(f'<img src="{address}">', "sum").strip() == '<img alt="">'


def test_text_that_belongs_to_no_problem_has_no_images():
    assert "src" not in render_statement("![](a.png)")


def test_overlong_text_is_shown_as_it_is():
    assert render_statement("<b>*a*" * MAX_MARKDOWN_CHARS).startswith("<pre>&lt;b&gt;*a*")


FRAGMENTS = ["<script>", "<a href='javascript:x'>", "<p style='x' onclick='x'>", "[a](javascript:x)", "<svg>", "<!--"]


@given(st.lists(st.sampled_from([*FRAGMENTS, *"$`|<>\"'\n\\ a", "$$", "\\[", "\\]", "```", "-->"])).map("".join))
def test_no_text_becomes_script_or_style(markdown):
    assert not re.search(r"<(script|svg)|<[^>]*(style=|onclick=|javascript:)", render_statement(markdown, "sum"))


@pytest.mark.parametrize(("written", "alt"), [("<IMG src=a.png>", ""), ('<img src="a.png"\nalt="A map">', "A map")])
def test_every_image_has_an_alt_and_keeps_its_own(written, alt):
    assert f'alt="{alt}"' in render_statement(written, "sum")
