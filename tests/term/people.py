"""People at their own browsers, and the steps that they take again and again."""

import csv
import re
from datetime import datetime
from zoneinfo import ZoneInfo

from playwright.sync_api import expect

from tests.accessibility import expect_accessible
from tests.pages.driving import PASSWORD, press, write

SITE_ZONE, TEACHERS_ZONE = "America/Bogota", "Asia/Kolkata"  # neither ever puts its clocks back
ZONE_NAMES = {SITE_ZONE: "UTC-05", TEACHERS_ZONE: "IST"}


class Person:
    def __init__(self, page):
        self.page, self.main = page, page.get_by_role("main")

    def follow(self, *links):
        """Links of the page itself, and not those of the site's navigation."""
        for name in links:
            self.main.get_by_role("link", name=name, exact=True).click()

    def go_to(self, section):
        self.page.get_by_role("navigation", name="Site").get_by_role("link", name=section).click()

    def open(self, *links):
        """From the course's page."""
        self.go_to("Courses")
        self.follow("Algorithms", *links)

    def press(self, *buttons):
        for name in buttons:
            press(self.page, name)

    def unfold(self, summary):
        self.main.locator("summary", has_text=summary).click()

    def fill(self, fields):
        for label, value in fields.items():
            self.page.get_by_label(label).first.fill(str(value))

    def choose_password(self):
        self.page.get_by_label("Password", exact=True).fill(PASSWORD)
        self.page.get_by_label("Password (again)").fill(PASSWORD)

    def sees(self, *texts):
        for text in texts:
            expect(self.page.locator("body")).to_contain_text(text, use_inner_text=True)

    def can_use_the_page(self):
        expect_accessible(self.page)

    def row(self, text):
        return self.main.get_by_role("row").filter(has_text=text)

    def download(self, link):
        """The rows of a CSV file."""
        with self.page.expect_download() as download:
            self.follow(link)
        with download.value.path().open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))


class Student(Person):
    def submit(self, problem, source, result):
        """From a work's page, and back to it."""
        work = self.page.url
        self.follow(problem)
        self.page.get_by_label("Language").select_option("python")
        write(self.page, source)
        self.press("Submit")
        expect(self.page.locator(".headline:visible h2").first).to_have_text(result)
        self.page.goto(work)

    def start(self, work):
        self.open(work)
        self.press("Start")
        expect(self.main.get_by_role("columnheader", name="Yours")).to_be_visible()


class Teacher(Person):
    def write_problem(self, title, tests, reference):
        """It stays unpublished. The first test is the sample."""
        self.go_to("Teach")
        self.page.get_by_role("link", name="Write a problem").click()
        self.page.get_by_label("Title").fill(title)
        for number, (given, answer) in enumerate(tests):
            self.page.get_by_label("Input", exact=True).nth(number).fill(given)
            self.page.get_by_label("Expected output", exact=True).nth(number).fill(answer)
        self.page.get_by_label("Source").fill(reference)
        self.press("Save")
        self.page.wait_for_url(re.compile("/change/"))
        self.page.goto("/")

    def set_work(self, kind, title, tasks, fields):
        self.open("Set work", kind)
        expect(self.main.get_by_role("heading", level=1)).to_have_text(f"New {kind.lower()}")
        self.fill({"Title": title} | fields)
        for problem, points in tasks.items():
            self.fill({"Find a problem to add": problem})
            self.main.get_by_role("button", name=f"+ {problem}").first.click()
            self.fill({f"Points for {problem}": points})
        if kind == "Exam":
            self.can_use_the_page()
        self.press("Save", "Publish")
        self.sees("It is published.")


def typed(moment: datetime):
    """As the teacher types a time."""
    return f"{moment.astimezone(ZoneInfo(TEACHERS_ZONE)):%Y-%m-%dT%H:%M}"


def shown(moment: datetime, zone):
    return f"{moment.astimezone(ZoneInfo(zone)):%H:%M} {ZONE_NAMES[zone]}"
