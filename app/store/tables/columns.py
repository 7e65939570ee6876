"""What the tables are built from."""

import json
from typing import Any

from sqlalchemy import Boolean, Column, Dialect, ForeignKey, Integer, MetaData, Text, TypeDecorator, false

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    }
)

to_json = json.JSONEncoder(ensure_ascii=False, allow_nan=False, separators=(",", ":")).encode


class Json(TypeDecorator[Any]):
    """JSON kept as text, so that key order and equality are the same on both databases. None is NULL."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: Any, dialect: Dialect) -> str | None:
        return None if value is None else to_json(value)

    def process_result_value(self, value: str | None, dialect: Dialect) -> Any:
        return None if value is None else json.loads(value)


def serial() -> Column[int]:
    return Column("id", Integer, primary_key=True)


def flag(name: str) -> Column[bool]:
    return Column(name, Boolean, nullable=False, server_default=false())


def counter(name: str) -> Column[int]:
    return Column(name, Integer, nullable=False, server_default="0")


def belongs_to(table: str, *, primary_key: bool = False, nullable: bool = False) -> Column[int]:
    """A row that goes when its owner goes."""
    key = ForeignKey(f"{table}.id", ondelete="CASCADE")
    return Column(f"{table}_id", Integer, key, primary_key=primary_key, nullable=nullable, autoincrement=False)
