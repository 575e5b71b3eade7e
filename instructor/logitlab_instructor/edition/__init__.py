"""The course in a chosen language: English originals, gettext catalogues, a teacher's copy."""

from .folder import init_course
from .notebooks import language_of

__all__ = ["init_course", "language_of"]
