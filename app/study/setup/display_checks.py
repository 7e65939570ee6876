"""Compares a sample of items with the way that the config shows them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

import nh3
from sqlalchemy import select

from ...config import StudyConfig
from ...problems import Problem, did_you_mean
from ...schemes.base import Fields
from ...schemes.form import has_no_turn
from ...store.tables.core import ItemKind, item
from ..context import Transaction
from .blank_items import visible_fields
from .media_checks import check_media

SAMPLE_SIZE = 1_000

_TAG_NAMES = "|".join(sorted(nh3.ALLOWED_TAGS | {"audio", "video", "source", "track", "section", "font", "big"}))
_ATTRIBUTE = r"""\s+(?:[\w:-]+\s*=\s*(?:"[^"]*"|'[^']*'|[^\s<>]+)|controls|autoplay|loop|muted|open)"""
_MARKUP = re.compile(rf"</(?:{_TAG_NAMES})>|<(?:br|hr|img)(?:{_ATTRIBUTE})*\s*/?>", re.IGNORECASE)


def check_stored(tx: Transaction) -> list[Problem]:
    in_use = select(item.c.fields).where(item.c.kind == ItemKind.REGULAR, ~item.c.retired)
    return list(check_display(tx.config, tx.execute(in_use.order_by(item.c.id).limit(SAMPLE_SIZE)).scalars().all()))


def check_display(config: StudyConfig, sample: Sequence[Fields]) -> Iterator[Problem]:
    """Warnings for a field that looks like HTML and is shown as plain text, that no item has, or whose media fail."""
    yield from check_media(config, sample)
    shown = config.shown_fields()
    literal = {field.key for field in config.display_fields if field.type in ("text", "code")}
    plain = {name for name in shown - literal if config.format_of(name) == "plain"}
    seen: set[str] = set()
    counts: Counter[str] = Counter()
    examples: dict[str, str] = {}
    total = 0
    for fields in sample:
        total += 1
        seen.update(fields)
        for name in plain & fields.keys():
            if found := next(filter(None, map(_MARKUP.search, _texts(fields[name]))), None):
                counts[name] += 1
                examples.setdefault(name, found[0][:40])

    for name in sorted(counts):
        share = f"In {counts[name]:,} of {total:,} items checked, '{name}'"
        message = f"{share} looks like HTML ('{examples[name]}'), and is shown as plain text, tags and all."
        yield Problem(f"{message} Set `text_format: html` to render it.", severity="warning")

    for scheme in config.schemes.values():
        if total and scheme.turn_level and not any(map(scheme.turn_binding.asked, sample)):
            speakers = sorted({turn.speaker for fields in sample for turn in scheme.turn_binding.turns(fields)} - {""})
            message = f"No item checked has a turn that '{scheme.name}' asks about. Correct its turn_binding."
            yield Problem(f"{message} The speakers are: {', '.join(speakers[:10]) or 'none'}.", severity="warning")
    if 0 < (unasked := sum(has_no_turn(config.annotation_schemes, fields) for fields in sample)) < total:
        message = f"{unasked:,} of {total:,} items checked have no turn to ask about, and are handed out all the same."
        yield Problem(f"{message} Take them out, or check the speakers in turn_binding.", severity="warning")

    if not total or len(visible_fields(config)) == 1:  # loading the items reports those that are blank
        return
    for name in sorted(shown - seen):
        hint = did_you_mean(name, seen) or " Add it to the items, or take it out of the config."
        yield Problem(f"The config shows the field '{name}', which no item checked has.{hint}", severity="warning")


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | dict):
        for part in [*value, *value.values()] if isinstance(value, dict) else value:
            yield from _texts(part)
