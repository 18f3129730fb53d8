"""A whole term in Chromium, on a real site with a real sandbox and no model."""

import re

from playwright.sync_api import expect

from tests.term import work
from tests.term.people import TEACHERS_ZONE, Student, Teacher

ROSTER = (
    "Student;SIS User ID;Email;Section\r\n"
    "Lee, Ann;0017;ann@example.org;A\r\n"
    "Moss, Bob;0018;bob@example.org;A\r\n"
    "Young, Cy;0019;cy@example.org;B\r\n"
)


def test_a_teacher_runs_a_term_from_the_roster_to_the_grades(site, sit_down, wait):
    teacher = sit_down(Teacher, TEACHERS_ZONE)
    open_a_course(teacher, re.search(r"http\S+/setup/\S+", site.log)[0])
    ann, bob, cy = (accept(sit_down(Student), link) for link in enrol(teacher))
    for chapter in (work.homework, work.exam, work.contest):
        chapter(teacher, ann, bob, cy, wait)

    late = 0.9
    assert exported(teacher) == {
        "Ann Lee": grades(sums=40, midterm=50, sprint=100),
        "Bob Moss": grades(sums=40 * late, midterm=20, sprint=100),
        "Cy Young": grades(sums=60 + 40, midterm=50, sprint=0),
    }
    appeal(teacher, ann)
    assert exported(teacher) == {
        "Ann Lee": grades(sums=60 + 40, midterm=50, sprint=100),
        "Bob Moss": grades(sums=(60 + 40) * late, midterm=20, sprint=100),
        "Cy Young": grades(sums=40, midterm=50, sprint=0),
    }
    teacher.can_use_the_page()
    bob.open("Grades")
    bob.sees("66.67%")


def open_a_course(teacher, setup_link):
    teacher.page.goto(setup_link)
    teacher.fill({"Username": "head"})
    teacher.choose_password()
    teacher.press("Become the first teacher")
    with teacher.page.expect_navigation():
        teacher.press(f"Use {TEACHERS_ZONE}")
    teacher.go_to("Courses")
    teacher.follow("New course")
    teacher.fill({"Name": "Algorithms", "Term": "Autumn"})
    teacher.press("Create the course")


def enrol(teacher):
    teacher.follow("People", "Import a roster")
    teacher.page.get_by_label("File", exact=True).set_input_files(
        {"name": "roster.csv", "mimeType": "text/csv", "buffer": ROSTER.encode("utf-8-sig")}
    )
    teacher.press("Preview", "Apply")
    teacher.sees("3 new accounts")
    teacher.can_use_the_page()
    return [row["Link"] for row in teacher.download("Download CSV")]


def accept(student, link):
    student.page.goto(link)
    student.choose_password()
    student.press("Save and sign in")
    student.sees("Welcome")
    return student


def appeal(teacher, student):
    student.go_to("Submissions")
    student.row("Two bills").get_by_role("link").click()
    student.unfold("Appeal against this verdict")
    student.fill({"Why do you think": "It adds, as the statement asks."})
    student.press("Send the appeal")
    student.sees("A teacher will decide")

    teacher.open("1 open appeal")
    teacher.main.get_by_role("link", name="on Two bills").click()
    teacher.press("Gather the evidence", "Take the reference's answer")
    teacher.sees("The contested submission goes from WA to AC", "Of 3 submissions, 3 would change")
    teacher.can_use_the_page()
    teacher.press("Approve this draft and replay", "Apply the change")
    teacher.fill({"Your words to the student": "Our test was wrong."})
    teacher.press("Uphold the appeal")
    teacher.sees("Upheld by head")

    student.page.reload()
    student.sees("Our test was wrong.")
    expect(student.main.locator(".headline h2")).to_have_text("Accepted")
    expect(student.main.locator("#earlier-verdicts")).to_contain_text("Wrong answer")


def exported(teacher):
    teacher.open("Grades")
    rows = teacher.download("Export CSV")
    assert [row["Student ID"] for row in rows] == ["0017", "0018", "0019"]
    columns = "Sums (of 100, weight 2)", "Midterm (of 50, weight 3)", "Sprint (of 100, weight 1)", "Total (%)"
    return {row["Name"]: [float(row[column]) for column in columns] for row in rows}


def grades(sums, midterm, sprint):
    return [sums, midterm, sprint, round(100 * (2 * sums / 100 + 3 * midterm / 50 + sprint / 100) / 6, 2)]
