"""Text that a project lead wrote for annotators. It may be HTML, and configs do not say when."""

import html
import re
from typing import Annotated, Any

from pydantic import AfterValidator
from pydantic_core import core_schema

_PAIRED = (
    "a|b|i|u|em|strong|mark|small|sub|sup|code|pre|kbd|span|font|p|div|center|blockquote|h[1-6]|ul|ol|li|dl|table|"
    "details|figure|ruby|audio|video|script|style"
)
_ELEMENT = re.compile(rf"</(?:{_PAIRED})>|<[bh]r ?/?>|<img\s[^<>]*=", re.IGNORECASE)
_TAG = re.compile(r"</?[a-z][^<>]*>", re.IGNORECASE)
_IDENTIFIER = re.compile(r"[a-z][a-z0-9]*(?:[_-][a-z0-9]+)*|[A-Za-z][A-Za-z0-9]*(?:_[A-Za-z0-9]+)+")


class Wording(str):
    __slots__ = ()

    @property
    def is_html(self) -> bool:
        """An opening tag alone proves nothing: `if a<b and c>d` holds one."""
        return _ELEMENT.search(self) is not None

    @property
    def plain(self) -> str:
        """For places that cannot hold markup, such as an attribute."""
        return " ".join(html.unescape(_TAG.sub(" ", self)).split()) if self.is_html else str(self)

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: Any) -> core_schema.CoreSchema:
        return core_schema.no_info_after_validator_function(cls, core_schema.str_schema(strip_whitespace=True))


class Verbatim(Wording):
    """Text that is never taken for HTML, such as an item's."""

    __slots__ = ()

    @property
    def is_html(self) -> bool:
        return False


def _said(text: Wording) -> Wording:
    if not text:
        raise ValueError("it cannot be empty")
    return text


Question = Annotated[Wording, AfterValidator(_said)]


def humanized(name: str) -> str:
    """`not_sure` as `Not Sure`. What does not look like an identifier, such as `-1` or `B-PER`, stays as it is."""
    if not _IDENTIFIER.fullmatch(name):
        return name
    return " ".join(word.capitalize() if word.islower() else word for word in re.split("[_-]", name))
