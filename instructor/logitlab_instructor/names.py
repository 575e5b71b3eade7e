"""Which names a piece of notebook code binds and reads, found without running it."""

import ast
import re
import symtable
import warnings
from dataclasses import dataclass
from functools import lru_cache

from IPython.core.inputtransformer2 import TransformerManager

_TRANSFORMER = TransformerManager()
_DOES_NOT_PARSE = (SyntaxError, ValueError, RecursionError, MemoryError)
_MAGIC_THAT_RUNS_ITS_BODY = re.compile(r"\A\s*%%(time|capture|prun)\b.*")


@dataclass(frozen=True)
class Names:
    binds: frozenset[str] = frozenset()  # assigned, defined or imported at the top level
    reads: frozenset[str] = frozenset()  # global names used, inside functions too
    imports: frozenset[str] = frozenset()  # the part of `binds` made by `import`


def as_python(source: str) -> str:
    """A cell's source with magics and shell escapes turned into calls."""
    return _TRANSFORMER.transform_cell(source)


def words_in(source: str) -> set[str]:
    """Whatever could be a name, in strings and comments too."""
    return set(re.findall(r"[^\W\d]\w*", source))


@lru_cache(maxsize=1024)
def statements_in(source: str) -> tuple[str, ...]:
    """A cell's top-level statements, spelled one way: without comments, magics turned to calls."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return tuple(map(ast.unparse, ast.parse(_plain(source)).body))
    except _DOES_NOT_PARSE:
        return ()


@lru_cache(maxsize=4096)
def names_in(source: str) -> Names:
    """The names of a cell. Code that does not parse has none."""
    try:
        with warnings.catch_warnings(action="ignore"):
            module = symtable.symtable(_plain(source), "<cell>", "exec")
    except _DOES_NOT_PARSE:
        return Names()
    symbols = module.get_symbols()
    imports = frozenset(s.get_name() for s in symbols if s.is_imported())
    return Names(
        binds=imports | {s.get_name() for s in symbols if s.is_assigned()},
        reads=frozenset(_globals_read(module)),
        imports=imports,
    )


def _plain(source: str) -> str:
    # IPython's transformer costs more than a parse, and most cells have no magics.
    try:
        ast.parse(source)
    except SyntaxError:
        return as_python(_MAGIC_THAT_RUNS_ITS_BODY.sub("", source))
    return source


def _globals_read(scope: symtable.SymbolTable, top: bool = True) -> set[str]:
    found = {
        symbol.get_name()
        for symbol in scope.get_symbols()
        if symbol.is_referenced() and (top or symbol.is_global())
    }
    return found.union(*(_globals_read(inner, top=False) for inner in scope.get_children()))
