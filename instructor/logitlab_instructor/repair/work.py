"""Separate what a student wrote from what they were given, and name every repair."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from logitlab.language import _

from ..intake.submission import Cell
from ..master import Master, MasterCell
from ..names import names_in, statements_in
from ..notes import Note
from .answers import code_answer, code_candidates, is_code, written_answer
from .matching import Match, match_cells


@dataclass(frozen=True)
class Work:
    own: Sequence[Match]  # every cell that holds something of the student's, in their order
    answers: Mapping[str, Sequence[Match]]  # by the master's cell id; empty where left blank
    rivals: Mapping[str, Sequence[Match]]  # other versions of an answer
    notes: Sequence[Note]

    def preferring(self, slot: str, rival: Match) -> "Work":
        return replace(self, answers={**self.answers, slot: [rival]})

    def text_of(self, slots: Iterable[str]) -> str:
        matches = dict.fromkeys(match for slot in slots for match in self.answers[slot])
        return "\n\n".join(match.cell.source for match in matches)

    @property
    def extras(self) -> list[Match]:
        used = {match for matches in self.answers.values() for match in matches}
        return [match for match in self.own if match not in used]


def find_work(master: Master, cells: Sequence[Cell]) -> Work:
    matches = match_cells(master, cells)
    own = [found for match in matches if (found := _own_part(match))]
    answers, rivals = {}, {}
    for slot in master.cells:
        if slot.role == "answer":
            candidates = code_candidates(master, slot, own)
            answers[slot.id] = code_answer(master, slot, candidates, own)
            rivals[slot.id] = [match for match in candidates if match not in answers[slot.id]]
        elif slot.role == "written":
            answers[slot.id] = written_answer(master, slot, own)
    notes = [*_damage_notes(master, matches), *_answer_notes(master, matches, answers, rivals)]
    return Work(own, answers, rivals, notes)


def _own_part(match: Match) -> Match | None:
    """The cell, unless it adds nothing to what the student was given."""
    cell, origin = match.cell, match.origin
    if match.untouched or not cell.source.strip():
        return None
    if origin is None or origin.role == "written":
        return match
    if origin.role == "answer":
        same_code = statements_in(cell.source) == statements_in(origin.released)
        return None if same_code and statements_in(cell.source) else match
    if not is_code(match):
        given = set(origin.released.splitlines())
        added = [line for line in cell.source.splitlines() if line.strip() and line not in given]
        return replace(match, cell=replace(cell, source="\n".join(added))) if added else None
    # An import, a helper or even an answer, typed into a cell that was meant to be locked.
    adds_names = names_in(cell.source).binds - names_in(origin.released).binds
    return match if adds_names else None


def _listed(cells: Iterable[MasterCell]) -> str:
    return ", ".join(dict.fromkeys(cell.id for cell in cells))


def _lost_ids(matches: Sequence[Match]) -> bool:
    return not any(match.origin and not match.by_content for match in matches)


def _damage_notes(master: Master, matches: Sequence[Match]) -> Iterable[Note]:
    if _lost_ids(matches):
        yield Note(_("The cells had lost their ids, so they were recognised by their content."))
        return
    known = [(match, match.origin) for match in matches if match.origin]
    counts = Counter(origin.id for match, origin in known)
    locked = [cell for cell in master.cells if cell.role in ("given", "test")]
    repeated = [cell for cell in master.cells if counts[cell.id] > 1 and cell.role != "text"]
    deleted = [cell for cell in locked if not counts[cell.id]]
    edited = [origin for match, origin in known if origin in locked and not match.untouched]
    order = [match.area for match, origin in known if counts[origin.id] == 1]
    foreign = [m.cell.grade_id for m in matches if m.cell.grade_id and m.origin is None]
    if repeated:
        yield Note(_("These cells were there twice: {cells}.").format(cells=_listed(repeated)))
    # A teacher who adds or fixes a test causes the next two as well, so students are spared them.
    if deleted:
        text = _("These cells were missing and were put back: {cells}.")
        yield Note(text.format(cells=_listed(deleted)), private=True)
    if edited:
        text = _("These cells differed from the assignment's and were restored: {cells}.")
        yield Note(text.format(cells=_listed(edited)), private=True)
    if order != sorted(order):
        yield Note(_("Some cells had been moved, and were put back in order."))
    if foreign:
        yield Note(_("A cell that is not part of this assignment was treated as a scratch cell."))


def _answer_notes(
    master: Master,
    matches: Sequence[Match],
    answers: Mapping[str, Sequence[Match]],
    rivals: Mapping[str, Sequence[Match]],
) -> Iterable[Note]:
    slots = [cell for cell in master.cells if cell.id in answers]
    elsewhere = [s for s in slots if any(match.origin is not s for match in answers[s.id])]
    if elsewhere and not _lost_ids(matches):
        text = _("These answers were found outside their own cells: {cells}.")
        yield Note(text.format(cells=_listed(elsewhere)))
    if doubled := [slot for slot in slots if rivals.get(slot.id)]:
        text = _("More than one cell defines these answers: {cells}.")
        yield Note(text.format(cells=_listed(doubled)))
