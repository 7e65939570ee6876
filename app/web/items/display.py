"""Shows an item: as the typed fields of `instance_display`, or in the config's own `html_layout`."""

import json
import re
from copy import copy
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from markupsafe import Markup, escape

from ...config.display import ListAsText
from ...config.display_fields import DisplayField, DisplayOptions, TextFormat
from ...schemes.base import Fields
from ...schemes.marked_text import MarkedText, Path
from ...schemes.pairwise import RESPONSES
from ...schemes.placeholders import PLACEHOLDER, Placeholder
from ..frames import GAP, Frame
from . import entries, markup, messages, places, responses, source_code
from .entries import Entry, as_text
from .offsets import Offsets

if TYPE_CHECKING:
    from ..pages import Pages

_DEEPEST_ENTRY = 4
_LONG_TEXT = 500  # characters, beyond which large type would push the item out of view
_DEFAULT_OPTIONS = DisplayOptions.model_construct()
# The sanitiser puts every attribute in double quotes, so this finds exactly the tags in what it returns.
_TAG_OR_PLACEHOLDER = re.compile(r'<(?:[^">]|"[^"]*")*>|' + PLACEHOLDER.pattern)
_BLOCK = re.compile(r"<(div|p|table|[uod]l|h[1-6r]|pre|blockquote|figure|details|section|article|center)\b")
_REMOTE = re.compile(r"https?:|//", re.IGNORECASE)
_COLOURED = re.compile(r'<\w+ [^<>]*\b(style="[^"]*(color|background)|color=")')


def render_item(pages: "Pages", fields: Fields) -> Markup:
    view = _ItemView(pages, fields)
    layout = pages.config.html_layout
    body = view.in_layout(layout) if layout else view.as_fields()
    looks = {
        "from-layout": layout,
        # Colours in a layout or an item were chosen for a light page, so they get one in dark mode too.
        "on-light": _COLOURED.search(body),
        "is-long": sum(len(as_text(fields.get(field.key))) for field in pages.config.display_fields) > _LONG_TEXT,
    }
    return _item_frame(pages, *[look for look, applies in looks.items() if applies]).around(body)


@lru_cache(16)
def _item_frame(pages: "Pages", *looks: str) -> Frame:
    return Frame(pages.render("items/item.html", body=GAP, looks=looks))


@lru_cache(16)
def _fields_frame(pages: "Pages", *present: int) -> Frame:
    """For the display fields at these positions."""
    return Frame(_parts(pages).fields([(pages.config.display_fields[at], GAP) for at in present]))


@lru_cache(2)
def _parts(pages: "Pages") -> Any:
    return pages.templates.get_template("items/parts.html").module


def render_copy(pages: "Pages", text: str, key: str) -> Markup:
    """A field's text as a question shows it for marking. Plain text is left to the page's script."""
    return _ItemView(pages, {}).of_field(key).copy_of(key, text)


def render_response(pages: "Pages", text: str) -> Markup:
    """Markdown, or a conversation in it, that a question shows by itself."""
    return _ItemView(pages, {}).of_field(RESPONSES).response(text)


def media_kind(pages: "Pages", value: Any, key: str = "") -> str | None:
    """What an option that an item lists shows, if it is the address of media that may be loaded."""
    return _ItemView(pages, {}).of_field(key).media_kind(value, "", pages.config.text_format)


def render_option(pages: "Pages", address: str, name: str, zoomable: bool = True) -> Markup:
    """The image or the player for an option that an item lists by its address. Empty for any other option."""
    kind = media_kind(pages, address)
    options = DisplayOptions.model_construct(alt_text=name, zoomable=zoomable)
    return _ItemView(pages, {}).player(kind, address, options) if kind else Markup()


@dataclass(frozen=True)
class _Place:
    """Where a value stands in its field."""

    offsets: Offsets
    path: Path = ()
    followed_by: int = 0

    def of(self, entry: Entry) -> "_Place":
        return _Place(self.offsets, self.path + entry.path, entry.followed_by)

    @property
    def end(self) -> int | None:
        return self.offsets.end_of(self.path, self.followed_by)


@dataclass(frozen=True)
class _Style:
    format: TextFormat
    is_marked: bool = False
    """Spans are marked in it, so Markdown must say where its characters come from."""


