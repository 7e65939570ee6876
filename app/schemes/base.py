"""What every annotation type provides."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import islice
from typing import Any, ClassVar, Literal, NamedTuple, Self

from ..language import Phrase
from ..section import Name, Section
from ..units import turn_key
from .cells import json_cell, quoted, spelled, unpacked
from .conditions import DisplayLogic
from .turns import Turn, TurnBinding
from .variables import Observation, Variable
from .wording import Question, Wording

Fields = Mapping[str, Any]
"""An item's fields."""

Value = Any
"""An answer in its one canonical JSON form."""


BAD_TEXT = "bad_text"
"""The answer that says that an item cannot be judged."""


Policy = Literal["distribution", "majority", "mace", "model", "adjudicate"]


class InvalidAnswer(Phrase):
    pass


def first_few(names: Iterable[str]) -> str:
    """Short enough for a message."""
    return ", ".join(islice(names, 20))


def one_of(raw: Any, names: Collection[str]) -> str:
    """`raw`, if it is one of these labels."""
    if not isinstance(raw, str) or raw not in names:
        raise InvalidAnswer("answer_unknown_label", label=quoted(raw), labels=first_few(names))
    return raw


def check_count(count: int, least: int, most: int | None) -> None:
    if count < least:
        raise InvalidAnswer("answer_too_few", least=least)
    if most and count > most:
        raise InvalidAnswer("answer_too_many", most=most)


class Unit(NamedTuple):
    """An answer about a whole item or about one of its turns, with the scheme that reads it."""

    turn: int | None
    scheme: "Scheme"
    value: Value


