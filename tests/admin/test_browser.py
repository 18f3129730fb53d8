import re

from playwright.sync_api import expect

from tests.accessibility import expect_accessible
from tests.pages.driving import write

expect.set_options(timeout=30_000)

PASSWORD = "a long password"
REFERENCE = "print(sum(map(int, input().split())))"
DIAGRAM = b'<svg xmlns="http://www.w3.org/2000/svg" width="40" height="20"><rect width="40" height="20"/></svg>'


def files(contents):
    return [{"name": name, "mimeType": "text/plain", "buffer": content} for name, content in contents.items()]


def test_the_first_teacher_writes_checks_publishes_and_solves_a_problem(browser, start_site):
    site, page, complaints = start_site(), browser.new_page(), []
    page.on("console", lambda message: message.type == "error" and complaints.append(message.text))
    page.on("pageerror", lambda error: complaints.append(str(error)))

    page.goto(re.search(r"http\S+/setup/\S+", site.log)[0])
    page.fill("[name=username]", "head")
    for box in page.locator("[type=password]").all():
        box.fill(PASSWORD)
    page.get_by_role("button", name="Become the first teacher").click()
    page.get_by_role("link", name="Teach", exact=True).click()
    page.wait_for_url("**/admin/")
    expect_accessible(page)
    page.get_by_role("link", name="Write a problem").click()
    expect(page.locator("#preview")).to_contain_text("Read two integers")

    page.get_by_label("Title").fill("Two Café Bills")
    expect(page.get_by_label("Slug")).to_have_value("two-cafe-bills")
    page.get_by_label("Statement", exact=True).fill("Print **the total**, $a + b$.\n\n")
    page.get_by_label("Add images").set_input_files(files({"the bill (1).svg": DIAGRAM}))
    page.get_by_role("button", name="Insert").click()
    expect(page.locator("#preview strong")).to_have_text("the total")
    expect(page.locator("#preview .katex")).to_have_count(1)
    expect(page.locator("#preview img")).to_have_js_property("naturalWidth", 40)

    inputs, answers = (page.get_by_label(label, exact=True) for label in ("Input", "Expected output"))
    page.get_by_role("button", name="Add a test").click()
    for number, (given, answer) in enumerate([("1 2", "3"), ("0 0", "0"), ("70001 70002", "a slip")]):
        inputs.nth(number).fill(given)
        answers.nth(number).fill(answer)
    page.get_by_label("Upload test files").set_input_files(files({"big.in": b"5 6\r\n", "big.ans": b"11\r\n"}))
    page.get_by_label("Source").fill(REFERENCE)
    page.get_by_role("button", name="Save and run solutions").click()
    expect(page.locator("#results")).to_contain_text("on test 3")
    expect(page.locator("#results pre")).to_have_text(["70001 70002", "a slip", "140003"])
    expect_accessible(page)

    expect(page.locator("#preview img")).to_be_visible()
    page.locator("#tests").get_by_role("button", name="Edit").nth(2).click()
    answers.fill("140003")
    cookies = page.context.cookies()
    page.context.clear_cookies(name="sessionid")
    page.get_by_role("button", name="Publish").click()
    expect(page.locator(".messagelist")).to_contain_text("You have been signed out")
    page.context.add_cookies(cookies)
    page.get_by_role("button", name="Publish").click()
    expect(page.locator(".messagelist")).to_contain_text("is published")
    expect(page.get_by_role("button", name="Unpublish")).to_be_visible()

    page.get_by_role("link", name="View on the site").click()
    expect(page.locator(".statement img")).to_have_js_property("naturalWidth", 40)
    assert "70001" not in page.content()
    expect(page.locator(".cm-content")).to_be_visible()
    page.get_by_label("Language").select_option("python")
    write(page, REFERENCE)
    page.get_by_role("button", name="Submit").click()
    expect(page.locator("#result")).to_contain_text("Accepted")
    assert complaints == []
