"""Where the items come from."""

from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import BeforeValidator

from ..section import Mistake, Name, ProjectFile, Section


class DataFile(Section):
    path: ProjectFile
    """A JSON, JSONL, CSV, TSV, xlsx or Parquet file."""
    encoding: str | None = None
    """Its encoding, where that cannot be told from the file."""


def _with_path(entry: Any) -> Any:
    return {"path": entry} if isinstance(entry, str) else entry


class ItemProperties(Section):
    id_key: Name
    """The field with the item's id."""
    text_key: Name
    """The field to show."""


class DataKeys(Section):
    data_files: tuple[Annotated[DataFile, BeforeValidator(_with_path)], ...]
    """The item files, in order: each a path, or a block with a `path`."""
    item_properties: ItemProperties
    """Which fields hold the id and the text."""

    def mistakes(self) -> Iterator[Mistake]:
        yield from super().mistakes()
        if not self.data_files:
            yield Mistake("data_files is empty. List a file of items.", ("data_files",))
