"""A round of nbgrader's exchange, as on a JupyterHub, with our configuration."""

import getpass
import sys

import pytest
from nbgrader.auth import Authenticator
from nbgrader.exchange import ExchangeFactory

from logitlab_instructor.batch import grade_class
from logitlab_instructor.course import Course
from tests.instructor.one_task_course import HIDDEN_TEST, make_course, work_on

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the exchange is for a Linux hub")


def exchange(folder, step):
    """What the nbgrader command of that name does in the folder, without its slow start."""
    course = Course.open(folder)
    course.directory.assignment_id = "ps"
    action = getattr(ExchangeFactory(config=course.config), step)
    action(course.directory, Authenticator(config=course.config), config=course.config).start()


def test_from_release_to_fetched_feedback(tmp_path, launcher, monkeypatch):
    home, shared = tmp_path / "student", tmp_path / "exchange"
    home.mkdir()
    shared.mkdir()
    monkeypatch.chdir(home)
    settings = (
        f"\nc.Exchange.root = {str(shared)!r}\nc.Exchange.cache = {str(home / 'cache')!r}"
        "\nc.CourseDirectory.course_id = 'logit'\n"
    )
    (home / "nbgrader_config.py").write_text(settings, encoding="utf-8")
    course = make_course(tmp_path / "course", launcher, settings)

    exchange(course, "ReleaseAssignment")
    exchange(home, "FetchAssignment")
    fetched = home / "ps/ps.ipynb"
    assert HIDDEN_TEST not in fetched.read_text(encoding="utf-8")
    work_on(fetched, fetched)
    exchange(home, "Submit")

    exchange(course, "Collect")
    (result,) = grade_class(Course.open(course), "ps", course / "submitted", launcher).results
    assert (result.student, result.status, result.auto_points) == (getpass.getuser(), "graded", 6)
    assert result.timestamp is not None

    exchange(course, "ReleaseFeedback")
    exchange(home, "FetchFeedback")
    (page,) = home.glob("ps/feedback/*/ps.html")
    feedback = page.read_text(encoding="utf-8")
    assert "6 / 6" in feedback
    assert "0.9375" not in feedback
