import doctest
from pathlib import Path

import logitlab as lib

PAGE = Path(__file__).parents[2] / "docs" / "library.md"


def test_the_examples_print_what_the_page_shows():
    flags = doctest.NORMALIZE_WHITESPACE
    results = doctest.testfile(str(PAGE), False, optionflags=flags, encoding="utf-8")
    assert results.attempted and not results.failed


def test_every_public_name_is_on_the_page():
    text = PAGE.read_text(encoding="utf-8")
    assert [name for name in lib.__all__ if name not in text] == []
