"""The language of messages, labels and summaries."""

import gettext
import io
from functools import cache
from pathlib import Path

CATALOGUES = Path(__file__).parent / "locale"

_catalogue = gettext.NullTranslations()


def languages() -> list[str]:
    """The codes that `set_language` accepts."""
    return ["en", *sorted(path.stem for path in CATALOGUES.glob("*.po"))]


def set_language(code: str) -> None:
    """Speak the language with this code, such as "en" or "pl", from now on."""
    global _catalogue
    _catalogue = translations(code)


@cache
def translations(code: str) -> gettext.NullTranslations:
    """A language's catalogue, compiled in memory so that no compiled file can go stale."""
    if code == "en":
        return gettext.NullTranslations()
    if code not in languages():
        message = _("There is no language '{code}'. Choose one of: {known}.")
        raise ValueError(message.format(code=code, known=", ".join(languages())))
    from babel.messages import mofile, pofile  # slow to import, and English needs none of it

    compiled = io.BytesIO()
    with (CATALOGUES / f"{code}.po").open("rb") as file:
        mofile.write_mo(compiled, pofile.read_po(file))
    return gettext.GNUTranslations(io.BytesIO(compiled.getvalue()))


def _(message: str) -> str:
    """Translate a message."""
    return _catalogue.gettext(message) if message else ""  # gettext("") is the catalogue's header


def ngettext(singular: str, plural: str, count: int) -> str:
    """Translate a message whose form depends on a count."""
    return _catalogue.ngettext(singular, plural, count)


def N_(message: str) -> str:
    """Mark a constant for the catalogue; `_` translates it where it is shown."""
    return message
