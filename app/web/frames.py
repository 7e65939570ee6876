"""The markup around an item is the same for every item, so it is rendered once with gaps, which each item fills."""

import secrets

from markupsafe import Markup, escape

GAP = Markup(secrets.token_hex())
"""Give it to a template in place of markup that the template only prints."""


class Frame:
    def __init__(self, rendered: str) -> None:
        self._first, *self._rest = str(rendered).split(GAP)

    def around(self, *parts: Markup) -> Markup:
        pieces = [self._first]
        for part, after in zip(parts, self._rest, strict=True):
            pieces += escape(part), after
        return Markup("".join(pieces))
