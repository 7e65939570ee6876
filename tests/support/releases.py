"""Stands in for a later release, by shipping one more migration."""

import shutil

from dissensus.resources import shipped
from dissensus.store import migrating

MIGRATION = """
import sqlalchemy as sa
from alembic import op

revision, down_revision = "9999", {previous!r}


def upgrade():
    # Changing a constraint makes SQLite rebuild the table.
    with op.batch_alter_table("annotator", table_kwargs={{"sqlite_autoincrement": True}}) as table:
        table.add_column(sa.Column("shoe_size", sa.Integer))
        table.alter_column("source", nullable=True)
    op.execute("UPDATE annotator SET shoe_size = 42")
"""


def next_release(folder, monkeypatch):
    migrations = shutil.copytree(shipped("migrations"), folder / "migrations")
    (migrations / "versions" / "9999_next.py").write_text(MIGRATION.format(previous=migrating.known_revisions()[0]))
    monkeypatch.setattr(migrating, "shipped", lambda _: migrations)
