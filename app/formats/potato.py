"""Reads the output folder of Potato 2.x or 1.x into one shape. It knows nothing of the study's schemes."""

import json
import math
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from ..problems import Problem, UserError, Warn
from . import stamps
from .cells import as_text, storable
from .tables import read_records

Slots = dict[str, Any]
"""One scheme's entries. A slot is named after a label, a row or the widget."""

_STATE = "user_state.json"
_OLD = "annotated_instances"
_OLD_SEPARATOR = ":::"
ARCHIVE = "archived_users"
"""Where 1.x moves the workers that the lead rejected."""


@dataclass(frozen=True, slots=True)
class SavedSpan:
    scheme: str | None
    label: str
    start: int
    end: int
    quote: str | None = None
    """Only 1.x kept the text, and it counted code points. With no quote, the offsets are UTF-16 units."""
    id: str | None = None


@dataclass(frozen=True, slots=True)
class SavedLink:
    scheme: str
    label: str
    span_ids: list[str]


@dataclass(slots=True)
class Saved:
    """What one person saved for one item or page."""

    annotator: str
    key: str
    file: Path
    slots: dict[str, Slots] = field(default_factory=dict)
    spans: list[SavedSpan] = field(default_factory=list)
    links: list[SavedLink] = field(default_factory=list)
    time: float | None = None
    seconds: float | None = None
    unread_span_labels: list[str] = field(default_factory=list)
    """The labels of spans that stand in the cells of a 1.x table, which are not read."""


@dataclass(frozen=True)
class SavedDecision:
    about: Saved
    """Its `annotator` is the adjudicator, and it has no slots."""
    values: dict[str, Any]
    notes: str
    causes: list[str]
    confidence: str | None


@dataclass
class Output:
    items: list[Saved] = field(default_factory=list)
    """In 1.x, pages stand among these, under ids that end in `html`."""
    pages: list[Saved] = field(default_factory=list)
    decisions: list[SavedDecision] = field(default_factory=list)
    link_parameters: dict[str, dict[str, str]] = field(default_factory=dict)
    archived: set[str] = field(default_factory=set)
    """The people who were left out because they stand in the archive only."""
    unread_folders: list[str] = field(default_factory=list)
    """Other output folders inside this one, such as a copy."""


def is_output(folder: Path) -> bool:
    """Whether `folder` is Potato's output folder, or the one above it."""
    return _holds_answers(folder) or bool(_outputs_inside(folder))


def read_output(folder: Path, encoding: str | None, warn: Warn) -> Output:
    """`folder` is Potato's output folder, or the one above it. A file that cannot be read raises `UserError`."""
    folder, output = _find(folder), Output()
    own_files = _own_files(folder)
    output.archived = set(map(_owner, _own_files(folder / ARCHIVE))) - set(map(_owner, own_files))
    output.unread_folders = [place.name for place in _outputs_inside(folder)]
    for file in own_files:
        if file.name == _STATE:
            with _shaped(file):
                _add_state(output, file)
        else:
            output.items += _old_records(file, _owner(file), encoding, warn)
    # The joint file repeats each person's own, so it speaks only for those who have none.
    for file in _joint_files(folder):
        known = {saved.annotator for saved in output.items} | output.archived
        records = _old_records(file, None, encoding, warn)
        output.items += [saved for saved in records if unicodedata.normalize("NFC", saved.annotator) not in known]
    for file in sorted(folder.glob("*/decisions.json")):
        with _shaped(file):
            output.decisions += [_decision(entry, file) for entry in _load(file)["decisions"]]
    return output


def _find(folder: Path) -> Path:
    if _holds_answers(folder):
        return folder
    inside = _outputs_inside(folder)
    if len(found := [place for place in inside if _own_files(place)] or inside) == 1:
        return found[0]
    if found:
        raise UserError(Problem(f"Name one of its output folders: {', '.join(map(str, found))}.", folder))
    message = f"This folder holds no NAME/{_STATE} and no {_OLD} file. Name Potato's output_annotation_dir, or a table."
    raise UserError(Problem(message, folder))


