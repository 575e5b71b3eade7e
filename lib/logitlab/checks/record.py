"""What a test cell tells the grader, beside its points."""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Criterion:
    """One named part of a task's points. Students read all of it, so it holds no test data."""

    name: str
    points: float
    earned: float
    mistake: str = ""  # the id of a recognised mistake, such as "sign_flipped"
    hint: str = ""


@dataclass
class Record:
    criteria: list[Criterion] = field(default_factory=list)
    unique: dict[str, str] = field(default_factory=dict)


_open_records: list[Record] = []


@contextlib.contextmanager
def recording() -> Iterator[Record]:
    """Collect what a test cell reports while the block runs."""
    _open_records.append(Record())
    try:
        yield _open_records[-1]
    finally:
        _open_records.pop()


def is_recording() -> bool:
    return bool(_open_records)


def report(criterion: Criterion) -> None:
    for record in _open_records:
        record.criteria.append(criterion)


def must_be_unique(label: str, value: object) -> None:
    """Have the grader flag students of one class who share this value."""
    for record in _open_records:
        record.unique[label] = str(value)
