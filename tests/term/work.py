"""The three kinds of work, each from setting it to its end."""

from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.term.people import SITE_ZONE, TEACHERS_ZONE, shown, typed

READ = "a, b = map(int, input().split())\n"
ADD, SUBTRACT, MULTIPLY = (f"{READ}print(a {sign} b)\n" for sign in "+-*")
ADD_SIZES = f"{READ}print(abs(a) + abs(b))\n"


def homework(teacher, ann, bob, cy, wait):
    """Bob is a day late, and Cy has an extension. The hidden test of Two bills is wrong, in Cy's favour."""
    teacher.write_problem("Two bills", [("1 2", "3"), ("-5 2", "7")], ADD)
    now = datetime.now(UTC)
    due = now + timedelta(days=7)
    times = {"Opens": typed(now), "Due": typed(due), "Late hours": 72, "Late penalty": 10}
    teacher.set_work("Homework", "Sums", {"Two bills": 60, "A + B": 40}, times | {"Weight": 2})
    teacher.sees(shown(due, TEACHERS_ZONE))
    teacher.follow("Students")
    teacher.unfold("Give an extension")
    teacher.main.get_by_label("Student", exact=True).select_option(label="Cy Young (cy)")
    teacher.fill({"New due time": typed(due + timedelta(days=2)), "Reason": "Ill"})
    teacher.press("Extend")
    expect(teacher.row("Cy Young")).to_contain_text("Ill")
    teacher.can_use_the_page()

    ann.open("Sums")
    ann.sees(shown(due, SITE_ZONE))
    ann.submit("A + B", ADD, "Accepted")
    ann.submit("Two bills", ADD, "Wrong answer")
    bob.open("Sums")
    bob.submit("A + B", SUBTRACT, "Wrong answer")

    teacher.follow("Grades")
    teacher.row("Bob Moss").get_by_role("link", name="0").click()
    teacher.main.locator(".cm-lineNumbers").get_by_text("2", exact=True).click()
    teacher.fill({"New comment": "Look at the sign."})
    teacher.press("Comment")
    teacher.sees("Not read yet")

    wait(days=7, hours=5)
    bob.open("Grades")
    bob.main.get_by_role("link", name="1 new comment").click()
    expect(bob.main.locator(".cm-line:has-text('a - b') + .line-comment")).to_contain_text("Look at the sign.")
    bob.follow("Sums")
    bob.sees("a submission now loses 10%")
    bob.submit("A + B", ADD, "Accepted")
    bob.submit("Two bills", ADD, "Wrong answer")
    cy.open()
    expect(cy.row("Sums")).to_contain_text("Extended")
    cy.follow("Sums")
    cy.submit("A + B", ADD, "Accepted")
    cy.submit("Two bills", ADD_SIZES, "Accepted")
    wait(days=7)


def exam(teacher, ann, bob, cy, wait):
    """Ann and Cy pass. Bob fails, and is given some points by hand."""
    teacher.write_problem("Area", [("2 2", "4"), ("3 5", "15")], MULTIPLY)
    now = datetime.now(UTC)
    times = {"Opens": typed(now), "Closes": typed(now + timedelta(hours=3)), "Personal clock": 60}
    teacher.set_work("Exam", "Midterm", {"Area": 50}, times | {"Weight": 3})
    for student, source in [(ann, MULTIPLY), (bob, ADD), (cy, MULTIPLY)]:
        student.start("Midterm")
        expect(student.page.get_by_role("timer")).to_contain_text("0:59:")
        student.submit("Area", source, "Handed in")
    ann.unfold("Hand in…")
    ann.press("Hand in now")
    ann.sees("handed in")

    wait(hours=4)
    bob.open("Grades")
    bob.sees("Results withheld")
    bob.go_to("Submissions")
    expect(bob.row("Area")).to_contain_text("Handed in")

    teacher.open("Midterm", "Grades", "Bob Moss")
    teacher.main.get_by_label("Points", exact=True).fill("20")
    teacher.fill({"Reason for the points": "Reads the input well"})
    teacher.press("Set points")
    teacher.sees("In force")
    teacher.can_use_the_page()
    teacher.follow("Problems", "Release them")
    teacher.press("Release the results")
    teacher.sees("The results are released.")
    bob.page.reload()
    expect(bob.row("Area")).to_contain_text("Wrong answer")


def contest(teacher, ann, bob, cy, wait):
    """Ann leads until the reveal, with 80 + 20 minutes. Bob needs 91, in the freeze. Cy only watches."""
    now = datetime.now(UTC)
    times = {"Opens": typed(now), "Closes": typed(now + timedelta(hours=2)), "Freeze": 30}
    teacher.set_work("Contest", "Sprint", {"Area": 100}, times | {"Weight": 1})
    ann.start("Sprint")
    bob.start("Sprint")
    wait(minutes=80)
    ann.submit("Area", ADD, "Wrong answer")
    ann.submit("Area", MULTIPLY, "Accepted")
    wait(minutes=11)
    bob.submit("Area", MULTIPLY, "Accepted")

    wait(hours=1)
    cy.open("Sprint", "Board")
    names = cy.main.locator(".board tbody th")
    expect(names).to_have_text(["ann", "bob"])
    expect(cy.row("bob").locator(".pending")).to_have_count(1)
    cy.can_use_the_page()
    teacher.follow("Board", "Present")
    teacher.press("Next")
    teacher.press("Reveal…", "Reveal the results")
    teacher.sees("The freeze is over.")
    expect(names).to_have_text(["bob", "ann"])  # with no reload
