"""The AI panels in Chromium, against a scripted model and the real judge."""

import json
import threading

import pytest
from playwright.sync_api import expect

from tests.accessibility import expect_accessible
from tests.model_server import program, says, sends, streams
from tests.pages.driving import HOSTILE, editor, expect_result, press, write
from tests.site import eventually

RIGHT = "print(sum(map(int, input().split())))"


@pytest.fixture(scope="module")
def site(start_site, model):
    # The experiments need a fraction of that time, unless the machine is busy.
    site = start_site(OJ_RATE_LIMITS="off", OJ_EVIDENCE_SECONDS="25", **model.site_settings)
    eventually(lambda: site.status("/healthz") == 200, seconds=900)
    return site


def ask(page, level):
    page.get_by_role("tab", name="Help").click()
    page.locator(f"[data-level={level}]").click()
    return page.locator(".answer").first


def test_a_hint_rests_on_the_draft_and_is_typeset_but_runs_nothing(page, model):
    model.play(f"What is $a + b$ for the first sample {HOSTILE}?")
    write(page, "my_first_idea = input()")
    answer = ask(page, "hint")
    expect(answer.locator(".katex")).to_be_visible()
    expect(page.locator("[onerror], .answer script")).to_have_count(0)
    assert "my_first_idea" in model.prompts[0]


def test_each_attempt_is_shown_as_it_happens_and_the_solution_opens_in_the_editor(page, model):
    first_was_seen = threading.Event()

    def repairs(handler):
        first_was_seen.wait(60)
        says(program(RIGHT))(handler)

    model.play(program(f"print({HOSTILE!r})"), repairs)
    answer = ask(page, "full")
    expect(answer.locator("summary")).to_have_text(["Attempt 1 Wrong answer"])
    answer.locator("summary").click()
    first_was_seen.set()
    expect(answer).to_contain_text("Solved in attempt 2")
    expect(answer.get_by_role("group", name="Program", exact=True)).to_contain_text(HOSTILE)
    press(page, "Open in editor")
    expect(editor(page)).to_contain_text(RIGHT)
    expect(page.locator("#solved")).to_be_hidden()


def test_a_failing_model_is_shown_as_failing_and_rules_point_to_the_line(page, model):
    model.play(sends({"error": {"message": "no such model"}}, 404))
    expect(ask(page, "explain").locator(".notice.error")).to_be_visible()
    write(page, "a, b = map(int, input().split())\nprint(a + c)\n")
    press(page, "Submit")
    expect_result(page, "Runtime error")
    press(page, "Explain this verdict")
    explanation = page.get_by_role("region", name="Explanation")
    expect(explanation).to_contain_text("Written by rules")
    expect(explanation.locator("p.notice.warning")).to_contain_text("model")
    explanation.get_by_role("button", name="Line 2").last.click()
    assert page.evaluate("String(getSelection())") == "print(a + c)"


def test_what_rules_found_can_be_read_while_the_model_thinks(page, model):
    was_read = threading.Event()

    def thinks(handler):
        was_read.wait(60)
        says('{"summary": "It subtracts.", "issues": []}')(handler)

    model.play(thinks)
    write(page, "a, b = map(int, input().split())\nprint(a - b)\n")
    press(page, "Submit")
    press(page, "Explain this verdict")
    explanation = page.get_by_role("region", name="Explanation")
    expect(explanation).to_contain_text("wrong answer on test 1")
    expect(explanation).to_contain_text("Asking the model")
    was_read.set()
    expect(explanation).to_contain_text("It subtracts.")
    expect(explanation.locator(".working")).to_have_count(0)


def test_a_wrong_submission_leads_to_its_proved_line_a_run_of_its_counterexample_and_the_fix(page, model):
    model.play('{"summary": "It subtracts.", "issues": [{"line": 1, "message": "It may misread.", "proved": true}]}')
    write(page, "a, b = map(int, input().split())\nprint(a - b)\n")
    press(page, "Submit")
    expect_result(page, "Wrong answer")
    press(page, "Explain this verdict")
    proved = page.get_by_role("region", name="Explanation").locator(".proved")
    expect(proved).to_contain_text("Line 2")
    expect(proved).to_contain_text("then passed all")
    expect(page.locator(".margin-mark.proved")).to_be_visible()
    expect(page.locator("li.guess")).to_contain_text("It may misread.")

    example = page.get_by_role("region", name="Counterexample")
    given, output = (example.get_by_role("group", name=name).locator("pre") for name in ("Input", "Your output"))
    given, output = given.text_content(), output.text_content()
    press(page, "Run it in the editor")
    expect(page.get_by_label("Your input")).to_have_value(given)
    expect(page.locator("#own-result").get_by_role("group", name="Output").locator("pre")).to_have_text(output)

    page.locator(".margin-mark.proved").click()
    expect(proved).to_be_focused()
    press(page, "Show the fix")
    expect(proved.locator("del")).to_contain_text("print(a - b)")
    expect(proved.locator("ins")).to_contain_text("print(a + b)")

    editor(page).press("ControlOrMeta+Home")
    page.keyboard.insert_text("# a new first line\n")
    expect(page.locator(".proved-line")).to_have_text("print(a - b)")
    write(page, "x = 1\ny = 2\nz = 3\n")
    expect(page.locator(".margin-mark")).to_have_count(0)

    page.locator("#result .headline a").click()
    press(page, "Explain this verdict")
    expect(page.locator(".proved-line")).to_have_text("print(a - b)")
    press(page, "Run it in the editor")
    expect(page.locator("#own-result").get_by_role("group", name="Output").locator("pre")).to_have_text(output)


