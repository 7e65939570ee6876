"""Writes the commented config for a user's own items."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from ...resources import shipped

_SHARED_FROM = "  # Other types include"
"""From this line on, the starter's config fits any study."""


@dataclass(frozen=True)
class Comparison:
    """The columns of a blind comparison."""

    systems: Sequence[str]
    responses: Sequence[str]


@dataclass
class Outline:
    name: str
    file: str
    id_key: str
    shown: Sequence[str]
    id_from: Sequence[str] = ()
    sheets: Sequence[str] = ()
    labels: Sequence[str] = ()
    media_directory: str | None = None
    comparison: Comparison | None = None
    notes: list[str] = field(default_factory=list)
    """What was taken and what was left, for the user."""


def config_text(outline: Outline) -> str:
    if outline.comparison:
        return "\n".join([*_own_lines(outline), *_comparing_lines(outline.comparison)]) + "\n"
    starter = (shipped("configs") / "starter" / "config.yaml").read_text(encoding="utf-8")
    shared = starter[starter.index(_SHARED_FROM) :].replace("{offensive: Somewhat}", "{label: Somewhat}")
    check = {"id": outline.id_key, "text": outline.shown[0]}
    shared = re.sub(r"\b(id|text)(?=: (check1|\"To show))", lambda key: _quoted(check[key[1]]), shared)
    shared = shared.replace("choose Somewhat.", "choose the first answer.")
    shared = shared.replace("Somewhat", _quoted(_labels(outline)[0]))
    return "\n".join([*_own_lines(outline), *_labelling_lines(outline)]) + "\n\n" + shared


def _labels(outline: Outline) -> Sequence[str]:
    return outline.labels or ("Yes", "No", "Unsure")


def _own_lines(outline: Outline) -> Iterator[str]:
    yield "# One file describes one study. Check it with `dissensus validate config.yaml`,"
    yield "# and serve it with `dissensus start config.yaml`.\n"
    yield f"annotation_task_name: {_quoted(outline.name)}\n"
    yield "# Dissensus only reads this file. Sort it or add rows at any time, and run `dissensus apply`."
    yield "data_files:"
    for sheet in outline.sheets:
        yield f"  - {{path: {_quoted(outline.file)}, sheet: {_quoted(sheet)}}}"
    if not outline.sheets:
        yield f"  - {_quoted(outline.file)}"
    unit = "prompt" if outline.comparison else "item"
    yield "item_properties:"
    yield f"  id_key: {_quoted(outline.id_key)}    # the column with each {unit}'s id"
    yield f"  text_key: {_quoted(outline.shown[0])}    # the column that annotators see"
    if outline.id_from:
        yield "  # A row with no id gets one made from these columns, so an answer stays with what was answered."
        yield "  # If you edit one of these cells, the row is a new item, and the old one keeps its answers."
        yield f"  id_from: {_listed(outline.id_from)}"
    mark = "" if outline.shown[1:] or outline.comparison else "# "
    yield "\n# To show several columns, list them here. Annotators see no others."
    yield f"{mark}instance_display:\n{mark}  fields:"
    for name in outline.shown:
        yield f"{mark}    - {{key: {_quoted(name)}, label: {_quoted(name)}}}"
    if outline.comparison:
        yield "    - {key: responses, type: pairwise}    # the pair that `compare` makes"
    if outline.media_directory:
        yield "\n# Whoever is logged in can open the images, sound, video and PDFs in this folder."
        yield f"media_directory: {_quoted(outline.media_directory)}"
    yield "\n# The answers are kept in dissensus.db in this folder. `dissensus backup` copies it safely."
    yield "output_annotation_dir: annotation_output\n"
    yield "# Markdown, shown above each item. Or put the guidelines in a file: `annotation_instructions: guidelines.md`"
    yield "annotation_instructions: |\n  Look at each item and answer as **you** see it.\n"


def _comparing_lines(comparison: Comparison) -> Iterator[str]:
    yield "# An item is a pair of responses to a prompt. Annotators never see the systems' names."
    yield f"compare:\n  system_key: {_listed(comparison.systems)}\n  response_key: {_listed(comparison.responses)}"
    yield "  # pairs_per_prompt: 5    # to ask about only a random few\n"
    yield "annotation_schemes:\n  # Write your own question here."
    yield "  - annotation_type: pairwise\n    name: better\n    description: Which response is better?"
    yield "    allow_tie: true\n"
    yield "num_annotators_per_item: 3    # remove to give everyone every pair\nassignment_strategy: random"


def _labelling_lines(outline: Outline) -> Iterator[str]:
    yield "annotation_schemes:\n  # Write your own question and labels here."
    yield "  - annotation_type: radio\n    name: label\n    description: Which label fits this item?"
    yield f"    labels: {_listed(_labels(outline))}\n    required: true"


def _listed(texts: Sequence[str]) -> str:
    return f"[{', '.join(map(_quoted, texts))}]"


def _quoted(text: str) -> str:
    if re.fullmatch(r"\w[\w.-]*( [\w.-]+)*", text) and text.lower() != "null":
        return text
    return json.dumps(text, ensure_ascii=not text.isprintable())
