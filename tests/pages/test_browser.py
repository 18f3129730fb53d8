"""Chromium against a real site with a real sandbox. Any console error or CSP violation fails its test."""

import pytest
from playwright.sync_api import expect

from tests.accessibility import expect_accessible
from tests.pages.driving import HOSTILE, PASSWORD, PROBLEM, editor, expect_result, press, sign_up, write
from tests.site import eventually

READ = "a, b = map(int, input().split())\n"


@pytest.fixture(scope="module")
def site(start_site):
    site = start_site(OJ_RATE_LIMITS="off")
    eventually(lambda: site.status("/healthz") == 200, seconds=900)
    return site


def forgive(errors, text):
    """The browser logs each request that fails, and these tests make some fail."""
    errors[:] = [error for error in errors if text not in error]


def test_a_visitor_types_signs_up_and_watches_the_tests_pass(visitor):
    page = visitor
    expect(page.locator(".statement .katex").first).to_be_visible()
    write(page, f"import time\n{READ}time.sleep(0.15)\nprint(a + b)\n")
    sign_up(page)
    expect(editor(page)).to_contain_text("print(a + b)")
    editor(page).press("ControlOrMeta+Enter")
    page.wait_for_selector(".test.AC + .test.next", state="attached")  # one has passed while another runs
    expect_result(page, "Accepted")
    expect(page.locator(".test.AC")).to_have_count(12)
    expect(page.locator("#announcer")).to_contain_text("Accepted. 12 of 12 tests passed")
    expect(page.get_by_role("link", name="What to solve next")).to_have_attribute("href", "/study/")
    expect_accessible(page)
    page.goto("/")
    expect(page.get_by_role("img", name="Solved")).to_have_count(1)
    expect_accessible(page)
    page.evaluate("localStorage.clear()")  # as on another computer
    page.get_by_role("link", name="A + B").click()
    expect(editor(page)).to_contain_text("print(a + b)")


def test_a_wrong_answer_shows_its_diff_and_an_explanation_by_rules(page):
    write(page, f"{READ}print('Sum:', a + b)\n")
    press(page, "Submit")
    expect_result(page, "Wrong answer")
    expect(page.locator(".detail mark")).to_have_text(["Sum:"])
    press(page, "Explain this verdict")
    expect(page.get_by_role("region", name="Explanation")).to_contain_text("Written by rules")

    write(page, "# a later draft")
    page.goto("/submissions/")
    expect_accessible(page)
    page.get_by_role("link", name="Wrong answer").click()
    expect(page.locator(".detail mark")).to_have_text(["Sum:"])
    expect_accessible(page)
    page.get_by_role("link", name="Open in editor").click()
    expect(editor(page)).to_contain_text("print('Sum:'")
    press(page, "Bring back the earlier draft")
    expect(editor(page)).to_have_text("# a later draft")


def test_a_diff_marks_whole_words_and_blames_white_space_last(visitor):
    cases = [
        ("1 2 3\n", "1  20\n3", True, [["2"], ["20"]]),
        ("5\n6\n", "n?\n5\n6\n", True, [[], ["n?"]]),
        ("YES 1\n", "yes 2\n", False, [["1"], ["2"]]),
        ("YES\n", "yes\n", True, [["YES"], ["yes"]]),
        ("  *\n", "*\n", True, [["·", "·"], []]),
        ("3\n", "", True, [["3"], []]),
    ]
    marks = """async (texts) => (await import("/static/js/diff.js")).marked(...texts)
        .map((parts) => parts.filter((part) => part.tagName).map((mark) => mark.textContent))"""
    for *texts, expected in cases:
        assert visitor.evaluate(marks, texts) == expected


def test_refusals_compile_errors_and_the_guards_lines_are_shown(page, errors):
    write(page, " ")
    press(page, "Run samples")
    expect(page.get_by_role("alert")).to_have_text("The source is empty.")
    forgive(errors, "status of 400")
    write(page, "print(1 +\n")
    press(page, "Submit")
    expect(page.get_by_role("group", name="Compiler")).to_contain_text("SyntaxError")
    write(page, "import os\nos.system('true')\n")
    press(page, "Run samples")
    expect_result(page, "Stopped by the guard")
    press(page, "Line 2")
    assert page.evaluate("String(getSelection())") == "os.system('true')"


