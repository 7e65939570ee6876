"""Statements that run for every answer or item, on the driver directly.

SQLAlchemy takes several times longer to run a small statement than the database does, and an answer is some twenty of
them. So these are still written in SQLAlchemy, but compiled once.
"""

from collections import namedtuple
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import Any, cast

from sqlalchemy import BindParameter, Connection, Dialect, Row, SelectBase, UpdateBase, exc
from sqlalchemy.sql.compiler import SQLCompiler

Record = Row[*tuple[Any, ...]]
Statement = SelectBase | UpdateBase
Parameters = Mapping[str, Any]

PIPELINE = "pipeline"
"""The key in a connection's `info` of its `postgres_pipeline.Pipeline`, if it has one."""


class Prepared:
    """A statement with no `IN` list. As usual, an insert or update sets the columns that its parameters name."""

    def __init__(self, statement: Statement) -> None:
        self._statement = statement
        self._compiled: dict[tuple[str, ...], _Compiled] = {}

    def run(self, connection: Connection, *each: Parameters) -> list[Record]:
        """Run it once for each set of parameters. Only a single run returns rows.

        In a pipeline, one that has no columns to return is sent with the next that has, or with the commit. If it
        fails, that is where its error is raised.
        """
        compiled, info = self._compiled_for(connection.dialect, each[0]), connection.info
        has_rows = compiled.has_columns and len(each) == 1
        try:
            if pipeline := info.get(PIPELINE):
                for parameters in each:
                    source = pipeline.add(compiled.numbered_sql, compiled.values(parameters))
                if has_rows or pipeline.is_full:
                    pipeline.send()
            elif len(each) == 1:
                source = _cursor(connection, info, compiled.sql)
                source.execute(compiled.sql, compiled.arguments(each[0]))
            else:
                _cursor(connection, info, compiled.sql).executemany(compiled.sql, list(map(compiled.arguments, each)))
            return compiled.rows(source) if has_rows else []
        except connection.dialect.loaded_dbapi.Error as error:
            raise translated(connection, compiled.sql, error) from error

    def start(self, connection: Connection, parameters: Parameters) -> Callable[[], list[Record]]:
        """A query whose rows are needed only after the next one's, so that in a pipeline the two go together."""
        if (pipeline := connection.info.get(PIPELINE)) is None:
            return self.run(connection, parameters).copy
        compiled = self._compiled_for(connection.dialect, parameters)
        try:
            request = pipeline.add(compiled.numbered_sql, compiled.values(parameters))
        except connection.dialect.loaded_dbapi.Error as error:
            raise translated(connection, compiled.sql, error) from error

        def rows() -> list[Record]:
            if not request.is_sent:
                send_waiting(connection)
            return compiled.rows(request)

        return rows

    def _compiled_for(self, dialect: Dialect, parameters: Parameters) -> "_Compiled":
        key = (dialect.name, *parameters)
        if key not in self._compiled:
            self._compiled[key] = _Compiled(self._statement, dialect, list(parameters))
        return self._compiled[key]


@contextmanager
def on_driver(connection: Connection, sql: str) -> Iterator[Any]:
    """The driver's own cursor, with its errors treated as SQLAlchemy would treat them."""
    send_waiting(connection)
    try:
        yield _cursor(connection, connection.info, sql)
    except connection.dialect.loaded_dbapi.Error as error:
        raise translated(connection, sql, error) from error


def send_waiting(connection: Connection) -> None:
    """Call before a statement that does not go through the connection's pipeline, so that it keeps its turn."""
    if pipeline := connection.info.get(PIPELINE):
        try:
            pipeline.send()
        except connection.dialect.loaded_dbapi.Error as error:
            raise translated(connection, None, error) from error


def translated(connection: Connection, sql: str | None, error: Any) -> Exception:
    """What SQLAlchemy would raise for an error of the driver. A connection that is lost leaves its pool."""
    dialect = connection.dialect
    if dialect.is_disconnect(error, connection.connection, None):
        connection.invalidate()
    return cast(Exception, exc.DBAPIError.instance(sql, None, error, dialect.loaded_dbapi.Error, dialect=dialect))


def _cursor(connection: Connection, info: dict[Any, Any], sql: str) -> Any:
    if sql not in info:  # a cursor that meets the same statement again has less to work out
        info[sql] = connection.connection.cursor()
    return info[sql]


def _compile(statement: Statement, dialect: Dialect, names: list[str]) -> SQLCompiler:
    """Constants go into the text. With a parameter for a LIMIT, PostgreSQL would plan the query afresh each time."""

    class Inlining(dialect.statement_compiler):  # type: ignore[name-defined, misc]
        def visit_bindparam(self, bind: BindParameter[Any], **options: Any) -> Any:
            return super().visit_bindparam(bind, **options | {"literal_binds": not bind.required})

    return Inlining(dialect, statement, column_keys=names)


class _Compiled:
    """The statement for one kind of database and one set of parameter names."""

    def __init__(self, statement: Statement, dialect: Dialect, names: list[str]) -> None:
        compiled = _compile(statement, dialect, names)
        binds = {name: bind for bind, name in compiled.bind_names.items()}
        self.sql, self._dialect = compiled.string, dialect
        self._names = list(binds) if compiled.positiontup is None else compiled.positiontup
        writers = (binds[name].type.dialect_impl(dialect).bind_processor(dialect) for name in self._names)
        self._writers = [(at, write) for at, write in enumerate(writers) if write]
        self._is_positional = compiled.positional
        self._types = [column.type.dialect_impl(dialect) for column in statement.exported_columns]
        self.has_columns = bool(self._types)
        self._read: Callable[[Sequence[Any]], Record] | None = None

    @cached_property
    def numbered_sql(self) -> str:
        """As PostgreSQL itself takes it, with `$1` for the first of the `values`."""
        return self.sql % {name: f"${number}" for number, name in enumerate(self._names, 1)}

    def values(self, parameters: Parameters) -> list[Any]:
        values = [parameters[name] for name in self._names]
        for at, write in self._writers:
            values[at] = write(values[at])
        return values

    def arguments(self, parameters: Parameters) -> dict[str, Any] | list[Any]:
        """As the driver takes them."""
        values = self.values(parameters)
        return values if self._is_positional else dict(zip(self._names, values, strict=True))

    def rows(self, cursor: Any) -> list[Record]:
        self._read = self._read or self._reader(cursor.description)
        return list(map(self._read, cursor.fetchall()))

    def _reader(self, columns: Sequence[Sequence[Any]]) -> Callable[[Sequence[Any]], Record]:
        """Makes named tuples, which pass for SQLAlchemy's rows."""
        record = cast(Any, namedtuple)("Record", [column[0] for column in columns], rename=True)
        of_each = (kind.result_processor(self._dialect, columns[at][1]) for at, kind in enumerate(self._types))
        readers = [(at, convert) for at, convert in enumerate(of_each) if convert]

        def read(row: Sequence[Any]) -> Any:
            cells = list(row)
            for at, convert in readers:
                if cells[at] is not None:
                    cells[at] = convert(cells[at])
            return record._make(cells)

        return read
