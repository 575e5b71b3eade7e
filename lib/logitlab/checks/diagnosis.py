"""Name the mistake behind some failures, from what the answer computed."""

import builtins
import dataclasses
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from ..language import _
from .calling import AnswerRaised, AnswerStopped, WorkHandedOver
from .catalogue import Mistake, look_up
from .comparing import Either, aligned, matches, numbers, same_shape
from .trial import Case, Failure, Misshapen, Missing, NotAFunction

# What each slip makes of the right result, for data with n rows.
_SLIPS: dict[str, Callable[[np.ndarray, int], Any]] = {
    "sign_flipped": lambda right, n: -right,
    "mean_for_sum": lambda right, n: right / n,
    "sum_for_mean": lambda right, n: right * n,
    "transposed": lambda right, n: right.T,
    "complement": lambda right, n: 1 - right,
    "percent_for_share": lambda right, n: 100 * right,
    "likelihood_for_log": lambda right, n: np.exp(right) if np.all(right <= 0) else None,
    "reciprocal": lambda right, n: 1 / right,
}
_ERRORS = {"NotImplementedError": "not_attempted", "OverflowError": "overflow"}


def diagnose(failures: Sequence[Failure], passed: Sequence[Case] = ()) -> Mistake | None:
    """The mistake that explains every failure, and would have passed the cases that passed.

    Its hint tells nothing of the cases, so it is safe to show after hidden tests too.
    """
    first = failures[0]
    if isinstance(first.got, Exception):
        return _without_result(first)
    if first.got is None:
        return look_up("missing_return")
    results = [failure for failure in failures if not isinstance(failure.got, Exception)]
    with np.errstate(all="ignore"):
        found = next(_explanations(results, passed), first.case.otherwise)
    return look_up(found) if found else None


def _without_result(failure: Failure) -> Mistake:
    error = failure.got
    if isinstance(error, Missing):
        return look_up("not_attempted")
    if isinstance(error, NotAFunction):
        return look_up("not_a_function")
    if isinstance(error, Misshapen):
        return look_up("wrong_shape")
    if isinstance(error, WorkHandedOver):
        return look_up("handed_over")
    if isinstance(error, AnswerStopped):
        return _extended("stopped", str(error))
    assert isinstance(error, AnswerRaised)
    if error.kind in _ERRORS:
        return look_up(_ERRORS[error.kind])
    if failure.case.otherwise:
        return look_up(failure.case.otherwise)
    # A student's own exception class could carry the hidden inputs out in its name.
    if hasattr(builtins, error.kind) or error.kind == "LinAlgError":
        return _extended("raises_error", _("The error is {kind}.").format(kind=error.kind))
    return look_up("raises_error")


def _extended(mistake_id: str, sentence: str) -> Mistake:
    mistake = look_up(mistake_id)
    return dataclasses.replace(mistake, hint=f"{mistake.hint} {sentence}")


def _explanations(failures: Sequence[Failure], passed: Sequence[Case]) -> Iterator[str | Mistake]:
    """From the most telling to the least, and lazily: most answers need only the first."""
    for mistake in failures[0].case.mistakes:
        explains = all(_gives(mistake, failure.case, failure.got) for failure in failures)
        known = (case for case in passed if mistake in case.mistakes)
        if explains and all(_gives(mistake, case, case.value_of(case.expect)) for case in known):
            yield mistake
    yield from _general_explanations(failures)


def _general_explanations(failures: Sequence[Failure]) -> Iterator[str | Mistake]:
    pairs = [(numbers(aligned(f.got, f.expected)), numbers(f.expected)) for f in failures]
    arrays = [(got, right) for got, right in pairs if got is not None and right is not None]
    if len(arrays) < len(pairs):
        if pairs[0][0] is None and pairs[0][1] is not None:
            yield "not_numbers"
        return

    def everywhere(test: Callable[[np.ndarray, np.ndarray, Failure], bool]) -> bool:
        return all(test(*pair, failure) for pair, failure in zip(arrays, failures, strict=True))

    for name, slip in _SLIPS.items():
        slipped = (slip(right, _rows(f)) for (got, right), f in zip(arrays, failures, strict=True))
        if all(map(_same, (got for got, right in arrays), slipped, failures)):
            yield name
    if everywhere(lambda got, right, f: got.ndim > right.ndim and _same(got.sum(0), right, f)):
        yield "not_summed"
    got, right = arrays[0]
    # Plain zeros, ones and infinities repeat for other reasons, such as rounding in the tails.
    telling = np.isfinite(got).all() and (got != got.round()).any()
    constant = everywhere(lambda other, right, f: np.array_equal(other, got))
    if telling and constant and not everywhere(lambda got, other, f: _same(other, right, f)):
        yield "ignores_inputs"
    if not same_shape(got, right):
        yield "wrong_shape"
    if any(np.isfinite(right).all() and not np.isfinite(got).all() for got, right in arrays):
        yield failures[0].case.otherwise or "not_finite"


def _gives(mistake: str | Mistake, case: Case, result: Any) -> bool:
    results = result.options if isinstance(result, Either) else [result]
    try:
        made = case.value_of(case.mistakes[mistake])
        return any(matches(each, made, case.tolerance) for each in results)
    except Exception:  # a mistaken formula need not work on every input
        return False


def _same(got: Any, wanted: Any, failure: Failure) -> bool:
    return matches(got, wanted, failure.case.tolerance)


def _rows(failure: Failure) -> int:
    shapes = (getattr(part, "shape", ()) for part in failure.case.arguments or ())
    return max((shape[0] for shape in shapes if shape), default=1)
