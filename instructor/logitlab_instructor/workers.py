"""Grade many submissions side by side."""

import gc
import multiprocessing
import os
import signal
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool

from .engine import Engine, Graded
from .errors import Refusal
from .execution.launchers import end_with_parent
from .intake.submission import Submission

_MOST_JOBS = 8
_inherited: tuple[Engine, Sequence[Submission]]  # A forked worker finds these in its memory.


def default_jobs() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, _MOST_JOBS)


def grade_all(engine: Engine, submissions: Sequence[Submission], jobs: int) -> Iterator[Graded]:
    """Start the workers now, before any thread exists, and yield results as they come."""
    if jobs == 1 or len(submissions) <= 1 or not engine.confined:
        return map(engine.grade, submissions)
    global _inherited
    _inherited = (engine, submissions)
    gc.freeze()
    context = multiprocessing.get_context("fork")
    pool = ProcessPoolExecutor(min(jobs, len(submissions)), context, _start_worker)
    finished = as_completed([pool.submit(_grade, number) for number in range(len(submissions))])
    gc.unfreeze()

    def results() -> Iterator[Graded]:
        try:
            for future in finished:
                yield future.result()
        except BrokenProcessPool as error:
            raise Refusal(
                "A grading process was killed, perhaps for lack of memory. What was graded is "
                "saved; run the command again, with --jobs 1 if it happens twice."
            ) from error
        finally:
            pool.shutdown(wait=False, cancel_futures=True)

    return results()


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    end_with_parent()


def _grade(number: int) -> Graded:
    engine, submissions = _inherited
    return engine.grade(submissions[number])
