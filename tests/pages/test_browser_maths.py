STRANDED_AT = """() => {
    const paragraph = [...document.querySelectorAll(".statement p")].find((p) => p.textContent.includes("a space ("));
    const middle = (box) => (box.top + box.bottom) / 2;
    const lineOf = (mark) => {
        const texts = document.createTreeWalker(paragraph, NodeFilter.SHOW_TEXT);
        while (!texts.nextNode().data.includes(mark) || texts.currentNode.parentElement.closest(".math"));
        const range = new Range(), at = texts.currentNode.data.indexOf(mark);
        range.setStart(texts.currentNode, at);
        range.setEnd(texts.currentNode, at + 1);
        return middle(range.getBoundingClientRect());
    };
    const parts = [...[...paragraph.querySelectorAll(".katex-html")].at(-1).children];
    const apart = (mark, part) => Math.abs(lineOf(mark) - middle(part.getBoundingClientRect())) > 12;
    return Array.from({ length: 150 }, (_, step) => 220 + 4 * step).filter((width) => {
        paragraph.style.width = `${width}px`;
        return apart("(", parts[0]) || apart(")", parts.at(-1)) || apart(".", parts.at(-1));
    });
}"""


def test_punctuation_stays_with_a_short_formula_at_any_width(browser, start_site):
    page = browser.new_page()
    page.goto(f"{start_site().url}/problems/a-plus-b/")
    page.locator(".statement .katex").first.wait_for()
    page.evaluate("async () => { await document.fonts.ready; }")
    assert page.evaluate(STRANDED_AT) == []