class Scheme(Section):
    """One question: its config, how an answer is checked, and what an answer measures."""

    annotation_type: str
    """The type of question."""
    name: Name
    """The scheme's key in exports and reports."""
    description: Question
    """The question, as annotators read it. It may be HTML."""
    required: bool = False
    """Refuse a submission that leaves this unanswered."""
    task: Literal["objective", "subjective"] | None = None
    """Tells the diagnosis whether each item has one right answer (`objective`) or people may differ (`subjective`)."""
    aggregation: Policy | None = None
    """How the `final` export combines an item's answers. If unset, it keeps the distribution, but the item can still be
    queued for adjudication."""
    sequential_key_binding: bool | None = None
    """`true` gives this scheme the first choice of keys, and `false` gives it none. By default it gets a free keyboard
    row."""
    keybinding_strategy: Literal["sequential", "mnemonic", "none"] = "sequential"
    """How options without a `key_value` get their keys: along a keyboard row, by their first free letter, or not at
    all."""
    display_logic: DisplayLogic | None = None
    """Show this question only when other answers meet these conditions. While hidden, it is unanswered."""
    label_suggestions: Literal["highlight", "prefill"] | None = None
    """Show a model's answer. `prefill` adds a button that takes it. Nothing is stored until the annotator acts."""
    suggestions_field: Name = "label_suggestions"
    """The item field that maps scheme names to a model's answers."""
    turn_level: bool = False
    """Ask this of each turn of a conversation. For radio, multiselect, likert, slider, select, text and number."""
    turn_binding: TurnBinding = TurnBinding.model_construct()
    """With `turn_level`, which field holds the conversation and whose turns to ask about."""

    _suggested: Any = None
    _turn: Turn | None = None
    _conversation: tuple[Turn, ...] = ()

    takes_answer: ClassVar[bool] = True
    """False for a type that only shows something."""
    typed_digits: ClassVar[bool] = False
    """True for a widget into which people type numbers, and whose shortcuts must therefore be letters."""
    clearable: ClassVar[bool] = False
    """True for a widget that needs the form's button to take an answer back, as radio buttons do."""

    @property
    def policy(self) -> Policy:
        return self.aggregation or "distribution"

    @property
    def is_adjudicable(self) -> bool:
        """Whether its split items may be queued. A lead who asks for the distribution wants them to stay split."""
        return self.aggregation != "distribution" and bool(self.variables())

    @property
    def script(self) -> str:
        """The module in static/schemes that runs the widget. Radio buttons and single boxes need none."""
        return self.annotation_type

    def parse(self, raw: Any) -> Value | None:
        """The canonical value of what was sent, or None if it amounts to no answer. Raises `InvalidAnswer`."""
        raise NotImplementedError

    def take(self, raw: Any) -> Value | None:
        """`parse` for a new answer. A type adds its limits on size here, since no stored answer is held to them."""
        return self.parse(raw)

    def demand(self, value: Value) -> None:
        """Raises `InvalidAnswer` if a valid value is not enough to submit. Imports are not held to this."""

    def check_among(self, value: Value, answers: Mapping[str, Value]) -> None:
        """Raises `InvalidAnswer` if a value does not agree with the form's other answers."""

    def from_cell(self, cell: str) -> Any:
        """What a table's cell spells, ready for `parse`."""
        return json_cell(cell)

    def variables(self) -> tuple[Variable, ...]:
        return ()

    def observe(self, value: Value) -> Iterator[tuple[Variable, Observation]]:
        """What a canonical value says about each variable."""
        return iter(())

    def units(self, value: Value) -> Iterator[Unit]:
        """The parts of a canonical value that statistics and exports count apart."""
        yield Unit(None, self, value)

    def questions(self) -> list["Scheme"]:
        """What is answered and decided apart: the scheme, or one question for each turn. Call `for_item` first."""
        return [self]

    def for_turn(self, turn: Turn) -> Self:
        """This scheme as a question about one turn, under a name of its own."""
        asked = self.model_copy(update={"name": turn_key(self.name, turn.number), "turn_level": False})
        asked._turn = turn
        return asked

    @property
    def turn(self) -> Turn | None:
        return self._turn

    @property
    def conversation(self) -> tuple[Turn, ...]:
        """All turns of the item, for a scheme that asks about some of them."""
        return self._conversation

    @property
    def turns(self) -> list[Turn]:
        """Those that it asks about."""
        return self.turn_binding.among(self._conversation)

    def companions(self) -> tuple["Scheme", ...]:
        """Questions that are shown as a part of this one, and whose answers are kept under their own names."""
        return ()

    def is_answered_by(self, answers: Mapping[str, Value]) -> bool:
        """Whether the form's other answers make up for a required one that is missing."""
        return False

    def shortcuts(self) -> dict[str, str | None]:
        """The options that a key can choose, each with the key that the config fixes for it, if any."""
        return {}

    @property
    def offers_none(self) -> bool:
        """Whether the widget has a box for the answer "none of these", which then gets a key."""
        return False

    def usual_keys(self) -> dict[str, str]:
        """The keys that the options get if the config fixes none and all of these are free."""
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

    def in_words(self, value: Value) -> str:
        """A canonical value, for a person to read."""
        if isinstance(value, dict):
            return ", ".join(f"{key}: {self.in_words(part)}" for key, part in value.items())
        return ", ".join(map(self.in_words, value)) if isinstance(value, list) else spelled(value)

    def suggestion(self) -> Value | None:
        """A model's answer that the page shows beside the question. One that is not a valid answer is not shown."""
        raw = self._suggested
        if raw is None:
            return None
        try:
            return self.take(raw if isinstance(raw, list | dict) else self.from_cell(spelled(raw)))
        except InvalidAnswer:
            return None

    def item_fields(self) -> frozenset[str]:
        """The fields that `for_item` reads."""
        conversation = self.turn_binding.field if self.turn_level else None
        return frozenset(filter(None, [self.label_suggestions and self.suggestions_field, conversation]))

    def shown_fields(self) -> frozenset[str]:
        """Those of them that hold a part of the item itself, and not a hint about the answer."""
        return self.item_fields() - {self.suggestions_field}

    def listed_options(self) -> list[tuple[Wording, str]]:
        """After `for_item`, the texts that the question takes from the item's field `items_key`, each with its name."""
        return []

    def for_item(self, fields: Fields) -> Self:
        """This scheme as it is asked about one item. Call it before `parse`, `observe` or rendering."""
        suggested = unpacked(fields.get(self.suggestions_field)) if self.label_suggestions else None
        if self.turn_level:
            asked = self.model_copy()
            asked._conversation = tuple(self.turn_binding.turns(fields))
            return asked
        if not self.takes_answer or not isinstance(suggested, dict):
            return self
        asked = self.model_copy()
        asked._suggested = suggested.get(self.name)
        return asked

    def for_viewer(self, viewer: str) -> Self:
        """This scheme as one person is shown it. Only rendering uses it."""
        return self

    def model_copy(self, *, update: Mapping[str, Any] | None = None, deep: bool = False) -> Self:
        """Pydantic would also copy cached properties, which the update may have made wrong."""
        copy = super().model_copy(update=update, deep=deep)
        for cached in vars(self).keys() - type(self).model_fields.keys():
            del vars(copy)[cached]
        return copy
