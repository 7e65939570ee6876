"""Takes a list, an object or a dialogue apart into the entries that a page shows."""

import json
import random
import re
from dataclasses import dataclass
from typing import Any

from ...config.display import ListAsText
from ...config.display_fields import DisplayOptions
from ...schemes.cells import unpacked
from ...schemes.lettered import letters

_SPEAKER = re.compile(r"\s*([^\s:：<>][^:：<>\n]{0,39})(?::\s+|：\s*)(.*)", re.DOTALL)


@dataclass(frozen=True)
class Entry:
    value: Any
    marker: str = ""
    """A letter, a number or a bullet."""
    title: str = ""
    """An object's key, a speaker or a caption."""
    note: str = ""


def as_text(value: Any) -> str:
    if value is None:
        return ""
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, indent=2, default=str)


def structure_of(value: Any) -> Any:
    """The list or object that a table's cell spells, or else the value itself."""
    structure = unpacked(value)
    try:
        as_text(structure).encode()
    except (UnicodeEncodeError, RecursionError):  # half of a \u pair, or nested beyond reason
        return value
    return structure


def of_list(values: list[Any], options: ListAsText) -> list[Entry]:
    entries = []
    for index, value in enumerate(values):
        markers = {"alphabet": f"{letters(index)}.", "number": f"{options.first_number + index}.", "bullet": "•"}
        speaker, words = _split_speaker(value) if options.alternating_shading else ("", value)
        entries.append(Entry(words, markers.get(options.text_list_prefix_type, ""), speaker))
    return entries


def of_object(blocks: dict[Any, Any], options: ListAsText) -> list[Entry]:
    entries = [Entry(value, title=as_text(key)) for key, value in blocks.items()]
    if options.randomization:
        random.Random(as_text(blocks)).shuffle(entries)
    return entries


def of_pair(value: Any, options: DisplayOptions) -> list[Entry]:
    if isinstance(value, dict):
        texts, titles = list(value.values()), list(map(as_text, value))
    else:
        texts = value if isinstance(value, list) else [value]
        titles = [letters(index) for index in range(len(texts))]
    titles[: len(options.labels)] = options.labels
    return [Entry(text, title=title if options.show_labels else "") for text, title in zip(texts, titles, strict=False)]


def of_gallery(value: Any, options: DisplayOptions) -> list[Entry]:
    return [
        Entry(image.get(options.url_key), title=as_text(image.get(options.caption_key)))
        if isinstance(image, dict)
        else Entry(image)
        for image in (value if isinstance(value, list) else [value])
    ]


def of_dialogue(value: Any, options: DisplayOptions) -> list[Entry]:
    if isinstance(value, dict):
        value = value.get(options.turns_key, [value])
    turns = value if isinstance(value, list) else [line for line in as_text(value).splitlines() if line.strip()]
    entries = []
    for number, turn in enumerate(turns, 1):
        speaker, words, start = "", turn, None
        if isinstance(turn, dict):
            speaker = as_text(turn.get(options.speaker_key, turn.get("role")))
            words, start = turn.get(options.text_key, turn.get("content", turn)), turn.get("start")
        elif options.speaker_extraction:
            speaker, words = _split_speaker(turn)
        marker = f"{number}." if options.show_turn_numbers else ""
        note = _clock(start) if options.show_timestamps else ""
        entries.append(Entry(words, marker, options.speakers.get(speaker, speaker), note))
    return entries


def _split_speaker(turn: Any) -> tuple[str, Any]:
    match = _SPEAKER.fullmatch(turn) if isinstance(turn, str) else None
    return (match[1], match[2]) if match else ("", turn)


def _clock(seconds: Any) -> str:
    if isinstance(seconds, int | float) and 0 <= seconds < 10**7:
        return f"{int(seconds) // 60}:{int(seconds) % 60:02}"
    return as_text(seconds)
