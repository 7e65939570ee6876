"""What the types that choose among labels have in common."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Annotated, Any, ClassVar, Self

from pydantic import BeforeValidator

from ..problems import did_you_mean
from ..section import Mistake, Name, Section
from .base import Fields, InvalidAnswer, Scheme, Value, first_few
from .conditions import one_or_more
from .labels import LabelledScheme, labels_from, shuffled
from .text import FreeText
from .variables import Kind, Observation, Variable
from .wording import Wording


class FreeResponse(Section):
    instruction: Wording = Wording()
    """The box's caption. By default, it is "Other"."""


class Choice(LabelledScheme):
    required_label: Annotated[tuple[str, ...], BeforeValidator(one_or_more)] = ()
    """What the annotator must choose to submit: one of these labels, or in a multiselect all of them."""
    has_free_response: FreeResponse | None = None
    """`true` or a block adds a text box, whose answer is kept under `NAME_free_response`."""
    option_randomization: bool = False
    """Give each annotator the labels in an order of their own."""
    dynamic_options: bool = False
    """Offer only the labels that the item lists in `dynamic_options_field`."""
    dynamic_options_field: Name = "visible_labels"
    """The item field that lists the labels for `dynamic_options`. An item without it gets every label."""

    kind: ClassVar[Kind]

    @cached_property
    def variable(self) -> Variable:
        return Variable(self.name, self.kind, self.classes)

    def variables(self) -> tuple[Variable, ...]:
        return (self.variable,)

    def companions(self) -> tuple[Scheme, ...]:
        if self.has_free_response is None:
            return ()
        box = FreeText.model_construct(
            annotation_type="text",
            name=f"{self.name}_free_response",
            description=self.has_free_response.instruction or self.description,
            display_logic=self.display_logic,
        )
        return (box,)

    def is_answered_by(self, answers: Mapping[str, Value]) -> bool:
        return not self.required_label and any(box.name in answers for box in self.companions())

    def item_fields(self) -> frozenset[str]:
        return super().item_fields().union([self.dynamic_options_field] if self.dynamic_options else [])

    def shown_fields(self) -> frozenset[str]:
        return super().shown_fields() - {self.dynamic_options_field}

    def for_item(self, fields: Fields) -> Self:
        asked = super().for_item(fields)
        listed = labels_from(fields.get(self.dynamic_options_field)) if self.dynamic_options else ()
        visible = {label.name for label in listed}
        return asked.offering([label for label in asked.labels if label.name in visible]) if visible else asked

    def for_viewer(self, viewer: str) -> Self:
        if not self.option_randomization:
            return self
        return self.model_copy(update={"labels": shuffled(self.labels, viewer, self.name)})

    def in_words(self, value: Value) -> str:
        shown = {label.name: label.shown.plain for label in self.labels}
        return ", ".join(shown.get(name, name) for name in one_or_more(value))

    def mistakes(self) -> Iterator[Mistake]:
        yield from super().mistakes()
        for name in self.required_label:
            if name not in self.names:
                hint = did_you_mean(name, self.names) or f" Use one of: {first_few(self.names)}."
                yield Mistake(f"The required label '{name}' is not among the labels.{hint}", ("required_label",))


class SingleChoice(Choice):
    kind: ClassVar[Kind] = Kind.NOMINAL

    def parse(self, raw: Any) -> str:
        return self.known(raw)

    def from_cell(self, cell: str) -> str:
        return cell

    def demand(self, value: str) -> None:
        if self.required_label and value not in self.required_label:
            raise InvalidAnswer("answer_required_label", labels=" / ".join(self.required_label))

    def observe(self, value: str) -> Iterator[tuple[Variable, Observation]]:
        yield self.variable, value
