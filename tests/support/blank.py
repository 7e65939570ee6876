"""A migrated SQLite database to copy, since migrating takes longer than most tests."""

import sqlite3
from contextlib import closing
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from dissensus.store.database import Database
from dissensus.store.migrating import migrate, new_admin_key


@cache
def _content():
    with TemporaryDirectory() as folder:
        file = Path(folder, "blank.db")
        with closing(Database(f"sqlite:///{file}")) as database:
            migrate(database)
        return file.read_bytes()


def write_blank_database(file):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.touch(mode=0o600)
    file.write_bytes(_content())
    with closing(sqlite3.connect(file)) as connection, connection:
        connection.execute("UPDATE study SET token = hex(randomblob(4)), admin_key = ?", [new_admin_key()])
