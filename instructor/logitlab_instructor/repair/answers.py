"""Find the cells that hold each answer, by what they define."""

import re
from collections.abc import Sequence

from ..master import Master, MasterCell
from ..names import names_in, statements_in
from .matching import Match, squeezed

_STILL_A_STUB = re.compile(r"^    raise NotImplementedError", re.MULTILINE)


def is_code(match: Match) -> bool:
    """An answer cell that was switched to Markdown by a stray key still holds code."""
    if match.origin is not None and match.origin.role in ("answer", "written"):
        return match.origin.role == "answer"
    return match.cell.kind == "code"


def really_defined(source: str, slot: MasterCell, wanted: frozenset[str]) -> set[str]:
    """The wanted names that this code gives something other than their stub."""
    if not names_in(source).binds & wanted:
        return set()
    own = [
        statement
        for statement in statements_in(source)
        if statement not in statements_in(slot.released)
        and ("return " in statement or not _STILL_A_STUB.search(statement))
    ]
    return {name for statement in own for name in names_in(statement).binds & wanted}


def code_candidates(master: Master, slot: MasterCell, own: Sequence[Match]) -> list[Match]:
    """The cells that could be this answer, likeliest first, without exact repeats.

    The answer's own cell comes first, then cells near the task, then the others. Of equals the
    later one wins, as it would in the student's kernel.
    """
    position = master.cells.index(slot)
    wanted = master.wanted[slot.id]
    found = [m for m in reversed(own) if is_code(m) and really_defined(m.cell.source, slot, wanted)]
    found.sort(key=lambda m: (m.origin is not slot, m.area not in (position - 1, position)))
    distinct: dict[tuple[str, ...], Match] = {}
    for match in found:
        distinct.setdefault(statements_in(match.cell.source), match)
    return list(distinct.values())


def code_answer(
    master: Master, slot: MasterCell, candidates: Sequence[Match], own: Sequence[Match]
) -> list[Match]:
    """The likeliest cell for each wanted name; failing that, whatever is in the answer's cell."""
    chosen, missing = [], set(master.wanted[slot.id])
    for match in candidates:
        if defined := really_defined(match.cell.source, slot, frozenset(missing)):
            chosen.append(match)
            missing -= defined
    chosen = chosen or [match for match in own if match.origin is slot][-1:]
    return [match for match in own if match in chosen]


def written_answer(master: Master, slot: MasterCell, own: Sequence[Match]) -> list[Match]:
    """The answer's own cells, and any text that the student put just above or below them."""
    position = master.cells.index(slot)
    inside = [match for match in own if match.origin is slot]
    near = [
        match
        for match in own
        if match.area in (position - 1, position) and match.cell.kind != "code"
    ]
    found = {squeezed(match.cell.source): match for match in own if match in inside + near}
    return list(found.values())