def test_a_models_guess_is_marked_in_the_margin_and_its_own_fix_proves_another(page, model):
    issues = [{"line": 1, "message": "It may misread."}, {"line": 2, "message": "The sign is off."}]
    fix = [{"line": 2, "code": "let sum = a + b;"}, {"line": 8, "code": "console.log(String(sum));"}]
    answer = {"summary": "It subtracts.", "issues": issues, "time": "O(1)", "space": "O(1)", "topics": ["arithmetic"]}
    model.play(json.dumps(answer | {"suggestions": [f"Try the sample {HOSTILE}."], "fix": fix}))
    page.get_by_label("Language").select_option("javascript")  # no search for edits gets there first
    reads = 'const [a, b] = require("fs").readFileSync(0, "utf8").trim().split(" ").map(BigInt);'
    write(page, f"{reads}\nlet sum = a - b;\n\n// 4\n// 5\n// 6\n\nconsole.log(String(-sum));\n")
    press(page, "Submit")
    expect_result(page, "Wrong answer")
    press(page, "Explain this verdict")
    explanation = page.get_by_role("region", name="Explanation")
    expect(explanation.locator(".proved")).to_contain_text("this line and one other")
    expect(explanation.locator("li.guess")).to_contain_text(["It may misread."])
    expect(explanation.get_by_text("The sign is off.")).to_have_count(1)
    expect(page.locator(".proved-line")).to_have_text("let sum = a - b;")
    expect(page.locator(".margin-mark.guess")).to_have_attribute("title", "The model's guess: It may misread.")
    expect(explanation.locator(".figures")).to_contain_text("O(1)The model's estimate")
    expect(explanation.locator(".advice")).to_contain_text("Try the sample")
    press(page, "Show the fix")
    expect(explanation.locator("ins")).to_contain_text([edit["code"] for edit in fix])
    expect_accessible(page)

    model.play(json.dumps({"summary": "The program is short and clear."}))
    write(page, f"{reads}\nconsole.log(String(a + b));\n")
    press(page, "Submit")
    press(page, "Review my program")
    expect(explanation).to_contain_text("short and clear")


def test_a_reload_brings_back_the_latest_answers_and_follows_a_running_one(page, model):
    reloaded = threading.Event()

    def thinks(handler):
        reloaded.wait(60)
        says(program(RIGHT))(handler)

    model.play("Think of the first sample.", "Think of negative numbers.", thinks)
    expect(ask(page, "hint")).to_contain_text("first sample")
    expect(ask(page, "hint")).to_contain_text("negative numbers")
    expect(ask(page, "full")).to_contain_text("Writing attempt 1")
    page.reload()
    page.get_by_role("tab", name="Help").click()
    expect(page.locator(".answer")).to_contain_text(["Writing attempt 1", "negative numbers"])
    expect(page.locator("[data-level=full]")).to_be_disabled()
    reloaded.set()
    press(page, "Open in editor")
    expect(editor(page)).to_contain_text(RIGHT)
    assert (page.locator(".answer").count(), len(model.requests)) == (2, 3)


def test_saving_a_draft_does_not_stretch_the_toolbar_on_a_phone(page):
    page.set_viewport_size({"width": 390, "height": 800})
    toolbar = page.locator(".writing .bar").first
    height = toolbar.bounding_box()["height"]
    write(page, RIGHT)
    expect(page.locator("#draft-state")).to_have_text("Draft saved")
    assert toolbar.bounding_box()["height"] == height


def test_a_repair_shows_its_diff_and_an_unsolved_case_goes_to_the_teacher(page, model):
    model.play(program("print(1"))
    expect(ask(page, "repair")).to_contain_text("no code to repair")
    write(page, "a, b = map(int, input().split())\nprint(a - b)\n")
    changes = ask(page, "repair").get_by_role("group", name="Changes to your program")
    expect(changes.locator("del, ins")).to_contain_text(["print(a - b)", "print(a + b)"])

    expect(ask(page, "full")).to_contain_text("Not solved")
    page.get_by_label("Ask the teacher").fill(HOSTILE)
    press(page, "Send to the teacher")
    expect(page.locator("#referrals")).to_contain_text(HOSTILE)
    page.reload()
    expect(page.locator("#referrals")).to_contain_text(HOSTILE)
    expect(page.locator(".answer")).to_contain_text("Not solved")
    expect(page.get_by_label("Ask the teacher")).to_have_count(0)
    page.get_by_role("tab", name="Help").click()
    expect_accessible(page)


def test_a_hint_grows_on_the_page_while_it_is_written(page, model):
    was_read = threading.Event()
    first = "Think of the first sample.\n\nWhat do its two numbers give?\n\n"
    model.play(streams(first, lambda _: was_read.wait(60), "Then try negative ones.", b"data: [DONE]\n\n"))
    answer = ask(page, "hint")
    expect(answer).to_contain_text("first sample")
    expect(answer.locator(".working")).to_have_text("Thinking of a hint")
    was_read.set()
    expect(answer).to_contain_text("negative ones")
