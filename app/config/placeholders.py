"""The one construct of a layout: `{{field}}`, `{{field[0]}}` or `{{field | safe}}`."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

_INSIDE = r"\s*(?P<field>[^{}|\[\]<>\s][^{}|\[\]<>\n]*?)(?:\[(?P<index>\d{1,6})\])?\s*(?P<safe>\|\s*safe\s*)?\}\}"
PLACEHOLDER = re.compile(r"\{\{" + _INSIDE)
TEMPLATE_CODE = re.compile(r"\{%.*?%\}|\{\{(?!" + _INSIDE + r").*?\}\}")
"""What a template engine would run, and a layout shows as written."""


@dataclass(frozen=True)
class Placeholder:
    field: str
    index: int | None
    is_html: bool

    @classmethod
    def of(cls, match: re.Match[str]) -> Self:
        return cls(match["field"], int(match["index"]) if match["index"] else None, bool(match["safe"]))

    def value_in(self, fields: Mapping[str, Any]) -> Any:
        """None where the item has no such value."""
        value = fields.get(self.field)
        if self.index is None:
            return value
        return value[self.index] if isinstance(value, list) and self.index < len(value) else None


def placeholders(layout: str) -> list[Placeholder]:
    return [Placeholder.of(match) for match in PLACEHOLDER.finditer(layout)]
