"""The only place where a user's text becomes HTML."""

import nh3
from markdown_it import MarkdownIt
from markupsafe import Markup

_markdown = MarkdownIt("commonmark", {"breaks": True}).enable(["table", "strikethrough"])


def sanitised(html: str) -> Markup:
    # A link must not take an annotator away from their work.
    return Markup(nh3.clean(html, set_tag_attribute_values={"a": {"target": "_blank"}}))


def from_markdown(text: str) -> Markup:
    return sanitised(_markdown.render(text))
