"""A teacher makes each kind of problem in Chromium, and then meets it as students do."""

import re

import pytest
from playwright.sync_api import expect

from tests.accessibility import expect_accessible
from tests.pages.driving import PASSWORD, editor, expect_result, press, write
from tests.site import eventually

GUESSING = """import sys
secret = int(open(sys.argv[1]).read())
print("ready", flush=True)
sys.exit(42 if input() == str(secret) else 43)
"""


@pytest.fixture(scope="module")
def teaching(browser, start_site):
    site = start_site(OJ_RATE_LIMITS="off")
    with browser.new_context(base_url=site.url) as context:
        page = context.new_page()
        page.goto(re.search(r"http\S+/setup/\S+", site.log)[0])
        page.fill("[name=username]", "head")
        for box in page.locator("[type=password]").all():
            box.fill(PASSWORD)
        press(page, "Become the first teacher")
        eventually(lambda: site.status("/healthz") == 200, seconds=900)
        yield context


@pytest.fixture
def page(teaching, request):
    """A new problem's page. Any console error or CSP violation fails the test."""
    page, complaints = teaching.new_page(), []
    page.on("console", lambda message: message.type == "error" and complaints.append(message.text))
    page.on("pageerror", lambda error: complaints.append(str(error)))
    page.goto("/admin/problems/problem/add/")
    expect(page.locator("#editor")).to_have_attribute("data-facts", re.compile("standard"))
    page.get_by_label("Title").fill(request.node.name[5:40])
    yield page
    assert complaints == []


def type_tests(page, *tests):
    for _ in tests[2:]:
        press(page, "Add a test")
    for box, text in zip(page.locator("#tests textarea").all(), sum(tests, ()), strict=True):
        box.fill(text)


def save(page):
    with page.expect_navigation():
        press(page, "Save")
    expect(page.locator(".messagelist")).to_contain_text("was saved")
    page.wait_for_load_state()


def view(page):
    page.get_by_role("link", name="View on the site").click()
    expect(editor(page)).to_be_visible()
    page.get_by_label("Language").select_option("python")


def test_groups_give_partial_scores(page):
    expect(
        page.locator("#editor :is([data-when=grouped], [data-when=function], [data-language]):visible")
    ).to_have_count(0)
    type_tests(page, *[(str(number), str(number)) for number in range(6)])
    save(page)
    page.get_by_text("Groups and partial scores").click()
    for name, points in (("small", "30"), ("medium", "50"), ("large", "20")):
        press(page, "Add a group")
        page.locator(".group").last.get_by_label("Name").fill(name)
        page.locator(".group").last.get_by_label("Points").fill(points)
    page.locator(".group").last.get_by_label("medium").check()
    for name, first, last in (("small", 1, 2), ("medium", 3, 4), ("large", 5, 5)):
        page.locator(".pick").nth(first).check()
        if last > first:
            page.locator(".pick").nth(last).click(modifiers=["Shift"])
        page.locator("#move-to").select_option(label=name)
        press(page, "Move ticked tests")
    page.get_by_text("Languages, starter code and hidden code").click()
    page.locator("[data-language=python] summary").click()
    page.locator("[data-language=python]").get_by_label("Time factor").fill("2.5")
    save(page)
    expect(page.locator(".group-name")).to_have_text(["None", "small", "small", "medium", "medium", "large"])
    expect_accessible(page)

    view(page)
    expect(page.locator(".facts")).to_contain_text("2500 ms in Python")
    write(page, "print(int(input()) % 3)")
    press(page, "Submit")
    expect(page.locator(".points")).to_have_text("30 / 100 points")
    expect(page.locator(".test-group")).to_have_text(
        ["Samples1", "small23Accepted30 / 30", "medium4Wrong answer0 / 50", "largeNeeds a group that failed0 / 20"]
    )


def test_a_function_is_written_from_its_starter(page):
    page.get_by_label("Kind of problem").select_option("function")
    page.get_by_label("Signature").fill("total(bills: Money) -> int")
    expect(page.locator("#starters")).to_contain_text("The type Money is not known")
    page.get_by_label("Signature").fill("total(bills: list[int], tip: int) -> int")
    expect(page.locator("#starters")).to_contain_text("vector<long long> bills")
    expect(page.get_by_label("Arguments", exact=True)).to_have_count(2)
    type_tests(page, ("[1, 2]\n4", "7"), ("[]\n0", "0"))
    save(page)

    view(page)
    expect(page.locator("#call-1")).to_have_text("total([1, 2], 4)")
    expect(editor(page)).to_contain_text("def total(bills: list[int], tip: int) -> int:")
    write(page, "def total(bills, tip):\n    print('looking')\n    return sum(bills)\n")
    page.reload()
    press(page, "Run samples")
    expect_result(page, "Wrong answer")
    expect(page.locator(".detail pre")).to_have_text(["bills = [1, 2]\ntip = 4", "7", "3", "looking"])
    press(page, "Start over")
    expect(editor(page)).to_contain_text("pass")


def test_an_interactor_talks_to_the_program(page):
    page.get_by_label("Kind of problem").select_option("interactive")
    expect(page.get_by_text("interactor input answer feedback_dir/").last).to_be_visible()
    page.get_by_label("Source").last.fill(GUESSING)
    type_tests(page, ("7", ""), ("8", ""))
    save(page)

    view(page)
    expect(page.locator("#flush")).to_contain_text("flush=True")
    write(page, "input()\nprint(7, flush=True)\n")
    press(page, "Run samples")
    expect_result(page, "Samples passed")
    expect(page.get_by_role("group", name="Conversation")).to_contain_text("ready")


def test_a_checker_that_crashes_is_reported(page):
    page.get_by_label("Comparison").select_option("checker")
    page.get_by_label("Source").last.fill("1 / 0")
    type_tests(page, ("1", "1"), ("2", "2"))
    save(page)

    view(page)
    write(page, "print(input())")
    press(page, "Submit")
    expect_result(page, "System error")
    page.goto("/admin/")
    expect(page.get_by_role("alert")).to_contain_text("ZeroDivisionError")
    press(page, "Rejudge it")
    expect(page.locator(".messagelist")).to_contain_text("1 submission is queued")
    page.goto("/admin/judge/submission/")
    expect_accessible(page)


def test_djangos_scripts_and_ours_speak_chinese(browser, teaching):
    first = teaching.new_page()
    first.goto("/admin/problems/problem/")
    with browser.new_context(storage_state=teaching.storage_state(), locale="zh-CN") as context:
        page = context.new_page()
        page.goto(first.url)
        page.locator(".action-select").first.check()
        expect(page.locator(".action-counter")).to_contain_text("选中了")
        page.goto(f"{first.url}add/")
        expect(page.get_by_role("list", name="已选的知识点")).to_be_attached()
    first.close()
