"""Drafts the migration for a change to the tables: python migrations/draft.py "Add a column for ..." """

import sys

from alembic import command
from sqlalchemy import create_engine

from dissensus.store.migrating import alembic_config, known_revisions

if __name__ == "__main__":
    with create_engine("sqlite://").begin() as connection:
        config = alembic_config(connection)
        command.upgrade(config, "head")
        command.revision(config, sys.argv[1], autogenerate=True, rev_id=f"{len(known_revisions()) + 1:04}")
