"""Looking for a user's words in a column of text."""

from typing import Any

from sqlalchemy import ColumnElement, Text, literal
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement


class _Folded(FunctionElement[str]):
    type = Text()
    inherit_cache = True


@compiles(_Folded)
def _lowered(element: _Folded, compiler: SQLCompiler, **options: Any) -> str:
    return f"lower({compiler.process(element.clauses, **options)})"


@compiles(_Folded, "sqlite")
def _as_it_is(element: _Folded, compiler: SQLCompiler, **options: Any) -> str:
    """SQLite's LIKE already ignores all the case that its lower() would, without copying every value."""
    return compiler.process(element.clauses, **options)


def holds(column: ColumnElement[str], text: str) -> ColumnElement[bool]:
    """Whether the text stands anywhere in the column, in any case. `%` and `_` stand for themselves."""
    escaped = text.replace("/", "//").replace("%", "/%").replace("_", "/_")
    return _Folded(column).like(_Folded(literal(f"%{escaped}%")), escape="/")
