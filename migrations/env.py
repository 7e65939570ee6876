"""Alembic's entry point. `dissensus.store.migrating` hands it a connection that is already in a transaction."""

from typing import Any, Literal

from alembic import context

from dissensus.store.tables import metadata
from dissensus.store.tables.columns import Json


def render_item(kind: str, value: Any, _context: Any) -> str | Literal[False]:
    """Keeps a drafted migration free of the product's own types, and of spellings that only SQLite accepts."""
    if kind == "type" and isinstance(value, Json):
        return "sa.Text()"
    if kind == "server_default" and str(getattr(value, "arg", "")) == "false":
        return "sa.false()"
    return False


context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=metadata,
    render_as_batch=True,
    render_item=render_item,
)
context.run_migrations()
