import pytest
from PIL import Image

from problems import store
from problems.packages.latex import figures, pdf_page


def pdf(width=150, height=75):
    """A page with a black square in its lower left corner."""
    return (
        "%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj\n"
        f"3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 {width} {height}]/Contents 4 0 R>>endobj\n"
        "4 0 obj<</Length 14>>stream\n0 0 50 50 re f\nendstream endobj\ntrailer<</Root 1 0 R>>"
    )


@pytest.fixture
def with_figure(imported):
    def run(content, latex=r"\includegraphics{map}"):
        return imported({"problem_statement/problem.en.tex": latex, "problem_statement/map.pdf": content})

    return run


def picture(outcome):
    with Image.open(store.path(outcome.problem.attachments.get(name="map.png").content_hash)) as image:
        return image.convert("RGBA")


def test_a_pdf_figure_is_drawn_once_on_white_and_shown_at_its_printed_or_given_width(with_figure):
    outcome = with_figure(pdf(), r"\includegraphics{map} \includegraphics[width=1in]{map.pdf}")
    for width in (200, 96):
        assert f'<img src="map.png" alt="" width="{width}">' in outcome.problem.statement
    assert (outcome.notes, outcome.problem.attachments.count()) == ((), 1)
    image = picture(outcome)
    assert (image.getpixel((10, 790)), image.getpixel((1500, 10))) == ((0, 0, 0, 255), (255, 255, 255, 255))


def test_a_huge_page_takes_no_more_pixels(with_figure):
    assert picture(with_figure(pdf(500_000, 1_000_000))).size == (800, 1600)


def test_a_damaged_pdf_stays_a_link(with_figure):
    outcome = with_figure("%PDF-1.4 cut short")
    assert "[Open the figure (PDF)](map.pdf)" in outcome.problem.statement
    assert "cannot be drawn" in outcome.notes[0]


@pytest.mark.parametrize(
    ("module", "limit"), [(pdf_page, "MAX_SECONDS"), (figures, "DRAWING_SECONDS"), (figures, "MAX_PDF_BYTES")]
)
def test_a_pdf_past_a_limit_stays_a_link(with_figure, monkeypatch, module, limit):
    monkeypatch.setattr(module, limit, 0)
    assert "[Open the figure (PDF)](map.pdf)" in with_figure(pdf()).problem.statement
