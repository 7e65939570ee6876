"""Labels, and the base of the types that offer a list of them."""

import json
from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from ..section import Mistake, Name, Section
from .base import InvalidAnswer, Scheme

MAX_LABELS = 2_000


class Label(Section):
    name: Name
    """The stored value."""
    displayed_label: str | None = None
    """Text to show in place of the name."""
    tooltip: str | None = None
    """An explanation, shown under the label."""
    key_value: str | None = None
    """The letter or digit that chooses this label."""
    renamed_from: str | None = None
    """The label's earlier name. Answers given under that name move to this one."""

    @property
    def shown(self) -> str:
        return self.displayed_label or self.name


def _named(label: Any) -> Any:
    return {"name": label} if isinstance(label, str) else label


Labels = Annotated[tuple[Annotated[Label, BeforeValidator(_named)], ...], Field(max_length=MAX_LABELS)]


class LabelledScheme(Scheme):
    labels: Labels
    """The options: each a name, or a block with a `name`."""

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(label.name for label in self.labels)

    def known(self, raw: Any) -> str:
        """`raw`, if it is one of the labels."""
        if raw not in self.names:
            raise InvalidAnswer("answer_unknown_label", label=quoted(raw), labels=", ".join(self.names[:20]))
        return str(raw)

    def shortcuts(self) -> dict[str, str | None]:
        return {label.name: label.key_value for label in self.labels}

    def renames(self) -> dict[str, str]:
        return {label.renamed_from: label.name for label in self.labels if label.renamed_from}

    def mistakes(self) -> Iterator[Mistake]:
        yield from super().mistakes()
        if not self.labels:
            yield Mistake("labels is empty. List the options.", ("labels",))
        names = self.names
        for index, label in enumerate(self.labels):
            if names.index(label.name) < index:
                yield Mistake(f"The label '{label.name}' stands twice. Remove or rename one.", ("labels", index))
            if label.renamed_from in names:
                message = f"'{label.renamed_from}' is still a label, so '{label.name}' cannot be its new name."
                yield Mistake(f"{message} Remove one of them.", ("labels", index, "renamed_from"))


def quoted(raw: Any) -> str:
    """Whatever was sent, short enough for a message."""
    return json.dumps(raw, ensure_ascii=False)[:80]


def json_cell(cell: str) -> Any:
    """A cell's JSON value, or its text if it holds none."""
    try:
        return json.loads(cell)
    except (ValueError, RecursionError):
        return cell


def whole(raw: Any) -> int | None:
    """`raw` as an integer, if it is a whole number. True and "3" are not."""
    if isinstance(raw, float) and raw.is_integer():
        return int(raw)
    return raw if type(raw) is int else None