def _holds_answers(folder: Path) -> bool:
    return bool(_own_files(folder) or _joint_files(folder) or _own_files(folder / ARCHIVE))


def _outputs_inside(folder: Path) -> list[Path]:
    people = {file.parent for file in _own_files(folder)}
    others = (place for place in sorted(folder.glob("*/")) if place not in people and place.name != ARCHIVE)
    return [place for place in others if _holds_answers(place)]


def _own_files(folder: Path) -> list[Path]:
    """For each person's folder, the file that holds their answers."""
    old = {file.parent: file for file in folder.glob(f"*/{_OLD}.jsonl") if not _is_joint(file)}
    return sorted((old | {file.parent: file for file in folder.glob(f"*/{_STATE}")}).values())


def _is_joint(file: Path) -> bool:
    """A 1.x annotator's own file has the joint file's name. Only the joint one says who gave each record."""
    if any(file.parent.glob(f"*/{_OLD}.jsonl")) or any(file.parent.glob(f"*/{_STATE}")):
        return True
    with file.open("rb") as lines, suppress(ValueError, TypeError, RecursionError):  # reading it reports these
        first = json.loads(next(filter(bytes.strip, lines), b"{}"))
        return "user_id" in first and "instance_id" in first
    return False


def _owner(file: Path) -> str:
    """Some file systems take accents apart, and the login form puts them together."""
    return unicodedata.normalize("NFC", file.parent.name)


def _joint_files(folder: Path) -> list[Path]:
    files = (folder / f"{_OLD}.{ending}" for ending in ("jsonl", "json", "tsv", "csv"))
    return [file for file in files if file.is_file()]


@contextmanager
def _shaped(file: Path, line: int | None = None) -> Iterator[None]:
    fix = "Restore it, or move it out of the folder to import the rest."
    try:
        yield
    except json.JSONDecodeError as error:
        raise UserError(Problem(f"This is not valid JSON: {error.msg}. {fix}", file, error.lineno)) from None
    except (AttributeError, KeyError, TypeError, ValueError, OverflowError, RecursionError) as error:
        raise UserError(Problem(f"This is not laid out as Potato saves it ({error!r}). {fix}", file, line)) from None


def _load(file: Path) -> Any:
    return json.loads(file.read_bytes())


def _add_state(output: Output, file: Path) -> None:
    state = _load(file)
    behaviour = state.pop("instance_id_to_behavioral_data", None) or {}
    state = storable(state)
    name = as_text(state.get("user_id")) or _owner(file)
    labels = state["instance_id_to_label_to_value"]
    spans, links = (state.get(f"instance_id_to_{what}_to_value") or {} for what in ("span", "link"))
    for key in dict.fromkeys([*labels, *spans, *links]):
        saved = Saved(name, key, file, _slots(labels.get(key) or []))
        saved.spans = [_span(entry) for entry in _entries(spans.get(key))]
        saved.links = [_link(entry) for entry in _entries(links.get(key))]
        timing = behaviour.get(key) or {}
        saved.time = _time(saved, timing, "session_end") or _time(saved, timing, "session_start")
        saved.seconds = _seconds(saved, timing, "total_time_ms")
        output.items.append(saved)
    for pages in (state.get("phase_to_page_to_label_to_value") or {}).values():
        output.pages += [Saved(name, page, file, _slots(pairs)) for page, pairs in pages.items()]
    crowd = state.get("crowd_metadata") or {}
    if given := {key.upper(): as_text(crowd[key]) for key in ("study_id", "session_id") if crowd.get(key)}:
        output.link_parameters[name] = given


def _slots(saved: Any) -> dict[str, Slots]:
    """From a list of pairs, or from nested maps."""
    if isinstance(saved, dict):
        return {scheme: dict(slots) for scheme, slots in saved.items()}
    found: dict[str, Slots] = {}
    for place, value in saved:
        found.setdefault(as_text(place["schema"]), {})[as_text(place["name"])] = value
    return found


