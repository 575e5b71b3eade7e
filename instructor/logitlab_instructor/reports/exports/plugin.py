"""`nbgrader export` with nbgrader's columns, where no grade is an empty cell and never 0."""

from collections.abc import Iterator
from pathlib import Path

from nbgrader.api import Grade, Gradebook, SubmittedAssignment, SubmittedNotebook
from nbgrader.plugins import ExportPlugin

from ...files import write_whole
from .spreadsheet import as_csv, cell

_COLUMNS = (
    "assignment", "duedate", "timestamp", "student_id", "last_name", "first_name", "email",
    "raw_score", "late_submission_penalty", "score", "max_score",
)  # fmt: skip


class Export(ExportPlugin):
    def export(self, gradebook: Gradebook) -> None:
        path = Path(self.to or "grades.csv")
        self.log.info("Exporting grades to %s", path)
        rows = ([cell(value) for value in row] for row in self._rows(gradebook))
        write_whole(path, as_csv([_COLUMNS, *rows]))

    def _rows(self, gradebook: Gradebook) -> Iterator[tuple[object, ...]]:
        students = [s for s in gradebook.students if _chosen(s.id, self.student)]
        final = _fully_scored(gradebook)
        for assignment in gradebook.assignments:
            if not _chosen(assignment.name, self.assignment):
                continue
            submissions = {found.student_id: found for found in assignment.submissions}
            for student in students:
                submission = submissions.get(student.id)
                yield (
                    assignment.name,
                    assignment.duedate,
                    submission.timestamp if submission else None,
                    student.id,
                    student.last_name,
                    student.first_name,
                    student.email,
                    *(_scores(submission) if submission and submission.id in final else [None] * 3),
                    assignment.max_score,
                )


def _chosen(name: str, chosen: list[object]) -> bool:
    return not chosen or name in map(str, chosen)


def _fully_scored(gradebook: Gradebook) -> set[str]:
    """The ids of the submissions in which every task has points, from a test or a marker."""
    scored = gradebook.db.query(SubmittedNotebook.assignment_id).join(SubmittedNotebook.grades)
    waiting = scored.filter(Grade.auto_score.is_(None), Grade.manual_score.is_(None))
    return {key for (key,) in scored.distinct()} - {key for (key,) in waiting.distinct()}


def _scores(submission: SubmittedAssignment) -> tuple[float, float, float]:
    raw, penalty = submission.score, submission.late_submission_penalty or 0.0
    return raw, penalty, max(0.0, raw - penalty)
