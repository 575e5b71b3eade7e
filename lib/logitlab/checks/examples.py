"""Visible checks: small examples that answer at once, earn nothing and never raise."""

import inspect
import sys
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..language import _
from .calling import AnswerRaised, WorkHandedOver
from .catalogue import Mistake, confirm_known, mistake_name
from .comparing import numbers
from .diagnosis import diagnose
from .showing import LONGEST, shown
from .trial import LIBRARIES, Answer, ArgumentChanged, Case, Failure, Mistakes, being_graded

_WIDTH = 82  # what nbgrader's Validate shows of a line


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
        print(name.ljust(width), trouble or _("Passes"), sep="  ")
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
    for each in examples:
        if failure := answer.side_effect(each.case):
            return each, failure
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
    if isinstance(failure.got, ArgumentChanged):
        opening = f"{name}: {hint}"
    rows = list(_evidence(failed, failure, 9 if mistake and mistake.id == "imprecise" else 5))
    indent = max(len(label) for label, text in rows) + 4
    lines = textwrap.wrap(opening, _WIDTH, break_on_hyphens=False)
    for label, text in rows:
        lines.append(f"  {label}:".ljust(indent) + text.replace("\n", "\n" + " " * indent))
    return "\n".join(lines)


def _evidence(failed: Example, failure: Failure, digits: int) -> Iterator[tuple[str, str]]:
    got = failure.got
    if isinstance(got, WorkHandedOver):
        yield _("It uses"), got.module.replace(":", ".")
        return
    if isinstance(got, ArgumentChanged):
        name, before = failed.names[got.position], failure.case.fresh_arguments()[got.position]
        yield _("{name} before the call").format(name=name), shown(before)
        yield _("{name} after the call").format(name=name), shown(got.after)
        return
    yield from zip(failed.names, map(shown, failure.case.arguments or ()), strict=True)
    yield _("Expected"), shown(failure.expected, digits)
    if isinstance(got, AnswerRaised):
        yield _("Error"), textwrap.shorten(f"{got.kind}: {got.detail}", LONGEST)
        if got.line:
            yield _("In the line"), got.line
    elif not isinstance(got, Exception):
        yield _("Yours"), shown(got, digits)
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
