from html import escape

import pytest
from bs4 import BeautifulSoup
from hypothesis import given, settings
from hypothesis import strategies as st

from problems.packages.prose.from_html import html_to_markdown
from problems.packages.prose.from_markdown import adapted_markdown
from problems.packages.prose.pictures import Pictures
from problems.packages.schema import Report
from problems.packages.tree import PackageError, Tree
from problems.statements import render_statement

KATEX = '<span class="katex"><span class="katex-mathml">{}</span><span class="katex-html">a<span>1</span></span></span>'


def shown(text, convert=html_to_markdown, report=None):
    return render_statement(convert(text, Pictures(Tree({}), "", "a.xml", report or Report())), "p").strip()


def maths(tex):
    return f'<span class="math inline">{tex}</span>'


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        (r"<p>$\bar{a}_{i} &lt; \bar{b}_{j}$ a_b*c*</p>", maths(r"\bar{a}_{i} &lt; \bar{b}_{j}") + " a_b*c*"),
        ("$1<n<m$ and 1<b and c>2", maths("1&lt;n&lt;m") + " and 1&lt;b and c&gt;2"),
        ("<span>$a</span><font>_1$</font>", maths("a_1")),
        (KATEX.format("<math><semantics><mi>a</mi><annotation>a_1</annotation></semantics></math>"), maths("a_1")),
        (KATEX.format("a1a_1"), maths("a_1")),
        ("<math><msup><mi>a</mi><mn>2</mn></msup></math>", maths("{a}^{2}")),
        ("10<sup>9</sup>，<b>注意：</b>有<b>n</b>个", "10<sup>9</sup>，<strong>注意：</strong>有<strong>n</strong>个"),
        ("<b>a</b><b>b</b>", "<strong>a</strong><strong>b</strong>"),
        ("1. one\n# two", "1. one<br># two"),
        ("<p>a<o:p></o:p><script>b</script><!-- c --></p>", "a"),
        ("<p>a[1](2) <code>x*y*&lt;z</code></p>", "a[1](2) <code>x*y*&lt;z</code>"),
    ],
)
def test_html_reads_the_same_as_markdown(html, expected):
    assert shown(html) == f"<p>{expected}</p>"


@pytest.mark.parametrize("span", ["", ' colspan="2"'])
def test_a_table_keeps_its_cells_and_their_maths(span):
    page = BeautifulSoup(shown(f"<table><tr><td{span}>a|b<td><p>c<p>d<tr><td>$|x|$<td></table>"), "html.parser")
    assert [cell.get_text().strip() for cell in page.find_all(["th", "td"])][::2] == ["a|b", "|x|"]
    assert (page.td.find_parent("table").select_one(".math").text, bool(page.select("[colspan]"))) == (
        "|x|",
        bool(span),
    )


def test_a_list_keeps_its_numbers_and_its_nesting():
    page = BeautifulSoup(shown('<ol start="9"><li>a<br><ul><li>b</ul><li>c</ol>'), "html.parser")
    assert (page.ol["start"], len(page.select("ol > li")), page.select_one("ol ul li").text) == ("9", 2, "b")


def test_preformatted_text_keeps_its_spaces():
    assert "<code>  a*\n*b  $c$\n</code>" in shown("<pre>  a*<br><b>*b</b>  $c$</pre>")


@pytest.mark.parametrize(("written", "convert"), [('<img src="{}">', html_to_markdown), ("![]({})", adapted_markdown)])
def test_an_embedded_image_is_attached_and_a_remote_one_becomes_a_link(png_base64, written, convert):
    assert 'src="/problems/p/files/image-1.png"' in shown(
        written.format(f"data:image/png;base64,{png_base64}"), convert
    )
    page = shown(written.format("https://oj.invalid/a.png"), convert, report := Report())
    assert ("<img" in page, 'href="https://oj.invalid/a.png"' in page, len(report.notes)) == (False, True, 1)
    assert "missing" in shown(written.format("data:image/png;base64,AAAA"), convert)


def test_markdown_that_only_looks_like_a_link_stays():
    text = "$f[i](j)$ `![](a.png)`\n\n```\n[a](b)\n```"
    assert adapted_markdown(text, Pictures(Tree({}), "", "", Report())) == text


@pytest.mark.parametrize("html", ["<div>" * 2000, "<br>" * 40_000])
def test_html_past_the_limits_is_refused(html):
    with pytest.raises(PackageError, match=r"a\.xml: the statement"):
        shown(html)


TEXT = st.text("a1数， *_`[]()<>&#|~!-+.=:\\", min_size=1, max_size=8).filter(
    lambda text: not {"\\(", "\\["} & {text[i : i + 2] for i in range(8)} and text[-1] != "\\"
)
TAG = st.sampled_from(["p", "b", "i", "code", "sup", "span", "div", "li", "h3", "blockquote"])


@settings(derandomize=True, deadline=None, max_examples=150)
@given(
    st.recursive(
        TEXT.map(escape),
        lambda inner: st.builds("{1}<{0}>{2}</{0}>{3}".format, TAG, inner | st.just(""), inner, inner | st.just("")),
        max_leaves=6,
    )
)
def test_no_character_of_the_text_is_lost_or_added(html):
    before, after = (
        "".join(BeautifulSoup(f"<div>{it}</div>", "html.parser").get_text().split()) for it in (html, shown(html))
    )
    assert before == after
