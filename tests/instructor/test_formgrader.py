"""A class graded by `logitlab grade`, then marked in nbgrader's formgrader in a real browser."""

import shutil
import zipfile
from urllib.parse import quote, urlsplit

import openpyxl
import pytest
from nbgrader.api import Gradebook

from logitlab_instructor.batch import grade_class
from logitlab_instructor.course import Course
from tests.course.jupyterlab import serve
from tests.instructor.inert.active_content import ACTIVE, RUN
from tests.instructor.one_task_course import (
    MODEL_ANSWER,
    RIGHT,
    WRONG,
    make_course,
    rows_of,
    run,
    work_on,
)

AWKWARD_ID = f"\"><img src=beacon onerror={RUN}>, 'Żółć' [1]"
BEACONS = ("/beacon", "/beacon.png", "/beacon.css")
SHOWS_SCRIPTS = f"""{RIGHT}
from IPython.display import HTML, SVG, Javascript, Markdown, display
display(Javascript({RUN!r}), SVG('<svg onload="{RUN}"/>'))
for text in {ACTIVE!r}:
    display(HTML(text), Markdown(text))
    print(text)
"""


@pytest.fixture
def grade_again(course, launcher):
    def grade():
        grade_class(Course.open(course), "ps", course / "download", launcher, out=course / "out")
        return rows_of(course / "out/grades.csv", "student")

    return grade


@pytest.fixture(scope="module")
def course(tmp_path_factory, launcher):
    root = make_course(tmp_path_factory.mktemp("course"), launcher)

    def hand_in(student, name="ps.ipynb", **answers):
        work_on(root / "release/ps/ps.ipynb", root / "download" / student / name, **answers)

    hand_in("ann", written=r"Since $p<1$, the odds $\frac{p}{1-p}$ have no ceiling.")
    hand_in("bob", code=WRONG)
    hand_in("cat")
    hand_in("cat", "other.ipynb", code=WRONG, written="A second try.")
    hand_in(AWKWARD_ID, code=SHOWS_SCRIPTS, written="\n\n".join(ACTIVE))
    shutil.copytree(root / "download/bob", root / "submitted/bob/ps")  # for the Autograde button
    run(root, "logitlab", "grade", "ps", "download", "--out", "out")
    return root


class Formgrader:
    def __init__(self, page, root, course):
        self.page, self.root, self.course = page, root, course
        self.requests = []
        page.on("request", lambda request: self.requests.append(request.url))

    def visit(self, path):
        self.page.goto(f"{self.root}/formgrader/{path}")
        self.page.wait_for_function("window.jQuery?.active === 0")

    def open_submission(self, student):
        with Gradebook(f"sqlite:///{self.course}/gradebook.db") as gradebook:
            submission = gradebook.find_submission_notebook("ps", "ps", student).id
        self.visit(f"submissions/{submission}/")

    def enter(self, selector, text):
        with self.page.expect_response(lambda response: response.request.method == "PUT"):
            self.page.fill(selector, text)
            self.page.locator(selector).blur()

    def press_button(self, student, button):
        self.visit("manage_submissions/ps")
        self.page.locator(f"tr:has(.student-id:text-is('{student}')) .{button} a").click()
        dialogue = self.page.locator(".modal:visible")
        assert dialogue.locator(".modal-title").inner_text() == "Success", dialogue.inner_text()


@pytest.fixture(scope="module")
def formgrader(browser, course):
    with serve(course) as address, browser.new_context() as context:
        lab = urlsplit(address(""))
        root = f"http://{lab.netloc}"
        context.route(lambda url: not url.startswith((root, "file:")), lambda route: route.abort())
        context.request.get(f"{root}/api/status?{lab.query}")  # signs in
        context.set_default_timeout(60_000)
        yield Formgrader(context.new_page(), root, course)


def test_the_class_is_listed_with_its_points(formgrader):
    formgrader.visit("manage_submissions/ps")
    rows = formgrader.page.locator("tbody tr")
    assert rows.count() == 4
    for student, points in (("ann", "6 / 10"), ("bob", "0 / 10")):
        row = rows.filter(has=formgrader.page.get_by_text(student, exact=True))
        assert row.locator(".score").inner_text() == points
        assert row.locator(".status").inner_text() == "needs manual grading"


