"""What every annotation type provides."""

from collections.abc import Iterator, Mapping
from typing import Any, ClassVar, Literal, Self

from ..language import Phrase
from ..section import Name, Section
from .variables import Observation, Variable

Fields = Mapping[str, Any]
"""An item's fields."""

Value = Any
"""An answer in its one canonical JSON form."""


class InvalidAnswer(Phrase):
    pass


class Scheme(Section):
    """One question: its config, how an answer is checked, and what an answer measures."""

    annotation_type: str
    """The widget."""
    name: Name
    """The scheme's key in exports and reports."""
    description: Name
    """The question, as annotators read it."""
    required: bool = False
    """Refuse a submission that leaves this unanswered."""
    aggregation: Literal["distribution", "majority", "mace", "model", "adjudicate"] = "distribution"
    """How the `final` export turns an item's answers into one value."""
    sequential_key_binding: bool | None = None
    """`true` puts this scheme first in line for a row of keys and `false` gives it none. Unset, it gets a free row."""

    takes_answer: ClassVar[bool] = True
    """False for a type that only shows something."""
    typed_digits: ClassVar[bool] = False
    """True for a widget into which people type numbers, and whose shortcuts must therefore be letters."""

    def parse(self, raw: Any) -> Value | None:
        """The canonical value of what was sent, or None if it amounts to no answer. Raises `InvalidAnswer`."""
        raise NotImplementedError

    def from_cell(self, cell: str) -> Any:
        """What a table's cell spells, ready for `parse`."""
        return cell

    def variables(self) -> tuple[Variable, ...]:
        return ()

    def observe(self, value: Value) -> Iterator[tuple[Variable, Observation]]:
        """What a canonical value says about each variable."""
        return iter(())

    def shortcuts(self) -> dict[str, str | None]:
        """The options that a key can choose, each with the key that the config fixes for it, if any."""
        return {}

    def renames(self) -> dict[str, str]:
        """Old label -> new label."""
        return {}

    def relabel(self, value: Value, renames: Mapping[str, str]) -> Value:
        """A stored value with its labels renamed. A type whose values also hold free text overrides this."""
        if isinstance(value, dict):
            return {renames.get(key, key): self.relabel(part, renames) for key, part in value.items()}
        if isinstance(value, list):
            return [self.relabel(part, renames) for part in value]
        return renames.get(value, value) if isinstance(value, str) else value

    def suggestion(self) -> Value | None:
        """A model's answer that the page shows beside the question."""
        return None

    def item_fields(self) -> frozenset[str]:
        """The fields that `for_item` reads."""
        return frozenset()

    def for_item(self, fields: Fields) -> Self:
        """This scheme as it is asked about one item. Call it before `parse`, `observe` or rendering."""
        return self

    def for_viewer(self, viewer: str) -> Self:
        """This scheme as one person is shown it. Only rendering uses it."""
        return self
