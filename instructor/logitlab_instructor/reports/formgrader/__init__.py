"""The formgrader's page for a submission, with the grader's notes and a button to confirm it.

nbgrader's own page shows neither why a submission is flagged nor whether it is.
"""

from pathlib import Path

TEMPLATE = str(Path(__file__).with_name("submission.html.j2"))
