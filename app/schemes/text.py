"""Free text. It measures nothing, so it has no statistics."""

from typing import Any

from pydantic import Field

from ..section import Whole
from .base import InvalidAnswer, Scheme

MAX_TEXT_LENGTH = 100_000


class FreeText(Scheme):
    multiline: bool = False
    """Offer a box of several lines."""
    rows: Whole = Field(3, ge=1)
    """The height of that box."""
    placeholder: str = ""
    """A hint inside the empty box."""

    def parse(self, raw: Any) -> str | None:
        if not isinstance(raw, str):
            raise InvalidAnswer("answer_not_text")
        if len(raw) > MAX_TEXT_LENGTH:
            raise InvalidAnswer("answer_too_long", most=MAX_TEXT_LENGTH)
        return raw if raw.strip() else None
