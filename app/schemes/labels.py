"""Labels, and the base of the types that offer a list of them."""

import random
import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Annotated, Any, Self, TypeVar

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo, field_validator

from ..config_files import read_text
from ..problems import UserError
from ..section import Mistake, Name, ProjectFile, Section, Size
from .base import Fields, Scheme, one_of
from .cells import entries, spelled
from .placeholders import fields_in, filled
from .wording import Verbatim, Wording, humanized

MAX_LABELS = 2_000

T = TypeVar("T")

_COLOUR = re.compile(r"#([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})|[a-z]+|(rgb|hsl|hwb|(ok)?l(ab|ch))a?\([\w\s.,%/+-]+\)")


def _css_colour(text: str) -> str:
    if text.startswith("("):  # Potato writes a span's colour as (255, 0, 0)
        text = f"rgb{text}"
    if not _COLOUR.fullmatch(text.lower()):
        raise ValueError(f"'{text}' is not a colour. Write a name such as teal, or '#0072b2' in quotes")
    return text


Colour = Annotated[Name, AfterValidator(_css_colour)]


class Label(Section):
    name: Name
    """The stored value. `{{instance_obj.FIELD}}` or `{{instance_obj.FIELD[0]}}` takes it from the item."""
    displayed_label: Wording | None = None
    """Text to show in place of the name. It may be HTML."""
    tooltip_file: ProjectFile | None = Field(None, exclude=True)
    """A file that holds the tooltip."""
    tooltip: Wording | None = Field(None, validate_default=True)
    """An explanation, shown under the label. It may be HTML."""
    key_value: str | None = None
    """The letter or digit that chooses this label."""
    color: Colour | None = None
    """The label's CSS colour."""
    renamed_from: str | None = None
    """The label's earlier name. Answers given under that name move to this one."""

    @property
    def shown(self) -> Wording:
        return self.displayed_label or Wording(self.name)

    @field_validator("tooltip", mode="before")
    @classmethod
    def _or_from_file(cls, tooltip: Any, info: ValidationInfo) -> Any:
        file, size = info.data.get("tooltip_file"), info.context.size if info.context else Size()
        try:
            return read_text(file, size) if file and tooltip is None else tooltip
        except UserError as error:
            raise ValueError(f"{file}: {error.problems[0].message.removesuffix('.')}") from None

    def for_item(self, fields: Fields) -> Self:
        if not fields_in(self.name + self.shown):
            return self
        text = Verbatim(filled(self.shown, fields))
        return self.model_copy(update={"name": filled(self.name, fields), "displayed_label": text})


def named(label: Any) -> Any:
    return {"name": label} if isinstance(label, str) else label


Labels = Annotated[tuple[Annotated[Label, BeforeValidator(named)], ...], Field(max_length=MAX_LABELS)]


class LabelledScheme(Scheme):
    humanize_labels: bool = False
    """Show `not_sure` as `Not Sure`. By default, it is on for a radio or multiselect about an item, and off
    elsewhere."""
    labels: Labels
    """The options: each a name, or a block with a `name`."""

    _classes: tuple[str, ...] | None = None

    @field_validator("labels")
    @classmethod
    def _humanize(cls, labels: Any, info: ValidationInfo) -> Any:
        if not info.data.get("humanize_labels"):
            return labels
        texts = (label.displayed_label or Wording(humanized(label.name)) for label in labels)
        return tuple(
            label.model_copy(update={"displayed_label": text}) for label, text in zip(labels, texts, strict=True)
        )

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(label.name for label in self.labels)

    @cached_property
    def classes(self) -> tuple[str, ...]:
        """The labels of the scheme's variable, which are the same for every item: none, if items supply them."""
        if self._classes is not None:
            return self._classes
        return () if any(map(fields_in, self.names)) else self.names

    @cached_property
    def _label_fields(self) -> set[str]:
        return {field for label in self.labels for field in fields_in(label.name + label.shown)}

    def item_fields(self) -> frozenset[str]:
        return super().item_fields() | self._label_fields

    def for_item(self, fields: Fields) -> Self:
        asked = super().for_item(fields)
        if not self._label_fields:
            return asked
        by_name: dict[str, Label] = {}
        for label in (label.for_item(fields) for label in self.labels):
            by_name.setdefault(label.name, label)
        return asked.offering([label for name, label in by_name.items() if name])

    def offering(self, labels: Sequence[Label]) -> Self:
        """With one item's labels. An item that offers none must not hold its annotator for ever."""
        asked = self.model_copy(update={"labels": tuple(labels), "required": self.required and bool(labels)})
        asked._classes = self.classes
        return asked

    def known(self, raw: Any) -> str:
        return one_of(raw, self.names)

    def shortcuts(self) -> dict[str, str | None]:
        return {label.name: label.key_value for label in self.labels}

    def renames(self) -> dict[str, str]:
        return renames_of(self.labels)

    def mistakes(self) -> Iterator[Mistake]:
        yield from super().mistakes()
        if not self.labels:
            yield Mistake("labels is empty. List the options.", ("labels",))
        yield from label_mistakes(self.labels, "labels")


def renames_of(labels: Sequence[Label]) -> dict[str, str]:
    return {label.renamed_from: label.name for label in labels if label.renamed_from}


def label_mistakes(labels: Sequence[Label], under: str) -> Iterator[Mistake]:
    names = [label.name for label in labels]
    for index, label in enumerate(labels):
        if names.index(label.name) < index:
            yield Mistake(f"The label '{label.name}' stands twice. Remove or rename one.", (under, index))
        if label.renamed_from in names:
            message = f"'{label.renamed_from}' is still a label, so '{label.name}' cannot be its new name."
            yield Mistake(f"{message} Remove one of them.", (under, index, "renamed_from"))


def labels_from(field: Any) -> tuple[Label, ...]:
    """The labels that an item's field lists. They are the item's text, so they are never HTML."""
    names = dict.fromkeys(spelled(entry).strip() for entry in entries(field))
    return tuple(Label.model_construct(name=name, displayed_label=Verbatim(name)) for name in names if name)


def shuffled(options: Sequence[T], *seed: str) -> tuple[T, ...]:
    """One order for one person, so that their keys stay where they learnt them."""
    return tuple(random.Random("\n".join(seed)).sample(options, len(options)))
