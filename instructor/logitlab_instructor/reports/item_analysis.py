"""How a class did: the spread of scores, each task's statistics, and the common mistakes."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..master import Task
from ..scoring.results import StudentResult

BINS = 10
FEWEST_TO_CORRELATE = 5
FEWEST_TO_DOUBT_A_TASK = 20


@dataclass(frozen=True)
class Distribution:
    maximum: float
    counts: list[int]  # by tenth of the maximum; the last includes full marks and extra credit
    mean: float
    quartiles: list[float]


@dataclass(frozen=True)
class TaskStatistics:
    task: Task
    marked: int
    full_marks: int
    blank: int
    share: float | None  # of the task's points that the class earned: the difficulty index
    discrimination: float | None  # the corrected item-total correlation

    @property
    def doubtful(self) -> bool:
        if self.discrimination is None or self.marked < FEWEST_TO_DOUBT_A_TASK:
            return False
        return self.discrimination <= 0

    @property
    def unsolved(self) -> bool:
        return (
            not self.task.manual and self.marked >= FEWEST_TO_DOUBT_A_TASK and not self.full_marks
        )


@dataclass(frozen=True)
class Mistake:
    id: str
    students: int
    tasks: list[tuple[str, int]]  # task ids with their counts, the commonest first


@dataclass(frozen=True)
class Section:
    title: str
    share: float  # of the points that the class earned in the tasks that draw on it
    tasks: list[str]
    mistake: str  # the commonest in those tasks, if any


def distribution(scores: Sequence[float], maximum: float) -> Distribution | None:
    if not scores or maximum <= 0:
        return None
    # Rounded first, so that a score on a boundary is never put below it by floating point.
    bins = np.clip(np.round(np.array(scores) / maximum * BINS, 6), 0, BINS - 1).astype(int)
    counts = np.bincount(bins, minlength=BINS).tolist()
    quartiles = np.percentile(scores, [25, 50, 75]).tolist()
    return Distribution(maximum, counts, float(np.mean(scores)), quartiles)


def task_statistics(tasks: Sequence[Task], graded: Sequence[StudentResult]) -> list[TaskStatistics]:
    column = {task.id: index for index, task in enumerate(tasks)}
    points = np.full((len(graded), len(tasks)), np.nan)
    blank = Counter[str]()
    for row, result in enumerate(graded):
        for part in result.tasks:
            if part.points is not None:
                points[row, column[part.task.id]] = part.points
            if part.task.answers and not part.answer:
                blank[part.task.id] += 1

    statistics = []
    for index, task in enumerate(tasks):
        marked = points[~np.isnan(points[:, index])]
        own, others = marked[:, index], np.delete(marked, index, axis=1)
        # A question marked for only some of these students is left out of everyone's rest score.
        rest = others[:, ~np.isnan(others).any(axis=0)].sum(axis=1)
        share = float(own.mean() / task.points) if len(own) and task.points else None
        full_marks = int((own >= task.points - 1e-9).sum())
        statistics.append(
            TaskStatistics(task, len(own), full_marks, blank[task.id], share, _pearson(own, rest))
        )
    return statistics


def _pearson(own: np.ndarray, rest: np.ndarray) -> float | None:
    if len(own) < FEWEST_TO_CORRELATE or min(np.ptp(own), np.ptp(rest)) < 1e-9:
        return None
    return float(np.corrcoef(own, rest)[0, 1])


def common_mistakes(graded: Sequence[StudentResult]) -> list[Mistake]:
    """Each named mistake, counting a student once however often they made it."""
    students = Counter[str]()
    by_task = defaultdict[str, Counter[str]](Counter)
    for result in graded:
        made = {
            (criterion.mistake, part.task.id)
            for part in result.tasks
            for criterion in part.criteria
            if criterion.mistake
        }
        students.update({mistake for mistake, _ in made})
        for mistake, task in made:
            by_task[mistake][task] += 1
    return [Mistake(name, count, _ranked(by_task[name])) for name, count in _ranked(students)]


def _ranked(counts: Counter[str]) -> list[tuple[str, int]]:
    return sorted(counts.items(), key=lambda item: (-item[1], item[0]))


def weakest_sections(
    statistics: Sequence[TaskStatistics], mistakes: Sequence[Mistake]
) -> list[Section]:
    """The lecture sections that the tasks link to, the worst answered first."""
    drawn_on = defaultdict[str, list[TaskStatistics]](list)
    for each in statistics:
        if each.share is not None:
            for title in dict.fromkeys(each.task.reread):
                drawn_on[title].append(each)
    sections = []
    for title, group in drawn_on.items():
        at_stake = [each.task.points * each.marked for each in group]
        share = np.average([each.share or 0.0 for each in group], weights=at_stake)
        tasks = [each.task.id for each in group]
        made = {m.id: sum(count for task, count in m.tasks if task in tasks) for m in mistakes}
        commonest = max(filter(made.get, made), key=lambda name: made[name], default="")
        sections.append(Section(title, float(share), tasks, commonest))
    return sorted(sections, key=lambda section: section.share)
