"""Visible checks: small examples that answer at once, earn nothing and never raise."""

import inspect
import sys
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ..language import _
from .calling import AnswerRaised, WorkHandedOver
from .catalogue import Mistake, confirm_known, mistake_name
from .comparing import Condition, Either, numbers
from .diagnosis import diagnose
from .trial import LIBRARIES, Answer, Case, Failure, Mistakes, being_graded

_WIDTH = 82  # what nbgrader's Validate shows of a line
_LONGEST = 300  # characters of one value in a message


@dataclass(frozen=True)
class Example:
    names: tuple[str, ...]
    case: Case


# The checks that have run in this kernel, so that `summary` can run them again.
_seen: dict[str, tuple[Answer, Sequence[Example]]] = {}


def example(
    *,
    gives: Any,
    mistakes: Mistakes | None = None,
    otherwise: str | Mistake = "",
    tolerance: float = 1e-3,
    **arguments: Any,
) -> Example:
    """A call and its result. The arguments are passed in order, and lists become arrays.

    `mistakes` maps a mistake's id to the result that it would give. `otherwise` is the mistake to
    name when the earlier examples pass and this one fails. A variable takes no arguments.
    """
    confirm_known(*(mistakes or {}), otherwise)
    values = tuple(np.array(part) if type(part) is list else part for part in arguments.values())
    return Example(
        tuple(arguments), Case(values or None, gives, tolerance, mistakes or {}, otherwise)
    )


def visible(
    name: str,
    *examples: Example,
    using: Mapping[str, Any] | None = None,
    forbid: Sequence[str] = LIBRARIES,
) -> None:
    """Try the notebook's answer `name` on the examples, and say how it did."""
    if not examples:
        raise ValueError(f"The check of '{name}' needs an example.")
    if being_graded():
        return
    _seen[name] = Answer(name, sys._getframe(1).f_globals, using or {}, forbid), examples
    if failed := _first_failure(name):
        # nbgrader's Validate counts anything on stderr as a failure.
        print(_explanation(name, *failed), file=sys.stderr)
    else:
        print(_("{name} passes the visible check.").format(name=name))


def passed(*names: str) -> bool:
    """Whether these answers and their helpers pass, so that a given cell can use them."""
    needed = dict.fromkeys(each for name in names for each in [*_helpers(name), name])
    waiting = [] if being_graded() else [name for name in needed if _trouble(name)]
    if waiting:
        print(_("This cell will run once these pass: {names}.").format(names=", ".join(waiting)))
    return not waiting


def summary(*names: str) -> None:
    """Run the visible checks of these answers again, and say where the student stands."""
    if being_graded():
        return
    names = tuple(dict.fromkeys([*names, *_seen]))
    troubles = {name: _trouble(name) for name in names}
    width = max(map(len, names), default=0)
    for name, trouble in troubles.items():
        print(f"{name:{width}}  {trouble or _('Passes')}")
    count = sum(not trouble for trouble in troubles.values())
    print()
    print(_("Visible checks passed: {passed} of {total}.").format(passed=count, total=len(names)))
    print(_("Your points come from hidden tests on other inputs, and from your written answers."))
    print(_("Before you hand in, restart the kernel, run all cells and save the notebook."))


def _trouble(name: str) -> str:
    if name not in _seen:
        return _("Not checked yet: run the cell below the answer")
    if not (failed := _first_failure(name)):
        return ""
    mistake = diagnose([failed[1]])
    return mistake_name(mistake.id) if mistake else _("Wrong result")


def _first_failure(name: str) -> tuple[Example, Failure] | None:
    answer, examples = _seen[name]
    for each in examples:
        if failures := answer.failures([each.case]):
            return each, failures[0]
    return None


def _explanation(name: str, failed: Example, failure: Failure) -> str:
    mistake = diagnose([failure])
    hint = mistake.hint if mistake else _("Work through this small example by hand.")
    if mistake and mistake.id == "not_attempted":
        return f"{name}: {hint}"
    own_helpers = (other for other in _helpers(name) if other not in _seen[name][0].using)
    if helpers := [other for other in own_helpers if _first_failure(other)]:
        advice = _("It calls {names}, whose own check fails too. Mend that first.")
        hint = advice.format(names=", ".join(helpers))
    opening = _("{name} is not right yet. {hint}").format(name=name, hint=hint)
    rows = list(_evidence(failed, failure))
    indent = max(len(label) for label, text in rows) + 4
    lines = textwrap.wrap(opening, _WIDTH, break_on_hyphens=False)
    for label, text in rows:
        lines.append(f"  {label}:".ljust(indent) + text.replace("\n", "\n" + " " * indent))
    return "\n".join(lines)


def _evidence(failed: Example, failure: Failure) -> Iterator[tuple[str, str]]:
    got = failure.got
    if isinstance(got, WorkHandedOver):
        yield _("It uses"), got.module.replace(":", ".")
        return
    yield from zip(failed.names, map(_shown, failure.case.arguments or ()), strict=True)
    yield _("Expected"), _shown(failure.expected)
    if isinstance(got, AnswerRaised):
        yield _("Error"), textwrap.shorten(f"{got.kind}: {got.detail}", _LONGEST)
        if got.line:
            yield _("In the line"), got.line
    elif not isinstance(got, Exception):
        yield _("Yours"), _shown(got)
        own, right = numbers(got), numbers(failure.expected)
        if own is not None and right is not None and own.shape != right.shape:
            yield (
                _("Shape"),
                _("{own} in place of {right}").format(own=own.shape, right=right.shape),
            )


def _helpers(name: str) -> list[str]:
    """The other answers that this one calls."""
    function = _seen[name][0].namespace.get(name) if name in _seen else None
    called = function.__code__.co_names if inspect.isfunction(function) else ()
    return [other for other in _seen if other in called and other != name]


def _shown(value: Any) -> str:
    if isinstance(value, Either):
        return _shown(value.options[0])
    if isinstance(value, Condition):
        return value.description
    if callable(value):
        return getattr(value, "__name__", type(value).__name__)
    if isinstance(value, tuple):
        return "(" + ", ".join(map(_shown, value)) + ")"
    if isinstance(value, pd.DataFrame | pd.Series):
        return value.to_string(max_rows=8)
    if (array := numbers(value)) is not None and not isinstance(value, bool | np.bool_):
        digits: Any = {"float_kind": "{:.5g}".format}
        return np.array2string(array, separator=", ", formatter=digits, threshold=40)
    return textwrap.shorten(repr(value), _LONGEST)