class _ItemView:
    def __init__(self, pages: "Pages", fields: Fields) -> None:
        self.config, self.media, self.fields = pages.config, pages.media, fields
        self.pages, self.parts = pages, _parts(pages)
        self.response_media = pages.response_media

    def of_field(self, key: str) -> "_ItemView":
        """Compared responses are a model's output in any format, so they get addresses that stay on this host."""
        if key != RESPONSES:
            return self
        view = copy(self)
        view.media = self.response_media
        return view

    def in_layout(self, layout: str) -> Markup:
        """Values go in after the layout is parsed, so none can close an attribute, open a tag or be expanded again."""

        def in_attribute(name: str, text: str) -> str:
            def value(match: re.Match[str]) -> str:
                filled = as_text(Placeholder.of(match).value_in(self.fields))
                return filled.partition(";")[0] if name == "style" else filled

            whole = PLACEHOLDER.sub(value, text)
            if self.config.compare and any(match["field"] == RESPONSES for match in PLACEHOLDER.finditer(text)):
                if name in ("src", "poster") and not self.response_media.url(whole):
                    return ""
                if name == "style" and markup.may_load(whole):
                    return ""
            return whole

        def in_text(match: re.Match[str]) -> str:
            if not match["field"]:
                return match[0]
            placeholder = Placeholder.of(match)
            style = self._style(placeholder.field, self.config.format_of(placeholder.field))
            path = () if placeholder.index is None else (placeholder.index,)
            place = _Place(Offsets(self.fields.get(placeholder.field)), path)
            view = self.of_field(placeholder.field)
            return view._value(placeholder.field, placeholder.value_in(self.fields), style, place)

        clean = markup.sanitised_layout(layout, self.media, keep_classes=bool(self.config.base_css), fill=in_attribute)
        return Markup(_TAG_OR_PLACEHOLDER.sub(in_text, clean))

    def as_fields(self) -> Markup:
        bodies = {
            at: self.of_field(field.key)._field(field)
            for at, field in enumerate(self.config.display_fields)
            if self.fields.get(field.key) not in (None, "")
        }
        return _fields_frame(self.pages, *bodies).around(*bodies.values())

    def copy_of(self, key: str, text: str) -> Markup:
        style = _Style(self.config.format_of(key), is_marked=True)
        is_listed = self.config.list_as_text and isinstance(entries.structure_of(text), list | dict)
        if is_listed or style.format == "markdown":
            return self._value("", text, style, _Place(Offsets(text)))
        return self._html(text) if style.format == "html" else Markup()

    def response(self, text: str) -> Markup:
        if kind := self.media_kind(text, "", "markdown"):
            return self.player(kind, text, _DEFAULT_OPTIONS)
        return self._value("", text, _Style("markdown"), _Place(Offsets(text)))

    def media_kind(self, value: Any, key: str, text_format: TextFormat) -> str | None:
        """Markdown is a model's output, which must not make a browser call on another host."""
        kind = self.media.kind(value, key)
        return None if kind and text_format == "markdown" and _REMOTE.match(self.media.url(value)) else kind

    def _style(self, key: str, text_format: TextFormat) -> _Style:
        marking = (scheme for scheme in self.config.annotation_schemes if isinstance(scheme, MarkedText))
        return _Style(text_format, text_format == "markdown" and any(scheme.target_field == key for scheme in marking))

    def _field(self, field: DisplayField) -> Markup:
        key, options, value = field.key, field.display_options, self.fields[field.key]
        style = self._style(key, field.format(self.config.text_format))
        place = _Place(Offsets(value))
        match field.type:
            case "auto" if kind := self.media_kind(value, key, style.format):
                return self.player(kind, value, options)
            case "auto" | "text" | "html" | "markdown":
                return self._value(key, value, style, place)
            case "image" | "audio" | "video":
                addresses = value if isinstance(value, list) else [value]
                return Markup("").join(self.player(field.type, address, options) for address in addresses)
            case "code":
                return Markup(self.parts.code(key, source_code.lines(as_text(value), options.language), options))
            case "gallery":
                images = entries.of_gallery(entries.structure_of(value), options)
                shown = [(self.player("image", image.value, options), image.title) for image in images]
                return Markup(self.parts.gallery(shown, options))
            case "pairwise":
                pair = entries.of_pair(entries.structure_of(value), options)
                return self._entries(key, pair, style, place, is_row=True, width=options.cell_width)
            case "dialogue":
                return self._dialogue(key, entries.structure_of(value), style, place, options)

    def _dialogue(
        self, key: str, value: Any, style: _Style, place: _Place, options: DisplayOptions, depth: int = 0
    ) -> Markup:
        listed = entries.of_dialogue(value, options)
        turns = self._entries(key, listed, style, place, depth, is_shaded=options.alternating_shading)
        recording = value.get(options.audio_key) if isinstance(value, dict) else None
        return self.player("audio", recording, options) + turns if recording else turns

    def _value(self, key: str, value: Any, style: _Style, place: _Place, depth: int = 0) -> Markup:
        """Text, a list or an object. Only the outermost one is marked as the field."""
        marked = "" if depth else key
        if style.format == "markdown" and depth < _DEEPEST_ENTRY:
            spelled = value if depth else entries.structure_of(value)
            if messages.is_conversation(spelled):
                return self._dialogue(key, spelled, style, place, _DEFAULT_OPTIONS, depth)
        if self.config.list_as_text and not depth:
            value = entries.structure_of(value)
        if isinstance(value, list | dict) and depth < _DEEPEST_ENTRY:
            options = self.config.list_as_text or ListAsText()
            listed = entries.of_list(value, options) if isinstance(value, list) else entries.of_object(value, options)
            is_row = options.horizontal and not depth
            return self._entries(key, listed, style, place, depth, is_row=is_row, is_shaded=options.alternating_shading)
        if depth and (kind := self.media_kind(value, key, style.format)):
            return self.player(kind, value, _DEFAULT_OPTIONS)
        return self._text(marked, as_text(value), style, place)

    def _text(self, marked: str, text: str, style: _Style, place: _Place) -> Markup:
        if style.format == "markdown":
            tokens = responses.parse(text)
            offsets = place.offsets.of_characters(place.path, len(text), place.followed_by) if style.is_marked else None
            runs = json.dumps(offsets and places.of_markdown(text, tokens, offsets), separators=(",", ":"))
            html = responses.render(tokens, with_tex=style.is_marked)
            return Markup(self.parts.markdown(marked, html, runs if style.is_marked else ""))
        if style.format == "plain":
            return Markup(self.parts.text(marked, escape(text), "plain", "span", True, place.end))
        html = self._html(text)
        keeps_lines = self.config.highlight_linebreaks or "<" not in html
        tag = "div" if _BLOCK.search(html) else "span"
        return Markup(self.parts.text(marked, html, "html", tag, keeps_lines, place.end))

    def _entries(
        self, key: str, listed: list[Entry], style: _Style, place: _Place, depth: int = 0, **looks: Any
    ) -> Markup:
        if style.format == "html":
            listed = [replace(entry, title=self._html(entry.title)) for entry in listed]
        shown = [(entry, self._entry(key, entry, style, place, depth + 1)) for entry in listed]
        return Markup(self.parts.entries("" if depth else key, shown, **looks))

    def _entry(self, key: str, entry: Entry, style: _Style, place: _Place, depth: int) -> Markup:
        if not messages.is_message(entry.turn):
            return self._value(key, entry.value, style, place.of(entry), depth)
        shown = [
            self._part(part, style, _Place(place.offsets, place.path + entry.turn_path + part.path))
            for part in messages.parts_of(entry.turn)
        ]
        return Markup(self.parts.message(shown))

    def _part(self, part: messages.Part, style: _Style, place: _Place) -> Markup:
        text = as_text(part.value)
        if part.kind == "words":
            return self._text("", text, style, place)
        if part.kind == "image":
            address = self.media.url(text)
            if address and not _REMOTE.match(address):
                return self.player("image", text, _DEFAULT_OPTIONS)
            return Markup(self.parts.remote_image(text))
        is_text = isinstance(part.value, str)
        if part.kind == "reasoning" and is_text:
            body = self._text("", text, style, place)
        else:
            body = self.parts.data(text, place.end if is_text else None)
        return Markup(self.parts.folded(part.kind, part.name, body))

    def _html(self, text: str) -> Markup:
        return markup.sanitised(text, self.media, keep_classes=bool(self.config.base_css))

    def player(self, kind: str, address: Any, options: DisplayOptions) -> Markup:
        if self.media.local_only and isinstance(address, str) and _REMOTE.match(address.strip()):
            return Markup(self.parts.remote_image(address))
        return Markup(self.parts.player(kind, self.media.url(address), options, self.media.url(options.poster)))