def test_a_mark_and_a_comment_reach_every_export(formgrader, course, grade_again):
    assert rows_of(course / "out/grades.csv", "student")["ann"]["total"] == ""
    formgrader.open_submission("ann")
    assert formgrader.page.locator(".nbgrader_cell math mfrac").is_visible()
    formgrader.enter("#why", "2.5")
    formgrader.enter("#why-comment", "Say what bounds a probability.")
    formgrader.enter("#odds_answer-comment", "Neatly done.")

    formgrader.enter("#odds", "5")
    assert float(grade_again()["ann"]["odds"]) == 5
    formgrader.enter("#odds", "")  # back to the test's own points

    row = grade_again()["ann"]
    assert [float(row[column]) for column in ("why", "manual_points", "total")] == [2.5, 2.5, 8.5]
    header, *rows = openpyxl.load_workbook(course / "out/grades.xlsx").active.values
    assert {row[0]: row[header.index("total")] for row in rows}["ann"] == 8.5
    with zipfile.ZipFile(course / "out/feedback.zip") as archive:
        (name,) = (name for name in archive.namelist() if name.startswith("ann"))
        page = archive.read(name).decode("utf-8")
    for expected in ("8.5 / 10", "Say what bounds a probability.", "Neatly done."):
        assert expected in page
    assert page == (course / "feedback/ann/ps/ps.html").read_text(encoding="utf-8")
    run(course, "nbgrader", "export", "--to", "stock.csv")
    assert float(rows_of(course / "stock.csv", "student_id")["ann"]["score"]) == 8.5


def test_removing_the_flag_confirms_a_grade(formgrader, course, grade_again):
    assert rows_of(course / "out/grades.csv", "student")["cat"]["status"] == "needs_review"
    formgrader.visit("gradebook/ps/ps")
    assert formgrader.page.locator(".flagged .glyphicon-flag").count() == 1
    formgrader.open_submission("cat")
    page = formgrader.page
    assert "other.ipynb" in page.inner_text("#logitlab-notes")
    page.get_by_role("button", name="Confirm the points").click()
    page.get_by_text("Not flagged").wait_for()
    assert grade_again()["cat"]["status"] == "graded"

    page.keyboard.press("Control+Shift+F")  # nbgrader's shortcut, here with no internet
    page.get_by_text("Needs review").wait_for()
    assert grade_again()["cat"]["status"] == "needs_review"


def test_a_students_scripts_and_id_do_nothing(formgrader, course):
    (student,) = {path.name for path in (course / "feedback").iterdir()} - {"ann", "bob", "cat"}
    page = formgrader.page
    lists = ["manage_submissions/ps", "gradebook/ps/ps", "manage_students"]
    for path in [*lists, f"manage_students/{quote(student)}/ps"]:
        formgrader.visit(path)
        assert page.evaluate("window.ran") is None
    assert page.locator("tbody .score").inner_text() == "6 / 10"

    formgrader.open_submission(student)
    assert page.evaluate("window.ran") is None
    assert page.locator(".cell :is(script, iframe, svg, [href^=javascript])").count() == 0
    assert page.locator("input.score").count() == 2
    assert RUN in page.locator(".output_stdout").first.inner_text()

    for path in (course / "feedback" / student / "ps/ps.html", course / "out/report.html"):
        page.goto(path.as_uri())
        assert page.evaluate("window.ran") is None
        assert page.locator("script, img[src]:not([src^='data:'])").count() == 0
    assert not [url for url in formgrader.requests if urlsplit(url).path.endswith(BEACONS)]


def test_the_autograde_and_feedback_buttons_use_our_engine(formgrader, course):
    formgrader.open_submission("bob")
    formgrader.enter("#why", "1")
    # Stock nbgrader gives nothing for right code after `input()`, and shows hidden tests.
    untidy = f"input()\n{RIGHT}"
    work_on(course / "release/ps/ps.ipynb", course / "submitted/bob/ps/ps.ipynb", code=untidy)
    formgrader.press_button("bob", "autograde")
    formgrader.press_button("bob", "generate-feedback")
    feedback = (course / "feedback/bob/ps/ps.html").read_text(encoding="utf-8")
    assert "7 / 10" in feedback
    assert "0.9375" not in feedback
    assert MODEL_ANSWER not in feedback
