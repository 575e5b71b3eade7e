"""The bank of right and wrong answers that the tests and the simulated class draw on."""

import tomllib
from dataclasses import dataclass
from importlib.resources import files

STUDENT_NUMBER = "{student_number}"  # in banked code, stands for a number of the student's own


@dataclass(frozen=True)
class Wrong:
    code: str
    mistake: str  # the id of the hint that this answer deserves


@dataclass(frozen=True)
class Answers:
    """The banked answers to one task. Each is the whole source of the answer cell."""

    right: list[str]
    wrong: list[Wrong]
    written: list[str]


def load_bank(assignment: str) -> dict[str, Answers]:
    """The answers by task id; empty for an assignment that has no bank."""
    path = files(__package__) / "bank" / f"{assignment}.toml"
    if not path.is_file():
        return {}
    return {
        task: Answers(
            right=[entry["code"].strip() for entry in banked.get("right", [])],
            wrong=[
                Wrong(entry["code"].strip(), entry["mistake"]) for entry in banked.get("wrong", [])
            ],
            written=[entry["text"].strip() for entry in banked.get("written", [])],
        )
        for task, banked in tomllib.loads(path.read_text(encoding="utf-8")).items()
    }
