"""Shows an item."""

import json
from typing import TYPE_CHECKING

from markupsafe import Markup

from ..schemes.base import Fields

if TYPE_CHECKING:
    from .pages import Pages


def render_item(pages: "Pages", fields: Fields) -> Markup:
    key = pages.config.item_properties.text_key
    value = fields.get(key, "")
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, indent=2)
    return Markup('<div class="item-text" dir="auto" data-field="{}">{}</div>').format(key, text)
