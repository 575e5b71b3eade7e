"""Which names a piece of notebook code binds and reads, found without running it."""

import ast
import symtable
import warnings
from dataclasses import dataclass
from functools import lru_cache

from IPython.core.inputtransformer2 import TransformerManager

_TRANSFORMER = TransformerManager()


@dataclass(frozen=True)
class Names:
    binds: frozenset[str] = frozenset()  # assigned, defined or imported at the top level
    reads: frozenset[str] = frozenset()  # global names used, inside functions too
    functions: frozenset[str] = frozenset()  # the part of `binds` made by `def`
    imports: frozenset[str] = frozenset()  # the part of `binds` made by `import`


def as_python(source: str) -> str:
    """A cell's source with magics and shell escapes turned into calls."""
    return _TRANSFORMER.transform_cell(source)


@lru_cache(maxsize=4096)
def names_in(source: str) -> Names:
    """The names of a cell. Code that does not parse has none."""
    try:
        with warnings.catch_warnings(action="ignore"):
            module = symtable.symtable(_plain(source), "<cell>", "exec")
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return Names()
    symbols = module.get_symbols()
    imports = frozenset(s.get_name() for s in symbols if s.is_imported())
    return Names(
        binds=imports | {s.get_name() for s in symbols if s.is_assigned()},
        reads=frozenset(_globals_read(module)),
        functions=frozenset(s.get_name() for s in symbols if s.is_namespace()),
        imports=imports,
    )


def _plain(source: str) -> str:
    # IPython's transformer costs more than a parse, and most cells have no magics.
    try:
        ast.parse(source)
    except SyntaxError:
        return as_python(source)
    return source


def _globals_read(scope: symtable.SymbolTable, top: bool = True) -> set[str]:
    found = {
        symbol.get_name()
        for symbol in scope.get_symbols()
        if symbol.is_referenced() and (top or symbol.is_global())
    }
    return found.union(*(_globals_read(inner, top=False) for inner in scope.get_children()))
