"""The language of messages, labels and summaries."""

import gettext

_catalogue = gettext.NullTranslations()


def set_language(code: str) -> None:
    """Speak the language with this code, such as "en" or "pl", from now on."""
    global _catalogue
    _catalogue = gettext.translation("logitlab", languages=[code], fallback=True)


def _(message: str) -> str:
    """Translate a message."""
    return _catalogue.gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    """Translate a message whose form depends on a count."""
    return _catalogue.ngettext(singular, plural, count)


def N_(message: str) -> str:
    """Mark a constant for the catalogue; `_` translates it where it is shown."""
    return message
