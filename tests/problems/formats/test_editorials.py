import pytest

from problems.exporting import export
from tests.problems.formats.test_hydro import hydro
from tests.problems.formats.test_polygon import SECTIONS, polygon

MARKDOWN, LATEX = "solution/solution.en.md", "solution/solution.en.tex"
SLIDES = r"""\begin{frame}[fragile]{Title}\frametitle{\problemtitle}
\begin{itemize}\item<1-> Add $a$.\pause \item<2->Print it.\end{itemize}\solvestats\end{frame}"""


@pytest.mark.parametrize(
    ("files", "editorial"),
    [
        ({MARKDOWN: "Add `a[i](x)`.\n", "solution/solution.de.md": "Addiere."}, "Add `a[i](x)`.\n"),
        ({"Solution/Solution.MD": b"\xef\xbb\xbfAdd\r\nthem."}, "Add\nthem.\n"),
        ({MARKDOWN: "Add them.".encode("utf-16")}, "Add them.\n"),
        ({LATEX: SLIDES}, "- Add $a$.\n- Print it.\n"),
        ({LATEX: r"\documentclass{article}\begin{document}Add.\end{document}"}, "Add.\n"),
        ({MARKDOWN: " \n"}, ""),
        ({"solution/code.cpp": "int main() {}"}, ""),
    ],
)
def test_an_icpc_editorial_is_read(imported, files, editorial):
    outcome = imported(files)
    assert (outcome.problem.editorial, outcome.notes) == (editorial, ())


@pytest.mark.parametrize(
    "files",
    [
        {LATEX: r"\def\a{\a\a}\a"},
        {LATEX: r"\input{../../outside}"},
        {MARKDOWN: b"caf\xe9"},
        {MARKDOWN: "a" * 200_000},
        {MARKDOWN: "a" * 2_000_000},
        {"solution/solution.pdf": "%PDF"},
    ],
)
def test_a_bad_editorial_is_a_note_and_no_refusal(imported, files):
    outcome = imported(files)
    assert outcome.problem.editorial == ""
    assert "left out" in outcome.notes[0]


@pytest.mark.parametrize("files", [{MARKDOWN: "See ![it](trick.png)"}, {LATEX: r"See \includegraphics{trick}"}])
def test_an_editorials_image_does_not_become_public(imported, png, files):
    outcome = imported(files | {"solution/trick.png": png})
    assert not outcome.problem.attachments.exists()
    assert "trick" not in outcome.problem.editorial
    assert "images are left out" in outcome.notes[0]


def test_polygons_tutorial_and_hydros_solution_are_read(read):
    whole = {"statements/english/tutorial.tex": "\\begin{tutorial}{Twice}\nPrint \\t{2n}.\n\\end{tutorial}"}
    assert read(polygon() | whole | {SECTIONS + "tutorial.tex": ""}).package.editorial == "Print `2n`.\n"
    assert read(polygon() | {SECTIONS + "tutorial.tex": "Double it."}).package.editorial == "Double it.\n"
    several = read(hydro() | {"solution/1.md": "翻倍。", "solution/2.md": "Another."})
    assert (several.package.editorial, "solution/1.md" in several.notes) == ("翻倍。\n", True)


def test_an_exported_editorial_comes_back_exactly(make_problem, import_one, tmp_path):
    problem = make_problem(editorial="\nSee ![the statement's figure](a.png) and {{this}}  ")
    (tmp_path / "sum.zip").write_bytes(b"".join(export(problem).chunks))
    assert import_one(tmp_path / "sum.zip").problem.editorial == problem.editorial


@pytest.mark.parametrize("is_old", [False, True])
def test_an_import_brings_an_editorial_but_never_over_the_teachers(imported, is_old):
    def again(files):
        if is_old:
            problem.refresh_from_db()
            problem.import_digests.pop("editorial", None)
            problem.save()
        return imported(files)

    problem = imported().problem
    problem.editorial = "Mine."
    problem.save()
    assert again({}).problem.editorial == "Mine."
    assert "changes to its editorial" in imported({MARKDOWN: "Theirs."}).errors[0]
    problem.editorial = ""
    problem.save(update_fields=["editorial"])
    assert again({MARKDOWN: "Theirs."}).problem.editorial == "Theirs.\n"
    assert imported({MARKDOWN: "Better."}).problem.editorial == "Better.\n"
