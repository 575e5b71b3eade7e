"""A course with our nbgrader_config.py, one task and one question, used through its commands."""

import csv
import os
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from logitlab_instructor.course import Course
from logitlab_instructor.release import release

CONFIG = Path(__file__).parents[2] / "nbgrader_config.py"
RIGHT = "def odds(p):\n    return p / (1 - p)"
WRONG = "def odds(p):\n    return p"
HIDDEN_TEST = "assert odds(0.9375) == 15"
MODEL_ANSWER = "A probability is bounded above."


def make_course(root, launcher, settings=""):
    def graded_as(grade_id, solution, points=None):
        marks = {"grade": False} if points is None else {"grade": True, "points": points}
        fields = {"grade_id": grade_id, "solution": solution, "locked": not solution, **marks}
        return {"id": grade_id, "metadata": {"nbgrader": {"schema_version": 3, **fields}}}

    solution = "def odds(p):\n    ### BEGIN SOLUTION\n    return p / (1 - p)\n    ### END SOLUTION"
    test = f"assert odds(0) == 0\n### BEGIN HIDDEN TESTS\n{HIDDEN_TEST}\n### END HIDDEN TESTS"
    cells = [
        new_markdown_cell("# Odds\n## The odds of an event"),
        new_code_cell(solution, **graded_as("odds_answer", True)),
        new_code_cell(test, **graded_as("odds", False, 6)),
        new_markdown_cell("## Why odds?"),
        new_markdown_cell(MODEL_ANSWER, **graded_as("why", True, 4)),
    ]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    (root / "source/ps").mkdir(parents=True)
    nbformat.write(
        new_notebook(cells=cells, metadata={"kernelspec": kernel}), root / "source/ps/ps.ipynb"
    )
    config = CONFIG.read_text(encoding="utf-8") + settings
    (root / CONFIG.name).write_text(config, encoding="utf-8")
    release(Course.open(root), "ps", launcher)
    return root


def work_on(released, target, code=RIGHT, written="Odds have no ceiling."):
    notebook = nbformat.read(released, as_version=4)
    answers = {"odds_answer": code, "why": written}
    for cell in notebook.cells:
        cell.source = answers.get(cell.metadata.get("nbgrader", {}).get("grade_id"), cell.source)
    target.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(notebook, target)


def run(folder, command, *arguments):
    """Run a command of this environment, with none of the user's Jupyter settings."""
    private = {f"JUPYTER_{kind}_DIR": str(folder / ".jupyter") for kind in ("CONFIG", "DATA")}
    done = subprocess.run(
        [shutil.which(command, path=Path(sys.executable).parent), *arguments],
        cwd=folder,
        env=os.environ | private,
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, done.stdout + done.stderr


def rows_of(path, key):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return {row[key]: row for row in csv.DictReader(file)}
