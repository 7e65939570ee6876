"""How a layout or a label names an item's field: `{{field}}`, `{{field[0]}}` or `{{field | safe}}`.

Potato's prefix `instance_obj.` may stand before the field.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

from .cells import entries, spelled

_FIELD = r"(?:instance_obj\.)?(?P<field>[^{}|\[\]<>\s][^{}|\[\]<>\n]*?)"
_INSIDE = r"\s*" + _FIELD + r"(?:\[(?P<index>\d{1,6})\])?\s*(?P<safe>\|\s*safe\s*)?\}\}"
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
        listed = entries(value)
        return listed[self.index] if self.index < len(listed) else None


def placeholders(template: str) -> list[Placeholder]:
    return [Placeholder.of(match) for match in PLACEHOLDER.finditer(template)]


def fields_in(template: str) -> set[str]:
    return {placeholder.field for placeholder in placeholders(template)}


def filled(template: str, fields: Mapping[str, Any]) -> str:
    """As plain text. What the item lacks is left empty."""
    return PLACEHOLDER.sub(lambda match: spelled(Placeholder.of(match).value_in(fields)), template).strip()
