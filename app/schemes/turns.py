"""The turns of a conversation, and which of them a scheme asks about."""

import json
import re
from collections.abc import Iterable, Mapping
from difflib import SequenceMatcher
from typing import Annotated, Any, NamedTuple

from pydantic import BeforeValidator

from ..section import Name, Section
from .cells import unpacked
from .conditions import one_or_more

TYPES = ("radio", "multiselect", "likert", "slider", "select", "text", "number")
"""Those that can be asked of each turn."""
LEAST_LIKENESS = 0.6
"""The share of its words that a corrected turn must keep to count as the same turn."""

_SPEAKER = re.compile(r"\s*([^\s:：<>][^:：<>\n]{0,39})(?::\s+|：\s*)(.*)", re.DOTALL)


class Turn(NamedTuple):
    number: int
    """From 1, among all the turns of the conversation."""
    speaker: str
    words: str


class TurnBinding(Section):
    field: Name | None = None
    """The item field that holds the conversation. By default, it is the one that is shown as a dialogue."""
    speakers: Annotated[tuple[Name, ...], BeforeValidator(one_or_more)] = ()
    """Ask only about the turns of these speakers or roles, as the data spells them. Case makes no difference."""
    turns_key: Name = "turns"
    """If the field is an object, the key that holds its turns. By default, the one in `display_options`."""
    speaker_key: Name = "speaker"
    """The key of a turn's speaker, with `role` as a fallback. By default, the one in `display_options`."""
    text_key: Name = "text"
    """The key of a turn's text, with `content` as a fallback. By default, the one in `display_options`."""

    def turns(self, fields: Mapping[str, Any]) -> list[Turn]:
        """All of them, numbered as the page shows them."""
        value = unpacked(fields.get(self.field or ""))
        if isinstance(value, dict):
            value = value.get(self.turns_key, [value])
        if not isinstance(value, list):
            value = [line for line in _text(value).splitlines() if line.strip()]
        return [Turn(number, *self._said(turn)) for number, turn in enumerate(value, 1)]

    def asked(self, fields: Mapping[str, Any]) -> list[Turn]:
        return self.among(self.turns(fields))

    def among(self, turns: Iterable[Turn]) -> list[Turn]:
        wanted = {speaker.casefold() for speaker in self.speakers}
        return [turn for turn in turns if not wanted or turn.speaker.strip().casefold() in wanted]

    def standing(self, old: Mapping[str, Any], new: Mapping[str, Any]) -> int:
        """How many turns, from the first, are still themselves in a corrected item. A mended typo leaves a turn so."""
        before, after = self.turns(old), self.turns(new)
        were, are = {turn.words for turn in before}, {turn.words for turn in after}
        for was, now in zip(before, after, strict=False):
            has_moved = was.words in are or now.words in were or len(before) != len(after)
            if was != now and (was.speaker != now.speaker or has_moved or not _alike(was.words, now.words)):
                return was.number - 1
        return min(len(before), len(after))

    def _said(self, turn: Any) -> tuple[str, str]:
        if isinstance(turn, dict):
            words = turn.get(self.text_key) or turn.get("content") or turn
            return _text(turn.get(self.speaker_key, turn.get("role"))), _text(words)
        match = _SPEAKER.fullmatch(turn) if isinstance(turn, str) else None
        return (match[1], match[2]) if match else ("", _text(turn))


def _text(value: Any) -> str:
    if value is None or isinstance(value, str):
        return value or ""
    return json.dumps(value, ensure_ascii=False, default=str)


def _alike(old: str, new: str) -> bool:
    """A short turn, or one in a script without spaces, goes by its characters."""
    words = old.split(), new.split()
    matcher = SequenceMatcher(None, *words) if len(words[0]) > 4 else SequenceMatcher(None, old, new)
    return matcher.ratio() >= LEAST_LIKENESS
