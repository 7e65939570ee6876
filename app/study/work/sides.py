"""Which way round a person sees a pair of responses.

An item, and every stored answer, has the two in one order. Only a screen and its draft have the assignment's.
"""

from secrets import randbits

from ...config import StudyConfig
from ...schemes.base import Fields
from ...schemes.cells import entries
from ...schemes.form import Answers, suggestions
from ...schemes.pairwise import RESPONSES, SYSTEMS, Pairwise
from ...schemes.sides import mirrored
from ...store.tables.core import ItemKind
from ..context import Record


def draw(config: StudyConfig, task: Record) -> bool | None:
    """Whether to swap the two. Once an assignment has been shown it stays as it was."""
    swapped: bool | None = task.swapped
    is_new = swapped is None and task.shown_at is None
    if config.compare and is_new and len(entries(task.fields.get(RESPONSES))) == 2:
        return not _is_explained(config, task) and bool(randbits(1))
    return swapped


def _is_explained(config: StudyConfig, task: Record) -> bool:
    """An explanation may name a side, so its pair stays as it was written."""
    is_shown = task.kind == ItemKind.GOLD and config.gold_standards.feedback.show_explanation
    return bool(is_shown and task.fields.get("explanation"))


def turned(config: StudyConfig, answers: Answers, swapped: bool | None) -> Answers:
    """From the screen's order to the item's, or back."""
    return mirrored(config.schemes, config.compare.per_side, answers) if swapped and config.compare else answers


def in_order(fields: Fields, swapped: bool | None) -> Fields:
    return {**fields, RESPONSES: entries(fields.get(RESPONSES))[::-1]} if swapped else fields


def have_changed_places(config: StudyConfig, old: Fields, new: Fields) -> bool:
    """Whether a correction gives one system's response to the other."""
    before, after = entries(old.get(RESPONSES)), entries(new.get(RESPONSES))
    if not config.compare or len(before) != 2 or len(after) != 2:
        return False
    return any(after[1 - place] == before[place] != after[place] for place in (0, 1))


def without_sides(config: StudyConfig, entry: Answers) -> Answers:
    """The part of an unsent entry that holds whichever way round the pair stood."""
    if not config.compare:
        return entry
    sided = {name for name, scheme in config.schemes.items() if isinstance(scheme, Pairwise)}
    sided.update(*config.compare.per_side)
    return {name: value for name, value in entry.items() if name not in sided}


def blinded(config: StudyConfig, fields: Fields, swapped: bool) -> Fields:
    """What an adjudicator may know of an item. In a comparison, any field that is not shown may tell the systems."""
    if not config.compare:
        return fields
    shown = shown_fields(config, fields, swapped)
    return {name: value for name, value in shown.items() if name in config.seen_fields}


def shown_fields(config: StudyConfig, fields: Fields, swapped: bool | None) -> Fields:
    """The item as it stands on a screen, without the systems' names."""
    if not config.compare:
        return fields
    shown = {name: value for name, value in in_order(fields, swapped).items() if name != SYSTEMS}
    # As written, a suggestion may name a system.
    suggested = turned(config, suggestions(config.annotation_schemes, fields), swapped)
    sources = {name: scheme.suggestions_field for name, scheme in config.schemes.items() if scheme.label_suggestions}
    for field in set(sources.values()) & shown.keys():
        shown[field] = {name: value for name, value in suggested.items() if sources[name] == field}
    return shown
