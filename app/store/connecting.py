"""What the two kinds of database share: their URLs, pools of connections, and the ways in which they fail."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from sqlalchemy import URL, Connection, Engine, create_engine, exc, make_url

from ..problems import Unavailable, UserError
from .prepared import on_driver


class Busy(Unavailable):
    """Another writer kept the lock for too long."""


class Unwritable(Unavailable):
    """The database's disk is full, read-only or failing."""


class Damaged(Unavailable, UserError):
    """The file is no whole database. A server answers 503, and a command says what to do."""


def supported(text: str | URL) -> URL:
    forms = "Write sqlite:///FILE or postgresql://USER:PASSWORD@HOST/NAME."
    try:
        url = make_url(text)
    except (exc.ArgumentError, ValueError):
        raise UserError(f"The database URL cannot be read. {forms}") from None
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() != "sqlite" or url.database in (None, "", ":memory:"):
        raise UserError(f"The database '{url.set(query={})}' is not supported. {forms}")
    if sqlite3.sqlite_version_info < (3, 35):  # for RETURNING
        raise UserError(f"This Python has SQLite {sqlite3.sqlite_version}. Use one with 3.35 or later, or PostgreSQL.")
    return url


def pool(url: URL, patience: int, *, kept: int, more: int = 0, **options: Any) -> Engine:
    """Beyond the connections that are `kept` it opens `more`; -1 is no limit."""
    return create_engine(
        url,
        pool_size=kept,
        max_overflow=more,
        pool_timeout=patience,
        pool_use_lifo=True,
        hide_parameters=True,
        **options,
    )


@contextmanager
def connected(engine: Engine, fault: Callable[[BaseException | None], Exception | None]) -> Iterator[Connection]:
    with faults(fault), engine.connect() as connection:
        yield connection


@contextmanager
def faults(fault: Callable[[BaseException | None], Exception | None]) -> Iterator[None]:
    """`fault` gives what to raise for an error of the driver, if it is one that it knows."""
    try:
        yield
    except exc.DBAPIError as error:
        if known := fault(error.orig):
            raise known from error
        if isinstance(error, exc.OperationalError | exc.InterfaceError):
            raise Unavailable(first_line(error.orig)) from error
        raise
    except exc.TimeoutError as error:
        raise Unavailable("every connection is in use") from error


def begin(connection: Connection, script: str) -> None:
    """Our connections begin no transaction by themselves."""
    connection.begin()
    with on_driver(connection, script) as cursor:
        cursor.execute(script)


def first_line(error: BaseException | None) -> str:
    return str(error).strip().partition("\n")[0]
