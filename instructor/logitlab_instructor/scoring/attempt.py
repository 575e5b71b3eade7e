"""Run one layout of a student's work from top to bottom, with the tests in their places."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ..execution.process import Setting
from ..execution.session import CellRun, Session
from ..repair import Step
from ..syntax import mended
from .tester import Score, Tester


@dataclass(frozen=True)
class Attempt:
    steps: Sequence[tuple[Step, CellRun | None]]
    scores: Mapping[str, Score]

    @property
    def points(self) -> float:
        return round(sum(score.points for score in self.scores.values()), 6)

    @property
    def own_runs(self) -> list[tuple[Step, CellRun]]:
        return [(step, run) for step, run in self.steps if step.own and run]

    @property
    def restored(self) -> list[str]:
        return sorted({name for step, run in self.own_runs for name in run.restored})


def attempt(
    steps: Sequence[Step], tester: Tester, setting: Setting, files: Mapping[str, bytes]
) -> Attempt:
    done: list[tuple[Step, CellRun | None]] = []
    scores: dict[str, Score] = {}
    namespace = tester.new_namespace()
    with Session(setting, files) as session:
        for step in steps:
            run = None
            if step.runs:
                optional = step.slot is not None and tester.only_shows(step.slot)
                run = session.run(mended(step.cell.source), step.protected, step.role, optional)
            if step.slot and step.role == "given":
                tester.run_given(step.slot, namespace)
            elif step.slot and step.role == "test":
                scores[step.slot.id] = tester.run_test(step.slot, namespace, session)
            done.append((step, run))
    return Attempt(done, scores)
