"""What the notebooks and their banks must hold, read without running them."""

import re

import nbformat
import pytest

from logitlab.checks.catalogue import CATALOGUE, TOPICS
from tests.source.assignments import (
    ASSIGNMENTS,
    COURSE,
    NEEDED_BY_ALL,
    ROOT,
    automatic,
    cell_of,
    master_of,
)

VARIANT = re.compile("cloglog|ridge|grouped|weighted|topcoded|two_limit")


def statement_of(master, task):
    """The text between the task's heading and its answer cell."""
    before = master.cells[: master.cells.index(cell_of(master, task.answers[0]))]
    text = "\n".join(cell.source for cell in before if cell.role == "text")
    return text[text.rindex(f"# {task.title}") :]


def test_there_are_seven_assignments_with_at_least_fifty_automatic_tasks():
    assert len(ASSIGNMENTS) == 7
    assert sum(len(automatic(master_of(name))) for name in ASSIGNMENTS) >= 50


def test_the_notebook_has_no_outputs(master):
    assert not any(cell.get("outputs") for cell in master.notebook.cells)


def test_one_or_two_written_questions_have_a_model_answer_and_a_scheme(master):
    written = [task for task in master.tasks if task.manual]
    assert len(written) in (1, 2)
    for task in written:
        answer, scheme = cell_of(master, task.id).source.split("=== BEGIN MARK SCHEME ===")
        assert len(answer.split()) > 30, task.id
        assert sum(map(int, re.findall(r"(\d) points?\b", scheme))) == task.points, task.id


def test_every_task_states_its_inputs_and_its_result(master):
    for task in automatic(master):
        statement = statement_of(master, task)
        assert re.search(r"\*\*(Inputs|Write)", statement), task.id
        assert re.search(r"\*\*(Return|Answer)", statement), task.id


def test_every_task_states_its_points(master):
    for task in master.tasks:
        stated = re.search(r"\*\*Points:\*\*(.*)", statement_of(master, task))[1]
        # Either the total and then how it is made up, or just the parts.
        total = re.match(r" (\d+)[:.,]", stated)
        parts = [total[1]] if total else re.findall(r"(?:^ |, |and )(\d) ", stated)
        assert sum(map(int, parts)) == task.points, task.id


def test_the_introduction_states_the_totals(master):
    stated = re.search(r"There are (\d+) [a-z ]+ and (\d+) for", master.cells[0].source)
    assert (int(stated[1]), int(stated[2])) == (
        master.auto_max,
        master.max_points - master.auto_max,
    )


@pytest.mark.parametrize("name", ["ps2_likelihood", "ps3_newton", "ps6_tobit"])
def test_a_third_of_the_points_are_for_variants(name):
    master = master_of(name)
    variants = [task for task in automatic(master) if VARIANT.search(task.id)]
    assert 3 * sum(task.points for task in variants) >= master.auto_max


def test_every_task_links_to_a_heading_of_a_lecture(master):
    assert {task.id for task in automatic(master) if not task.reread} <= {NEEDED_BY_ALL}
    text = "\n".join(cell.source for cell in master.cells if cell.role == "text")
    for label, path in re.findall(r"\[([^\]]+)\]\(([^)#]*course/[^)#]*)", text):
        lecture = (COURSE.release(master.name) / path).resolve()
        assert lecture.parent == ROOT / "course"
        number, heading = re.fullmatch(r"Lecture (\d), (.+)", label).groups()
        assert lecture.name.startswith(f"0{number}_"), label
        cells = nbformat.read(lecture, as_version=4).cells
        prose = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
        assert heading in re.findall(r"^#+ (.+)$", prose, re.MULTILINE), label


def test_the_bank_covers_every_task(master, bank):
    assert set(bank) == {task.id for task in master.tasks}
    for task in master.tasks:
        answers = bank[task.id]
        if task.manual:
            assert len(set(answers.written)) >= 3, task.id
        else:
            assert len(set(answers.right)) >= 2, task.id
            assert len({wrong.code for wrong in answers.wrong}) >= 2, task.id
            assert {wrong.mistake for wrong in answers.wrong} <= set(CATALOGUE), task.id


def test_no_mistake_is_worded_twice():
    assert sum(len(topic.MISTAKES) for topic in TOPICS) == len(CATALOGUE)


def test_the_release_is_not_stale(master):
    folder = COURSE.release(master.name)
    assert [path.name for path in folder.glob("[!.]*")] == [f"{master.name}.ipynb"]
    released = nbformat.read(folder / f"{master.name}.ipynb", as_version=4)
    assert released.cells == master.released.cells, f"run `logitlab release {master.name}`"
