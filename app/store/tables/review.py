"""What is derived from the answers, and what the lead decides about them."""

from sqlalchemy import Column, Double, Integer, Table, Text

from .columns import metadata, serial

# The latest analysis.
report = Table(
    "report",
    metadata,
    serial(),
    Column("data_version", Integer, nullable=False),
    Column("created_at", Double, nullable=False),
    Column("body", Text, nullable=False),
    sqlite_autoincrement=True,
)
