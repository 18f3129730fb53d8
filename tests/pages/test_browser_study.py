"""The way from failed submissions to the map, a plan and the chat, in Chromium, with the real judge."""

import re
import threading

import pytest
from playwright.sync_api import expect

from tests.accessibility import expect_accessible
from tests.model_server import ENDING, call, calls, gathers, program, sends, streams
from tests.pages.driving import HOSTILE, PROBLEM, expect_result, press, write
from tests.site import eventually

RIGHT = "print(sum(map(int, input().split())))"
MARKUP = '<script>alert(1)</script> <button onclick="alert(1)">Press</button>'
SLOW = f"import time\ntime.sleep(0.6)\n{RIGHT}"  # so that the call is seen while it runs
WATCH_CALLS = """() => {
  const note = () => document.querySelector(".call") && seen.add(document.querySelector(".call").dataset.status);
  window.seen = new Set();
  new MutationObserver(note).observe(document.body, { subtree: true, childList: true });
}"""


@pytest.fixture(scope="module")
def site(start_site, model):
    site = start_site(OJ_RATE_LIMITS="off", **model.site_settings)
    eventually(lambda: site.status("/healthz") == 200, seconds=900)
    return site


def question(page):
    return page.get_by_role("textbox", name="Your question")


def submit(page, source, result):
    write(page, source)
    with page.expect_response(lambda reply: reply.request.method == "POST" and "/submissions/" in reply.url):
        press(page, "Submit")
    expect_result(page, result)


def test_failed_submissions_lead_to_the_map_a_plan_and_a_chat_that_calls_tools(page, model):
    submit(page, "print(0)", "Wrong answer")
    submit(page, "print(1 // 0)", "Runtime error")
    page.get_by_role("link", name="Study").click()
    expect(page.locator("#choice a")).to_be_visible()
    expect(page.locator(".advice section").first.get_by_role("link", name="Arithmetic")).to_be_visible()
    expect_accessible(page)

    press(page, "Make a plan")
    item = page.locator(".study-items li", has_text="A + B")
    expect(item).to_be_visible()
    expect(page.get_by_role("img", name="Done")).to_have_count(0)
    plan = page.url
    item.get_by_role("link").click()
    submit(page, RIGHT, "Accepted")
    page.goto(plan)
    expect(item.get_by_role("img", name="Done")).to_be_visible()
    expect_accessible(page)

    page.goto(f"{PROBLEM}#help")
    page.get_by_role("link", name="Ask about this problem").click()
    expect(page.locator("#attached")).to_contain_text("A + B")
    tools = calls(call("judge_code", {"source": SLOW}), call("my_code", {"problem": HOSTILE}))
    model.play(gathers(tools, answer=f"It prints $a + b$. {MARKUP} {HOSTILE}\n\n{program(RIGHT)}"))
    question(page).fill(f"Is this right? {HOSTILE}")
    page.evaluate(WATCH_CALLS)
    question(page).press("Enter")
    expect(page.locator("#announcer")).to_have_text("The answer is complete.")
    assert page.evaluate("[...seen]") == ["running", "done"]
    judged, failed = page.locator(".call").all()
    expect(judged).to_contain_text("The verdict on the samples is Accepted.")
    expect(failed.locator(".verdict")).to_have_text("Failed")
    assert "The tool failed." in str(model.requests[-1])

    expect(failed.locator("pre")).to_have_text(HOSTILE)
    expect(page.locator(".asked")).to_have_text(f"Is this right? {HOSTILE}")
    expect(page.locator(".reply .statement")).to_contain_text(MARKUP)
    expect(page.locator(".chat :is(script, [onerror], [onclick])")).to_have_count(0)
    expect(page.locator(".reply .katex")).to_be_visible()
    expect(page.locator(".reply .highlight .nb").first).to_have_text("print")
    expect_accessible(page)
    press(page, "Copy code")
    assert page.evaluate("navigator.clipboard.readText()").strip() == RIGHT


def test_on_a_phone_the_keyboard_can_scroll_the_map_and_a_notes_code(page):
    page.set_viewport_size({"width": 320, "height": 700})
    page.goto("/study/")
    expect(page.locator("#choice a")).to_be_visible()
    expect(page.locator(".map-window")).to_have_attribute("tabindex", "0")
    page.goto("/study/library/?q=time+complexity")
    expect_accessible(page)
    page.get_by_role("link", name="Time complexity ›").first.click()
    code = page.locator(".statement pre").first
    expect(code).to_have_attribute("tabindex", "0")
    expect_accessible(page)
    page.set_viewport_size({"width": 1280, "height": 700})
    expect(code).not_to_have_attribute("tabindex", "0")


def test_a_question_and_its_answer_outlast_a_refusal_a_reload_and_a_stop(page, model, errors):
    page.goto("/study/chat/")
    page.get_by_label("Mode", exact=True).select_option("solve")
    question(page).fill("怎么做")
    question(page).dispatch_event("keydown", {"key": "Enter", "isComposing": True})
    question(page).press("Shift+Enter")
    expect(page.locator("#trouble-asking")).to_be_empty()
    with page.expect_response(lambda reply: reply.request.method == "DELETE"):
        question(page).press("Enter")
    expect(page.get_by_role("alert")).to_have_text("Attach exactly one problem to have it solved.")
    assert [error for error in errors if "400" in error] == [errors.pop()]
    page.reload()
    expect(question(page)).to_have_value("怎么做\n")
    expect(page.locator("#conversations a")).to_have_count(0)

    press(page, "Attach a problem")
    page.get_by_role("searchbox").fill("a-plus")
    page.get_by_role("searchbox").press("Enter")
    expect(page.locator("#attached")).to_contain_text("A + B")
    page.get_by_label("Mode", exact=True).select_option("chat")
    go_on, ended = threading.Event(), threading.Event()
    answer = streams("First this.\n\n", lambda _: go_on.wait(60), "Then that.\n\n", lambda _: ended.wait(60), *ENDING)
    model.play(gathers(answer=answer))
    press(page, "Send")
    expect(page.locator(".reply")).to_contain_text("First this.")
    page.reload()
    expect(question(page)).to_have_value("")
    expect(page.locator(".reply")).to_contain_text("First this.")
    go_on.set()
    expect(page.locator(".reply")).to_contain_text("Then that.")
    press(page, "Stop")
    expect(page.locator(".reply")).to_contain_text(re.compile("Then that.*You stopped this answer.", re.DOTALL))
    ended.set()

    model.play(sends({"error": {"message": "No."}}, 401))
    press(page, "Ask again")
    expect(page.locator(".turn").nth(1).locator(".notice.error")).to_be_visible()

    page.set_viewport_size({"width": 390, "height": 700})
    press(page, "Rename")
    page.get_by_role("textbox", name="Title").fill("Sums")
    press(page, "Save")
    expect(page.locator("#conversations")).to_be_hidden()
    press(page, "Conversations")
    page.get_by_role("link", name="Sums").click()
    expect(page.locator(".turn")).to_have_count(2)
    press(page, "Delete")
    press(page, "Delete it")
    expect(page.get_by_role("heading", name="What are you working on?")).to_be_visible()
    expect(page.locator("#conversations a")).to_have_count(0)
