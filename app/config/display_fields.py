"""`instance_display`: an item as a list of typed fields."""

import re
from collections.abc import Iterator
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from ..section import Mistake, Name, Section, Whole


def _css_length(value: Any) -> str:
    length = re.fullmatch(r"(\d+(?:\.\d+)?)(px|r?em|ch|vh|vw|%)?", str(value).strip())
    if not length:
        raise ValueError(f"write a number of pixels, or a length such as 20rem or 50vh, in place of '{value}'")
    return length[1] + (length[2] or "px")


Length = Annotated[str, BeforeValidator(_css_length, json_schema_input_type=str | float)]
FieldType = Literal[
    "auto", "text", "html", "markdown", "image", "audio", "video", "dialogue", "pairwise", "code", "gallery"
]
TextFormat = Literal["plain", "html", "markdown"]

_IMAGE = {"max_width", "zoomable", "alt_text", "object_fit"}
_PLAYER = {"controls", "autoplay", "loop", "muted"}
_TURNS = {"speaker_key", "text_key", "turns_key", "audio_key", "speakers", "speaker_extraction", "alternating_shading"}
_EVERY_TYPE = {"collapsible", "max_height"}
_OPTIONS_OF: dict[FieldType, set[str]] = {
    "auto": _IMAGE | _PLAYER | {"preserve_whitespace"},
    "text": {"preserve_whitespace"},
    "html": set(),
    "markdown": set(),
    "image": _IMAGE,
    "audio": _PLAYER,
    "video": _PLAYER | {"poster", "max_width"},
    "dialogue": _TURNS | {"show_turn_numbers", "show_timestamps"},
    "pairwise": {"labels", "show_labels", "cell_width"},
    "code": {"language", "show_line_numbers", "wrap_lines"},
    "gallery": _IMAGE | {"url_key", "caption_key", "layout", "columns"},
}


class DisplayOptions(Section):
    collapsible: bool = False
    """Let the annotator fold the field away."""
    max_height: Length | None = None
    """The maximum height. Longer text scrolls, and an image or a video shrinks to fit."""
    max_width: Length | None = None
    """image, video, gallery: the maximum width."""
    preserve_whitespace: bool = True
    """text: keep line breaks and runs of spaces."""
    zoomable: bool = True
    """image, gallery: a click opens the image at full size."""
    alt_text: str = ""
    """image, gallery: what a screen reader says."""
    object_fit: Literal["contain", "cover", "fill", "none", "scale-down"] = "contain"
    """image, gallery: how the image fills its box."""
    controls: bool = True
    """audio, video: show the player's controls."""
    autoplay: bool = False
    """audio, video: start playing at once, where the browser allows it."""
    loop: bool = False
    """audio, video: start again at the end."""
    muted: bool = False
    """audio, video: start without sound."""
    poster: str = ""
    """video: the address of an image to show until it plays."""
    speaker_key: Name = "speaker"
    """dialogue: the key of a turn's speaker."""
    text_key: Name = "text"
    """dialogue: the key of a turn's words."""
    turns_key: Name = "turns"
    """dialogue: the key of the turns, where the field is an object."""
    audio_key: Name = "audio"
    """dialogue: the key of a recording, where the field is an object."""
    speakers: dict[str, str] = Field(default_factory=dict)
    """dialogue: maps each speaker in the data to the name to show."""
    speaker_extraction: bool = True
    """dialogue: take a leading `Name:` as the speaker."""
    alternating_shading: bool = True
    """dialogue: shade every second turn."""
    show_turn_numbers: bool = False
    """dialogue: number the turns."""
    show_timestamps: bool = False
    """dialogue: show each turn's `start`, which is in seconds."""
    labels: tuple[str, ...] = ()
    """pairwise: the texts' titles. By default they are A, B and so on."""
    show_labels: bool = True
    """pairwise: show the titles."""
    cell_width: Length | None = None
    """pairwise: the width of each text. By default they share the room equally."""
    language: str = ""
    """code: the language to highlight, by a name that Pygments knows."""
    show_line_numbers: bool = True
    """code: number the lines."""
    wrap_lines: bool = False
    """code: wrap long lines instead of scrolling."""
    url_key: Name = "url"
    """gallery: the key of an image's address, where the entries are objects."""
    caption_key: Name = "caption"
    """gallery: the key of its caption."""
    layout: Literal["horizontal", "vertical", "grid"] = "horizontal"
    """gallery: in rows that wrap, in one column, or in a grid."""
    columns: Whole = Field(3, ge=1, le=12)
    """gallery: the columns of the grid."""


class DisplayField(Section):
    key: Name
    """The name of the item field to show."""
    type: FieldType = "auto"
    """How to show the field. `auto` detects a media URL, list or object, and shows text as `text_format` says."""
    label: str = ""
    """A heading to show above the field."""
    role: Literal["main", "context"] = "main"
    """`context` shows the field in smaller type, under its `label` or else its name."""
    span_target: bool = False
    """Annotators mark spans in this field, unless the span scheme sets `target_field`."""
    display_options: DisplayOptions = Field(default_factory=DisplayOptions)
    """Options for the field's `type`. Most apply only to the types named in their description."""

    def format(self, text_format: TextFormat) -> TextFormat:
        if self.type == "html" or self.type == "markdown":
            return self.type
        return "plain" if self.type in ("text", "code") else text_format

    def mistakes(self) -> Iterator[Mistake]:
        for option in sorted(self.display_options.model_fields_set - _OPTIONS_OF[self.type] - _EVERY_TYPE):
            message = f"'{option}' has no effect on a field of type {self.type}. Remove it."
            yield Mistake(message, ("display_options", option), "warning")


class FieldLayout(Section):
    direction: Literal["vertical", "horizontal"] = "vertical"
    """`horizontal` puts the fields side by side where there is room."""
    gap: Length = "20px"
    """The space between fields."""


class InstanceDisplay(Section):
    fields: tuple[DisplayField, ...]
    """The fields to show, in order. A field that an item lacks is left out."""
    layout: FieldLayout = Field(default_factory=FieldLayout)
    """How the fields are arranged."""
    resizable: bool = False
    """Let the annotator change a field's height by dragging."""

    def mistakes(self) -> Iterator[Mistake]:
        if not self.fields:
            yield Mistake("instance_display.fields is empty. List a field to show.", ("fields",))
