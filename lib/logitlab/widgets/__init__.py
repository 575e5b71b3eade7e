"""The lectures' widgets, one module a topic: `lib.widgets.lpm.prediction(...)`."""

from types import ModuleType

from logitlab.plots import load_topic


def __getattr__(topic: str) -> ModuleType:
    return load_topic(__name__, topic)
