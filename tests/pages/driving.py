"""Drive the site's pages in a browser, as a student would."""

import itertools

from playwright.sync_api import expect

PROBLEM = "/problems/a-plus-b/"
HOSTILE = "</script><img src=x onerror=alert(1)>"
PASSWORD = "a long password"
NUMBERS = itertools.count()

expect.set_options(timeout=30_000)


def sign_up(page):
    """From any page, to which it comes back. Returns the new username."""
    name = f"pupil{next(NUMBERS)}"
    page.get_by_role("link", name="Sign up").click()
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password (again)").fill(PASSWORD)
    press(page, "Create account")
    expect(page.get_by_role("button", name=f"Account of {name}")).to_be_visible()
    return name


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def editor(page):
    return page.get_by_role("textbox", name="Source code")


def write(page, source):
    editor(page).press("ControlOrMeta+a")
    page.keyboard.insert_text(source)


def expect_result(page, title):
    expect(page.locator(".headline:visible h2")).to_have_text(title)
