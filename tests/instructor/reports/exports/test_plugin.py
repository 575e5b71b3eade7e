import csv

import pytest
from nbgrader.api import Gradebook

from logitlab_instructor.reports.exports.plugin import Export

SCORES = {  # of the test, and of the written answer
    "doe, jane": (2, 3),
    "=1+1": (0, 0),
    "unmarked": (2, None),
    "not graded": (None, None),
}


@pytest.mark.filterwarnings("ignore::sqlalchemy.exc.SAWarning")  # from add_submission
def test_nbgrader_export_quotes_ids_and_writes_no_false_zero(tmp_path):
    path = tmp_path / "export.csv"

    def exported(**chosen):
        Export(to=str(path), **chosen).export(book)
        rows = csv.DictReader(path.read_text(encoding="utf-8").splitlines())
        return {row["student_id"]: ",".join(list(row.values())[7:]) for row in rows}

    with Gradebook("sqlite://") as book:
        book.add_assignment("ps")
        book.add_notebook("ps", "ps")
        book.add_grade_cell("test", "ps", "ps", max_score=2, cell_type="code")
        book.add_grade_cell("why", "ps", "ps", max_score=4, cell_type="markdown")
        book.add_solution_cell("why", "ps", "ps")
        book.add_student("Żółć")
        for student, (auto, manual) in SCORES.items():
            book.add_student(student)
            book.add_submission("ps", student).notebooks[0].late_submission_penalty = 1
            book.find_grade("test", "ps", "ps", student).auto_score = auto
            book.find_grade("why", "ps", "ps", student).manual_score = manual
        book.db.commit()
        # raw_score, late_submission_penalty, score, max_score, auto_score, manual_score
        assert exported() == {
            "doe, jane": "5,1,4,6,2,3",
            "'=1+1": "0,1,0,6,0,0",
            "unmarked": ",,,6,2,",
            "not graded": ",,,6,,",
            "Żółć": ",,,6,,",
        }
        assert list(exported(student=["unmarked"])) == ["unmarked"]
        assert exported(assignment=["other"]) == {}
