"""A migrated database to copy, since migrating takes longer than most tests."""

import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from sqlalchemy import event, inspect

from dissensus.store import migrating
from dissensus.store.database import Database
from dissensus.store.migrating import migrate, upgrade

_copies = {}


def prepare(database):
    """Give an empty database its tables. One that has any is left alone."""
    with closing(database):
        if not database.is_sqlite:
            _prepare_postgres(database)
        elif not database.file.exists():
            _prepare_sqlite(database.file)


def _prepare_sqlite(file):
    if "file" not in _copies:
        with TemporaryDirectory() as folder:
            with closing(Database(f"sqlite:///{folder}/blank.db")) as blank:
                migrate(blank)
            _copies["file"] = Path(folder, "blank.db").read_bytes()
    file.parent.mkdir(parents=True, exist_ok=True)
    file.touch(mode=0o600)
    file.write_bytes(_copies["file"])
    with closing(sqlite3.connect(file)) as connection, connection:
        connection.execute("UPDATE study SET token = hex(randomblob(4)), seed = hex(randomblob(16))")


def replaying_migrations():
    """Within it, an empty SQLite database that a command migrates gets the tables that the first such run built."""
    return patch.object(migrating, "upgrade", _upgrade_or_replay)


def _upgrade_or_replay(connection, revision="head"):
    run = connection.exec_driver_sql
    if connection.dialect.name != "sqlite" or run("SELECT count(*) FROM sqlite_master").scalar():
        upgrade(connection, revision)
    elif (key := (migrating.shipped("migrations"), revision)) in _copies:
        for statement in _copies[key]:
            run(statement)
    else:
        upgrade(connection, revision)
        dump = connection.connection.driver_connection.iterdump()
        _copies[key] = [statement for statement in dump if statement not in ("BEGIN TRANSACTION;", "COMMIT;")]


def _prepare_postgres(database):
    """Replays the statements that the first migration of the run sent."""
    with database.restructuring() as connection:
        if inspect(connection).has_table("alembic_version"):
            return
        if "script" in _copies:
            connection.exec_driver_sql(_copies["script"])
        else:
            sent = []
            event.listen(connection, "before_cursor_execute", lambda _, cursor, sql, *more: sent.append(sql))
            upgrade(connection)
            _copies["script"] = ";".join(sql for sql in sent if not sql.lstrip().startswith("SELECT"))
        row = "(id, round, token, seed) VALUES (1, 1, left(md5(random()::text), 8), md5(random()::text))"
        connection.exec_driver_sql(f"INSERT INTO study {row}")
