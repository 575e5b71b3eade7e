"""CSV in which text stays text."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

# A Polish Excel starts a new cell at a semicolon, whatever the quotes say.
_FORMULA = re.compile(r"(^|[;\t\r\n])(?=[ \xa0\"]*(?:[=+@]|-(?!$)))")


def inert(text: str) -> str:
    """The text with an apostrophe before whatever a spreadsheet would take for a formula."""
    return _FORMULA.sub(r"\1'", text)


def number(value: float, decimals: int = 6) -> str:
    """With a dot, and with no exponent or trailing zeros."""
    return f"{value:.{decimals}f}".rstrip("0").rstrip(".")


def cell(value: object) -> str:
    if isinstance(value, float | int):
        return number(value)
    return "" if value is None else inert(str(value))


def as_csv(rows: Iterable[Sequence[str]], encoding: str = "utf-8") -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode(encoding, errors="replace")
