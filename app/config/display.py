"""How an item is shown, and what stands around it on the page."""

import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Literal

from pydantic import Field

from ..schemes.placeholders import TEMPLATE_CODE, placeholders
from ..section import Mistake, Name, ProjectFile, ProjectPath, Section, Whole
from .data import DataKeys
from .display_fields import DisplayField, InstanceDisplay, TextFormat


class ListAsText(Section):
    text_list_prefix_type: Literal["alphabet", "number", "bullet", "none"] = "alphabet"
    """The marker before each entry of a list."""
    first_number: Whole = Field(1, ge=0)
    """Where numbering starts."""
    horizontal: bool = False
    """Put the entries side by side where there is room."""
    alternating_shading: bool = False
    """Shade every second entry, and show a leading `Name:` as its speaker."""
    randomization: Literal["key"] | None = None
    """`key` shuffles the titled blocks of an object. The order differs between items, but not between annotators."""


class DisplayKeys(DataKeys):
    instance_display: InstanceDisplay | None = None
    """The fields to show, in place of the `text_key` field alone."""
    html_layout: Name | None = None
    """HTML that shows an item, with `{{field}}` where a value goes. `{{field | safe}}` shows that value as HTML."""
    text_format: TextFormat = "plain"
    """Whether items' text is shown as written, as sanitised HTML or as Markdown. A Potato 1.x config gets `html`."""
    highlight_linebreaks: bool = False
    """Keep line breaks in HTML text. Plain text always keeps them."""
    list_as_text: ListAsText | None = None
    """How lists and objects are shown. If set, text such as `['a', 'b']` is also read as a list or object."""
    media_directory: ProjectPath = Field(Path("media"), validate_default=True)
    """The folder of the study's own images, sound and video. Logged-in people get them at `/media/NAME`."""
    task_description: str = ""
    """A sentence about the task, shown above the instructions."""
    annotation_codebook_url: str = Field("", pattern=r"^(https?://|/|$)")
    """A link to the full guidelines: an http(s) address, or `/media/NAME`."""
    alert_time_each_instance: float | None = Field(None, gt=0)
    """Seconds on one item after which a reminder appears."""
    hide_navbar: bool = False
    """Hide the title, the annotator's name and the log-out button. Progress and the saved state stay."""
    base_css: ProjectFile | None = None
    """A stylesheet for the annotation page. With one, `class` attributes in layouts and items are kept."""
    header_logo: ProjectFile | None = None
    """An image file to show at the top of the annotation page."""
    header_logo_url: str = Field("", pattern=r"^(https?://|$)")
    """A logo to show at the top of the annotation page, as an http(s) URL."""
    custom_footer_html: str = ""
    """HTML to show under the questions. It is sanitised."""

    @cached_property
    def display_fields(self) -> tuple[DisplayField, ...]:
        """What is shown when there is no `html_layout`."""
        if self.instance_display:
            return self.instance_display.fields
        return (DisplayField(key=self.item_properties.text_key),)

    def shown_fields(self) -> frozenset[str]:
        """The item fields that an annotator sees, which therefore may not change under an answer."""
        if self.html_layout:
            return frozenset(placeholder.field for placeholder in placeholders(self.html_layout))
        return frozenset(field.key for field in self.display_fields)

    def is_html(self, field: str) -> bool:
        """Whether this field's text is shown as HTML."""
        return self.format_of(field) == "html"

    def format_of(self, field: str) -> TextFormat:
        if self.html_layout:
            asked = any(found.is_html for found in placeholders(self.html_layout) if found.field == field)
            return "html" if asked else self.text_format
        shown = next((shown for shown in self.display_fields if shown.key == field), DisplayField(key=field))
        return shown.format(self.text_format)

    def mistakes(self) -> Iterator[Mistake]:
        yield from super().mistakes()
        if not self.html_layout:
            return
        if code := TEMPLATE_CODE.search(self.html_layout):
            yield Mistake(
                f"html_layout holds '{code[0][:40]}', which is not run. Only {{{{field}}}} is replaced, so prepare "
                "the value in the data file.",
                ("html_layout",),
                "hazard",
            )
        if frame := re.search(r"<(iframe|embed|object)\b[^<>]*\{\{", self.html_layout, re.I):
            message = f"The <{frame[1]}> in html_layout is left out, so annotators would not see what it shows."
            yield Mistake(f"{message} Use <a>, <img>, <audio> or <video>.", ("html_layout",), "hazard")
        elif tag := re.search(r"<(script|style|link|iframe|input|button|select|textarea)\b", self.html_layout, re.I):
            message = f"The <{tag[1]}> in html_layout is left out. Use base_css for styles, and schemes for questions."
            yield Mistake(message, ("html_layout",), "warning")
