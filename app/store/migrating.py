"""Brings a database's tables up to date with Alembic."""

import secrets
import sqlite3
import time
from contextlib import closing
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, func, select

from ..problems import Problem, UserError
from ..resources import shipped
from .database import PATIENCE, Database
from .tables.core import study

_LOCK_ID = 0xD155E


def alembic_config(connection: Connection | None = None) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(shipped("migrations")).replace("%", "%%"))
    return config


def revision_of(connection: Connection) -> str | None:
    return MigrationContext.configure(connection).get_current_revision()


def known_revisions() -> list[str]:
    """Newest first."""
    return [script.revision for script in ScriptDirectory.from_config(alembic_config()).walk_revisions()]


def migrate(database: Database) -> None:
    """Safe to call from several processes at once. A database from a later release is refused untouched."""
    if database.file:
        _prepare_file(database.file)
    known = known_revisions()
    with database.reading() as connection:
        found = revision_of(connection)
    if found == known[0]:
        return
    if found is not None and found not in known:
        raise UserError(f"The database {database.url} was written by a newer Dissensus. Upgrade this one to open it.")
    with database.writing() as connection:
        if not database.is_sqlite:
            connection.execute(select(func.pg_advisory_xact_lock(_LOCK_ID)))
        command.upgrade(alembic_config(connection), "head")
        if connection.scalar(select(study.c.id)) is None:
            row = {"id": 1, "round": 1, "token": secrets.token_hex(4), "admin_key": secrets.token_urlsafe(32)}
            connection.execute(study.insert(), row)


def _prepare_file(file: Path) -> None:
    """Create the file, readable by its owner alone, in write-ahead mode so that readers block no writer."""
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        if not file.exists():
            file.touch(mode=0o600)
        with closing(sqlite3.connect(file, timeout=PATIENCE)) as connection:
            _enter_wal_mode(connection)
    except (OSError, sqlite3.Error) as error:
        mend = "Check that it is a Dissensus database, in a folder that you may write to."
        raise UserError(Problem(f"Cannot open the database: {error}. {mend}", file)) from None


def _enter_wal_mode(connection: sqlite3.Connection) -> None:
    # SQLite does not wait its turn for this one statement, and processes that start together all run it.
    deadline = time.monotonic() + PATIENCE
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.05)
