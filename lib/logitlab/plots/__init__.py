"""The lectures' figures, one module a topic: `lib.plots.lpm.line(...)`."""

from importlib import import_module
from importlib.util import find_spec
from types import ModuleType


def load_topic(package: str, topic: str) -> ModuleType:
    """Import a topic's module when it is first used, since matplotlib is slow to load."""
    if find_spec(f"{package}.{topic}") is None:
        raise AttributeError(f"module {package!r} has no attribute {topic!r}")
    return import_module(f"{package}.{topic}")


def __getattr__(topic: str) -> ModuleType:
    return load_topic(__name__, topic)
