"""Renders templates. Every link is built here, so that all of them carry the path prefix."""

import hashlib
import operator
from collections.abc import Iterable, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from fastapi.responses import HTMLResponse, RedirectResponse
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from ..config import StudyConfig
from ..config.media import MediaAddresses
from ..language import Strings
from ..resources import shipped
from ..schemes.base import Fields, Scheme
from ..schemes.keys import FOCUS, NONE_OF_THESE, assign_keys
from ..schemes.pairwise import RESPONSES
from . import scripts
from .items import display, listed_options, markup


class Pages:
    def __init__(self, config: StudyConfig) -> None:
        self.config = config
        self.strings = Strings(config.language, config.ui_language)
        self.media = MediaAddresses(config)
        self.response_media = MediaAddresses(config, local_only=bool(config.compare))
        root = shipped("static")
        self.assets: dict[str, Path] = {
            file.relative_to(root).as_posix(): file for file in sorted(root.rglob("*")) if file.is_file()
        }
        # One fingerprint in every asset's path lets browsers keep them for good, and ES modules import each other.
        self.fingerprint = hashlib.sha256(b"".join(file.read_bytes() for file in self.assets.values())).hexdigest()[:10]
        self.templates = Environment(
            loader=FileSystemLoader(shipped("templates")),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        self.templates.globals.update(
            config=config,
            instructions_digest=self.instructions_digest,
            t=self.strings,
            url=self.url,
            static=self.static,
            assets=self.assets,
            stylesheet=self.stylesheet,
            reading_matter=self.reading_matter,
            FOCUS=FOCUS,
            NONE_OF_THESE=NONE_OF_THESE,
        )
        self.templates.filters.update(
            markdown=partial(markup.from_markdown, media=self.media),
            sanitised=partial(markup.sanitised, media=self.media, keep_classes=bool(config.base_css)),
            sanitised_response=partial(markup.sanitised, media=self.response_media, keep_classes=bool(config.base_css)),
            response_kind=partial(display.media_kind, self, key=RESPONSES),
            marked_copy=partial(display.render_copy, self),
            media_kind=partial(display.media_kind, self),
            as_response=partial(display.render_response, self),
            as_media=partial(display.render_option, self),
            media_url=self.media.url,
            link=self.media.link,
        )

    @cached_property
    def instructions_digest(self) -> str:
        """Lets an open page tell that its instructions, which stay from one step to the next, are out of date."""
        pages = [page.model_dump_json() for page in self.config.pages_before if page.type == "instructions"]
        shown = repr((self.config.annotation_instructions, self.config.annotation_codebook_url, pages))
        return hashlib.blake2b(shown.encode(), digest_size=6).hexdigest()

    def url(self, path: str, **query: object) -> str:
        """A link within the site. Query values of None are left out."""
        given = {name: value for name, value in query.items() if value is not None}
        return self.config.path_prefix + path + (f"?{urlencode(given, doseq=True)}" if given else "")

    def static(self, name: str) -> str:
        return self.url(f"/static/{self.fingerprint}/{name}")

    def stylesheet(self, names: Iterable[str]) -> str:
        """One sheet, to spare requests. A name is a file in static/css without its ending, or a folder there."""
        starts = [(f"css/{name}.css", f"css/{name}/") for name in dict.fromkeys(names)]
        files = [file for start in starts for name, file in self.assets.items() if name.startswith(start)]
        return "".join(file.read_text("utf-8") for file in files)

    @cached_property
    def annotation_script(self) -> scripts.Joined:
        """It has every widget, because the questions may change while a page is open."""
        widgets = [name for name in self.assets if name.startswith("schemes/") and name.endswith(".js")]
        return scripts.join(self.assets, "annotate/main.js", late=[*widgets, "form/turns.js"])

    def render(self, template: str, /, **values: Any) -> Markup:
        return Markup(self.templates.get_template(template).render(values))

    def response(self, template: str, /, status: int = 200, **values: Any) -> HTMLResponse:
        return HTMLResponse(self.render(template, **values), status)

    def redirect(self, path: str, **query: object) -> RedirectResponse:
        return RedirectResponse(self.url(path, **query), 303)

    def item(self, fields: Fields) -> Markup:
        return display.render_item(self, fields)

    def listed_options(self, fields: Fields, of: type[Scheme] = Scheme) -> Markup:
        """The parts of an item that only questions of this type would show. Each list comes once."""
        schemes = [scheme for scheme in self.config.annotation_schemes if isinstance(scheme, of)]
        return self.render("items/listed_options.html", groups=listed_options.by_list(self.config, schemes, fields))

    def questions(self, schemes: Sequence[Scheme], fields: Fields, *, viewer: str = "", prefix: str = "q") -> Markup:
        """The blank widgets. `viewer` seeds any shuffling, and `prefix` keeps the ids of several forms apart."""
        asked = [scheme.for_item(fields).for_viewer(viewer) for scheme in schemes]
        if schemes is self.config.annotation_schemes and prefix == "q" and all(map(operator.is_, asked, schemes)):
            return self._usual_questions
        return self._questions(asked, prefix)

    def reading_matter(self, schemes: Sequence[Scheme], *, prefix: str) -> Markup:
        """What a page shows among its questions, without the questions."""
        return self.questions([scheme for scheme in schemes if not scheme.takes_answer], {}, prefix=prefix)

    @cached_property
    def _usual_questions(self) -> Markup:
        """Most studies ask the same of every item and person, so their widgets are rendered once."""
        return self._questions(self.config.annotation_schemes, "q")

    def _questions(self, asked: Sequence[Scheme], prefix: str) -> Markup:
        return self.render("annotate/questions.html", schemes=asked, all_keys=assign_keys(asked), prefix=prefix)