def _entries(saved: Any) -> list[Any]:
    """Spans and links are saved bare, by id, or each in a pair with a value."""
    entries = saved.values() if isinstance(saved, dict) else saved or []
    return [entry[0] if isinstance(entry, list) else entry for entry in entries]


def _span(entry: dict[str, Any]) -> SavedSpan:
    label = as_text(entry.get("name") or entry.get("annotation") or entry["label"])
    quote = as_text(entry["span"]) if "span" in entry else None
    scheme, id = (as_text(entry.get(key)) or None for key in ("schema", "id"))
    return SavedSpan(scheme, label, int(entry["start"]), int(entry["end"]), quote, id)


def _link(entry: dict[str, Any]) -> SavedLink:
    return SavedLink(as_text(entry["schema"]), as_text(entry["link_type"]), list(map(as_text, entry["span_ids"])))


def _old_records(file: Path, annotator: str | None, encoding: str | None, warn: Warn) -> Iterator[Saved]:
    for line, record in read_records(file, ("user", "instance_id"), encoding, warn):
        with _shaped(file, line):
            name = annotator or as_text(record["user_id" if "user_id" in record else "user"])
            key = as_text(record["instance_id" if "instance_id" in record else "id"])
            slots = _slots(record.get("label_annotations") or {})
            for column, cell in record.items():
                if _OLD_SEPARATOR in column and cell not in (None, ""):
                    scheme, _, slot = column.partition(_OLD_SEPARATOR)
                    slots.setdefault(scheme, {})[slot] = cell
            for scheme, value in slots.pop("slider", {}).items():  # 1.x saved a slider's name and slot the other way
                slots[scheme] = {"slider": value}
            spans = [_span(entry) for entry in _entries(record.get("span_annotations"))]
            unread = [label for label, cell in slots.pop("span_annotation", {}).items() if cell not in ("[]", [])]
        yield Saved(name, key, file, slots, spans, unread_span_labels=unread)


def _decision(entry: Any, file: Path) -> SavedDecision:
    entry = storable(entry)
    about = Saved(as_text(entry.get("adjudicator_id")), as_text(entry["instance_id"]), file)
    about.spans = [_span(span) for span in _entries(entry.get("span_decisions"))]
    about.time, about.seconds = _time(about, entry, "timestamp"), _seconds(about, entry, "time_spent_ms")
    notes = "\n".join(as_text(entry[key]) for key in ("notes", "guideline_update_notes") if entry.get(key))
    causes = list(map(as_text, entry.get("error_taxonomy") or []))
    confidence = as_text(entry.get("confidence")) or None
    return SavedDecision(about, dict(entry.get("label_decisions") or {}), notes, causes, confidence)


def _time(about: Saved, entry: dict[str, Any], key: str) -> float | None:
    """Potato writes no time zone, so a date is taken as UTC."""
    return _stamp(about, entry, key, stamps.TIME, entry[key]) if _is_given(entry.get(key)) else None


def _seconds(about: Saved, entry: dict[str, Any], key: str) -> float | None:
    """Potato leaves 0 where it measured nothing."""
    if not _is_given(entry.get(key)) or (milliseconds := float(entry[key])) < 1:
        return None
    return _stamp(about, entry, key, stamps.SECONDS, milliseconds // 1 / 1000)


def _is_given(value: Any) -> bool:
    return bool(value) and not (isinstance(value, float) and math.isnan(value))


def _stamp(about: Saved, entry: dict[str, Any], key: str, kind: TypeAdapter[float], value: Any) -> float:
    try:
        return kind.validate_python(value)
    except ValidationError as error:
        message = f"The {key} of the item {about.key[:60]!r} is {as_text(entry[key])[:60]}. {stamps.reason(error)}."
        raise UserError(Problem(message, about.file)) from None
