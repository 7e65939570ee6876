"""Where the items come from."""

import math
from collections import Counter
from collections.abc import Iterator
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo

from ..schemes.bws import MAX_TUPLE_SIZE
from ..section import Mistake, Name, ProjectFile, Section, Whole
from .comparing import Compare

JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")
DATA_SUFFIXES = (*JSON_SUFFIXES, ".csv", ".tsv", ".xlsx", ".parquet")


class DataFile(Section):
    path: ProjectFile
    """A JSON, JSONL, CSV, TSV, xlsx or Parquet file."""
    encoding: str | None = None
    """The file's encoding, such as `shift_jis`. Needed only if it cannot be detected."""
    sheet: str | None = None
    """The sheet to read from a workbook. By default, the first that has the id and text columns."""


def _with_path(entry: Any) -> Any:
    return {"path": entry} if isinstance(entry, str) else entry


def _each_once(files: tuple[DataFile, ...], info: ValidationInfo) -> tuple[DataFile, ...]:
    """Only a config that is read from its file has paths that can be compared."""
    for (path, _), count in Counter((file.path.resolve(), file.sheet) for file in files if info.context).items():
        if count > 1:
            raise ValueError(f"'{path.name}' is listed {count:,} times, which repeats its ids. List it once")
    return files


DataFiles = Annotated[tuple[Annotated[DataFile, BeforeValidator(_with_path)], ...], AfterValidator(_each_once)]


class ItemProperties(Section):
    id_key: Name
    """The field with the item's id."""
    text_key: Name
    """The field to show."""
    id_from: tuple[Name, ...] = ()
    """The fields from which to generate an id for an item that has none. Editing one of them makes a new item."""


class BwsScoring(Section):
    method: Literal["counting", "bradley_terry", "plackett_luce"] = "counting"
    """How the `scores` export turns best and worst choices into a score for each item."""


class BwsConfig(Section):
    tuple_size: Whole = Field(4, ge=2, le=MAX_TUPLE_SIZE)
    """The number of items in each tuple."""
    num_tuples: Whole | None = Field(None, ge=1, le=2_000_000)
    """How many tuples to make. By default, enough to reach `min_item_appearances`."""
    min_item_appearances: Whole | None = Field(None, ge=1, le=1_000)
    """The minimum number of tuples in which each item appears. By default, twice `tuple_size`."""
    seed: Whole = 42
    """The random seed. The same items and seed give the same tuples."""
    scoring: BwsScoring = BwsScoring.model_construct()
    """How items are scored."""

    def count_for(self, n_items: int) -> int:
        appearances = self.min_item_appearances or 2 * self.tuple_size
        return self.num_tuples or math.ceil(n_items * appearances / self.tuple_size)


class DataKeys(Section):
    data_files: DataFiles = ()
    """The item files, in order: each a path, or a block with a `path`. A study of imported items needs none."""
    item_properties: ItemProperties
    """Which fields hold the id and the text."""
    bws_config: BwsConfig | None = None
    """For best-worst scaling: show the items in small balanced groups (tuples), instead of one at a time."""
    compare: Compare | None = None
    """A blind comparison of systems: show pairs of responses to each prompt, in random order and without names."""

    def mistakes(self) -> Iterator[Mistake]:
        yield from super().mistakes()
        if self.bws_config and not self.data_files:
            yield Mistake("bws_config draws its tuples from data_files. List a file of items there.", ("bws_config",))
        if self.compare and (self.bws_config or not self.data_files):
            yield Mistake("compare makes its pairs from data_files. List a file, and use no bws_config.", ("compare",))