def test_hostile_text_stays_text(page):
    write(page, f"import sys\nprint({HOSTILE!r})\nsys.stderr.write({HOSTILE!r})\nprint(input())\n")
    page.get_by_role("tab", name="Own input").click()
    page.get_by_label("Your input").fill("<b>mine</b>")
    press(page, "Run")
    expect(page.locator("#own-result pre")).to_have_text([f"{HOSTILE}\n<b>mine</b>", HOSTILE])
    press(page, "Submit")
    page.locator("#result").get_by_role("link").click()
    expect(page.get_by_role("group", name="Your output")).to_contain_text(HOSTILE)
    expect(editor(page)).to_contain_text(HOSTILE)
    expect(page.locator("img[src=x]")).to_have_count(0)


def test_drafts_are_kept_for_each_language_problem_and_user(page):
    languages = page.get_by_label("Language")
    other = languages.locator("option").nth(1).get_attribute("value")
    write(page, "first draft")
    languages.select_option(other)
    expect(editor(page)).not_to_contain_text("draft")
    write(page, "second draft")
    page.reload()
    expect(editor(page)).to_have_text("second draft")
    languages.select_option("python")
    expect(editor(page)).to_have_text("first draft")

    with page.context.new_page() as second_tab:
        second_tab.goto(PROBLEM)
        write(second_tab, "newer draft")
    expect(editor(page)).to_have_text("newer draft")

    page.goto("/problems/squeeze/")
    expect(editor(page)).to_contain_text("def main")
    page.context.clear_cookies()
    page.goto(PROBLEM)
    sign_up(page)
    expect(editor(page)).to_contain_text("def main")


def test_neither_a_lost_connection_nor_an_expired_sign_in_loses_the_source(visitor, errors):
    page, name = visitor, sign_up(visitor)
    write(page, f"{READ}print(a + b)")
    page.route("**/api/**", lambda route: route.abort(), times=1)
    press(page, "Run samples")
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    page.context.clear_cookies(name="sessionid")
    press(page, "Submit")
    page.get_by_role("link", name="Sign in again").click()
    page.get_by_label("Username or email").wait_for()
    expect_accessible(page)
    page.get_by_label("Username or email").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Sign in")
    expect(editor(page)).to_contain_text("print(a + b)")
    page.route("**/events/", lambda route: route.abort(), times=1)
    press(page, "Run samples")
    expect_result(page, "Samples passed")
    forgive(errors, "ERR_FAILED")
    forgive(errors, "status of 401")


def test_samples_copy_files_open_and_the_keyboard_leaves_the_editor(visitor):
    page = visitor
    press(page, "Copy sample input 1")
    assert page.evaluate("navigator.clipboard.readText()") == page.locator("#input-1").text_content()

    def open_file(content):
        page.locator("#file").set_input_files({"name": "A.PY", "mimeType": "text/plain", "buffer": content})

    open_file("\ufeff# größe\r\nprint(1)\r\n".encode())
    expect(page.locator(".cm-line")).to_have_text(["# größe", "print(1)", ""])
    for content, cause in [("print(2)".encode("utf-16"), "not UTF-8"), (b"#" * (257 << 10), "larger than 256 KiB")]:
        open_file(content)
        expect(page.locator("#editor-notice")).to_contain_text(cause)

    editor(page).press("Tab")
    expect(editor(page)).to_be_focused()
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(page.locator("#submit")).to_be_focused()


def test_tab_passes_the_splitters_and_a_link_skips_the_statement(visitor):
    page = visitor
    for splitter in page.get_by_role("separator").all():
        before = float(splitter.get_attribute("aria-valuenow"))
        splitter.press("ArrowRight")
        expect(splitter).to_have_attribute("aria-valuenow", f"{before + 5}")
        splitter.press("Tab")
        expect(splitter).not_to_be_focused()
    page.get_by_role("link", name="Skip to the editor").press("Enter")
    page.keyboard.press("Tab")
    expect(page.get_by_label("Language")).to_be_focused()


def test_the_accessibility_check_names_what_fails_in_one_theme_alone(browser):
    with browser.new_page() as page:
        page.set_content("<html lang=en><title>Pale</title><style>[data-theme=dark] p {color: #ddd}</style><p>Words")
        with pytest.raises(AssertionError, match=r"color-contrast \(serious, dark theme\).*\s+<p>Words"):
            expect_accessible(page)


def test_every_kind_of_maths_is_typeset_under_the_policy(visitor):
    formulas = [r"\vec{a} \pmb{b}", r"\fcolorbox{red}{white}{c} \oiint", r"\href{javascript:x}{d}", r"\frac{"]
    visitor.evaluate(
        """async (formulas) => {
            const [{ el }, { renderMaths }] = [await import("/static/js/dom.js"), await import("/static/js/maths.js")];
            document.querySelector(".statement").replaceChildren(...formulas.map((tex) => el("div.math.block", tex)));
            await renderMaths(document);
        }""",
        formulas,
    )
    expect(visitor.locator(".statement .katex")).to_have_count(3)
    expect(visitor.locator(".statement a")).to_have_count(0)
    expect(visitor.locator(".math.broken")).to_have_text(formulas[-1])


def test_the_other_pages_fit_a_phone_and_keep_the_theme(page):
    page.set_viewport_size({"width": 360, "height": 740})
    press(page, "Dark theme")
    for path in (PROBLEM, "/", "/submissions/", "/accounts/email/", "/accounts/password/change/", "/accounts/tokens/"):
        page.goto(path)
        assert page.evaluate("getComputedStyle(document.documentElement).colorScheme") == "dark"
        assert page.evaluate("document.documentElement.scrollWidth") == 360, path
    press(page, "Create a token")
    expect(page.locator("#token")).to_be_visible()
    expect_accessible(page)
    page.wait_for_load_state()
    page.reload()
    expect(page.get_by_role("button", name="Revoke")).to_have_count(1)
    page.get_by_role("link", name="REST API").click()
    page.get_by_placeholder("Filter by tag").fill("languages")
    page.get_by_role("link", name="languages", exact=True).click()
    page.get_by_text("/api/v1/languages/").first.click()
    press(page, "Try it out")
    press(page, "Execute")
    expect(page.locator(".live-responses-table")).to_contain_text("python")


def test_a_stream_that_breaks_is_resumed_after_its_last_event(visitor):
    streams = [
        'event: solve\ndata: {"id": 7, "status": "running"}\nid: first\n\nevent: step\ndata: {}\nid: second\n\n',
        'event: solve\ndata: {"id": 7, "status": "done"}\nid: third\n\nevent: end\ndata: {}\nid: last\n\n',
    ]
    asked = []

    def stream(route):
        asked.append(route.request.url.partition("?")[2])
        route.fulfill(body=streams.pop(0), content_type="text/event-stream")

    visitor.route("**/solves/7/events/*", stream)
    visitor.route("**/solves/7/", lambda route: route.fulfill(json={"id": 7, "status": "running"}))
    visitor.evaluate("""async () => {
        const { follow } = await import("/static/js/api.js");
        const job = { id: 7, status: "queued" }, trouble = document.createElement("div");
        await new Promise((done) => follow("solve", job, { trouble, show: (it) => it.status === "done" && done() }));
    }""")
    assert asked == ["", "last_event_id=second"]


def test_after_a_switch_to_chinese_the_judge_and_the_scripts_speak_it(page):
    press(page, "中文")
    page.get_by_role("textbox", name="源代码").press("ControlOrMeta+a")
    page.keyboard.insert_text(f"{READ}print('Sum:', a + b)\n")
    press(page, "提交")
    expect_result(page, "答案错误")
    expect(page.locator(".headline")).to_contain_text("通过 0 / 12 个测试点")
    expect(page.locator(".detail")).to_contain_text("第 1 项：应为")
    page.locator(".headline > button").click()
    expect(page.locator(".explanation .working")).to_have_count(0)  # so that what follows came by the stream
    expect(page.locator(".explanation .summary")).to_contain_text("答案错误")
    page.get_by_role("textbox", name="源代码").press("ControlOrMeta+f")
    expect(page.get_by_placeholder("查找")).to_be_visible()
    press(page, "English")
    expect(page.locator(".detail")).to_contain_text("Token 1: expected")
